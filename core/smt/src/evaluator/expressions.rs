//! Expressions.

use assay_runtime::Value;
use assay_runtime::ir::{Expr, Iteration, LocalId, Op, QueueId, Tag};

use super::operations::Operation;
use super::path::Cell;
use super::{Evaluator, State, nothing};
use crate::symbolic::Form;
use crate::{Symbolic, Term};

impl<'p> Evaluator<'p> {
    pub(super) fn expr(&mut self, expr: &'p Expr) -> Symbolic {
        self.nested(|this| this.compute(expr)).unwrap_or_else(nothing)
    }

    fn compute(&mut self, expr: &'p Expr) -> Symbolic {
        match expr {
            Expr::Const(value) => Symbolic::known(value.clone()),
            Expr::Variable(variable) => self.read(Cell::Shared(variable.index())),
            Expr::Local(local) => self.local(*local),
            Expr::Require(inner, fault) => {
                let value = self.expr(inner);
                let is_unset = value.is_unset(&mut self.terms);
                self.fail(is_unset, fault);
                let is_set = |_: &_, _, form: &Form| *form != Form::Known(Value::Unset);
                value.keeping(&mut self.terms, is_set).unwrap_or(value)
            }
            Expr::Apply(op, operands, place) => {
                let operands = self.all(operands);
                self.place = *place;
                self.apply(*op, &operands)
            }
            Expr::If(test, then, otherwise) => {
                let ways = self.either(test, &**then, otherwise);
                self.branch(ways, Self::expr)
            }
            Expr::Call(function, arguments, place) => {
                let arguments = self.all(arguments);
                self.place = *place;
                self.call(*function, arguments)
            }
            Expr::Block(statements, value) => {
                self.block(statements);
                self.expr(value)
            }
            Expr::Iterate(iteration, local, sequence, body) => {
                let ways = self.sequences(sequence);
                self.branch(ways, |this, elements| match iteration {
                    Iteration::ForAll => this.for_all(*local, elements, body),
                    _ => this.collect(*iteration, *local, elements, body),
                })
            }
            Expr::Oldest(queue, tags) => self.oldest(*queue, tags),
            Expr::TagAt(queue, position) => self.message_field(*queue, position, 0),
            Expr::PayloadAt(queue, position) => self.message_field(*queue, position, 1),
            Expr::Fail(fault) => {
                self.fail(Term::TRUE, fault);
                nothing()
            }
        }
    }

    fn all(&mut self, exprs: &'p [Expr]) -> Vec<Symbolic> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn apply(&mut self, op: Op, operands: &[Symbolic]) -> Symbolic {
        match op {
            _ if self.path.has_ended() => nothing(),
            Op::Tool(tool) => self.tool_outputs(tool),
            _ => self.operate(|operation| operation.apply(op, operands)),
        }
    }

    pub(super) fn operate<T>(&mut self, work: impl FnOnce(&mut Operation) -> T) -> T {
        let mut operation = Operation::new(&mut self.terms, &mut self.arithmetic, self.place);
        let result = work(&mut operation);
        operation.into_faults().into_iter().for_each(|raised| self.raise(raised));
        result
    }

    pub(super) fn truth(&mut self, value: &Symbolic) -> Term {
        let is_boolean = |form: &Form| matches!(form, Form::Known(Value::Boolean(_)));
        let is_other = value.is_in(&mut self.terms, |form| !is_boolean(form));
        if is_other != Term::FALSE {
            self.error(is_other, "a Boolean is needed here");
        }
        value.is_in(&mut self.terms, |form| *form == Form::Known(Value::Boolean(true)))
    }

    pub(super) fn condition(&mut self, test: &'p Expr) -> Term {
        let value = self.expr(test);
        let truth = self.truth(&value);
        self.simplified(truth)
    }

    /// The two ways from a test.
    pub(super) fn either<W>(&mut self, test: &'p Expr, then: W, otherwise: W) -> [(Term, W); 2] {
        let truth = self.condition(test);
        [(self.terms.not(truth), otherwise), (truth, then)]
    }

    pub(super) fn set_local(&mut self, local: LocalId, value: Symbolic) {
        self.write(Cell::Local(local), value);
        if self.program.locals[local.index()].definition.is_some() {
            self.write(Cell::Forced(local), Symbolic::known(Value::Boolean(true)));
        }
    }

