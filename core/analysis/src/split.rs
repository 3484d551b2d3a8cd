//! One engine's work as many small jobs, whose results are folded in plan order.

mod rows;
mod runs;

use std::ops::Range;

use assay_report::Stats;
use serde::{Deserialize, Serialize};

use crate::walk::Course;
use crate::{JobId, Ruling};
pub use rows::{Batch, RowQueue};
pub use runs::{Digest, RunQueue, Sight, Stretch};

/// A batch is handed out in this many jobs, so that a worker can run ahead of the plan in several places.
const SLICES: u32 = 8;

/// How a host's work is cut up. No answer depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// How many jobs the host runs at once.
    pub jobs: u32,
    /// The states, and so the runs, that `explore` may spend ahead of the plan for each of them.
    pub batch: u32,
}

impl Pace {
    pub fn of(jobs: u32) -> Self {
        Pace { jobs, batch: 1 << 19 }
    }

    /// The most states or rows in one job.
    pub(crate) fn slice(self) -> u32 {
        (self.batch / SLICES).max(1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub pace: Pace,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// All of the work if it is small, and otherwise its beginning.
    First,
    Rows(Range<u32>),
    Runs(Stretch),
    /// What is left of a search, and its ruling.
    Last(Course),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Yield {
    Rulings(Vec<Ruling>),
    Split(Box<Split>),
    Rows(Batch),
    Runs(Digest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Split {
    Rows(RowQueue),
    Runs(RunQueue),
}

impl Part {
    pub fn task(&self) -> String {
        match self {
            Part::First => "searching".to_owned(),
            Part::Rows(rows) => format!("rows {} to {}", rows.start + 1, rows.end),
            Part::Runs(_) => "the runs after a prefix".to_owned(),
            Part::Last(_) => "the last runs, and the witnesses".to_owned(),
        }
    }
}

impl Split {
    pub fn next(&mut self, job: JobId) -> Option<Part> {
        match self {
            Split::Rows(queue) => queue.next().map(Part::Rows),
            Split::Runs(queue) => queue.next(job),
        }
    }

    pub fn take(&mut self, job: JobId, result: Yield) {
        match (self, result) {
            (Split::Rows(queue), Yield::Rows(batch)) => queue.take(batch),
            (Split::Runs(queue), Yield::Runs(digest)) => queue.take(job, digest),
            _ => {}
        }
    }

    /// The rulings, once they need no further job.
    pub fn conclude(&mut self) -> Option<Vec<Ruling>> {
        match self {
            Split::Rows(queue) if queue.is_finished() => Some(vec![queue.conclude()]),
            _ => None,
        }
    }

    /// Whether its last job is out, which counts from the start.
    pub fn is_ending(&self) -> bool {
        matches!(self, Split::Runs(queue) if queue.is_closed)
    }

    pub fn stats(&self) -> Stats {
        match self {
            Split::Rows(queue) => queue.stats(),
            Split::Runs(queue) => queue.stats(),
        }
    }
}
