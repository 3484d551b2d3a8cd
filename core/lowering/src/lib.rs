//! From a resolved model to a `Program`.
//!
//! `structure` lowers what has a value, and `behaviour` what happens. Both work on a tree of
//! `instances`, and the whole is lowered again until a pass adds no `facts`.

mod activity;
mod behaviour;
mod build;
mod cast;
mod declared;
pub mod design;
mod evaluation;
mod facts;
mod graph;
mod instances;
mod monitors;
mod observables;
mod properties;
mod setup;
mod stated;
mod statements;
mod structure;
mod subject;
mod term;
mod varied;

use assay_model::{Kind, Model};
use assay_report::Severity;
use assay_runtime::ir::{Lowered, Program, Refusal};

use self::behaviour::{Activity, Cast};
use self::declared::{Declared, Memo, Nature};
pub use self::evaluation::scopes_for;
use self::facts::Facts;
use self::instances::Instances;
use self::properties::Properties;
pub use self::setup::Setup;
pub use self::stated::{has_own_behaviour, stated_subjects};
use self::structure::Structure;
pub use self::varied::{Domain, lower_domain};

/// Each pass carries facts one step further, so only a long chain of dependent types needs many.
const MOST_PASSES: u32 = 64;

/// The program that answers questions about one subject.
pub fn lower(model: &Model, setup: &Setup) -> Result<Program, Refusal> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    if let Some(text) = &setup.expression {
        return settle(model, setup, |structure, setup| evaluation::lower(structure, setup, text));
    }
    if let Some(study) = &setup.study {
        return with_strictness(design::lower(model, setup, study)?, setup);
    }
    check_subject(model, setup)?;
    let refusal = match settle(model, setup, lower_whole) {
        Err(refusal) if !model.nature(setup.subject).is_behaviour() => refusal,
        lowered => return with_strictness(monitors::monitored(lowered?, setup), setup),
    };
    // What no behaviour can change can be judged without running any.
    let withheld = (model.changeable(), refusal.clone());
    let at_rest = settle(model, setup, |structure, setup| {
        structure.withheld = Some(withheld.clone());
        subject::instantiate(structure, setup)?;
        lower_questions(structure, setup, &Cast::default(), &Activity::default())
    });
    match at_rest {
        Ok(program) if program.properties.iter().any(|each| each.clauses.is_ok()) => {
            with_strictness(Program { unexecuted: Some(refusal), ..program }, setup)
        }
        _ => Err(refusal),
    }
}

/// Repeats a pass until it adds no fact.
fn settle(
    model: Declared,
    setup: &Setup,
    pass: impl Fn(&mut Structure, &Setup) -> Lowered<()>,
) -> Lowered<Program> {
    let (mut instances, mut facts) = (Instances::new(setup.subject), Facts::default());
    for _ in 0..MOST_PASSES {
        let known = facts.clone();
        let mut structure = Structure::new(model, &mut instances, &mut facts);
        let lowered = pass(&mut structure, setup);
        structure.instances.check_room(model.place(setup.subject))?;
        if *structure.facts == known {
            return lowered.map(|()| structure.finish());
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

fn lower_whole(structure: &mut Structure, setup: &Setup) -> Lowered<()> {
    subject::instantiate(structure, setup)?;
    if setup.has_failures {
        structure.clear_failure_modes()?;
    }
    let cast = cast::cast(structure)?;
    let behaviour = match cast.behaviours.is_empty() && setup.events.is_empty() {
        true => Ok(Activity::default()),
        false => behaviour::lower(structure, setup, &cast),
    };
    let failures = if setup.has_failures { structure.inject_failures() } else { Ok(()) };
    // Even after a refusal, which the facts that this finds may lift.
    let questions =
        lower_questions(structure, setup, &cast, &behaviour.clone().unwrap_or_default());
    properties::assume_fairness(structure, setup, &cast);
    behaviour.and(failures).and(questions)
}

fn lower_questions(
    structure: &mut Structure,
    setup: &Setup,
    cast: &Cast,
    activity: &Activity,
) -> Lowered<()> {
    let properties = Properties { structure, cast, activity }.lower(&setup.properties);
    let properties = properties.map(|lowered| structure.program.properties = lowered);
    let watches = setup.watches.iter().map(|text| observables::watch(structure, text)).collect();
    structure.program.watches = watches;
    structure.close_freedom();
    let values = observables::lower(structure).map(|lowered| structure.program.values = lowered);
    properties.and(values)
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
