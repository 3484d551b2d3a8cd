//! The `prove` engine.

use assay_analysis::Untimed;
use assay_report::{Answer, QuestionKind, Remark, Request, Verdict, WitnessFile};
use assay_tests::{answer, ask, by, load, report};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{inputs, package, part, question, reason, verdict};

const PROBES: &str = include_str!("../../../cases/probes/false_proofs.sysml");

fn probe(subject: &str, free: &[&str]) -> Vec<Answer> {
    let question = question(QuestionKind::Holds, &format!("Probe::{subject}"), free, &[]);
    report(PROBES, by("prove", question)).answers
}

fn verdicts(answers: &[Answer]) -> Vec<String> {
    answers.iter().map(verdict).collect()
}

fn request(free: &[&str], assumed: &[&str]) -> Request {
    by("prove", question(QuestionKind::Holds, "P::S", free, assumed))
}

/// Of one constraint on an `x` with no value.
fn prove(ty: &str, constraint: &str, assumed: &[&str]) -> Answer {
    let model = part(&format!("attribute x : {ty}; assert constraint c {{ {constraint} }}"));
    answer(&model, request(&["x"], assumed))
}

/// Each as the side on which the constraint is false, with `=` if the edge itself is.
fn edges(answer: &Answer) -> Vec<String> {
    let edges = answer.conclusion.solving.edges.iter();
    edges
        .map(|it| format!("{}{} {}", it.side, if it.attained { "" } else { "=" }, it.value))
        .collect()
}

#[test]
fn two_constraints_do_not_mask_each_other() {
    for answer in probe("Masked", &["x"]) {
        assert_eq!(
            (answer.conclusion.verdict, edges(&answer)),
            (Verdict::Violated, vec!["above 5".into()])
        );
    }
    assert_eq!(verdicts(&probe("AlreadyBroken", &[])), ["violated witnessed"; 2]);
}

#[test]
fn each_requirement_is_judged_under_its_own_assumptions() {
    let answers = probe("Box", &["x"]);
    let expected = ["vacuous proved", "holds proved", "violated witnessed", "violated witnessed"];
    assert_eq!(verdicts(&answers), expected);
    assert_eq!(edges(&answers[2]), ["above 6"]);
    assert_eq!(edges(&answers[3]), ["above= 4137/100", "below= 2069/50"]);
}

#[test]
fn units_and_decimals_mean_what_they_do_in_the_interpreter() {
    assert_eq!(verdicts(&probe("Units", &[])), ["holds proved"]);
    assert_eq!(verdicts(&probe("Decimal", &[])), ["holds proved"]);
    assert_eq!(edges(&probe("Units", &["m"])[0]), ["above 2000 [g]"]);
}

#[test]
fn what_has_no_term_is_not_covered_and_blocks_nothing_else() {
    let answers = probe("Unencodable", &["x"]);
    assert_eq!(verdicts(&answers), ["holds proved", "none not-covered"]);
    assert!(reason(&answers[1]).contains("`sin`"), "{}", reason(&answers[1]));
    assert!(answers[1].conclusion.cause.is_some());
}

#[test]
fn a_misspelt_input_proves_nothing() {
    assert_eq!(verdicts(&probe("Masked", &["y"])), ["none not-covered"]);
}

#[test]
fn a_variation_point_is_refuted_by_its_one_bad_mix() {
    let answers = probe("AssumeKeyword", &["*"]);
    assert_eq!(verdicts(&answers), ["violated witnessed", "holds proved"]);
    assert_eq!(inputs(&answers[0]), "a = heavy, b = heavy");
}

#[test]
fn physics_that_no_free_input_reaches_folds_away() {
    let model = part(
        "attribute angle : Real = 0.5; attribute lift = 10 * TrigFunctions::cos(angle);
         attribute load : Real = 1; assert constraint c { load < lift }",
    );
    let proof = answer(&model, request(&["load"], &["load < 8"]));
    assert_eq!(verdict(&proof), "holds proved");
    assert!(proof.conclusion.standing.contains("rests on rounded values"));
    let edge = answer(&model, request(&["load"], &[])).conclusion.solving.edges.remove(0);
    assert!(
        edge.value.rounded && (edge.value.number.unwrap() - 10.0 * 0.5_f64.cos()).abs() < 1e-12
    );
}

#[test]
fn a_proof_may_not_turn_on_the_last_digits_of_a_rounded_number() {
    // The float nearest to the root of 2 is above it, and the true root is below this bound.
    let close = prove("Real", "x < sqrt(2)", &["x <= 1.4142135623730951"]);
    assert_eq!(verdict(&close), "none not-covered");
}

#[test]
fn a_reachable_error_blocks_a_proof() {
    let failed = prove("Real", "x / x == 1", &[]);
    assert_eq!((verdict(&failed), inputs(&failed)), ("failed witnessed".into(), "x = 0".into()));
    assert_eq!(verdict(&prove("Real", "x / x == 1", &["x > 0"])), "holds proved");
}

#[test]
fn the_type_of_an_input_is_an_assumption() {
    assert_eq!(verdict(&prove("Natural", "x >= 0", &[])), "holds proved");
    assert_eq!(verdict(&prove("Integer", "2 * x != 1", &[])), "holds proved");
    assert_eq!(edges(&prove("Real", "2 * x != 1", &[])), ["at= 1/2"]);
}

