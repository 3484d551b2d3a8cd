//! What a job needs from the place where it runs.

use std::sync::Arc;

use assay_report::Stats;
use assay_report::tools::ToolFailure;
use assay_smt::Solver;

pub trait Host {
    /// The time that counts against `Budget::timeout_ms`.
    fn elapsed_ms(&self) -> u64;

    /// Whether nobody waits for the job any more.
    fn is_stopped(&self) -> bool {
        false
    }

    /// A fresh context, or why there is none.
    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        Err("this host has no solver".to_owned())
    }

    /// The reply of the tool with this `toolName`. Both it and the request are JSON.
    fn call_tool(
        &mut self,
        _name: &str,
        _request: &str,
        _limit_ms: u32,
    ) -> Result<String, ToolFailure> {
        Err(ToolFailure::Unregistered)
    }

    fn crew(&self) -> Arc<dyn Crew> {
        Arc::new(Alone)
    }

    /// Called every few thousand moves.
    fn progress(&mut self, stats: Stats);
}

/// Lends threads to one job.
pub trait Crew: Send + Sync {
    /// Runs `lead` on this thread. Each call that it makes of its argument starts `help` on another
    /// thread, if one can be spared, and says whether it did. Returns once all have ended.
    fn together(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut(&dyn Fn() -> bool));
}

struct Alone;

impl Crew for Alone {
    fn together(&self, _: &(dyn Fn() + Sync), lead: &mut dyn FnMut(&dyn Fn() -> bool)) {
        lead(&|| false);
    }
}

/// A host on which time stands still, and nobody watches.
pub struct Untimed;

impl Host for Untimed {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn progress(&mut self, _: Stats) {}
}
