//! How instances and their features are named in a report.

use assay_model::{Kind, Role};
use assay_runtime::ir::ObjectId;

use super::Structure;
use crate::declared::Nature;
use crate::instances::{Location, Origin, WORLD};

impl Structure<'_> {
    /// The dotted path from the subject. It starts with `this` for the part that performs the subject,
    /// and with the outermost name for anything else.
    pub fn path(&self, instance: ObjectId) -> String {
        let is_behaviour = self.subject != WORLD && self.nature(self.subject).is_behaviour();
        let performer = is_behaviour.then(|| self.performer(self.subject)).flatten();
        let mut segments = Vec::new();
        for each in self.instances.upwards(instance) {
            if each == self.subject {
                break;
            }
            if Some(each) == performer {
                segments.push("this".to_owned());
                break;
            }
            segments.extend(self.segment(each));
        }
        segments.reverse();
        segments.join(".")
    }

    pub fn feature_path(&self, at: Location) -> String {
        let (owner, name) = (self.path(at.instance), self.model.label(at.feature));
        match owner.is_empty() {
            true => name,
            false => format!("{owner}.{name}"),
        }
    }

    /// Its own name, with its number if it is one of several. A variant goes by the feature that chose it.
    pub fn segment(&self, instance: ObjectId) -> Option<String> {
        let mut declaration = self.declaration(instance);
        if self.model.role(declaration) == Role::Variant && self.instances.parent(instance) != WORLD
        {
            declaration = self
                .model
                .owner(declaration)
                .filter(|&variation| !self.model.element(variation).is_definition)?;
        }
        let name = self.model.name(declaration)?;
        Some(match self.instances.origin(instance) {
            Origin::Numbered(number) => format!("{name}#({number})"),
            _ => name.to_owned(),
        })
    }

    /// The instance as a value.
    pub fn shown(&self, instance: ObjectId) -> String {
        if instance == WORLD {
            return String::new();
        }
        let declaration = self.declaration(instance);
        let name = self.model.label(declaration);
        if self.model.role(declaration) == Role::Variant {
            let enumeration = (self.model.owner(declaration))
                .filter(|&owner| self.model.element(owner).kind == Kind::Enumeration);
            return match enumeration {
                Some(enumeration) => format!("{}::{name}", self.model.label(enumeration)),
                None => name,
            };
        }
        Some(self.path(instance)).filter(|path| !path.is_empty()).unwrap_or(name)
    }

    pub fn nature(&self, instance: ObjectId) -> Nature {
        match instance {
            WORLD => Nature::Inert,
            _ => self.model.nature(self.declaration(instance)),
        }
    }

    /// The nearest part or item that is, or owns, the instance.
    pub fn performer(&self, instance: ObjectId) -> Option<ObjectId> {
        (self.instances.upwards(instance)).find(|&each| self.nature(each) == Nature::Object)
    }
}
