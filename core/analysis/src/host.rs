//! What a job needs from the place where it runs.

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

    /// Called every few thousand moves.
    fn progress(&mut self, stats: Stats);
}

/// A host on which time stands still, and nobody watches.
pub struct Untimed;

impl Host for Untimed {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn progress(&mut self, _: Stats) {}
}
