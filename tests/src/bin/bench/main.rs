//! Prints benchmark models, and times Assay beside its peers, and two jobs beside one.

mod jobs;
mod peers;
mod process;
mod rows;
mod scale;
mod smt;
mod spin;

use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::process::ExitCode;

use assay_tests::families::{FAMILIES, family};
use clap::{Parser, Subcommand};
use serde::Serialize;

use assay_tests::peers::python::Python;

use assay_tests::peers::Failure;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
    /// The best of so many is kept
    #[arg(long, global = true, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The command to time
    #[arg(long, global = true, default_value = "target/release/assay")]
    assay: PathBuf,
}

#[derive(Subcommand)]
enum Command {
    /// Print a model, with its subject and closed forms
    #[command(after_help = FAMILIES)]
    Model { family: String, sizes: Vec<u32> },
    /// Time Assay and each peer that is installed
    Peers {
        /// Only the rows with this in their name
        #[arg(default_value = "")]
        filter: String,
        #[command(flatten)]
        python: Python,
    },
    /// Time `smt` and OpenSysML's in turn, on the same Z3
    Smt(Python),
    /// Time long sweeps and a long `explore` on one job and on two
    Jobs,
    /// Time the Apollo 11 model, and ten renamed copies of it as one model
    Scale,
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

fn execute(Arguments { command, json, rounds, assay }: Arguments) -> Result<String, Failure> {
    match command {
        Command::Model { family: name, sizes } => {
            let case = family(&name, &sizes).ok_or(format!("the families are: {FAMILIES}"))?;
            if json {
                return Ok(serde_json::to_string_pretty(&case)?);
            }
            Ok(format!("// {}: {:?}\n{}", case.subject, case.expected, case.text.trim_end()))
        }
        Command::Jobs => list(&jobs::time(&assay, rounds)?, json, jobs::describe),
        Command::Scale => {
            list(&scale::time(&path::absolute(assay)?, rounds)?, json, scale::describe)
        }
        Command::Smt(python) if !python.has_opensysml() => {
            Ok(if json { "[]" } else { smt::ABSENT }.to_owned())
        }
        Command::Smt(python) => list(&smt::time(&python, rounds)?, json, smt::describe),
        Command::Peers { filter, python } => {
            let assay = path::absolute(assay)?;
            let rows = rows::all().into_iter().filter(|row| row.name.contains(&filter));
            let timings = rows.map(|row| peers::time(row, &assay, &python, rounds));
            list(&timings.collect::<Result<Vec<_>, _>>()?, json, peers::describe)
        }
    }
}

fn list<T: Serialize>(
    timings: &[T],
    json: bool,
    describe: fn(&T) -> String,
) -> Result<String, Failure> {
    match json {
        true => Ok(serde_json::to_string_pretty(timings)?),
        false => Ok(Vec::from_iter(timings.iter().map(describe)).join("\n")),
    }
}
