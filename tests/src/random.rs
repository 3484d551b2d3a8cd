//! Well-formed concurrent models, drawn from a seed. Each has the subject `P::S`.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

pub const SUBJECT: &str = "P::S";

const SIGNALS: [&str; 3] = ["A", "B", "C"];

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(Pcg64::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn signal(&mut self) -> &'static str {
        SIGNALS[self.below(SIGNALS.len())]
    }

    /// Mostly its own variable, so that there is something to reduce.
    fn variable(&mut self, own: usize, count: usize) -> String {
        format!("x{}", if self.one_in(4) { self.below(count) } else { own })
    }

    fn assignment(&mut self, own: usize, count: usize) -> String {
        let (to, from) = (self.variable(own, count), self.variable(own, count));
        match self.below(40) {
            0 => format!("assign {to} := 2 % (2 - {from})"),
            1..10 => format!("assign {to} := {}", self.below(3)),
            _ => format!("assign {to} := ({from} + {}) % 3", 1 + self.below(2)),
        }
    }

    fn test(&mut self, own: usize, count: usize) -> String {
        let (variable, operator) = (self.variable(own, count), ["==", "!=", "<"][self.below(3)]);
        format!("{variable} {operator} {}", 1 + self.below(2))
    }

    /// That one variable, or two at once, never have some values.
    fn constraint(&mut self, count: usize) -> String {
        let atoms = 1 + self.below(2);
        let atoms = (0..atoms).map(|_| format!("x{} == {}", self.below(count), 1 + self.below(2)));
        format!("assert constraint safe {{ not ({}) }}", Vec::from_iter(atoms).join(" and "))
    }
}

fn package(count: usize, dice: &mut Dice, members: &str) -> String {
    let signals = SIGNALS.iter().chain(&["Go"]).map(|it| format!("item def {it}; "));
    let variables = (0..count).map(|it| format!("attribute x{it} : Integer := 0;\n"));
    format!(
        "package P {{ private import ScalarValues::*; private import SI::*; {}\npart S {{\n{}{}\n{members}}} }}",
        String::from_iter(signals),
        String::from_iter(variables),
        dice.constraint(count),
    )
}

/// An action whose branches assign, decide, loop, wait, send, accept, fork again and terminate.
pub fn action(dice: &mut Dice) -> String {
    let count = 2 + dice.below(3);
    let mut net = Net { dice, count, lines: Vec::new(), steps: 0 };
    let last = net.branches("start", 0..count);
    let end = net.step(&last, 0, false);
    net.link(&end, "done");
    let body = net.lines.join("\n");
    package(count, dice, &format!("perform action main {{\n{body}\n}}\n"))
}

struct Net<'d> {
    dice: &'d mut Dice,
    count: usize,
    lines: Vec<String>,
    steps: usize,
}

impl Net<'_> {
    fn node(&mut self, keyword: &str, rest: &str) -> String {
        self.steps += 1;
        self.lines.push(format!("{keyword} n{} {rest}", self.steps));
        format!("n{}", self.steps)
    }

    fn link(&mut self, from: &str, to: &str) {
        self.lines.push(format!("first {from} then {to};"));
    }

    /// Now and then they meet in a merge, so that several tokens go on.
    fn branches(&mut self, before: &str, owners: std::ops::Range<usize>) -> String {
        let is_outermost = before == "start";
        let split = self.node("fork", ";");
        let keyword = if self.dice.one_in(8) { "merge" } else { "join" };
        let gather = self.node(keyword, ";");
        self.link(before, &split);
        for own in owners {
            let mut last = split.clone();
            for _ in 0..1 + self.dice.below(if is_outermost { 3 } else { 1 }) {
                last = self.step(&last, own % self.count, is_outermost);
            }
            self.link(&last, &gather);
        }
        gather
    }

    fn step(&mut self, before: &str, own: usize, may_fork: bool) -> String {
        let (test, assignment) =
            (self.dice.test(own, self.count), self.dice.assignment(own, self.count));
        let rest = match self.dice.below(36) {
            0 | 1 if may_fork => return self.branches(before, own..own + 2),
            2..5 => return self.circuit(before, &test, &assignment),
            5..9 => format!("send new {}() to S;", self.dice.signal()),
            9 | 10 => format!("accept {};", self.dice.signal()),
            11 => format!("accept after {} [s];", 1 + self.dice.below(2)),
            12 => format!("accept when {test};"),
            13 => format!("{{ if {test} {{ terminate main; }} }}"),
            14..18 => format!("{{ if {test} {{ {assignment}; }} }}"),
            _ => format!("{{ {assignment}; }}"),
        };
        let name = self.node("action", &rest);
        self.link(before, &name);
        name
    }

    /// A loop that may go round for ever.
    fn circuit(&mut self, before: &str, test: &str, assignment: &str) -> String {
        let (again, decision) = (self.node("merge", ";"), self.node("decide", ";"));
        let (turn, out) =
            (self.node("action", &format!("{{ {assignment}; }}")), self.node("action", ";"));
        self.link(before, &again);
        self.link(&again, &turn);
        self.link(&turn, &decision);
        self.lines.push(format!("first {decision} if {test} then {again};"));
        self.lines.push(format!("first {decision} if not ({test}) then {out};"));
        out
    }
}

/// Parts whose machines share variables, exchange messages, wait, and listen to the outside.
pub fn system(dice: &mut Dice) -> String {
    let count = 2 + dice.below(3);
    let parts = String::from_iter((0..count).map(|own| machine(dice, own, count)));
    package(count, dice, &parts)
}

fn machine(dice: &mut Dice, own: usize, count: usize) -> String {
    let states = 2 + dice.below(3);
    let mut lines = vec!["entry; then s0;".to_owned()];
    for state in 0..states {
        lines.push(match dice.below(10) {
            0 => format!("state s{state} {{ do action {{ {}; }} }}", dice.assignment(own, count)),
            _ => format!("state s{state};"),
        });
    }
    for source in 0..states {
        for _ in 0..[1, 1, 1, 2, 0][dice.below(if source == 0 { 4 } else { 5 })] {
            let trigger = match dice.below(if source == 0 { 24 } else { 14 }) {
                0..6 => format!("accept {}", dice.signal()),
                6 => "accept Go".to_owned(),
                7 => format!("accept after {} [s]", 1 + dice.below(2)),
                8 => format!("accept when {}", dice.test(own, count)),
                _ => String::new(),
            };
            let guard = if dice.one_in(5) {
                format!("if {}", dice.test(own, count))
            } else {
                String::new()
            };
            let effect = match dice.below(5) {
                0 => String::new(),
                1 | 2 => format!("do send new {}() to p{}", dice.signal(), dice.below(count)),
                _ => format!("do {}", dice.assignment(own, count)),
            };
            // A cycle of sends that waits for nothing would only fill a queue.
            let is_open_ended = trigger.is_empty() && effect.contains("send");
            let target = match (dice.one_in(4) && !is_open_ended, source + 1 < states) {
                (true, _) => format!("s{}", dice.below(states)),
                (false, true) => format!("s{}", source + 1),
                (false, false) => "done".to_owned(),
            };
            lines.push(format!(
                "transition first s{source} {trigger} {guard} {effect} then {target};"
            ));
        }
    }
    format!("part p{own} {{ exhibit state m {{\n{}\n}} }}\n", lines.join("\n"))
}
