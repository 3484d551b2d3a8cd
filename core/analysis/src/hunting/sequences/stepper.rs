//! The moves of a state, as values that a run can keep.

use std::ops::ControlFlow;
use std::rc::Rc;

use assay_report::hunting::Truth;
use assay_runtime::ir::{FaultKind, NoteId};
use assay_runtime::{End, Interpreter, Move};

use crate::Task;
use crate::hunting::bench::{Judgement, Target};
use crate::walk::{Coverage, Cut, Method, Turn};

/// Expansions between two looks at the host.
const EXPANSIONS_PER_REPORT: u64 = 512;

pub struct Hop {
    pub turn: Turn,
    pub notes: Vec<NoteId>,
    /// `None` where the move ends in an error.
    pub state: Option<Vec<u8>>,
}

/// From the start, which is its first hop.
pub type Run = Vec<Rc<Hop>>;

pub struct Stepper<'a> {
    task: Task<'a>,
    interpreter: Interpreter<'a>,
    pub coverage: Coverage,
    /// The states whose moves it has listed.
    pub expansions: u64,
}

impl<'a> Stepper<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let coverage = Coverage::new(Method::Runs, task.program());
        Stepper { task, interpreter: task.interpreter(task.system), coverage, expansions: 0 }
    }

    /// The moves that can follow a hop, or else the starts. One that runs into a bound is left out.
    pub fn offers(&mut self, after: Option<&Rc<Hop>>) -> Run {
        let (mut offers, coverage) = (Run::new(), &mut self.coverage);
        let visit = |step: &Move| {
            step.notes.iter().for_each(|note| coverage.notes[note.index()] = true);
            coverage.is_rounded |= step.is_rounded;
            match step.next {
                Err(fault) if fault.kind != FaultKind::Error => coverage.stop_at(fault, None),
                next => {
                    let (notes, state) = (step.notes.to_vec(), next.ok().map(<[u8]>::to_vec));
                    offers.push(Rc::new(Hop { turn: Turn::of(step), notes, state }));
                }
            }
            ControlFlow::Continue(())
        };
        match after.map(|hop| &hop.state) {
            None => self.interpreter.starts(visit),
            Some(None) => {}
            Some(Some(state)) => {
                self.interpreter.load(state);
                self.interpreter.moves(visit);
            }
        }
        self.expansions += 1;
        let is_due = self.expansions.is_multiple_of(EXPANSIONS_PER_REPORT);
        if is_due {
            (self.task.progress)(self.coverage.stats);
        }
        if self.interpreter.was_interrupted() || is_due && (self.task.is_late)() {
            self.coverage.interrupt(None);
        }
        offers
    }

    pub fn is_late(&self) -> bool {
        self.coverage.cuts.contains_key(&Cut::Time)
    }

    /// What a target comes to after a hop. That of the behaviour is false in a deadlock.
    pub fn judge(&mut self, hop: &Hop, target: Target) -> Judgement {
        let mut judgement = Judgement::vacuous(target);
        match &hop.state {
            None if target.is_none() => judgement.truth = Truth::Error,
            None => {}
            Some(state) => {
                self.interpreter.load(state);
                judgement.observe(&mut self.interpreter, target);
                if target.is_none() && self.is_deadlocked() {
                    judgement.truth = Truth::False;
                }
                self.coverage.is_rounded |= self.interpreter.has_rounded();
            }
        }
        judgement
    }

    fn is_deadlocked(&mut self) -> bool {
        let mut is_deadlocked = self.interpreter.end() == Ok(End::Deadlock);
        if is_deadlocked {
            self.interpreter.moves(|_| {
                is_deadlocked = false;
                ControlFlow::Break(())
            });
        }
        is_deadlocked
    }
}
