//! A breadth-first walk that keeps its graph, and what each condition reads in each configuration.

use std::collections::BTreeSet;

use assay_runtime::Slice;
use assay_runtime::ir::{Fault, FaultKind, Formula, FunctionId, NoteId, NoteKind};

use crate::walk::{BreadthFirst, Coverage, Label, Rest, Timers, Walk};
use crate::{Ruling, Task};

/// Each round ends with four times as many configurations as the one before.
const FIRST_ROUND: u32 = 256;

/// What is kept free for each configuration, so that a full graph can still be judged.
const BYTES_FOR_A_PRODUCT: u64 = 128;

/// Why a test has no truth value in a configuration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    Error,
    /// `Search::obstacle` says why.
    Unknown,
}

pub struct Search<'a> {
    pub task: Task<'a>,
    pub walk: BreadthFirst<'a>,
    /// As of the end of the last round.
    pub coverage: Coverage,
    /// There is no configuration left to visit, or no budget.
    pub is_finished: bool,
    /// Some path to an initial configuration ended in an error.
    pub has_failed_start: bool,
    /// Once the search is finished: on an error or a deadlock of the behaviour itself.
    pub defect: Option<Ruling>,
    /// Sorted, each with the first fault that left it unknown somewhere.
    tests: Vec<(FunctionId, Option<Fault>)>,
    /// For each configuration, one for each test.
    readings: Vec<Result<bool, Doubt>>,
    timers: Timers,
    is_timer_pending: Vec<bool>,
}

impl<'a> Search<'a> {
    pub fn new<'f>(
        task: Task<'a>,
        slice: Option<&'a Slice>,
        formulas: impl Iterator<Item = &'f Formula>,
    ) -> Self {
        let formulas = Vec::from_iter(formulas);
        let tests = BTreeSet::from_iter(formulas.iter().flat_map(|it| it.tests()));
        let mut walk = BreadthFirst::new(task, slice).recorded();
        walk.watch(formulas.iter().flat_map(|it| it.notes()));
        walk.charge(tests.len() as u64 + BYTES_FOR_A_PRODUCT);
        Search {
            task,
            coverage: walk.finish(),
            walk,
            is_finished: false,
            has_failed_start: false,
            defect: None,
            tests: tests.into_iter().map(|test| (test, None)).collect(),
            readings: Vec::new(),
            timers: Timers::of(task.program()),
            is_timer_pending: Vec::new(),
        }
    }

    /// Fairness, assumed or to be suggested, can be about any move.
    pub fn watch_every_move(&mut self) {
        let notes = (0..).zip(&self.task.program().notes);
        let telling =
            notes.filter(|(_, it)| !matches!(it.kind, NoteKind::Entered(_) | NoteKind::Exited(_)));
        self.walk.watch(telling.map(|(index, _)| NoteId(index)));
    }

    /// Makes one more round of visits.
    pub fn go_on(&mut self, mut observe: impl FnMut(&mut BreadthFirst<'a>, Rest)) {
        let goal = FIRST_ROUND.max(self.visited().saturating_mul(4));
        while !self.is_finished && self.visited() < goal {
            let Some(rest) = self.walk.visit() else {
                self.is_finished = true;
                break;
            };
            observe(&mut self.walk, rest);
            match rest {
                Rest::BeforeStart => self.has_failed_start = !self.walk.cursor().errors.is_empty(),
                _ => self.read(),
            }
        }
        self.coverage = self.walk.finish();
    }

    fn read(&mut self) {
        self.is_timer_pending.push(self.timers.is_pending(self.walk.interpreter()));
        for (test, obstacle) in &mut self.tests {
            // Running into a limit is slow, and once is enough.
            if obstacle.as_ref().is_some_and(|it| matches!(it.kind, FaultKind::Limit(_))) {
                self.readings.push(Err(Doubt::Unknown));
                continue;
            }
            self.readings.push(self.walk.interpreter().test(*test).map_err(|fault| {
                if fault.kind == FaultKind::Error {
                    return Doubt::Error;
                }
                if self.walk.interpreter().was_interrupted() {
                    self.walk.stop_at(&fault);
                }
                obstacle.get_or_insert(fault);
                Doubt::Unknown
            }));
        }
    }

    /// How many configurations have been visited. They are the first so many.
    pub fn visited(&self) -> u32 {
        self.is_timer_pending.len() as u32
    }

    pub fn is_closed(&self) -> bool {
        self.is_finished && self.coverage.is_closed()
    }

    fn column(&self, test: FunctionId) -> usize {
        self.tests.partition_point(|(known, _)| *known < test)
    }

    pub fn test(&self, test: FunctionId, state: u32) -> Result<bool, Doubt> {
        self.readings[state as usize * self.tests.len() + self.column(test)]
    }

    /// Of a formula with no quantifier, in a configuration that was reached by this deed.
    pub fn holds(&self, formula: &Formula, state: u32, deed: u32) -> Result<bool, Doubt> {
        formula.holds(&mut |atom| match atom {
            Formula::Step(notes) => {
                Ok(self.walk.deeds()[deed as usize].iter().any(|it| notes.contains(it)))
            }
            Formula::Test(test) => self.test(*test, state),
            _ => Err(Doubt::Unknown),
        })
    }

    /// The coverage, with what left one of these formulas unknown.
    pub fn with_obstacle(&self, formulas: &[&Formula]) -> Coverage {
        let mut coverage = self.coverage.clone();
        let mut tests = formulas.iter().flat_map(|it| it.tests());
        if let Some(fault) = tests.find_map(|test| self.tests[self.column(test)].1.as_ref())
            && !coverage.is_late()
        {
            coverage.stop_at(fault, None);
        }
        coverage
    }

    pub fn is_timer_pending(&self, state: u32) -> bool {
        self.is_timer_pending[state as usize]
    }

    /// Whether a run may stay here for ever: only the environment could move, and it need not.
    pub fn may_rest(&self, state: u32) -> bool {
        !self.walk.graph().label(state).has(Label::SYSTEM | Label::CLOCK | Label::LOST)
    }
}
