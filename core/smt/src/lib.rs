//! Terms, SMT-LIB text, and encodings of the lowered form.

mod solver;

pub use solver::{Solver, SolverError};
