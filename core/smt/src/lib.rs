//! Terms, SMT-LIB text, and encodings of the lowered form.
//!
//! An `Evaluator` runs a program on `Symbolic` values, which yields `Terms`. A `Session` puts those
//! to a `Solver`, and a `Model` turns the solver's answer back into values.

mod evaluator;
mod model;
mod reply;
mod session;
mod solver;
mod symbolic;
mod syntax;
mod terms;
mod text;

pub use evaluator::{Evaluation, Evaluator, Execution, Raised, Rounding, State};
pub use model::Model;
pub use session::{Failure, Goal, Optimum, Session};
pub use solver::{Solver, SolverError};
pub use symbolic::Symbolic;
pub use terms::{Sort, Term, Terms};
