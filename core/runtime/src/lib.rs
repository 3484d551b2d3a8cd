//! The interpreter: programs, compiled code and the transition system.

mod code;
mod compile;
mod interpreter;
pub mod ir;
mod limits;
pub mod passes;
mod reduction;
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
pub use reduction::{Observed, Reduction, Stubborn};
pub use system::{Slice, System};
pub use value::{Number, OpError, Shown, Value, apply};
