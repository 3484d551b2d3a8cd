//! The names that a feature reads and writes, in itself and in all that lies inside it.

use assay_model::{Direction, ElementId, Expr, ExprKind, Form, Guard, Trigger};
use assay_runtime::ir::{Lowered, Refusal};
use rustc_hash::FxHashSet;

use crate::declared::{Declared, Nature, walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Reads,
    Writes,
    Both,
}

#[derive(Default)]
pub struct Mentions<'m> {
    pub names: Vec<(&'m Expr, Access)>,
    /// It accepts a message, and does not say through which port.
    pub hears_any_port: bool,
    /// It sends one, and does not say through which.
    pub tells_any_port: bool,
    /// The bodies of expressions, which have yet to be read.
    bodies: Vec<ElementId>,
}

impl<'m> Mentions<'m> {
    pub fn of(model: Declared<'m>, feature: ElementId) -> Lowered<Self> {
        let mut mentions = Mentions::default();
        let (mut pending, mut seen) = (vec![feature], FxHashSet::default());
        while let Some(element) = pending.pop().or_else(|| mentions.bodies.pop()) {
            if model.element(element).in_library || !seen.insert(element) {
                continue;
            }
            if let Some(flaw) = model.flaw_beneath(element) {
                return Err(Refusal::from_error(flaw));
            }
            mentions.declaration(model, element);
            // A part's features are sites of their own, and an item's say nothing of this part.
            match model.nature(element) {
                Nature::Object => pending.extend(model.redefined(element)),
                _ => pending.extend(model.supertypes(element).iter().chain(model.members(element))),
            }
        }
        Ok(mentions)
    }

    fn declaration(&mut self, model: Declared<'m>, element: ElementId) {
        let details = model.0.details(element);
        if let Some(value) = &details.value {
            let is_alias = value.expr.target().is_some()
                && (!model.nature(element).is_value()
                    || model.direction(element).is_some_and(|it| it != Direction::In));
            self.add([&value.expr], if is_alias { Access::Both } else { Access::Reads });
        }
        let chains = details.redefines.iter().chain(&details.specializes);
        let chains = chains.filter(|it| matches!(it.kind, ExprKind::Member(..)));
        self.add(chains.chain(&details.references), Access::Both);
        // A constraint relates its features, and computes none from another.
        let is_relation = model.nature(element) == Nature::Check;
        self.add(&details.result, if is_relation { Access::Both } else { Access::Reads });
        self.form(&details.form);
    }

    fn form(&mut self, form: &'m Form) {
        match form {
            Form::Assign { target, value } => {
                self.add([target], Access::Writes);
                self.add([value], Access::Reads);
            }
            Form::Send { payload, via, to } => {
                self.add(payload, Access::Reads);
                self.add(via.iter().chain(to), Access::Writes);
                self.tells_any_port |= via.is_none();
            }
            Form::Accept(trigger) => self.trigger(trigger),
            Form::If { condition, .. }
            | Form::For { collection: condition, .. }
            | Form::Succession { guard: Guard::If(condition), .. } => {
                self.add([condition], Access::Reads)
            }
            Form::Loop { condition, until, .. } => {
                self.add(condition.iter().chain(until), Access::Reads)
            }
            Form::Transition(transition) => {
                self.add(&transition.guard, Access::Reads);
                transition.trigger.iter().for_each(|it| self.trigger(it));
                self.bodies.extend(transition.effect);
            }
            Form::Connect(ends) => self.add(ends, Access::Both),
            Form::Flow { from, to, .. } => {
                self.add(from, Access::Reads);
                self.add(to, Access::Writes);
            }
            _ => {}
        }
    }

    fn trigger(&mut self, trigger: &'m Trigger) {
        match trigger {
            Trigger::Message { via, .. } => {
                self.add(via, Access::Reads);
                self.hears_any_port |= via.is_none();
            }
            Trigger::After(it) | Trigger::At(it) | Trigger::When(it) => {
                self.add([it], Access::Reads)
            }
        }
    }

    /// Takes each whole chain, and not the shorter ones that it starts with.
    fn add(&mut self, expressions: impl IntoIterator<Item = &'m Expr>, access: Access) {
        for expression in expressions {
            let mut holder = None;
            walk(expression, &mut |each| {
                let is_held = holder.take().is_some_and(|it| std::ptr::eq(it, each));
                match &each.kind {
                    ExprKind::Member(inner, _) => holder = Some(&**inner),
                    ExprKind::Index(inner, _) if is_held => holder = Some(&**inner),
                    ExprKind::Body(body) => self.bodies.push(*body),
                    _ => {}
                }
                if each.target().is_some() && !is_held {
                    self.names.push((each, access));
                }
            });
        }
    }
}
