//! An action as structured Promela, with a process for each branch of a fork.

use super::{Printer, any, only_if, queue};
use crate::model::{Number, Receiver, Step};

/// The machines' timers come before the actions'.
const FIRST_TIMER: usize = 80;

const LOCALS: &str = "byte kept, turns[3]";
const RUNNING: &str = "!halted && !terminated";

pub(super) fn accepts(steps: &[Step], signal: usize) -> bool {
    let inside = |steps: &Vec<Step>| accepts(steps, signal);
    steps.iter().any(|step| match step {
        Step::Accept(accepted, _) => *accepted == signal,
        Step::If(_, then, otherwise) => inside(then) || inside(otherwise),
        Step::While(_, body) | Step::Twice(body) | Step::Circuit(body, _) => inside(body),
        Step::Decide(guarded, otherwise) => {
            guarded.iter().map(|it| &it.1).chain(otherwise).any(inside)
        }
        Step::Fork { branches, .. } | Step::Funnel(branches, _) => branches.iter().any(inside),
        _ => false,
    })
}

impl Printer<'_> {
    /// Adds its processes, and gives the statement that starts it.
    pub(super) fn action(&mut self) -> String {
        if self.model.action.is_empty() {
            return "skip".to_owned();
        }
        let body = self.steps(&self.model.action, 0);
        self.process(RUNNING, &format!("{LOCALS};\n{body};\nstuck = 0"));
        "stuck = 1".to_owned()
    }

    /// `loops` counts the `for` loops around them.
    fn steps(&mut self, steps: &[Step], loops: usize) -> String {
        let steps = steps.iter().map(|step| format!(";\n{}", self.step(step, loops)));
        format!("skip{}", String::from_iter(steps))
    }

    fn observed(&self, statement: &str) -> String {
        format!("atomic {{ {statement}; {} }}", self.observe())
    }

    /// Starts each branch, and waits for all.
    fn concurrently(&mut self, branches: Vec<String>) -> String {
        let numbers = Vec::from_iter(branches.into_iter().map(|body| {
            let own = self.processes.len();
            self.process(
                RUNNING,
                &format!(
                    "{LOCALS};\ndo :: go[{own}] -> go[{own}] = 0; {body}; finished[{own}] = 1 od"
                ),
            );
            own
        }));
        let each = |statement: fn(usize) -> String| {
            String::from_iter(numbers.iter().map(|&it| statement(it)))
        };
        format!(
            "atomic {{ skip{} }}; atomic {{ true{}{} }}",
            each(|it| format!("; go[{it}] = 1")),
            each(|it| format!(" && finished[{it}]")),
            each(|it| format!("; finished[{it}] = 0")),
        )
    }

    fn read_then_write(&self, read: &Number, to: usize) -> String {
        format!("kept = {}; {}", self.number(read), self.store(to))
    }

    fn store(&self, to: usize) -> String {
        self.observed(&format!("x[{to}] = kept; kept = 0"))
    }

    fn step(&mut self, step: &Step, loops: usize) -> String {
        match step {
            Step::Do(effect) => self.observed(&self.effect(effect)),
            Step::Accept(signal, None) => format!("{} ?? {signal}, _", queue(Receiver::Action)),
            Step::Accept(signal, Some(keeper)) => {
                format!("{} ?? {signal}, kept; {}", queue(Receiver::Action), self.store(*keeper))
            }
            Step::Wait(seconds) => {
                let index =
                    FIRST_TIMER + self.timers.iter().filter(|&&it| it >= FIRST_TIMER).count();
                format!(
                    "{}; timer[{index}] == 1; timer[{index}] = 0",
                    self.set_timer(index, *seconds)
                )
            }
            Step::Until(test) => self.test(test),
            Step::If(test, then, otherwise) => any([
                format!("{} -> {}", self.test(test), self.steps(then, loops)),
                format!("else -> {}", self.steps(otherwise, loops)),
            ]),
            Step::While(test, body) => {
                format!(
                    "do :: {} -> {} :: else -> break od",
                    self.test(test),
                    self.steps(body, loops)
                )
            }
            Step::Twice(body) => {
                let (turns, body) = (format!("turns[{loops}]"), self.steps(body, loops + 1));
                format!("do :: {turns} < 2 -> {turns}++; {body} :: else -> break od; {turns} = 0")
            }
            Step::Circuit(body, test) => {
                let leave = only_if(&format!("!{}", self.test(test)), "break");
                format!("do :: {}; {leave} od", self.steps(body, loops))
            }
            Step::Decide(guarded, otherwise) => {
                let fallback = otherwise.as_ref().map(|it| self.steps(it, loops));
                let fallback = format!("else -> {}", fallback.unwrap_or(self.halt("error")));
                let guarded = guarded.iter().map(|(test, steps)| {
                    format!("{} -> {}", self.test(test), self.steps(steps, loops))
                });
                any(guarded.chain([fallback]))
            }
            Step::Fork { branches, .. } => {
                let branches = branches.iter().map(|it| self.steps(it, 0)).collect();
                self.concurrently(branches)
            }
            Step::Funnel(branches, effect) => {
                let last = self.observed(&self.effect(effect));
                let branches =
                    branches.iter().map(|it| format!("{}; {last}", self.steps(it, 0))).collect();
                self.concurrently(branches)
            }
            Step::Unordered(effects) => self
                .concurrently(effects.iter().map(|it| self.observed(&self.effect(it))).collect()),
            Step::Latch { copies: 1, read, to } | Step::Pipe(read, to) => {
                self.read_then_write(read, *to)
            }
            Step::Latch { copies, read, to } => {
                self.concurrently(vec![self.read_then_write(read, *to); *copies])
            }
            Step::Call(variable) => {
                self.observed(&format!("x[{variable}] = (x[{variable}] + 1) % 3"))
            }
            Step::Terminate(test) => {
                only_if(&self.test(test), "atomic { stuck = 0; terminated = 1 }")
            }
        }
    }
}
