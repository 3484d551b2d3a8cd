//! The properties that an instance declares, and those of its parts, steps and states.

use assay_model::{ElementId, Form, Kind, Role};
use assay_runtime::ir::{Expr, Lowered, ObjectId, Refusal};

use super::{Candidate, Properties, Sort};
use crate::build;
use crate::declared::{Declared, Nature};
use crate::facts::intern;
use crate::instances::Location;

impl Declared<'_> {
    /// Whether the feature may make instances that are judged with its owner.
    fn is_judged_within(self, feature: ElementId) -> bool {
        use Nature::{Connector, Data, Object, Port};
        let (nature, element) = (self.nature(feature), self.element(feature));
        let is_composite = matches!(nature, Object | Port | Data | Connector)
            || nature.is_behaviour()
            || matches!(element.kind, Kind::Transition | Kind::Allocation);
        let is_pointer =
            (self.is_reference(feature) && !nature.is_behaviour()) || self.is_input(feature);
        let gives_values = || self.value(feature).is_none() && self.body_gives_values(feature);
        let is_judged = is_composite
            && (!is_pointer || gives_values())
            && (self.has_properties(feature) || element.modifiers.is_portion && gives_values());
        is_judged || self.is_judged_with_owner(feature)
    }

    /// A `satisfy` says itself what it is about, and an asserted constraint names what it reads.
    fn is_about_its_owner(self, check: ElementId) -> bool {
        !self.is_asserted(check)
            || self.role(check) == Role::Member
                && matches!(self.details(check).form, Form::Plain)
                && self.with_role(check, Role::Subject).next().is_some()
    }

    /// What is asserted of a part, port or structured value that stands for another, and not of that other.
    fn asserted_of_another(self, feature: ElementId) -> Vec<ElementId> {
        if !matches!(self.nature(feature), Nature::Object | Nature::Port | Nature::Data) {
            return Vec::new();
        }
        let value = self.value(feature).map(|(_, value)| &value.expr);
        let other = value.or(self.reference(feature).map(|(_, reference)| reference));
        let Some(other) = other.filter(|_| !self.is_variation(feature)) else {
            return Vec::new();
        };
        // The type of a pointer may say more than the name through which it gets its value.
        let is_pointer = self.is_reference(feature) || self.is_input(feature);
        let is_lacking = |check| {
            let other = other.target().filter(|_| !is_pointer);
            self.owner(check) == Some(feature)
                || other.is_some_and(|other| self.feature_in(other, check).is_none())
        };
        let checks = self.features(feature).iter().copied();
        checks
            .filter(|&it| self.is_property(it) && self.is_asserted(it) && is_lacking(it))
            .collect()
    }
}

impl Properties<'_, '_> {
    pub(super) fn within(&mut self, instance: ObjectId, applies: Expr, found: &mut Vec<Candidate>) {
        let applies = self.activity.get(&instance).cloned().unwrap_or(applies);
        self.own(instance, &applies, found);
        let model = self.structure.model;
        let is_whole = !self.structure.nature(instance).is_behaviour()
            && self.structure.nature(instance) != Nature::Inert;
        for &feature in model.0.features(self.structure.declaration(instance)) {
            let (at, nature) = (Location { instance, feature }, model.nature(feature));
            if nature == Nature::Scalar && !model.is_self(feature) && model.has_properties(feature)
            {
                match self.structure.child(instance, feature) {
                    Ok(value) => self.own(value, &applies, found),
                    Err(refusal) => found.push(self.refused(feature, refusal)),
                }
            }
            for check in model.asserted_of_another(feature) {
                let construct = "a constraint of a feature that stands for another";
                found
                    .push(self.refused(check, Refusal::unsupported(construct, model.place(check))));
            }
            if !model.is_judged_within(feature) {
                continue;
            }
            let parts = self.structure.possible_parts(at).unwrap_or_else(|refusal| {
                found.push(self.refused(feature, refusal));
                Vec::new()
            });
            for (part, is_there) in parts {
                let runs = !nature.is_behaviour()
                    || !is_whole
                    || self.cast.behaviours.contains(&part)
                    || self.cast.behaviours.contains(&instance);
                if self.structure.is_own_part(part, at) && runs {
                    self.within(part, build::all([applies.clone(), is_there]), found);
                } else if model.is_enumerated(self.structure.declaration(part)) {
                    self.of_literal(part, found);
                }
            }
        }
    }

    pub(super) fn own(&mut self, instance: ObjectId, applies: &Expr, found: &mut Vec<Candidate>) {
        let (model, declaration) = (self.structure.model, self.structure.declaration(instance));
        found.extend(self.annotations(instance, applies));
        let declared = model.0.features(declaration).iter().copied();
        let mut properties = Vec::from_iter(declared.filter(|&it| model.is_property(it)));
        match self.asserted_of_whole(instance) {
            Ok(asserted) => properties.extend(asserted),
            Err(refusal) => found.push(self.refused(declaration, refusal)),
        }
        for feature in properties {
            let is_asserted = model.is_asserted(feature);
            let checks = self.structure.instances_at(Location { instance, feature });
            for check in checks.unwrap_or_else(|refusal| {
                found.push(self.refused(feature, refusal));
                Vec::new()
            }) {
                if model.is_about_its_owner(feature) && model.suits(feature, declaration) {
                    self.structure.satisfiers.insert(check, instance);
                }
                found.push(self.candidate(check, is_asserted, applies.clone()));
            }
        }
        if model.element(declaration).kind == Kind::Verification {
            self.verification(instance, found);
        }
    }

    /// A literal lies in no part, and is judged once however many features hold it.
    fn of_literal(&mut self, literal: ObjectId, found: &mut Vec<Candidate>) {
        let instances = &*self.structure.instances;
        let is_its = |it: &Candidate| match it.kind {
            Sort::Check(check, _) => instances.parent(check) == literal,
            _ => false,
        };
        if !found.iter().any(is_its) {
            self.own(literal, &build::TRUE, found);
        }
    }

    /// A snapshot or a time slice that differs from its whole is also held to what that asserts.
    fn asserted_of_whole(&mut self, portion: ObjectId) -> Lowered<Vec<ElementId>> {
        let structure = &mut *self.structure;
        let (model, declaration) = (structure.model, structure.declaration(portion));
        let mut asserted = Vec::new();
        let differs = structure.differs_from_whole(portion);
        for whole in structure.wholes(portion).filter(|_| differs) {
            for &check in model.0.features(structure.declaration(whole)) {
                let is_own = model.feature_in(declaration, check).is_some();
                let is_claim = model.is_property(check) && model.is_asserted(check);
                if is_claim && !is_own && !model.names_a_portion(check) {
                    intern(&mut asserted, check);
                }
            }
        }
        if !asserted.is_empty() {
            structure.check_portion(portion)?;
        }
        Ok(asserted)
    }
}
