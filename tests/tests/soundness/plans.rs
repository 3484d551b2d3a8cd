//! Plans, composition, and the coordinator under a host that is slow, stopped or crashing.

use assay_analysis::{
    Coordinator, Description, Engine, Event, Job, Registry, Ruling, Task, Untimed, Workspace,
};
use assay_report::QuestionKind::{Holds, Outcomes, Reach, Run, Sensitive};
use assay_report::{
    Answer, Budget, Conclusion, Extent, PlanStatus, Question, QuestionKind, Report, Request, Stats,
    Status, Strength, Verdict,
};
use assay_runtime::ir::Program;
use assay_tests::{Solving, answer, ask, by, families, load, report, verify};

const RACE: &str = "package P { private import ScalarValues::*;
    action def S {
        attribute x : Integer := 0;
        assert constraint small { x <= 2 }
        assert constraint notTwo { x != 2 }
        action one { assign x := 1; }
        action two { if x == 0 { assign x := 2; } }
    }
    calc three { return : Integer = 1 + 2; }
}";

fn plan(answer: &Answer) -> String {
    let steps = answer.plan.iter().map(|it| format!("{} {}", it.engine, it.status));
    Vec::from_iter(steps).join(", ")
}

/// Claims the same of everything.
struct Boastful(Verdict);

impl Engine for Boastful {
    fn describe(&self) -> Description {
        Description {
            name: "boastful",
            summary: "",
            questions: &[Holds],
            authority: Strength::Proved,
            bounds: &[],
        }
    }

    fn rank(&self, kind: QuestionKind, _: &Program) -> Option<u8> {
        (kind == Holds).then_some(0)
    }

    fn run(&self, _: &Task) -> Vec<Ruling> {
        vec![Ruling::claimed(self.0, Conclusion::default())]
    }
}

fn with_boast(verdict: Verdict, engine: &str, property: &str) -> Answer {
    let mut registry = Registry::standard();
    registry.register(Box::new(Boastful(verdict))).unwrap();
    let request = by(engine, Question::holds("P::S", property));
    let workspace = load(RACE).with_registry(registry);
    workspace.answer(request, &mut Untimed).answers.remove(0)
}

fn finish(workspace: &Workspace, coordinator: &mut Coordinator, job: &Job) {
    let (job, result) = (job.id, workspace.run(job, &mut Untimed));
    coordinator.handle(Event::Finished { job, result });
}

#[test]
fn auto_stops_at_a_proof_and_moves_on_from_less() {
    let case = families::lost_update(3);
    let mut request = Request::of(Question::new(Outcomes, &case.subject));
    assert_eq!(
        plan(&answer(&case.text, request.clone())),
        "explore answered, check not-needed, smt not-needed"
    );
    request.budget.runs = 5;
    let found = answer(&case.text, request);
    let verdicts = Vec::from_iter(found.results.iter().map(|it| it.verdict));
    assert_eq!(verdicts, [Extent::Observed, Extent::Proved].map(Verdict::Outcomes));
    assert_eq!(found.conclusion.verdict, Verdict::Outcomes(Extent::Proved));
}

#[test]
fn a_named_engine_that_refuses_is_not_replaced() {
    let found = answer(RACE, by("run", Question::new(Outcomes, "P::S")));
    assert_eq!(
        (plan(&found).as_str(), found.conclusion.verdict),
        ("run refused", Verdict::NotCovered)
    );
    let unknown = report(RACE, by("guess", Question::new(Outcomes, "P::S")));
    assert_eq!(unknown.diagnostics[0].code, "unknown-engine");
}

#[test]
fn all_keeps_each_result_and_claims_the_strongest() {
    let found = answer(RACE, by("all", Question::holds("P::S", "small")));
    let verdicts = Vec::from_iter(found.results.iter().map(|it| it.verdict));
    let extents =
        [Extent::Proved, Extent::Proved, Extent::Proved, Extent::Observed, Extent::Observed];
    assert_eq!(verdicts, extents.map(Verdict::Holds));
    assert_eq!(found.conclusion.verdict, Verdict::Holds(Extent::Proved));
}

