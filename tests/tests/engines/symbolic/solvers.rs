//! What `smt` says to a solver and to tools, and what it does when they misbehave.

use assay_analysis::{Host, Solver, SolverError, Untimed};
use assay_report::tools::ToolFailure;
use assay_report::{Answer, Question, QuestionKind, Request, Stats, Verdict, smtlib};
use assay_tests::{Solving, answer, by, families, load};

use super::{BOUNDED, PROVED, counter, freeing, model, request};

type Filter = fn(&str) -> Result<String, SolverError>;

/// Z3, with each script passed through a filter.
struct Tampering(Filter);

struct Filtered(Box<dyn Solver>, Filter);

impl Solver for Filtered {
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError> {
        self.0.send(&self.1(script)?, limit_ms)
    }
}

impl Host for Tampering {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        Ok(Box::new(Filtered(Solving.solver()?, self.0)))
    }

    fn call_tool(&mut self, _: &str, _: &str, _: u32) -> Result<String, ToolFailure> {
        Ok(r#"{ "outputs": { "y": { "value": 3 } } }"#.to_owned())
    }

    fn progress(&mut self, _: Stats) {}
}

fn on(host: &mut dyn Host, text: &str, request: Request) -> Answer {
    load(text).answer(request, host).answers.remove(0)
}

fn reason_of_smt(answer: &Answer) -> &str {
    let step = answer.plan.iter().find(|it| it.engine == "smt").unwrap();
    step.reason.as_deref().unwrap_or_default()
}

/// Leaves the solver one schedule only.
fn without_choices(script: &str) -> Result<String, SolverError> {
    let fixed = |line: &str| match line.strip_suffix(" Bool) ; a choice") {
        Some(head) => format!("{line}\n(assert {})\n", &head["(declare-const ".len()..]),
        None => format!("{line}\n"),
    };
    Ok(script.lines().map(fixed).collect())
}

#[test]
fn an_encoding_that_loses_schedules_is_caught_as_a_disagreement() {
    let case = families::race(2, 1);
    let text = &case.text;
    let question = Question::holds(&case.subject, "x != 7");
    let alone = on(&mut Tampering(without_choices), text, by("smt", question.clone()));
    assert_eq!(alone.conclusion.verdict, PROVED, "the broken encoding misses the race");

    let refereed = on(&mut Tampering(without_choices), text, by("all", question));
    assert_eq!(refereed.conclusion.verdict, Verdict::Violated);
    assert!(reason_of_smt(&refereed).contains("disagrees with `check`"));

    let outcomes = by("all", Question::new(QuestionKind::Outcomes, &case.subject));
    let refereed = on(&mut Tampering(without_choices), text, outcomes);
    assert_eq!(refereed.conclusion.verdict, Verdict::NotCovered);
    assert!(reason_of_smt(&refereed).contains("disagree"));
}

const DOUBLING: &str =
    "action def S { in k : Integer; attribute y : Integer := 0; assign y := 2 * k; }";

fn not_nine() -> Request {
    request(freeing(Question::holds("P::S", "y != 9"), &[]))
}

#[test]
fn a_violation_that_only_a_broken_encoding_has_does_not_replay() {
    assert_eq!(answer(&model(DOUBLING), not_nine()).conclusion.verdict, PROVED);
    let tripling: Filter = |script| Ok(script.replace("(* 2 ", "(* 3 "));
    let found = on(&mut Tampering(tripling), &model(DOUBLING), not_nine());
    assert_eq!(found.conclusion.verdict, Verdict::NotCovered);
    assert!(reason_of_smt(&found).contains("does not replay"));
}

#[test]
fn whatever_goes_wrong_with_the_solver_leaves_the_question_open() {
    let failures: [(Filter, &str); 4] = [
        (|_| Err(SolverError::Timeout), "ran out of time"),
        (|script| Ok(format!("(assert unheard)\n{script}")), "reported an error"),
        (|_| Ok("(echo \"perhaps\")".to_owned()), "cannot be read"),
        (|script| Ok(format!("(set-option :rlimit 1)\n{script}")), "the solver"),
    ];
    for (filter, reason) in failures {
        let found = on(&mut Tampering(filter), &model(DOUBLING), not_nine());
        assert_eq!(found.conclusion.verdict, Verdict::NotCovered);
        assert!(reason_of_smt(&found).contains(reason), "{}", reason_of_smt(&found));
    }
    let found = on(&mut Untimed, &model(DOUBLING), not_nine());
    assert_eq!(reason_of_smt(&found), "this host has no solver");
}

