//! What the random machines do not have: data, time, actions, systems, annotations and bad input.

use assay_analysis::Untimed;
use assay_report::temporal::{Assumption, Fairness, Modality, PropertyPattern};
use assay_report::{
    Claim, End, Extent, Question, QuestionKind, Report, Request, Severity, Status, Verdict,
};
use assay_tests::{answer, by, report, verify};

use super::{fairly, holds, machine};

const PROVED: Verdict = Verdict::Holds(Extent::Proved);

/// `b` can be left for `c`, or for `a` again.
const CHOICE: &str = "state a; state b; state c;
    transition first a then b; transition back first b then a; transition first b then c;";

fn claims(report: &Report) -> Vec<Claim> {
    let properties = report.answers.iter().filter(|it| it.question.kind == QuestionKind::Holds);
    properties.map(|answer| answer.conclusion.verdict.claim()).collect()
}

#[test]
fn a_liveness_verdict_names_its_assumption_or_that_it_has_none() {
    let property = "pattern=existence, p=state c";
    assert!(holds(CHOICE, property).standing.contains("no fairness is assumed"));
    let request = fairly("S", property, &["state b".into()], Fairness::Strong);
    let found = answer(&machine(CHOICE), request).conclusion;
    assert_eq!(found.verdict, PROVED);
    for line in [&found.summary, &found.standing] {
        assert!(line.contains("strong fairness to `state b`"), "{line}");
    }
    let line = holds("state a; state c; transition first a then c;", property).standing;
    assert!(line.contains("the graph has no cycle"), "{line}");
}

#[test]
fn fairness_leaves_a_safety_verdict_alone() {
    let request = fairly("S", "pattern=absence, p=state c", &["state b".into()], Fairness::Strong);
    let found = answer(&machine(CHOICE), request).conclusion;
    assert_eq!(
        (found.verdict, found.temporal.modality),
        (Verdict::Violated, Some(Modality::Potential))
    );
}

#[test]
fn what_the_builder_writes_is_found_by_verify() {
    let written: PropertyPattern =
        "pattern=response, p=state a, s=state c or \"x\" == \"y\"".parse().unwrap();
    let fair = Assumption { fair: "state b".into(), fairness: Fairness::Strong };
    let body = format!("{CHOICE} {}", written.annotation());
    assert_eq!(claims(&verify(&machine(&body))), [Claim::Violated]);
    let report = verify(&machine(&format!("{body} {}", fair.annotation())));
    assert_eq!((claims(&report), &report.diagnostics[..]), (vec![Claim::Holds], &[][..]));
    assert_eq!(report.answers[0].conclusion.temporal.fairness, [fair]);
}

