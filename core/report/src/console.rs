//! A line typed into the console, and what the host is to do about it.

use serde::{Deserialize, Serialize};

use crate::{EngineChoice, Report, Request, Severity, Value, Verdict};

/// All that the console remembers. The host keeps it from one line to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub engine: EngineChoice,
    /// The host gives the first value.
    pub jobs: u32,
    /// The element in which expressions are read. With none, wherever their names are found.
    pub scope: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub text: String,
    pub settings: Settings,
    /// The names that `%engine` takes. With none, a wrong name fails at the next question.
    pub engines: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub settings: Settings,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Nothing,
    /// Laid out for a font of fixed width, as an error is.
    Text(String),
    Error(String),
    Ask {
        request: Box<Request>,
        jobs: u32,
    },
    /// Show the listings of the engines and tools.
    Engines,
    /// Show what the model states questions about.
    Subjects,
    Clear,
    Quit,
}

/// The value of an expression, where the report has nothing else to say of it.
pub fn value_of(report: &Report) -> Option<&Value> {
    let [answer] = report.answers.as_slice() else { return None };
    let found = &answer.conclusion;
    let is_plain = answer.question.options.expression.is_some()
        && found.verdict == Verdict::Value
        && found.reason.is_none()
        && found.findings.is_empty()
        // A further step is a tool, which the reader is to know of.
        && answer.plan.len() == 1;
    found.values.get("result").filter(|_| is_plain)
}

/// What is wrong with an expression itself, with the way out.
pub fn mistake_in(report: &Report) -> Option<String> {
    let errors = report.diagnostics.iter().filter(|it| it.severity == Severity::Error);
    let mut own = errors.filter(|it| it.location.as_ref().is_none_or(|at| at.file == EXPRESSION));
    own.next().map(|error| match &error.help {
        Some(help) => format!("{}; {help}", error.message),
        None => error.message.clone(),
    })
}

/// The file name of an expression that came with a question.
const EXPRESSION: &str = "(expression)";
