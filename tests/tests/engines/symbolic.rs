//! The `smt` engine: bounded model checking, induction, and what it refuses.

mod agreement;
mod solvers;

use assay_report::QuestionKind::{Outcomes, Sensitive};
use assay_report::{Budget, Conclusion, End, Extent, Question, Request, Verdict};
use assay_tests::{answer, by, families, written};

const ACTIONS: &str = include_str!("../../cases/probes/actions.sysml");
const PROVED: Verdict = Verdict::Holds(Extent::Proved);
const BOUNDED: Verdict = Verdict::Holds(Extent::Bounded);

fn model(members: &str) -> String {
    let imports = ["ScalarValues", "SI", "RealFunctions", "SequenceFunctions", "ControlFunctions"];
    let imports = imports.map(|it| format!("private import {it}::*; ")).concat();
    format!("package P {{ {imports}\nattribute def Go; attribute def Stop;\n{members}\n}}")
}

/// A short unrolling keeps the tests quick.
fn request(question: Question) -> Request {
    Request { budget: Budget { unroll: 16, ..Budget::default() }, ..by("smt", question) }
}

#[track_caller]
fn smt(members: &str, question: Question) -> Conclusion {
    answer(&model(members), request(question)).conclusion
}

#[track_caller]
fn holds(members: &str, property: &str) -> Conclusion {
    smt(members, Question::holds("P::S", property))
}

fn freeing(mut question: Question, assumptions: &[&str]) -> Question {
    question.options.free = vec!["*".to_owned()];
    question.options.assume = assumptions.iter().map(|&it| it.to_owned()).collect();
    question
}

/// A machine that adds `step` to `n` at each signal, for ever.
fn counter(step: u32) -> String {
    format!(
        "state def S {{
            attribute n : Integer := 0;
            entry; then idle; state idle; state busy;
            transition first idle accept Go do assign n := n + {step} then busy;
            transition first busy accept Stop then idle;
        }}"
    )
}

#[test]
fn the_one_input_that_breaks_a_property_is_found_and_replays() {
    let mut question = Question::holds("A::FreeInput", "notMagic");
    question.options.free = vec!["n".to_owned()];
    let found = answer(ACTIONS, Request::of(question.clone()));
    assert_eq!(found.conclusion.verdict, Verdict::Violated);
    let witness = found.conclusion.witness.unwrap();
    assert_eq!(written(&witness.inputs), "n = 1235");
    let again = answer(ACTIONS, Request { replay: Some(witness), ..Request::of(question) });
    assert!(again.replay.unwrap().confirmed);
}

#[test]
fn assumptions_narrow_the_inputs_and_impossible_ones_prove_nothing() {
    let verdict = |assumptions| {
        let question = freeing(Question::holds("A::FreeInput", "notMagic"), assumptions);
        answer(ACTIONS, request(question)).conclusion.verdict
    };
    assert_eq!(verdict(&["n < 1235"]), PROVED);
    assert_eq!(verdict(&["n <= 1235"]), Verdict::Violated);
    assert_eq!(verdict(&["n < 0", "n > 0"]), Verdict::Vacuous(Extent::Proved));
}

#[test]
fn an_input_stays_within_its_type() {
    let verdict = |ty: &str| {
        let action = format!(
            "action def S {{ in k : {ty}; attribute y : Real := 1; assign y := 2 * k + 1; }}"
        );
        smt(&action, freeing(Question::holds("P::S", "y != -1 and y != 2"), &[])).verdict
    };
    assert_eq!(["Natural", "Integer"].map(verdict), [PROVED, Verdict::Violated]);
    let half = "action def S { in k : Real; attribute y : Real := 1; assign y := 2 * k + 1; }";
    let found = smt(half, freeing(Question::holds("P::S", "y != 2"), &[]));
    assert_eq!(written(&found.witness.unwrap().inputs), "k = 0.5");
}

