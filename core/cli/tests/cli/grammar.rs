//! Every spelling that a script may use. Entries are added here, and never changed or removed.

use assay_command::arguments::Arguments;
use clap::{CommandFactory, Parser};

use crate::SUM;
use crate::folder::Folder;

const QUESTIONS: &str = "run outcomes holds reach sensitive sweep solve contracts consistency refine signature fault-tree";

// Options stand between commas, each with every word that it takes, or else a sample value.
const OF_EVERY_COMMAND: &str = "--json, --tools DIR";
const OF_FILES: &str = "--strict, --html F, --junit F, --sarif F, --dot F, --itf F";
const OF_AN_ANALYSIS: &str = "--engine auto all check, --jobs 2, --deny-findings, --trace, \
    --witness F, --csv F, --smtlib F, --free x, --assume -x<1, --environment open closed, \
    --horizon 1, --schedule reverse declared seed:1 replay:F, --seed 1, --no-reduction, \
    --statements any written, --expired discard keep, --unaccepted discard keep, \
    --cover-required, --fair x, --fairness weak strong, --minimise -x, --minimize -x, \
    --maximise -x, --maximize -x, --why, --record F, --evidence F, --t 2 6, --always-hunt, \
    --individual F, --runs 1, --states 1, --depth 0, --steps 1, --queue 1, --memory 1, \
    --listed 1, --timeout 0.5, --unroll 0, --solver-timeout 0.5, --tool-timeout 0.5";
const OF_A_QUESTION: &str = "--subject S, --property p, --set x=1, --arg -1, --expression -1, \
    --events A, --feature x, --range x=1..2, --samples 1, --parent P, --max-order 1, \
    --via specialisation specialization specialise specialize derivation derive refinement refine \
    composition";
const OF_A_LINK: &str = "--site URL, --markdown, --embed, --file F";

/// Each command, with its options.
fn commands() -> Vec<(&'static str, Vec<String>)> {
    let analysis = [OF_FILES, OF_AN_ANALYSIS].join(", ");
    let question = [&analysis, OF_A_QUESTION].join(", ");
    let link = format!("{question}, {OF_A_LINK}, --question {QUESTIONS}");
    let others = [
        ("validate", OF_FILES),
        ("verify", &analysis),
        ("link", &link),
        ("repl", "--strict, --jobs 2"),
        ("engines", ""),
    ];
    let options = |own: &str| {
        let all = own.split_terminator(", ").chain(OF_EVERY_COMMAND.split(", "));
        all.map(str::to_owned).collect()
    };
    let questions = QUESTIONS.split(' ').map(|name| (name, &*question));
    questions.chain(others).map(|(name, own)| (name, options(own))).collect()
}

#[test]
fn every_command_takes_each_of_its_options_and_their_words() {
    for (command, options) in commands() {
        for option in options {
            let (flag, values) = option.split_once(' ').unwrap_or((&option, ""));
            for value in values.split(' ') {
                let path = if command == "engines" { "" } else { "m.sysml" };
                let needed = if flag == "--fairness" { "--fair x" } else { "" };
                let line = format!("assay {command} {path} {needed} {flag} {value}");
                let refusal = Arguments::try_parse_from(line.split_whitespace()).err();
                assert_eq!(refusal.map(|it| it.to_string()), None, "{line}");
            }
        }
    }
}

#[test]
fn nothing_is_offered_that_is_not_listed_here() {
    let commands = commands();
    for command in Arguments::command().get_subcommands() {
        let name = command.get_name();
        let (_, options) = commands.iter().find(|(it, _)| *it == name).expect(name);
        for argument in command.get_arguments().filter(|it| !it.is_positional()) {
            let flag = format!("--{}", argument.get_long().unwrap());
            let words = options.iter().map(|it| Vec::from_iter(it.split(' ')));
            let listed = words.into_iter().find(|it| it[0] == flag).expect(&flag);
            let takes_value = argument.get_action().takes_values();
            for value in argument.get_possible_values().iter().filter(|_| takes_value) {
                assert!(listed.contains(&value.get_name()), "{flag} {}", value.get_name());
            }
        }
    }
}

#[test]
fn the_console_takes_each_of_its_commands() {
    let script = "%help\n%engines\n%subjects\n%engine all\n%jobs 2\n%in Sums\n%clear\n\
        %load m.sysml\n%reload\nSums::Sum(40, 2)\n%quit\nnot an expression\n";
    let ran = Folder::of(SUM).piped(&["repl", "m.sysml"], script.as_bytes());
    assert!(ran.code == 0 && ran.out.ends_with("42\n"), "{}{}", ran.out, ran.errors);
}

#[test]
fn the_version_is_printed() {
    let ran = Folder::of("").assay(&["--version"]);
    assert_eq!((ran.code, ran.out), (0, format!("assay {}\n", env!("CARGO_PKG_VERSION"))));
}
