//! Resolves what a declaration says beyond its supertypes: its value, and what it does.

use assay_syntax::{self as syntax, Form as Written, Relation};

use crate::memo::Goal;
use crate::names::{Site, Stance, Want};
use crate::{
    Details, ElementId, Expr, FeatureValue, Form, Guard, Model, Multiplicity, Transition, Trigger,
};

impl Model {
    pub fn details(&self, id: ElementId) -> &Details {
        let work = || Box::new(self.resolve_details(id));
        let details = self.memo((Goal::Details, id), &self.node(id).memos.details, work);
        details.map_or(&self.nothing.details, |it| it)
    }

    fn resolve_details(&self, id: ElementId) -> Details {
        let written = &self.node(id).syntax;
        let heritage = self.heritage(id);
        self.resolve_relations(id);
        Details {
            types: heritage.types.clone(),
            specializes: heritage.specializes.clone(),
            redefines: heritage.redefines.clone(),
            references: heritage.references.clone(),
            multiplicity: written.multiplicity.as_ref().map(|it| self.multiplicity(id, it)),
            value: written.value.as_ref().map(|it| FeatureValue {
                expr: self.value(Site::new(id, Stance::Value), &it.expr),
                is_initial: it.is_initial,
                is_default: it.is_default,
            }),
            result: written.result.as_ref().map(|it| self.value(Site::inside(id), it)),
            form: self.statement(id).or_else(|| self.link(id)).unwrap_or_default(),
        }
    }

    fn resolve_relations(&self, id: ElementId) {
        for (relation, other) in &self.node(id).syntax.relations {
            let other = self.expr(Site::beside(id), other, Want::Namespace).target();
            if let Some(other) = other.filter(|_| *relation == Relation::About) {
                let mut annotations = self.annotations.borrow_mut();
                let usages = annotations.entry(other).or_default();
                if !usages.contains(&id) {
                    usages.push(id);
                }
            }
        }
    }

    fn multiplicity(&self, id: ElementId, written: &syntax::Multiplicity) -> Multiplicity {
        let bound = |it| self.value(Site::beside(id), it);
        Multiplicity { lower: written.lower.as_ref().map(bound), upper: bound(&written.upper) }
    }

    fn statement(&self, id: ElementId) -> Option<Form> {
        let node = self.node(id);
        let part = |position: usize| node.body().parts.get(position).copied();
        let inside = |it: &syntax::Expr| self.value(Site::inside(id), it);
        let beside = |it: &syntax::Expr| self.value(Site::beside(id), it);
        Some(match &node.syntax.form {
            Written::Control(control) => Form::Control(*control),
            Written::Assign { target, value } => {
                Form::Assign { target: inside(target), value: inside(value) }
            }
            Written::Send { payload, via, to } => Form::Send {
                payload: payload.as_ref().map(|it| self.sent(Site::inside(id), it)),
                via: via.as_ref().map(inside),
                to: to.as_ref().map(inside),
            },
            Written::Accept(trigger) => Form::Accept(self.trigger(id, trigger)?),
            Written::If { condition, .. } => {
                Form::If { condition: inside(condition), then: part(0)?, otherwise: part(1) }
            }
            Written::Loop { condition, until, .. } => Form::Loop {
                condition: condition.as_ref().map(inside),
                body: part(0)?,
                until: until.as_ref().map(inside),
            },
            Written::For { collection, .. } => {
                Form::For { variable: part(0)?, collection: beside(collection), body: part(1)? }
            }
            Written::Terminate(target) => Form::Terminate(target.as_ref().map(inside)),
            _ => return None,
        })
    }

    fn link(&self, id: ElementId) -> Option<Form> {
        let node = self.node(id);
        let end = |it: &syntax::Expr| self.value(Site::beside(id), it);
        let guard = |it| self.value(Site::inside(id), it);
        let elements = |ends: &[syntax::Expr]| {
            ends.iter().map(|it| self.expr(Site::beside(id), it, Want::Namespace)).collect()
        };
        Some(match &node.syntax.form {
            Written::First(first) => self.first(id, first),
            Written::Succession { source, guard: condition, target } => {
                let target = self.target(id, target);
                Form::Succession {
                    source: self.source(id, source, &target),
                    guard: match condition {
                        syntax::Guard::None => Guard::None,
                        syntax::Guard::If(condition) => Guard::If(guard(condition)),
                        syntax::Guard::Else => Guard::Else,
                    },
                    target,
                }
            }
            Written::Transition(it) => {
                let target = self.target(id, &it.target);
                Form::Transition(Box::new(Transition {
                    source: self.source(id, &it.source, &target),
                    trigger: it.trigger.as_ref().and_then(|trigger| self.trigger(id, trigger)),
                    guard: it.guard.as_ref().map(guard),
                    effect: it.effect.as_ref().and(node.body().parts.last().copied()),
                    target,
                }))
            }
            Written::Connect(ends) => {
                for multiplicity in ends.iter().filter_map(|it| it.multiplicity.as_ref()) {
                    self.multiplicity(id, multiplicity);
                }
                Form::Connect(ends.iter().map(|it| end(&it.target)).collect())
            }
            Written::Flow { from, to, is_succession, .. } => Form::Flow {
                from: from.as_ref().map(end),
                to: to.as_ref().map(end),
                is_succession: *is_succession,
            },
            Written::Satisfy { by } => {
                let is_definition =
                    |by: &&Expr| by.target().is_some_and(|it| self.element(it).is_definition);
                let by = by.as_ref().map(end);
                if let Some(definition) = by.as_ref().filter(is_definition) {
                    self.report_definition_as_usage(id, definition);
                }
                Form::Satisfy { by }
            }
            Written::Relationship { kind, sources, targets } => Form::Relationship {
                kind: *kind,
                sources: elements(sources),
                targets: elements(targets),
            },
            _ => return None,
        })
    }

    fn trigger(&self, id: ElementId, written: &syntax::Trigger) -> Option<Trigger> {
        let value = |it| self.value(Site::inside(id), it);
        Some(match written {
            syntax::Trigger::Message { via, .. } => Trigger::Message {
                payload: *self.node(id).body().parts.first()?,
                via: via.as_ref().map(|it| self.value(Site::beside(id), it)),
            },
            syntax::Trigger::After(delay) => Trigger::After(value(delay)),
            syntax::Trigger::At(time) => Trigger::At(value(time)),
            syntax::Trigger::When(condition) => Trigger::When(value(condition)),
        })
    }
}
