//! The `solve` engine.

use assay_report::solving::{Objective, Sense};
use assay_report::{Answer, Question, QuestionKind, Request};
use assay_tests::{answer, ask, written};

use super::{inputs, package, part, question, reason, verdict};

fn asking(objectives: &[(Sense, &str)]) -> Question {
    let mut question = question(QuestionKind::Solve, "P::S", &[], &[]);
    let objective =
        |&(sense, text): &(Sense, &str)| Objective { sense, expression: text.to_owned() };
    question.options.solving.objectives = objectives.iter().map(objective).collect();
    question
}

/// With the constraints named `c0`, `c1` and so on, on an `x` and a `y` of the type.
fn solve(ty: &str, constraints: &[&str], objectives: &[(Sense, &str)]) -> Answer {
    let stated = constraints.iter().enumerate();
    let stated =
        String::from_iter(stated.map(|(n, it)| format!("assert constraint c{n} {{ {it} }}")));
    ask(&part(&format!("attribute x : {ty}; attribute y : {ty}; {stated}")), asking(objectives))
}

fn optima(answer: &Answer) -> Vec<String> {
    answer.conclusion.solving.optima.iter().map(ToString::to_string).collect()
}

fn conflict(answer: &Answer) -> (Vec<&str>, bool) {
    let conflict = answer.conclusion.solving.conflict.as_ref().unwrap();
    (conflict.conditions.iter().map(|it| it.text.as_str()).collect(), conflict.minimal)
}

#[test]
fn values_are_found_for_what_has_none() {
    let found = solve("Integer", &["x + y == 10", "x - y == 4"], &[]);
    assert_eq!(
        (verdict(&found), inputs(&found)),
        ("satisfiable witnessed".into(), "x = 7, y = 3".into())
    );
}

#[test]
fn units_enumerations_and_calcs_encode() {
    let model = package(
        "enum def Gear { low; high; }
         calc def Reach { in g : Gear; in t : ISQ::DurationValue;
             return : ISQ::LengthValue = (if g == Gear::high ? 20 else 5) [SI::m / SI::s] * t; }
         part def S { attribute gear : Gear; attribute time : ISQ::DurationValue;
             assert constraint { Reach(gear, time) == 1.2 [SI::km] }
             assert constraint { time < 2 [SI::min] } }",
    );
    assert_eq!(inputs(&ask(&model, asking(&[]))), "gear = Gear::high, time = 60 [s]");
}

#[test]
fn a_conflict_keeps_only_what_it_needs() {
    let found = solve("Real", &["x > 0", "x + y < 1", "y < 100", "y > 2", "x < 50"], &[]);
    assert_eq!(verdict(&found), "unsatisfiable proved");
    assert_eq!(conflict(&found), (vec!["x > 0", "x + y < 1", "y > 2"], true));
    assert!(found.is_against());
}

#[test]
fn a_condition_with_no_term_allows_a_conflict_of_others_and_nothing_else() {
    let wavy = "TrigFunctions::sin(y) > 0.5";
    assert_eq!(conflict(&solve("Real", &[wavy, "x > 1", "x < 1"], &[])).0, ["x > 1", "x < 1"]);
    assert_eq!(verdict(&solve("Real", &[wavy, "x > 1"], &[])), "none not-covered");
}

#[test]
fn values_that_the_interpreter_cannot_confirm_are_no_solution() {
    let found = solve("Real", &["x * x == 2"], &[]);
    assert!(reason(&found).contains("does not confirm"), "{}", found.conclusion.standing);
}

#[test]
fn an_optimum_is_attained_approached_or_unbounded() {
    let greatest = |constraint| solve("Real", &[constraint], &[(Sense::Maximise, "x")]);
    let attained = greatest("3 * x <= 2");
    assert_eq!(
        (verdict(&attained), inputs(&attained)),
        ("optimum proved".into(), "x = 2/3".into())
    );
    assert_eq!(optima(&greatest("x < 2")), ["`x` comes ever closer to 2, and never reaches it"]);
    assert_eq!(verdict(&greatest("x > 2")), "unbounded proved");
}

#[test]
fn a_later_objective_decides_only_among_the_best_of_an_earlier_one() {
    let constraints = ["x + y <= 10", "x <= 7", "y >= 1"];
    let found =
        solve("Natural", &constraints, &[(Sense::Maximise, "x + y"), (Sense::Minimise, "y")]);
    assert_eq!(optima(&found), ["the greatest `x + y` is 10", "the least `y` is 3"]);
    assert_eq!(inputs(&found), "x = 7, y = 3");
}

