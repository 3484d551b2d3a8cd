//! Parallel jobs give the report of one job, and spend little more.

use std::time::Instant;

use assay::threads;
use assay::tools::Tools;
use assay_analysis::{Coordinator, Event, Host, Untimed};
use assay_report::QuestionKind::{Holds, Outcomes, Sensitive};
use assay_report::{Extent, PlanStatus, Question, Request, Stats, Status, Verdict};
use assay_tests::pool::same_on_eight;
use assay_tests::{by, families, load};

/// The first branch goes wrong late and on a narrow path. The second is wide, and goes wrong at once.
const LATE_AND_EARLY: &str = "package P { private import ScalarValues::*;
    action def S {
        attribute x : Integer := 0; attribute n : Integer := 0;
        assert constraint safe { x == 0 }
        first start; then decide d;
        if true then slow; if true then wide;
        action slow {
            action a { assign n := n + 1; then assign n := n + 1; }
            action b { assign n := n * 2; then assign n := n * 2; }
        }
        then action last { if n == 2 { assign x := 1; } }
        action wide {
            assign x := 2; assign n := 1; assign n := 2; assign n := 3; assign n := 4;
        }
    }
}";

#[test]
fn the_least_witness_is_kept_though_a_later_prefix_violates_sooner() {
    let workspace = load(LATE_AND_EARLY);
    let mut request = by("explore", Question::new(Holds, "P::S"));
    let found = same_on_eight(&workspace, &request, 8).report.answers.remove(0).conclusion;
    assert_eq!((found.verdict, found.values["x"].text.as_str()), (Verdict::Violated, "1"));
    assert!(found.stats.runs >= 4, "{}", found.stats);

    let position = found.stats.runs as u32;
    for (runs, verdict) in
        [(position + 1, Verdict::Violated), (2, Verdict::Holds(Extent::Observed))]
    {
        request.budget.runs = runs;
        for batch in [8, 24, 64] {
            let report = same_on_eight(&workspace, &request, batch).report;
            assert_eq!(report.answers[0].conclusion.verdict, verdict);
        }
    }
}

#[test]
fn a_slow_first_prefix_beside_wide_siblings_wastes_a_bounded_number_of_runs() {
    let case = families::independent(4, 2);
    let mut request = by("explore", Question::new(Outcomes, &case.subject));
    request.budget.runs = 100;
    let pooled = same_on_eight(&load(&case.text), &request, 32);
    assert_eq!(pooled.report.answers[0].conclusion.stats.runs, 100);
    let made: u64 = pooled.runs.iter().sum();
    assert!((100..=100 + 8 * 32).contains(&made), "{made} of 2,520 runs");
    assert!(pooled.busiest > 1);
}

#[test]
fn every_budget_cuts_a_shared_search_where_it_cuts_a_whole_one() {
    for case in [families::race(3, 2), families::lost_update(3), families::philosophers(2)] {
        let workspace = load(&case.text);
        for kind in [Outcomes, Holds, Sensitive] {
            for (runs, states, depth) in
                [(200, 9999, 99), (37, 9999, 99), (200, 150, 99), (200, 9999, 6)]
            {
                let mut request = by("all", Question::new(kind, &case.subject));
                let budget = &mut request.budget;
                (budget.runs, budget.states, budget.depth, budget.listed) =
                    (runs, states, depth, 4);
                // `smt` shares nothing between jobs.
                budget.solver_timeout_ms = 0;
                same_on_eight(&workspace, &request, 8 + runs);
            }
        }
    }
}

#[test]
fn two_requests_at_once_on_threads_give_what_each_gives_alone() {
    let request = |kind| by("explore", Question::new(kind, "P::S"));
    let on_threads = |kind| {
        let workspace = load(LATE_AND_EARLY);
        threads::answer(&workspace, request(kind), &Tools::default(), 4, Instant::now()).answers
    };
    std::thread::scope(|scope| {
        for (kind, thread) in [Holds, Outcomes].map(|it| (it, scope.spawn(move || on_threads(it))))
        {
            let alone = load(LATE_AND_EARLY).answer(request(kind), &mut Untimed).answers;
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}

#[test]
fn no_engine_starts_after_the_deadline() {
    let case = families::lost_update(2);
    let workspace = load(&case.text);
    let mut request = by("all", Question::new(Outcomes, &case.subject));
    request.budget.timeout_ms = Some(5);
    for (jobs, statuses) in
        [(0, &[][..]), (2, &[PlanStatus::Answered, PlanStatus::Cancelled, PlanStatus::Cancelled])]
    {
        let mut coordinator = Coordinator::new(&workspace, request.clone());
        for _ in 0..jobs {
            let job = coordinator.next_job().unwrap();
            let (job, result) = (job.id, workspace.run(&job, &mut Untimed));
            coordinator.handle(Event::Finished { job, result });
        }
        coordinator.tick(5);
        assert!(coordinator.next_job().is_none() && coordinator.is_finished());
        let answer = coordinator.report().answers.remove(0);
        assert_eq!(Vec::from_iter(answer.plan.iter().map(|it| it.status)), statuses);
        assert_eq!(answer.conclusion.verdict == Verdict::Outcomes(Extent::Proved), jobs > 0);
    }
}

#[test]
fn an_engine_that_meets_the_deadline_is_cancelled_with_how_far_it_got() {
    struct Late;
    impl Host for Late {
        fn elapsed_ms(&self) -> u64 {
            10
        }
        fn progress(&mut self, _: Stats) {}
    }
    let case = families::independent(4, 2);
    let mut request = Request::of(Question::new(Outcomes, &case.subject));
    request.budget.timeout_ms = Some(5);
    let report = load(&case.text).answer(request, &mut Late);
    let plan = &report.answers[0].plan;
    assert!(plan.iter().all(|it| it.status == PlanStatus::Cancelled), "{plan:?}");
    assert!(plan[0].reason.as_ref().unwrap().starts_with("time ran out after "));
    assert_eq!(report.status(false), Status::Undecided);
}
