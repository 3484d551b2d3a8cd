//! What is left of a text with an error, and what is marked as damaged.

use crate::outline::outline;
use crate::{errors, parse};

#[track_caller]
fn check(text: &str, expected: &str) {
    let parsed = parse(text);
    assert_eq!(errors(&parsed).len(), 1, "{:#?}", parsed.problems);
    assert_eq!(outline(&parsed.tree.members), expected);
}

#[test]
fn an_error_within_a_declaration_marks_that_one_alone() {
    check(
        "package P { part a { attribute x : T = 1 +; attribute y; } part b; }",
        "Package P {Part a {!Attribute x : T, Attribute y}, Part b}",
    );
    check("part p {\n  part a : A\n  part b;\n}", "Part p {!Part a : A, Part b}");
}

#[test]
fn a_broken_statement_marks_its_owner() {
    check("action a { assign x = 1; action b; }", "!Action a {!Action, Action b}");
    check("state s { transition t first a; }", "!State s {!Transition t}");
    check("constraint c { x > }", "!Constraint c");
    check("part p { private import A::; }", "!Part p");
    check("part p { entry; }", "!Part p {!Action/Entry}");
}

#[test]
fn an_error_that_may_have_taken_the_next_member_marks_the_owner() {
    check("action a { attribute x = ( assign y := 2; }", "!Action a {!Attribute x}");
    check("constraint c { in x = \n x > 0 }", "!Constraint c {!Reference x = (Greater x 0)}");
    check("action a { attribute s = \"x; assign y := 2; }", "!Action a {!Attribute s}");
}

#[test]
fn a_damaged_block_marks_what_holds_it() {
    check("attribute x = a.{ b + };", "!Attribute x = (Collect a (Body ))");
    check("action a { if c { 1; } }", "Action a {!Action if c then <!Action/Body>}");
    check(
        "state s { accept when c do action { 1; } then b; }",
        "State s {!Transition from _ when c do <!Action/Effect> to b}",
    );
}

#[test]
fn the_names_in_a_broken_declaration_are_still_there() {
    check("part def A : B { attribute x; } part c;", "!Part A {Attribute x}, Part c");
    check("package P { prat x : Q { part y; } }", "!Package P {!Part x : Q {Part y}}");
}

#[test]
fn a_missing_brace_spares_only_what_the_layout_vouches_for() {
    check(
        "package P {\n  part a {\n    part b;\n  part c {\n    part d;\n  }\n}",
        "!Package P {!Part a {Part b}, Part c {Part d}}",
    );
    check("package P { part a { part b; part c { } }", "!Package P {!Part a {Part b, !Part c}}");
}

#[test]
fn a_brace_too_many_marks_the_body_that_it_cut_short() {
    let text = "state s {\n  state a { } }\n  transition a then a;\n}";
    check(text, "!State s {!State a}, !Transition from a to a");
    assert!(parse(text).tree.is_damaged);
}

#[test]
fn a_declaration_cut_off_from_its_body_is_marked() {
    check("part def P; Q, R;", "!Part P");
    check("part def P; { part a; }", "!Part P");
    check("part def P;\n  part a;\n}", "!Part P, Part a");
}

#[test]
fn each_of_several_slips_is_reported() {
    let text = "part a : A\npart b : B\nprat c { attribute x = ; }\nattribute y = (1;";
    assert_eq!(errors(&parse(text)).len(), 5);
}
