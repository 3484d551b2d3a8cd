//! The model's rules, each stated on a small text.

mod behaviour;
mod inheritance;
mod leniency;
mod library;
mod limits;
mod names;
mod problems;
mod units;

use assay_model::{ElementId, Expr, Model};
use assay_report::{Severity, Source};

fn load_files(files: &[(&str, &str)], strict: bool) -> Model {
    let source = |&(name, text): &(&str, &str)| Source { name: name.into(), text: text.into() };
    Model::load(&files.iter().map(source).collect::<Vec<_>>(), strict)
}

fn load(text: &str) -> Model {
    load_files(&[("model.sysml", text)], false)
}

/// Loads a text that is standard in every way.
#[track_caller]
fn clean(text: &str) -> Model {
    let model = load(text);
    assert_eq!(model.problems(), []);
    model
}

/// Loads a text that has warnings at most.
#[track_caller]
fn accepted(text: &str) -> Model {
    let model = load(text);
    let error = model.problems().iter().find(|it| it.severity == Severity::Error);
    assert_eq!(error, None);
    model
}

/// Each problem as its code and the text that it points at.
fn problems(model: &Model) -> Vec<String> {
    model.problems().iter().map(|it| format!("{} {}", it.code, model.text(it.place))).collect()
}

#[track_caller]
fn id(model: &Model, name: &str) -> ElementId {
    model.find(name).unwrap()
}

fn names(model: &Model, ids: &[ElementId]) -> Vec<String> {
    ids.iter().map(|&it| model.qualified_name(it)).collect()
}

#[track_caller]
fn value<'a>(model: &'a Model, feature: &str) -> &'a Expr {
    &model.details(id(model, feature)).value.as_ref().unwrap().expr
}

/// The qualified name of what a feature's value names.
#[track_caller]
fn meaning(model: &Model, feature: &str) -> String {
    model.qualified_name(value(model, feature).target().unwrap())
}
