//! One OpenSysML case: a model, and the JSON that says what it must give.

use std::path::Path;

use assay_analysis::Workspace;
use assay_model::{ElementId, Kind, Model};
use assay_report::{Conclusion, Question, QuestionKind, Report, Severity, Value, Values, Witness};
use assay_tests::{Solving, by, corpus};
use serde_json::Value as Json;

pub type Checked = Result<(), String>;

pub struct Case {
    pub name: String,
    pub expected: Json,
    workspace: Workspace,
    pub model: Model,
}

pub fn check(holds: bool, complaint: impl FnOnce() -> String) -> Checked {
    holds.then_some(()).ok_or_else(complaint)
}

pub fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}

pub fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

pub fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

impl Case {
    pub fn read(file: &Path) -> Self {
        let workspace = corpus::load(&[file.to_owned()]);
        let expected = std::fs::read_to_string(file.with_extension("expected.json")).unwrap();
        Case {
            name: file.file_stem().unwrap().to_str().unwrap().to_owned(),
            expected: serde_json::from_str(&expected).unwrap(),
            model: Model::load(workspace.sources(), false),
            workspace,
        }
    }

    /// The named subject, or else the first of its kind that a package declares.
    pub fn subject(&self) -> String {
        let named = [&self.expected["instantiate"], &self.expected["evaluate"]];
        if let Some(name) = named.into_iter().find_map(Json::as_str) {
            return name.to_owned();
        }
        let kind = match text(&self.expected["type"]) {
            "action" => Kind::Action,
            "state" => Kind::State,
            "constraint" => Kind::Constraint,
            "requirement" => Kind::Requirement,
            _ => Kind::Calc,
        };
        let packages = self.model.roots().iter().rev();
        let mut members = packages.flat_map(|&package| self.model.members(package));
        let is_subject = |&&each: &&ElementId| self.model.element(each).kind == kind;
        self.model.qualified_name(*members.find(is_subject).unwrap())
    }

    pub fn question(&self, kind: QuestionKind, subject: &str, events: &Json) -> Question {
        let mut question = Question::new(kind, subject);
        question.options.args = items(&self.expected["inputs"]).map(literal).collect();
        let signals = items(events).map(|event| text(&event["signal"]).to_owned());
        question.options.events = signals.collect();
        question
    }

    pub fn report(&self, engine: &str, question: Question) -> Report {
        self.workspace.answer(by(engine, question), &mut Solving)
    }

    pub fn conclude(&self, engine: &str, question: Question) -> Conclusion {
        self.report(engine, question).answers.remove(0).conclusion
    }

    /// Whether the model declares a parallel state of this name.
    pub fn is_parallel(&self, state: &str) -> bool {
        self.model.find(state).is_ok_and(|state| self.model.element(state).modifiers.is_parallel)
    }

    pub fn has_errors(&self) -> bool {
        let diagnostics = self.workspace.diagnostics();
        diagnostics.iter().any(|it| it.severity == Severity::Error)
    }
}

fn literal(value: &Json) -> String {
    value["value"].to_string()
}

/// Whether a value of ours is the expected one. An object may be any.
pub fn agrees(actual: Option<&Value>, expected: &Json) -> bool {
    let is_near = |actual: &Value| {
        let (actual, expected) = (actual.number, expected["value"].as_f64().unwrap());
        actual.is_some_and(|actual| (actual - expected).abs() <= 1e-9 * expected.abs().max(1.0))
    };
    let is_unknown = |each: &Json| each["type"] == "Unset";
    let is_object = |each: &Json| each["type"] == "Instance";
    let elements: Vec<_> = items(&expected["elements"]).collect();
    match (text(&expected["type"]), actual) {
        ("", actual) => actual.is_none_or(|it| it.text.starts_with("no value")),
        ("Unset", actual) => actual.is_none(),
        ("Instance", actual) => actual.is_none_or(|it| it.number.is_none() && it.items.is_none()),
        ("Sequence", None) => elements.iter().all(|it| is_unknown(it) || is_object(it)),
        (_, None) => false,
        ("Sequence", Some(actual)) => {
            let actual = (actual.items.as_deref()).unwrap_or(std::slice::from_ref(actual));
            let same = |(actual, expected): (&Value, &&Json)| agrees(Some(actual), expected);
            actual.len() == elements.len() && actual.iter().zip(&elements).all(same)
        }
        ("Real", Some(actual)) => is_near(actual),
        ("Quantity", Some(actual)) => {
            is_near(actual) && actual.unit == Some(text(&expected["unit"]).replace("**", "^"))
        }
        ("Variant" | "EnumLiteral", Some(actual)) => actual.text == text(&expected["value"]),
        (_, Some(actual)) => actual.text == literal(expected),
    }
}

/// A payload goes by its bare name there, and by its accept's here.
pub fn check_values(actual: &Values, owner: &str, expected: &Json) -> Checked {
    entries(expected).try_for_each(|(name, expected)| {
        let name = format!("{owner}{name}");
        let is_payload = |(path, value): (&String, &Value)| {
            path.ends_with(&format!(".{name}")) && agrees(Some(value), expected)
        };
        let exact = actual.get(&name);
        check(agrees(exact, expected) || (exact.is_none() && actual.iter().any(is_payload)), || {
            format!("`{name}` is {exact:?}, not {expected}")
        })
    })
}

/// The simple names of the states of one object.
fn simple<'s>(states: impl IntoIterator<Item = &'s String>, owner: &str) -> Vec<&'s str> {
    let own = states.into_iter().filter(|state| state.starts_with(owner));
    own.filter_map(|state| state.rsplit('.').next()).collect()
}

/// A case names one state for each region, so also a parallel state that is active in a region of another.
pub fn check_final_state(case: &Case, actual: &[String], owner: &str, expected: &Json) -> Checked {
    let Some(expected) = expected["finalState"].as_str() else {
        return Ok(());
    };
    let expected = expected.split('+').filter(|state| !case.is_parallel(state));
    let (mut actual, mut expected) = (simple(actual, owner), Vec::from_iter(expected));
    actual.sort_unstable();
    expected.sort_unstable();
    check(actual == expected, || format!("ends in {actual:?}"))
}

pub fn check_visits(witness: Option<&Witness>, owner: &str, expected: &Json) -> Checked {
    if expected["stateVisits"].is_null() {
        return Ok(());
    }
    let steps = (witness.into_iter()).flat_map(|run| [&run.start].into_iter().chain(&run.steps));
    let actual = simple(steps.flat_map(|step| &step.entered), owner);
    let expected: Vec<_> = items(&expected["stateVisits"]).map(text).collect();
    check(actual == expected, || format!("visits {actual:?}"))
}
