//! The one format of the command line, the workers and exports.

use serde::{Deserialize, Serialize};

use crate::{Answer, Diagnostic, Severity, Stats};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(default)]
    pub answers: Vec<Answer>,
    /// The jobs that are out. Present only while the report is being worked out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub work: Vec<Activity>,
    #[serde(default)]
    pub cost: Cost,
}

/// A worker at work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Activity {
    /// From 0. A job takes the lowest that is free.
    pub worker: u32,
    pub subject: String,
    /// `None` while it plans, or replays a witness.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// A few words, such as `rows 4097 to 8192`.
    pub task: String,
    #[serde(default)]
    pub stats: Stats,
}

/// All that varies from run to run. The host fills it in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Cost {
    pub workers: u32,
    pub elapsed_ms: u64,
}

/// What an answer or a whole report comes to. Each is also an exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Everything asked was answered, and nothing failed.
    Passed = 0,
    /// Something was decided against the model.
    Failed = 1,
    Undecided = 2,
}

words! {
    /// What a report can be saved as.
    pub enum Format {
        Json = "json",
        Html = "html",
        Junit = "junit",
        Sarif = "sarif",
        Dot = "dot",
        Itf = "itf",
    }
}

impl Report {
    pub const FORMAT: u32 = 1;

    pub fn new(diagnostics: Vec<Diagnostic>, answers: Vec<Answer>) -> Self {
        Report {
            format: Self::FORMAT,
            diagnostics,
            answers,
            work: Vec::new(),
            cost: Cost::default(),
        }
    }

    /// The answers that are against the model, and then the others.
    pub fn worst_first(&self) -> Vec<&Answer> {
        let mut answers = Vec::from_iter(&self.answers);
        answers.sort_by_key(|answer| !answer.is_against());
        answers
    }

    pub fn status(&self, deny_findings: bool) -> Status {
        let counted = self.answers.iter().filter(|answer| !answer.advisory);
        let statuses = Vec::from_iter(counted.map(|answer| answer.status(deny_findings)));
        let has_errors = (self.diagnostics.iter()).any(|found| found.severity == Severity::Error);
        if statuses.contains(&Status::Failed) {
            Status::Failed
        } else if has_errors || statuses.contains(&Status::Undecided) {
            Status::Undecided
        } else {
            Status::Passed
        }
    }
}
