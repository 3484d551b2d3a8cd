//! Whether some requirements come to another.

use assay_report::QuestionKind::Refine;
use assay_report::{Answer, Question, Remark, Request, Status};

use super::{against, all, ask, assert_never_says, assert_says, package, verdict};

const CAR: &str = "part def Engine { attribute mass : Real = 100; }
    part def Body { attribute mass : Real = 500; }
    part def Car { part engine : Engine; part body : Body; attribute speed : Real = 5;
        attribute mass : Real = engine.mass + body.mass; }";

fn specialised(parent: &str, child: &str) -> Answer {
    let model = format!(
        "{CAR} requirement def A {{ subject c : Car; {parent} }} requirement def B :> A {{ {child} }}"
    );
    ask(&model, against(Refine, "P::B", "P::A"))
}

const LIMIT: &str = "require constraint limit { c.mass <= 1500 }";

#[test]
fn a_child_that_assumes_no_more_and_guarantees_as_much_refines() {
    for child in
        ["require constraint :>> limit { c.mass <= 1400 }", "require constraint { c.speed < 9 }"]
    {
        let answer = specialised(LIMIT, child);
        assert_eq!(verdict(&answer), "holds proved");
        assert_says(
            &answer.conclusion.summary,
            "it assumes no more, and guarantees at least as much",
        );
        assert_never_says(&answer, &["subtype"]);
    }
}

#[test]
fn a_redefinition_that_weakens_is_reported_with_a_confirmed_witness() {
    let answer = specialised(LIMIT, "require constraint limit { c.mass <= 1600 }");
    assert_eq!(verdict(&answer), "violated witnessed");
    assert_says(&answer.conclusion.summary, "it redefines the guarantee `limit`, and weakens it");
    let mass = answer.conclusion.clauses[0].values["c.mass"].number.unwrap();
    assert!(1500.0 < mass && mass <= 1600.0, "{mass}");
    assert_never_says(&answer, &["subtype"]);
}

#[test]
fn a_child_that_assumes_more_does_not_refine() {
    let answer = specialised(LIMIT, "assume constraint { c.speed < 9 }");
    assert_says(&answer.conclusion.summary, "it assumes more");
    assert!(answer.conclusion.witness.unwrap().inputs["c.speed"].number.unwrap() >= 9.0);
}

#[test]
fn a_requirements_own_values_stay_and_its_open_ones_are_the_childs() {
    let parent = "attribute most : Real default 1500; attribute actual : Real; require constraint { actual <= most }";
    let child = |most| format!("attribute :>> most = {most}; attribute :>> actual = c.mass;");
    assert_eq!(verdict(&specialised(parent, &child(1400))), "holds proved");
    assert_eq!(verdict(&specialised(parent, &child(1600))), "violated witnessed");
}

#[test]
fn a_child_that_nothing_meets_shows_nothing() {
    let answer = specialised(LIMIT, "require constraint { c.speed < 0 and c.speed > 0 }");
    assert_eq!(verdict(&answer), "vacuous proved");
}

#[test]
fn a_clause_in_prose_can_leave_a_proof_whole_and_never_lets_a_witness_stand() {
    let prose = "require constraint { doc /* It is light. */ }";
    let child = |most| format!("{prose} require constraint :>> limit {{ c.mass <= {most} }}");
    assert_eq!(verdict(&specialised(LIMIT, &child(1400))), "holds proved");
    assert_eq!(verdict(&specialised(LIMIT, &child(1600))), "none not-covered");
}

#[test]
fn a_design_at_which_the_child_has_no_value_is_no_counterexample() {
    let answer = specialised(
        "require constraint limit { 100 / c.speed <= 50 }",
        "require constraint :>> limit { 100 / c.speed <= 20 }",
    );
    assert_eq!(verdict(&answer), "holds proved");
}

fn budgets(body: u32, relations: &str) -> String {
    format!(
        "{CAR} private import RequirementDerivation::*; private import ModelingMetadata::*;
         requirement total {{ subject c : Car; require constraint {{ c.mass <= 1000 }} }}
         requirement ofEngine {{ subject e : Engine; require constraint {{ e.mass <= 200 }} }}
         requirement ofBody {{ subject b : Body; require constraint {{ b.mass <= {body} }} }} {relations}"
    )
}

#[test]
fn requirements_on_parts_refine_their_parent_together_in_each_spelling() {
    let spellings = [
        "derive ofEngine from total; derive ofBody from total;",
        "refine total by ofEngine; refine total by ofBody;",
        "#refinement dependency ofEngine, ofBody to total;",
        "#derivation connection { end #original ::> total; end #derive ::> ofEngine; end #derive ::> ofBody; }",
    ];
    for relations in spellings {
        for (body, expected) in [(800, "holds proved"), (801, "violated witnessed")] {
            let report = all(&budgets(body, relations), Refine);
            assert_eq!(
                Vec::from_iter(report.answers.iter().map(verdict)),
                [expected],
                "{relations}"
            );
            // The question of an answer can be asked again as it is.
            let again = ask(&budgets(body, relations), report.answers[0].question.clone());
            assert_eq!(again, report.answers[0]);
        }
    }
}

