//! The browser host of the engines. One module serves both roles: the coordinator, which holds
//! the model and the plans, and the runners, which each run one job at a time.

pub mod clock;
mod codec;
mod desk;
mod journal;
mod listing;
mod roles;
mod runner;
mod solver;
mod tools;

pub use codec::{Compiled, Structured};
pub use desk::Desk;
pub use journal::Journal;
pub use roles::{CoordinatorWorker, RunnerWorker};
pub use runner::Runner;