#[test]
fn a_nonlinear_optimum_is_exact_or_not_claimed() {
    let area = solve("Real", &["x + y == 1"], &[(Sense::Maximise, "x * y")]);
    assert_eq!(optima(&area), ["the greatest `x * y` is 1/4 (0.25)"]);
    let bounded = solve("Real", &["x >= 1.1"], &[(Sense::Maximise, "1 / (x * x * x + 0.123457)")]);
    assert_eq!((verdict(&bounded), inputs(&bounded)), ("optimum proved".into(), "x = 1.1".into()));
    // Z3's own optimiser answers 5/4.
    let root = solve("Real", &["x * x <= 2"], &[(Sense::Maximise, "x")]);
    assert_eq!(verdict(&root), "none not-covered");
    assert!(reason(&root).contains("between 1.4142135"), "{}", reason(&root));
}

const MODES: &str = "part def S { attribute x : Real; }
    requirement def Low { subject s : S; assume constraint { s.x <= 1 } require constraint { s.x < 0 } }
    requirement def High { subject s : S; assume constraint { s.x >= 5 and s.x <= 9 }
        require constraint { s.x <= 6 } }";

#[test]
fn only_a_requirement_that_is_named_must_apply() {
    let greatest = asking(&[(Sense::Maximise, "x")]);
    assert_eq!(verdict(&ask(&package(MODES), greatest.clone())), "unbounded proved");
    let named = ask(&package(MODES), Question { property: Some("P::High".into()), ..greatest });
    assert_eq!(optima(&named), ["the greatest `x` is 6"]);
}

const KIT: &str = "part def M { attribute mass : Real; attribute cost : Real; }
    variation part def Choice :> M {
        variant part foam : M { :>> mass = 1; :>> cost = 9; }
        variant part wood : M { :>> mass = 4; :>> cost = 2; }
        variant part iron : M { :>> mass = 9; :>> cost = 1; } }
    part def S { part hull : Choice; part deck : Choice;
        assert constraint floats { hull.mass + deck.mass <= 8 } assert constraint { hull != deck } }";

#[test]
fn every_mix_of_variants_that_works_is_listed() {
    let listed = |listed| {
        let mut request = Request::of(asking(&[]));
        request.budget.listed = listed;
        let found = answer(&package(KIT), request).conclusion.solving.configurations.unwrap();
        (Vec::from_iter(found.mixes.iter().map(written)), found.complete)
    };
    let both = vec!["deck = wood, hull = foam".to_owned(), "deck = foam, hull = wood".to_owned()];
    assert_eq!(listed(2), (both, true));
    assert_eq!((listed(1).0.len(), listed(1).1), (1, false));
}

#[test]
fn the_best_mix_replays() {
    let question = asking(&[(Sense::Minimise, "2 * hull.cost + deck.cost")]);
    let found = ask(&package(KIT), question.clone());
    assert_eq!(inputs(&found), "deck = foam, hull = wood");
    let request = Request { replay: found.conclusion.witness, ..Request::of(question) };
    assert!(answer(&package(KIT), request).replay.unwrap().confirmed);
}

#[test]
fn few_mixes_are_all_tried_where_a_constraint_has_no_term() {
    let mut kit = KIT.replace("hull != deck", "TrigFunctions::sin(x) < 2");
    kit = kit.replace("part hull", "part a : Choice; part b : Choice; part c : Choice; part hull");
    // So many sums that the solver gets one term for them all.
    let sum = "a.mass + 10 * b.mass + 100 * c.mass + 1000 * hull.mass + 10000 * deck.mass";
    let model = package(&kit.replace("sin(x)", &format!("sin({sum})")));
    let best = ask(&model, asking(&[(Sense::Maximise, sum)]));
    assert_eq!(optima(&best), [format!("the greatest `{sum}` is 44999")]);
    assert!(best.conclusion.standing.contains("243 evaluations"), "{}", best.conclusion.standing);
    let mixes = ask(&model, asking(&[])).conclusion.solving.configurations.unwrap();
    assert_eq!((mixes.mixes.len(), mixes.complete), (27 * 4, true));
    let none = ask(&model.replace("< 2", "> 2"), asking(&[]));
    assert_eq!((conflict(&none).0.len(), conflict(&none).1), (1, true));
}

#[test]
fn a_constraint_that_cannot_be_judged_rules_out_a_solution() {
    let model =
        part("attribute x : Integer; assert constraint { x > 0 } assert constraint { ~x > 0 }");
    assert_eq!(verdict(&ask(&model, asking(&[]))), "none not-covered");
}
