//! Statements.

use std::collections::BTreeMap;

use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Expr, Fault, FaultKind, Limit, Op, QueueId, Stmt, Tag};

use super::path::{Cell, Path};
use super::state::MESSAGE;
use super::{Evaluator, nothing};
use crate::symbolic::Form;
use crate::{Symbolic, Term};

/// The turns of one loop that depend on a symbol.
const MOST_OPEN_TURNS: u32 = 64;

impl<'p> Evaluator<'p> {
    pub(super) fn block(&mut self, block: &'p [Stmt]) {
        for statement in block {
            if self.nested(|this| this.statement(statement)).is_none() {
                break;
            }
        }
    }

    fn statement(&mut self, statement: &'p Stmt) {
        match statement {
            Stmt::Set(variable, value) => {
                let value = self.expr(value);
                self.write(Cell::Shared(variable.index()), value);
            }
            Stmt::SetLocal(local, value) => {
                let value = self.expr(value);
                self.set_local(*local, value);
            }
            Stmt::If(..) | Stmt::Switch(..) | Stmt::Choose { .. } => {
                let arms = self.arms(statement);
                self.branch(arms, |this, arm| {
                    this.block(arm);
                    nothing()
                });
            }
            Stmt::While(test, body, place) => self.repeat(test, body, *place),
            Stmt::ForEach(local, sequence, body) => {
                let ways = self.sequences(sequence);
                self.branch(ways, |this, elements| {
                    for element in elements {
                        this.set_local(*local, element);
                        this.block(body);
                    }
                    nothing()
                });
            }
            Stmt::Interleave(_) => self.interleave(statement),
            Stmt::Piece(body) => self.block(body),
            Stmt::Enqueue(queue, tag, payload, place) => {
                self.enqueue(*queue, *tag, payload, *place);
            }
            Stmt::Dequeue(queue, position) => {
                let rest = self.at_message(*queue, position, |mut messages, index| {
                    messages.remove(index);
                    Symbolic::sequence(messages)
                });
                self.write(self.queue_cell(*queue), rest);
            }
            Stmt::Note(note, value) => {
                // Its value may fault.
                value.iter().for_each(|value| drop(self.expr(value)));
                self.notes.push((*note, self.path.guard));
            }
            Stmt::Disabled => {
                self.disabled.push(std::mem::replace(&mut self.path.guard, Term::FALSE));
            }
            Stmt::Fail(fault) => self.fail(Term::TRUE, fault),
        }
    }

    /// Evaluates the head of a statement that branches. Exactly one arm's condition is then true.
    pub(super) fn arms(&mut self, statement: &'p Stmt) -> Vec<(Term, &'p [Stmt])> {
        match statement {
            Stmt::If(test, then, otherwise) => self.either(test, &then[..], otherwise).into(),
            Stmt::Switch(value, arms) => {
                let (value, mut listed) = (self.expr(value), Vec::new());
                let mut ways = Vec::new();
                for (numbers, body) in arms {
                    let new = numbers.iter().copied().filter(|it| !listed.contains(it));
                    ways.push((value.is_among(&mut self.terms, new), &body[..]));
                    listed.extend(numbers);
                }
                self.or_else(ways, &[])
            }
            Stmt::Choose { choice, alternatives, otherwise } => {
                self.place = choice.place;
                let guards =
                    Vec::from_iter(alternatives.iter().map(|it| self.condition(&it.guard)));
                let is_any = self.terms.or(guards.iter().copied());
                let bodies = alternatives.iter().map(|it| &it.body[..]);
                let ways = self.choose(&guards).into_iter().zip(bodies);
                [(self.terms.not(is_any), &otherwise[..])].into_iter().chain(ways).collect()
            }
            _ => vec![(Term::TRUE, std::slice::from_ref(statement))],
        }
    }

    fn or_else<W>(&mut self, mut ways: Vec<(Term, W)>, otherwise: W) -> Vec<(Term, W)> {
        let is_any = self.terms.or(ways.iter().map(|(condition, _)| *condition));
        ways.insert(0, (self.terms.not(is_any), otherwise));
        ways
    }

