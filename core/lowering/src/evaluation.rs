//! An expression from outside the model, read in it while nothing runs.

use assay_model::{ElementId, Kind, Model};
use assay_runtime::ir::{Lowered, Refusal};

use super::declared::{Declared, Memo, walk};
use super::structure::{Scope, Structure};
use super::subject;
use crate::Setup;

/// As a subject, it stands for the top level, which has no name.
const TOP_LEVEL: &str = "ScalarValues";

pub(super) fn lower(structure: &mut Structure, setup: &Setup, text: &str) -> Lowered<()> {
    let model = structure.model;
    if !setup.properties.is_empty() || !setup.events.is_empty() {
        let message = "an expression is evaluated with no property and no events";
        return Err(Refusal::invalid("misuse", message, model.place(setup.subject)));
    }
    subject::instantiate(structure, setup)?;
    let lexical = Some(setup.subject).filter(|&it| Some(it) != model.library(TOP_LEVEL));
    let written = model.expression(lexical, text).map_err(|it| Refusal::from_error(&it))?;
    let term = structure.term(Scope { instance: structure.subject, lexical }, &written)?;
    let result = structure.observable("result".into(), Ok(term), true);
    structure.program.values.push(result);
    Ok(())
}

/// Where to read an expression: at the top level, or else in a package that knows its names.
/// There are several only if they differ in what the names mean.
pub fn scopes_for(model: &Model, text: &str) -> Vec<ElementId> {
    let Err(problem) = model.expression(None, text) else {
        return Vec::from_iter(model.library(TOP_LEVEL));
    };
    let memo = Memo::default();
    let mut packages = Declared(model, &memo).user_elements();
    packages.retain(|&it| model.element(it).kind == Kind::Package);
    // If it can be read nowhere, the error that lies furthest into it is the real one.
    let mut furthest = (problem.place.span.start, model.library(TOP_LEVEL));
    let (mut scopes, mut meanings) = (Vec::new(), Vec::new());
    for (position, package) in packages.into_iter().enumerate() {
        match model.expression(Some(package), text) {
            Ok(written) => {
                let mut meaning = Vec::new();
                walk(&written, &mut |each| {
                    meaning.extend(each.target());
                    if let assay_model::ExprKind::Call(callee, _) = &each.kind {
                        meaning.extend(callee.target());
                    }
                });
                if !meanings.contains(&meaning) {
                    meanings.push(meaning);
                    scopes.push(package);
                }
            }
            Err(problem) if position == 0 || problem.place.span.start > furthest.0 => {
                furthest = (problem.place.span.start, Some(package));
            }
            Err(_) => {}
        }
    }
    if scopes.is_empty() { Vec::from_iter(furthest.1) } else { scopes }
}
