//! Concurrent branches that assign, decide, loop, wait, send, accept and terminate.

use super::{Draw, SIGNALS};
use crate::Kind;
use crate::model::{Effect, Number, Receiver, Step};

impl Draw {
    pub(super) fn action(&mut self) -> Vec<Step> {
        let is_alone = self.kind == Kind::Action;
        let count = if is_alone { self.dice.one_of(&[2, 2, 3]) } else { self.dice.one_of(&[1, 2]) };
        let mut branches = Vec::from_iter((0..count).map(|index| {
            self.own = index % self.variables;
            self.steps(if is_alone { 2 } else { 1 }, 2)
        }));
        // Left to chance, few accepts would have a send.
        for _ in 0..self.dice.one_of(&[0, 0, 0, 1, 1, 2]) {
            let (signal, payload) = (self.dice.below(SIGNALS), self.small_number());
            let send = Step::Do(Effect::Send { signal, payload, to: Receiver::Action });
            for step in [self.noted("send", send), self.accept(signal)] {
                let branch = &mut branches[self.dice.below(count)];
                branch.insert(self.dice.below(branch.len() + 1), step);
            }
        }
        let first = if count == 1 { branches.remove(0) } else { vec![self.fork(branches)] };
        first.into_iter().chain(self.dice.one_in(2).then(|| self.step(0))).collect()
    }

    fn fork(&mut self, branches: Vec<Vec<Step>>) -> Step {
        match self.sometimes(4, "fork and join at a plain action") {
            true => Step::Fork { branches, has_control_nodes: false },
            false => {
                self.noted("`fork` and `join`", Step::Fork { branches, has_control_nodes: true })
            }
        }
    }

    fn steps(&mut self, depth: usize, most: usize) -> Vec<Step> {
        (0..1 + self.dice.below(most)).map(|_| self.step(depth)).collect()
    }

    fn accept(&mut self, signal: usize) -> Step {
        let keeper = self.sometimes(2, "payload").then(|| self.variable());
        self.noted("`accept` in an action", Step::Accept(signal, keeper))
    }

    fn step(&mut self, depth: usize) -> Step {
        if depth > 0 && self.dice.one_in(2 + 2 * (2 - depth)) {
            return self.compound(depth - 1);
        }
        let (construct, step) = match self.dice.below(40) {
            0 => {
                let signal = self.dice.below(SIGNALS);
                return self.accept(signal);
            }
            1..4 => ("`accept after` in an action", Step::Wait(1 + self.dice.below(3))),
            4 | 5 => ("`accept when` in an action", Step::Until(self.small_test())),
            6 => ("`terminate`", Step::Terminate(self.small_test())),
            7 | 8 => {
                ("unordered statements", Step::Unordered(vec![self.effect(8), self.effect(8)]))
            }
            9..12 => {
                let copies = 1 + usize::from(self.sometimes(2, "multiplicity of a step"));
                ("local", Step::Latch { copies, read: self.small_number(), to: self.variable() })
            }
            12 | 13 => ("`inout` parameter", Step::Call(self.variable())),
            14 | 15 => ("flow", Step::Pipe(self.small_number(), self.variable())),
            _ => return Step::Do(self.effect(if self.kind == Kind::System { 2 } else { 12 })),
        };
        self.noted(construct, step)
    }

    fn compound(&mut self, depth: usize) -> Step {
        let (test, body) = (self.small_test(), self.steps(depth, 1));
        let (construct, step) = match self.dice.below(12) {
            0..3 => {
                let otherwise = if self.dice.one_in(2) { self.steps(depth, 1) } else { Vec::new() };
                ("`if`", Step::If(test, body, otherwise))
            }
            3 => ("`while`", Step::While(test, self.advancing(body))),
            4 => ("`for`", Step::Twice(body)),
            5 | 6 => ("loop of `merge` and `decide`", Step::Circuit(self.advancing(body), test)),
            7..10 => {
                let second = (self.small_test(), self.steps(depth, 1));
                let otherwise =
                    (!self.sometimes(6, "`decide` with no `else`")).then(|| self.steps(0, 1));
                ("`decide`", Step::Decide(vec![(test, body), second], otherwise))
            }
            10 => {
                let second = self.steps(0, 1);
                return self.fork(vec![body, second]);
            }
            _ => (
                "two tokens through a `merge`",
                Step::Funnel(vec![body, self.steps(0, 1)], self.effect(6)),
            ),
        };
        self.noted(construct, step)
    }

    /// Most loops can then end.
    fn advancing(&mut self, mut body: Vec<Step>) -> Vec<Step> {
        let next = Number::Next(Box::new(Number::Variable(self.own)));
        body.extend((!self.dice.one_in(4)).then_some(Step::Do(Effect::Assign(self.own, next))));
        body
    }
}
