//! Engines, plans and the coordinator.
//!
//! A request becomes jobs (`coordinator`). A job lowers a subject and either plans its questions
//! (`survey`) or hands one to an engine (`engines`). An engine picks a way through the states
//! (`walk`) for a question to watch (`questions`), and what is seen becomes a ruling (`evidence`).

mod compose;
mod coordinator;
mod deepening;
mod design;
mod engine;
mod engines;
mod evidence;
mod grid;
mod host;
mod hunting;
mod job;
mod locator;
mod plan;
mod prepared;
mod questions;
mod services;
mod solving;
mod split;
mod stepping;
mod subject;
mod survey;
mod task;
mod temporal;
mod tools;
mod transcript;
mod walk;
mod workspace;

pub use assay_smt::{Solver, SolverError};
pub use coordinator::Coordinator;
pub use engine::{Description, Engine, Need, Registry};
pub use evidence::Ruling;
pub use host::{Crew, Host, Untimed};
pub use job::{Event, Job, JobId, JobResult};
pub use split::Pace;
pub use task::Task;
pub use workspace::Workspace;