#[test]
fn a_witness_refutes_a_proof_and_outranks_an_observation() {
    let refuted = with_boast(Verdict::Holds(Extent::Proved), "all", "notTwo");
    assert_eq!(refuted.conclusion.verdict, Verdict::Violated);
    assert!(plan(&refuted).starts_with("boastful not-covered, check answered"));
    assert!(refuted.results[0].standing.contains("disagrees"));

    let outranked = with_boast(Verdict::Holds(Extent::Observed), "auto", "notTwo");
    assert_eq!(outranked.conclusion.verdict, Verdict::Violated);
    assert_eq!(outranked.results[0].verdict, Verdict::Holds(Extent::Observed));
}

#[test]
fn two_proofs_that_differ_decide_nothing() {
    let found = with_boast(Verdict::Vacuous(Extent::Proved), "all", "small");
    assert_eq!(found.conclusion.verdict, Verdict::NotCovered);
}

#[test]
fn a_violation_that_was_not_replayed_counts_for_nothing() {
    let found = with_boast(Verdict::Violated, "auto", "small");
    assert_eq!(found.conclusion.verdict, Verdict::Holds(Extent::Proved));
    assert_eq!(found.results[0].verdict, Verdict::NotCovered);
}

#[test]
fn an_engine_name_is_registered_once() {
    let mut registry = Registry::default();
    let mut register = || registry.register(Box::new(Boastful(Verdict::Value))).is_ok();
    assert_eq!([register(), register()], [true, false]);
}

#[test]
fn engines_are_kept_in_name_order_and_registries_do_not_share_them() {
    let names =
        |registry: &Registry| Vec::from_iter(registry.descriptions().iter().map(|it| it.name));
    let (mut one, other) = (Registry::standard(), Registry::standard());
    one.register(Box::new(Boastful(Verdict::Value))).unwrap();
    assert!(names(&one).is_sorted() && names(&other).is_sorted());
    assert_eq!(names(&one), [vec!["boastful"], names(&other)].concat());
}

#[test]
fn auto_keeps_a_result_that_is_not_covered_and_goes_on() {
    let found = with_boast(Verdict::NotCovered, "auto", "small");
    assert!(plan(&found).starts_with("boastful not-covered, check answered"), "{}", plan(&found));
    let verdicts = Vec::from_iter(found.results.iter().map(|it| it.verdict));
    assert_eq!(verdicts, [Verdict::NotCovered, Verdict::Holds(Extent::Proved)]);
}

#[test]
fn a_fault_stops_the_plan_and_is_an_error() {
    let workspace = load(RACE);
    let mut coordinator =
        Coordinator::new(&workspace, Request::of(Question::holds("P::S", "small")));
    let survey = coordinator.next_job().unwrap();
    finish(&workspace, &mut coordinator, &survey);
    let job = coordinator.next_job().unwrap().id;
    coordinator.handle(Event::Crashed { job, message: "a broken contract".to_owned() });
    assert!(coordinator.next_job().is_none() && coordinator.is_finished());
    let report = coordinator.report();
    let later = &report.answers[0].plan[1..];
    assert!(!later.is_empty() && later.iter().all(|it| it.status == PlanStatus::Cancelled));
    assert_eq!(report.diagnostics[0].code, "engine-fault");
    assert_eq!(report.status(false), Status::Undecided);
}

#[test]
fn stopping_under_all_claims_only_what_the_finished_engines_earned() {
    let workspace = load(RACE);
    let mut coordinator = Coordinator::new(&workspace, by("all", Question::holds("P::S", "small")));
    let survey = coordinator.next_job().unwrap();
    finish(&workspace, &mut coordinator, &survey);
    let jobs = Vec::from_iter(std::iter::from_fn(|| coordinator.next_job()));
    let work = coordinator.report().work;
    let run = work.iter().position(|it| it.engine.as_deref() == Some("run")).unwrap();
    finish(&workspace, &mut coordinator, &jobs[run]);
    let stats = Stats { states: 3, ..Stats::default() };
    coordinator.handle(Event::Progress { job: jobs[0].id, stats });
    coordinator.cancel();
    // A proof that arrives now is not taken.
    finish(&workspace, &mut coordinator, &jobs[0]);
    let found = coordinator.report().answers.remove(0);
    assert_eq!(
        (found.conclusion.verdict, found.results.len()),
        (Verdict::Holds(Extent::Observed), 1)
    );
    assert_eq!((&*found.plan[0].engine, found.plan[0].status), ("check", PlanStatus::Cancelled));
    assert!(found.plan[0].reason.as_ref().unwrap().ends_with("after 3 states"));
}

