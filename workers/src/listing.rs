//! The engines, as this host lists them.

use std::rc::Rc;

use assay_analysis::{Host, Registry, Solver};
use assay_report::{Listing, Stats};

use crate::{Journal, solver};

pub fn engines() -> Vec<Listing> {
    Registry::standard().listings(&mut Idle)
}

/// The site always has its solver, and a context that is sent nothing needs none of it.
struct Idle;

impl Host for Idle {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        Ok(Box::new(solver::Context::new(Rc::new(Journal::new(Vec::new(), drop)))))
    }

    fn progress(&mut self, _: Stats) {}
}
