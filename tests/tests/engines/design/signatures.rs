//! Ports, and what depends on what.

use assay_report::QuestionKind::Signature;
use assay_report::{Answer, Question};

use super::{all, ask, assert_never_says, assert_says, findings};

/// A part with two inputs and one output.
fn with_interior(interior: &str) -> Answer {
    let model = format!(
        "item def Go; port def Level {{ out attribute v : Real; }}
         part def Stage {{ port a : ~Level; port b : Level; }}
         part def S {{ port i : ~Level; port j : ~Level; port o : Level; {interior} }}"
    );
    ask(&model, Question::new(Signature, "P::S"))
}

#[test]
fn each_kind_of_dependency_is_followed() {
    let interiors = [
        "bind o.v = i.v;",
        "bind o = i;",
        "flow from i.v to o.v;",
        "attribute twice : Real = 2 * i.v; attribute :>> o.v = twice;",
        "calc def F { in x : Real; x } attribute :>> o.v = F(i.v);",
        "attribute :>> o.v = (1, 2)->ControlFunctions::collect { in x; x * i.v }#(1);",
        "assert constraint { o.v == i.v + 1 }",
        "part s : Stage; connect i to s.a; connect s.b to o;",
        "part s : Stage; part t : Stage; connect i to s.a; connect t.a to s.b; connect t.b to o;",
        "part s : Stage { port :>> a { attribute :>> v = i.v; } } connect s.b to o;",
        "exhibit state m { entry; then w; state w; transition first w accept Go via i do send new Go() via o then w; }",
        "perform action work { if i.v > 0 { assign o.v := 1; } }",
        "action def Copy { in x : Real; out y : Real; assign y := x; } perform action c : Copy { in x = i.v; out y = o.v; }",
    ];
    for interior in interiors {
        let answer = with_interior(interior);
        assert_eq!(findings(&answer), ["j"], "{interior}");
        let ports = answer.conclusion.design.signature.unwrap().ports;
        assert_eq!(ports[2].depends_on, Some(vec!["i".to_owned()]), "{interior}");
    }
}

#[test]
fn a_flow_has_a_direction() {
    let answer = with_interior("attribute x : Real; flow from i.v to x; flow from o.v to x;");
    assert_eq!(findings(&answer), ["i", "j", "o"]);
}

#[test]
fn an_input_that_is_wired_to_a_dead_end_influences_nothing() {
    let answer = with_interior(
        "part s : Stage; part t : Stage; connect i to s.a; connect s.b to o; connect j to t.a;",
    );
    assert_eq!(findings(&answer), ["j"]);
    assert_says(&answer.conclusion.summary, "1 dangling (`t.b`)");
}

#[test]
fn a_part_with_no_interior_is_opaque_and_not_judged() {
    for interior in [
        "",
        "attribute mass : Real = 3; attribute twice : Real = 2 * mass;",
        "bind o.v = i.v; perform action later;",
    ] {
        let answer = with_interior(interior);
        assert_eq!(findings(&answer), [""; 0], "{interior}");
        assert_eq!(answer.conclusion.design.signature.unwrap().opaque, ["S"]);
    }
}

#[test]
fn a_behaviour_that_names_no_port_may_use_any() {
    let machine = "exhibit state m { entry; then w; state w; transition first w accept Go do send new Go() via o then w; }";
    assert_eq!(findings(&with_interior(machine)), [""; 0]);
}

#[test]
fn a_way_round_outside_a_part_does_not_count_for_it() {
    let model = "port def Level { out attribute v : Real; }
        part def Inner { port i : ~Level; port j : ~Level; port o : Level { attribute :>> v = i.v; } }
        part def S { part inner : Inner; bind inner.j.v = inner.i.v; }";
    assert_eq!(findings(&all(model, Signature).answers[0]), ["inner.j"]);
}

#[test]
fn a_finding_says_that_the_two_disagree_and_claims_no_more() {
    let answer = with_interior("bind o.v = i.v;");
    let found = &answer.conclusion;
    assert_says(&found.findings[0].message, "declaration and structure disagree (condition 2)");
    assert_says(&found.standing, "structural only");
    assert_says(
        &found.standing,
        "a `connect` does not show that anything is carried, or that two values are equal",
    );
    assert_says(&found.standing, "3 and 4 have no counterpart");
    assert_never_says(
        &answer,
        &["verif", "prove", "wrong", "incorrect", "should", "must", "violat"],
    );
}

#[test]
fn a_part_that_contains_itself_is_laid_out_once() {
    let answer = ask("part def S { in port p; part inner : S; }", Question::new(Signature, "P::S"));
    assert_eq!(answer.conclusion.design.signature.unwrap().ports.len(), 2);
}
