//! Cases as data: the models in `tests/cases`, and the examples in the manual.
//!
//! A line `//? QUESTION SUBJECT OPTIONS => EXPECTED` in a model is one case. Its options are those of
//! the command line. What is expected depends on the question:
//!
//! - `run`, `outcomes`: ends such as `x = 1, in idle, waiting`, joined by ` | `. Only the values named
//!   are compared, and the set of ends must be exact. `outcomes` is asked of `check` and of `explore`.
//! - `holds`: the claim and its strength, for each property.
//! - `reach`: each finding's code and elements, or `nothing`.
//! - Any: `CLAIM: WORDS` for an answer whose sentence has those words, or `says CODE` for a diagnostic.

use std::collections::BTreeSet;
use std::path::Path;

use assay_analysis::Workspace;
use assay_report::{
    Answer, Claim, End, Environment, Options, Question, QuestionKind, Report, Severity, Source,
    Strength, Values,
};
use assay_tests::{Solving, by, corpus};

#[test]
fn each_case_gives_its_reasoned_answer() {
    let files = corpus::files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"));
    let texts = files.iter().map(|file| std::fs::read_to_string(file).unwrap());
    assert_all(texts.collect());
}

#[test]
fn each_example_in_the_manual_gives_the_answer_that_it_shows() {
    let pages = [include_str!("../../docs/semantics.md"), include_str!("../../docs/properties.md")];
    let blocks = pages.into_iter().flat_map(|page| page.split("```sysml\n").skip(1));
    let imports = "private import ScalarValues::*; private import SI::*; private import ISQ::*;";
    let model = |block: &str| {
        format!("package Manual {{ {imports}\n{}}}", block.split("```").next().unwrap())
    };
    assert_all(blocks.map(model).collect());
}

