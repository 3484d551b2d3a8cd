//! Snapshots and time slices. Each is its part, with the values that it redefines.

use assay_model::{ElementId, Name};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};
use rustc_hash::FxHashSet;

use super::{Scope, Structure};
use crate::declared::{Declared, Nature};
use crate::instances::{Location, WORLD};

impl Declared<'_> {
    /// What names a portion, as `landed.fuel < fuel` does, speaks of the whole and of no one time.
    pub fn names_a_portion(self, feature: ElementId) -> bool {
        let names_one = |declaration| {
            let mut generals = self.ancestry(declaration);
            generals.retain(|&it| !self.element(it).in_library);
            self.names_any(&generals, |it| self.element(it).modifiers.is_portion)
        };
        let (mut pending, mut seen) = (vec![feature], FxHashSet::default());
        while let Some(each) = pending.pop() {
            if names_one(each) {
                return true;
            }
            let inner = self.features(each).iter().copied();
            pending.extend(inner.filter(|&it| self.nature(it) == Nature::Check && seen.insert(it)));
        }
        false
    }
}

impl Structure<'_> {
    /// What the instance is a portion of, then what that is, and so on.
    pub fn wholes(&self, portion: ObjectId) -> impl Iterator<Item = ObjectId> {
        let whole = |&each: &ObjectId| {
            let is_portion =
                each != WORLD && self.model.element(self.declaration(each)).modifiers.is_portion;
            Some(self.instances.parent(each))
                .filter(|&whole| is_portion && self.nature(whole) == Nature::Object)
        };
        std::iter::successors(whole(&portion), whole)
    }

    /// What a feature of the whole is in a portion. What is computed is computed anew.
    pub(super) fn location_during(
        &self,
        portion: ObjectId,
        feature: ElementId,
    ) -> Option<Location> {
        let (model, at) = (self.model, self.location(self.wholes(portion).next()?, feature)?);
        let is_derived = || {
            let value = model.value(at.feature);
            value.is_some_and(|(_, it)| !it.is_initial && !model.is_literal(&it.expr))
                && !self.given.contains_key(&at)
                && !self.facts.assigned.contains(&at)
                && !model.names_a_portion(at.feature)
        };
        let nature = model.nature(at.feature);
        let is_computed = nature.is_callable() || nature.is_value() && is_derived();
        Some(if is_computed { Location { instance: portion, ..at } } else { at })
    }

    /// Whether the instance is a portion that gives some feature of its whole another value.
    pub fn differs_from_whole(&self, portion: ObjectId) -> bool {
        let model = self.model;
        self.wholes(portion).next().is_some_and(|whole| {
            model.features(self.declaration(portion)).iter().any(|&feature| {
                let is_valued = model.value(feature).is_some() || model.body_gives_values(feature);
                let general = self.location(whole, feature).map(|at| at.feature);
                is_valued && general.is_some_and(|general| !model.specializes(general, feature))
                    || model.redefined_chains(feature).next().is_some()
            })
        })
    }

    /// The portions of a part that differ from it, at any depth.
    pub(super) fn valued_portions(&mut self, whole: ObjectId) -> Lowered<Vec<ObjectId>> {
        let (model, mut found, mut position) = (self.model, vec![whole], 0);
        while let Some(&instance) = found.get(position) {
            for &feature in model.0.features(self.declaration(instance)) {
                if model.element(feature).modifiers.is_portion && model.body_gives_values(feature) {
                    let at = Location { instance, feature };
                    let portions = self.instances_at(at)?;
                    found.extend(portions.into_iter().filter(|&it| self.is_own_part(it, at)));
                }
            }
            position += 1;
        }
        found.retain(|&it| it != whole && self.differs_from_whole(it));
        found.iter().try_for_each(|&portion| self.check_portion(portion)).map(|()| found)
    }

    /// A portion shares the parts and connectors of its whole, so no value of its own can reach them.
    pub fn check_portion(&mut self, portion: ObjectId) -> Lowered<()> {
        let (model, whole) = (self.model, self.instances.parent(portion));
        let mut stray = self.relations_of(portion).redefining_chains.first().copied();
        for &feature in model.0.members(self.declaration(portion)) {
            let general = self.location(whole, feature);
            if let Some(general) = general.filter(|_| model.nature(feature).is_value())
                && self.is_carried(general)?
            {
                stray.get_or_insert(feature);
            }
        }
        let construct =
            "a snapshot or a time slice that redefines a chain, or an end of a connector";
        stray.map_or(Ok(()), |feature| Err(Refusal::unsupported(construct, model.place(feature))))
    }

    /// Within a portion, a feature of the whole is read in the portion, unless the portion qualifies its name.
    pub(super) fn during(&self, scope: Scope, name: &Name, whole: ObjectId) -> ObjectId {
        let mut around = self.instances.upwards(scope.instance);
        let portion = around.find(|&each| self.wholes(each).any(|it| it == whole));
        let is_qualified_in = |portion| {
            let mut owners = std::iter::successors(scope.lexical, |&each| self.model.owner(each));
            !name.qualifiers.is_empty() && owners.any(|it| it == self.declaration(portion))
        };
        portion.filter(|&portion| !is_qualified_in(portion)).unwrap_or(whole)
    }
}
