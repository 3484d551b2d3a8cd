//! The commands and their options.

mod design;
mod exports;
pub mod hunting;
mod limits;
pub mod linking;
mod reading;
pub mod solving;
mod temporal;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use assay_report::{Budget, Options, QuestionKind};
use clap::builder::RangedI64ValueParser;
use clap::{Args, Parser, Subcommand};

pub use self::exports::Exports;

const EXIT_CODES: &str = "\
Exit codes:
  0  Everything asked was answered, and nothing failed
  1  Something was decided against the model
  2  Anything else: undecided, vacuous, errors in the model, misuse";

/// Runs, explores and model-checks SysML v2 models.
#[derive(Parser)]
#[command(name = "assay", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print the report as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// A folder of manifests that register external tools. Repeatable
    #[arg(long, global = true, value_name = "DIR")]
    pub tools: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Load a model and report what is wrong with its text
    Validate(Files),
    /// Answer every question that a model states
    Verify(Analysis),
    /// Execute a calc, case, action, machine, part, constraint or requirement once
    Run(Asked),
    /// List every way in which a behaviour can end
    Outcomes(Asked),
    /// Decide whether properties are true in every state of every run
    Holds(Asked),
    /// Find traps, deadlocks, livelocks, unreachable states and dead transitions
    Reach(Asked),
    /// Find the final values that depend on the schedule
    Sensitive(Asked),
    /// Run the subject once for each row of a grid or a sample of inputs
    Sweep(Asked),
    /// Find values that make the constraints true, the best such values, or the conflict
    Solve(Asked),
    /// List what each requirement assumes and guarantees, and where each clause comes from
    Contracts(Asked),
    /// Decide whether a subject's requirements can hold together, or find their conflict
    Consistency(Asked),
    /// Decide whether requirements come to their parent, or a machine keeps to its parent's steps
    Refine(Asked),
    /// List the ports, and find those whose direction and use disagree
    Signature(Asked),
    /// Find the least sets of failures that break a requirement, or lead to a hazard
    FaultTree(Asked),
    /// Make a link that holds a model, a question and its verdict
    Link(linking::Linking),
    /// List the engines and the tools
    Engines,
    /// Evaluate expressions and ask questions, line by line
    Repl(Repl),
}

#[derive(Args)]
pub struct Repl {
    /// Files, or folders, zips and .kpar files of them, loaded as one model
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Refuse non-standard spellings
    #[arg(long)]
    pub strict: bool,
    /// How many jobs run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Files {
    /// Files, or folders, zips and .kpar files of them, loaded as one model
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Refuse non-standard spellings
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub exports: Exports,
}

#[derive(Args)]
pub struct Asked {
    /// The element to ask about, such as Rover::Modes [default: the only candidate]
    #[arg(long, value_name = "NAME")]
    pub subject: Option<String>,
    /// For `holds`, `run` and `sweep`: a constraint or requirement, or a Boolean expression. Repeatable
    /// [default: all of the subject's]
    #[arg(long, value_name = "P")]
    pub property: Vec<String>,
    /// Give an input a value. Repeatable
    #[arg(long, value_name = "NAME=EXPR", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Give the next input a value. Repeatable
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    arg: Vec<String>,
    /// For `run`: evaluate this in the subject, in place of running it
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
    /// Signals from outside, in order
    #[arg(long, value_name = "A,B")]
    events: Vec<String>,
    /// For `sensitive` and `sweep`: a value to compare or to tabulate. Repeatable [default: all]
    #[arg(long, value_name = "NAME")]
    feature: Vec<String>,
    /// For `sweep`: an input's values, as in 'x=1..9:2' or 'm=1, 2, 5 [kg]'. Repeatable
    #[arg(long, value_name = "NAME=RANGE", value_parser = setting)]
    range: Vec<(String, String)>,
    /// For `sweep`: draw this many rows by --seed, in place of the whole grid
    #[arg(long, value_name = "N", value_parser = positive())]
    samples: Option<u32>,
    #[command(flatten)]
    design: design::Design,
    #[command(flatten)]
    pub analysis: Analysis,
}

