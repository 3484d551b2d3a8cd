//! The engines that every host has. Each is a way of walking, put to the questions that it suits.

mod check;
mod explore;
mod run;
mod sweep;

pub(crate) use check::Check;
pub(crate) use explore::Explore;
pub(crate) use run::Run;
pub(crate) use sweep::Sweep;
