//! The engines that every host has. Each is a way of walking, put to the questions that it suits.

mod check;
mod explore;
mod prove;
mod run;
mod smt;
mod solve;
mod structure;
mod sweep;

pub(crate) use check::Check;
pub(crate) use explore::Explore;
pub(crate) use prove::Prove;
pub(crate) use run::Run;
pub(crate) use smt::Smt;
pub(crate) use solve::Solve;
pub(crate) use structure::Structure;
pub(crate) use sweep::Sweep;
