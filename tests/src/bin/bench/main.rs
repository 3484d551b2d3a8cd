//! Prints benchmark models, and times `check` beside SPIN, and two jobs beside one.

mod jobs;
mod opensysml;
mod spin;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use assay_report::{Extent, Question, QuestionKind, Verdict};
use assay_tests::families::{FAMILIES, family};
use assay_tests::{by, report};
use clap::{Parser, Subcommand};
use serde::Serialize;

use spin::{Failure, Verifier};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Print a model, with its subject and closed forms
    #[command(after_help = FAMILIES)]
    Model { family: String, sizes: Vec<u32> },
    /// Time `check` and SPIN in turn, and keep the best time of each
    Time {
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
    },
    /// Time `smt` and OpenSysML's in turn, on the same Z3
    Smt {
        /// A Python that has OpenSysML's kernel
        #[arg(long, default_value = "python3")]
        python: PathBuf,
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
    },
    /// Time long sweeps and a long `explore` on one job and on two
    Jobs {
        /// The command to time
        #[arg(default_value = "target/release/assay")]
        assay: PathBuf,
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
        rounds: u32,
    },
}

/// One system, written for both tools.
struct Twin {
    family: &'static str,
    sizes: &'static [u32],
    promela: &'static str,
    spin_states: u64,
}

const TWINS: [Twin; 2] = [
    Twin {
        family: "counters",
        sizes: &[6, 10],
        promela: include_str!("counters.pml"),
        spin_states: 1_000_000,
    },
    Twin {
        family: "lost_update",
        sizes: &[7],
        promela: include_str!("lost_update.pml"),
        spin_states: 1_884_452,
    },
];

#[derive(Serialize)]
struct Timing {
    name: String,
    states: u64,
    seconds: f64,
    spin_states: u64,
    spin_seconds: f64,
}

fn main() -> ExitCode {
    let printed =
        execute(Arguments::parse()).and_then(|text| Ok(writeln!(io::stdout(), "{text}")?));
    printed.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn execute(Arguments { command, json }: Arguments) -> Result<String, Failure> {
    match command {
        Command::Model { family: name, sizes } => {
            let case = family(&name, &sizes).ok_or(format!("the families are: {FAMILIES}"))?;
            if json {
                return Ok(serde_json::to_string_pretty(&case)?);
            }
            Ok(format!("// {}: {:?}\n{}", case.subject, case.expected, case.text.trim_end()))
        }
        Command::Jobs { assay, rounds } => {
            let timings = jobs::time(&assay, rounds)?;
            if json {
                return Ok(serde_json::to_string_pretty(&timings)?);
            }
            Ok(timings.iter().map(jobs::describe).collect::<Vec<_>>().join("\n"))
        }
        Command::Smt { python, .. } if !opensysml::is_installed(&python) => {
            Ok(if json { "[]" } else { opensysml::ABSENT }.to_owned())
        }
        Command::Smt { python, rounds } => {
            let timings = opensysml::time(&python, rounds)?;
            if json {
                return Ok(serde_json::to_string_pretty(&timings)?);
            }
            Ok(timings.iter().map(opensysml::describe).collect::<Vec<_>>().join("\n"))
        }
        Command::Time { rounds } => {
            let timings = TWINS.iter().map(|twin| time(twin, rounds));
            let timings = timings.collect::<Result<Vec<_>, _>>()?;
            if json {
                return Ok(serde_json::to_string_pretty(&timings)?);
            }
            Ok(timings.iter().map(describe).collect::<Vec<_>>().join("\n"))
        }
    }
}

/// Assay's time runs from the text to the report. SPIN's leaves out generating and compiling.
fn time(twin: &Twin, rounds: u32) -> Result<Timing, Failure> {
    let case = family(twin.family, twin.sizes).ok_or("a twin has no family")?;
    let verifier = Verifier::build(twin.promela, twin.sizes)?;
    let sizes: String = twin.sizes.iter().flat_map(|it| [" ".to_owned(), it.to_string()]).collect();
    let mut timing = Timing {
        name: format!("{}{sizes}", twin.family),
        states: 0,
        seconds: f64::INFINITY,
        spin_states: twin.spin_states,
        spin_seconds: f64::INFINITY,
    };
    for _ in 0..rounds {
        let question = Question::new(QuestionKind::Holds, &case.subject);
        let started = Instant::now();
        let report = report(&case.text, by("check", question));
        timing.seconds = timing.seconds.min(started.elapsed().as_secs_f64());
        let conclusion = &report.answers.first().ok_or("there is no answer")?.conclusion;
        timing.states = conclusion.stats.states;
        let is_right = conclusion.verdict == Verdict::Holds(Extent::Proved)
            && timing.states >= twin.spin_states
            && (case.expected.get("states")).is_none_or(|&states| states == timing.states);
        if !is_right {
            return Err(format!("{}: a wrong answer: {}", timing.name, conclusion.standing).into());
        }

        let (seconds, states) = verifier.time()?;
        timing.spin_seconds = timing.spin_seconds.min(seconds);
        if states != twin.spin_states {
            return Err(format!("{}: SPIN stored {states} states", timing.name).into());
        }
    }
    Ok(timing)
}

fn describe(timing: &Timing) -> String {
    format!(
        "{}: check {:.2} s for {} states; SPIN {:.2} s for {} states; {:.2} times SPIN's time",
        timing.name,
        timing.seconds,
        timing.states,
        timing.spin_seconds,
        timing.spin_states,
        timing.seconds / timing.spin_seconds,
    )
}
