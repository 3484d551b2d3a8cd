//! What a verdict may say, and what keeps it from saying more.

use assay_analysis::Host;
use assay_report::QuestionKind::{Holds, Outcomes, Reach, Run, Sensitive};
use assay_report::{
    Budget, Claim, Conclusion, End, Extent, FindingCode, PlanStatus, Question, Remark, Request,
    Stats, Status, Verdict,
};
use assay_tests::{answer, ask, by, families, load, report, verify, written};

fn model(members: &str) -> String {
    format!("package P {{ private import ScalarValues::*; private import SI::*; {members} }}")
}

fn holds(members: &str, property: &str) -> Conclusion {
    ask(&model(members), Question::holds("P::S", property)).conclusion
}

fn within(budget: Budget, members: &str, question: Question) -> Conclusion {
    // A solver would go on where these budgets end.
    let budget = Budget { solver_timeout_ms: 0, ..budget };
    let request = Request { budget, ..Request::of(question) };
    answer(&model(members), request).conclusion
}

fn reached(found: &Conclusion) -> Vec<&str> {
    let reached = found.bounds.iter().filter(|bound| bound.reached);
    reached.map(|bound| bound.name.as_str()).collect()
}

const COUNTING: &str = "
    attribute def Go; attribute def Jump;
    state def S {
        attribute n : Integer := 0;
        attribute launches : Integer := 0;
        entry; then s;
        state s;
        transition first s accept Go if n < 9 do assign n := n + 1 then s;
        transition first s accept Jump if n < 5 do assign n := n + 4 then s;
    }";

const UNBOUNDED: &str = "
    attribute def Go;
    state def S {
        attribute n : Integer := 0;
        attribute lit : Boolean := false;
        entry; then s;
        state s;
        transition first s accept Go do assign n := n + 1 then s;
    }";

#[test]
fn a_violation_has_a_shortest_witness_and_shows_its_false_clause() {
    let found = holds(COUNTING, "n < 8");
    assert_eq!(found.verdict, Verdict::Violated);
    let witness = found.witness.unwrap();
    assert_eq!(witness.events, ["Jump", "Jump"]);
    let changes = witness.steps.iter().map(|step| written(&step.values));
    assert_eq!(Vec::from_iter(changes), ["n = 4", "n = 8"]);
    assert_eq!(written(&found.clauses[0].values), "n = 8");
    assert!(found.standing.contains("needs an environment that sends `Jump`;"));
}

#[test]
fn a_closed_graph_is_a_proof() {
    let found = holds(COUNTING, "n <= 9");
    assert_eq!((found.verdict, found.stats.states), (Verdict::Holds(Extent::Proved), 10));
    assert!(found.standing.contains("environment open"), "{}", found.standing);
}

#[test]
fn a_counter_that_cannot_matter_does_not_keep_a_graph_from_closing() {
    let found = holds(UNBOUNDED, "not lit");
    assert_eq!(found.verdict, Verdict::Holds(Extent::Proved));
    assert!(found.standing.contains("`n` cannot matter"), "{}", found.standing);
}

#[test]
fn a_depth_narrows_the_question_and_a_spent_budget_leaves_it_open() {
    let question = || Question::holds("P::S", "n >= 0");
    let by_depth = within(Budget { depth: 50, ..Budget::default() }, UNBOUNDED, question());
    assert_eq!(
        (by_depth.verdict, reached(&by_depth)),
        (Verdict::Holds(Extent::Bounded), vec!["depth"])
    );
    assert!(by_depth.is_decided() && by_depth.standing.contains("to depth 50"));

    let by_states = within(Budget { states: 20, ..Budget::default() }, UNBOUNDED, question());
    assert_eq!(
        (by_states.verdict, reached(&by_states)),
        (Verdict::Holds(Extent::Bounded), vec!["states"])
    );
    assert!(!by_states.is_decided() && by_states.standing.contains("to depth 19"));

    let by_memory = within(Budget { memory: 1, ..Budget::default() }, UNBOUNDED, question());
    assert_eq!(reached(&by_memory), ["memory"]);
    assert!(!by_memory.is_decided());
}