#[test]
fn assumptions_that_nothing_meets_are_vacuous() {
    assert_eq!(verdict(&prove("Real", "x > 9", &["x > 1", "x < 0"])), "vacuous proved");
}

#[test]
fn an_assumption_with_no_term_is_never_dropped() {
    let answer = prove("Real", "x * 0 == 0", &["TrigFunctions::sin(x) > 2"]);
    assert_eq!(verdict(&answer), "none not-covered");
}

#[test]
fn edges_are_exact_on_both_sides() {
    assert_eq!(
        edges(&prove("Real", "3 * x > -1 and 7 * x <= 2", &[])),
        ["below= -1/3", "above 2/7"]
    );
    assert_eq!(edges(&prove("Real", "9 * x * x <= 4", &[])), ["below -2/3", "above 2/3"]);
    assert_eq!(edges(&prove("Integer", "x * x < 50", &[])), ["below -7", "above 7"]);
    assert_eq!(edges(&prove("Real", "x == 3", &[])), ["around 3"]);
    assert_eq!(edges(&prove("Real", "x <= 1e-30", &[])), [format!("above 1/1{}", "0".repeat(30))]);
}

#[test]
fn an_irrational_edge_is_marked_as_rounded() {
    let found = prove("Real", "x * x <= 2", &["x > 0"]).conclusion.solving.edges;
    let [edge] = &found[..] else { panic!("{found:?}") };
    assert!(edge.value.rounded && (edge.value.number.unwrap() - 2_f64.sqrt()).abs() < 1e-15);
}

#[test]
fn each_of_several_inputs_has_its_edge_with_the_others_as_written() {
    let model =
        part("attribute a : Real = 1; attribute b : Real = 2; assert constraint c { a + b <= 10 }");
    assert_eq!(edges(&answer(&model, request(&["a", "b"], &[]))), ["above 8", "above 9"]);
}

#[test]
fn a_counterexample_has_only_the_inputs_that_its_own_property_reads() {
    let model = part(
        "attribute x : Natural; attribute y : Natural;
         assert constraint a { x > 0 } assert constraint b { y > 0 }",
    );
    let answers = report(&model, request(&["*"], &[])).answers;
    assert_eq!(Vec::from_iter(answers.iter().map(inputs)), ["x = 0", "y = 0"]);
}

#[test]
fn a_collection_of_open_size_is_never_proved() {
    let model = package(
        "part def W { attribute m : Real = 1; }
         part def S { part w : W[1..*]; attribute x : Real; assert constraint c { sum(w.m) < 2 + x * x } }",
    );
    assert!(reason(&answer(&model, request(&["x"], &[]))).contains("other sizes"));
}

#[test]
fn with_nothing_free_a_missing_value_is_asked_for() {
    let answer =
        answer(&part("attribute x : Real; assert constraint c { x > 0 }"), request(&[], &[]));
    assert_eq!(answer.remark, Some(Remark::NeedsInput));
    assert!(reason(&answer).contains("--free x"));
}

#[test]
fn a_host_with_no_solver_claims_nothing() {
    let model = part("attribute x : Real; assert constraint c { x * x >= 0 }");
    let answers = load(&model).answer(request(&["x"], &[]), &mut Untimed).answers;
    assert_eq!(reason(&answers[0]), "this host has no solver");
}

#[test]
fn a_counterexample_replays_from_a_link_and_from_a_file_but_not_once_forged() {
    let model = part("attribute x : ISQ::MassValue; assert constraint c { 3 * x != 1 [SI::kg] }");
    let found = answer(&model, request(&["x"], &[]));
    assert_eq!(inputs(&found), "x = 1/3 [kg]");
    let mut witness = found.conclusion.witness.unwrap();
    let saved = WitnessFile::of(&found.question, &witness).unwrap().encode();
    let rerun = ask(&model, WitnessFile::decode(&saved).unwrap().into_question());
    assert_eq!(verdict(&rerun), "violated witnessed");
    let replays = |witness| {
        let request = Request { replay: Some(witness), ..request(&["x"], &[]) };
        answer(&model, request).replay.unwrap().confirmed
    };
    assert!(replays(witness.clone()));
    witness.inputs.get_mut("x").unwrap().text = "2".to_owned();
    assert!(!replays(witness));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_proof_over_a_few_integers_agrees_with_trying_each(
        (a, b, c) in (-3_i64..=3, -9_i64..=9, -20_i64..=40),
        divisor in 2_i64..=5,
    ) {
        let is_true = |x: i64| (a * x * x + b * x) % divisor + x.abs() * 4 <= c;
        let constraint = format!("(({a}) * x * x + ({b}) * x) % {divisor} + abs(x) * 4 <= {c}");
        let answer = prove("Integer", &constraint, &["x >= -5 and x <= 5"]);
        let flips = (-5..5).filter(|&x| is_true(x) != is_true(x + 1)).count();
        let halves = |edge: &String| if edge.starts_with("around") { 2 } else { 1 };
        let expected = if (-5..=5).all(is_true) { "holds proved" } else { "violated witnessed" };
        prop_assert_eq!(verdict(&answer), expected);
        prop_assert_eq!(edges(&answer).iter().map(halves).sum::<usize>(), flips);
    }
}
