//! What makes `check` quick must change no answer: batches, threads and packing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use assay_analysis::{Crew, Host};
use assay_report::QuestionKind::{Holds, Outcomes, Sensitive};
use assay_report::{Budget, Extent, Question, QuestionKind, Request, Stats, Verdict};
use assay_tests::families;
use assay_tests::reduction::plain;
use assay_tests::{Solving, answer, by, load};

#[test]
fn a_spent_memory_budget_gives_a_bounded_answer() {
    let case = families::counters(6, 10);
    let mut request = by("check", Question::new(Holds, &case.subject));
    request.budget.memory = 1;
    let found = answer(&case.text, request).conclusion;
    assert_eq!(found.verdict, Verdict::Holds(Extent::Bounded));
    assert!(found.standing.contains("the memory bound was reached"), "{}", found.standing);
}

/// Lends every thread that is asked for, and counts them.
#[derive(Default)]
struct Lender(AtomicU32);

impl Crew for Lender {
    fn together(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut(&dyn Fn() -> bool)) {
        thread::scope(|scope| {
            lead(&|| {
                self.0.fetch_add(1, Ordering::Relaxed);
                scope.spawn(help);
                true
            })
        });
    }
}

struct Lending(Arc<Lender>);

impl Host for Lending {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn crew(&self) -> Arc<dyn Crew> {
        self.0.clone()
    }

    fn progress(&mut self, _: Stats) {}
}

#[test]
fn threads_change_nothing_in_a_report() {
    let counters = families::counters(5, 9);
    let late_error =
        counters.text.replace("c1 := c1 + 1", "c1 := c1 + 1 + 0 / (26 - c2 - c3 - c4 - c5)");
    let ask = |kind: QuestionKind, property: Option<&str>| Question {
        property: property.map(str::to_owned),
        ..Question::new(kind, &counters.subject)
    };
    let (updates, diners, all) =
        (families::lost_update(6), families::philosophers(7), Budget::default());
    for (text, question, budget) in [
        (&counters.text, ask(Holds, Some("c1 + c2 + c3 + c4 + c5 < 27")), all),
        (&counters.text, ask(Holds, None), Budget { states: 40_000, ..all }),
        (&late_error, ask(Outcomes, None), all),
        (&diners.text, Question::new(Outcomes, &diners.subject), all),
        (
            &updates.text,
            plain(Question::new(Sensitive, &updates.subject)),
            Budget { memory: 2, ..all },
        ),
    ] {
        let (workspace, lender) = (load(text), Arc::new(Lender::default()));
        let request = Request { budget, ..by("check", question) };
        let helped = workspace.answer(request.clone(), &mut Lending(lender.clone()));
        assert_eq!(helped.answers, workspace.answer(request, &mut Solving).answers);
        assert!(lender.0.load(Ordering::Relaxed) > 0, "{}", helped.answers[0].conclusion.standing);
    }
}
