//! What each rule may do to each cell. Tokens and messages get their own uses, since giving one
//! commutes with more than an ordinary write does.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::code::Code;
use crate::ir::{Expr, Mover, Op, Rule, Stmt, Urgency, VariableId, VariableRole};
use crate::passes::{Cell, Survey, addition, blocks};
use crate::{System, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Read,
    /// Of a queue, removes a message.
    Write,
    /// Has no move without a token here, and may take one.
    Take,
    /// Adds a token, or a message.
    Give,
}

impl Use {
    pub const COUNT: usize = 4;
}

/// A rule, or a join. A join fires within the move of its last arrival, whichever that is.
pub(super) struct Actor {
    pub mover: Mover,
    pub urgency: Urgency,
    /// The cells that must all hold a token.
    pub needs: Vec<u32>,
    pub uses: Vec<(u32, Use)>,
    /// The joins at which it may arrive.
    pub joins: Vec<u32>,
    /// The cells whose earlier value it may read, and those that each of its moves sets.
    pub exposes: BTreeSet<u32>,
    pub overwrites: BTreeSet<u32>,
}

impl Actor {
    fn new(mover: Mover, urgency: Urgency) -> Self {
        let (needs, uses, joins, exposes, overwrites) = Default::default();
        Actor { mover, urgency, needs, uses, joins, exposes, overwrites }
    }
}

/// `None` for what is no part of a state.
pub(super) fn number(code: &Code, cell: Cell) -> Option<u32> {
    let slot = match cell {
        Cell::Variable(variable) => code.variables[variable.index()].index(0),
        Cell::Queue(queue) => return Some((code.width + queue.index()) as u32),
        Cell::Local(_) => return None,
    };
    (slot < code.width).then_some(slot as u32)
}

pub(super) fn actors(system: &System, survey: &mut Survey) -> Vec<Actor> {
    let mut reader = Reader { system, survey, joins: Vec::new(), numbers: FxHashMap::default() };
    let rules = Vec::from_iter(system.program().rules.iter().map(|rule| reader.rule(rule)));
    rules.into_iter().chain(reader.joins).collect()
}

struct Reader<'a> {
    system: &'a System,
    survey: &'a mut Survey,
    joins: Vec<Actor>,
    /// Of each join, by the places on which its tokens wait.
    numbers: FxHashMap<Vec<u32>, u32>,
}

impl Reader<'_> {
    fn rule(&mut self, rule: &Rule) -> Actor {
        let mut actor = Actor::new(rule.mover, rule.urgency);
        actor.needs.extend(rule.needs.and_then(|place| self.place(place)));
        actor.uses.extend(actor.needs.iter().map(|&place| (place, Use::Take)));
        let mut untaken = actor.needs.clone();
        for statement in &rule.body {
            let taken = self.tokens(statement);
            if untaken.pop_if(|place| taken == Some((*place, -1))).is_some() {
                continue;
            }
            self.statement(statement, &mut actor);
            if let Stmt::Set(variable, _) = statement {
                actor.overwrites.extend(number(&self.system.code, Cell::Variable(*variable)));
            }
        }
        actor.uses.sort_unstable();
        actor.uses.dedup();
        actor
    }

    fn statement(&mut self, statement: &Stmt, actor: &mut Actor) {
        if let Some((place, 1..)) = self.tokens(statement) {
            actor.uses.push((place, Use::Give));
            return;
        }
        if let Some((own, join)) = self.arrival(statement) {
            actor.uses.push((own, Use::Give));
            actor.joins.push(join);
            return;
        }
        let (footprint, code) = (self.survey.of_head(statement), &self.system.code);
        for cell in footprint.reads.iter().filter_map(|&cell| number(code, cell)) {
            actor.uses.push((cell, Use::Read));
            actor.exposes.extend((!actor.overwrites.contains(&cell)).then_some(cell));
        }
        let how = if matches!(statement, Stmt::Enqueue(..)) { Use::Give } else { Use::Write };
        actor.uses.extend(footprint.writes.iter().filter_map(|&it| Some((number(code, it)?, how))));
        blocks(statement).into_iter().flatten().for_each(|inner| self.statement(inner, actor));
    }

    /// An arrival at a join takes a token from each other place if all have one, and else waits on
    /// its own. Nothing else puts tokens on those places. Gives its own place, and the join.
    fn arrival(&mut self, statement: &Stmt) -> Option<(u32, u32)> {
        let Stmt::If(test, joined, otherwise) = statement else { return None };
        let [waits] = otherwise.as_slice() else { return None };
        let (own, mut waiting) = (self.tokens(waits).filter(|it| it.1 == 1)?.0, Vec::new());
        self.marked(test, &mut waiting)?;
        let changes = joined.iter().map(|it| self.tokens(it)).collect::<Option<Vec<_>>>()?;
        let (taken, onward) = changes.split_at_checked(waiting.len())?;
        if !taken.iter().copied().eq(waiting.iter().map(|&place| (place, -1))) {
            return None;
        }
        waiting.push(own);
        waiting.sort_unstable();
        let next = (self.system.program().rules.len() + self.joins.len()) as u32;
        let join = *self.numbers.entry(waiting.clone()).or_insert(next);
        if join == next {
            let how = |count| if count > 0 { Use::Give } else { Use::Write };
            let onward = onward.iter().map(|&(place, count)| (place, how(count)));
            let uses = waiting.iter().map(|&place| (place, Use::Take)).chain(onward).collect();
            self.joins.push(Actor {
                needs: waiting,
                uses,
                ..Actor::new(Mover::System, Urgency::Plain)
            });
        }
        Some((own, join))
    }

    /// Adds the places of a test that says only that each of them holds a token.
    fn marked(&self, test: &Expr, places: &mut Vec<u32>) -> Option<()> {
        match test {
            Expr::If(first, second, otherwise)
                if **otherwise == Expr::Const(Value::Boolean(false)) =>
            {
                self.marked(first, places).and_then(|()| self.marked(second, places))
            }
            Expr::Apply(Op::Not, negated, _) => {
                let [Expr::Apply(Op::Equal, compared, _)] = negated.as_slice() else { return None };
                let [Expr::Variable(place), Expr::Const(zero)] = compared.as_slice() else {
                    return None;
                };
                places.push(self.place(*place).filter(|_| zero.as_i64() == Some(0))?);
                Some(())
            }
            _ => None,
        }
    }

    /// The place to which a statement only adds tokens, and how many.
    fn tokens(&self, statement: &Stmt) -> Option<(u32, i64)> {
        let (variable, count) = addition(statement)?;
        Some((self.place(variable)?, count))
    }

    fn place(&self, variable: VariableId) -> Option<u32> {
        let role = self.system.program().variables[variable.index()].role;
        number(&self.system.code, Cell::Variable(variable))
            .filter(|_| role == VariableRole::Control)
    }
}