#[test]
fn each_engine_earns_these_verdicts_and_a_reached_bound_lowers_them() {
    use Extent::{Bounded, Observed, Proved};
    let whole = Budget::default();
    let (shallow, few_runs) = (Budget { depth: 1, ..whole }, Budget { runs: 1, ..whole });
    let [small, not_two] = ["small", "notTwo"].map(|it| Question::holds("P::S", it));
    let [run, outcomes, reach, sensitive] =
        [Run, Outcomes, Reach, Sensitive].map(|it| Question::new(it, "P::S"));
    let table = [
        ("run", &run, whole, Verdict::Violated, None),
        ("run", &Question::new(Run, "P::three"), whole, Verdict::Value, None),
        ("run", &small, whole, Verdict::Holds(Observed), None),
        ("run", &run, Budget { depth: 0, ..whole }, Verdict::NotCovered, Some("depth")),
        ("explore", &small, whole, Verdict::Holds(Proved), None),
        ("explore", &small, few_runs, Verdict::Holds(Observed), Some("runs")),
        ("explore", &not_two, whole, Verdict::Violated, None),
        ("explore", &outcomes, whole, Verdict::Outcomes(Proved), None),
        ("explore", &outcomes, few_runs, Verdict::Outcomes(Observed), Some("runs")),
        ("explore", &sensitive, whole, Verdict::Sensitive, None),
        ("check", &small, whole, Verdict::Holds(Proved), None),
        ("check", &small, shallow, Verdict::Holds(Bounded), Some("depth")),
        ("check", &not_two, whole, Verdict::Violated, None),
        ("check", &outcomes, whole, Verdict::Outcomes(Proved), None),
        ("check", &reach, whole, Verdict::Findings(Proved), None),
        ("check", &reach, shallow, Verdict::Findings(Bounded), Some("depth")),
        ("check", &sensitive, whole, Verdict::Sensitive, None),
    ];
    for (engine, question, budget, verdict, bound) in table {
        let found = answer(RACE, Request { budget, ..by(engine, question.clone()) }).conclusion;
        let reached = found.bounds.iter().find(|it| it.reached).map(|it| it.name.as_str());
        assert_eq!((found.verdict, reached), (verdict, bound), "{engine}: {}", found.standing);
    }
}

#[test]
fn agreement_promotes_no_claim() {
    for extent in [Extent::Observed, Extent::Bounded] {
        let mut registry = Registry::standard();
        registry.register(Box::new(Boastful(Verdict::Holds(extent)))).unwrap();
        let mut request = by("all", Question::holds("P::S", "small"));
        (request.budget.runs, request.budget.states) = (1, 1);
        let found =
            load(RACE).with_registry(registry).answer(request, &mut Untimed).answers.remove(0);
        let earned = Vec::from_iter(found.results.iter().filter_map(|it| it.verdict.extent()));
        assert!(earned.len() >= 3, "{earned:?}");
        assert_eq!(found.conclusion.verdict.extent(), earned.into_iter().max());
        assert!(found.conclusion.verdict.extent() < Some(Extent::Proved));
    }
}

#[test]
fn the_report_does_not_depend_on_which_job_finishes_first() {
    let workspace = load(RACE);
    for engine in ["auto", "all"] {
        let request = Request { engine: engine.to_owned().into(), ..Request::default() };
        let mut coordinator = Coordinator::new(&workspace, request.clone());
        let mut out: Vec<Job> = Vec::new();
        while !coordinator.is_finished() {
            out.extend(std::iter::from_fn(|| coordinator.next_job()));
            let job: Job = through_json(&out.pop().unwrap());
            let (job, result) = (job.id, workspace.run(&job, &mut Solving));
            coordinator.handle(through_json(&Event::Finished { job, result }));
        }
        let expected: Report = through_json(&report(RACE, request));
        assert_eq!(coordinator.report(), expected);
    }
}

fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn the_question_of_an_answer_can_be_asked_again() {
    let answers = verify(RACE).answers;
    assert_eq!(answers.len(), 4);
    for stated in answers {
        assert_eq!(ask(RACE, stated.question).conclusion, stated.conclusion);
    }
}

#[test]
fn a_crash_costs_one_answer() {
    let workspace = load(RACE);
    let mut coordinator = Coordinator::new(&workspace, Request::default());
    // Two surveys come first. The next job is shared by both constraints, and then each has its own.
    while let Some(job) = coordinator.next_job() {
        match job.id.0 {
            2 | 3 => coordinator
                .handle(Event::Crashed { job: job.id, message: "out of memory".to_owned() }),
            _ => finish(&workspace, &mut coordinator, &job),
        }
    }
    let answers = coordinator.report().answers;
    assert!(answers[0].conclusion.summary.contains("crashed: out of memory"));
    assert_eq!(answers[1..], verify(RACE).answers[1..]);
}

#[test]
fn stopping_keeps_what_is_finished_and_says_how_far_the_rest_got() {
    let workspace = load(RACE);
    let mut coordinator = Coordinator::new(&workspace, Request::default());
    for _ in 0..3 {
        let job = coordinator.next_job().unwrap();
        finish(&workspace, &mut coordinator, &job);
    }
    let job = coordinator.next_job().unwrap();
    let stats = Stats { runs: 12, ..Stats::default() };
    coordinator.handle(Event::Progress { job: job.id, stats });
    assert_eq!(coordinator.report().answers[2].progress.as_ref().unwrap().stats, stats);

    coordinator.cancel();
    finish(&workspace, &mut coordinator, &job);
    assert!(coordinator.is_finished() && coordinator.next_job().is_none());
    let report = coordinator.report();
    assert_eq!(report.answers[..2], verify(RACE).answers[..2]);
    assert_eq!(plan(&report.answers[2]), "explore cancelled, check cancelled, smt cancelled");
    assert!(report.answers[2].conclusion.summary.ends_with("stopped after 12 runs"));
    assert_eq!(report.status(false), Status::Failed);
}

#[test]
fn a_witness_is_confirmed_only_if_it_replays_to_the_verdict() {
    let question = Question::holds("P::S", "notTwo");
    let witness = ask(RACE, question.clone()).conclusion.witness.unwrap();
    let is_confirmed = |text: &str, witness| {
        let request = Request { replay: Some(witness), ..Request::of(question.clone()) };
        answer(text, request).replay.unwrap().confirmed
    };
    assert!(is_confirmed(RACE, witness.clone()));
    assert!(!is_confirmed(&RACE.replace("x := 2", "x := 3"), witness.clone()));

    let mut harmless = witness.clone();
    harmless.steps.pop();
    harmless.schedule.truncate(witness.schedule.rfind(' ').unwrap());
    assert!(!is_confirmed(RACE, harmless));

    let mut impossible = witness;
    impossible.schedule += " 4000000000.9";
    assert!(!is_confirmed(RACE, impossible));
}

#[test]
fn an_engine_that_lacks_its_process_is_listed_so_and_refuses() {
    struct Absent;
    impl Engine for Absent {
        fn describe(&self) -> Description {
            Boastful(Verdict::NotCovered).describe()
        }
        fn lack(&self) -> Option<String> {
            Some("no solver found".to_owned())
        }
        fn rank(&self, _: QuestionKind, _: &Program) -> Option<u8> {
            Some(0)
        }
        fn run(&self, _: &Task) -> Vec<Ruling> {
            unreachable!("it refuses every question")
        }
    }
    let mut registry = Registry::standard();
    registry.register(Box::new(Absent)).unwrap();
    let statuses = Vec::from_iter(registry.listings(&mut Untimed).into_iter().map(|it| it.status));
    assert_eq!(statuses[..2], ["no solver found", "ready"]);
    let request = Request::of(Question::holds("P::S", "small"));
    let report = load(RACE).with_registry(registry).answer(request, &mut Untimed);
    assert_eq!(
        plan(&report.answers[0]),
        "boastful refused, check answered, smt not-needed, explore not-needed, sequences not-needed"
    );
}
