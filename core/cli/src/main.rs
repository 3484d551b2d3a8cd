//! The `assay` command.

mod evidence;
mod excerpt;
mod link;
mod repl;
mod saved;
mod terminal;

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use assay::tools::Tools;
use assay::{files, threads, z3};
use assay_analysis::{Registry, Workspace};
use assay_command::arguments::{Analysis, Arguments, Command};
use assay_report::{Diagnostic, Listing, Report, Source, Status};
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
    let printed = builder.spawn(move || execute(&arguments));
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

fn execute(arguments: &Arguments) -> io::Result<Status> {
    let (command, json) = (&arguments.command, arguments.json);
    let unread = |errors| {
        let mut report = Report::new(errors, Vec::new());
        // A report of an earlier run must not stay behind, and pass for this one's.
        export(command, &[], &mut report);
        present(&report, &[], None, json)
    };
    let (started, analysis) = (Instant::now(), command.analysis());
    let tools = match Tools::load(&arguments.tools) {
        Ok(tools) => tools,
        Err(errors) => return print(&unread(errors)),
    };
    let jobs = analysis.and_then(|it| it.jobs);
    let ask = |workspace: &Workspace| answer(workspace, command, &tools, jobs, started);
    print(&match (command, command.files()) {
        (Command::Repl(options), _) => return repl::run(options, &tools, json),
        (Command::Link(linking), Some(model)) => files::read(&model.paths)
            .map_or_else(unread, |sources| link::make(linking, sources, json, ask)),
        (_, None) => engines(&tools, json),
        (_, Some(model)) => files::read(&model.paths).map_or_else(unread, |sources| {
            // The process ends sooner than a large model is freed.
            let workspace = ManuallyDrop::new(Workspace::load(sources, model.strict));
            present(&ask(&workspace), workspace.sources(), analysis, json)
        }),
    })
}

fn engines(tools: &Tools, json: bool) -> Output {
    let mut engines = Registry::standard().listings(&mut z3::Solving);
    engines.extend(tools.registered().iter().map(Listing::from));
    let results = if json {
        let listing = serde_json::json!({ "format": Report::FORMAT, "engines": engines });
        format!("{listing:#}")
    } else {
        terminal::engines(&engines)
    };
    Output { diagnostics: String::new(), results, status: Status::Passed }
}

fn answer(
    workspace: &Workspace,
    command: &Command,
    tools: &Tools,
    asked_jobs: Option<NonZeroUsize>,
    started: Instant,
) -> Report {
    let answer = |request| threads::answer(workspace, request, tools, jobs(asked_jobs), started);
    let request = command.request(&saved::read_witness);
    let mut report = match request.and_then(|it| evidence::answer(command, it, answer)) {
        Ok(report) => report,
        Err(message) => Report::new(vec![Diagnostic::error("unreadable-file", message)], vec![]),
    };
    if let Some(analysis) = command.analysis() {
        saved::save(analysis, &mut report);
    }
    export(command, workspace.sources(), &mut report);
    report
}

fn export(command: &Command, sources: &[Source], report: &mut Report) {
    if let Some(files) = command.files() {
        let deny_findings = command.analysis().is_some_and(|it| it.deny_findings);
        saved::export(&files.exports, sources, deny_findings, report);
    }
}

fn present(report: &Report, sources: &[Source], analysis: Option<&Analysis>, json: bool) -> Output {
    let status = report.status(analysis.is_some_and(|it| it.deny_findings));
    if json {
        return Output {
            diagnostics: String::new(),
            results: serde_json::to_string_pretty(report).expect("a report is plain data"),
            status,
        };
    }
    let results = match analysis {
        Some(analysis) => terminal::answers(report, analysis.trace),
        None if sources.is_empty() => String::new(),
        None => terminal::diagnostic_tally(report, sources.len()),
    };
    Output { diagnostics: excerpt::render(&report.diagnostics, sources), results, status }
}

fn jobs(asked: Option<NonZeroUsize>) -> usize {
    let jobs = asked.or_else(|| thread::available_parallelism().ok());
    jobs.map_or(1, NonZeroUsize::get)
}