#[test]
fn a_division_by_zero_is_a_failure_with_its_input() {
    let action =
        "action def S { in k : Integer; attribute y : Real := 0; assign y := 1 / (k - 7); }";
    let found = smt(action, freeing(Question::holds("P::S", "y < 2"), &[]));
    assert_eq!((found.verdict, found.end), (Verdict::Failed, Some(End::Error)));
    assert_eq!(written(&found.witness.unwrap().inputs), "k = 7");
}

#[test]
fn an_inductive_invariant_of_an_unbounded_counter_is_proved() {
    for property in ["n >= 0", "n % 2 == 0"] {
        let found = holds(&counter(2), property);
        assert_eq!(found.verdict, PROVED, "{}", found.standing);
        assert!(found.standing.contains("k-induction"), "{}", found.standing);
    }
}

#[test]
fn a_true_property_that_is_not_inductive_stays_bounded() {
    let found = holds(&counter(2), "n != 7");
    assert_eq!(found.verdict, BOUNDED);
    assert!(found.standing.contains("to depth 16") && !found.is_decided(), "{}", found.standing);
}

#[test]
fn induction_does_not_prove_what_is_false_past_the_bound() {
    assert_eq!(holds(&counter(1), "n < 100").verdict, BOUNDED);
    assert_eq!(holds(&counter(1), "1 / (100 - n) < 2").verdict, BOUNDED);
    assert_eq!(holds(&counter(1), "n < 8").witness.unwrap().length(), 15);
}

#[test]
fn auto_turns_to_induction_when_check_runs_out_of_states_or_depth() {
    let usual = Budget::default();
    for budget in [Budget { states: 100, ..usual }, Budget { depth: 100, ..usual }] {
        let request = Request { budget, ..Request::of(Question::holds("P::S", "n >= 0")) };
        let found = answer(&model(&counter(1)), request);
        let verdicts =
            Vec::from_iter(found.results.iter().map(|it| (it.engine.as_str(), it.verdict)));
        assert_eq!(verdicts, [("check", BOUNDED), ("smt", PROVED)]);
    }
}

#[test]
fn a_loop_with_a_free_bound_is_proved() {
    let action = "action def S {
        in limit : Natural; attribute i : Integer := 0;
        while i < limit { assign i := i + 1; }
    }";
    let verdict = |property| smt(action, freeing(Question::holds("P::S", property), &[])).verdict;
    assert_eq!(["i <= limit", "i < limit or i < 3"].map(verdict), [PROVED, Verdict::Violated]);
}

#[test]
fn timers_and_queues_are_no_obstacle_to_induction() {
    let system = "part def S {
        attribute sent : Integer := 0; attribute taken : Integer := 0;
        exhibit state modes { entry; then waiting; state waiting; state posted;
            transition first waiting accept after 2 [s]
                do action { assign sent := sent + 1; then send new Go(); } then posted;
            transition first posted accept Go do assign taken := sent then waiting;
        }
    }";
    let found = holds(system, "taken <= sent");
    assert_eq!(found.verdict, PROVED, "{}", found.standing);
}

#[test]
fn nothing_is_proved_where_time_may_stand_still() {
    let machine = "state def S {
        attribute late : Boolean := false;
        entry; then running;
        state running { entry; then a; state a; state b;
            transition first a then b; transition first b then a; }
        state over { entry assign late := true; }
        transition first running accept after 1 [s] then over;
    }";
    assert_eq!(holds(machine, "not late").verdict, BOUNDED);
}

#[test]
fn a_property_that_never_applies_is_vacuous() {
    let requirement = "requirement r { assume constraint { n < 0 } require constraint { n == 5 } }";
    let machine = counter(1).replace("entry;", &format!("{requirement} entry;"));
    assert_eq!(holds(&machine, "r").verdict, Verdict::Vacuous(Extent::Proved));
}

