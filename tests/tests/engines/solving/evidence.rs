//! The facts of a proof, and whether recorded evidence is still current.

use assay_report::solving::{Currency, EvidenceFile, Fact, Why};
use assay_report::{Answer, Ask, Options, Request};
use assay_tests::report;

const ROVER: &str = "package Rover {
    private import ScalarValues::*;
    calc def Hours { in energy : Real; in power : Real; return : Real = energy / power; }
    part def Pack { attribute capacity : Real = 600; }
    part def Vehicle {
        part pack : Pack;
        attribute draw : Real = 100;
        attribute spare : Real = 5;
        attribute slope : Real = 3;
        attribute antenna : Real = 2;
        attribute hours : Real = Hours(pack.capacity, draw) + spare * spare;
    }
    requirement def Lasts {
        subject v : Vehicle;
        assume constraint gentle { v.slope < 10 }
        require constraint long { v.hours >= 4 }
    }
    part rover : Vehicle;
    satisfy Lasts by rover;
}";

fn asking_why() -> Ask {
    let mut options = Options::default();
    options.solving.why = true;
    Ask::Verify(options.into())
}

fn answers(model: &str, ask: Ask) -> Vec<Answer> {
    report(model, Request { ask, ..Request::default() }).answers
}

fn why(model: &str) -> Why {
    answers(model, asking_why()).remove(0).conclusion.solving.why.unwrap()
}

fn names(facts: &[Fact]) -> Vec<&str> {
    let mut names = Vec::from_iter(facts.iter().map(|it| it.name.as_str()));
    names.sort_unstable();
    names
}

fn recorded() -> EvidenceFile {
    EvidenceFile::record(&asking_why(), &answers(ROVER, asking_why())).unwrap()
}

/// The status of the file's proof after an edit, and the names of what moved.
fn audited(file: &EvidenceFile, old: &str, new: &str) -> (Currency, Vec<String>) {
    assert!(ROVER.contains(old));
    let mut answers = answers(&ROVER.replace(old, new), file.ask());
    file.audit(&mut answers);
    let answer = answers.into_iter().find(|it| it.conclusion.solving.evidence.is_some()).unwrap();
    let is_passed = answer.conclusion.is_decided() && !answer.is_against();
    let audit = answer.conclusion.solving.evidence.unwrap();
    assert_eq!(is_passed, audit.status == Currency::Current);
    (audit.status, audit.moved.into_iter().map(|it| it.name).collect())
}

fn stale(moved: &[&str]) -> (Currency, Vec<String>) {
    (Currency::Stale, moved.iter().map(|&it| it.to_owned()).collect())
}

#[test]
fn a_proof_names_the_folded_facts_that_it_needs_and_no_others() {
    let why = why(ROVER);
    assert_eq!(names(&why.used), ["Hours", "draw", "hours", "pack.capacity"]);
    assert_eq!(names(&why.unused), ["slope", "spare"]);
    assert_eq!(names(&why.claim), ["gentle", "long"]);
    assert!(why.minimal);
    let capacity = why.used.iter().find(|it| it.name == "pack.capacity").unwrap();
    assert_eq!((capacity.text.as_str(), capacity.location.as_ref().unwrap().line), ("600", 4));
}

#[test]
fn a_fact_that_cannot_be_let_go_keeps_the_core_from_being_called_minimal() {
    let why = why(&ROVER.replace("spare * spare", "TrigFunctions::sin(spare)"));
    assert!(names(&why.used).contains(&"spare") && !why.minimal);
}

#[test]
fn an_edit_outside_the_core_keeps_a_proof_current() {
    let file = recorded();
    for (old, new) in
        [("antenna : Real = 2", "antenna : Real = 3"), ("= 5", "= 1"), ("energy / ", "energy\n/")]
    {
        assert_eq!(audited(&file, old, new), (Currency::Current, vec![]), "{new}");
    }
}

#[test]
fn an_edit_to_a_fact_a_calc_or_the_claim_makes_it_stale() {
    let file = recorded();
    assert_eq!(audited(&file, "600", "700"), stale(&["pack.capacity"]));
    assert_eq!(audited(&file, "600", "-9000"), stale(&["pack.capacity"]));
    assert_eq!(audited(&file, "energy / power", "energy / power + 1"), stale(&["Hours"]));
    assert_eq!(audited(&file, ">= 4", ">= 3"), stale(&["long"]));
}

#[test]
fn an_edit_outside_the_core_that_makes_it_vacuous_makes_it_stale() {
    assert_eq!(audited(&recorded(), "slope : Real = 3", "slope : Real = 30"), stale(&[]));
}

#[test]
fn a_property_that_is_gone_or_has_lost_a_value_is_stale() {
    assert_eq!(audited(&recorded(), "Lasts", "Endures").0, Currency::Stale);
    assert_eq!(audited(&recorded(), " = 600", "").0, Currency::Stale);
}

#[test]
fn the_frozen_sample_of_format_1_still_audits() {
    let file = EvidenceFile::decode(include_str!("../../evidence/v1.json")).unwrap();
    assert_eq!(audited(&file, "= 5", "= 6"), (Currency::Current, vec![]));
    assert_eq!(audited(&file, "600", "700"), stale(&["pack.capacity"]));
}

#[test]
fn other_files_and_later_formats_are_refused() {
    let error = |text: &str| EvidenceFile::decode(text).unwrap_err();
    assert!(error("{\"format\": 1}").starts_with("this is no evidence file"));
    assert!(error("{\"evidence_format\": 2}").contains("has format 2"));
}
