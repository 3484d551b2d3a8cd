//! A catch as a tree of parts, and as text that fails in the same way.

use assay_report::hunting::{Individual, Truth};
use assay_report::{Question, Request, Verdict};
use assay_tests::{ask, load, written};

use super::{PROBES, found_by, freeing, package};

/// The individual of a catch, once its text has failed again in a workspace of its own.
#[track_caller]
fn individual(engine: &str, text: &str, question: Question) -> Individual {
    let found = found_by(engine, text, question);
    let individual = *found.hunting.individual.unwrap_or_else(|| panic!("{}", found.summary));
    assert_eq!(individual.doubt, None, "{}", individual.text);
    let again = ask(&format!("{text}\n{}", individual.text), individual.question.clone());
    assert!(found.verdict.is_against() && again.conclusion.witness.unwrap().inputs.is_empty());
    assert_eq!(
        (again.conclusion.verdict, again.conclusion.violated),
        (found.verdict, found.violated)
    );
    individual
}

const ROVER: &str = "
    part def Wheel { attribute mass : MassValue default 500 [g]; }
    part def Rover {
        part wheels : Wheel[2];
        part 'arm 1' { attribute reach : SpeedValue default 2 [m/s]; }
        attribute total = sum(wheels.mass);
        assert constraint light { total < 3 [kg] }
        assert constraint slow { 'arm 1'.reach > -4.5 [m/s] }
    }";

#[test]
fn an_individual_is_a_tree_of_parts_with_a_score_for_each_property() {
    let found =
        found_by("hunt", &package(ROVER), freeing("P::Rover", Some("light"), &["wheels.mass"]));
    let Individual { parts, text, .. } = *found.hunting.individual.unwrap();
    let part = |it: &assay_report::hunting::Part| {
        format!("{} : {} ({})", it.id, it.kind.as_deref().unwrap_or("?"), written(&it.values))
    };
    assert_eq!(
        Vec::from_iter(parts.iter().map(part)),
        [
            "caught : P::Rover (total = 3000 [g])",
            "caught.arm 1 : ? (reach = 2 [m/s])",
            "caught.wheels#(1) : Wheel (mass = 1500 [g])",
            "caught.wheels#(2) : Wheel (mass = 1500 [g])",
        ]
    );
    assert_eq!(
        text,
        "package Catch {
    doc /* Found where `P::Rover::light` is false. */
    private import SI::*;
    part caught : P::Rover {
        part :>> wheels {
            attribute :>> mass = 1500 [g];
        }
    }
}
"
    );
    let all = assay_tests::report(
        &package(ROVER),
        assay_tests::by("hunt", freeing("P::Rover", None, &["wheels.mass"])),
    );
    let scores = &all.answers[0].conclusion.hunting.individual.as_ref().unwrap().scores;
    assert_eq!(Vec::from_iter(scores.iter().map(|it| it.truth)), [Truth::False, Truth::True]);
}

#[test]
fn quoted_names_compound_units_negative_numbers_and_single_elements_are_written_so_that_they_load()
{
    let text = package(ROVER);
    let slow = individual("hunt", &text, freeing("P::Rover", Some("slow"), &["'arm 1'.reach"]));
    assert!(slow.text.contains("reach = (-5) [m/s];"), "{}", slow.text);
    individual("hunt", &text, freeing("P::Rover", Some("light"), &["wheels#(2).mass"]));
}

#[test]
fn what_the_question_set_is_part_of_the_individual() {
    let text = package(
        "part def S { attribute x : Real = 1; attribute most : Real = 100; assert constraint c { x < most } }",
    );
    let mut question = freeing("P::S", None, &["x"]);
    question.options.set.push(("most".into(), "2 + 3".into()));
    assert!(individual("hunt", &text, question).text.contains("most = 2 + 3;"));
}

#[test]
fn mixes_requirements_and_sequences_become_individuals_too() {
    for subject in ["Probe::InlineVariation", "Probe::NestedVariation"] {
        individual("cover", PROBES, Question::holds(subject, "budget"));
    }
    individual("hunt", PROBES, freeing("Probe::Box", Some("Notch"), &["x"]));
    let lock = individual("sequences", PROBES, Question::holds("Probe::Lock", "StaysShut"));
    assert!(lock.text.contains("It takes the signals a, b, c, d, b, a."), "{}", lock.text);
}

#[test]
fn a_constraint_that_is_itself_the_subject_is_confirmed() {
    let text = package("constraint def C { in a : Real; a * a > 4 }");
    let found = found_by("hunt", &text, freeing("P::C", None, &["a"]));
    assert_eq!(found.hunting.individual.unwrap().doubt, None);
}

#[test]
fn one_variant_fills_a_whole_multiplicity() {
    let text = package(
        "part def M { attribute cells : Integer; }
         variation part def Motor :> M {
             variant part small : M { attribute :>> cells = 3; }
             variant part large : M { attribute :>> cells = 6; } }
         part def S { part motors : Motor[4]; assert constraint c { motors.cells == 3 } }",
    );
    let found = individual("cover", &text, Question::holds("P::S", "c"));
    assert!(found.text.contains("part :>> motors :> P::Motor::large;"), "{}", found.text);
    let mended = format!("{text} {}", found.text.replace("large", "small"));
    assert!(!ask(&mended, found.question).conclusion.is_against());
}

#[test]
fn an_individual_takes_a_name_that_the_model_does_not_have() {
    let text = format!("{PROBES} package Catch;");
    let found = individual("hunt", &text, freeing("Probe::Masked", Some("first1"), &["x"]));
    assert_eq!(found.question.subject, "Catch2::caught");
}

#[test]
fn the_witness_of_a_catch_replays_from_its_report() {
    let question = freeing("Probe::Box", Some("Notch"), &["x"]);
    let witness = found_by("hunt", PROBES, question.clone()).witness;
    let again = assay_tests::answer(
        PROBES,
        Request { replay: witness, ..assay_tests::by("hunt", question) },
    );
    assert_eq!(
        (again.conclusion.verdict, again.replay.unwrap().confirmed),
        (Verdict::Violated, true)
    );
}

#[test]
fn only_attributes_with_plain_values_are_offered_to_be_freed() {
    let offered = &load(&package(ROVER)).freeable()["P::Rover"];
    let offered =
        Vec::from_iter(offered.iter().map(|it| (it.path.as_str(), it.written.as_deref())));
    assert_eq!(offered, [("wheels.mass", Some("500 [g]")), ("'arm 1'.reach", Some("2 [m/s]"))]);
}
