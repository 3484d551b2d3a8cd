//! The instance that a question is about, and its inputs.

use std::rc::Rc;

use assay_runtime::ir::{Lowered, Refusal};

use super::declared::Nature;
use super::instances::{Location, WORLD};
use super::structure::{Given, Structure};
use super::term::Denoted;
use crate::Setup;

pub fn instantiate(structure: &mut Structure, setup: &Setup) -> Lowered<()> {
    let model = structure.model;
    let mut path: Vec<_> = setup.owners.iter().copied().chain([setup.subject]).collect();
    while let Some(owner) = model.featuring(path[0]) {
        path.insert(0, owner);
    }
    let mut instance = WORLD;
    for element in path {
        let at = structure.location(instance, element).filter(|_| {
            !model.element(element).is_definition && model.nature(element) != Nature::Scalar
        });
        instance = match at.map(|at| structure.read(at)).transpose()? {
            Some(Denoted::Instances(instances)) if !instances.is_empty() => instances[0],
            _ => structure.child(instance, element)?,
        };
    }
    structure.subject = instance;
    let place = model.place(setup.subject);
    let inputs = model.inputs(structure.declaration(instance));
    if setup.arguments.len() > inputs.len() {
        let (name, most, given) = (model.label(setup.subject), inputs.len(), setup.arguments.len());
        let message = format!("too many arguments: `{name}` takes {most}, and gets {given}");
        return Err(Refusal::invalid("too-many-arguments", message, place));
    }
    for (feature, text) in inputs.into_iter().zip(&setup.arguments) {
        give(structure, Location { instance, feature }, text)?;
    }
    set(structure, setup)?;
    structure.open_freedom(setup)?;
    structure.find_outreach();
    Ok(())
}

/// Short paths go first, as what they set may decide where a longer one leads.
fn set(structure: &mut Structure, setup: &Setup) -> Lowered<()> {
    let mut settings = Vec::from_iter(&setup.settings);
    settings.sort_by_key(|(path, _)| path.matches('.').count());
    let mut named = Vec::new();
    for (path, text) in settings {
        let found = find(structure, path)?;
        found.iter().try_for_each(|&at| give(structure, at, text))?;
        named.push((path, found));
        structure.forget_reads();
    }
    for (path, ty) in &setup.varied {
        named.push((path, super::varied::declare(structure, path, ty)?));
        structure.forget_reads();
    }
    for (path, found) in named {
        if find(structure, path)? != found {
            let construct = format!("a value for `{path}`, which another value leads elsewhere");
            return Err(Refusal::unsupported(construct, structure.model.place(found[0].feature)));
        }
    }
    Ok(())
}

fn give(structure: &mut Structure, at: Location, text: &str) -> Lowered<()> {
    let (scope, written) = structure.typed_in(text)?;
    give_once(structure, at, Given::Written(scope, Rc::new(written)))
}

pub fn give_once(structure: &mut Structure, at: Location, value: Given) -> Lowered<()> {
    structure.settings.push(at);
    let given = structure.given.insert(at, value);
    let message = || format!("`{}` is given twice", structure.feature_path(at));
    given.map_or(Ok(()), |_| {
        Err(Refusal::invalid("repeated-argument", message(), structure.model.place(at.feature)))
    })
}

/// The features that a path from the subject names.
pub fn find(structure: &mut Structure, path: &str) -> Lowered<Vec<Location>> {
    let (scope, written) = structure.typed_in(path)?;
    let found = structure.locations(scope, &written)?;
    let is_settable = |at: &Location| {
        !structure.model.element(at.feature).is_definition
            && !structure.model.element(at.feature).in_library
    };
    match !found.is_empty() && found.iter().all(is_settable) {
        true => Ok(found),
        false => Err(Refusal::invalid(
            "not-a-feature",
            format!("`{path}` is not a feature that can be set"),
            written.place,
        )),
    }
}
