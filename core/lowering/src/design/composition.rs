//! The contracts that a part and its parts satisfy: all together, or the parts' against the whole's.

use assay_model::ElementId;
use assay_report::counted;
use assay_runtime::ir::{Lowered, ObjectId, Refusal};

use super::entailment::Entailment;
use crate::properties::{Held, Properties};

/// Makes a property of each requirement and each asserted constraint.
pub fn consistency(properties: &mut Properties) -> Lowered<()> {
    let (mut held, structure) = (properties.held()?, &mut *properties.structure);
    held.retain(|it| {
        structure.model.is_requirement(structure.declaration(it.check))
            || it.check == structure.subject
            || structure.is_axiom(it)
    });
    let names = structure.contract_names(&held);
    let lowered =
        names.into_iter().zip(held).map(|(name, held)| properties.property_of(name, held));
    properties.structure.program.properties = lowered.collect();
    Ok(())
}

/// The requirements that the model lays on a subject.
pub struct Layers {
    pub own: Vec<Held>,
    /// Each with the part that it is about.
    pub of_parts: Vec<(Held, ObjectId)>,
}

impl Layers {
    pub fn of(properties: &mut Properties) -> Lowered<Self> {
        let (held, structure) = (properties.held()?, &mut *properties.structure);
        let (model, subject) = (structure.model, structure.subject);
        let mut layers = Layers { own: Vec::new(), of_parts: Vec::new() };
        for held in held {
            let declaration = structure.declaration(held.check);
            let is_laid = held.is_asserted || structure.instances.is_within(held.check, subject);
            if !is_laid || !model.is_requirement(declaration) || model.is_denied(declaration) {
                continue;
            }
            match structure.part_under(held.check) {
                Some(part) if part == subject => layers.own.push(held),
                Some(part) if structure.instances.is_within(part, subject) => {
                    layers.of_parts.push((held, part))
                }
                _ => {}
            }
        }
        Ok(layers)
    }
}

pub fn composition(properties: &mut Properties, top: ElementId, may_fail: bool) -> Lowered<()> {
    let Layers { mut own, mut of_parts } = Layers::of(properties)?;
    let (model, subject) = (properties.structure.model, properties.structure.subject);
    let declared = |held: &Held| properties.structure.declaration(held.check);
    own.retain(|held| model.specializes(declared(held), top));
    own.sort_by_key(|held| model.required_by(declared(held)) != top);
    if own.is_empty() {
        own = properties.held_to(top)?;
    }
    let structure = &mut *properties.structure;
    let Some(parent) = own.first().map(|it| it.check).filter(|_| !of_parts.is_empty()) else {
        let message = format!("no part of `{}` satisfies a requirement", structure.shown(subject));
        let refusal = Refusal::not_performed(message, structure.place(subject));
        return Err(refusal.with_help("say which does, as in `satisfy Supply by system.battery`"));
    };
    if may_fail {
        // A part's contract and those of its own parts are one promise, and would pass for two.
        let parts = Vec::from_iter(of_parts.iter().map(|&(_, part)| part));
        of_parts.retain(|&(_, part)| {
            !structure.instances.upwards(part).skip(1).any(|it| parts.contains(&it))
        });
        if of_parts.len() < parts.len() {
            let deeper = counted(parts.len() - of_parts.len(), "contract");
            structure
                .program
                .freedom
                .readings
                .push(format!("leaving out {deeper} of deeper parts"));
        }
        let stated = model.max_order(structure.declaration(parent))?;
        structure.program.design.max_order =
            stated.or(model.max_order(structure.declaration(subject))?);
    }
    let contracts = of_parts.into_iter().map(|(held, _)| held).collect();
    Entailment { parent, contracts, whole: Some(subject), may_fail }.lower(properties)
}
