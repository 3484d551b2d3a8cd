//! Each benchmark family gives its closed form. `ASSAY_FULL=1` adds the runs of a million states.

use assay_report::QuestionKind::{Holds, Outcomes, Reach, Run};
use assay_report::{Conclusion, End, Extent, Question, QuestionKind, Verdict};
use assay_tests::families::{self, Case};
use assay_tests::{answer, ask, by, written};

const PROVED: Verdict = Verdict::Holds(Extent::Proved);

fn conclude(case: &Case, engine: &str, kind: QuestionKind) -> Conclusion {
    let mut request = by(engine, Question::new(kind, &case.subject));
    request.budget.listed = 2000;
    answer(&case.text, request).conclusion
}

/// The outcomes under `explore`, once they are seen to be those of `check` and of the closed form.
fn agreed_outcomes(case: &Case) -> Vec<(String, u64)> {
    let [explored, checked] = ["explore", "check"].map(|engine| conclude(case, engine, Outcomes));
    let table = |found: &Conclusion| {
        assert_eq!(found.verdict, Verdict::Outcomes(Extent::Proved), "{}", found.summary);
        assert_eq!(found.outcomes.len() as u64, case.expected["outcomes"]);
        Vec::from_iter(found.outcomes.iter().map(|it| written(&it.values)))
    };
    assert_eq!(table(&explored), table(&checked));
    assert_eq!(explored.stats.runs, case.expected["linearizations"]);
    let runs = explored.outcomes.iter().map(|it| it.runs.unwrap());
    table(&explored).into_iter().zip(runs).collect()
}

#[test]
fn the_closed_forms_are_the_known_numbers() {
    assert_eq!(families::race(3, 3).expected["linearizations"], 1680);
    assert_eq!(families::lost_update(4).expected["linearizations"], 2520);
    assert_eq!(families::counters(3, 10).expected["moves"], 2701);
    assert_eq!(families::fib(30).expected["result"], 832_040);
    assert!(families::race(10, 10).expected.is_empty());
}

#[test]
fn every_order_of_a_race_is_its_own_outcome() {
    for (n, k) in [(1, 3), (2, 2), (3, 2), (3, 3)] {
        let outcomes = agreed_outcomes(&families::race(n, k));
        assert!(outcomes.iter().all(|(_, runs)| *runs == 1));
    }
}

#[test]
fn updates_are_lost_in_the_known_proportions() {
    let outcomes = agreed_outcomes(&families::lost_update(3));
    let expected = [(1, 48), (2, 36), (3, 6)].map(|(counter, runs)| {
        (format!("counter = {counter}, seen1 = 0, seen2 = 0, seen3 = 0"), runs)
    });
    assert_eq!(outcomes, expected);
    agreed_outcomes(&families::lost_update(4));
}

#[test]
fn a_counter_with_lost_updates_never_passes_n() {
    for engine in ["explore", "check"] {
        assert_eq!(conclude(&families::lost_update(4), engine, Holds).verdict, PROVED);
    }
}

#[test]
fn independent_branches_have_one_outcome() {
    agreed_outcomes(&families::independent(4, 2));
    let outcomes = agreed_outcomes(&families::independent(3, 2));
    assert_eq!(outcomes, [("v1 = 2, v2 = 2, v3 = 2".to_owned(), 90)]);
}

#[test]
fn independent_branches_add_a_state_for_each_position() {
    let beyond_positions = |n, k| {
        let case = families::independent(n, k);
        let mut question = Question::new(Outcomes, &case.subject);
        question.options.no_reduction = true;
        answer(&case.text, by("check", question)).conclusion.stats.states
            - case.expected["positions"]
    };
    assert_eq!(beyond_positions(6, 3), beyond_positions(1, 1));
}

#[test]
fn philosophers_either_all_eat_or_deadlock() {
    for (engine, n) in [("explore", 2), ("check", 2), ("check", 5), ("auto", 4)] {
        let found = conclude(&families::philosophers(n), engine, Outcomes);
        assert_eq!((found.verdict, found.end), (Verdict::Violated, Some(End::Deadlock)));
        let outcomes = found.outcomes.iter().map(|it| (it.end, it.values["meals"].to_string()));
        let expected = [(End::Deadlock, "0".to_owned()), (End::Completed, n.to_string())];
        assert_eq!(Vec::from_iter(outcomes), expected, "{engine} {n}");
    }
}

fn assert_closes(case: &Case) {
    let found = conclude(case, "check", Holds);
    assert_eq!(found.verdict, PROVED, "{}", found.summary);
    let expected = (case.expected["states"], case.expected["moves"]);
    assert_eq!((found.stats.states, found.stats.moves), expected);
}

#[test]
fn counters_have_a_state_for_each_valuation() {
    for (n, m) in [(1, 1), (2, 3), (3, 10)] {
        assert_closes(&families::counters(n, m));
    }
}

#[test]
fn counters_end_full_by_every_path_through_their_grid() {
    let case = families::counters(2, 4);
    for (engine, runs) in [("explore", Some(20)), ("check", None)] {
        let found = conclude(&case, engine, Outcomes);
        let outcomes = found.outcomes.iter().map(|it| (it.end, written(&it.values), it.runs));
        let expected = (End::Waiting, "c1 = 3, c2 = 3".to_owned(), runs);
        assert_eq!(Vec::from_iter(outcomes), [expected]);
        assert!(found.standing.contains("discarded"), "{}", found.standing);
    }
}

#[test]
fn ring_counters_close_although_they_never_end() {
    for (n, m) in [(1, 2), (3, 7)] {
        assert_closes(&families::ring_counters(n, m));
    }
    let case = families::ring_counters(2, 2);
    let outcomes = conclude(&case, "auto", Outcomes);
    assert_eq!(outcomes.verdict, Verdict::Outcomes(Extent::Proved));
    assert_eq!(outcomes.outcomes, []);
    assert_eq!(conclude(&case, "check", Reach).verdict, Verdict::Findings(Extent::Proved));
}

#[test]
fn exploring_a_cycle_proves_nothing() {
    let found = conclude(&families::ring_counters(2, 2), "explore", Holds);
    assert_eq!(found.verdict, Verdict::Holds(Extent::Observed));
    assert!(!found.is_decided());
}

#[test]
fn calcs_give_their_closed_forms() {
    for (case, n) in [(families::fib(20), 20), (families::sum_of_squares(1000), 1000)] {
        let mut question = Question::new(Run, &case.subject);
        question.options.args = vec![n.to_string()];
        let result = &ask(&case.text, question).conclusion.values["result"];
        assert_eq!(result.text, case.expected["result"].to_string());
    }
}

#[test]
fn large_graphs_close_with_their_exact_size() {
    let is_full = std::env::var("ASSAY_FULL").is_ok_and(|value| value == "1");
    let n = if is_full { 6 } else { 4 };
    assert_closes(&families::counters(n, 10));
    assert_closes(&families::ring_counters(n, 10));
    let updates = families::lost_update(n + 1);
    let mut question = Question::new(Holds, &updates.subject);
    question.options.no_reduction = true;
    assert_eq!(answer(&updates.text, by("check", question)).conclusion.verdict, PROVED);
}
