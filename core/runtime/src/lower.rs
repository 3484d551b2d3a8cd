//! From a resolved model to a `Program`.
//!
//! `structure` lowers what has a value, and `behaviour` what happens. Both work on a tree of
//! `instances`, and the whole is lowered again until a pass adds no `facts`.

mod behaviour;
mod build;
mod declared;
mod facts;
mod graph;
mod instances;
mod observables;
mod properties;
mod refusal;
mod stated;
mod statements;
mod structure;
mod subject;
mod term;

use assay_model::{Kind, Model};
use assay_report::Severity;

use self::behaviour::Activity;
use self::declared::{Declared, Nature};
use self::facts::Facts;
use self::instances::Instances;
use self::properties::Properties;
use self::refusal::Lowered;
pub use self::stated::stated_subjects;
use self::structure::Structure;
use crate::Setup;
use crate::ir::{Program, Refusal};

/// Each pass carries facts one step further, so only a long chain of dependent types needs many.
const MOST_PASSES: u32 = 64;

/// The program that answers questions about one subject.
pub fn lower(model: &Model, setup: &Setup) -> Result<Program, Refusal> {
    check_subject(Declared(model), setup)?;
    let (mut instances, mut facts) = (Instances::new(setup.subject), Facts::default());
    for _ in 0..MOST_PASSES {
        let known = facts.clone();
        let mut structure = Structure::new(model, &mut instances, &mut facts);
        let lowered = lower_once(&mut structure, setup);
        if *structure.facts == known {
            lowered?;
            return with_strictness(structure.finish(), setup);
        }
    }
    Err(Refusal::unsupported(
        "a subject whose types never settle",
        model.element(setup.subject).name_place,
    ))
}

fn check_subject(model: Declared, setup: &Setup) -> Lowered<()> {
    let (name, place) = (model.label(setup.subject), model.place(setup.subject));
    let is_bare_type =
        model.nature(setup.subject) == Nature::Scalar && model.element(setup.subject).is_definition;
    if model.nature(setup.subject) == Nature::Inert || is_bare_type {
        let help =
            "ask about a part, an action, a state, a calc, a case, a constraint or a requirement";
        return Err(Refusal::invalid(
            "not-a-subject",
            format!("`{name}` is nothing that runs or has a value"),
            place,
        )
        .with_help(help));
    }
    match (model.element(setup.subject).kind == Kind::Verification)
        .then(|| model.manual_method(setup.subject))
        .flatten()
    {
        Some(method) => Err(Refusal::not_performed(
            format!("`{name}` is verified by `{method}`, which is done on the real thing"),
            place,
        )),
        None => Ok(()),
    }
}

fn lower_once(structure: &mut Structure, setup: &Setup) -> Lowered<()> {
    subject::instantiate(structure, setup)?;
    let cast = subject::cast(structure)?;
    let behaviour = match cast.behaviours.is_empty() && setup.events.is_empty() {
        true => Ok(Activity::default()),
        false => behaviour::lower(structure, setup, &cast),
    };
    // These two run even after a refusal, which the facts that they find may lift.
    let activity = behaviour.as_ref().cloned().unwrap_or_default();
    let properties =
        Properties { structure, cast: &cast, activity: &activity }.lower(&setup.properties);
    let values = observables::lower(structure);
    behaviour?;
    (structure.program.properties, structure.program.values) = (properties?, values?);
    Ok(())
}

fn with_strictness(program: Program, setup: &Setup) -> Lowered<Program> {
    match program.warnings.iter().find(|warning| warning.lenient && setup.is_strict) {
        Some(warning) => Err(Refusal::from_error(&assay_report::Problem {
            severity: Severity::Error,
            ..warning.clone()
        })),
        None => Ok(program),
    }
}
