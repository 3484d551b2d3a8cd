//! Questions, verdicts and diagnostics as plain data.

#[macro_use]
mod words;

mod answer;
mod diagnostic;
mod diagram;
pub mod link;
mod location;
pub mod protocol;
mod question;
mod report;
mod source;
mod verdict;
mod witness;

pub use answer::{
    Answer, Bound, Conclusion, EngineResult, FalseClause, Finding, FindingCode, PlanStatus,
    PlanStep, Progress, Remark, Replay, Stats,
};
pub use diagnostic::{Diagnostic, Problem, Severity};
pub use diagram::{Diagram, DiagramState, DiagramTransition, Mark, StateKind};
pub use location::{Lines, Location};
pub use question::{
    Ask, Budget, EngineChoice, Environment, Options, Question, QuestionKind, Request, Schedule,
};
pub use report::{Cost, Report, Status};
pub use source::{FileId, Place, Source, Span};
pub use verdict::{Claim, Extent, Strength, Verdict};
pub use witness::{End, Outcome, Step, Value, Values, Witness};
pub use words::counted;

/// Empty fields are left out of the JSON.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
