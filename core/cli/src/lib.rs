//! The native host: the threads and processes on which the engines run.

pub mod threads;
pub mod z3;
