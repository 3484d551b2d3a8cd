//! External tools, played by a closure.

use assay_analysis::{Host, Solver, Untimed};
use assay_command::console::interpret;
use assay_report::console::{Effect, Line};
use assay_report::tools::{LONGEST_REPLY, ToolFailure};
use assay_report::{
    Answer, Extent, FindingCode, PlanStatus, Question, QuestionKind, Report, Request, RowStatus,
    Stats, Status, Verdict,
};
use assay_tests::{by, load, written};
use serde_json::{Value, json};

const HEATER: &str = include_str!("../../models/heater.sysml");

type Reply = Result<String, ToolFailure>;

/// A host whose clock moves only while a tool times out.
struct StandIn<F> {
    tool: F,
    requests: Vec<Value>,
    elapsed_ms: u64,
}

impl<F: FnMut(&Value) -> Reply> Host for StandIn<F> {
    fn elapsed_ms(&self) -> u64 {
        self.elapsed_ms
    }

    fn call_tool(&mut self, _: &str, request: &str, limit_ms: u32) -> Reply {
        let request = serde_json::from_str(request).unwrap();
        let reply = (self.tool)(&request);
        self.requests.push(request);
        if reply == Err(ToolFailure::Timeout) {
            self.elapsed_ms += u64::from(limit_ms);
        }
        reply
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        assay::z3::start()
    }

    fn progress(&mut self, _: Stats) {}
}

/// The report, and the requests that the tool got.
fn report(text: &str, request: Request, tool: impl FnMut(&Value) -> Reply) -> (Report, Vec<Value>) {
    let mut host = StandIn { tool, requests: Vec::new(), elapsed_ms: 0 };
    let workspace = load(text);
    assert_eq!(workspace.diagnostics(), []);
    (workspace.answer(request, &mut host), host.requests)
}

fn answer(text: &str, request: Request, tool: impl FnMut(&Value) -> Reply) -> Answer {
    report(text, request, tool).0.answers.remove(0)
}

fn run(subject: &str) -> Request {
    Request::of(Question::new(QuestionKind::Run, subject))
}

fn outputs(outputs: Value) -> Reply {
    Ok(json!({ "outputs": outputs }).to_string())
}

fn thermal(request: &Value) -> Reply {
    let [power, time] = ["P", "t"].map(|it| request["inputs"][it]["value"].as_f64().unwrap());
    outputs(json!({ "Q": { "value": power * time / 1000.0, "unit": "kJ" } }))
}

/// Gives 1, 2, 3 and so on, whatever it is asked.
fn counter() -> impl FnMut(&Value) -> Reply {
    let mut calls = 1..;
    move |_| outputs(json!({ "y": { "value": calls.next() } }))
}

/// A package in which the tool `T` computes the action `A`.
fn model(parameters: &str, rest: &str) -> String {
    format!(
        r#"package P {{
            private import AnalysisTooling::*; private import ScalarValues::*;
            private import ISQ::*; private import SI::*;
            action def A {{ @ToolExecution {{ toolName = "T"; uri = "u"; }} {parameters} }}
            {rest}
        }}"#
    )
}

/// The value of an output so declared, or why the reply does not give it one.
fn read(declaration: &str, given: Value) -> String {
    let text = model(&format!("out y : {declaration} {{ @ToolVariable; }}"), "");
    let found = answer(&text, run("A"), |_| outputs(json!({ "y": given }))).conclusion;
    match found.verdict {
        Verdict::Value => found.values["y"].to_string(),
        _ => found.reason.unwrap().replace("the tool `T` failed (malformed-reply): ", ""),
    }
}

fn plan(answer: &Answer) -> String {
    let steps = answer.plan.iter().map(|it| format!("{} {}", it.engine, it.status));
    Vec::from_iter(steps).join(", ")
}

