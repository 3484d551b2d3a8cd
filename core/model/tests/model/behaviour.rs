//! Shorthands for successions and transitions, and the names that an accept brings.

use assay_model::{Endpoint, Form, Guard, Trigger};

use crate::*;

/// The successions and transitions of `b`, each as `source>target`, with `?` for a guard or trigger.
fn edges(model: &Model) -> String {
    let end = |end: &Endpoint| match end {
        Endpoint::Start => "START".to_owned(),
        Endpoint::Done => "DONE".to_owned(),
        Endpoint::Node(node) => {
            model.qualified_name(node.target().unwrap()).rsplit("::").next().unwrap().to_owned()
        }
    };
    let edge = |&member: &ElementId| {
        let (source, is_plain, target) = match &model.details(member).form {
            Form::Succession { source, guard, target } => {
                (source, matches!(guard, Guard::None), target)
            }
            Form::Transition(it) => {
                (&it.source, it.guard.is_none() && it.trigger.is_none(), &it.target)
            }
            _ => return None,
        };
        Some(format!("{}{}>{}", end(source), if is_plain { "" } else { "?" }, end(target)))
    };
    model.members(id(model, "b")).iter().filter_map(edge).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn standard(body: &str) -> String {
    edges(&clean(&format!("attribute def X; {body}")))
}

#[track_caller]
fn lenient(body: &str) -> String {
    let model = accepted(&format!("attribute def X; {body}"));
    assert!(model.problems().iter().any(|it| it.lenient));
    edges(&model)
}

#[test]
fn then_follows_the_node_before_it() {
    assert_eq!(
        standard("action b { first start; then action x; attribute n; then action y; then done; }"),
        "START>x x>y y>DONE"
    );
}

#[test]
fn first_leads_from_the_start_to_a_node() {
    assert_eq!(standard("action b { action x; action y; first x; then y; }"), "START>x x>y");
}

#[test]
fn every_then_after_a_fork_leaves_the_fork() {
    assert_eq!(
        standard("action b { fork; then x; then y; action x; action y; }"),
        "fork#1>x fork#1>y"
    );
}

#[test]
fn the_branches_after_a_decision_leave_the_decision() {
    assert_eq!(
        standard("action b { decide d; if true then x; else y; action x; action y; }"),
        "d?>x d?>y"
    );
}

#[test]
fn a_declared_start_or_done_is_an_ordinary_node() {
    assert_eq!(
        standard("action b { action start; action done; first start; then done; }"),
        "START>start start>done"
    );
}

#[test]
fn an_outer_done_does_not_hide_the_end_of_an_inner_action() {
    assert_eq!(
        standard("action a { action done; action b { first start; then done; } }"),
        "START>DONE"
    );
}

#[test]
fn a_then_with_a_declaration_skips_a_succession() {
    assert_eq!(
        standard("action b { action x; action y; action z; first x then y; then action w; }"),
        "x>y z>w"
    );
}

#[test]
fn a_bare_then_continues_a_succession() {
    assert_eq!(
        lenient(
            "action b { action x; action y; action z; action w; first x then y; then z; then w; }"
        ),
        "x>y y>z z>w"
    );
    assert_eq!(
        lenient("action b { fork f; action y; action z; first start then f; then y; then z; }"),
        "START>f f>y f>z"
    );
}

#[test]
fn an_undeclared_first_names_the_start_only_if_a_succession_leaves_it() {
    assert_eq!(lenient("action b { first begin; action x; first begin then x; }"), "START>x");
    assert_eq!(
        problems(&load("action b { first begn; then x; action x; action begin; }")),
        ["unknown-name begn"]
    );
}

#[test]
fn a_transition_with_no_source_leaves_the_state_before_it() {
    assert_eq!(
        standard(
            "state b { entry; then s; state s; accept X then t; if true then done; state t; then s; }"
        ),
        "START>s s?>t s?>DONE t>s"
    );
}

#[test]
fn the_entry_action_is_the_start() {
    assert_eq!(
        standard("state b { entry action init; do action work; transition init then s; state s; }"),
        "START>s"
    );
}

#[test]
fn initial_and_done_nodes_are_the_start_and_the_end() {
    assert_eq!(
        lenient(
            "state b { initial i; state s; done f; transition i then s; transition s then f; }"
        ),
        "START>s s>DONE"
    );
}

#[test]
fn a_transition_inside_a_state_that_leads_out_leaves_that_state() {
    assert_eq!(lenient("state m { state b { accept X then t; } state t; }"), "b?>t");
}

#[test]
fn a_payload_is_visible_in_its_transition() {
    let model = clean(
        "attribute def X { attribute n; }
         state m { state s; transition first s accept x : X if x.n > 0 do action { ref it = x.n; } then s; }",
    );
    assert_eq!(meaning(&model, "it"), "X::n");
}

#[test]
fn a_payload_is_visible_to_the_whole_action_and_hides_outer_names() {
    let model = clean(
        "attribute def X; attribute m; attribute n;
         action b { action early { ref bare = m; ref nested = n; } action a accept m : X; ref dotted = a.m;
             if true { action c accept n : X; } }",
    );
    assert_eq!([meaning(&model, "bare"), meaning(&model, "dotted")], ["b::a::m", "b::a::m"]);
    assert_eq!(value(&model, "nested").target(), model.find("c::n").ok());
}

#[test]
fn a_payload_name_that_two_accepts_use_is_refused_when_bare() {
    let model = load("attribute def X; action b { accept m : X; accept m : X; ref it = m; }");
    assert_eq!(problems(&model), ["ambiguous-name m"]);
    assert!(model.flaw(id(&model, "it")).is_some());
}

#[test]
fn an_accepted_usage_is_the_type_of_the_payload() {
    let model = clean("attribute sig; action b { action a accept sig; }");
    let Form::Accept(Trigger::Message { payload, .. }) = model.details(id(&model, "a")).form else {
        panic!()
    };
    assert_eq!(model.details(payload).types, [id(&model, "sig")]);
}
