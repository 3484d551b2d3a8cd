//! From what a walk saw to what a report says.

mod diagram;
mod names;
mod narration;
mod replay;
mod ruling;
mod standing;

pub(crate) use diagram::{diagram, mark_way_in};
pub(crate) use names::{StateNames, listed, show, shown};
pub(crate) use narration::LISTED_STEPS;
pub(crate) use replay::{Counterexample, Defect, replay};
pub use ruling::Ruling;
pub(crate) use standing::Basis;
