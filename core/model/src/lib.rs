//! Names, inheritance, units and the standard library.
//!
//! [`Model::load`] turns declarations into nodes (`declare`, `shorthand`) and checks the user's
//! (`check`). Every other fact is worked out on demand (`memo`): names by `names`, `lookup` and
//! `imports`, supertypes by `heritage`, `bases` and `redefinition`, and expressions by `operands`.

mod advice;
mod bases;
mod calls;
mod check;
mod declare;
mod details;
mod element;
mod endpoints;
mod expr;
mod faults;
mod features;
mod forms;
mod heritage;
mod imports;
mod lenient;
mod library;
mod limits;
mod lookup;
mod measurement;
mod memo;
mod model;
mod names;
mod node;
mod operands;
mod origins;
mod paths;
mod prefixes;
mod quantities;
mod redefinition;
mod shorthand;
mod sight;
mod unit;

pub use advice::closest;
pub use assay_syntax::{
    BinaryOp, ClassifyOp, Control, Dialect, Direction, Kind, Modifiers, Relationship, Role,
    UnaryOp, Visibility,
};
pub use details::*;
pub use element::*;
pub use expr::*;
pub use limits::MAX_TOKENS;
pub use model::Model;
pub use paths::quoted;
pub use sight::Sighted;
pub use unit::*;
