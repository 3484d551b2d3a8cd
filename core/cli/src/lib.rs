//! The native host: the threads and processes on which the engines run.

mod crew;
pub mod threads;
pub mod tools;
pub mod z3;
