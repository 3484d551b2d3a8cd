//! All that the page remembers, and what the user can do to it.

mod board;
mod checker;
mod console;
mod jobs;
mod notices;
mod project;
mod services;
mod session;

pub use board::{Entry, LinkCheck};
pub use checker::Checker;
pub use console::{Console, Exchange, Said};
pub use jobs::MOST_JOBS;
pub use notices::{Notice, Notices};
pub use project::{Emphasis, Project, Shelved};
pub use services::Services;
pub use session::Session;
