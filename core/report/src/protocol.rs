//! What the page and its workers say to each other.
//!
//! The page relays jobs and their results without reading them, so their types are parameters.
//! Both ends come from one build, so nothing here is a stored format.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Report, Request, Source, Stats};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToCoordinator<Done> {
    /// Takes a new model, and forgets every inquiry. At most `lanes` jobs will be out at once.
    Load {
        sources: Vec<Source>,
        lanes: u32,
    },
    Ask(InquiryId, Box<Request>),
    /// Ends an inquiry, with the results that it has.
    Stop(InquiryId),
    News(News<Done>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromCoordinator<Job> {
    Loaded {
        diagnostics: Vec<Diagnostic>,
        /// What a question may be asked about.
        subjects: Vec<String>,
    },
    /// A job for the page to hand to a runner.
    Dispatch(Ticket, Job),
    Report {
        inquiry: InquiryId,
        report: Report,
        /// No further report follows, and the inquiry's running jobs are of no more use.
        finished: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToRunner<Job> {
    /// The model of the jobs that follow.
    Load(Vec<Source>),
    Run(Ticket, Job),
}

/// What becomes of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News<Done> {
    Progress(Ticket, Stats),
    Finished(Ticket, Done),
    /// Its runner died, for this reason. Only the page can tell.
    Lost(Ticket, String),
}
