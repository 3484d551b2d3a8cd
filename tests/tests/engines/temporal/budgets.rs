//! What may be said of a graph that did not close.

use assay_analysis::Untimed;
use assay_report::temporal::Modality;
use assay_report::{Budget, Conclusion, Extent, Question, Request, Verdict};

use super::{holds, machine};

/// Each run passes `b`, queues two signals, waits 3 s in all, and comes back to `a`.
const ROUND: &str = "
    attribute n : Integer := 0;
    state a; state b; state c; state d; state never;
    transition first a if n < 5 do assign n := n + 1 then a;
    transition first a if n == 5 then b;
    transition first b accept after 1 [s] do action { send new Go() to this; then send new Go() to this; } then c;
    transition first c accept Go then d;
    transition first d accept after 2 [s] do assign n := 0 then a;";

/// Each is true of `ROUND`, and says that there is no run of some kind.
const CLAIMS_OF_ABSENCE: [(&str, Verdict); 7] = [
    ("pattern=cover, p=state never", Verdict::Uncovered),
    ("pattern=recovery, p=state a", Verdict::Holds(Extent::Proved)),
    ("pattern=existence, p=state a", Verdict::Holds(Extent::Proved)),
    ("pattern=existence, scope=before, p=state a, r=n == 1", Verdict::Holds(Extent::Proved)),
    ("pattern=response, p=state a, s=state d", Verdict::Holds(Extent::Proved)),
    ("pattern=absence, scope=after, p=state a, q=state never", Verdict::Vacuous(Extent::Proved)),
    ("mustAlways(eventually(isStateActive(a)))", Verdict::Holds(Extent::Proved)),
];

fn ask_within(cut: impl Fn(&mut Request, &mut Question)) -> impl Fn(&str) -> Conclusion {
    let workspace = assay_tests::load(&machine(ROUND));
    move |property| {
        let (mut request, mut question) = (Request::default(), Question::holds("S", property));
        cut(&mut request, &mut question);
        let request = Request { budget: request.budget, ..assay_tests::by("check", question) };
        workspace.answer(request, &mut Untimed).answers.remove(0).conclusion
    }
}

#[test]
fn with_a_bound_reached_nothing_is_uncovered_recoverable_guaranteed_or_live() {
    let whole = ask_within(|_, _| {});
    for (property, verdict) in CLAIMS_OF_ABSENCE {
        assert_eq!(whole(property).verdict, verdict, "{property}");
    }
    assert_eq!(whole("pattern=absence, p=n == 1").temporal.modality, Some(Modality::Guaranteed));
    type Cut = fn(&mut Request, &mut Question);
    let cuts: [(&str, Cut); 5] = [
        ("states", |request, _| request.budget.states = 4),
        ("depth", |request, _| request.budget.depth = 3),
        ("memory", |request, _| request.budget.memory = 0),
        ("queue", |request, _| request.budget.queue = 1),
        ("horizon", |_, question| question.options.horizon = Some("2 [s]".into())),
    ];
    for (bound, cut) in cuts {
        let ask = ask_within(cut);
        for (property, _) in CLAIMS_OF_ABSENCE {
            let found = ask(property);
            assert_eq!(found.verdict, Verdict::NotCovered, "{property} within {bound}");
            assert!(found.bounds.iter().any(|it| it.reached && it.name == bound), "{bound}");
        }
        assert_eq!(ask("pattern=absence, p=n == 1").temporal.modality, None, "{bound}");
    }
}

#[test]
fn a_safety_pattern_is_bounded_and_a_witness_stands_within_a_bound() {
    let ask = ask_within(|request, _| request.budget.depth = 3);
    let found = ask("pattern=precedence, p=n == 2, s=n == 1");
    assert_eq!(found.verdict, Verdict::Holds(Extent::Bounded));
    assert!(found.standing.contains("to depth 3"), "{}", found.standing);
    assert_eq!(ask("pattern=cover, p=n == 2").verdict, Verdict::Covered);
}

#[test]
fn a_near_witness_ends_the_search_of_an_endless_graph() {
    let counter = "attribute n : Integer := 0; state a;
        transition first a accept Go do assign n := n + 1 then a;";
    let found = holds(counter, "pattern=cover, p=n == 300");
    assert_eq!((found.verdict, found.witness.unwrap().length()), (Verdict::Covered, 300));
    assert!(found.stats.states < 2000 && found.bounds.iter().all(|bound| !bound.reached));
}

#[test]
fn a_count_that_outgrows_the_depth_is_bounded_though_the_graph_closes() {
    let ring = machine("state a; state b; transition first a then b; transition first b then a;");
    let question = Question::holds("S", "pattern=bounded-existence, p=state b, n=4000000000");
    let budget = Budget { depth: 500, ..Budget::default() };
    let found = assay_tests::answer(&ring, Request { budget, ..Request::of(question) }).conclusion;
    assert_eq!((found.verdict, found.stats.states), (Verdict::Holds(Extent::Bounded), 2));
}

#[test]
fn sampled_payloads_leave_a_claim_of_absence_open() {
    let dial = "attribute def Dial { attribute level : Integer; } state a; state b;
        transition first a accept d : Dial if d.level * d.level == 1522756 then b;";
    assert_eq!(holds(dial, "pattern=cover, p=state b").verdict, Verdict::NotCovered);
    assert_eq!(holds(dial, "pattern=recovery, p=state b").verdict, Verdict::NotCovered);
}
