//! What the page and its workers say to each other.
//!
//! Both ends come from one build, so nothing here is a stored format. Times are milliseconds since
//! 1970, as that clock is the same in every worker.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::hunting::Freeable;
use crate::{Diagnostic, Listing, Source, Stats};

/// A worker's name starts with its role.
pub const COORDINATOR: &str = "coordinator";
pub const RUNNER: &str = "runner";

/// One asking of one request. The page never uses a number twice, so late news finds no taker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InquiryId(pub u32);

/// Names one job wherever it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub inquiry: InquiryId,
    pub job: u32,
}

/// Data as JSON. The page can relay it unread, and a large table crosses as one string.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packed(String);

impl Packed {
    pub fn of(data: &impl Serialize) -> Self {
        Packed(serde_json::to_string(data).expect("a message is plain data with string keys"))
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(&self.0).map_err(|error| format!("a message was unreadable: {error}"))
    }
}

impl From<String> for Packed {
    fn from(json: String) -> Self {
        Packed(json)
    }
}

impl From<Packed> for String {
    fn from(packed: Packed) -> Self {
        packed.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToCoordinator {
    /// Takes a new model, and forgets every inquiry.
    Load(Vec<Source>),
    /// From now on, at most this many jobs are out at once.
    Lanes(u32),
    /// With a `Request`.
    Ask(InquiryId, Packed),
    /// Ends an inquiry, with the results that it has.
    Stop(InquiryId),
    /// With an `editing::Query`. Each gets one `LookedUp`, in order.
    LookUp(Packed),
    News(News),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromCoordinator {
    Loaded(Loaded),
    /// With an `editing::Reply`.
    LookedUp(Packed),
    Dispatch(Order),
    Report {
        inquiry: InquiryId,
        /// A `Report`.
        report: Packed,
        /// No further report follows, and the inquiry's running jobs are of no more use.
        finished: bool,
    },
}

/// What the coordinator knows of a model before any question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loaded {
    pub diagnostics: Vec<Diagnostic>,
    /// What a question may be asked about.
    pub subjects: Vec<String>,
    /// By the name of each of those, and of each other part and machine.
    pub freeable: BTreeMap<String, Vec<Freeable>>,
    pub engines: Vec<Listing>,
}

/// A job for the page to hand to a runner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Order {
    pub ticket: Ticket,
    pub job: Packed,
    pub needs_solver: bool,
    pub asked_at: f64,
    pub deadline: Option<f64>,
}

/// `Module` is the browser's compiled solver.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToRunner<Module> {
    /// The tools that it has for life.
    Equip(Vec<ToolModule>),
    /// The model of the jobs that follow.
    Load(Vec<Source>),
    Run {
        order: Order,
        /// The calls that the job made in runners that had to be ended.
        calls: Vec<Call>,
        /// Or why the job has none.
        solver: Result<Module, String>,
    },
}

/// A JavaScript module that the user picked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ToolModule {
    /// The `toolName` that it answers to.
    pub name: String,
    pub version: Option<String>,
    pub file: String,
    pub source: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromRunner {
    News(News),
    /// Unless `Returned` or another `Calling` follows within the limit, the runner is to be ended.
    Calling {
        /// Among the calls of the job.
        position: u32,
        fingerprint: u64,
        limit_ms: u32,
    },
    Returned(Outcome),
}

/// What becomes of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    Progress(Ticket, Stats),
    /// With its result.
    Finished(Ticket, Packed),
    /// Its runner died, for this reason. Only the page can tell.
    Lost(Ticket, String),
}

/// A call of the solver or of a tool, and what came of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// Of what was asked.
    pub fingerprint: u64,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Replied(String),
    Failed(String),
    TimedOut,
}
