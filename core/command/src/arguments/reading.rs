//! The options that say how a model executes.

use assay_report::{Environment, Options, Schedule};
use clap::{Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub struct Reading {
    /// Whether signals may come at any time [default: open for `holds`, `reach`, `refine` and `fault-tree`]
    #[arg(long)]
    environment: Option<Openness>,
    /// How long the clock may run, such as '100 [s]'
    #[arg(long, value_name = "EXPR")]
    horizon: Option<String>,
    /// How one run chooses: `reverse`, `declared`, `seed:N` or `replay:FILE` [default: reverse]
    #[arg(long, value_name = "POLICY", value_parser = policy)]
    schedule: Option<Policy>,
    /// The seed of any sampling. Without --schedule, a run chooses by it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Have `check` take independent moves in every order
    #[arg(long)]
    no_reduction: bool,
    /// The order of statements that have no succession between them
    #[arg(long, default_value = "any")]
    statements: Statements,
    /// What becomes of a timer that expires while its guard is false
    #[arg(long, default_value = "discard")]
    expired: Fate,
    /// What becomes of a message that no active state accepts
    #[arg(long, default_value = "discard")]
    unaccepted: Fate,
}

#[derive(Clone)]
enum Policy {
    Fixed(Schedule),
    Replay(String),
}

#[derive(Clone, Copy, ValueEnum)]
enum Openness {
    Open,
    Closed,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Statements {
    Any,
    Written,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Fate {
    Discard,
    Keep,
}

impl Reading {
    pub fn options(&self) -> Options {
        let seeded = self.seed.map(Schedule::Seed);
        Options {
            environment: self.environment.map(|openness| match openness {
                Openness::Open => Environment::Open,
                Openness::Closed => Environment::Closed,
            }),
            horizon: self.horizon.clone(),
            schedule: match self.schedule {
                Some(Policy::Fixed(schedule)) => schedule,
                _ => seeded.unwrap_or_default(),
            },
            statements_written: self.statements == Statements::Written,
            no_reduction: self.no_reduction,
            keep_expired: self.expired == Fate::Keep,
            keep_unaccepted: self.unaccepted == Fate::Keep,
            seed: self.seed.unwrap_or_default(),
            ..Options::default()
        }
    }

    pub fn replayed(&self) -> Option<&str> {
        match &self.schedule {
            Some(Policy::Replay(path)) => Some(path),
            _ => None,
        }
    }
}

fn policy(text: &str) -> Result<Policy, String> {
    match text.strip_prefix("replay:") {
        Some(path) => Ok(Policy::Replay(path.to_owned())),
        None => (text.parse().map(Policy::Fixed))
            .map_err(|_| "a schedule is `reverse`, `declared`, `seed:N` or `replay:FILE`".into()),
    }
}
