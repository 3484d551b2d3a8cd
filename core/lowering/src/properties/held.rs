//! The constraints and requirements that a design is held to, for questions about its contracts.

use assay_model::{ElementId, Form};
use assay_runtime::ir::{Expr, Lowered, ObjectId, Property};

use super::{Candidate, Properties, Sort};
use crate::build::TRUE;
use crate::declared::Nature;

#[derive(Clone)]
pub struct Held {
    pub check: ObjectId,
    /// The condition under which the part that it is about is there.
    pub applies: Expr,
    pub is_asserted: bool,
}

impl Properties<'_, '_> {
    /// Those of the subject, and those that the model has the definitions of its parts satisfy.
    pub fn held(&mut self) -> Lowered<Vec<Held>> {
        let attached = self.attached();
        let mut held = self.checks_among(attached)?;
        if self.structure.nature(self.structure.subject) == Nature::Object {
            held.extend(self.satisfied_by_type()?);
        }
        Ok(held)
    }

    /// Those that a part and its own parts declare.
    pub fn held_within(&mut self, part: ObjectId) -> Lowered<Vec<Held>> {
        let mut found = Vec::new();
        self.within(part, TRUE, &mut found);
        self.checks_among(found)
    }

    /// A requirement from elsewhere, on the subject.
    pub fn held_to(&mut self, requirement: ElementId) -> Lowered<Vec<Held>> {
        let applied = self.applied(requirement, true)?;
        self.checks_among(vec![applied])
    }

    pub fn property_of(&mut self, name: String, Held { check, applies, .. }: Held) -> Property {
        let (declaration, kind) = (self.structure.declaration(check), Sort::Check(check, applies));
        self.property(Candidate { name, declaration, is_asserted: true, kind })
    }

    fn checks_among(&self, candidates: Vec<Candidate>) -> Lowered<Vec<Held>> {
        let model = self.structure.model;
        let held = |Candidate { declaration, is_asserted, kind, .. }| match kind {
            Sort::Check(check, applies) => Some(Ok(Held { check, applies, is_asserted })),
            Sort::Refused(refusal) if model.nature(declaration) != Nature::Inert => {
                Some(Err(refusal))
            }
            _ => None,
        };
        candidates.into_iter().filter_map(held).collect()
    }

    /// `satisfy R by Battery` speaks of each battery.
    fn satisfied_by_type(&mut self) -> Lowered<Vec<Held>> {
        let (model, subject) = (self.structure.model, self.structure.subject);
        let mut held = Vec::new();
        for satisfy in model.satisfactions() {
            let definition =
                model.satisfier_of(satisfy).filter(|&it| model.element(it).is_definition);
            let (Some(definition), Form::Satisfy { by: Some(by) }) =
                (definition, &model.0.details(satisfy).form)
            else {
                continue;
            };
            let is_of_type = |each| each != definition && model.specializes(each, definition);
            for (part, applies) in self.structure.parts_that(subject, is_of_type)? {
                let check = self.structure.child(part, satisfy)?;
                if by.target() == Some(definition) {
                    self.structure.satisfiers.insert(check, part);
                }
                held.push(Held { check, applies, is_asserted: true });
            }
        }
        Ok(held)
    }
}
