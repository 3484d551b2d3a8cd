//! Well-formed models, drawn from a seed, and printed as SysML and as Promela.
//!
//! This crate depends on no part of Assay, so that the Promela is a second reading of the semantics.

mod dice;
mod draw;
mod model;
pub mod promela;
mod style;
mod sysml;

pub use dice::Dice;
pub use model::{Kind, Model, REACH, Reading};
pub use style::Style;