#[test]
fn the_deadline_keeps_the_depth_that_was_searched() {
    /// Each move takes a second.
    struct Slow(u64);
    impl Host for Slow {
        fn elapsed_ms(&self) -> u64 {
            self.0 * 1000
        }
        fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
            Solving.solver()
        }
        fn progress(&mut self, stats: Stats) {
            self.0 = stats.depth;
        }
    }
    let mut request = request(Question::holds("P::S", "n != 7"));
    request.budget.timeout_ms = Some(6000);
    let found = on(&mut Slow(0), &model(&counter(2)), request).conclusion;
    assert_eq!(found.verdict, BOUNDED);
    assert!(found.standing.contains("to depth 6") && found.standing.contains("timeout"));
}

#[test]
fn what_has_no_encoding_is_refused_by_name_and_place_before_any_query() {
    for (expression, name) in [
        ("sqrt(k + 1)", "`sqrt`"),
        ("TrigFunctions::sin(k)", "`sin`"),
        ("2 ** k", "a power"),
        ("k * sqrt(2)", "a rounded number"),
        ("size(1..k)", "`..`"),
    ] {
        let action = DOUBLING.replace("y : Integer", "y : Real").replace("2 * k", expression);
        let found = on(&mut Untimed, &model(&action), not_nine());
        assert!(reason_of_smt(&found).contains(name), "{}", reason_of_smt(&found));
        assert_eq!(found.conclusion.cause.map(|it| it.line), Some(3));
    }
}

#[test]
fn a_tool_may_give_any_output_of_its_type() {
    let text = model(
        "private import AnalysisTooling::*;
        action def Measure {
            metadata ToolExecution { toolName = \"Gauge\"; uri = \"gauge\"; }
            out level : Natural { @ToolVariable { name = \"y\"; } }
        }
        action def S {
            attribute total : Integer := 0;
            action measure : Measure; then assign total := measure.level + 1;
        }",
    );
    let found = |property| {
        let request = request(Question::holds("P::S", property));
        on(&mut Tampering(|script| Ok(script.to_owned())), &text, request)
    };
    assert_eq!(found("total >= 0").conclusion.verdict, PROVED);
    assert_eq!(found("total != 4").conclusion.verdict, Verdict::Violated);
    let unshown = found("total != 5");
    assert_eq!(unshown.conclusion.verdict, Verdict::NotCovered);
    assert!(reason_of_smt(&unshown).contains("`Gauge` does not give"));
}

#[test]
fn the_exported_script_gives_the_replies_that_it_records() {
    let text = model(&counter(1).replace(" n ", " 'n) (assert false' "));
    let mut request = request(Question::holds("P::S", "'n) (assert false' >= 0"));
    assert_eq!(smtlib([&answer(&text, request.clone())]), None);
    request.budget.smtlib = 1024;
    let found = answer(&text, request.clone());
    assert_eq!(found.conclusion.verdict, PROVED);
    let script = smtlib([&found]).unwrap();
    let verdicts = |text: &str, prefix: &str| {
        let lines = text.lines().filter_map(|line| line.strip_prefix(prefix));
        Vec::from_iter(lines.filter(|it| it.ends_with("sat")).map(str::to_owned))
    };
    let replies = Solving.solver().unwrap().send(&script, 60_000).unwrap();
    assert!(!replies.contains("error") && replies.contains("unsat"), "{replies}");
    assert_eq!(verdicts(&replies, ""), verdicts(&script, "; "));

    request.budget.smtlib = 1;
    let cut = smtlib([&answer(&text, request)]).unwrap();
    assert!(cut.len() < 1100 && cut.contains("is cut here"));
}
