//! The `assay` command.

mod arguments;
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
use assay_report::{
    Ask, Diagnostic, Question, QuestionKind, Report, Request, Status, WitnessFile, counted,
};
use clap::Parser;

use arguments::{Analysis, Arguments, Asked, Command, Files};

/// The most subjects that a message lists.
const CANDIDATES_LISTED: usize = 30;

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
    let json = arguments.json;
    let ask = |kind, asked: &Asked| {
        let analysis = &asked.analysis;
        analyse(&analysis.files, Some(analysis), json, |workspace| {
            questions(workspace, kind, asked).map(Ask::Questions)
        })
    };
    match &arguments.command {
        Command::Validate(files) => analyse(files, None, json, |_| Ok(Ask::Validate)),
        Command::Verify(analysis) => analyse(&analysis.files, Some(analysis), json, |_| {
            Ok(Ask::Verify(analysis.options().into()))
        }),
        Command::Run(asked) => ask(QuestionKind::Run, asked),
        Command::Outcomes(asked) => ask(QuestionKind::Outcomes, asked),
        Command::Holds(asked) => ask(QuestionKind::Holds, asked),
        Command::Reach(asked) => ask(QuestionKind::Reach, asked),
        Command::Sensitive(asked) => ask(QuestionKind::Sensitive, asked),
        Command::Sweep(asked) => ask(QuestionKind::Sweep, asked),
        Command::Solve(asked) => ask(QuestionKind::Solve, asked),
        Command::Engines => engines(json),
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

fn analyse(
    files: &Files,
    analysis: Option<&Analysis>,
    json: bool,
    ask: impl FnOnce(&Workspace) -> Result<Ask, Box<Diagnostic>>,
) -> Output {
    let started = Instant::now();
    let workspace = files::read(&files.paths).map(|read| Workspace::load(read, files.strict));
    let mut report = match &workspace {
        Err(errors) => Report::new(errors.clone(), Vec::new()),
        Ok(workspace) => match ask(workspace) {
            Ok(ask) => threads::answer(workspace, request(ask, analysis), jobs(analysis), started),
            Err(misuse) => Report::new([workspace.diagnostics(), vec![*misuse]].concat(), vec![]),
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

fn request(ask: Ask, analysis: Option<&Analysis>) -> Request {
    Request {
        ask,
        engine: analysis.map_or_else(Default::default, |it| it.engine.clone().into()),
        budget: analysis.map_or_else(Default::default, Analysis::budget),
        replay: None,
    }
}

fn jobs(analysis: Option<&Analysis>) -> usize {
    let asked = analysis.and_then(|it| it.jobs);
    let jobs = asked.or_else(|| thread::available_parallelism().ok());
    jobs.map_or(1, NonZeroUsize::get)
}

fn questions(
    workspace: &Workspace,
    kind: QuestionKind,
    asked: &Asked,
) -> Result<Vec<Question>, Box<Diagnostic>> {
    if let Some(file) = asked.analysis.replayed() {
        return Ok(vec![replaying(file, kind, asked)]);
    }
    let subject = match &asked.subject {
        Some(subject) => subject.clone(),
        None => only_candidate(workspace, kind, !asked.property.is_empty())?,
    };
    let question =
        |property| Question { kind, subject: subject.clone(), property, options: asked.options() };
    Ok(match asked.property.as_slice() {
        [] => vec![question(None)],
        named => named.iter().cloned().map(Some).map(question).collect(),
    })
}

/// The witness's own question, with what the command line says in place of what the file does.
fn replaying(file: &WitnessFile, kind: QuestionKind, asked: &Asked) -> Question {
    let (saved, given) = (file.clone().into_question(), asked.options());
    let mut options = saved.options;
    options.set.retain(|(name, _)| given.set.iter().all(|(other, _)| name != other));
    options.set.extend(given.set);
    if !given.args.is_empty() {
        options.args = given.args;
    }
    let subject = asked.subject.clone().unwrap_or(saved.subject);
    Question {
        kind,
        subject,
        property: asked.property.first().cloned().or(saved.property),
        options,
    }
}

fn only_candidate(
    workspace: &Workspace,
    kind: QuestionKind,
    has_property: bool,
) -> Result<String, Box<Diagnostic>> {
    // A property that comes with the question can be asked of anything that runs.
    let mut candidates = workspace.candidates(match kind {
        QuestionKind::Holds | QuestionKind::Solve if has_property => QuestionKind::Run,
        kind => kind,
    });
    let count = candidates.len();
    let message = match count {
        0 => format!("the model states nothing that `{kind}` applies to"),
        1 => return Ok(candidates.remove(0)),
        _ => format!("`{kind}` applies to {}", counted(count, "subject")),
    };
    let mut help = "name one with --subject".to_owned();
    if count > CANDIDATES_LISTED {
        candidates.truncate(CANDIDATES_LISTED);
        candidates.push(format!("or {} more", count - CANDIDATES_LISTED));
    }
    if count > 0 {
        help += &format!(": {}", candidates.join(", "));
    }
    Err(Box::new(Diagnostic { help: Some(help), ..Diagnostic::error("missing-subject", message) }))
}
