//! The console: each line becomes a reply at once, or a command in the command line's own words.

mod grammar;

use assay_report::EngineChoice;
use assay_report::console::{Effect, Line, Reply, Settings};

use crate::arguments::Arguments;

const HELP: &str = "\
Type an expression to evaluate it:    2 [km] + 300 [m]
or a question, as on the command line:    holds Rover::Modes --property 'charge >= 0'

%help [QUESTION]           This text, or the options of a question
%subjects                  What the model states questions about
%in [NAME]                 Read expressions inside an element. With no name, anywhere
%engines                   The engines and tools
%engine [auto|all|NAME]    Show or choose the engine of the questions that follow
%jobs [N]                  Show or set how many jobs run at once
%load PATH..., %reload     In a terminal: add files to the model, or read all again
%clear, %quit";

const DIRECTIVES: [&str; 10] = [
    "%clear",
    "%engine",
    "%engines",
    "%help",
    "%in",
    "%jobs",
    "%load",
    "%quit",
    "%reload",
    "%subjects",
];

/// What a line says, to a host that has files.
pub enum Entry {
    Effect(Effect),
    Command(Box<Arguments>),
    /// Read the model's files again, and these with them.
    Load(Vec<String>),
}

/// For a host with no files.
pub fn interpret(line: &Line) -> Reply {
    let (settings, entry) = read(line, false);
    let effect = match entry {
        Entry::Effect(effect) => effect,
        Entry::Load(_) => Effect::Error("here the model is the text in the editor".to_owned()),
        Entry::Command(arguments) => {
            let command = arguments.command;
            let jobs = command.analysis().and_then(|it| it.jobs);
            let jobs = jobs.map_or(settings.jobs, |it| it.get().try_into().unwrap_or(u32::MAX));
            let request = command.request(&|_| Err("only a terminal reads files".to_owned()));
            request.map_or_else(Effect::Error, |it| Effect::Ask { request: it.into(), jobs })
        }
    };
    Reply { settings, effect }
}

/// The settings after a line, and what it says. A wrong line changes nothing.
pub fn read(line: &Line, has_files: bool) -> (Settings, Entry) {
    let mut settings = line.settings.clone();
    let text = line.text.trim();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let word = first.strip_prefix('%').unwrap_or(first);
    let entry = if text.is_empty() || text.starts_with("//") {
        Ok(Entry::Effect(Effect::Nothing))
    } else if grammar::questions().iter().any(|it| it == word) {
        grammar::question(word, rest, &settings, has_files)
    } else if word != first || ["help", "engines", "quit", "exit"].contains(&text) {
        direct(word, rest.trim(), &mut settings, &line.engines)
    } else {
        // The semicolon is a habit from the model's text.
        grammar::expression(text.trim_end_matches(';'), &settings)
    };
    (settings, entry.unwrap_or_else(|message| Entry::Effect(Effect::Error(message))))
}

/// The words that may follow `before`, in order.
pub fn next_words(before: &str) -> Vec<String> {
    match before.split_whitespace().next() {
        None => DIRECTIVES.map(str::to_owned).into_iter().chain(grammar::questions()).collect(),
        Some("%help") => grammar::questions(),
        Some(first) => grammar::options(first.trim_start_matches('%')),
    }
}

fn direct(
    word: &str,
    rest: &str,
    settings: &mut Settings,
    engines: &[String],
) -> Result<Entry, String> {
    let effect = match (word, rest) {
        ("help", "") => {
            Effect::Text(format!("{HELP}\n\nQuestions: {}", grammar::questions().join(", ")))
        }
        ("help", question) => Effect::Text(grammar::help(question)?),
        ("engine", name) => {
            if !name.is_empty() {
                settings.engine = engine(name, engines)?;
            }
            Effect::Text(format!("engine: {}", String::from(settings.engine.clone())))
        }
        ("jobs", count) => {
            if !count.is_empty() {
                let jobs = count.parse().ok().filter(|&jobs| jobs > 0);
                settings.jobs = jobs.ok_or("`%jobs` takes a whole number above zero")?;
            }
            Effect::Text(format!("jobs: {}", settings.jobs))
        }
        ("in", "") => {
            settings.scope = None;
            Effect::Text("expressions are read wherever their names are found".to_owned())
        }
        ("in", name) => {
            settings.scope = Some(name.to_owned());
            Effect::Text(format!("expressions are read in `{name}`"))
        }
        ("load", "") => return Err("`%load` takes files or folders".to_owned()),
        ("load", paths) => return grammar::split(paths).map(Entry::Load),
        ("reload", "") => return Ok(Entry::Load(Vec::new())),
        ("engines", "") => Effect::Engines,
        ("subjects", "") => Effect::Subjects,
        ("clear", "") => Effect::Clear,
        ("quit" | "exit", "") => Effect::Quit,
        _ if DIRECTIVES.iter().any(|it| it[1..] == *word) => {
            return Err(format!("`%{word}` takes nothing after it"));
        }
        _ => return Err(format!("there is no `%{word}`: see %help")),
    };
    Ok(Entry::Effect(effect))
}

fn engine(name: &str, engines: &[String]) -> Result<EngineChoice, String> {
    match name.to_owned().into() {
        EngineChoice::Named(name) if !engines.is_empty() && !engines.contains(&name) => {
            let names = engines.join(", ");
            Err(format!("there is no engine `{name}`: choose one of auto, all, {names}"))
        }
        choice => Ok(choice),
    }
}
