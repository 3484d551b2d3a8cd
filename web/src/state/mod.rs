//! All that the page remembers, and what the user can do to it.

mod autosave;
mod board;
mod checker;
mod console;
mod files;
mod jobs;
mod notices;
mod project;
mod services;
mod session;
mod stepper;
mod store;

pub use autosave::{Autosave, Saving};
pub use board::{Entry, LinkCheck, with_solver};
pub use checker::Checker;
pub use console::{Console, Exchange, Said};
pub use jobs::MOST_JOBS;
pub use notices::{Notice, Notices};
pub use project::{Emphasis, Project, Shelved};
pub use services::Services;
pub use session::Session;
pub use stepper::{Playing, Scene, Stepper};
pub use store::{Record, StoreFault};
