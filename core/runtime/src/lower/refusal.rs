//! The ways in which lowering declines.

use assay_report::{Place, Problem};

use crate::ir::{Fault, FaultKind, Refusal, RefusalKind};

pub type Lowered<T> = Result<T, Refusal>;

impl Refusal {
    pub(super) fn invalid(code: &'static str, message: impl Into<String>, place: Place) -> Self {
        Refusal::from_error(&Problem::error(code, message, place))
    }

    pub(super) fn from_error(problem: &Problem) -> Self {
        Refusal { kind: RefusalKind::Invalid, problem: Box::new(problem.clone()) }
    }

    /// `construct` is a noun phrase, such as "a recursive action".
    pub(super) fn unsupported(construct: impl AsRef<str>, place: Place) -> Self {
        let message = format!("Assay does not execute {}", construct.as_ref());
        Refusal {
            kind: RefusalKind::Unsupported,
            problem: Box::new(Problem::warning("unsupported", message, place)),
        }
    }

    pub(super) fn needs_input(message: impl Into<String>, place: Place) -> Self {
        Refusal {
            kind: RefusalKind::NeedsInput,
            problem: Box::new(Problem::warning("needs-input", message, place)),
        }
    }

    pub(super) fn not_performed(message: impl Into<String>, place: Place) -> Self {
        Refusal {
            kind: RefusalKind::NotPerformed,
            problem: Box::new(Problem::warning("not-performed", message, place)),
        }
    }

    pub(super) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.problem.help = Some(help.into());
        self
    }

    /// For code that may never run: the refusal takes effect only if it does.
    pub(super) fn into_fault(self) -> Fault {
        Fault {
            kind: match self.kind {
                RefusalKind::Invalid => FaultKind::Error,
                _ => FaultKind::Unsupported,
            },
            message: self.problem.message,
            place: self.problem.place,
        }
    }
}
