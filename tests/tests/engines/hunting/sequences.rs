//! `sequences`: random runs, shrunk.

use assay_report::{Conclusion, End, Extent, Question, QuestionKind, Request, Verdict};
use assay_tests::{answer, by, report};

use super::{PROBES, found_by, package, plan};

fn seeded(mut question: Question, seed: u64) -> Question {
    question.options.seed = seed;
    question
}

#[track_caller]
fn probe(machine: &str, seed: u64) -> Conclusion {
    let question = Question::holds(format!("Probe::{machine}"), "StaysShut");
    found_by("sequences", PROBES, seeded(question, seed))
}

#[track_caller]
fn events(found: Conclusion) -> Vec<String> {
    assert_eq!(found.verdict, Verdict::Violated, "{}", found.summary);
    found.witness.unwrap().events
}

fn of_m(body: &str) -> (String, Question) {
    (package(body), Question::new(QuestionKind::Holds, "P::M"))
}

#[test]
fn the_lock_opens_to_its_six_events_under_any_seed() {
    for seed in 0..5 {
        assert_eq!(events(probe("Lock", seed)), ["a", "b", "c", "d", "b", "a"]);
    }
}

#[test]
fn a_long_count_a_second_transition_a_timer_and_a_passing_state_are_all_seen() {
    assert_eq!(events(probe("Counter", 0)), ["tick"; 26]);
    assert_eq!(events(probe("Choice", 0)), ["go"]);
    assert_eq!(events(probe("Transient", 0)), ["go"]);
    let steps = probe("TimerOnly", 0).witness.unwrap().steps;
    assert!(steps.len() == 2 && steps[0].text.starts_with("5 [s] pass"), "{steps:?}");
}

#[test]
fn a_misspelt_attribute_is_an_error_and_no_violation() {
    let report = report(PROBES, by("sequences", Question::holds("Probe::Counter", "Misspelt")));
    let found = &report.answers[0].conclusion;
    assert_eq!(found.verdict, Verdict::NotCovered);
    assert!(found.summary.contains("opnd"), "{}", found.summary);
}

#[test]
fn a_detour_is_replaced_by_the_move_that_it_comes_to() {
    let (text, question) = of_m(
        "state def M { attribute fuel : Integer := 3; attribute log : Integer := 0;
             assert constraint c { fuel >= 0 }
             entry; then down; state down; state up { entry assign fuel := fuel - 1; }
             transition first down accept rise if fuel > 0 then up;
             transition first down accept fill do assign fuel := 3 then down;
             transition first up accept sink do assign log := log + 1 then down;
             transition first up accept hop then up; }",
    );
    for seed in 0..10 {
        let found = found_by("sequences", &text, seeded(question.clone(), seed));
        assert_eq!(events(found), ["rise", "hop", "hop", "hop"], "seed {seed}");
    }
}

#[test]
fn it_goes_deep_where_check_cannot_close_the_graph() {
    let (text, question) = of_m(
        "state def M { attribute a : Integer := 0; attribute b : Integer := 0;
             assert constraint c { a < 60 or b < 0 }
             entry; then s; state s;
             transition first s accept aside do assign b := b + 1 then s;
             transition first s accept up do assign a := a + 1 then s;
             transition first s accept reset do assign a := 0 then s; }",
    );
    let mut request = Request::of(question);
    (request.budget.states, request.budget.solver_timeout_ms) = (500, 0);
    let answer = answer(&text, request);
    assert!(plan(&answer).ends_with("sequences answered"), "{}", plan(&answer));
    assert_eq!(answer.results[0].verdict, Verdict::Holds(Extent::Bounded));
    assert_eq!(events(answer.conclusion), ["up"; 60]);
}

#[test]
fn payloads_and_time_are_part_of_a_sequence() {
    let (text, question) = of_m(
        "attribute def Level { attribute value : Integer; }
         state def M { attribute hit : Boolean := false; assert constraint c { not hit }
             entry; then idle; state idle; state armed; state fired { entry assign hit := true; }
             transition first idle accept level : Level if level.value > 40 then armed;
             transition first armed accept cancel then idle;
             transition first armed accept after 3 [s] then fired; }",
    );
    let steps = found_by("sequences", &text, question).witness.unwrap().steps;
    assert!(steps[0].text.starts_with("Level(value = 41)"), "{}", steps[0].text);
    assert!(steps[1].text.starts_with("3 [s] pass") && steps.len() == 3, "{steps:?}");
}

#[test]
fn finding_nothing_is_only_observed() {
    let question = Question::holds("Probe::Choice", "opened <= 1");
    let mut request = by("sequences", question);
    request.budget.runs = 50;
    let found = answer(PROBES, request).conclusion;
    assert_eq!((found.verdict, found.stats.runs), (Verdict::Holds(Extent::Observed), 50));
}

#[test]
fn an_error_of_the_behaviour_is_a_catch() {
    let (text, question) = of_m(
        "state def M { attribute n : Integer := 3; attribute q : Real := 0;
             assert constraint c { n < 9 }
             entry; then s; state s { entry assign q := 1 / n; }
             transition first s accept down do assign n := n - 1 then s; }",
    );
    let mut request = by("sequences", question);
    request.budget.runs = 20;
    let found = answer(&text, request).conclusion;
    assert_eq!((found.verdict, found.end), (Verdict::Failed, Some(End::Error)));
    assert_eq!(found.witness.unwrap().length(), 3);
}