#[derive(Args)]
pub struct Analysis {
    #[command(flatten)]
    pub files: Files,
    /// `auto`, `all`, or the name of an engine
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub engine: String,
    /// How many jobs run at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Exit with 1 if there is any finding
    #[arg(long)]
    pub deny_findings: bool,
    /// Print every witness, and every row, at length
    #[arg(long)]
    pub trace: bool,
    /// Save a witness, for --schedule replay:FILE
    #[arg(long, value_name = "FILE")]
    pub witness: Option<PathBuf>,
    /// Save the table of a sweep
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save the queries that were put to the solver
    #[arg(long, value_name = "FILE")]
    pub smtlib: Option<PathBuf>,
    /// Let an input take any value of its type. Repeatable
    #[arg(long, value_name = "PATH")]
    free: Vec<String>,
    /// Restrict the free inputs by a Boolean expression. Repeatable
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    assume: Vec<String>,
    #[command(flatten)]
    reading: reading::Reading,
    #[command(flatten)]
    temporal: temporal::Temporal,
    #[command(flatten)]
    pub solving: solving::Solving,
    #[command(flatten)]
    pub hunting: hunting::Hunting,
    #[command(flatten)]
    limits: limits::Limits,
}

impl Command {
    pub fn question(&self) -> Option<(QuestionKind, &Asked)> {
        Some(match self {
            Command::Run(asked) => (QuestionKind::Run, asked),
            Command::Outcomes(asked) => (QuestionKind::Outcomes, asked),
            Command::Holds(asked) => (QuestionKind::Holds, asked),
            Command::Reach(asked) => (QuestionKind::Reach, asked),
            Command::Sensitive(asked) => (QuestionKind::Sensitive, asked),
            Command::Sweep(asked) => (QuestionKind::Sweep, asked),
            Command::Solve(asked) => (QuestionKind::Solve, asked),
            Command::Contracts(asked) => (QuestionKind::Contracts, asked),
            Command::Consistency(asked) => (QuestionKind::Consistency, asked),
            Command::Refine(asked) => (QuestionKind::Refine, asked),
            Command::Signature(asked) => (QuestionKind::Signature, asked),
            Command::FaultTree(asked) => (QuestionKind::FaultTree, asked),
            Command::Link(linking) => (linking.kind()?, &linking.asked),
            Command::Validate(_) | Command::Verify(_) | Command::Engines | Command::Repl(_) => {
                return None;
            }
        })
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        match self {
            Command::Verify(analysis) => Some(analysis),
            Command::Link(linking) => Some(&linking.asked.analysis),
            _ => self.question().map(|(_, asked)| &asked.analysis),
        }
    }

    pub fn files(&self) -> Option<&Files> {
        match self {
            Command::Validate(files) => Some(files),
            _ => self.analysis().map(|analysis| &analysis.files),
        }
    }
}

impl Analysis {
    pub fn options(&self) -> Options {
        Options {
            free: self.free.clone(),
            assume: self.assume.clone(),
            temporal: self.temporal.options(),
            solving: self.solving.options(),
            hunting: self.hunting.options(),
            ..self.reading.options()
        }
    }

    /// The path of the witness file that `--schedule` names.
    pub fn replayed(&self) -> Option<&str> {
        self.reading.replayed()
    }

    pub fn budget(&self) -> Budget {
        Budget {
            smtlib: if self.smtlib.is_some() { u32::MAX } else { 0 },
            trace: if self.witness.is_some() || self.files.exports.itf.is_some() {
                u32::MAX
            } else {
                Budget::default().trace
            },
            ..self.limits.budget()
        }
    }
}

impl Asked {
    pub fn options(&self) -> Options {
        let lists = self.events.iter();
        Options {
            set: self.set.clone(),
            args: self.arg.clone(),
            expression: self.expression.clone(),
            events: lists.flat_map(|list| Options::split_events(list)).collect(),
            features: self.feature.clone(),
            ranges: self.range.clone(),
            samples: self.samples,
            design: self.design.options(),
            ..self.analysis.options()
        }
    }
}

fn positive() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..)
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=EXPR")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
