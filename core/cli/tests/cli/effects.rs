//! Each option changes what a command does.

use std::collections::BTreeSet;
use std::fs;

use assay_command::arguments::Arguments;
use clap::CommandFactory;

use crate::folder::Folder;

const MODEL: &str = include_str!("models/options.sysml");
const MANIFEST: &str = include_str!("manifests/v1.json");

/// A command, an option, and what the command says or saves only with that option.
type Effect = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const OF_THE_QUESTION: &[Effect] = &[
    ("run", "--subject Sum", "result = 3"),
    ("run --subject Sum", "--set b=40", "result = 41"),
    ("run --subject Sum", "--arg 40", "result = 42"),
    ("run --subject Cart", "--expression load * 21", "42"),
    ("run --subject Door", "--events Go,Halt", "waiting in `jammed`"),
    ("holds --subject Door", "--property pushes == 0", "violated"),
    ("sensitive --subject Race", "--feature y", "exit 0"),
    ("sweep --subject Sum", "--range a=1..7", "7 rows"),
    ("sweep --subject Sum --range a=1..99", "--samples 5", "5 rows"),
    ("holds --subject Cart", "--free load", "violated"),
    ("holds --subject Cart --free load", "--assume load >= 1 and load <= 9", "holds (proved"),
    ("solve --subject Cart --free load", "--minimise load + 70", "70"),
    ("solve --subject Cart --free load", "--maximise load + 70", "80"),
    ("holds --subject Cart", "--why", "the proof uses 1 of 1 fact"),
    ("refine --subject Lighter", "--parent Empty", "violated"),
    ("refine --subject Lighter", "--via derivation", "exit 2"),
    ("fault-tree --subject Pumps", "--max-order 1", "higher orders were not explored"),
    ("holds --subject Bridge --property pattern=existence, p=state south --fairness strong", "--fair state empty", "holds (proved"),
    ("holds --subject Bridge --property pattern=existence, p=state south --fair state empty", "--fairness strong", "holds (proved"),
    ("holds --subject Door --property pattern=cover, p=pushes == 2", "--cover-required", "exit 1"),
];

#[rustfmt::skip]
const OF_THE_EXECUTION: &[Effect] = &[
    ("holds --subject Door --property pushes == 0", "--environment closed", "holds (proved"),
    ("run --subject Timer", "--horizon 1 [s]", "waiting in `cold`"),
    ("run --subject Timer", "--expired keep", "waiting in `rung`"),
    ("run --subject Door --events Halt,Go", "--unaccepted keep", "waiting in `jammed`"),
    ("outcomes --subject Unordered", "--statements written", "always ends in the same way"),
    ("run --subject Race", "--schedule declared", "x = 3"),
    ("run --subject Race", "--seed 7", "seed:7"),
    ("holds --subject Race", "--no-reduction", "13 states"),
    ("holds --subject Race", "--engine explore", "explore answered"),
    ("holds --subject Kit", "--t 2", "2-way"),
    ("holds --subject Cart --free load", "--always-hunt", "hunt answered"),
];

#[rustfmt::skip]
const OF_THE_BUDGET: &[Effect] = &[
    ("outcomes --subject Race --engine explore", "--runs 1", "exit 2"),
    ("holds --subject Race --engine check", "--states 1", "exit 2"),
    ("holds --subject Door --engine check", "--depth 1", "holds (bounded"),
    ("run --subject Loop", "--steps 10", "raise --steps"),
    ("run --subject Post", "--queue 1", "raise --queue"),
    ("sweep --subject Sum --range a=1..200 --range b=1..200", "--memory 1", "raise --memory"),
    ("outcomes --subject Race", "--listed 1", "1 listed"),
    ("holds --subject Race --property x < 3 --engine smt", "--unroll 1", "holds (bounded"),
    ("holds --subject Door --json", "--timeout 777", "777000"),
    ("solve --subject Cart --free load --maximise load", "--solver-timeout 777", "777000"),
];