#[test]
fn a_budget_that_is_just_enough_is_not_reached() {
    let case = families::lost_update(3);
    let mut request = by("explore", Question::new(Outcomes, &case.subject));
    for (runs, extent) in [(90, Extent::Proved), (89, Extent::Observed)] {
        request.budget.runs = runs;
        assert_eq!(
            answer(&case.text, request.clone()).conclusion.verdict,
            Verdict::Outcomes(extent)
        );
    }
    let budget = Budget { states: 10, ..Budget::default() };
    let found = within(budget, COUNTING, Question::holds("P::S", "n <= 9"));
    assert_eq!(found.verdict, Verdict::Holds(Extent::Proved));
}

#[test]
fn a_timeout_keeps_what_was_searched() {
    struct Late;
    impl Host for Late {
        fn elapsed_ms(&self) -> u64 {
            10
        }
        fn progress(&mut self, _: Stats) {}
    }
    let mut request = Request::of(Question::holds("P::S", "n >= 0"));
    request.budget.timeout_ms = Some(5);
    let answer = &load(&model(UNBOUNDED)).answer(request, &mut Late).answers[0];
    assert_eq!(answer.plan[0].status, PlanStatus::Cancelled);
    let found = &answer.conclusion;
    assert_eq!(reached(found), ["timeout"]);
    assert!(!found.is_decided() && found.stats.states > 0);
}

#[test]
fn a_reachable_error_fails_the_behaviour_or_the_property() {
    let dividing = "action def S {
        attribute n : Integer := 1; attribute q : Real := 0;
        assign n := n - 1; then assign q := 1 / n;
    }";
    for found in [holds(dividing, "n <= 1"), holds(COUNTING, "1 / (n - 3) < 100")] {
        assert_eq!(found.verdict, Verdict::Failed);
        assert!(found.summary.contains("zero") && found.cause.is_some(), "{}", found.summary);
    }
    for kind in [Run, Outcomes] {
        let found = ask(&model(dividing), Question::new(kind, "P::S")).conclusion;
        assert_eq!((found.verdict, found.end), (Verdict::Failed, Some(End::Error)));
    }
}

#[test]
fn an_unvalued_guard_blocks_the_proof_and_is_no_failure() {
    let guarded = "state def S {
        attribute limit : Integer; attribute n : Integer := 0;
        assert constraint small { n == 0 }
        entry; then a; state a; state b;
        transition first a if limit > 3 do assign n := 1 then b;
    }";
    let report = verify(&model(guarded));
    for answer in &report.answers {
        assert_eq!(
            (answer.conclusion.verdict, answer.remark),
            (Verdict::NotCovered, Some(Remark::NeedsInput))
        );
        assert!(answer.conclusion.summary.contains("limit"));
    }
    assert_eq!((report.answers.len(), report.status(true)), (2, Status::Passed));
}

#[test]
fn a_requirement_whose_assumption_never_holds_is_vacuous() {
    let text = "attribute def Go; state def S {
        attribute n : Integer := 0;
        requirement r { assume constraint { n > 5 } require constraint { n < 0 } }
        entry; then s; state s;
        transition first s accept Go if n < 3 do assign n := n + 1 then s;
    }";
    assert_eq!(holds(text, "r").verdict, Verdict::Vacuous(Extent::Proved));
    let cut = within(Budget { depth: 1, ..Budget::default() }, text, Question::holds("P::S", "r"));
    assert_eq!(cut.verdict, Verdict::NotCovered);
}

#[test]
fn a_claim_is_vacuous_where_time_stands_still() {
    let spinning = "state def S {
        attribute late : Boolean := false;
        entry; then busy;
        state busy { entry; then a; state a; state b; transition first a then b; transition first b then a; }
        state over;
        transition first busy accept after 5 [s] do assign late := true then over;
    }";
    let found = holds(spinning, "not late");
    assert_eq!(found.verdict, Verdict::Vacuous(Extent::Proved));
    assert!(found.summary.contains("time stood still"));
}

