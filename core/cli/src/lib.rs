//! The native host: the files that it reads, and the threads and processes on which engines run.

mod crew;
pub mod files;
pub mod threads;
pub mod tools;
pub mod z3;
