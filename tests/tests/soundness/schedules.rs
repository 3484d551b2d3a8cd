//! What depends on the schedule, and witness files.

use assay_report::QuestionKind::{Holds, Run, Sensitive};
use assay_report::{
    Conclusion, Extent, FindingCode, Question, Request, Schedule, Verdict, WitnessFile,
};
use assay_tests::{answer, ask, by};

const RACE: &str = "package P { private import ScalarValues::*;
    action def S {
        attribute x : Integer := 0; attribute n : Integer := 0;
        assert constraint small { x != 3 }
        action one { assign x := x + 1; then assign n := n + 1; }
        action two { assign x := x * 3; then assign n := n + 1; }
    }
}";

fn sensitive(engine: &str, feature: &[&str], states: u32) -> Conclusion {
    let mut question = Question::new(Sensitive, "P::S");
    question.options.features = feature.iter().map(ToString::to_string).collect();
    let mut request = by(engine, question);
    request.budget.states = states;
    answer(RACE, request).conclusion
}

fn replay(text: &str) -> Conclusion {
    let file = WitnessFile::decode(include_str!("../witnesses/v1.json")).unwrap();
    ask(text, file.into_question()).conclusion
}

#[test]
fn each_engine_contrasts_two_runs_for_a_sensitive_feature() {
    for engine in ["check", "explore", "run", "all"] {
        let found = sensitive(engine, &[], 1000);
        let [only] = &found.sensitivities[..] else { panic!("{engine}: {}", found.summary) };
        let mut values = only.runs.each_ref().map(|it| it.value.text.as_str());
        values.sort();
        assert_eq!(
            (found.verdict, only.feature.as_str(), values),
            (Verdict::Sensitive, "x", ["1", "3"])
        );
        let [one, other] = only.runs.each_ref().map(|it| &it.witness.steps);
        let index = only.parts_at as usize - 1;
        assert!(one[..index] == other[..index] && one[index] != other[index]);
    }
}

#[test]
fn only_a_closed_graph_shows_that_a_feature_is_not_sensitive() {
    for engine in ["check", "explore"] {
        assert_eq!(sensitive(engine, &["n"], 1000).verdict, Verdict::Holds(Extent::Proved));
        assert_eq!(sensitive(engine, &["n"], 8).verdict, Verdict::NotCovered);
    }
    assert_eq!(sensitive("run", &["n"], 1000).verdict, Verdict::NotCovered);
    assert!(sensitive("auto", &["y"], 1000).summary.contains("has no value `y`"));
}

#[test]
fn a_search_that_is_cut_after_a_deadlock_says_that_it_may_have_missed_a_feature() {
    let text = "action S { attribute x := 0; attribute n := 0;
        action one { assign x := 1; }
        action two { if x == 0 { accept when false; } else { while n < 50 { assign n := n + 1; } } } }";
    for (states, is_cut) in [(40, true), (4000, false)] {
        let mut request = by("check", Question::new(Sensitive, "S"));
        request.budget.states = states;
        let found = answer(text, request).conclusion;
        assert_eq!(found.verdict, Verdict::Violated, "{}", found.standing);
        assert_eq!(found.bounds.iter().any(|it| it.reached), is_cut);
        assert_eq!(found.standing.contains("other features may be sensitive"), is_cut);
    }
}

#[test]
fn a_plain_run_says_when_its_result_depended_on_a_choice() {
    let codes = |text: &str| {
        let findings = ask(text, Question::new(Run, "P::S")).conclusion.findings;
        Vec::from_iter(findings.into_iter().map(|it| (it.code, it.elements)))
    };
    assert_eq!(codes(RACE), [(FindingCode::ScheduleDependent, vec!["x".to_owned()])]);
    assert_eq!(codes(&RACE.replace("x * 3", "x + 3")), []);
}

#[test]
fn a_seeded_run_says_so_whichever_fixed_policy_it_agrees_with() {
    for seed in 0..8 {
        let mut question = Question::new(Run, "P::S");
        question.options.schedule = Schedule::Seed(seed);
        assert_eq!(ask(RACE, question).conclusion.findings.len(), 1, "seed {seed}");
    }
}

#[test]
fn a_saved_witness_replays_to_its_verdict() {
    let found = answer(RACE, Request::of(Question::new(Holds, "P::S")));
    let file =
        WitnessFile::of(&found.question, found.conclusion.witness.as_ref().unwrap()).unwrap();
    let again = ask(RACE, WitnessFile::decode(&file.encode()).unwrap().into_question()).conclusion;
    assert_eq!((again.verdict, again.witness), (Verdict::Violated, found.conclusion.witness));
}

#[test]
fn a_witness_of_format_1_outlasts_an_edit_that_renumbers_the_moves() {
    let edited = RACE.replace(
        "action one",
        "attribute k : Integer := 0; action zero { assign k := 1; } action one",
    );
    for found in [replay(RACE), replay(&edited)] {
        assert_eq!(
            (found.verdict, found.findings),
            (Verdict::Violated, vec![]),
            "{}",
            found.summary
        );
    }
}

#[test]
fn a_replay_says_where_a_changed_model_leaves_the_witness() {
    let mended = replay(&RACE.replace("x : Integer := 0", "x : Integer := 5"));
    assert_eq!(mended.verdict, Verdict::Holds(Extent::Observed));
    assert_eq!(mended.findings[0].message, "after step 0, `x` is 5, and the witness has 0");
    let cut = replay(&RACE.replace("assign x := x * 3; then", ""));
    assert_eq!(cut.verdict, Verdict::NotCovered);
    assert!(cut.summary.contains("diverges at step 3: the witness has"), "{}", cut.summary);
}

#[test]
fn a_witness_of_a_later_format_is_refused_by_its_number() {
    assert!(WitnessFile::decode(r#"{"witness_format": 2}"#).unwrap_err().contains("format 2"));
    assert!(WitnessFile::decode("{}").unwrap_err().contains("no witness file"));
}
