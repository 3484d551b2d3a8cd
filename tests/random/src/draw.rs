//! Draws a model. The odds favour small graphs in which something happens.

mod actions;
mod expressions;
mod machines;

use std::collections::BTreeSet;

use crate::model::{Connective, Effect, Number, Receiver, Test};
use crate::{Dice, Kind, Model, Reading};

pub(crate) const SIGNALS: usize = 2;
pub(crate) const MOST_EVENTS: usize = 3;

const KINDS: [Kind; 10] = {
    use Kind::{Action, Constraints, Machine, Measures, System};
    [Action, Machine, System, Constraints, Action, Machine, System, Measures, Action, System]
};

struct Draw {
    dice: Dice,
    kind: Kind,
    variables: usize,
    /// The variable that the branch or the machine at hand mostly keeps to, so that there is
    /// something to reduce.
    own: usize,
    derived: usize,
    receivers: Vec<Receiver>,
    /// Numbers the states, regions and transitions.
    ids: usize,
    constructs: BTreeSet<&'static str>,
}

impl Model {
    /// A number below `count` that every kind of model has in turn, to share costly questions out.
    pub fn turn(&self, count: u64) -> usize {
        (self.seed / KINDS.len() as u64 % count) as usize
    }

    pub fn draw(seed: u64) -> Model {
        let (mut dice, kind) = (Dice::new(seed), KINDS[(seed % KINDS.len() as u64) as usize]);
        let variables = 2 + dice.below(if kind.has_behaviour() { 3 } else { 2 });
        let (has_action, machines) = match kind {
            Kind::Action => (true, 0),
            Kind::Machine => (false, 1),
            Kind::System => (dice.one_in(3), dice.one_of(&[1, 2, 2, 2, 3])),
            Kind::Constraints | Kind::Measures => (false, 0),
        };
        let receivers = (0..machines).map(Receiver::Machine);
        let receivers = receivers.chain(has_action.then_some(Receiver::Action)).collect();
        let constructs = BTreeSet::new();
        let mut draw =
            Draw { dice, kind, variables, own: 0, derived: 0, receivers, ids: 0, constructs };

        let derived = (0..draw.dice.below(3)).map(|_| draw.derivation()).collect();
        let action = if has_action { draw.action() } else { Vec::new() };
        let machines = Vec::from_iter((0..machines).map(|index| draw.machine(index)));
        let is_ported = machines.len() > 1 && !has_action && draw.sometimes(2, "ports");
        let assumption = draw.sometimes(5, "assumption").then(|| draw.assumption());
        let (property, reading) = (draw.property(), draw.reading());
        Model {
            seed,
            kind,
            variables,
            reading,
            constructs: draw.constructs,
            derived,
            assumption,
            property,
            action,
            machines,
            is_ported,
        }
    }
}

impl Draw {
    fn noted<T>(&mut self, construct: &'static str, it: T) -> T {
        self.constructs.insert(construct);
        it
    }

    fn sometimes(&mut self, odds: usize, construct: &'static str) -> bool {
        self.dice.one_in(odds) && self.noted(construct, true)
    }

    fn reading(&mut self) -> Reading {
        let listens = self.constructs.contains("signal from outside");
        let has_timer = self.constructs.contains("timer");
        Reading {
            is_open: listens && self.sometimes(2, "open environment"),
            events: if listens { self.dice.below(MOST_EVENTS + 1) } else { 0 },
            keeps_expired: has_timer && self.sometimes(4, "`--expired keep`"),
        }
    }

    fn derivation(&mut self) -> Number {
        self.own = self.dice.below(self.variables);
        let value = if self.kind.has_behaviour() { self.small_number() } else { self.number(2) };
        self.derived += 1;
        value
    }

    fn assumption(&mut self) -> Test {
        self.own = self.dice.below(self.variables);
        if self.kind.has_behaviour() { self.small_test() } else { self.test(1) }
    }

    /// Of a behaviour, that one variable, or two at once, never have some values.
    fn property(&mut self) -> Test {
        if !self.kind.has_behaviour() {
            return self.likely_test();
        }
        let mut reached = || {
            self.own = self.dice.below(self.variables);
            Test::Compare(self.operand(), "==", Number::Constant(self.dice.one_of(&[1, 1, 2])))
        };
        let (first, second) = (reached(), reached());
        Test::Not(Box::new(match self.dice.one_in(2) {
            true => first,
            false => Test::Logic(Box::new(first), Connective::And, Box::new(second)),
        }))
    }

    /// An assignment, or once in so many times a send.
    fn effect(&mut self, odds_of_a_send: usize) -> Effect {
        if !self.sometimes(odds_of_a_send, "send") {
            return Effect::Assign(self.variable(), self.assigned());
        }
        let payload = match self.dice.one_in(2) {
            true => Number::Constant(self.dice.one_of(&[0, 1, 2])),
            false => self.operand(),
        };
        let (signal, to) = (self.dice.below(SIGNALS), self.dice.one_of(&self.receivers));
        Effect::Send { signal, payload, to }
    }
}