#[test]
fn a_tool_is_sent_si_units_once_and_its_reply_is_converted() {
    let (report, requests) = report(HEATER, run("Budget"), thermal);
    let inputs = json!({ "P": { "value": 2000, "unit": "W" }, "t": { "value": 180, "unit": "s" } });
    assert_eq!(
        requests,
        [json!({ "toolName": "Thermal", "uri": "plant://tank/1", "inputs": inputs })]
    );
    let answer = &report.answers[0];
    assert_eq!(answer.conclusion.values["result"].to_string(), "360000 [J]");
    assert_eq!(plan(answer), "run answered, tool:Thermal answered");
    assert_eq!(report.status(false), Status::Passed);
}

#[test]
fn one_performance_is_one_call_however_often_the_run_is_replayed() {
    let (report, requests) = report(HEATER, run("tank"), thermal);
    assert_eq!(report.answers[0].conclusion.values["stored"].to_string(), "360000 [J]");
    assert_eq!(requests.len(), 1);
}

#[test]
fn a_verdict_that_rests_on_a_tool_is_at_most_observed() {
    for engine in ["check", "explore", "run"] {
        let found = answer(HEATER, by(engine, Question::holds("tank", "safe")), thermal).conclusion;
        assert_eq!(found.verdict, Verdict::Holds(Extent::Observed), "{engine}");
        assert!(found.standing.contains("it rests on the tool `Thermal`"), "{}", found.standing);
    }
    let outcomes = Request::of(Question::new(QuestionKind::Outcomes, "tank"));
    let found = answer(HEATER, outcomes, thermal).conclusion;
    assert_eq!(found.verdict, Verdict::Outcomes(Extent::Observed));
}

#[test]
fn a_violation_that_a_tool_leads_to_is_replayed_and_names_the_tool() {
    let request = by("check", Question::holds("tank", "stored < 1000 [J]"));
    let found = answer(HEATER, request, thermal).conclusion;
    assert_eq!(found.verdict, Verdict::Violated);
    assert!(found.standing.contains("the tool `Thermal`"), "{}", found.standing);
    assert!(found.witness.unwrap().steps.iter().any(|it| it.text.contains("Thermal")));
}

