//! When `check` reduces its search, and what it then claims.

use std::cell::Cell;

use assay_analysis::Host;
use assay_report::QuestionKind::{Holds, Outcomes, Reach, Sensitive};
use assay_report::{Conclusion, End, Extent, Question, Stats, Verdict};
use assay_tests::families::{self, Case};
use assay_tests::reduction::plain;
use assay_tests::{answer, by, load, verify};

const PROVED: Verdict = Verdict::Holds(Extent::Proved);

fn check(text: &str, question: Question) -> Conclusion {
    answer(text, by("check", question)).conclusion
}

#[test]
fn independent_branches_are_taken_in_one_order() {
    let case = families::independent(10, 10);
    let found = check(&case.text, Question::new(Outcomes, &case.subject));
    assert_eq!((found.verdict, found.outcomes.len()), (Verdict::Outcomes(Extent::Proved), 1));
    assert!(found.stats.states <= 200, "{}", found.standing);
    assert!(found.standing.contains("with partial-order reduction"), "{}", found.standing);
}

#[test]
fn reduction_is_off_when_asked_and_where_it_would_be_unsound() {
    let Case { text, subject, expected } = families::independent(3, 2);
    let recovery = Question::holds(&subject, "pattern=recovery, p=v1 == 2");
    for question in
        [plain(Question::new(Outcomes, &subject)), Question::new(Reach, &subject), recovery]
    {
        let found = check(&text, question);
        assert!(found.stats.states > expected["positions"], "{}", found.standing);
        assert!(found.standing.contains("; no reduction;"), "{}", found.standing);
    }
}

/// Branches that each set their own variable, beside one that only goes round.
const BESIDE_A_LOOP: &str = "package P { private import ScalarValues::*; action def S {
    attribute a : Integer := 0; attribute b : Integer := 0; attribute spin : Integer := 0;
    fork split; merge again;
    action turn { assign spin := 1 - spin; }
    action up { assign a := 1; } action down { assign a := 0; } action other { assign b := 1; }
    first start then split; first split then again; first again then turn; first turn then again;
    first split then up; first up then down; first split then other;
} }";

#[test]
fn a_loop_cannot_put_off_a_violation_and_its_witness_is_a_shortest() {
    let question = Question::holds("P::S", "not (a == 1 and b == 1)");
    let [reduced, whole] = [question.clone(), plain(question)].map(|it| check(BESIDE_A_LOOP, it));
    assert_eq!(reduced.verdict, Verdict::Violated);
    assert_eq!((reduced.witness, reduced.standing), (whole.witness, whole.standing));
}

#[test]
fn a_violation_too_deep_for_the_plain_search_is_not_called_a_shortest() {
    let case = families::independent(12, 4);
    let found = check(&case.text, Question::holds(&case.subject, "v1 < 4 or v2 < 4 or v3 < 4"));
    assert_eq!(found.verdict, Verdict::Violated);
    assert!(found.standing.contains("a shorter run may exist"), "{}", found.standing);
}

#[test]
fn a_reduced_search_that_is_cut_claims_no_depth_of_its_own() {
    let case = families::independent(4, 4);
    let [reduced, whole] = [false, true].map(|no_reduction| {
        let mut question = Question::holds(&case.subject, "v1 < 9");
        question.options.no_reduction = no_reduction;
        let mut request = by("check", question);
        request.budget.depth = 5;
        answer(&case.text, request).conclusion
    });
    assert_eq!(reduced.verdict, Verdict::Holds(Extent::Bounded));
    assert_eq!(reduced.standing, whole.standing);
}

/// Each look at its clock takes a second.
struct Hurried(Cell<u64>);

impl Host for Hurried {
    fn elapsed_ms(&self) -> u64 {
        self.0.replace(self.0.get() + 1000)
    }

    fn progress(&mut self, _: Stats) {}
}

#[test]
fn a_deadline_does_not_hide_a_violation_beside_an_endless_count() {
    // The division keeps the count in the state.
    let workspace = load(&BESIDE_A_LOOP.replace("1 - spin", "spin + 1 + 0 / (spin + 1)"));
    let mut request = by("check", Question::holds("P::S", "b == 0"));
    request.budget.timeout_ms = Some(10_000);
    let found = workspace.answer(request, &mut Hurried(Cell::new(0))).answers.remove(0).conclusion;
    assert_eq!(found.verdict, Verdict::Violated, "{}", found.standing);
}

#[test]
fn a_value_that_is_never_read_again_is_no_part_of_a_state() {
    let case = families::lost_update(4);
    let question = Question::new(Holds, &case.subject);
    let [reduced, whole] = [question.clone(), plain(question)].map(|it| check(&case.text, it));
    assert_eq!([reduced.verdict, whole.verdict], [PROVED; 2]);
    assert!(reduced.stats.states * 2 < whole.stats.states, "{}", reduced.standing);
    assert!(reduced.standing.contains("dead values"), "{}", reduced.standing);
}

