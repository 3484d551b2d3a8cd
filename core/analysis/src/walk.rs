//! Ways of going through a system's states. Each question is written once, over any of them.

mod breadth_first;
mod course;
mod coverage;
mod every_run;
mod graph;
mod one_run;
mod route;
mod starvation;
mod store;
mod tour;

use assay_runtime::ir::{Fault, FaultKind, Limit, Mover};
use assay_runtime::{Interpreter, Move, Value};

pub use breadth_first::{BreadthFirst, Reader, Stored};
pub use course::{Count, Course, Landmark, Prefix, Traces};
pub use coverage::{Coverage, Cut, Method};
pub use every_run::EveryRun;
pub use graph::{ClosedGraph, Edge, Graph, Label};
pub use one_run::{OneRun, scheduler};
pub use route::{Route, Turn};
pub use starvation::{Starvation, Timers};
pub use tour::{Excursion, Tour};

pub trait Walk<'a> {
    /// A cheap mark of a visit, from which its route can be worked out later.
    type Spot;

    /// Goes to the next state and leaves it loaded. The first visit is to the time before any state.
    fn visit(&mut self) -> Option<Rest>;

    fn cursor(&mut self) -> &mut Cursor<'a>;

    fn spot(&self) -> Self::Spot;

    /// Only for use after the last visit, since it may load other states.
    fn route(&mut self, spot: &Self::Spot) -> Route;

    /// The free inputs of the run to a spot, where they are not the task's.
    fn inputs(&self, _spot: &Self::Spot) -> Option<Vec<Value>> {
        None
    }

    /// How many visits this one stands for.
    fn weight(&self) -> u64 {
        1
    }

    fn interpreter(&mut self) -> &mut Interpreter<'a> {
        &mut self.cursor().interpreter
    }

    /// Takes in a fault that the question met in reading the loaded state.
    fn stop_at(&mut self, fault: &Fault) {
        match self.interpreter().was_interrupted() {
            true => self.cursor().coverage.interrupt(None),
            false => self.cursor().coverage.stop_at(fault, None),
        }
    }

    fn finish(&mut self) -> Coverage {
        let has_rounded = self.interpreter().has_rounded();
        self.cursor().coverage.is_rounded |= has_rounded;
        self.cursor().coverage.clone()
    }

    /// Whether some run gets into a cycle that it cannot leave, and in which time stands still.
    fn is_timelocked(&mut self) -> bool {
        false
    }
}

/// What every walk has: the state that it is at, and what it has seen.
pub struct Cursor<'a> {
    pub interpreter: Interpreter<'a>,
    pub coverage: Coverage,
    /// The moves of this visit that ended in an error.
    pub errors: Vec<(Turn, Fault)>,
}

impl<'a> Cursor<'a> {
    fn new(interpreter: Interpreter<'a>, coverage: Coverage) -> Self {
        Cursor { interpreter, coverage, errors: Vec::new() }
    }
}

/// Whether a run can end at a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// No state is loaded yet.
    BeforeStart,
    Moving,
    /// Only the environment can move, or only the horizon stops the clock.
    Waiting,
    /// Nothing can move.
    Stuck,
}

impl Rest {
    /// What a state is, given one more of its moves.
    #[inline]
    fn after(self, step: &Move) -> Rest {
        match self {
            Rest::BeforeStart | Rest::Moving => self,
            _ if step.mover == Mover::Environment || step.next.is_err_and(is_horizon) => {
                Rest::Waiting
            }
            _ => Rest::Moving,
        }
    }
}

fn is_horizon(fault: &Fault) -> bool {
    fault.kind == FaultKind::Limit(Limit::Horizon)
}
