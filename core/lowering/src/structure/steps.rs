//! What calcs and behaviours both ask of a step.

use assay_model::{ElementId, Expr as Written, Form, Kind};
use assay_report::Problem;
use assay_runtime::ir::{Block, Lowered, ObjectId, Refusal};

use super::{Given, Scope, Structure};
use crate::declared::Nature;
use crate::instances::Location;
use crate::term::{Denoted, Term};

impl<'a> Structure<'a> {
    /// The concurrent performances of a step: one, unless it has a multiplicity. A step that only
    /// gathers others, or that is no behaviour, has none.
    pub fn performances(&mut self, owner: ObjectId, step: ElementId) -> Lowered<Vec<ObjectId>> {
        if !self.model.nature(step).is_behaviour() {
            return Ok(Vec::new());
        }
        let mut instances = self.running_instances(Location { instance: owner, feature: step })?;
        if self.model.value(step).is_some() {
            for &each in &instances {
                self.instances.lend(each, owner, self.model.place(step))?;
            }
        } else {
            instances.retain(|&each| self.declaration(each) == step);
        }
        Ok(instances)
    }

    /// What a step says to do, and where its names are read.
    pub fn statement(&self, step: ObjectId) -> (Scope, &'a Form) {
        let (declaration, form) = self.model.form(self.declaration(step));
        let scope = Scope { instance: step, lexical: Some(declaration) };
        (scope, form)
    }

    /// Refuses a step whose work is done somewhere that Assay cannot see.
    pub fn check_executable(&self, step: ObjectId) -> Lowered<()> {
        let place = self.place(step);
        if self.nature(step) == Nature::State {
            return Err(Refusal::unsupported("a state as a step of an action", place));
        }
        if self.model.tool_execution(self.declaration(step)).is_some() {
            return self.check_tool_stands_alone(step);
        }
        self.check_language(step)?;
        for declaration in self.model.ancestry(self.declaration(step)) {
            let element = self.model.element(declaration);
            let name = (element.in_library && element.kind == Kind::Action)
                .then(|| self.model.qualified_name(declaration));
            if let Some(name) =
                name.filter(|name| name.contains("Functions::") || name.starts_with("StateSpace"))
            {
                return Err(Refusal::unsupported(format!("the library's action `{name}`"), place));
            }
        }
        Ok(())
    }

    /// Refuses a step or a state whose body is in another language.
    pub fn check_language(&self, instance: ObjectId) -> Lowered<()> {
        let mut generals = self.model.ancestry(self.declaration(instance)).into_iter();
        generals.find_map(|each| self.model.representation(each)).map_or(Ok(()), |language| {
            let construct = format!("a body written in \"{language}\"");
            Err(Refusal::unsupported(construct, self.place(instance)))
        })
    }

    /// An output does not reach the caller's feature of the same name unless something binds the two.
    pub(super) fn check_passed_on(&mut self, at: Location) -> Lowered<()> {
        let (model, caller) = (self.model, self.instances.parent(at.instance));
        let namesake =
            model.name(at.feature).and_then(|name| model.member(self.declaration(caller), name));
        let Some(feature) =
            namesake.filter(|&each| model.is_output(at.feature) && !model.element(each).in_library)
        else {
            return Ok(());
        };
        let outer = Location { instance: caller, feature };
        let is_alone = self.representative(at)? == at
            && self.representative(outer)? == outer
            && self.parameter_target(at).is_none();
        let is_constant =
            model.value(feature).is_some_and(|(_, value)| value.expr.target().is_none());
        if is_alone
            && is_constant
            && self.facts.assigned.contains(&at)
            && !self.facts.assigned.contains(&outer)
        {
            let (inner, outer) = (self.feature_path(at), self.feature_path(outer));
            let message = format!("`{inner}` is not bound to `{outer}`, which keeps its own value");
            let problem = Problem::warning("unbound-output", message, self.place(at.instance));
            self.warn(
                problem.with_help(format!("write `assign {outer} := {inner};` after the step")),
            );
        }
        Ok(())
    }

    pub fn assignment(
        &mut self,
        scope: Scope,
        target: &Written,
        value: &Written,
    ) -> Lowered<Block> {
        let value = self.term(scope, value)?;
        self.assign(scope, target, value)
    }

    pub fn give(&mut self, at: Location, value: Term) {
        self.given.insert(at, Given::Denoted(Denoted::Value(value)));
    }
}
