//! What other programs say: the solver's and tools' replies, and the manifests that describe tools.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs;
use std::rc::Rc;

use assay::tools::Tools;
use assay_analysis::{Host, Solver, SolverError};
use assay_report::Stats;
use assay_report::tools::ToolFailure;
use assay_tests::load;

use crate::asking::{is_answered, report, request_of};
use crate::campaign::campaign;
use crate::mutation::Mutator;
use crate::samples::{self, Sample, example};

/// A host whose solver and tools say these things in turn, whatever they are asked.
#[derive(Clone, Default)]
struct Parrot(Rc<RefCell<VecDeque<String>>>);

impl Parrot {
    fn of(replies: &[String]) -> Self {
        Parrot(Rc::new(RefCell::new(replies.iter().cloned().collect())))
    }
}

impl Solver for Parrot {
    fn send(&mut self, _: &str, _: u32) -> Result<String, SolverError> {
        self.0.borrow_mut().pop_front().ok_or(SolverError::Timeout)
    }
}

impl Host for Parrot {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        Ok(Box::new(self.clone()))
    }

    fn call_tool(&mut self, _: &str, _: &str, _: u32) -> Result<String, ToolFailure> {
        self.0.borrow_mut().pop_front().ok_or(ToolFailure::Timeout)
    }

    fn progress(&mut self, _: Stats) {}
}

/// A host with Z3, which notes all that Z3 says.
#[derive(Default)]
struct Recorder(Rc<RefCell<Vec<String>>>);

struct Recorded(Box<dyn Solver>, Rc<RefCell<Vec<String>>>);

impl Solver for Recorded {
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError> {
        self.0.send(script, limit_ms).inspect(|it| self.1.borrow_mut().push(it.clone()))
    }
}

impl Host for Recorder {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        Ok(Box::new(Recorded(assay::z3::start()?, Rc::clone(&self.0))))
    }

    fn progress(&mut self, _: Stats) {}
}

fn is_answered_by(Sample { model, line }: &Sample, host: &mut dyn Host) -> bool {
    is_answered(&report(&load(model), request_of(line).unwrap(), host))
}

#[test]
fn a_mutated_reply_of_the_solver_is_used_or_refused() {
    let samples = [
        example("sample_or_proof", "holds --free weight --engine prove"),
        example("sample_or_proof", "holds --free weight --assume 'weight > 6' --why"),
        example("sample_or_proof", "solve --free weight --assume 'weight * weight == 2'"),
        example("conflict", "solve --free watts --free wattHours"),
        example("drone_budget", "solve --free battery.capacity --minimise battery.capacity"),
        example("variant_clash", "solve BikeShop::Bike"),
        example("keypad", "holds --engine smt"),
        example("lost_update", "outcomes --engine smt"),
        example("power_contracts", "refine"),
    ];
    let recordings = samples.map(|sample| {
        let mut recorder = Recorder::default();
        is_answered_by(&sample, &mut recorder);
        assert!(!recorder.0.borrow().is_empty(), "the solver was not asked: {}", sample.line);
        (sample, recorder.0.take())
    });
    let draw = |mutator: &mut Mutator| {
        let (sample, mut replies) = mutator.pick(&recordings).clone();
        let said = Vec::from_iter((0..replies.len()).filter(|&it| !replies[it].is_empty()));
        let (at, other) = (*mutator.pick(&said), *mutator.pick(&said));
        replies[at] = mutator.text(&replies[at], &(replies[other].clone() + " true false unknown"));
        (sample, replies)
    };
    campaign("solver-replies", 40, draw, |(sample, replies)| {
        is_answered_by(sample, &mut Parrot::of(replies))
    });
}

#[test]
fn a_mutated_reply_of_a_tool_is_used_or_refused() {
    let model = "package P { private import AnalysisTooling::*; private import ScalarValues::*;
        action a { metadata ToolExecution { toolName = \"T\"; uri = \"u\"; }
            out q : ISQ::EnergyValue { @ToolVariable; } out n : Natural[0..3] { @ToolVariable; }
            out s : String { @ToolVariable; } out b : Boolean { @ToolVariable; } } }";
    let reply = r#"{"outputs": {"q": {"value": 0.36, "unit": "kg * m ** 2 / SI::s ^ 2"},
        "n": {"value": [1, 2]}, "s": {"value": "text"}, "b": {"value": true}}}"#;
    let draw = |mutator: &mut Mutator| [mutator.json(reply, "kJ km h '°C_abs' min error")];
    campaign("tool-replies", 40, draw, |replies| {
        let report =
            report(&load(model), request_of("run P::a").unwrap(), &mut Parrot::of(replies));
        report.answers[0].conclusion.values.contains_key("q")
    });
}

/// Its program is never started.
#[test]
fn a_mutated_manifest_is_registered_or_refused() {
    let (text, folder) =
        (samples::file("core/cli/tests/cli/manifests/v1.json"), tempfile::tempdir().unwrap());
    let draw = |mutator: &mut Mutator| mutator.json(&text, &text);
    campaign("manifests", 500, draw, |text| {
        fs::write(folder.path().join("tool.json"), text).unwrap();
        Tools::load(&[folder.path().to_owned()]).is_ok()
    });
}

/// The program is always `cat`. Only what it prints and how that is read are mutated.
#[cfg(unix)]
#[test]
fn the_mutated_output_of_a_program_is_selected_from_or_refused() {
    const OUTPUTS: [(&str, &str); 4] = [
        (
            r#""json", "outputs": {"q": {"pointer": "/a/0/q", "row": 2}}"#,
            r#"{"a":[{"q":[1,2.5]}]}"#,
        ),
        (r#""csv", "outputs": {"q": {"column": "q", "row": "all"}}"#, "t,q\n1,2\n\"3\",4.5\n"),
        (r#""lines", "outputs": {"q": {"key": "q", "type": "integer"}}"#, "t: 1\nq = 2\n"),
        (r#""lines", "outputs": {"q": {"regex": "q is (\\d+)", "row": "last"}}"#, "q is 1\nq is 2"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let draw = |mutator: &mut Mutator| {
        let (reply, output) = mutator.pick(&OUTPUTS);
        let reply = format!(r#"{{"format": {reply}}}"#);
        match mutator.below(3) {
            0 => (mutator.json(&reply, &reply), (*output).to_owned()),
            _ => (reply, mutator.text(output, output)),
        }
    };
    campaign("tool-outputs", 60, draw, |(reply, output)| {
        let Ok(reply) = serde_json::from_str::<serde_json::Value>(reply) else { return false };
        let manifest = serde_json::json!({
            "toolName": "T", "executable": "cat", "invocation": { "args": ["output"] }, "reply": reply
        });
        fs::write(folder.path().join("tool.json"), manifest.to_string()).unwrap();
        fs::write(folder.path().join("output"), output).unwrap();
        let request = r#"{"toolName": "T", "uri": "", "inputs": {}}"#;
        let tools = Tools::load(&[folder.path().to_owned()]);
        tools.is_ok_and(|it| it.call("T", request, 60_000, &|| false).is_ok())
    });
}
