//! The findings of `reach`.

use assay_report::FindingCode::{self, *};
use assay_report::{Conclusion, Extent, Mark, Question, QuestionKind, Request, Verdict};
use assay_tests::answer;

fn machine(body: &str) -> String {
    format!(
        "package P {{ private import ScalarValues::*; private import SI::*;
            attribute def Go; attribute def Stop;
            state def S {{ entry; then a; {body} }} }}"
    )
}

fn request() -> Request {
    Request::of(Question::new(QuestionKind::Reach, "P::S"))
}

fn reach(body: &str) -> Conclusion {
    answer(&machine(body), request()).conclusion
}

/// The elements of each finding of one kind.
fn named(found: &Conclusion, code: FindingCode) -> Vec<String> {
    let findings = found.findings.iter().filter(|it| it.code == code);
    findings.map(|it| it.elements.join(" ")).collect()
}

fn marked(found: &Conclusion, mark: Mark) -> Vec<&str> {
    let states = found.diagram.iter().flat_map(|it| &it.states);
    (states.filter(|it| it.marks.contains(&mark)).map(|it| it.name.as_str())).collect()
}

const TWO_CYCLES: &str = "
    state a; state b; state c; state d; state e;
    transition first a accept Go then b;
    transition first b accept Go then c;
    transition first c accept Go then b;
    transition first c accept Stop then d;
    transition first d accept Go then e;
    transition first e accept Go then d;";

#[test]
fn only_a_cycle_with_no_way_out_is_a_trap() {
    let found = reach(TWO_CYCLES);
    assert_eq!(found.verdict, Verdict::Findings(Extent::Proved));
    assert_eq!((named(&found, Trap), found.findings.len()), (vec!["d e".to_owned()], 1));
    let way_in = found.findings[0].witness.as_ref().unwrap();
    assert_eq!(way_in.events, ["Go", "Go", "Stop"]);
    assert_eq!(marked(&found, Mark::Trap), ["d", "e"]);
    assert_eq!(marked(&found, Mark::WayIn), ["a", "b", "c", "d"]);
}

#[test]
fn the_cycle_that_holds_the_start_is_no_trap() {
    let found = reach(
        "state a; state b;
        transition first a accept Go then b; transition first b accept after 1 [s] then a;",
    );
    assert_eq!((found.verdict, found.findings), (Verdict::Findings(Extent::Proved), vec![]));
}

#[test]
fn a_value_can_close_a_trap() {
    let found = reach(
        "attribute worn : Boolean := false; state a; state b;
        transition first a accept Go if not worn do assign worn := true then b;
        transition first b accept Go then a;
        transition first a accept Stop then a;",
    );
    assert_eq!(named(&found, Trap), ["a"]);
}

#[test]
fn a_search_that_was_cut_claims_no_absence() {
    for depth in 0..4 {
        let mut request = request();
        request.budget.depth = depth;
        let found = answer(&machine(&format!("state lost; {TWO_CYCLES}")), request).conclusion;
        assert_eq!((found.verdict, found.findings), (Verdict::Findings(Extent::Bounded), vec![]));
    }
}

#[test]
fn a_false_guard_gives_a_dead_transition_an_unreachable_state_and_a_deadlock() {
    let found = reach(
        "attribute n : Integer := 0; state a; state b;
        transition never first a accept Go if n > 0 then b;",
    );
    assert_eq!(named(&found, DeadTransition), ["never"]);
    assert_eq!(named(&found, UnreachableState), ["b"]);
    assert_eq!(named(&found, Deadlock), ["a"]);
    assert_eq!(marked(&found, Mark::Unreachable), ["b"]);
}

#[test]
fn an_ending_is_neither_a_deadlock_nor_a_trap() {
    assert_eq!(reach("state a; transition first a accept Go then done;").findings, []);
}

#[test]
fn an_outranked_transition_is_not_dead() {
    let found = reach(
        "state a { entry; then x; state x; transition first x accept Go then x; }
        transition outer first a accept Go then a;",
    );
    assert_eq!(found.findings, []);
}

#[test]
fn two_transitions_on_one_event_are_a_choice() {
    let found = reach(
        "state a; state b;
        transition first a accept Go then a; transition first a accept Go then b;
        transition first b accept Go then a;",
    );
    assert_eq!(named(&found, NondeterministicChoice), ["a"]);
}

#[test]
fn a_cycle_of_completions_is_a_livelock_and_starves_what_waits() {
    let spinning = "state a { entry; then x; state x; state y;
        transition first x then y; transition first y then x; } state b;";
    for trigger in ["after 1 [s]", "Stop"] {
        let found = reach(&format!("{spinning} transition first a accept {trigger} then b;"));
        assert_eq!(named(&found, CompletionLivelock), ["x y"]);
        assert_eq!(named(&found, Timelock), ["x y"], "{trigger}");
    }
    assert_eq!(named(&reach(spinning), Timelock), [""; 0]);
}

#[test]
fn states_of_one_name_are_told_apart() {
    let found = reach(
        "state a { entry; then idle; state idle; } state b { entry; then idle; state idle; }",
    );
    assert_eq!(named(&found, Deadlock), ["a.idle"]);
    assert_eq!(named(&found, UnreachableState), ["b", "b.idle"]);
}
