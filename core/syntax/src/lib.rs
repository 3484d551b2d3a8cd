//! SysML v2 and KerML text to a typed tree.

mod expr;
mod kinds;
mod tree;

pub use expr::*;
pub use kinds::*;
pub use tree::*;
