//! Instances that a name does not lead to, and yet means: the uses of a definition, a calc or a
//! requirement, and the performance of an action or a state that is declared elsewhere.

use assay_runtime::ir::{Lowered, ObjectId, Refusal};

use super::Structure;
use crate::instances::{Location, WORLD};

impl Structure<'_> {
    /// Whether two instances are so related, or lie at the same place within two that are.
    fn corresponds(
        &self,
        (mut one, mut other): (ObjectId, ObjectId),
        are_related: impl Fn(ObjectId, ObjectId) -> bool,
    ) -> bool {
        let instances = &*self.instances;
        while one != other && one != WORLD && other != WORLD {
            if are_related(one, other) {
                return true;
            }
            if self.declaration(one) != self.declaration(other)
                || instances.origin(one) != instances.origin(other)
            {
                break;
            }
            (one, other) = (instances.parent(one), instances.parent(other));
        }
        false
    }

    /// What the question gives to `Engine::power` or to `requirement.limit` holds in each use that does
    /// not redefine it.
    pub(super) fn inherit_setting(&mut self, at: Location) {
        let is_use = |special, general| {
            let (model, declaration) = (self.model, self.declaration(general));
            (model.element(declaration).is_definition || self.nature(general).is_callable())
                && !self.instances.is_within(self.subject, general)
                && self.instances.is_within(special, self.instances.parent(general))
                && model.specializes(self.declaration(special), declaration)
        };
        let applies = |set: &&Location| {
            set.feature == at.feature && self.corresponds((at.instance, set.instance), is_use)
        };
        let given = self.settings.iter().find(applies).and_then(|set| self.given.get(set)).cloned();
        if let Some(given) = given {
            self.given.entry(at).or_insert(given);
        }
    }

    /// After `perform a` or `exhibit a`, a variable of `a` is that of the performance.
    pub(super) fn in_performance(&self, at: Location) -> Lowered<Option<Location>> {
        let (model, mut around) = (self.model, self.instances.upwards(at.instance));
        if self.facts.stored.contains_key(&at)
            || !around.any(|it| model.is_performed_elsewhere(self.declaration(it)))
        {
            return Ok(None);
        }
        let performs = |performance, declared| {
            let referred = model.reference(self.declaration(performance));
            let referred = referred.and_then(|(_, reference)| reference.target());
            referred.is_some_and(|it| model.lineage(self.declaration(declared)).contains(&it))
                && self.instances.is_within(performance, self.instances.parent(declared))
        };
        let mut variables = self.facts.stored.keys().copied().filter(|it| {
            model.specializes(it.feature, at.feature)
                && self.corresponds((it.instance, at.instance), performs)
        });
        match (variables.next(), variables.next()) {
            (only, None) => Ok(only),
            _ => {
                let name = self.feature_path(at);
                let construct = format!("`{name}`, whose owner is performed in several places");
                Err(Refusal::unsupported(construct, model.place(at.feature))
                    .with_help("name each performance, and read the feature of one"))
            }
        }
    }
}