#[test]
fn a_full_queue_bounds_the_claim() {
    let machine = "state def S { entry; then s;
        state s { entry action { send new Go(); then send new Go(); } }
        transition first s accept Go then s;
    }";
    let mut request = request(Question::holds("P::S", "true"));
    request.budget.queue = 3;
    let found = answer(&model(machine), request).conclusion;
    let reached =
        Vec::from_iter(found.bounds.iter().filter(|it| it.reached).map(|it| &it.name[..]));
    assert_eq!((found.verdict, reached), (BOUNDED, vec!["queue"]));
}

#[test]
fn the_races_in_the_example_systems_are_found() {
    let link = include_str!("../../cases/models/command_link.sysml");
    let modes = include_str!("../../cases/models/satellite_modes.sysml");
    for (text, subject, property) in [
        (link, "CommandLink::mission", "atMostOnce"),
        (modes, "SatelliteModes::satellite", "noImagingInEclipse"),
    ] {
        let [smt, check] = ["smt", "check"].map(|engine| {
            let found = answer(text, by(engine, Question::holds(subject, property))).conclusion;
            (found.verdict, found.witness.map(|witness| witness.length()))
        });
        assert_eq!((smt.0, smt), (Verdict::Violated, check));
    }
}

#[test]
fn outcomes_are_enumerated_up_to_the_number_that_are_listed() {
    let case = families::race(2, 2);
    let mut request = request(Question::new(Outcomes, &case.subject));
    for (listed, extent) in [(6, Extent::Proved), (5, Extent::Observed)] {
        request.budget.listed = listed;
        let found = answer(&case.text, request.clone()).conclusion;
        assert_eq!(
            (found.verdict, found.stats.outcomes),
            (Verdict::Outcomes(extent), listed.into())
        );
    }
}

#[test]
fn moves_that_commute_still_reach_every_state() {
    let case = families::independent(3, 2);
    let found = |property| answer(&case.text, request(Question::holds(&case.subject, property)));
    assert_eq!(found("v1 + v2 + v3 <= 6").conclusion.verdict, PROVED);
    for (property, moves) in
        [("not (v1 == 0 and v3 == 2)", 3), ("not (v1 == 1 and v2 == 2 and v3 == 1)", 5)]
    {
        assert_eq!(found(property).conclusion.witness.map(|it| it.length()), Some(moves));
    }
}

#[test]
fn a_deadlock_is_found() {
    let case = families::philosophers(2);
    let found = answer(&case.text, request(Question::holds(&case.subject, "true"))).conclusion;
    assert_eq!((found.verdict, found.end), (Verdict::Violated, Some(End::Deadlock)));
}

const RACE: &str = "action def S {
    in k : Integer; attribute x : Integer := 0; attribute y : Integer := 0;
    action one { if k == 41 { assign x := x + 1; } }
    action two { assign x := x * 2; }
    action copy { assign y := k; }
}";

#[test]
fn two_copies_share_their_inputs() {
    let found = smt(RACE, freeing(Question::new(Sensitive, "P::S"), &[]));
    let [only] = &found.sensitivities[..] else { panic!("{found:?}") };
    assert_eq!((found.verdict, only.feature.as_str()), (Verdict::Sensitive, "x"));
    assert!(only.runs.iter().all(|run| written(&run.witness.inputs) == "k = 41"));

    let calm = smt(RACE, freeing(Question::new(Sensitive, "P::S"), &["k != 41"]));
    assert_eq!(calm.verdict, PROVED, "{}", calm.standing);
}

#[test]
fn a_calc_that_loops_on_an_input_is_refused_only_where_it_runs_long() {
    let members = "calc def Count { in k : Integer; attribute i : Integer := 0;
            while i < k { assign i := i + 1; } i }
        action def S { in k : Natural; attribute y : Integer := 0; assign y := Count(k); }";
    let found = |assumptions| smt(members, freeing(Question::holds("P::S", "y <= k"), assumptions));
    assert_eq!(found(&["k < 20"]).verdict, PROVED);
    let open = found(&[]);
    assert_eq!(open.verdict, Verdict::NotCovered);
    assert!(open.reason.unwrap().contains("a loop of more than 64 turns") && open.cause.is_some());
}