    fn local(&mut self, local: LocalId) -> Symbolic {
        let Some(definition) = &self.program.locals[local.index()].definition else {
            return self.read(Cell::Local(local));
        };
        let forced = self.read(Cell::Forced(local));
        let is_forced = self.truth(&forced);
        let ways = [(is_forced, true), (self.terms.not(is_forced), false)];
        self.branch(ways, |this, is_forced| {
            if !is_forced && this.forcing.contains(&local) {
                this.error(Term::TRUE, "a value here depends on itself");
            } else if !is_forced {
                this.forcing.push(local);
                let value = this.expr(definition);
                this.forcing.pop();
                this.set_local(local, value);
            }
            this.read(Cell::Local(local))
        })
    }

    /// The elements that the expression may have, each list under its own condition.
    pub(super) fn sequences(&mut self, sequence: &'p Expr) -> Vec<(Term, Vec<Symbolic>)> {
        let sequence = self.expr(sequence);
        let is_unset = sequence.is_unset(&mut self.terms);
        self.error(is_unset, "there is no value to iterate over");
        sequence.lists()
    }

    fn for_all(&mut self, local: LocalId, elements: Vec<Symbolic>, body: &'p Expr) -> Symbolic {
        let mut so_far = Term::TRUE;
        for element in elements {
            let ways = [(self.terms.not(so_far), None), (so_far, Some(element))];
            let next = self.branch(ways, |this, element| {
                let truth = element.map_or(Term::FALSE, |element| {
                    this.set_local(local, element);
                    this.condition(body)
                });
                Symbolic::boolean(&mut this.terms, truth)
            });
            so_far = next.is(&mut self.terms, &Value::Boolean(true));
        }
        Symbolic::boolean(&mut self.terms, so_far)
    }

    fn collect(
        &mut self,
        iteration: Iteration,
        local: LocalId,
        elements: Vec<Symbolic>,
        body: &'p Expr,
    ) -> Symbolic {
        let mut parts = Vec::new();
        for element in elements {
            self.set_local(local, element.clone());
            parts.push(match iteration {
                Iteration::Select => {
                    let ways = self.either(body, element, Symbolic::known(Value::null()));
                    Symbolic::merge(&mut self.terms, &ways)
                }
                _ => self.expr(body),
            });
        }
        self.apply(Op::Concat, &parts)
    }

    pub(super) fn queue_cell(&self, queue: QueueId) -> Cell {
        Cell::Shared(State::cell_of(self.program, queue))
    }

    fn oldest(&mut self, queue: QueueId, tags: &[Tag]) -> Symbolic {
        let mut positions = Vec::new();
        for (mut is_open, messages) in self.read(self.queue_cell(queue)).lists() {
            for (position, message) in (0..).zip(messages) {
                let tag = self.apply(Op::Field(0), &[message]);
                let matches = tag.is_among(&mut self.terms, tags.iter().map(|it| it.0));
                positions.push((self.terms.and([is_open, matches]), Symbolic::integer(position)));
                is_open = self.terms.unless(is_open, matches);
            }
            positions.push((is_open, Symbolic::integer(-1)));
        }
        Symbolic::merge(&mut self.terms, &positions)
    }

    fn message_field(&mut self, queue: QueueId, position: &'p Expr, field: u32) -> Symbolic {
        let message = self.at_message(queue, position, |mut messages, at| messages.swap_remove(at));
        self.apply(Op::Field(field), &[message])
    }

    /// What comes of a queue's messages, and the index that the position gives.
    pub(super) fn at_message(
        &mut self,
        queue: QueueId,
        position: &'p Expr,
        take: impl Fn(Vec<Symbolic>, usize) -> Symbolic,
    ) -> Symbolic {
        let (position, mut ways, mut missing) = (self.expr(position), Vec::new(), Vec::new());
        for (guard, messages) in self.read(self.queue_cell(queue)).lists() {
            let mut found = Vec::new();
            for index in 0..messages.len() {
                let is_here = position.is(&mut self.terms, &Value::integer(index as i64));
                ways.push((self.terms.and([guard, is_here]), take(messages.clone(), index)));
                found.push(is_here);
            }
            let is_found = self.terms.or(found);
            missing.push(self.terms.unless(guard, is_found));
        }
        let is_missing = self.terms.or(missing);
        self.error(is_missing, "the queue has no message at this position");
        Symbolic::merge(&mut self.terms, &ways)
    }
}
