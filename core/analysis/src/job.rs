//! What passes between the coordinator and the workers of a host.

use assay_report::{
    Budget, Diagnostic, EngineChoice, Location, Question, Remark, Stats, Verdict, Witness,
};
use serde::{Deserialize, Serialize};

use crate::split::{Share, Yield};
use crate::tools::ToolLog;
use crate::{Need, Ruling};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(pub u32);

/// Work for `Workspace::run`, on the sources that the coordinator was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub id: JobId,
    /// How much of the timeout was spent when the job was handed out.
    pub elapsed_ms: u64,
    /// A host that loads its solver on demand should do so first.
    pub needs_solver: bool,
    pub(crate) topic: Topic,
    pub(crate) budget: Budget,
    pub(crate) work: Work,
}

/// Questions that share one lowering.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub question: Question,
    /// As they were asked. With none, all that the model attaches to the subject.
    pub properties: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// Finds the questions of a topic, and plans each.
    Survey {
        engine: EngineChoice,
        is_verify: bool,
    },
    /// `judged` names the properties of a `holds` question that this job is for.
    Answer {
        engine: String,
        judged: Vec<String>,
        share: Share,
    },
    Replay {
        witness: Box<Witness>,
        judged: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobResult(pub(crate) Product, pub(crate) ToolLog);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Product {
    Survey(Survey),
    Yield(Yield),
    /// What no other engine would do better with.
    Fault(String),
    /// The verdict that the run witnesses, if any, or why it does not replay.
    Replay(Result<Option<Verdict>, String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Survey {
    pub diagnostics: Vec<Diagnostic>,
    pub questions: Vec<Planned>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub question: Question,
    pub location: Option<Location>,
    pub remark: Option<Remark>,
    /// What the property inherits, which the standing of any verdict on it says.
    pub inheritance: Option<String>,
    /// The engines in order, or why there is nothing for any to work on.
    pub plan: Result<Vec<Candidate>, Box<Ruling>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub engine: String,
    pub need: Need,
    pub needs_solver: bool,
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Progress { job: JobId, stats: Stats },
    Finished { job: JobId, result: JobResult },
    Crashed { job: JobId, message: String },
}