#[test]
fn verify_asks_what_is_stated_and_fails_only_on_what_is_asserted() {
    let refinements = |model: &str| {
        let mut report = assay_tests::verify(&package(model));
        report.answers.retain(|it| it.question.kind == Refine);
        (
            Vec::from_iter(report.answers.iter().map(|it| (verdict(it), it.remark))),
            report.status(false),
        )
    };
    let derived = budgets(801, "derive ofEngine from total; derive ofBody from total;");
    assert_eq!(refinements(&derived), (vec![("violated witnessed".into(), None)], Status::Failed));
    let special = |child| {
        format!(
            "{CAR} requirement def A {{ subject c : Car; {LIMIT} }} requirement def B :> A {{ {child} }}"
        )
    };
    let (weaker, status) = refinements(&special("require constraint :>> limit { c.mass <= 1600 }"));
    assert_eq!(weaker, [("violated witnessed".into(), Some(Remark::NotAsserted))]);
    assert_ne!(status, Status::Failed);
    assert_eq!(refinements(&special("require constraint { c.speed < 9 }")).0, []);
}

fn wired(wiring: &str) -> String {
    format!(
        "part def Source {{ attribute v : Real = 24; }}
         part def Load {{ attribute v : Real = 24; attribute draw : Real = 1; }}
         part def System {{ part source : Source; part load : Load; {wiring} }}
         requirement def Supply {{ subject s : Source; require constraint {{ s.v >= 22 }} }}
         requirement def Draw {{ subject l : Load; assume constraint {{ l.v >= 20 }} require constraint {{ l.draw <= 5 }} }}
         requirement def Top {{ subject s : System; require constraint {{ s.load.draw <= 6 }} }}
         part system : System;
         satisfy requirement top : Top by system;
         satisfy requirement supply : Supply by system.source;
         satisfy requirement draw : Draw by Load;"
    )
}

#[test]
fn a_binding_or_a_flow_is_an_equality_and_a_bare_connect_is_not() {
    let equalities = [
        "bind source.v = load.v;",
        "flow from source.v to load.v;",
        "bind Source::v = Load::v;",
        "assert constraint { source.v == load.v }",
    ];
    for wiring in equalities {
        assert_eq!(
            verdict(&ask(&wired(wiring), Question::new(Refine, "P::system"))),
            "holds proved",
            "{wiring}"
        );
    }
    for wiring in
        ["connection wire connect source to load;", "connection wire connect source.v to load.v;"]
    {
        let found = ask(&wired(wiring), Question::new(Refine, "P::system")).conclusion;
        assert_says(&found.summary, "an assumption of `draw` is not discharged");
        assert_says(&found.standing, "not encoding `wire`, since a `connect` is no equality");
        assert_eq!(found.design.refinement.unwrap().not_encoded[0].name, "wire");
    }
}

#[test]
fn a_binding_by_definition_is_refused_where_two_parts_have_that_type() {
    let report = all(&wired("part spare : Source; bind Source::v = Load::v;"), Refine);
    assert!(report.diagnostics.iter().any(|it| it.code == "ambiguous-end"));
    assert_eq!(Vec::from_iter(report.answers.iter().map(verdict)), ["none not-covered"]);
}

#[test]
fn two_contracts_cannot_discharge_each_other() {
    let model = "part def Cell { attribute x : Real = 1; attribute y : Real = 1;
            satisfy requirement pass { subject c : Cell; assume constraint { c.x > 0 } require constraint { c.y > 0 } } }
        part def Loop { part a : Cell; part b : Cell; bind a.y = b.x; bind b.y = a.x;
            satisfy requirement top { subject l : Loop; require constraint { l.a.y > 0 } } }";
    assert_eq!(verdict(&ask(model, Question::new(Refine, "P::Loop"))), "violated witnessed");
}

#[test]
fn the_witness_of_a_link_is_confirmed_and_a_forged_one_is_not() {
    let (model, question) = (wired(""), against(Refine, "P::system", "P::top"));
    let mut witness = ask(&model, question.clone()).conclusion.witness.unwrap();
    let replays = |witness| {
        let request = Request { replay: Some(witness), ..Request::of(question.clone()) };
        assay_tests::answer(&package(&model), request).replay.unwrap().confirmed
    };
    assert!(replays(witness.clone()));
    witness.inputs.clear();
    assert!(!replays(witness));
}

#[test]
fn what_is_asserted_of_a_time_slice_is_no_premise_about_its_part() {
    let refined = |assertion: &str| {
        let model = format!(
            "part def Tank {{ attribute level : Real; {assertion} }}
             requirement def Low {{ subject t : Tank; require constraint {{ t.level < 3 }} }}
             requirement def Lax {{ subject t : Tank; require constraint {{ t.level < 30 }} }}"
        );
        verdict(&ask(&model, against(Refine, "P::Lax", "P::Low")))
    };
    assert_eq!(refined("assert constraint { level < 2 }"), "holds proved");
    assert_eq!(refined("timeslice dry { assert constraint { level < 2 } }"), "violated witnessed");
}
