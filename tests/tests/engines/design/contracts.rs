//! Inherited clauses, and whether requirements can hold together.

use assay_report::QuestionKind::{Consistency, Contracts, Holds};
use assay_report::{FindingCode, Question, Request, Status};

use super::{all, ask, assert_says, findings, package, verdict};

fn limits(strict: &str, mass: u32) -> String {
    format!(
        "part def Vehicle {{ attribute mass : MassValue = {mass} [kg]; attribute topSpeed : SpeedValue = 50 [m/s]; }}
         requirement def MassLimit {{ subject v : Vehicle; require constraint limit {{ v.mass <= 1500 [kg] }} }}
         requirement def StrictMassLimit :> MassLimit {{ {strict} }}
         part car : Vehicle;
         satisfy requirement strict : StrictMassLimit by car;"
    )
}

const SPEED: &str = "require constraint { v.topSpeed <= 60 [m/s] }";

#[test]
fn a_specialised_requirement_fails_on_its_inherited_clause_and_names_the_parent() {
    let found = ask(&limits(SPEED, 1600), Question::new(Holds, "P::car")).conclusion;
    assert_says(&found.summary, "is false, in a clause that it inherits from `MassLimit`");
    let [clause] = &found.clauses[..] else { panic!("{:?}", found.clauses) };
    assert_eq!(
        (clause.text.as_str(), clause.inherited_from.as_deref()),
        ("v.mass <= 1500 [kg]", Some("MassLimit"))
    );
    assert_eq!(assay_tests::written(&clause.values), "v.mass = 1600 [kg]");
}

#[test]
fn an_inherited_clause_is_never_folded_in_silently() {
    let answer = ask(&limits(SPEED, 1400), Question::new(Holds, "P::car"));
    assert_eq!(verdict(&answer), "holds observed");
    assert_says(&answer.conclusion.standing, "with 1 guarantee inherited from `MassLimit`");

    let listed =
        ask(&limits(SPEED, 1400), Question::new(Contracts, "P::StrictMassLimit")).conclusion;
    assert_says(&listed.summary, "2 guarantees: 1 declared, 1 inherited from `MassLimit`");
    let origins = listed.design.contracts[0].clauses.iter().map(|it| it.inherited_from.as_deref());
    assert_eq!(Vec::from_iter(origins), [Some("MassLimit"), None]);
}

#[test]
fn a_clause_of_the_same_name_redefines_and_never_adds() {
    for clause in ["require constraint limit", "require constraint :>> limit"] {
        let model = limits(&format!("{clause} {{ v.mass <= 1700 [kg] }}"), 1600);
        assert_eq!(verdict(&ask(&model, Question::new(Holds, "P::car"))), "holds observed");
        let listed = ask(&model, Question::new(Contracts, "P::StrictMassLimit")).conclusion;
        let [only] = &listed.design.contracts[0].clauses[..] else { panic!("{listed:?}") };
        assert_eq!(only.text.as_deref(), Some("v.mass <= 1700 [kg]"));
        assert_eq!(only.origin().as_deref(), Some("redefines that of `MassLimit`"));
    }
}

#[test]
fn a_redefinition_with_no_condition_keeps_the_one_that_it_redefines() {
    let model = limits("require constraint :>> limit { doc /* As before. */ }", 1600);
    assert_eq!(verdict(&ask(&model, Question::new(Holds, "P::car"))), "violated witnessed");
}

#[test]
fn nested_requirements_assumptions_and_prose_are_all_listed() {
    let model = "requirement def R { attribute x : Real; assume constraint low { x < 9 }
        requirement inner { require constraint c { x > 0 } } require constraint nice { doc /* It is. */ } }";
    let listed = all(model, Contracts).answers.remove(0).conclusion;
    let clauses = listed.design.contracts[0].clauses.iter();
    let clauses =
        Vec::from_iter(clauses.map(|it| (it.role.word(), it.name.as_str(), it.text.as_deref())));
    assert_eq!(
        clauses,
        [
            ("assumption", "low", Some("x < 9")),
            ("guarantee", "inner.c", Some("x > 0")),
            ("guarantee", "nice", None)
        ]
    );
}

#[test]
fn a_requirement_that_contains_itself_is_refused() {
    let answer =
        ask("requirement def R { requirement again : R; }", Question::new(Contracts, "P::R"));
    assert_says(&answer.conclusion.summary, "contains itself");
}

fn on_a_lamp(clauses: &[&str]) -> String {
    let requirement = |(number, clauses): (usize, &&str)| {
        format!("requirement def R{number} {{ subject l : Lamp; {clauses} }}")
    };
    let requirements = String::from_iter(clauses.iter().enumerate().map(requirement));
    format!(
        "part def Lamp {{ attribute w : Real = 1; attribute t : Real = 1; attribute e : Real = 10 * w; }} {requirements}"
    )
}

#[test]
fn consistency_lets_literal_values_go_and_keeps_derived_ones() {
    let model = on_a_lamp(&["require constraint { l.w >= 8 }", "require constraint { l.e <= 80 }"]);
    let answer = all(&model, Consistency).answers.remove(0);
    assert_eq!(verdict(&answer), "satisfiable witnessed");
    assert_eq!(assay_tests::written(&answer.conclusion.witness.unwrap().inputs), "w = 8");

    let mut question = Question::new(Consistency, "P::Lamp");
    question.options.set.push(("w".into(), "1".into()));
    assert_eq!(verdict(&ask(&model, question)), "unsatisfiable proved");
}

#[test]
fn a_conflict_is_minimal() {
    let model = on_a_lamp(&[
        "require constraint { l.w >= 8 }",
        "require constraint { l.t > 0 }",
        "require constraint { l.e <= 60 }",
    ]);
    let report = all(&model, Consistency);
    let conflict = report.answers[0].conclusion.solving.conflict.clone().unwrap();
    assert_eq!(Vec::from_iter(conflict.conditions.iter().map(|it| it.name.as_str())), ["R0", "R2"]);
    assert!(conflict.minimal);
    assert_eq!(report.status(false), Status::Failed);
}

#[test]
fn requirements_that_hold_only_by_never_applying_are_found() {
    let model = on_a_lamp(&[
        "assume constraint { l.t > 5 } require constraint { l.w < 0 }",
        "require constraint { l.w > 0 }",
    ]);
    let answer = all(&model, Consistency).answers.remove(0);
    assert_eq!(
        (verdict(&answer).as_str(), findings(&answer)),
        ("satisfiable witnessed", vec!["R0".into()])
    );
    assert_eq!(answer.conclusion.findings[0].code, FindingCode::NeverApplies);
}

#[test]
fn the_witness_of_a_link_is_confirmed() {
    let model = on_a_lamp(&["require constraint { l.w >= 8 }"]);
    let question = Question::new(Consistency, "P::Lamp");
    let replay = ask(&model, question.clone()).conclusion.witness;
    let answer = assay_tests::answer(&package(&model), Request { replay, ..Request::of(question) });
    assert!(answer.replay.unwrap().confirmed);
}

#[test]
fn a_feature_that_is_bound_to_a_free_one_keeps_its_range() {
    let model = "part p { attribute a : Real = 1; attribute n : Natural; bind a = n;
        requirement r { require constraint { n < 0 } } }";
    let question = Question::new(Consistency, "P::p");
    assert_eq!(verdict(&ask(model, question)), "unsatisfiable proved");
}