#[test]
fn each_failure_has_its_code_and_leaves_no_value() {
    let text = model("out y : Real { @ToolVariable; } assign y := 7;", "");
    let too_long = " ".repeat(LONGEST_REPLY) + r#"{"outputs": {"y": {"value": 1}}}"#;
    let replies = [
        ("missing-output", r#"{"outputs": {}}"#),
        ("unknown-output", r#"{"outputs": {"y": {"value": 1}, "z": {"value": 1}}}"#),
        ("tool-error", r#"{"error": "no licence"}"#),
        ("malformed-reply", ""),
        ("malformed-reply", "y = 1"),
        ("malformed-reply", "[1]"),
        ("malformed-reply", r#"{"outputs": {"y": 1}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": null}}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1, "unit": null}}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1, "units": "m"}}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1}, "y": {"value": 2}}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1, "value": 2}}}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1}}, "error": "and"}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1}}} {}"#),
        ("malformed-reply", r#"{"outputs": {"y": {"value": 1e999}}}"#),
        ("malformed-reply", &too_long),
    ];
    let replies = replies.map(|(code, reply)| (code, Ok(reply.to_owned())));
    let failures = [
        ("process-failed", Err(ToolFailure::Process("it crashed".to_owned()))),
        ("timeout", Err(ToolFailure::Timeout)),
    ];
    for (code, reply) in replies.into_iter().chain(failures) {
        let (report, requests) = report(&text, run("A"), |_| reply.clone());
        let (found, step) = (&report.answers[0].conclusion, &report.answers[0].plan[1]);
        assert_eq!((found.verdict, written(&found.values)), (Verdict::Failed, String::new()));
        assert!(found.summary.contains(&format!("`T` failed ({code})")), "{}", found.summary);
        assert_eq!(step.status, PlanStatus::NotCovered);
        assert!(step.reason.as_ref().unwrap().starts_with(code));
        assert_eq!((found.cause.as_ref().unwrap().line, requests.len()), (4, 1));
    }
}

#[test]
fn a_tool_that_is_not_registered_is_not_replaced_by_the_body() {
    let text = model("out y : Real { @ToolVariable; } assign y := 7;", "");
    let report = load(&text).answer(run("A"), &mut Untimed);
    let answer = &report.answers[0];
    assert_eq!(plan(answer), "run not-covered, tool:T refused");
    assert!(answer.conclusion.summary.contains("the tool `T` is not registered"));
    assert_eq!((answer.conclusion.values.len(), report.status(false)), (0, Status::Undecided));
}

#[test]
fn a_tool_that_no_run_reaches_is_not_needed() {
    let rest = "action def Never { attribute x : Integer := 0; if x > 0 { action a : A; } }";
    let report = load(&model("", rest)).answer(run("Never"), &mut Untimed);
    assert_eq!(plan(&report.answers[0]), "run answered, tool:T not-needed");
}

#[test]
fn the_deadline_is_no_failure_of_the_tool() {
    let mut request = run("tank");
    request.budget.timeout_ms = Some(500);
    let answer = answer(HEATER, request, |_| Err(ToolFailure::Timeout));
    assert_eq!(answer.conclusion.verdict, Verdict::NotCovered);
    assert_eq!(answer.plan[0].status, PlanStatus::Cancelled);
}

#[test]
fn an_output_takes_the_unit_of_its_kind() {
    let quantity = |kind, value: f64, unit| read(kind, json!({ "value": value, "unit": unit }));
    assert_eq!(quantity("SpeedValue", 36.0, "km/h"), "10 [m/s]");
    assert_eq!(quantity("LengthValue", 0.1, "SI::km"), "100 [m]");
    assert_eq!(quantity("LengthValue", 1.0, "ft"), "0.3048 [m]");
    assert_eq!(quantity("AccelerationValue", 2.0, "m/s^2"), "2 [m/s^2]");
    assert_eq!(quantity("ThermodynamicTemperatureValue", 20.0, "'°C_abs'"), "293.15 [K]");
    assert_eq!(quantity("MassValue", 1.0, "m"), "`y` is declared as mass, and `m` measures length");
    assert_eq!(quantity("Real", 1.0, "m"), "`y` is no quantity, and has the unit `m`");
    assert_eq!(read("MassValue", json!({ "value": 1 })), "`y` needs a unit, such as `kg`");
    for unit in ["parsnip", "", "m] + 1 [m", "m] [km"] {
        assert!(quantity("LengthValue", 1.0, unit).ends_with("the model does not know"), "{unit}");
    }
}

#[test]
fn a_parameter_does_not_hide_a_unit_from_a_tool() {
    let text = model("out m : LengthValue { @ToolVariable; }", "");
    let found = answer(&text, run("A"), |_| outputs(json!({ "m": { "value": 2, "unit": "m" } })));
    assert_eq!(written(&found.conclusion.values), "m = 2 [m]");
}

#[test]
fn an_output_must_fit_its_declaration() {
    let bare = |declaration, value| read(declaration, json!({ "value": value }));
    assert_eq!(bare("Real", json!(0.1)), "0.1");
    assert_eq!(bare("Integer", json!(3.0)), "3");
    assert_eq!(bare("Integer", json!(i64::MAX)), i64::MAX.to_string());
    assert_eq!(bare("String", json!("a\"b")), r#""a\"b""#);
    assert_eq!(bare("Boolean", json!(true)), "true");
    assert_eq!(bare("Real[1..*]", json!([1, 2.5])), "(1, 2.5)");
    for (declaration, value) in [
        ("Integer", json!(true)),
        ("Integer", json!(2.5)),
        ("Integer", json!(1e20)),
        ("Natural", json!(-1)),
        ("Real", json!("1")),
        ("Real", json!([1])),
        ("Boolean", json!(1)),
    ] {
        assert!(bare(declaration, value).starts_with("`y` must be"), "{declaration}");
    }
    assert!(bare("Real[3]", json!([1, 2])).starts_with("`y` has 2 elements"));
}

#[test]
fn inputs_are_the_annotated_parameters_that_have_values() {
    let parameters = r#"
        in unseen : Real = 1; in absent : Real[0..1] { @ToolVariable; }
        in one : Real[*] = 0.5 { @ToolVariable; } in word : String = "$(x) {y}" { @ToolVariable; }
        inout n : Integer := 2 { @ToolVariable; }"#;
    let reply = |_: &Value| outputs(json!({ "n": { "value": 3 } }));
    let (report, requests) = report(&model(parameters, ""), run("A"), reply);
    let sent =
        json!({ "one": { "value": [0.5] }, "word": { "value": "$(x) {y}" }, "n": { "value": 2 } });
    assert_eq!(requests[0]["inputs"], sent);
    assert_eq!(report.answers[0].conclusion.values["n"].text, "3");
}

#[test]
fn a_step_that_cannot_be_put_to_a_tool_is_refused_before_any_call() {
    for (parameters, reason) in [
        ("in x : Real { @ToolVariable; }", "`x` has no value"),
        (
            r#"out x : Real { @ToolVariable; } out y : Real { @ToolVariable { name = "x"; } }"#,
            "both the tool's `x`",
        ),
        ("out x { @ToolVariable; }", "a tool with `x` as a variable"),
        ("in x : Integer = 10 ** 30 { @ToolVariable; }", "JSON cannot carry"),
        ("action inner { assert constraint { false } }", "a body that a tool replaces"),
    ] {
        let found = answer(&model(parameters, ""), run("A"), |_| unreachable!()).conclusion;
        assert_eq!(found.verdict, Verdict::NotCovered);
        assert!(found.summary.contains(reason), "{}", found.summary);
    }
}

#[test]
fn the_annotation_is_refused_where_it_would_be_passed_over() {
    let tool = r#"@ToolExecution { toolName = "T"; uri = "u"; }"#;
    let rest = format!(
        "constraint def K {{ {tool} 1 < 2 }} calc def C {{ {tool} 1 + 2 }}
         state def S {{ {tool} entry; then a; state a; }}"
    );
    for subject in ["K", "C", "S"] {
        let found = answer(&model("", &rest), run(subject), |_| unreachable!()).conclusion;
        assert_eq!(found.verdict, Verdict::NotCovered);
        assert!(found.summary.contains("`ToolExecution` on a"), "{}", found.summary);
    }
}

#[test]
fn outputs_travel_by_flows_and_loops_with_one_call_for_each_performance() {
    let rest = "
        action def Chain { action a : A { in x = 1; } action b : A; flow a.y to b.x; out r = b.y; }
        action def Loop { attribute r := 1; while r < 9 { action a : A { in x = r; } then assign r := a.y; } }
        analysis def Case {
            attribute n := 1; out r = n; return = n;
            for i in 1..3 { action a : A { in x = n; } then assign n := a.y; }
        }";
    let text = model("in x : Integer { @ToolVariable; } out y : Integer { @ToolVariable; }", rest);
    let twice = |request: &Value| {
        outputs(json!({ "y": { "value": 2 * request["inputs"]["x"]["value"].as_i64().unwrap() } }))
    };
    for (subject, calls) in [("Chain", 2), ("Loop", 4), ("Case", 3)] {
        let (report, requests) = report(&text, run(subject), twice);
        let r = report.answers[0].conclusion.values["r"].number;
        assert_eq!((r, requests.len()), (Some(f64::from(1 << calls)), calls), "{subject}");
    }
}

#[test]
fn a_tool_computes_a_calc_an_effect_and_what_a_usage_adds() {
    let rest = r#"
        calc def Twice {
            @ToolExecution { toolName = "T"; uri = "u"; }
            in x : Real { @ToolVariable; } return y : Real { @ToolVariable; }
        }
        part p { attribute z : Real = Twice(Twice(3)); }
        state def S {
            attribute z : Real := 0;
            entry; then a; state a; state b;
            transition first a do action f : A { in x = 6; out y = z; } then b;
        }
        action def B { @ToolExecution { toolName = "T"; uri = "u"; } in x : Real { @ToolVariable; } }
        action more : B { in x = 6; out z : Real { @ToolVariable { name = "y"; } } }"#;
    let text = model("in x : Real { @ToolVariable; } out y : Real { @ToolVariable; }", rest);
    let twice = |request: &Value| {
        outputs(
            json!({ "y": { "value": 2.0 * request["inputs"]["x"]["value"].as_f64().unwrap() } }),
        )
    };
    for subject in ["p", "S", "more"] {
        let found = answer(&text, run(subject), twice).conclusion;
        assert_eq!(found.values.get("z").map(|it| &*it.text), Some("12"), "{}", found.summary);
    }
}

#[test]
fn two_answers_to_one_request_both_stand_and_are_noted() {
    let rest = "action def Both { action a : A; then action b : A; }";
    let text = model("out y : Integer { @ToolVariable; }", rest);
    let found = answer(&text, run("Both"), counter()).conclusion;
    assert_eq!((found.verdict, &*written(&found.values)), (Verdict::Value, "a.y = 1, b.y = 2"));
    assert_eq!(found.findings[0].code, FindingCode::ToolDivergence);
    assert!(found.findings[0].message.contains("(y = 1) and with (y = 2)"));
    let steady = answer(&text, run("Both"), |_| outputs(json!({ "y": { "value": 1 } })));
    assert_eq!(steady.conclusion.findings, []);
}

#[test]
fn a_tool_that_diverges_is_not_taken_for_a_sensitivity() {
    let rest =
        "action def Race { attribute n : Integer := 0; action a : A; action b { assign n := 1; } }";
    let text = model("out y : Integer { @ToolVariable; }", rest);
    let ask =
        |kind| answer(&text, by("explore", Question::new(kind, "Race")), counter()).conclusion;
    let [outcomes, sensitive] = [QuestionKind::Outcomes, QuestionKind::Sensitive].map(ask);
    assert_eq!(outcomes.verdict, Verdict::Outcomes(Extent::Observed));
    assert!(outcomes.findings.iter().any(|it| it.code == FindingCode::ToolDivergence));
    assert_eq!(sensitive.verdict, Verdict::NotCovered);
}

#[test]
fn a_solver_does_not_take_a_tool_to_give_all_that_its_type_allows() {
    let rest = r#"
        calc def F { @ToolExecution { toolName = "T"; uri = "u"; } return y : Integer { @ToolVariable; } }
        part p { attribute y : Integer = F(); assert constraint { y > 0 } }"#;
    let line = Line { text: "solve p --maximise y".to_owned(), ..Line::default() };
    let Effect::Ask { request, .. } = interpret(&line).effect else { panic!("it is a question") };
    let six = |_: &Value| outputs(json!({ "y": { "value": 6 } }));
    let found = answer(&model("", rest), *request, six).conclusion;
    assert_eq!(found.verdict, Verdict::NotCovered);
    assert!(found.summary.contains("what a tool gives"), "{}", found.summary);
}

#[test]
fn a_row_whose_tool_fails_is_a_row() {
    let mut question = Question::new(QuestionKind::Sweep, "Budget");
    question.options.ranges = vec![("power".into(), "1000..3000:1000 [W]".into())];
    let tool = |request: &Value| match request["inputs"]["P"]["value"] == 2000 {
        true => Ok(r#"{"error": "resonance"}"#.to_owned()),
        false => thermal(request),
    };
    let found = answer(HEATER, Request::of(question), tool).conclusion;
    let statuses = Vec::from_iter(found.rows.iter().map(|it| it.status));
    assert_eq!(statuses, [RowStatus::Ok, RowStatus::Failed, RowStatus::Violated]);
}