const TICKING: &str = "state def S {
    attribute ticks : Integer := 0;
    entry; then a; state a;
    transition first a accept after 10 [s] do assign ticks := ticks + 1 then a;
}";

#[test]
fn the_horizon_gives_a_waiting_outcome_under_a_reached_bound() {
    let mut question = Question::new(Outcomes, "P::S");
    question.options.horizon = Some("35 [s]".to_owned());
    for engine in ["explore", "check"] {
        let found = answer(&model(TICKING), by(engine, question.clone())).conclusion;
        assert_eq!(
            (found.verdict, reached(&found)),
            (Verdict::Outcomes(Extent::Bounded), vec!["horizon"])
        );
        let outcomes = found.outcomes.iter().map(|it| (it.end, written(&it.values)));
        assert_eq!(Vec::from_iter(outcomes), [(End::Waiting, "ticks = 3".to_owned())]);
    }
}

#[test]
fn a_run_that_never_ends_says_so() {
    let budget = Budget::quick();
    let run = |members| within(budget, members, Question::new(Run, "P::S"));
    let cycling = run("state def S { entry; then a; state a; state b; state c;
        transition first a then b; transition first b then c; transition first c then b; }");
    assert!(cycling.summary.contains("it repeats the same 2 steps"), "{}", cycling.summary);
    let lasso = cycling.witness.unwrap();
    let repeated = &lasso.steps[lasso.loop_start.unwrap() as usize..];
    let mut states = Vec::from_iter(repeated.iter().map(|step| step.states.concat()));
    states.sort();
    assert_eq!(states, ["b", "c"]);

    let counting = run(TICKING);
    assert_eq!((counting.verdict, reached(&counting)), (Verdict::NotCovered, vec!["depth"]));
    let witness = counting.witness.unwrap();
    assert_eq!((witness.steps.len(), witness.length()), (200, budget.depth as usize));

    let looping =
        run("calc def S { attribute i : Integer := 0; while i >= 0 { assign i := i + 1; } i }");
    assert_eq!((looping.verdict, reached(&looping)), (Verdict::NotCovered, vec!["steps"]));
}

#[test]
fn a_checked_counter_crosses_two_to_the_sixty_fourth() {
    let text = "attribute def Go; state def S {
        attribute n : Integer := 18446744073709551614;
        entry; then s; state s;
        transition first s accept Go if n < 18446744073709551618 do assign n := n + 1 then s;
    }";
    let found = holds(text, "n > 0");
    assert_eq!((found.verdict, found.stats.states), (Verdict::Holds(Extent::Proved), 5));
    let crossed = holds(text, "n <= 2 ** 64");
    assert_eq!(written(&crossed.values), "n = 18446744073709551617");
}

#[test]
fn an_order_of_statements_that_matters_is_pointed_out() {
    let text =
        model("action def S { attribute x : Integer := 1; assign x := x + 1; assign x := x * 3; }");
    let found = ask(&text, Question::new(Outcomes, "P::S")).conclusion;
    let outcomes = found.outcomes.iter().map(|it| written(&it.values));
    assert_eq!(Vec::from_iter(outcomes), ["x = 4", "x = 6"]);
    assert_eq!(found.findings[0].code, FindingCode::StatementOrder);

    let race = families::race(2, 1);
    let found = ask(&race.text, Question::new(Outcomes, &race.subject)).conclusion;
    assert_eq!(found.findings[0].code, FindingCode::ScheduleDependent);
}