#[test]
fn a_value_lives_through_a_step_that_reads_it_and_sets_it() {
    let text = "package P { private import ScalarValues::*; action def S {
        attribute x : Integer := 0; attribute y : Integer := 0;
        first start; then assign x := 1; then assign x := x + 1; then assign y := x;
    } }";
    assert_eq!(check(text, Question::holds("P::S", "y != 2")).verdict, Verdict::Violated);
}

#[test]
fn a_value_that_is_kept_is_not_said_to_be_dead() {
    let case = families::independent(2, 2);
    let found = check(&case.text, Question::holds(&case.subject, "v1 + v2 < 9"));
    assert!(found.standing.contains("; no reduction;"), "{}", found.standing);
}

fn hurried(text: &str, question: Question, seconds: u32) -> Conclusion {
    let mut request = by("check", question);
    request.budget.timeout_ms = Some(1000 * seconds);
    load(text).answer(request, &mut Hurried(Cell::new(0))).answers.remove(0).conclusion
}

#[test]
fn a_deadline_that_is_met_changes_no_answer() {
    let case = families::independent(6, 4);
    for (property, verdict) in [("v1 < 9", PROVED), ("v1 < 4 or v2 < 4", Verdict::Violated)] {
        let question = Question::holds(&case.subject, property);
        let (timed, untimed) =
            (hurried(&case.text, question.clone(), 100_000), check(&case.text, question));
        assert_eq!(
            (timed.verdict, timed.stats, timed.witness),
            (verdict, untimed.stats, untimed.witness)
        );
    }
}

#[test]
fn nor_does_it_stop_at_the_first_sensitivity() {
    let text = "package P { private import ScalarValues::*; action def S {
        attribute x : Integer := 0; attribute n : Integer := 0;
        action one { assign x := 1; } action two { assign x := 2; }
        action count { if x == 1 { while n < 300 { assign n := n + 1; } } }
    } }";
    let found = hurried(text, Question::new(Sensitive, "P::S"), 100_000);
    assert!(found.summary.ends_with("decides `x` and `n`"), "{}", found.summary);
}

#[test]
fn a_deadline_does_not_hide_an_error_either() {
    let endless = BESIDE_A_LOOP.replace("1 - spin", "spin + 1 + 0 / (spin + 1)");
    let failing = endless.replace("assign a := 0;", "assign b := 1 / (a - 1);");
    let found = hurried(&failing, Question::holds("P::S", "a + b < 3"), 10);
    assert_eq!(found.verdict, Verdict::Failed, "{}", found.standing);
}

#[test]
fn the_search_for_a_shorter_witness_leaves_a_proof_beside_it_alone() {
    let claims = "assert constraint low { v1 < 2 } assert constraint bounded { v1 < 9 }
        attribute def Go; action go { send new Go(); then accept Go; } attribute v1";
    let answers =
        verify(&families::independent(3, 2).text.replacen("attribute v1", claims, 1)).answers;
    let [low, bounded] = [0, 1].map(|it| &answers[it].conclusion);
    assert_eq!([low.verdict, bounded.verdict], [Verdict::Violated, PROVED]);
    assert!(bounded.standing.contains("with partial-order reduction"), "{}", bounded.standing);
}

#[test]
fn a_reduced_search_that_runs_out_of_time_has_only_observed() {
    let endless = BESIDE_A_LOOP.replace("1 - spin", "spin + 1 + 0 / (spin + 1)");
    let found = hurried(&endless, Question::holds("P::S", "b < 2"), 10);
    assert_eq!(found.verdict, Verdict::Holds(Extent::Observed), "{}", found.standing);
    assert_eq!(found.reason.as_deref(), Some("time ran out; raise --timeout"));
}

#[test]
fn a_violation_that_only_the_reduced_search_reaches_is_kept() {
    // The send is cut, so the plain search is tried too, and runs out of states.
    let case = families::independent(6, 4);
    let flooding = "attribute def Go; action flood { accept when v1 == 4; then send new Go(); then send new Go(); then accept Go; }";
    let text = case.text.replacen("attribute v1", &format!("{flooding} attribute v1"), 1);
    let mut request = by("check", Question::holds(&case.subject, "v1 < 4 or v2 < 4"));
    (request.budget.states, request.budget.queue) = (400, 1);
    let found = answer(&text, request).conclusion;
    assert_eq!(found.verdict, Verdict::Violated, "{}", found.standing);
    assert!(found.standing.contains("a shorter run may exist"), "{}", found.standing);
}

#[test]
fn a_deadlock_needs_no_second_search() {
    let case = families::independent(6, 4);
    let text =
        case.text.replacen("attribute v1", "action stuck { accept when false; } attribute v1", 1);
    let found = check(&text, Question::holds(&case.subject, "true"));
    assert_eq!(found.end, Some(End::Deadlock));
    assert!(found.stats.states < 100 && found.standing.contains("a shortest run"), "{found:?}");
}
