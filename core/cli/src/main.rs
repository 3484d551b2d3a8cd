//! The `assay` command.

mod excerpt;
mod files;
mod saved;
mod terminal;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use assay::{threads, z3};
use assay_analysis::{Registry, Workspace};
use assay_command::arguments::{Analysis, Arguments, Command, Files};
use assay_report::{Diagnostic, Report, Status};
use clap::Parser;

/// What a command has to say.
struct Output {
    diagnostics: String,
    results: String,
    status: Status,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let builder = thread::Builder::new().stack_size(threads::STACK_BYTES);
    let printed = builder.spawn(move || print(&execute(&arguments)));
    let status = match printed.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(status))) => status,
        Ok(Ok(Err(error))) | Err(error) => {
            writeln!(io::stderr(), "error: {error}").ok();
            Status::Undecided
        }
        // The panic has printed its own message.
        Ok(Err(_)) => Status::Undecided,
    };
    ExitCode::from(status as u8)
}

/// A reader that has seen enough and closed its pipe does not change the verdict.
fn print(output: &Output) -> io::Result<Status> {
    write!(anstream::stderr(), "{}", output.diagnostics).ok();
    if !output.results.is_empty()
        && let Err(error) = writeln!(anstream::stdout(), "{}", output.results)
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(error);
    }
    Ok(output.status)
}

fn execute(arguments: &Arguments) -> Output {
    match arguments.command.files() {
        Some(files) => analyse(files, &arguments.command, arguments.json),
        None => engines(arguments.json),
    }
}

fn engines(json: bool) -> Output {
    let engines = Registry::standard().listings(&mut z3::Solving);
    let results = if json {
        let listing = serde_json::json!({ "format": Report::FORMAT, "engines": engines });
        format!("{listing:#}")
    } else {
        terminal::engines(&engines)
    };
    Output { diagnostics: String::new(), results, status: Status::Passed }
}

fn analyse(files: &Files, command: &Command, json: bool) -> Output {
    let (started, analysis) = (Instant::now(), command.analysis());
    let workspace = files::read(&files.paths).map(|read| Workspace::load(read, files.strict));
    let mut report = match &workspace {
        Err(errors) => Report::new(errors.clone(), Vec::new()),
        Ok(workspace) => match command.request(&saved::read_witness) {
            Ok(request) => threads::answer(workspace, request, jobs(analysis), started),
            Err(message) => {
                Report::new(vec![Diagnostic::error("unreadable-file", message)], vec![])
            }
        },
    };
    if let Some(analysis) = analysis {
        saved::save(analysis, &mut report);
    }
    let status = report.status(analysis.is_some_and(|it| it.deny_findings));
    if json {
        return Output {
            diagnostics: String::new(),
            results: serde_json::to_string_pretty(&report).expect("a report is plain data"),
            status,
        };
    }
    let sources = workspace.as_ref().map_or(&[][..], Workspace::sources);
    let results = match analysis {
        Some(analysis) => terminal::answers(&report, analysis.trace),
        None if sources.is_empty() => String::new(),
        None => terminal::diagnostic_tally(&report, sources.len()),
    };
    Output { diagnostics: excerpt::render(&report.diagnostics, sources), results, status }
}

fn jobs(analysis: Option<&Analysis>) -> usize {
    let asked = analysis.and_then(|it| it.jobs);
    let jobs = asked.or_else(|| thread::available_parallelism().ok());
    jobs.map_or(1, NonZeroUsize::get)
}