#[test]
fn so_is_one_inside_an_effect_or_an_entry() {
    let body = "{ assign x := x + 1; assign x := x * 3; }";
    let looping = "{ while x < 2 { assign x := x + 1; } assign x := x * 3; }";
    for states in [
        format!("state a; state b; transition first a do action {body} then b;"),
        format!("state a; state b; transition first a do action {looping} then b;"),
        format!("state a {{ entry action {body} }}"),
    ] {
        let text = model(&format!(
            "state def S {{ attribute x : Integer := 1; entry; then a; {states} }}"
        ));
        let found = ask(&text, Question::new(Outcomes, "P::S")).conclusion;
        assert_eq!(found.findings[0].code, FindingCode::StatementOrder, "{states}");
    }
}

#[test]
fn a_sensitivity_says_whether_there_may_be_others() {
    let racing = "action def S { attribute x : Integer := 0; attribute n : Integer := 0;
        action one { assign x := 1; } action two { assign x := 2; } }";
    let is_open = |members: &str| {
        let budget = Budget { depth: 20, ..Budget::default() };
        let found = within(budget, members, Question::new(Sensitive, "P::S"));
        assert!(found.summary.contains("the schedule decides `x`"), "{}", found.summary);
        assert!(found.standing.starts_with("sensitive (witnessed"), "{}", found.standing);
        found.standing.contains("other features may be sensitive too")
    };
    let unreadable = racing.replace("action one", "attribute u; attribute v = u + x; action one");
    let endless = racing.replace("x := 2; }", "x := 2; then while x == 1 { assign n := n + 1; } }");
    assert_eq!([racing, &unreadable, &endless].map(is_open), [false, true, true]);
}

#[test]
fn a_long_table_is_cut_short_and_counted() {
    let case = families::race(3, 2);
    let mut request = Request::of(Question::new(Outcomes, &case.subject));
    request.budget.listed = 7;
    let found = answer(&case.text, request).conclusion;
    assert_eq!((found.outcomes.len(), found.stats.outcomes), (7, 90));
    assert!(found.summary.contains("7 listed"));
}

#[test]
fn a_rounded_value_is_named_in_the_standing() {
    let text = model("calc def S { return : Real = RealFunctions::sqrt(2.0); }");
    let found = ask(&text, Question::new(Run, "P::S")).conclusion;
    assert!(found.values["result"].rounded && found.standing.contains("rounded"));
}

#[test]
fn so_is_one_that_only_steered_a_move() {
    let text = model(
        "action def S { attribute x : Integer := 2;
            if RealFunctions::sqrt(x) > 1 { assign x := 0; } }",
    );
    for engine in ["explore", "check"] {
        let found = answer(&text, by(engine, Question::new(Outcomes, "P::S"))).conclusion;
        assert!(found.standing.contains("rounded"), "{}", found.standing);
    }
}

#[test]
fn only_an_asserted_property_changes_the_status_of_verify() {
    let status = |keyword| {
        let members = format!(
            "part s {{ attribute x = 1; assert constraint ok {{ x > 0 }} {keyword} c {{ x > 2 }} }}"
        );
        let report = verify(&model(&members));
        let verdicts = Vec::from_iter(report.answers.iter().map(|it| it.conclusion.verdict));
        assert_eq!(verdicts, [Verdict::Holds(Extent::Observed), Verdict::Violated]);
        (report.answers[1].remark, report.status(false))
    };
    assert_eq!(status("constraint"), (Some(Remark::NotAsserted), Status::Passed));
    assert_eq!(status("assert constraint"), (None, Status::Failed));
}

#[test]
fn a_subject_with_no_property_is_not_said_to_hold() {
    let found = ask(&model(COUNTING), Question::new(Holds, "P::S")).conclusion;
    assert_eq!(found.verdict, Verdict::NotCovered);
}

#[test]
fn an_inherited_machine_is_that_of_the_part_through_which_it_is_named() {
    let text = model("part def D { attribute n : Integer default 0;
            exhibit state m { entry; then a; state a; state b; transition first a if n > 0 then b; } }
        part still : D; part lively : D { :>> n = 1; }");
    for (subject, state) in [("P::still::m", "a"), ("lively.m", "b")] {
        let found = ask(&text, Question::new(Run, subject));
        assert_eq!(found.question.subject, subject);
        assert!(found.conclusion.states[0].ends_with(state));
    }
}

