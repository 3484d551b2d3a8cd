//! The parts within a part.

use assay_model::{ElementId, ExprKind, Role};
use assay_report::Problem;
use assay_runtime::ir::{Expr, Lowered, ObjectId, Refusal};

use super::{Scope, Structure};
use crate::build::{self, TRUE};
use crate::declared::{Declared, Nature};
use crate::instances::{Location, WORLD};

impl Declared<'_> {
    /// Whether the feature is a piece of its owner, and does not point at a part elsewhere.
    pub fn is_composite_part(self, feature: ElementId) -> bool {
        self.nature(feature) == Nature::Object
            && !self.element(feature).in_library
            && !self.element(feature).modifiers.is_portion
            && !self.is_reference(feature)
            && !self.is_input(feature)
            && self.direction(feature).is_none()
    }
}

impl Structure<'_> {
    /// Those of the whole and its parts, at any depth, whose declarations are wanted. Each comes with
    /// the condition under which it is there. No other part is read.
    pub fn parts_that(
        &mut self,
        whole: ObjectId,
        is_wanted: impl Fn(ElementId) -> bool,
    ) -> Lowered<Vec<(ObjectId, Expr)>> {
        let model = self.model;
        let leads_on = |&&feature: &&ElementId| {
            model.is_composite_part(feature)
                && (is_wanted(feature) || model.holds_any(feature, &is_wanted))
        };
        let mut found = vec![(whole, TRUE)];
        let mut position = 0;
        while let Some((instance, applies)) = found.get(position).cloned() {
            for &feature in model.0.features(self.declaration(instance)).iter().filter(leads_on) {
                for (part, is_there) in self.possible_parts(Location { instance, feature })? {
                    if self.is_own_part(part, Location { instance, feature }) {
                        found.push((part, build::all([applies.clone(), is_there])));
                    }
                }
            }
            position += 1;
        }
        found.retain(|&(part, _)| is_wanted(self.declaration(part)));
        Ok(found)
    }

    /// Whether the feature makes this part, or chooses it as a variant, and does not only name it.
    /// It lies strictly below the feature's owner, so a walk through such parts ends.
    pub fn is_own_part(&self, part: ObjectId, at: Location) -> bool {
        let declaration = self.declaration(part);
        self.instances.parent(part) == at.instance && declaration == at.feature
            || self.model.role(declaration) == Role::Variant
                && part != at.instance
                && self.instances.is_within(part, at.instance)
    }

    /// The end `Battery::voltage` of a connector means that of its owner's one `Battery`.
    pub(super) fn end_by_type(
        &mut self,
        scope: Scope,
        end: &assay_model::Expr,
    ) -> Lowered<Option<Location>> {
        let model = self.model;
        let ExprKind::Name(name) = &end.kind else { return Ok(None) };
        let is_foreign = |&definition: &ElementId| {
            let mut around = self.instances.upwards(scope.instance);
            model.element(definition).is_definition
                && model.nature(definition) == Nature::Object
                && scope.instance != WORLD
                && !around.any(|each| model.specializes(self.declaration(each), definition))
        };
        let Some(definition) = name.qualifiers.last().copied().filter(is_foreign) else {
            return Ok(None);
        };
        let text = model.excerpt(end.place);
        match self.parts_that(scope.instance, |each| model.specializes(each, definition))?[..] {
            [] => Ok(None),
            [(part, TRUE)] => {
                let at = self.location(part, name.target);
                let path = at.map_or_else(String::new, |at| self.feature_path(at));
                let message = format!("`{text}` names a definition, and is read as `{path}`");
                self.warn(Problem::lenient("definition-end", message, end.place));
                Ok(at)
            }
            _ => {
                let message = format!("`{text}` could mean the feature of several parts");
                let refusal = Refusal::invalid("ambiguous-end", message, end.place);
                Err(refusal.with_help("name the part, as in `battery.voltage`"))
            }
        }
    }
}
