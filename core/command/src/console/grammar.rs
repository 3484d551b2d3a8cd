//! The command line's grammar, for a model that is already loaded.

use assay_report::console::{Effect, Settings};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};

use super::Entry;
use crate::arguments::Arguments;

/// Options that were fixed when the console started.
const FIXED: [&str; 2] = ["strict", "tools"];

/// Options that only a terminal can honour, beside those that name a file.
const PRINTING: [&str; 3] = ["json", "trace", "deny_findings"];

fn has(command: &Command, id: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_id() == id)
}

/// The commands that analyse a model, each with no `PATH`.
fn grammar() -> Command {
    let whole = Arguments::command();
    let analyses =
        whole.get_subcommands().filter(|it| has(it, "engine") || it.get_name() == "validate");
    let analyses = analyses.filter(|it| it.get_name() != "link");
    let without_paths = |command: &Command| {
        let subject = if has(command, "subject") { " [SUBJECT]" } else { "" };
        let usage = format!("{}{subject} [OPTIONS]", command.get_name());
        let adapt = |argument: Arg| match argument.get_id().as_str() {
            "paths" | "strict" => argument.required(false).hide(true),
            _ => argument,
        };
        command.clone().mut_args(adapt).override_usage(usage)
    };
    Command::new("")
        .no_binary_name(true)
        .args_override_self(true)
        .args(whole.get_arguments().map(|it| it.clone().hide(it.get_id() == "tools")))
        .subcommands(analyses.map(without_paths))
}

pub fn questions() -> Vec<String> {
    grammar().get_subcommands().map(|it| it.get_name().to_owned()).collect()
}

pub fn options(question: &str) -> Vec<String> {
    let grammar = grammar();
    let arguments = grammar.find_subcommand(question).into_iter().flat_map(Command::get_arguments);
    let shown = arguments.filter(|it| !it.is_hide_set());
    shown.filter_map(|it| Some(format!("--{}", it.get_long()?))).collect()
}

pub fn help(question: &str) -> Result<String, String> {
    match grammar().find_subcommand_mut(question) {
        Some(command) => Ok(command.render_help().to_string().trim_end().to_owned()),
        None => Err(format!("`{question}` is none of {}", questions().join(", "))),
    }
}

/// Into words, as a shell would, with nothing expanded.
pub fn split(text: &str) -> Result<Vec<String>, String> {
    shlex::split(text).ok_or_else(|| "a quote is not closed".to_owned())
}

pub fn expression(text: &str, settings: &Settings) -> Result<Entry, String> {
    let scope = settings.scope.iter().map(|scope| format!("--subject={scope}"));
    let words = ["run".to_owned(), format!("--expression={text}")].into_iter().chain(scope);
    parse(words.collect(), true)
}

pub fn question(
    name: &str,
    rest: &str,
    settings: &Settings,
    has_files: bool,
) -> Result<Entry, String> {
    let takes = |id| grammar().find_subcommand(name).is_some_and(|it| has(it, id));
    let mut given = split(rest)?;
    if let Some(first) = given.first_mut().filter(|it| !it.starts_with('-') && takes("subject")) {
        first.insert_str(0, "--subject=");
    }
    // It comes first, so that the line's own takes its place.
    let engine =
        takes("engine").then(|| format!("--engine={}", String::from(settings.engine.clone())));
    parse([name.to_owned()].into_iter().chain(engine).chain(given).collect(), has_files)
}

fn parse(words: Vec<String>, has_files: bool) -> Result<Entry, String> {
    let mut grammar = grammar();
    let matches = match grammar.try_get_matches_from_mut(words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(first_paragraphs(&error)),
        Err(help) => {
            return Ok(Entry::Effect(Effect::Text(help.to_string().trim_end().to_owned())));
        }
    };
    if let Some((name, given)) = matches.subcommand() {
        let mut arguments =
            grammar.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
        arguments.try_for_each(|argument| check(argument, given, has_files))?;
    }
    let arguments = Arguments::from_arg_matches(&matches).map_err(|it| first_paragraphs(&it))?;
    Ok(Entry::Command(arguments.into()))
}

/// Refuses an option that would be passed over.
fn check(argument: &Arg, given: &ArgMatches, has_files: bool) -> Result<(), String> {
    let (id, long) = (argument.get_id().as_str(), argument.get_long().unwrap_or_default());
    if given.value_source(id) != Some(ValueSource::CommandLine) {
        return Ok(());
    }
    let mut value_names = argument.get_value_names().into_iter().flatten();
    let needs_terminal =
        PRINTING.contains(&id) || value_names.any(|it| it == "FILE" || it == "DIR");
    if id == "paths" {
        let stray = given.get_raw(id).into_iter().flatten().next().unwrap_or_default().display();
        Err(format!("`{stray}` belongs to no option; put quotes round a value that has spaces"))
    } else if FIXED.contains(&id) {
        Err(format!("--{long} can be given only when the console starts"))
    } else if needs_terminal && !has_files {
        Err(format!("--{long} works only in a terminal"))
    } else {
        Ok(())
    }
}

/// The message and its tips, without the usage.
fn first_paragraphs(error: &clap::Error) -> String {
    let text = error.to_string();
    let is_wanted = |it: &&str| !it.starts_with("Usage:") && !it.starts_with("For more");
    let lines =
        text.lines().take_while(is_wanted).filter(|it| !it.is_empty() && !it.contains("'-- "));
    Vec::from_iter(lines).join("\n").trim_start_matches("error: ").to_owned()
}
