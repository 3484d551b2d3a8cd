//! From what a walk saw to what a report says.

mod confirmation;
mod diagram;
mod inputs;
mod move_names;
mod names;
mod narration;
mod replay;
mod ruling;
mod solution;
mod standing;
mod temporal;

pub(crate) use confirmation::confirm;
pub(crate) use diagram::{diagram, mark_way_in};
pub(crate) use inputs::{read_inputs, shown_inputs};
pub(crate) use move_names::named_moves;
pub(crate) use names::{StateNames, cell, listed, show, shown, shown_value, unit_of};
pub(crate) use narration::describe;
pub(crate) use replay::{Counterexample, Defect, replay};
pub use ruling::Ruling;
pub(crate) use standing::Basis;
pub(crate) use temporal::{Run, avoiding_run};
