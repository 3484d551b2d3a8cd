//! The OMG's `AnalysisAnnotation`, against a stand-in process.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use assay::threads;
use assay::tools::Tools;
use assay_report::{Answer, FindingCode, Question, QuestionKind, Request, Verdict};
use assay_tests::{corpus, load, written};
use serde_json::{Value, json};
use tempfile::TempDir;

const INPUTS: [&str; 7] = ["2 [s]", "40 [kW]", "0.5", "0.25", "1000 [kg]", "72 [km/h]", "1 [km]"];
const VARIABLES: [&str; 7] = ["deltaT", "power", "C_D", "C_F", "mass", "v0", "x0"];

/// One Euler step of a = (P/v - C_D v² - C_F m) / m, with the position in km.
const DYNAMICS: &str = r#"tee request | awk '
    function input(name) { match($0, "\"" name "\":[^,}]*"); split(substr($0, RSTART, RLENGTH), part, ":"); return part[3] }
    {
        v = input("v0"); m = input("mass"); t = input("deltaT")
        a = (input("power") / v - input("C_D") * v * v - input("C_F") * m) / m
        printf "{\"outputs\": {\"a\": {\"value\": %g, \"unit\": \"m/s^2\"}, ", a
        printf "\"v\": {\"value\": %g, \"unit\": \"m/s\"}, ", v + a * t
        printf "\"x\": {\"value\": %g, \"unit\": \"km\"}}}\n", (input("x0") + v * t) / 1000
    }'"#;

struct StandIn {
    folder: TempDir,
    model: String,
}

impl StandIn {
    fn new(name: &str, variables: &[&str], script: &str) -> Option<StandIn> {
        let example = corpus::path("omg/examples/Analysis Examples/AnalysisAnnotation.sysml")?;
        let folder = TempDir::new().unwrap();
        let manifest = json!({ "toolName": name, "version": "1", "executable": "./tool", "variables": variables });
        fs::write(folder.path().join("tool.json"), manifest.to_string()).unwrap();
        let program = folder.path().join("tool");
        fs::write(&program, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(program, fs::Permissions::from_mode(0o700)).unwrap();
        Some(StandIn { folder, model: fs::read_to_string(example).unwrap() })
    }

    fn of(script: &str) -> Option<StandIn> {
        StandIn::new("ModelCenter", &VARIABLES, script)
    }

    fn ask(&self, request: Request) -> Answer {
        let tools = Tools::load(&[self.folder.path().to_owned()]).unwrap();
        threads::answer(&load(&self.model), request, &tools, 2, Instant::now()).answers.remove(0)
    }
}

fn compute() -> Request {
    let mut question = Question::new(QuestionKind::Run, "AnalysisAnnotation::ComputeDynamics");
    question.options.args = INPUTS.map(str::to_owned).into();
    Request::of(question)
}

#[track_caller]
fn assert_no_outputs(answer: &Answer, verdict: Verdict, reason: &str) {
    let (found, step) = (&answer.conclusion, &answer.plan[1]);
    assert_eq!((found.verdict, step.engine.as_str()), (verdict, "tool:ModelCenter"));
    assert!(step.reason.as_ref().unwrap().starts_with(reason), "{step:?}");
    assert!(found.values.keys().all(|name| !name.ends_with("_out")), "{:?}", found.values);
}

#[test]
fn the_example_runs_by_the_protocol() {
    let Some(tool) = StandIn::of(DYNAMICS) else { return };
    let mut found = tool.ask(compute()).conclusion;
    found.values.retain(|name, _| name.ends_with("_out"));
    assert_eq!(
        written(&found.values),
        "a_out = 1.55 [m/s^2], v_out = 23.1 [m/s], x_out = 1040 [m]"
    );
    assert_eq!(found.verdict, Verdict::Value);
    let sent = fs::read_to_string(tool.folder.path().join("request")).unwrap();
    let sent: Value = serde_json::from_str(&sent).unwrap();
    assert_eq!(sent["uri"], "aserv://localhost/Vehicle/Equation1");
    assert_eq!(sent["inputs"]["v0"], json!({ "value": 20, "unit": "m/s" }));
    assert_eq!(sent["inputs"]["C_D"], json!({ "value": 0.5 }));
}

#[test]
fn each_failure_of_the_process_or_its_reply_fails_the_run() {
    let edited = |edit: &str| format!("{DYNAMICS} | sed '{edit}'");
    for (script, reason) in [
        (
            format!("{DYNAMICS}; echo no licence >&2; exit 3"),
            "process-failed: it exited with 3: no licence",
        ),
        ("kill -9 $$".to_owned(), "process-failed: it was ended by signal"),
        (r#"echo '{"error": "stalled"}'"#.to_owned(), "tool-error: stalled"),
        ("echo starting".to_owned(), "malformed-reply"),
        (r"printf '\377'".to_owned(), "malformed-reply"),
        (edited("s/23.1/true/"), "malformed-reply: `v` must be a number"),
        (edited("s/km/kg/"), "malformed-reply: `x` is declared as length"),
        (edited(r#"s/, "x".*/}}/"#), "missing-output: its reply has no `x`"),
        (edited(r#"s/"x"/"j": {"value": 1}, &/"#), "unknown-output: its reply has `j`"),
    ] {
        let Some(tool) = StandIn::of(&script) else { return };
        assert_no_outputs(&tool.ask(compute()), Verdict::Failed, reason);
    }
}

#[test]
fn a_tool_that_never_answers_times_out() {
    let mut request = compute();
    request.budget.tool_timeout_ms = 50;
    for script in ["sleep 600", "exec sleep 600 >&-"] {
        let Some(tool) = StandIn::of(script) else { return };
        assert_no_outputs(&tool.ask(request.clone()), Verdict::Failed, "timeout");
    }
}

#[test]
fn another_name_or_fewer_variables_start_no_process() {
    for (name, variables, verdict, reason) in [
        ("Surrogate", &VARIABLES[..], Verdict::NotCovered, "not-registered"),
        (
            "ModelCenter",
            &VARIABLES[1..],
            Verdict::Failed,
            "unknown-input: it takes no variable `deltaT`",
        ),
    ] {
        let Some(tool) = StandIn::new(name, variables, DYNAMICS) else { return };
        assert_no_outputs(&tool.ask(compute()), verdict, reason);
        assert!(!tool.folder.path().join("request").exists());
    }
}

#[test]
fn a_tool_that_answers_anew_each_time_is_observed_and_noted() {
    let Some(mut tool) = StandIn::of(&format!("{DYNAMICS} | sed \"s/23.1/$$/\"")) else { return };
    let parameters = ["dt", "whlpwr", "Cd", "Cf", "tm", "v_in", "x_in"].iter().zip(INPUTS);
    let inputs = String::from_iter(parameters.map(|(name, value)| format!("in {name} = {value};")));
    let step = format!("AnalysisAnnotation::ComputeDynamics {{ {inputs} }}");
    tool.model += &format!("action def Twice {{ action one : {step} then action two : {step} }}");
    let found = tool.ask(Request::of(Question::new(QuestionKind::Run, "Twice"))).conclusion;
    assert_eq!(
        (found.verdict, found.findings[0].code),
        (Verdict::Value, FindingCode::ToolDivergence)
    );
    assert_ne!(found.values["one.v_out"], found.values["two.v_out"]);
}
