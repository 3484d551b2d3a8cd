//! Questions, verdicts and diagnostics as plain data.

#[macro_use]
mod words;

mod answer;
pub mod archive;
pub mod console;
pub mod design;
mod diagnostic;
mod diagram;
pub mod editing;
pub mod hunting;
pub mod link;
mod listing;
mod location;
mod nesting;
pub mod protocol;
mod question;
mod report;
mod saved_work;
#[cfg(test)]
mod schema;
mod smtlib;
pub mod solving;
mod source;
pub mod stepping;
mod table;
pub mod temporal;
pub mod tools;
mod verdict;
mod witness;
mod witness_file;

pub use answer::{
    Answer, Bound, Conclusion, EngineResult, FalseClause, Finding, FindingCode, PlanStatus,
    PlanStep, Progress, Remark, Replay, Stats,
};
pub use diagnostic::{Diagnostic, Problem, Severity};
pub use diagram::{Diagram, DiagramState, DiagramTransition, Mark, StateKind};
pub use listing::Listing;
pub use location::{Lines, Location};
pub use nesting::Nesting;
pub use question::{
    Ask, Budget, EngineChoice, Environment, Options, Question, QuestionKind, Request, Schedule,
};
pub use report::{Activity, Cost, Format, Report, Status};
pub use saved_work::{SavedFile, SavedWork};
pub use smtlib::smtlib;
pub use source::{FileId, Place, Source, Span};
pub use table::{Cell, Column, ColumnRole, Row, RowStatus, csv};
pub use verdict::{Claim, Extent, Strength, Verdict};
pub use witness::{Contrast, End, Outcome, Sensitivity, Step, Value, Values, Witness};
pub use witness_file::{SavedMove, WitnessFile};
pub use words::{counted, grouped};

/// Empty fields are left out of the JSON.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