fn assert_all(models: Vec<String>) {
    let mut failures = Vec::new();
    for text in &models {
        let cases: Vec<_> =
            text.lines().filter_map(|line| line.trim().strip_prefix("//? ")).collect();
        assert!(!cases.is_empty(), "a model with no case:\n{text}");
        let load = |strict| {
            Workspace::load(vec![Source { name: "case.sysml".into(), text: text.clone() }], strict)
        };
        let workspace = load(false);
        for case in cases {
            let (asked, expected) = case.split_once(" => ").expect("a case says what is expected");
            let strict = asked.contains("--strict").then(|| load(true));
            let failure =
                check(strict.as_ref().unwrap_or(&workspace), parse(asked), expected).err();
            failures.extend(
                failure.map(|found| format!("{asked}\n  expected {expected}\n  found    {found}")),
            );
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn parse(asked: &str) -> Question {
    let mut parts = asked.split(" --");
    let (kind, subject) = parts.next().unwrap().split_once(' ').unwrap();
    let mut question = Question::new(serde_json::from_value(kind.into()).unwrap(), subject);
    let options = &mut question.options;
    for option in parts {
        match option.split_once(' ').unwrap_or((option, "")) {
            ("property", text) => question.property = Some(text.into()),
            ("arg", text) => options.args.push(text.into()),
            ("set", text) => options
                .set
                .extend(text.split_once('=').map(|(name, value)| (name.into(), value.into()))),
            ("events", text) => options.events = Options::split_events(text),
            ("environment", "open") => options.environment = Some(Environment::Open),
            ("environment", "closed") => options.environment = Some(Environment::Closed),
            ("horizon", text) => options.horizon = Some(text.into()),
            ("statements", "written") => options.statements_written = true,
            ("expired", "keep") => options.keep_expired = true,
            ("unaccepted", "keep") => options.keep_unaccepted = true,
            ("free", path) => options.free.push(path.into()),
            ("assume", text) => options.assume.push(text.into()),
            ("fair", text) => options.temporal.fair.push(text.into()),
            ("fairness", word) => {
                options.temporal.fairness = serde_json::from_value(word.into()).unwrap()
            }
            ("strict", "") => {}
            unknown => panic!("no option {unknown:?}"),
        }
    }
    question
}

fn check(workspace: &Workspace, question: Question, expected: &str) -> Result<(), String> {
    let ask = |engine| workspace.answer(by(engine, question.clone()), &mut Solving);
    let report = ask("auto");
    if let Some(code) = expected.strip_prefix("says ") {
        let codes: Vec<_> = report.diagnostics.iter().map(|it| it.code.as_str()).collect();
        return ensure(codes.contains(&code), format!("{codes:?}"));
    }
    let found = &report.answers[0].conclusion;
    if let Some(words) = expected.strip_prefix(&format!("{}: ", found.verdict.claim())) {
        return ensure(found.summary.contains(words), found.summary.clone());
    }
    if let Some(error) = report.diagnostics.iter().find(|it| it.severity == Severity::Error) {
        return Err(format!("{error:?}"));
    }
    match question.kind {
        QuestionKind::Run => {
            ensure(
                matches!(found.verdict.claim(), Claim::Value | Claim::Violated),
                found.summary.clone(),
            )?;
            same_ends([(&found.values, &found.states, found.end)], expected)
        }
        QuestionKind::Outcomes => {
            [report, ask("check")].iter().try_for_each(|report| outcomes(report, expected))
        }
        QuestionKind::Holds => {
            let verdicts: Vec<_> = report.answers.iter().map(verdict).collect();
            ensure(verdicts.join(" | ") == expected, format!("{verdicts:?}: {}", found.summary))
        }
        QuestionKind::Reach => {
            let finding =
                |it: &assay_report::Finding| format!("{} {}", it.code, it.elements.join(" "));
            let findings: BTreeSet<_> =
                found.findings.iter().map(finding).map(|it| it.trim().to_owned()).collect();
            let wanted =
                expected.split(" | ").filter(|&it| it != "nothing").map(str::to_owned).collect();
            ensure(
                findings == wanted && found.verdict.strength() == Strength::Proved,
                format!("{findings:?}: {}", found.standing),
            )
        }
        kind => Err(format!("no case asks `{kind}`")),
    }
}

fn ensure(holds: bool, found: String) -> Result<(), String> {
    holds.then_some(()).ok_or(found)
}

fn verdict(answer: &Answer) -> String {
    let verdict = answer.conclusion.verdict;
    match answer.remark.filter(|_| verdict.claim() == Claim::None) {
        Some(remark) => remark.to_string(),
        None => format!("{} {}", verdict.claim(), verdict.strength()),
    }
}

fn outcomes(report: &Report, expected: &str) -> Result<(), String> {
    let found = &report.answers[0].conclusion;
    let is_cut = found.bounds.iter().any(|bound| bound.reached && bound.name != "horizon");
    ensure(!is_cut && found.verdict.claim() != Claim::None, found.standing.clone())?;
    same_ends(found.outcomes.iter().map(|it| (&it.values, &it.states, Some(it.end))), expected)
}

/// Compares sets of ends, on what the expected ones mention. A deadlock or an error is always mentioned.
fn same_ends<'a>(
    ends: impl IntoIterator<Item = (&'a Values, &'a Vec<String>, Option<End>)>,
    expected: &str,
) -> Result<(), String> {
    let wanted: BTreeSet<_> =
        expected.split(" | ").map(|end| BTreeSet::from_iter(Options::split_events(end))).collect();
    let mentions = |start: &str| wanted.iter().flatten().any(|part| part.starts_with(start));
    let describe = |(values, states, end): (&Values, &Vec<String>, Option<End>)| {
        let shown = values
            .iter()
            .filter(|(name, _)| mentions(&format!("{name} = ")) && end != Some(End::Error));
        let mut parts: BTreeSet<_> =
            shown.map(|(name, value)| format!("{name} = {value}")).collect();
        parts.extend(mentions("in ").then(|| format!("in {}", states.join("+"))));
        let is_told = |end: &End| {
            matches!(end, End::Deadlock | End::Error)
                || mentions("completed")
                || mentions("waiting")
        };
        parts.extend(end.filter(is_told).map(|end| end.to_string()));
        parts
    };
    let found: BTreeSet<_> = ends.into_iter().map(describe).collect();
    ensure(found == wanted, format!("{found:?}"))
}
