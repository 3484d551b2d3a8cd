//! Questions about how a design fits together. Those that need a solver are in `solving`.

mod cut_sets;
mod hazards;
mod inventory;
mod machines;
mod questions;
mod simulation;

pub(crate) use self::cut_sets::{Enumeration, Trial};
pub(crate) use self::hazards::behavioural_tree;
pub(crate) use self::inventory::{contracts, signature};
pub(crate) use self::machines::refine_machine;
pub(crate) use self::questions::{expand, is_asserted, stated, study};
