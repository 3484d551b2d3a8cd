//! The options that bound the work.

use assay_report::Budget;
use clap::Args;

use super::positive;

#[derive(Args)]
#[command(next_help_heading = "Budgets")]
pub struct Limits {
    /// Runs that `explore` makes, and rows of a sweep
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = Budget::default().runs)]
    runs: u32,
    /// States that `check` stores
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = Budget::default().states)]
    states: u32,
    /// Moves in one run
    #[arg(long, value_name = "N", default_value_t = Budget::default().depth)]
    depth: u32,
    /// Loop turns and calls in one move
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = Budget::default().steps)]
    steps: u32,
    /// Messages in one queue
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = Budget::default().queue)]
    queue: u32,
    /// Memory for the states of one search
    #[arg(long, value_name = "MIB", value_parser = positive(), default_value_t = Budget::default().memory)]
    memory: u32,
    /// Outcomes that an answer lists
    #[arg(long, value_name = "N", value_parser = positive(), default_value_t = Budget::default().listed)]
    listed: u32,
    /// Time for the whole command
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    timeout: Option<u32>,
    /// Moves in a run that `smt` encodes
    #[arg(long, value_name = "N", default_value_t = Budget::default().unroll)]
    unroll: u32,
    /// Time for one query of the solver [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    solver_timeout: Option<u32>,
    /// Time for one call of a tool [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    tool_timeout: Option<u32>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        Budget {
            runs: self.runs,
            states: self.states,
            depth: self.depth,
            steps: self.steps,
            queue: self.queue,
            memory: self.memory,
            listed: self.listed,
            timeout_ms: self.timeout,
            unroll: self.unroll,
            solver_timeout_ms: self.solver_timeout.unwrap_or(Budget::default().solver_timeout_ms),
            tool_timeout_ms: self.tool_timeout.unwrap_or(Budget::default().tool_timeout_ms),
            ..Budget::default()
        }
    }
}

fn milliseconds(seconds: &str) -> Result<u32, &'static str> {
    match seconds.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok((seconds * 1000.0).ceil() as u32),
        _ => Err("write a number of seconds above zero, such as 30 or 0.5"),
    }
}
