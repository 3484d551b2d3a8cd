//! Each reader of outside input, on seeded mutations of sound input. None may panic or hang.
//!
//! `ASSAY_FUZZ=100` runs a hundred times the cases, and `ASSAY_FUZZ_FROM=N` starts at case `N`.

mod asking;
mod campaign;
mod files;
mod models;
mod mutation;
mod questions;
mod replies;
mod samples;
