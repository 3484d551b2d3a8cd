//! Places in the tree of all runs, and a way through it that skips what other jobs have counted.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Which branch is taken at each visit from the start. Prefixes sort in plan order.
pub type Prefix = Vec<u32>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub visits: u64,
    pub runs: u64,
    pub moves: u64,
    pub depth: u64,
}

impl Count {
    pub fn then(self, next: Count) -> Count {
        Count {
            visits: self.visits + next.visits,
            runs: self.runs + next.runs,
            moves: self.moves + next.moves,
            depth: self.depth.max(next.depth),
        }
    }
}

/// The first visit at which something was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub prefix: Prefix,
    pub before: Count,
    /// How many visits end runs as this one does.
    pub weight: u64,
}

/// What a standing mentions if any move did it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traces {
    pub notes: Vec<bool>,
    pub is_rounded: bool,
}

impl Traces {
    pub fn join(&mut self, other: &Traces) {
        self.notes.resize(self.notes.len().max(other.notes.len()), false);
        self.notes.iter_mut().zip(&other.notes).for_each(|(seen, also)| *seen |= also);
        self.is_rounded |= other.is_rounded;
    }
}

/// Some landmarks, and then every visit from a prefix on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub landmarks: VecDeque<Landmark>,
    /// `None` if nothing is left.
    pub from: Option<Prefix>,
    /// Of all that lies before that prefix.
    pub count: Count,
    pub traces: Traces,
}
