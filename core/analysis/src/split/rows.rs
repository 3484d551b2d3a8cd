//! The rows of a sweep, handed out in batches and tabled in plan order.

use std::collections::BTreeSet;
use std::ops::Range;

use assay_report::{Bound, Conclusion, Row, RowStatus, Stats, Verdict, counted, grouped};
use serde::{Deserialize, Serialize};

use crate::Ruling;

/// The first batch sets the size of the rest, and a cold start can make it a single row. Handing a
/// million rows out one at a time costs far more than making them.
const MOST_JOBS: u32 = 1_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub first: u32,
    pub rows: Vec<Row>,
    /// What its rows rest on, as phrases of a standing.
    pub grounds: BTreeSet<String>,
    /// The name and limit of each bound that a row reached.
    pub reached: BTreeSet<(String, Option<u64>)>,
    /// Time ran out, and the rows are of no use.
    pub is_late: bool,
}

impl Batch {
    pub fn length(&self) -> u32 {
        self.rows.len() as u32
    }

    pub fn append(&mut self, next: Batch) {
        self.is_late |= next.is_late;
        if !self.is_late {
            self.rows.extend(next.rows);
            self.grounds.extend(next.grounds);
            self.reached.extend(next.reached);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowQueue {
    /// What is known before any row: the beginning of the summary, and the middle of the standing.
    evidence: Box<Conclusion>,
    length: u32,
    per_job: u32,
    issued: u32,
    table: Batch,
    /// Batches that arrived before an earlier one.
    early: Vec<Batch>,
}

impl RowQueue {
    pub fn new(evidence: Conclusion, length: u32, table: Batch) -> Self {
        let (evidence, issued) = (Box::new(evidence), table.length());
        let per_job = issued.max(length.div_ceil(MOST_JOBS));
        RowQueue { evidence, length, per_job, issued, table, early: Vec::new() }
    }

    pub fn next(&mut self) -> Option<Range<u32>> {
        let rows = self.issued..self.length.min(self.issued.saturating_add(self.per_job));
        self.issued = rows.end;
        Some(rows).filter(|rows| !rows.is_empty())
    }

    pub fn take(&mut self, batch: Batch) {
        self.table.is_late |= batch.is_late;
        self.early.push(batch);
        while let Some(next) = self.early.iter().position(|it| it.first == self.table.length()) {
            self.table.append(self.early.swap_remove(next));
        }
    }

    pub fn is_finished(&self) -> bool {
        self.table.is_late || self.table.length() == self.length
    }

    pub fn stats(&self) -> Stats {
        Stats { rows: self.table.length().into(), ..Stats::default() }
    }

    pub fn conclude(&mut self) -> Ruling {
        let (stats, mut evidence) = (self.stats(), std::mem::take(&mut *self.evidence));
        let Batch { rows, grounds, mut reached, is_late, .. } = std::mem::take(&mut self.table);
        if is_late {
            let timeout = evidence.bounds.iter().find(|bound| bound.name == "timeout");
            reached.extend(timeout.map(|it| (it.name.clone(), it.limit)));
        }
        for (name, limit) in reached {
            match evidence.bounds.iter_mut().find(|bound| bound.name == name) {
                Some(bound) => bound.reached = true,
                None => evidence.bounds.push(Bound { name, limit, reached: true }),
            }
        }
        if is_late {
            let mut ruling = Ruling::not_covered("time ran out; raise --timeout");
            (ruling.evidence.bounds, ruling.evidence.stats) = (evidence.bounds, stats);
            return ruling;
        }
        let count = |status| rows.iter().filter(|row| row.status == status).count() as u64;
        let length = counted(rows.len(), "row");
        evidence.summary += &format!(": {length}");
        for &status in RowStatus::ALL[1..].iter().rev().filter(|&&it| count(it) > 0) {
            let (count, word) = (grouped(count(status)), status.word().replace('-', " "));
            evidence.summary += &format!(", {count} {word}");
        }
        let grounds = Vec::from_iter([evidence.standing].into_iter().chain(grounds)).join("; ");
        evidence.standing = format!("table (observed: {length}, one run each; {grounds})");
        let open = rows.iter().position(|row| row.status == RowStatus::NotCovered);
        evidence.reason = evidence.reason.or(open.map(|index| {
            let reason = rows[index].reason.as_deref().unwrap_or_default();
            format!("row {} is not covered: {reason}", index + 1)
        }));
        let failing = count(RowStatus::Violated) + count(RowStatus::Failed);
        (evidence.stats, evidence.rows) = (Stats { failing, ..stats }, rows.into());
        Ruling::claimed(Verdict::Table, evidence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_first_batch_does_not_make_a_job_of_each_row() {
        for (length, count) in [(0, 0), (7, 7), (1_001, 501), (1_000_000, 1_000)] {
            let mut queue = RowQueue::new(Conclusion::default(), length, Batch::default());
            let jobs = Vec::from_iter(std::iter::from_fn(|| queue.next()));
            assert_eq!(jobs.len(), count);
            assert!(jobs.into_iter().flatten().eq(0..length));
        }
    }
}