#[test]
fn a_full_queue_is_a_bound_and_no_deadlock() {
    let flooding = "attribute def Tick; part box { state S {
        attribute lit : Boolean := false;
        entry; then a;
        state a { entry action { send new Tick() to box; then send new Tick() to box; } }
        transition first a accept Tick then a;
    } }";
    let ask = |question| within(Budget::default(), flooding, question);
    let found = ask(Question::holds("P::box::S", "not lit"));
    assert_eq!((found.verdict, reached(&found)), (Verdict::Holds(Extent::Bounded), vec!["queue"]));
    let found = ask(Question::new(Reach, "P::box::S"));
    assert_eq!((found.verdict, found.findings), (Verdict::Findings(Extent::Bounded), vec![]));
}

#[test]
fn a_queue_has_room_for_the_listed_events_beside_its_bound() {
    let with_sends = |sends| {
        let machine = format!(
            "attribute def Go; attribute def Tick; state def S {{
                entry; then a;
                state a {{ do action {{ {} }} }}
                state b;
                transition first a accept Go then b;
                transition first b accept Tick then b;
            }}",
            vec!["send new Tick();"; sends].join(" then ")
        );
        let mut question = Question::new(Outcomes, "P::S");
        question.options.events = vec!["Go".to_owned(); 3];
        within(Budget { queue: 2, ..Budget::default() }, &machine, question)
    };
    assert_eq!(reached(&with_sends(2)), [""; 0]);
    assert_eq!(reached(&with_sends(3)), ["queue"]);
}

#[test]
fn sampled_payloads_prove_nothing_and_show_no_absence() {
    let gauge = "attribute def Reading { attribute level : Integer; } state def S {
        attribute alarmed : Boolean := false;
        entry; then a; state a; state b;
        transition first a accept r : Reading if r.level * r.level == 7396 do assign alarmed := true then b;
    }";
    let found = holds(gauge, "not alarmed");
    assert_eq!(found.verdict, Verdict::Holds(Extent::Observed));
    assert!(!found.is_decided());
    let found = ask(&model(gauge), Question::new(Reach, "P::S")).conclusion;
    assert_eq!((found.verdict, found.findings), (Verdict::NotCovered, vec![]));
}

#[test]
fn an_objective_is_judged_only_where_the_case_completes() {
    let case = "analysis def S {
        attribute n : Integer := 0;
        objective enough { require constraint { n == 2 } }
        assign n := n + 1; then assign n := n + 1;
    }";
    assert_eq!(holds(case, "enough").verdict.claim(), Claim::Holds);
    assert_eq!(holds(&case.replace("== 2", "== 1"), "enough").verdict, Verdict::Violated);
}

#[test]
fn the_standing_names_an_option_only_where_it_made_a_difference() {
    let is_named = |events: &[&str]| {
        let mut question = Question::new(Run, "P::S");
        question.options.events = events.iter().map(|&it| it.to_owned()).collect();
        question.options.keep_unaccepted = true;
        let text = model(
            "attribute def Go; attribute def Stop; state def S {
            entry; then a; state a; state b;
            transition first a accept Go then b; transition first b accept Stop then a; }",
        );
        ask(&text, question).conclusion.standing.contains("--unaccepted keep")
    };
    assert_eq!([is_named(&["Go", "Stop"]), is_named(&["Stop", "Go"])], [false, true]);
}

#[test]
fn an_invalid_question_is_also_a_diagnostic() {
    let report = report(&model(COUNTING), Request::of(Question::holds("P::S", "absent < 1")));
    assert_eq!(report.answers[0].conclusion.verdict, Verdict::NotCovered);
    assert_eq!((report.diagnostics.len(), report.status(false)), (1, Status::Undecided));
    assert!(report.diagnostics[0].message.contains("`absent`"));
}
