//! Proofs, solutions and evidence files.

use std::fs;

use crate::folder::Folder;

const LIFT: &str = "package Lift {
    private import ScalarValues::*;
    part cab {
        attribute tare : Real = 410;
        attribute load : Real = 100;
        attribute colour : Integer = 3;
        assert constraint cable { 3 * (tare + load) <= 2000 }
    }
}";

#[test]
fn an_edge_is_printed_as_a_fraction() {
    let ran = Folder::of(LIFT).assay(&["holds", "m.sysml", "--free", "load", "--engine", "prove"]);
    assert_eq!(ran.code, 1);
    assert!(ran.out.contains("edge: `cable` turns false at load > 770/3"), "{}", ran.out);
}

#[test]
fn objectives_keep_the_order_of_the_command_line() {
    let solve = ["solve", "m.sysml", "--free", "load", "--free", "tare", "--assume", "tare >= 0"];
    let objectives = ["--maximize", "tare + load", "--minimise", "tare"];
    let report = Folder::of(LIFT).json(&[&solve[..], &objectives].concat());
    let optima = report["answers"][0]["optima"].as_array().unwrap();
    assert_eq!(Vec::from_iter(optima.iter().map(|it| &it["value"]["text"])), ["2000/3", "0"]);
}

#[test]
fn recorded_evidence_passes_only_while_it_is_current() {
    let folder = Folder::of(LIFT);
    assert_eq!(folder.assay(&["verify", "m.sysml", "--record", "e.json"]).code, 0);
    let audit = |old, new| {
        fs::write(folder.0.path().join("m.sysml"), LIFT.replace(old, new)).unwrap();
        folder.assay(&["verify", "m.sysml", "--evidence", "e.json"])
    };
    let (current, stale) = (audit("= 3", "= 4"), audit("410", "400"));
    assert!(current.code == 0 && current.out.contains("  current: "), "{}", current.out);
    assert!(
        stale.code == 2 && stale.out.contains("`tare` was `410`, and is now `400`"),
        "{}",
        stale.out
    );
    assert_eq!(audit("410", "900").code, 1);
}

#[test]
fn a_file_that_is_no_evidence_is_refused_by_name() {
    let ran = Folder::of(LIFT).assay(&["verify", "m.sysml", "--evidence", "m.sysml"]);
    assert!(
        ran.code == 2 && ran.errors.contains("`m.sysml`: this is no evidence file"),
        "{}",
        ran.errors
    );
}
