//! `assay repl`: the console, on a terminal or a pipe.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use assay::tools::Tools;
use assay_analysis::{Registry, Workspace};
use assay_command::arguments::{Arguments, Repl};
use assay_command::console::{self, Entry};
use assay_report::console::{Effect, Line, Settings, mistake_in, value_of};
use assay_report::{Report, Status};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::{Output, print};
use assay_export::inert;

const GREETING: &str = "Type an expression or a question. %help lists the commands.";

struct Session<'a> {
    paths: Vec<PathBuf>,
    workspace: Workspace,
    tools: &'a Tools,
    settings: Settings,
    json: bool,
}

pub fn run(repl: &Repl, tools: &Tools, json: bool) -> io::Result<Status> {
    let jobs = crate::jobs(repl.jobs).try_into().unwrap_or(u32::MAX);
    let mut session = Session {
        paths: Vec::new(),
        workspace: Workspace::load(Vec::new(), repl.strict),
        tools,
        settings: Settings { jobs, ..Settings::default() },
        json,
    };
    let loaded = print(&session.load(repl.paths.clone()))?;
    if session.paths != repl.paths {
        Ok(loaded)
    } else if io::stdin().is_terminal() {
        session.converse().map_err(io::Error::other)
    } else {
        session.follow_script(loaded)
    }
}

impl Session<'_> {
    fn converse(&mut self) -> rustyline::Result<Status> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let mut editor = Editor::with_history(config.build(), MemHistory::new())?;
        print(&said(GREETING.to_owned()))?;
        loop {
            editor.set_helper(Some(Completions { subjects: self.workspace.subjects() }));
            let output = match editor.readline("assay> ") {
                Ok(line) => self.take(line),
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => None,
                Err(error) => return Err(error),
            };
            let Some(output) = output else { return Ok(Status::Passed) };
            print(&output)?;
        }
    }

    /// A script's status is the gravest of its lines'. Each is answered as soon as it comes.
    fn follow_script(&mut self, mut status: Status) -> io::Result<Status> {
        for text in io::stdin().lines() {
            for line in text?.trim_start_matches('\u{feff}').split('\r') {
                let Some(output) = self.take(line.to_owned()) else {
                    return Ok(status);
                };
                status = match (status, print(&output)?) {
                    (Status::Failed, _) | (_, Status::Passed) => status,
                    (_, graver) => graver,
                };
            }
        }
        Ok(status)
    }

    /// `None` ends the session.
    fn take(&mut self, text: String) -> Option<Output> {
        let engines = Registry::standard().descriptions().into_iter();
        let engines = engines.map(|it| it.name.to_owned()).collect();
        let (settings, entry) =
            console::read(&Line { text, settings: self.settings.clone(), engines }, true);
        self.settings = settings;
        Some(match entry {
            Entry::Command(arguments) => self.answer(&arguments),
            Entry::Load(more) => {
                self.load(self.paths.iter().cloned().chain(more.iter().map(Into::into)).collect())
            }
            Entry::Effect(Effect::Quit) => return None,
            Entry::Effect(Effect::Text(text)) => said(inert_lines(text.lines())),
            Entry::Effect(Effect::Error(message)) => refused(&message),
            Entry::Effect(Effect::Engines) => crate::engines(self.tools, self.json),
            Entry::Effect(Effect::Subjects) => {
                said(inert_lines(self.workspace.subjects().iter().map(String::as_str)))
            }
            // Where the output is no terminal, `print` leaves such codes out.
            Entry::Effect(Effect::Clear) => said("\x1b[2J\x1b[H".to_owned()),
            Entry::Effect(Effect::Nothing | Effect::Ask { .. }) => said(String::new()),
        })
    }

    /// If a file cannot be read, the model stays as it was.
    fn load(&mut self, paths: Vec<PathBuf>) -> Output {
        let diagnostics = match assay::files::read(&paths) {
            Ok(sources) => {
                self.workspace = Workspace::load(sources, self.workspace.is_strict());
                self.paths = paths;
                self.workspace.diagnostics()
            }
            Err(errors) => errors,
        };
        let (report, sources) = (Report::new(diagnostics, Vec::new()), self.workspace.sources());
        let mut output = crate::present(&report, sources, None, false);
        // Standard output is for answers alone.
        let tally = std::mem::take(&mut output.results);
        output.diagnostics.extend((!tally.is_empty()).then(|| tally + "\n"));
        output
    }

    fn answer(&self, arguments: &Arguments) -> Output {
        let (command, json) = (&arguments.command, self.json || arguments.json);
        let analysis = command.analysis();
        let jobs =
            analysis.and_then(|it| it.jobs).or(NonZeroUsize::new(self.settings.jobs as usize));
        let mut report = crate::answer(&self.workspace, command, self.tools, jobs, Instant::now());
        let status = report.status(analysis.is_some_and(|it| it.deny_findings));
        if !json && analysis.is_some() {
            // They were shown when the model was loaded.
            let known = self.workspace.diagnostics();
            report.diagnostics.retain(|it| !known.contains(it));
            if let Some(mistake) = mistake_in(&report).filter(|_| report.answers.len() < 2) {
                return refused(&mistake);
            }
        }
        let output =
            Output { status, ..crate::present(&report, self.workspace.sources(), analysis, json) };
        match value_of(&report).filter(|_| !json) {
            Some(value) => Output { results: inert(&value.to_string()), ..output },
            None => output,
        }
    }
}

fn said(results: String) -> Output {
    Output { diagnostics: String::new(), results, status: Status::Passed }
}

fn refused(message: &str) -> Output {
    let diagnostics = format!("error: {}\n", inert_lines(message.lines()));
    Output { diagnostics, results: String::new(), status: Status::Undecided }
}

fn inert_lines<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    Vec::from_iter(lines.map(inert)).join("\n")
}

struct Completions {
    subjects: Vec<String>,
}

impl rustyline::completion::Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..position].rfind(' ').map_or(0, |space| space + 1);
        let subjects = self.subjects.iter().map(|it| inert(it));
        let words = console::next_words(&line[..start]).into_iter().chain(subjects);
        Ok((start, words.filter(|it| it.starts_with(&line[start..position])).collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}