#[test]
fn an_annotation_speaks_of_its_own_part_in_a_system() {
    let model = "private import ScalarValues::*;
        part def Lamp {
            attribute works : Boolean default true;
            exhibit state modes {
                entry; then dark; state dark; state lit;
                transition first dark if works then lit;
                @Assay::PropertyPattern { pattern = \"cover\"; p = \"state lit and works\"; }
            }
        }
        part hall { part good : Lamp; part bad : Lamp { :>> works = false; } }";
    assert_eq!(claims(&verify(model)), [Claim::Covered, Claim::Uncovered]);
    let found = report(model, Request::of(Question::holds("hall", "pattern=cover, p=state lit")));
    assert_eq!(found.diagnostics[0].code, "ambiguous-atom");
}

#[test]
fn uncovered_is_undecided_unless_cover_is_required() {
    let mut question = Question::holds("S", "pattern=cover, p=state b");
    let status =
        |question| report(&machine("state a; state b;"), Request::of(question)).status(false);
    assert_eq!(status(question.clone()), Status::Undecided);
    question.options.temporal.cover_required = true;
    assert_eq!(status(question), Status::Failed);
}

#[test]
fn a_cover_names_the_environment_that_it_needs() {
    let found =
        holds("state a; state b; transition first a accept Go then b;", "pattern=cover, p=state b");
    assert!(found.standing.contains("needs an environment that sends `Go`"), "{}", found.standing);
}

#[test]
fn a_bad_property_is_an_error_with_a_way_out_and_stops_no_other() {
    let body = "state a; state failsafe; transition abort first a accept Stop then failsafe;";
    let cases = [
        ("pattern=absence, p=state failsfe", "unknown-atom", "did you mean `failsafe`?"),
        ("pattern=absence, p=state abort", "unknown-atom", "did you mean `fires abort`?"),
        ("pattern=absence, p=trigger Go", "unknown-atom", "it has `Stop`"),
        ("pattern=absence, p=fires failsafe -> a", "unknown-atom", "no transition leads"),
        ("pattern=absence, p=state a and", "malformed-property", "an operand is missing"),
        ("pattern=absense, p=state a", "malformed-property", "choose one of absence"),
        ("pattern=recovery, p=trigger Stop", "malformed-property", "takes no `trigger`"),
        ("pattern=cover, p=level > 1", "unknown-name", "`level`"),
    ];
    for (property, code, words) in cases {
        let questions = [property, "pattern=cover, p=state a"].map(|it| Question::holds("S", it));
        let request =
            Request { ask: assay_report::Ask::Questions(questions.into()), ..Request::default() };
        let report = report(&machine(body), request);
        assert_eq!(
            (report.diagnostics[0].code.as_str(), report.diagnostics[0].severity),
            (code, Severity::Error)
        );
        assert!(
            report.answers[0].conclusion.summary.contains(words),
            "{}",
            report.answers[0].conclusion.summary
        );
        assert_eq!(claims(&report), [Claim::None, Claim::Covered]);
    }
    for fair in ["state nowhere", "everything", ""] {
        let request = fairly("S", "pattern=existence, p=state a", &[fair.into()], Fairness::Weak);
        assert_eq!(claims(&report(&machine(body), request)), [Claim::None], "{fair}");
    }
}

#[test]
fn a_bad_annotation_is_located_in_the_model() {
    for cells in ["p = \"level > 1\";", "p = \"state a\"; attribute t = \"x\";", "p = true;"] {
        let body = format!("state a; @Assay::PropertyPattern {{ pattern = \"cover\"; {cells} }}");
        let report = verify(&machine(&body));
        let error =
            report.diagnostics.iter().find(|it| it.severity == Severity::Error).expect(cells);
        assert_eq!(error.location.as_ref().unwrap().file, "model.sysml");
        assert!(!claims(&report).contains(&Claim::Covered), "{cells}");
    }
}

#[test]
fn a_condition_is_read_only_where_it_matters() {
    let body = "attribute n : Integer := 0; attribute unknown : Integer; state a; state b;
        transition first a do assign n := 2 then b;";
    assert_eq!(
        holds(body, "pattern=universality, scope=after, q=state b, p=4 / n == 2").verdict,
        PROVED
    );
    for pattern in ["cover", "recovery", "existence"] {
        assert_eq!(
            holds(body, &format!("pattern={pattern}, p=4 / n == 2")).verdict,
            Verdict::Failed
        );
        assert_eq!(
            holds(body, &format!("pattern={pattern}, p=unknown == 2")).verdict,
            Verdict::NotCovered
        );
    }
}

#[test]
fn an_error_of_the_behaviour_blocks_a_proof() {
    let body = "attribute n : Integer := 0; state a; state b;
        transition first a accept Go do assign n := 1 / n then b;";
    for pattern in ["existence, p=state a", "recovery, p=state a", "cover, p=state b"] {
        assert_eq!(holds(body, &format!("pattern={pattern}")).verdict, Verdict::Failed);
    }
}

#[test]
fn a_lasso_lets_time_pass() {
    let busy = "state a { entry; then x; state x; transition first x accept Go then x; } state b;
        transition first a accept after 5 [s] then b;";
    assert_eq!(holds(busy, "pattern=existence, p=state b").verdict, PROVED);
    assert_eq!(
        holds(busy, "pattern=absence, p=state b").temporal.modality,
        Some(Modality::Guaranteed)
    );

    let watchdog = "state a; state b; transition first a accept Go then a;
        transition first a accept after 5 [s] then b;";
    let witness = holds(watchdog, "pattern=existence, p=state b").witness.unwrap();
    let cycle = &witness.steps[witness.loop_start.unwrap() as usize..];
    assert!(cycle.iter().any(|step| step.text == "5 [s] pass"), "{cycle:?}");
}

#[test]
fn where_time_stands_still_no_claim_is_made() {
    let frozen = "state a { entry; then x; state x; transition first x then x; } state b;
        transition first a accept after 5 [s] then b;";
    for pattern in ["existence, p=state b", "cover, p=state b", "bounded-existence, p=state b, n=0"]
    {
        let found = holds(frozen, &format!("pattern={pattern}"));
        assert_eq!(found.verdict, Verdict::Vacuous(Extent::Proved), "{pattern}");
    }
}

#[test]
fn a_lasso_repeats_though_a_counter_that_cannot_matter_grows() {
    let body = "attribute n : Integer := 0; state a; state b;
        transition first a do assign n := n + 1 then a;";
    let witness = holds(body, "pattern=existence, p=state b").witness.unwrap();
    assert_eq!((witness.loop_start, witness.steps[0].values["n"].text.as_str()), (Some(0), "1"));
}

#[test]
fn a_long_lasso_lists_the_step_from_which_it_repeats() {
    let body = "attribute n : Integer := 0; state a; state b;
        transition first a if n < 700 do assign n := n + 1 then a;
        transition first a if n == 700 do assign n := 300 then a;";
    let witness = holds(body, "pattern=existence, p=state b").witness.unwrap();
    assert_eq!((witness.length(), witness.steps.len()), (701, 201));
    assert_eq!(witness.steps[witness.loop_start.unwrap() as usize].number, 301);
}

#[test]
fn a_starved_branch_of_an_action_is_named_and_fairness_lets_it_run() {
    let model = "private import ScalarValues::*; attribute def Go;
        action def Work {
            attribute stop : Boolean := false;
            action spin { while not stop { action turn; } }
            action halt { action wait accept Go; then assign stop := true; }
        }";
    let property = "pattern=response, p=node spin, s=stop";
    let mut request = Request::of(Question::holds("Work", property));
    for expected in ["trigger Go", "node halt"] {
        let found = answer(model, request).conclusion;
        let advice = &found.temporal.suggestions[0];
        assert_eq!((found.verdict, advice.starved.as_str()), (Verdict::Violated, expected));
        request = fairly("Work", property, &advice.fair, advice.fairness);
    }
    assert_eq!(answer(model, request).conclusion.verdict, PROVED);
}

#[test]
fn a_run_that_ends_in_debt_is_a_violation() {
    let found =
        holds("state a; state b; transition first a then done;", "pattern=existence, p=state b");
    assert_eq!((found.verdict, found.end), (Verdict::Violated, Some(End::Completed)));
}

#[test]
fn a_violated_constraint_has_a_modality_too() {
    let race = |bound| {
        let model = "private import ScalarValues::*;
            action def Race { attribute x : Integer := 1; assign x := x + 1; assign x := x * 10; }";
        assay_tests::ask(model, Question::holds("Race", format!("x < {bound}"))).conclusion.temporal
    };
    assert_eq!(race(11).modality, Some(Modality::Guaranteed));
    assert_eq!(race(12).contrast.unwrap().steps.last().unwrap().values["x"].text, "11");
}

#[test]
fn quantifiers_read_as_in_ctl() {
    let cases = [
        ("eventually(C)", Verdict::Covered),
        ("not eventually(C)", Verdict::Violated),
        ("not mustAlways(A or B or C)", Verdict::Uncovered),
        ("mustAlways(not (A and B)) and mustAlways(not (B and C))", PROVED),
        ("eventually(A) and eventually(C)", PROVED),
        ("eventually(A) xor eventually(C)", Verdict::Violated),
        ("mustAlways(eventually(C))", PROVED),
        ("mustAlways(eventually(A))", Verdict::Violated),
        ("mustAlways(B implies eventually(A))", PROVED),
        ("eventually(mustAlways(C))", PROVED),
        ("eventually(mustAlways(A))", Verdict::Violated),
        ("A and eventually(B)", PROVED),
    ];
    let spelled = |text: &str| {
        text.replace("mustAlways", "must")
            .replace('A', "isStateActive(a)")
            .replace('B', "isStateActive(b)")
            .replace('C', "isStateActive(c)")
            .replace("must", "mustAlways")
    };
    for (formula, verdict) in cases {
        assert_eq!(holds(CHOICE, &spelled(formula)).verdict, verdict, "{formula}");
    }
    assert_eq!(holds(CHOICE, &spelled("mustAlways(eventually(A))")).states, ["c"]);
}

#[test]
fn a_quantifier_that_cannot_be_taken_apart_is_refused() {
    let body = format!("{CHOICE} calc def Later {{ in p : Boolean; eventually(p) }}");
    assert_eq!(holds(&body, "Later(isStateActive(c))").verdict, Verdict::NotCovered);
    let guarded = "state a; state b; transition first a if eventually(true) then b;";
    assert_eq!(holds(guarded, "pattern=cover, p=state b").verdict, Verdict::NotCovered);
}

#[test]
fn one_run_is_judged_by_a_safety_annotation() {
    let body = "state a; state b; transition first a accept Go then b; transition first b accept Go then a;
        @Assay::PropertyPattern { pattern = \"bounded-existence\"; p = \"state b\"; n = 1; }";
    let run = |signals| {
        let mut question = Question::new(QuestionKind::Run, "S");
        question.options.events = vec!["Go".to_owned(); signals];
        assay_tests::ask(&machine(body), question).conclusion.verdict
    };
    assert_eq!([run(2), run(3)], [Verdict::Value, Verdict::Violated]);
}

#[test]
fn no_engine_but_check_claims_anything_of_liveness_cover_or_recovery() {
    for pattern in ["existence", "cover", "recovery"] {
        let question = Question::holds("S", format!("pattern={pattern}, p=state c"));
        let results = answer(&machine(CHOICE), by("all", question)).results;
        assert_eq!(Vec::from_iter(results.iter().map(|it| it.engine.as_str())), ["check"]);
    }
}

#[test]
fn a_witness_from_a_link_is_confirmed_only_if_it_shows_the_verdict() {
    let workspace = assay_tests::load(&machine(CHOICE));
    let ask = |property: &str, replay| {
        let request = Request { replay, ..Request::of(Question::holds("S", property)) };
        workspace.answer(request, &mut Untimed).answers.remove(0)
    };
    let properties = [
        "pattern=existence, p=state c",
        "pattern=cover, p=state c",
        "pattern=recovery, p=state a",
        "pattern=bounded-existence, p=fires back, n=1",
    ];
    let idle = ask("pattern=cover, p=state a", None).conclusion.witness;
    for property in properties {
        let witness = ask(property, None).conclusion.witness;
        assert!(ask(property, witness).replay.unwrap().confirmed, "{property}");
        assert!(!ask(property, idle.clone()).replay.unwrap().confirmed, "{property}");
    }
}

#[test]
fn a_verification_case_is_judged_on_all_runs_and_never_passed_by_one() {
    let case = |state: &str| {
        let case = format!(
            "part def Device {{ exhibit state modes : P::S; }}
            verification def Case {{
                subject device : Device;
                return verdict = VerificationCases::PassIf(P::eventually(P::isStateActive(device.modes.{state})));
            }}"
        );
        machine(&format!("{CHOICE} state d;")) + &case
    };
    assert_eq!(verify(&case("c")).status(false), Status::Passed);
    assert_eq!(claims(&verify(&case("d"))), [Claim::Violated]);
    let run = assay_tests::ask(&case("d"), Question::new(QuestionKind::Run, "Case"));
    assert_eq!(run.conclusion.verdict, Verdict::NotCovered);
}

#[test]
fn a_requirement_can_carry_a_pattern() {
    let model = machine(CHOICE)
        + "part device { exhibit state modes : P::S; }
        requirement safe { @Assay::PropertyPattern { pattern = \"absence\"; p = \"state c\"; } }
        satisfy safe by device;";
    assert_eq!(verify(&model).status(false), Status::Failed);
}

#[test]
fn a_response_can_span_the_parts_of_a_system() {
    let model = |reply: &str| {
        format!(
            "private import SI::*; attribute def Go; attribute def Ask; attribute def Reply;
            part pair {{
                part client {{ exhibit state asking {{
                    entry; then idle; state idle; state waiting;
                    transition first idle accept Go do send new Ask() to server then waiting;
                    transition first waiting accept Reply then idle;
                }} }}
                part server {{ exhibit state serving {{
                    entry; then idle; state idle; state busy;
                    transition first idle accept Ask then busy;
                    transition first busy accept after 2 [s] do send new Reply() to client then idle;
                    {reply}
                }} }}
            }}"
        )
    };
    let ask = |model: &str| {
        let property = "pattern=response, p=trigger server.Ask, s=state client.idle";
        assay_tests::ask(model, Question::holds("pair", property)).conclusion
    };
    assert_eq!(ask(&model("")).verdict, PROVED);
    let dropped = ask(&model("transition first busy accept after 2 [s] then idle;"));
    assert_eq!(
        (dropped.verdict, dropped.states.join(" ")),
        (Verdict::Violated, "client.waiting server.idle".into())
    );
}

#[test]
fn under_all_engines_a_violation_keeps_its_modality() {
    let question = Question::holds("S", "pattern=bounded-existence, p=state b, n=1");
    let found = answer(&machine(CHOICE), by("all", question));
    assert!(found.results.iter().filter(|it| it.verdict == Verdict::Violated).count() > 1);
    assert_eq!(found.conclusion.temporal.modality, Some(Modality::Potential));
}
