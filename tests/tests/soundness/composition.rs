//! What two engines' rulings come to, where each says what the test tells it to.

use assay_analysis::{Description, Engine, Registry, Ruling, Task, Untimed};
use assay_report::{Answer, Question, QuestionKind, Strength};
use assay_runtime::ir::Program;
use assay_tests::{by, load};
use serde_json::{Value as Json, json};

struct Scripted(&'static str, Ruling);

impl Engine for Scripted {
    fn describe(&self) -> Description {
        let (questions, authority) = (&[QuestionKind::Outcomes], Strength::Proved);
        Description { name: self.0, summary: "", questions, authority, bounds: &[] }
    }

    fn rank(&self, _: QuestionKind, _: &Program) -> Option<u8> {
        Some(0)
    }

    fn run(&self, _: &Task) -> Vec<Ruling> {
        vec![self.1.clone()]
    }
}

/// `verdict` is a claim and a strength.
fn ruling(verdict: &str, evidence: Json) -> Json {
    let (claim, strength) = verdict.split_once(' ').unwrap();
    let mut evidence = evidence;
    (evidence["claim"], evidence["strength"]) = (claim.into(), strength.into());
    json!({ "verdict": { "claim": claim, "strength": strength }, "evidence": evidence, "is_exhaustive": false })
}

/// Each ruling's summary is the name of its engine.
fn composed(first: &Json, second: &Json) -> Answer {
    let mut registry = Registry::default();
    for (name, ruling) in [("first", first), ("second", second)] {
        let mut ruling: Ruling = serde_json::from_value(ruling.clone()).unwrap();
        ruling.evidence.summary = name.to_owned();
        registry.register(Box::new(Scripted(name, ruling))).unwrap();
    }
    let request = by("all", Question::new(QuestionKind::Outcomes, "S"));
    load("action S { action a; }")
        .with_registry(registry)
        .answer(request, &mut Untimed)
        .answers
        .remove(0)
}

#[track_caller]
fn assert_outranks(stronger: &Json, weaker: &Json) {
    assert_eq!(composed(stronger, weaker).conclusion.summary, "first");
    assert_eq!(composed(weaker, stronger).conclusion.summary, "second");
}

fn witnessed(length: u32) -> Json {
    ruling("violated witnessed", json!({ "witness": { "omitted": length } }))
}

/// It counts so many, and lists those with these values of `x`.
fn outcomes(strength: &str, count: u64, listed: &[&str]) -> Json {
    let outcome =
        |x| json!({ "end": "completed", "values": { "x": { "text": x } }, "witness": {} });
    let listed = Vec::from_iter(listed.iter().map(outcome));
    ruling(
        &format!("outcomes {strength}"),
        json!({ "stats": { "outcomes": count }, "outcomes": listed }),
    )
}

fn exhaustive(mut ruling: Json) -> Json {
    ruling["is_exhaustive"] = true.into();
    ruling
}

#[test]
fn a_witness_outranks_a_proof_and_each_strength_the_next() {
    let verdicts = ["holds proved", "holds bounded", "holds observed", "none not-covered"];
    let ranked =
        [vec![witnessed(1), witnessed(2)], verdicts.map(|it| ruling(it, json!({}))).to_vec()]
            .concat();
    ranked.windows(2).for_each(|pair| assert_outranks(&pair[0], &pair[1]));
    assert_outranks(&ruling("value observed", json!({})), &ranked[5]);
}

#[test]
fn among_equals_the_one_that_says_more_stands_and_else_the_earlier() {
    let (one, none) = (outcomes("bounded", 1, &["1"]), outcomes("bounded", 0, &[]));
    assert_outranks(&outcomes("bounded", 2, &["1"]), &one);
    assert_outranks(&exhaustive(one.clone()), &one);
    assert_eq!(composed(&none, &exhaustive(none.clone())).conclusion.summary, "first");
    let mut explained = witnessed(2);
    explained["evidence"]["clauses"] = json!([{ "name": "c", "text": "false" }]);
    assert_outranks(&explained, &witnessed(1));
}

#[test]
fn a_witness_demotes_only_a_search_that_should_have_found_it() {
    let bounded = |reached| {
        ruling("holds bounded", json!({ "bounds": [{ "name": "depth", "reached": reached }] }))
    };
    for (claim, is_demoted) in [
        (ruling("holds proved", json!({})), true),
        (bounded(false), true),
        (bounded(true), false),
        (ruling("holds observed", json!({})), false),
    ] {
        let strength = composed(&claim, &witnessed(1)).results[0].verdict.strength();
        assert_eq!(strength == Strength::NotCovered, is_demoted, "{claim}");
    }
}

#[test]
fn two_proofs_must_have_the_same_outcomes_as_far_as_they_list_them_all() {
    for ((count, listed), (other_count, other), strength) in [
        ((2, &["1", "2"][..]), (2, &["1", "2"][..]), Strength::Proved),
        ((2, &["1", "2"]), (2, &["1", "3"]), Strength::NotCovered),
        ((2, &["1", "2"]), (3, &["1", "2"]), Strength::NotCovered),
        ((3, &["1", "2"]), (3, &["1", "3"]), Strength::Proved),
    ] {
        let found =
            composed(&outcomes("proved", count, listed), &outcomes("proved", other_count, other));
        assert_eq!(found.conclusion.verdict.strength(), strength, "{listed:?} and {other:?}");
    }
    let found = composed(&outcomes("proved", 2, &["1", "2"]), &outcomes("bounded", 1, &["1"]));
    assert_eq!(found.conclusion.verdict.strength(), Strength::Proved);
}

#[test]
fn an_observation_leaves_open_what_another_engine_left_open() {
    let gave_up = ruling("none not-covered", json!({ "reason": "too large" }));
    for (verdict, own, reason) in [
        ("holds observed", None, Some("too large")),
        ("holds observed", Some("sampled"), Some("sampled")),
        ("holds bounded", None, None),
    ] {
        let found = composed(&gave_up, &ruling(verdict, json!({ "reason": own })));
        assert_eq!(found.conclusion.reason.as_deref(), reason, "{verdict}");
    }
}
