//! The ways in which lowering declines.

use assay_report::{Place, Problem};

use super::{Fault, FaultKind};

pub type Lowered<T> = Result<T, Refusal>;

/// Why something has no lowered form.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub kind: RefusalKind,
    pub problem: Box<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The model or the question is wrong: an unknown name, a clash of dimensions.
    Invalid,
    /// Sound SysML that Assay does not execute.
    Unsupported,
    /// An input has no value. This is no failure.
    NeedsInput,
    /// A test, an inspection, or a constraint in prose.
    NotPerformed,
}

impl Refusal {
    pub fn invalid(code: &'static str, message: impl Into<String>, place: Place) -> Self {
        Refusal::from_error(&Problem::error(code, message, place))
    }

    pub fn from_error(problem: &Problem) -> Self {
        Refusal { kind: RefusalKind::Invalid, problem: Box::new(problem.clone()) }
    }

    /// `construct` is a noun phrase, such as "a recursive action".
    pub fn unsupported(construct: impl AsRef<str>, place: Place) -> Self {
        let message = format!("Assay does not execute {}", construct.as_ref());
        Refusal {
            kind: RefusalKind::Unsupported,
            problem: Box::new(Problem::warning("unsupported", message, place)),
        }
    }

    pub fn needs_input(message: impl Into<String>, place: Place) -> Self {
        Refusal {
            kind: RefusalKind::NeedsInput,
            problem: Box::new(Problem::warning("needs-input", message, place)),
        }
    }

    pub fn not_performed(message: impl Into<String>, place: Place) -> Self {
        Refusal {
            kind: RefusalKind::NotPerformed,
            problem: Box::new(Problem::warning("not-performed", message, place)),
        }
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.problem.help = Some(help.into());
        self
    }

    /// For code that may never run: the refusal takes effect only if it does.
    pub fn into_fault(self) -> Fault {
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
