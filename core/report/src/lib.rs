//! Questions, verdicts and diagnostics as plain data.

mod diagnostic;
mod source;

pub use diagnostic::{Problem, Severity};
pub use source::{FileId, Place, Source, Span};
