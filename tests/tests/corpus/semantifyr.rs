//! Semantifyr's verification cases, each of which is expected to pass, and their negations.

use std::collections::BTreeMap;
use std::path::Path;

use assay_analysis::{Untimed, Workspace};
use assay_report::{Ask, Extent, Question, QuestionKind, Request, Source, Verdict};
use assay_tests::corpus;

const PROVED: Verdict = Verdict::Holds(Extent::Proved);

/// By the name of the case.
fn verdicts(folder: &Path, text: &str) -> BTreeMap<String, Verdict> {
    let calcs = std::fs::read_to_string(folder.join("Verification.sysml")).unwrap();
    let sources = [("calcs", calcs), ("cases", text.to_owned())];
    let workspace = Workspace::load(
        sources.map(|(name, text)| Source { name: name.into(), text }).into(),
        false,
    );
    let cases = text.lines().filter_map(|line| line.trim().strip_prefix("verification def "));
    let question = |line: &str| {
        let mut question = Question::new(QuestionKind::Holds, line.trim_end_matches(['{', ' ']));
        question.options.keep_expired = true;
        question
    };
    let request =
        Request { ask: Ask::Questions(cases.map(question).collect()), ..Request::default() };
    let answers = workspace.answer(request, &mut Untimed).answers.into_iter();
    answers.map(|answer| (answer.question.subject, answer.conclusion.verdict)).collect()
}

/// A constraint with no quantifier is to hold always, and that is what is denied.
fn negations(text: &str) -> String {
    const OPENING: &str = "require constraint {";
    let mut pieces = text.split(OPENING);
    let head = pieces.next().unwrap().to_owned();
    pieces.fold(head, |negated, piece| {
        let (body, rest) = piece.split_once('}').unwrap();
        let is_quantified = body.contains("eventually") || body.contains("mustAlways");
        let denial = if is_quantified { "not" } else { "not mustAlways" };
        format!("{negated}{OPENING} {denial} ({body}) }}{rest}")
    })
}

fn assert_cases(model: &str, count: usize, differing: &[&str]) {
    let Some(folder) = corpus::path("semantifyr") else { return };
    let text = std::fs::read_to_string(folder.join(model).with_extension("sysml")).unwrap();
    let stated = verdicts(&folder, &text);
    let negated = verdicts(&folder, &negations(&text));
    assert_eq!(stated.len(), count);
    for (case, &verdict) in &stated {
        let expected: &[_] = match differing.contains(&case.as_str()) {
            true => &[(Verdict::Violated, Verdict::Covered)],
            false => &[(Verdict::Covered, Verdict::Violated), (PROVED, Verdict::Uncovered)],
        };
        assert!(
            expected.contains(&(verdict, negated[case])),
            "{case}: {verdict:?}, and negated {:?}",
            negated[case]
        );
    }
}

#[test]
fn the_cases_of_the_door_pass() {
    assert_cases("door_access", 6, &[]);
}

#[test]
fn the_cases_of_the_semantics_suite_pass() {
    assert_cases("semanticstest", 53, &[]);
}

#[test]
fn the_cases_of_the_orion_protocol_pass() {
    assert_cases("orion_protocol", 8, &[]);
}

#[test]
fn the_cases_of_the_spacecraft_pass() {
    assert_cases("compressedspacecraft", 38, &[]);
}

#[test]
fn the_cases_of_the_crossroads_pass_but_for_two_where_the_lights_interleave() {
    assert_cases("crossroads", 31, &["UnreachableGreenYellow", "UnreachableYellowGreen"]);
}
