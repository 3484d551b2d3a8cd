//! Each way in which one move can depend on another, which reduction must respect, and each in which
//! it cannot, which reduction should use.

use std::collections::BTreeSet;

use assay_random::{Kind, Model, Style};
use assay_report::QuestionKind::{Holds, Outcomes};
use assay_report::{Conclusion, Question, Verdict};
use assay_tests::agreement::Trial;
use assay_tests::reduction::{agrees, plain};
use assay_tests::{answer, by};

/// A part with these members, in their order and in the opposite one: the first set that is found
/// depends on it.
fn in_both_orders(members: &[&str], question: &Question) -> [Conclusion; 2] {
    [members.to_vec(), members.iter().rev().copied().collect()].map(|members| {
        let text = format!(
            "package P {{ private import ScalarValues::*; private import SI::*;
                attribute def A; attribute def B; attribute def Go;
                part S {{ attribute x : Integer := 0; attribute y : Integer := 0; {} }} }}",
            members.join("\n")
        );
        answer(&text, by("check", question.clone())).conclusion
    })
}

#[track_caller]
fn assert_x_ends_as(members: &[&str], values: &[&str]) {
    for found in in_both_orders(members, &Question::new(Outcomes, "P::S")) {
        let ends =
            BTreeSet::from_iter(found.outcomes.iter().map(|it| it.values["x"].text.as_str()));
        assert_eq!(Vec::from_iter(ends), values, "{}", found.standing);
    }
}

#[track_caller]
fn assert_violated(members: &[&str], property: Option<&str>) {
    let question =
        Question { property: property.map(str::to_owned), ..Question::new(Holds, "P::S") };
    for found in in_both_orders(members, &question) {
        assert_eq!((found.verdict, found.end), (Verdict::Violated, None), "{}", found.standing);
    }
}

/// Whether the moves are taken in just one order.
#[track_caller]
fn assert_one_order(members: &[&str]) {
    for found in in_both_orders(members, &Question::new(Outcomes, "P::S")) {
        assert_eq!(found.stats.states, found.stats.depth + 1, "{}", found.standing);
    }
}

const LOGGER: &str = "part log { exhibit state m { entry; then idle; state idle;
    transition first idle accept A do assign x := 10 * x + 1 then idle;
    transition first idle accept B do assign x := 10 * x + 2 then idle; } }";

#[test]
fn a_write_depends_on_a_read_and_on_a_write() {
    let write = "perform action w { assign y := 1; }";
    assert_x_ends_as(&[write, "perform action r { assign x := y; }"], &["0", "1"]);
    assert_x_ends_as(
        &["perform action a { assign x := 1; }", "perform action b { assign x := 2; }"],
        &["1", "2"],
    );
    assert_one_order(&[write, "perform action a { assign x := 1; }"]);
}

#[test]
fn a_rival_may_be_several_moves_away() {
    let later = "perform action l { attribute n := 0; assign n := 1; then assign n := 2; then assign y := n; }";
    assert_x_ends_as(&[later, "perform action r { assign x := y; }"], &["0", "2"]);
}

#[test]
fn a_rival_may_wait_for_a_condition_or_a_message() {
    let read = "perform action r { assign x := y; }";
    let set = "attribute go := false; perform action s { assign go := true; }";
    assert_x_ends_as(
        &[read, set, "perform action w { accept when go; then assign y := 1; }"],
        &["0", "1"],
    );
    let send = "perform action s { send new A() to S; }";
    assert_x_ends_as(
        &[read, send, "perform action w { accept A; then assign y := 1; }"],
        &["0", "1"],
    );
}

#[test]
fn two_sends_to_one_queue_depend_on_each_other() {
    let sends =
        ["perform action a { send new A() to log; }", "perform action b { send new B() to log; }"];
    assert_x_ends_as(&[sends[0], sends[1], LOGGER], &["12", "21"]);
    // While nothing can take them, only their order in the queue tells.
    let late = LOGGER
        .replace("entry; then idle;", "entry; then w; state w; accept after 1 [s] then idle;");
    let mut question = Question::new(Outcomes, "P::S");
    question.options.keep_unaccepted = true;
    for found in in_both_orders(&[sends[0], sends[1], &late], &question) {
        assert_eq!(found.stats.outcomes, 2, "{}", found.standing);
    }
}

#[test]
fn two_accepts_compete_for_a_message() {
    let accept =
        |name, value| format!("perform action {name} {{ accept A; then assign x := {value}; }}");
    assert_x_ends_as(
        &[&accept("a", 1), &accept("b", 2), "perform action s { send new A() to S; }"],
        &["1", "2"],
    );
}

