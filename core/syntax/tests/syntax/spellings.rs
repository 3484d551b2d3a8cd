//! Spellings that are not standard, and load with a warning that gives the standard form.

use crate::outline::outline;
use crate::{only_problem, parse};

#[track_caller]
fn check(marked: &str, standard: &str, expected: &str) {
    let problem = only_problem(marked);
    assert!(problem.lenient, "{problem:?}");
    assert!(problem.help.as_ref().is_some_and(|help| help.contains(standard)), "{problem:?}");
    let tree = parse(&marked.replace(['⟦', '⟧'], "")).tree;
    assert_eq!(outline(&tree.members), expected);
}

#[test]
fn an_arrow_is_a_transition() {
    check("state s { transition a ⟦->⟧ b; }", "first a then b", "State s {Transition from a to b}");
}

#[test]
fn initial_and_done_declare_nodes() {
    check("state s { ⟦initial⟧ start; }", "entry; then", "State s {Action start Initial}");
    check("action a { ⟦done⟧ over; }", "then done", "Action a {Action over Final}");
}

#[test]
fn traceability_statements_keep_their_direction() {
    check("⟦verify⟧ R by x;", "objective", "Requirement/Verify ::> R by x");
    check("⟦trace⟧ a to b;", "dependency", "Other Trace from a to b");
    check("⟦refine⟧ requirement P by C;", "#refinement", "Other Refine from C to P");
    check("⟦refine⟧ P by C;", "#refinement", "Other Refine from C to P");
    check("⟦derive⟧ requirement C from P;", "#derivation", "Other Derive from C to P");
}

#[test]
fn the_words_of_those_spellings_are_still_names() {
    let parsed = parse("initial : T; done = 1; trace; refine :> a; derive { }");
    assert_eq!(parsed.problems, []);
    assert_eq!(parsed.tree.members.len(), 5);
}

#[test]
fn slips_with_one_possible_meaning_load() {
    check("⟦import⟧ A::*;", "private import", "");
    check("part a { }⟦;⟧", "delete", "Part a");
    check("calc c { 1⟦;⟧ }", "delete", "Calc c gives 1");
    check("part a ⟦/* b */⟧ : A;", "//*", "Part a : A");
    check("ref ⟦abstract⟧ part a;", "abstract ref", "Part a");
    check("part a ⟦specializes⟧ b;", "subsets", "Part a :> b");
    check("part a [⟦n + 1⟧];", "attribute", "Part a");
    check("connect a⟦[1]⟧ to b;", "[1] a", "Connection end a end b");
    check("⟦succession⟧ a then b;", "first a", "Succession from a to b");
    check("state s { ⟦exit⟧ { } }", "exit action", "State s {Action/Exit}");
    check(r#"x = ⟦"\d"⟧;"#, r"\\", r#"Reference x = String("\\d")"#);
    check("part⟦\u{a0}⟧a\u{a0}: A;", "ordinary space", "Part a : A");
}

#[test]
fn some_members_load_outside_their_standard_body() {
    check("@M { ⟦attribute⟧ k = 1; }", "name = value", "Metadata : M {Attribute k = 1}");
    check("state s { ⟦first⟧ a; }", "entry; then", "State s {Succession first a}");
    check("part p { ⟦then⟧ a; }", "first a then b", "Part p {Succession from _ to a}");
    check("action a { ⟦transition⟧ b then c; }", "first a", "Action a {Transition from b to c}");
}
