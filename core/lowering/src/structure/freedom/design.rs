//! Lets the values of a design go, for a claim about every design that its contracts admit.

use assay_model::{Expr, Role};
use assay_runtime::Value;
use assay_runtime::ir::{Base, InputRange, Lowered, ObjectId, Type};

use super::Draft;
use crate::declared::{Declared, Nature, walk};
use crate::facts::intern;
use crate::instances::Location;
use crate::structure::Structure;
use crate::term::Term;

impl Declared<'_> {
    /// Whether it reads nothing but units, literals and the constants of packages.
    pub fn is_literal(self, value: &Expr) -> bool {
        let mut is_literal = true;
        walk(value, &mut |each| {
            is_literal &= each.target().is_none_or(|read| {
                self.element(read).in_library
                    || self.element(read).is_definition
                    || self.role(read) == Role::Variant
                    || self.featuring(read).is_none() && self.nature(read).is_value()
            })
        });
        is_literal
    }
}

impl Structure<'_> {
    /// Whether it is a literal value of a part, and the question lets those go. A derived value is
    /// an equation, and a requirement's own value is a piece of its contract: both stay.
    pub(in crate::structure) fn is_design_value(&mut self, at: Location) -> Lowered<bool> {
        let model = self.model;
        if !self.freeing.frees_design
            || model.nature(at.feature) != Nature::Scalar
            || model.element(at.feature).in_library
            || model.role(at.feature) == Role::Variant
            || self.given.contains_key(&at)
            || !self.is_of_design(at.instance)
        {
            return Ok(false);
        }
        Ok(self.written_value(at)?.is_some_and(|value| model.is_literal(&value.expr)))
    }

    fn is_of_design(&self, instance: ObjectId) -> bool {
        let decide = |each| match self.nature(each) {
            _ if self.model.inherited_role(self.declaration(each)) == Role::Subject => Some(true),
            Nature::Data | Nature::Scalar | Nature::Port | Nature::Connector => None,
            nature => Some(nature == Nature::Object),
        };
        !self.instances.in_frame(instance)
            && self.instances.upwards(instance).find_map(decide).unwrap_or(false)
    }

    pub(super) fn free_design_value(&mut self, at: Location) -> Lowered<()> {
        if self.is_free(at) || !self.is_design_value(at)? || self.flow_source(at)?.is_some() {
            return Ok(());
        }
        let (name, written) = (self.input_name(at), self.as_written(at));
        match self.input(at, name.clone(), written, false) {
            Ok(term) => _ = self.freeing.freed.insert(at, term),
            Err(_) => {
                intern(&mut self.program.freedom.readings, format!("`{name}` keeps its value"));
            }
        }
        Ok(())
    }

    pub fn is_free(&self, at: Location) -> bool {
        self.freeing.freed.contains_key(&at)
    }

    /// A Boolean input that is no feature. It is listed with the instance that it is about.
    pub fn free_flag(&mut self, about: ObjectId, name: String) -> Term {
        let at =
            Location { instance: self.instances.parent(about), feature: self.declaration(about) };
        let (draft, ty) = (Draft { at, name, is_named: true }, Type::one(Base::Boolean));
        self.add_input(draft, ty, InputRange::Boolean, Some(Value::Boolean(false)))
    }
}