#[test]
fn a_message_can_go_behind_the_one_that_is_being_taken() {
    assert_one_order(&[
        "perform action a { send new A() to log; then send new B() to log; }",
        LOGGER,
    ]);
}

#[test]
fn a_timer_that_is_due_competes_with_a_message_that_is_yet_to_be_sent() {
    let machine = "part p { exhibit state m { entry; then idle; state idle;
        transition first idle accept after 1 [s] do assign x := 1 then done;
        transition first idle accept A do assign x := 2 then done; } }";
    assert_x_ends_as(
        &[machine, "perform action a { accept after 1 [s]; then send new A() to p; }"],
        &["1", "2"],
    );
}

#[test]
fn the_environment_can_act_before_a_move_of_the_system() {
    let machine = "part p { exhibit state m { entry; then idle; state idle; accept Go do assign x := 1 - y then done; } }";
    assert_violated(&[machine, "perform action a { assign y := 1; }"], Some("x == 0"));
    let sending = "perform action a { attribute n := 0; send new A() to log; then assign y := 1; }";
    assert_violated(
        &[machine, sending, &LOGGER.replace("assign x := 10 * x + 1", "assign y := 1")],
        Some("x == 0"),
    );
}

#[test]
fn moves_that_a_property_sees_are_taken_in_every_order() {
    let pulse =
        |name| format!("perform action {name}s {{ assign {name} := 1; then assign {name} := 0; }}");
    assert_violated(&[&pulse("x"), &pulse("y")], Some("x + y < 2"));
}

const JOINED: &str = "fork f; action a; action b; join j;
    first f then a; first f then b; first a then j; first b then j; first j then after;";

#[test]
fn arrivals_at_a_join_commute() {
    let branches = JOINED
        .replace("action a;", "action a assign x := 1;")
        .replace("action b;", "action b assign y := 1;");
    assert_one_order(&[&format!(
        "perform action main {{ {} action next; }}",
        branches.replace("after", "next")
    )]);
}

#[test]
fn what_follows_a_join_has_rivals_too() {
    let joined = |next| {
        format!("perform action main {{ {} action next {next} }}", JOINED.replace("after", "next"))
    };
    assert_x_ends_as(
        &[&joined("assign y := 1;"), "perform action r { assign x := y; }"],
        &["0", "1"],
    );
    // The constraint applies only while its step is under way.
    let watched = joined("{ assert constraint low { y == 0 } assign x := 1; }");
    assert_violated(&[&watched, "perform action p { assign y := 1; then assign y := 0; }"], None);
}

#[test]
fn terminate_can_come_before_or_after_any_move() {
    let work =
        JOINED.replace("after", "next") + "action next { assign x := 1; then assign x := 2; }";
    let main = format!("perform action main {{ {work} action stop {{ terminate main; }} }}");
    assert_x_ends_as(&[&main], &["0", "1", "2"]);
}

#[test]
fn a_value_lives_from_its_write_to_its_last_read() {
    let keeping = "perform action k { attribute kept := 0; attribute idle := 0;
        assign kept := 7; then assign idle := 1; then if idle == 1 { assign x := kept; } }";
    assert_violated(&[keeping], Some("x != 7"));
    // One that is too large for a byte is stored in another way.
    assert_violated(&[&keeping.replace(":= 7", ":= 70000")], Some("x != 70000"));
    assert_violated(&[&keeping.replace("kept := 0", "kept := 70000")], Some("x != 7"));
}

/// Also that reduction is as strong on them as it has been.
#[test]
fn reduction_changes_no_answer_about_random_models() {
    let mut states = [0; 2];
    for model in
        (1000..1100).map(Model::draw).filter(|it| matches!(it.kind, Kind::Action | Kind::System))
    {
        let trial = Trial::new(&model, Style::PLAIN).unwrap();
        for question in [trial.holds(), trial.closed(Outcomes)] {
            let [reduced, whole] =
                [question.clone(), plain(question)].map(|it| trial.ask("check", &it).unwrap());
            assert!(
                agrees(&reduced, &whole),
                "{}\n{}\n{}",
                model.sysml(Style::PLAIN),
                reduced.standing,
                whole.standing
            );
            states = [states[0] + reduced.stats.states, states[1] + whole.stats.states];
        }
    }
    assert!(states[0] * 100 <= states[1] * 67, "{states:?}");
}
