//! The search of `smt`, which unrolls a program one move at a time.
//!
//! The solver only proposes runs, and says when there are no more. The interpreter makes each run
//! again, and the questions that watch every other walk then rule on a `Tour` of them.

mod holds;
mod outcomes;
mod proof;
mod scene;
mod search;
mod sensitive;

pub(crate) use holds::holds;
pub(crate) use outcomes::outcomes;
pub(crate) use sensitive::sensitive;