#[rustfmt::skip]
const OF_THE_OUTPUT: &[Effect] = &[
    ("validate", "--json", r#""format": 1"#),
    ("engines", "--tools tools", "Thermal"),
    ("reach --subject Door", "--deny-findings", "exit 1"),
    ("sweep --subject Sum --range a=1001..1099", "--trace", "1050"),
    ("holds --subject Door --property pushes == 0", "--witness out", r#""witness_format": 1"#),
    ("sweep --subject Sum --range a=1..7", "--csv out", "7,9,ok"),
    ("solve --subject Cart --free load --maximise load", "--smtlib out", "(check-sat"),
    ("holds --subject Cart", "--record out", r#""evidence_format": 1"#),
    ("holds --subject Cart --free load --always-hunt", "--individual out", ":>> load"),
    ("validate", "--html out", "<html"),
    ("validate", "--junit out", "<testsuite"),
    ("validate", "--sarif out", r#""version": "2.1.0""#),
    ("reach --subject Door", "--dot out", "digraph"),
    ("holds --subject Door --property pushes == 0", "--itf out", r#""format": "ITF""#),
    ("link --subject Door --markdown", "--question reach", "**findings"),
    ("link --subject Door", "--site https://a.example/", "https://a.example/#v1."),
    ("link --subject Door", "--markdown", "[Check it in Assay]"),
    ("link --subject Door", "--embed", "<iframe"),
    ("link --subject Door", "--file out", r#"{"format":1,"files":"#),
];

/// These need more than one command or another model, and have tests of their own.
const TESTED_APART: [&str; 4] = ["--evidence", "--jobs", "--strict", "--tool-timeout"];

/// All that a command prints and saves, and its exit code. A value runs up to the next option.
fn result_of(line: &str) -> String {
    let files = [("m.sysml", MODEL.as_bytes()), ("tools/t.json", MANIFEST.as_bytes())];
    let (folder, mut parts) = (Folder::with(&files), line.split(" --"));
    let command = parts.next().unwrap();
    let options = Vec::from_iter(parts.map(|it| format!("--{}", it.replacen(' ', "=", 1))));
    let path = (command != "engines").then_some("m.sysml");
    let words = [command].into_iter().chain(path).chain(options.iter().map(String::as_str));
    let ran = folder.assay(&Vec::from_iter(words));
    let saved = fs::read_to_string(folder.0.path().join("out")).unwrap_or_default();
    format!("{}{}{saved}\nexit {}", ran.errors, ran.out, ran.code)
}

fn assert_effects(effects: &[Effect]) {
    for (command, option, mark) in effects {
        let (without, with) = (result_of(command), result_of(&format!("{command} {option}")));
        assert!(!with.contains("Usage:"), "{command} {option}:\n{with}");
        assert!(with.contains(mark), "{command} {option} lacks `{mark}`:\n{with}");
        assert!(!without.contains(mark), "{command} has `{mark}` without {option}:\n{without}");
    }
}

#[test]
fn each_option_of_the_question_has_its_effect() {
    assert_effects(OF_THE_QUESTION);
}

#[test]
fn each_option_of_the_execution_has_its_effect() {
    assert_effects(OF_THE_EXECUTION);
}

#[test]
fn each_budget_has_its_effect() {
    assert_effects(OF_THE_BUDGET);
}

#[test]
fn each_option_of_the_output_has_its_effect() {
    assert_effects(OF_THE_OUTPUT);
}

#[test]
fn jobs_limits_the_workers() {
    let verify = "verify --json --jobs";
    assert!(result_of(&format!("{verify} 1")).contains(r#""workers": 1,"#));
    assert!(!result_of(&format!("{verify} 3")).contains(r#""workers": 1,"#));
}

#[test]
fn strict_makes_an_error_of_a_lenient_spelling() {
    let folder = Folder::of("attribute x : Real;");
    assert_eq!(folder.assay(&["validate", "m.sysml"]).code, 0);
    assert_eq!(folder.assay(&["validate", "m.sysml", "--strict"]).code, 2);
}

#[test]
fn no_option_is_without_a_test_of_its_effect() {
    let effects = [OF_THE_QUESTION, OF_THE_EXECUTION, OF_THE_BUDGET, OF_THE_OUTPUT].concat();
    let tested = effects.iter().filter_map(|(_, option, _)| option.split(' ').next());
    let tested = BTreeSet::from_iter(tested.chain(TESTED_APART).map(str::to_owned));
    let grammar = Arguments::command();
    let arguments = grammar.get_subcommands().chain([&grammar]).flat_map(|it| it.get_arguments());
    let offered = arguments.filter_map(|it| Some(format!("--{}", it.get_long()?)));
    assert_eq!(BTreeSet::from_iter(offered), tested);
}
