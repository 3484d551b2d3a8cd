//! The results that Sysprose states for its contracts and ports.

use assay_report::QuestionKind::{self, Consistency, FaultTree, Refine, Signature};
use assay_report::design::{DesignOptions, Via, Wiring};
use assay_report::{Conclusion, Extent, Question, Report, Request, Status, Verdict};
use assay_tests::corpus;

fn text(file: &str) -> Option<String> {
    Some(std::fs::read_to_string(corpus::path(&format!("sysprose/{file}.sysml"))?).unwrap())
}

fn report(model: &str, kind: QuestionKind, design: DesignOptions) -> Report {
    let mut question = Question::new(kind, "");
    question.options.design = design;
    assay_tests::report(model, Request::of(question))
}

fn only(model: &str, kind: QuestionKind, design: DesignOptions) -> (Conclusion, Status) {
    let mut report = report(model, kind, design);
    assert_eq!(report.answers.len(), 1);
    let status = report.status(false);
    (report.answers.remove(0).conclusion, status)
}

fn via(via: Via) -> DesignOptions {
    DesignOptions { via: Some(via), ..DesignOptions::default() }
}

/// The cut sets, and the number of checks. Each of these trees has a single point of failure.
fn tree(model: &str, max_order: Option<u32>) -> (Vec<String>, u64) {
    let (found, status) =
        only(model, FaultTree, DesignOptions { max_order, ..DesignOptions::default() });
    assert_eq!(status, Status::Failed);
    (
        found.findings.iter().map(|it| it.elements.join(" ")).collect(),
        found.design.fault_tree.unwrap().queries,
    )
}

#[test]
fn the_power_budget_is_refined_and_has_four_single_points_of_failure() {
    let Some(model) = text("examples/uav-power-budget") else { return };
    assert_eq!(assay_tests::verify(&model).status(false), Status::Passed);
    let (found, status) = only(&model, Refine, via(Via::Composition));
    assert_eq!((found.verdict, status), (Verdict::Holds(Extent::Proved), Status::Passed));
    let weighed = found.design.refinement.unwrap();
    assert_eq!(weighed.assumptions.len(), 3);
    assert_eq!(
        Vec::from_iter(weighed.not_encoded.iter().map(|it| it.name.as_str())),
        ["motorCommand"]
    );
    assert_eq!(report(&model, Refine, via(Via::Derivation)).status(false), Status::Undecided);
    let points = ["BatterySupply", "ComputerDraw", "PropulsionDraw", "RadioDraw"];
    assert_eq!(tree(&model, None), (points.map(String::from).into(), 6));
}

#[test]
fn the_ceiling_and_the_floor_conflict() {
    let Some(model) = text("fixtures/consistency-conflict") else { return };
    let (found, status) = only(&model, Consistency, DesignOptions::default());
    let names =
        Vec::from_iter(found.solving.conflict.unwrap().conditions.into_iter().map(|it| it.name));
    assert_eq!((names, status), (vec!["MassCeiling".into(), "MassFloor".into()], Status::Failed));
}

#[test]
fn the_redundant_supplies_are_a_cut_set_of_two() {
    let Some(model) = text("fixtures/fault-tree-redundant") else { return };
    assert_eq!(
        tree(&model, None),
        (vec!["BatteryCapacity".into(), "PrimaryOutput BackupOutput".into()], 9)
    );
    assert_eq!(tree(&model, Some(1)), (vec!["BatteryCapacity".into()], 6));
}

#[test]
fn the_chain_refines_in_one_direction() {
    let Some(model) = text("fixtures/derivation-refine-chain") else { return };
    let (found, status) = only(&model, Refine, via(Via::Refinement));
    assert!(
        found.summary.starts_with("`CruiseSpeed` refines `SpeedEnvelope`"),
        "{}",
        found.summary
    );
    assert_eq!(status, Status::Passed);
    let swapped = model.replace("SpeedEnvelope by CruiseSpeed", "CruiseSpeed by SpeedEnvelope");
    assert_eq!(only(&swapped, Refine, via(Via::Refinement)).1, Status::Failed);
}

#[test]
fn a_stronger_assumption_is_shown_at_a_speed_that_only_the_parent_covers() {
    let Some(model) = text("fixtures/derivation-stronger-assumption") else { return };
    let (found, _) = only(&model, Refine, via(Via::Derivation));
    assert_eq!(found.verdict, Verdict::Violated);
    let speed = found.witness.unwrap().inputs["car.speed"].number.unwrap();
    assert!(10.0 < speed && speed <= 30.0, "{speed}");
}

#[test]
fn the_air_vehicle_has_one_dangling_port_and_no_finding() {
    let Some(model) = text("examples/uav-isr") else { return };
    let (found, _) = only(&model, Signature, DesignOptions::default());
    let signature = found.design.signature.unwrap();
    let unwired = signature.ports.iter().filter(|it| it.wiring != Wiring::Connected);
    assert_eq!(Vec::from_iter(unwired.map(|it| it.name.as_str())), ["radio.antenna"]);
    assert_eq!((signature.ports.len(), signature.connections, found.findings), (15, 9, vec![]));
}
