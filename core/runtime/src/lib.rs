//! The interpreter: lowering, compiled code and the transition system.

pub mod ir;
mod limits;
mod lower;
mod setup;
mod value;

pub use limits::Limits;
pub use lower::{lower, stated_subjects};
pub use setup::Setup;
pub use value::{Number, OpError, Shown, Value, apply};