    /// Whether each of the options is the one that is taken.
    pub(super) fn choose(&mut self, options: &[Term]) -> Vec<Term> {
        let (taken, symbols) = self.terms.pick(options);
        if !symbols.is_empty() {
            self.choices.push(symbols);
        }
        taken
    }

    /// An action inside a firing is a loop over a choice of steps, with its tokens in scratch
    /// variables. Paths join only where those agree, or it would not show that the loop has ended.
    fn repeat(&mut self, test: &'p Expr, body: &'p [Stmt], place: Place) {
        let (outer, losses) = (self.path.guard, self.losses());
        let (mut running, mut ended, mut open_turns) = (vec![self.path.clone()], Vec::new(), 0);
        while !running.is_empty() {
            let (mut next, mut is_open) = (BTreeMap::<_, Vec<Path>>::new(), running.len() > 1);
            for path in running {
                self.path = path;
                let goes_on = self.condition(test);
                let stops = self.terms.not(goes_on);
                is_open |= goes_on.as_truth().is_none();
                ended.push(self.narrowed(stops));
                self.path = self.narrowed(goes_on);
                self.place = place;
                if open_turns >= MOST_OPEN_TURNS {
                    let what =
                        format!("a loop of more than {MOST_OPEN_TURNS} turns within one move");
                    self.refuse(Term::TRUE, &what);
                }
                for path in self.turn(body) {
                    self.path = path;
                    next.entry(self.tokens()).or_default().push(self.path.clone());
                }
            }
            open_turns += u32::from(is_open);
            running = Vec::from_iter(next.into_values().map(|paths| {
                self.gather(paths, outer);
                self.path.clone()
            }));
        }
        self.rejoin(ended, outer, losses);
    }

    /// The paths through a loop's body that go on.
    fn turn(&mut self, body: &'p [Stmt]) -> Vec<Path> {
        let arms = match body {
            _ if self.path.has_ended() => Vec::new(),
            [choice @ Stmt::Choose { .. }] => self.arms(choice),
            _ => vec![(Term::TRUE, body)],
        };
        let (before, mut paths) = (self.path.clone(), Vec::new());
        for (condition, arm) in arms {
            self.path = before.clone();
            self.path = self.narrowed(condition);
            self.block(arm);
            paths.extend((!self.path.has_ended()).then(|| self.path.clone()));
        }
        paths
    }

    /// The scratch variables that the path has written, with those values that are known.
    fn tokens(&mut self) -> Vec<(Cell, Option<Value>)> {
        let is_scratch = |cell: &Cell| matches!(*cell, Cell::Shared(it) if self.is_scratch(it));
        let written = Vec::from_iter(self.path.writes.keys().copied().filter(is_scratch));
        let token = |cell| {
            let value = self.read(cell);
            self.write(cell, value.clone());
            self.path.writes.contains_key(&cell).then(|| (cell, value.as_known().cloned()))
        };
        written.into_iter().filter_map(token).collect()
    }

    fn enqueue(&mut self, queue: QueueId, tag: Tag, payload: &'p Expr, place: Place) {
        let fields = vec![Symbolic::integer(tag.0.into()), self.expr(payload)];
        let (cell, declared) = (self.queue_cell(queue), &self.program.queues[queue.index()]);
        let (messages, capacity) = (self.read(cell), declared.capacity);
        let has_room = |form: &Form| form.length().unwrap_or(1) < capacity as usize;
        let is_full = messages.is_in(&mut self.terms, |form| !has_room(form));
        let message =
            format!("the queue of `{}` is full: its capacity is {capacity}", declared.name);
        self.fail(is_full, &Fault { kind: FaultKind::Limit(Limit::Queue), message, place });
        if let Some(messages) = messages.keeping(&mut self.terms, |_, _, form| has_room(form)) {
            let longer = self.apply(Op::Concat, &[messages, Symbolic::record(MESSAGE, fields)]);
            self.write(cell, longer);
        }
    }
}
