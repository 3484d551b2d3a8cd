//! Terms, SMT-LIB text, and encodings of the lowered form.
//!
//! An `Evaluator` runs a program on `Symbolic` values, which yields `Terms`. A `Session` puts those
//! to a `Solver`, and a `Model` turns the solver's answer back into values. An `Unrolling` holds
//! all runs up to some length, and an `Induction` speaks for the longer ones.

mod evaluator;
mod footprint;
mod induction;
mod model;
mod moves;
mod outline;
mod reply;
mod screening;
mod session;
mod solver;
mod symbolic;
mod terms;
mod text;
mod unrolling;

pub use evaluator::{Evaluation, Evaluator, Execution, Raised, Rounding, State};
pub use induction::Induction;
pub use model::Model;
pub use moves::Moves;
pub use screening::screen;
pub use session::{Failure, Goal, Optimum, Session};
pub use solver::{Solver, SolverError};
pub use symbolic::Symbolic;
pub use terms::{Sort, Term, Terms};
pub use unrolling::{Frame, Unrolling};
