//! The interpreter: lowering, compiled code and the transition system.

mod code;
mod compile;
mod interpreter;
pub mod ir;
mod limits;
mod lower;
mod passes;
mod setup;
mod state;
mod system;
#[cfg(test)]
mod tests;
mod value;
mod word;

pub use interpreter::{
    Branching, End, Interpreter, Move, Policy, Schedule, Step, ToolCall, Toolbox, Traffic,
};
pub use limits::Limits;
pub use lower::{Domain, has_own_behaviour, lower, lower_domain, scopes_for, stated_subjects};
pub use setup::Setup;
pub use system::{Slice, System};
pub use value::{Number, OpError, Shown, Value, apply};
