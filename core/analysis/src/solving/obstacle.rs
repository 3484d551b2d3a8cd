//! Why a question to the solver was left open.

use assay_report::Remark;
use assay_runtime::ir::{Fault, FaultKind};
use assay_smt::{Failure, SolverError};

use super::solver_bound;
use crate::{Ruling, Task};

pub type Decided<T> = Result<T, Obstacle>;

#[derive(Clone, Debug)]
pub enum Obstacle {
    Solver(Failure),
    /// For some inputs, what a condition comes to is not known.
    Fault(Fault),
    /// The solver's values, as the interpreter computes with them, do not show what it says.
    Unconfirmed,
    /// The answer changes when rounded numbers are moved a little.
    TooClose,
    Other(String),
}

impl From<Failure> for Obstacle {
    fn from(failure: Failure) -> Self {
        Obstacle::Solver(failure)
    }
}

impl Obstacle {
    pub fn check_time(task: &Task) -> Decided<()> {
        match (task.is_late)() {
            true => Err(Obstacle::Other("time ran out; raise --timeout".to_owned())),
            false => Ok(()),
        }
    }

    pub fn is_timeout(&self) -> bool {
        matches!(self, Obstacle::Solver(Failure::Solver(SolverError::Timeout)))
    }

    pub fn reason(&self) -> String {
        match self {
            Obstacle::Solver(failure) => failure.to_string(),
            Obstacle::Fault(Fault { kind: FaultKind::Unvalued(name), message, .. }) => {
                format!("{message}; try every value with --free {name}, or one with --set {name}=…")
            }
            Obstacle::Fault(fault) => fault.message.clone(),
            Obstacle::Unconfirmed => "the interpreter does not confirm the solver's values, \
                                      which may be irrational or within a rounding of an edge"
                .to_owned(),
            Obstacle::TooClose => "the answer turns on the last digits of a rounded number".into(),
            Obstacle::Other(reason) => reason.clone(),
        }
    }

    pub fn ruling(&self, task: &Task) -> Ruling {
        let mut ruling = Ruling::not_covered(self.reason());
        ruling.evidence.bounds = vec![solver_bound(task, self.is_timeout())];
        if let Obstacle::Fault(fault) = self {
            ruling.evidence.cause = Some(task.locate(fault.place));
            ruling.remark =
                matches!(fault.kind, FaultKind::Unvalued(_)).then_some(Remark::NeedsInput);
        }
        ruling
    }
}
