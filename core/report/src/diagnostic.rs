//! What is wrong with a model's text, and where.

use serde::{Deserialize, Serialize};

use crate::{Location, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// A fault in a model, at a place given in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub severity: Severity,
    /// Stable and in kebab case, such as `unknown-name`.
    pub code: &'static str,
    pub message: String,
    /// The way out.
    pub help: Option<String>,
    pub place: Place,
    /// A non-standard spelling that loads anyway, and that strict mode refuses.
    pub lenient: bool,
}

impl Problem {
    pub fn error(code: &'static str, message: impl Into<String>, place: Place) -> Self {
        Problem {
            severity: Severity::Error,
            code,
            message: message.into(),
            help: None,
            place,
            lenient: false,
        }
    }

    pub fn warning(code: &'static str, message: impl Into<String>, place: Place) -> Self {
        Problem { severity: Severity::Warning, ..Problem::error(code, message, place) }
    }

    pub fn lenient(code: &'static str, message: impl Into<String>, place: Place) -> Self {
        Problem { lenient: true, ..Problem::warning(code, message, place) }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Problem { help: Some(help.into()), ..self }
    }
}

/// A problem as a report shows it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// `None` for a fault in the question, or in reading a file.
    #[serde(flatten)]
    pub location: Option<Location>,
}

impl Diagnostic {
    pub fn new(problem: &Problem, location: Option<Location>) -> Self {
        Diagnostic {
            severity: problem.severity,
            code: problem.code.to_owned(),
            message: problem.message.clone(),
            help: problem.help.clone(),
            location,
        }
    }

    /// An error that has no place in the model.
    pub fn error(code: &str, message: impl Into<String>) -> Self {
        Diagnostic {
            severity: Severity::Error,
            code: code.to_owned(),
            message: message.into(),
            help: None,
            location: None,
        }
    }
}
