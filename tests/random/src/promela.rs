//! Models as Promela, written from `docs/semantics.md` alone.
//!
//! One program holds several models, since compiling a verifier costs more than running it. Its
//! first step picks one. While it is searched with `-DPRINTF`, it prints lines that start with a
//! word and the model's position:
//!
//! | Line | Printed |
//! |---|---|
//! | `seen M APPLIES HOLDS VALUES…` | At the start, and after each move |
//! | `rest M STUCK VALUES… STATES…` | Where nothing can move. `STUCK` counts unfinished actions. A 0 is no state |
//! | `error M` | Where a run fails |
//! | `full M` | Where a send is cut, because its queue is full |

mod actions;
mod machines;

use crate::draw::MOST_EVENTS;
use crate::model::{Connective, Effect, Number, Operator, Receiver, Test};
use crate::{Model, REACH};

/// Messages in one queue, beside room for the listed events.
pub const QUEUE: usize = 3;

/// As many as leave room for their processes, of which SPIN allows 255.
pub const MODELS_IN_A_PROGRAM: usize = 16;

/// Finer than any duration, so that the environment can act between Assay's ticks.
const TICKS_IN_A_SECOND: usize = 2;

/// Shared by all models, as only one runs. A timer holds 0 when off, and 1 when due.
const DECLARATIONS: &str = "int x[4];
bit halted, terminated, listening;
byte stuck, firing[6], stage[6], go[32], finished[32], timer[96], at[96], complete[96], busy[96];
";

/// An open environment sends `Go` where `is_open`, and a closed one the model's events.
pub fn program(models: &[(&Model, bool)]) -> String {
    // The listed events are queued whatever the bound, which only cuts a send.
    let room = QUEUE + 2 * MOST_EVENTS;
    let mut text = format!("{DECLARATIONS}chan queue[4] = [{room}] of {{ byte, byte }};\n");
    let mut starts = String::new();
    for (position, &(model, is_open)) in models.iter().enumerate() {
        let mut printer =
            Printer { model, position, is_open, processes: Vec::new(), timers: Vec::new() };
        starts += &format!(":: atomic {{ {} }}\n", printer.start());
        text += &printer.processes.concat();
    }
    format!("{text}init {{\nif\n{starts}fi }}\n")
}

struct Printer<'m> {
    model: &'m Model,
    position: usize,
    is_open: bool,
    processes: Vec<String>,
    /// The indices in `timer` that the model uses.
    timers: Vec<usize>,
}

/// A choice among statements.
fn any(options: impl IntoIterator<Item = String>) -> String {
    format!("if\n{}fi", String::from_iter(options.into_iter().map(|it| format!(":: {it}\n"))))
}

fn only_if(condition: &str, statement: &str) -> String {
    format!("if :: {condition} -> {statement} :: else -> skip fi")
}

fn either(conditions: impl IntoIterator<Item = String>) -> String {
    format!("(false{})", String::from_iter(conditions.into_iter().map(|it| format!(" || {it}"))))
}

fn queue(receiver: Receiver) -> String {
    match receiver {
        Receiver::Action => "queue[3]".to_owned(),
        Receiver::Machine(index) => format!("queue[{index}]"),
    }
}

impl Printer<'_> {
    fn start(&mut self) -> String {
        let model = self.model;
        if !model.kind.has_behaviour() {
            let input = |index| any((-REACH..=REACH).map(|it| format!("x[{index}] = {it}")));
            let inputs = Vec::from_iter((0..model.variables).map(input));
            return format!("{}; {}", inputs.join("; "), self.observe());
        }
        let machines = self.machines();
        let action = self.action();
        self.clock();
        let runs = (0..self.processes.len()).map(|it| format!("; run p{}_{it}()", self.position));
        format!("{machines}; {action}; {}{}", self.observe(), String::from_iter(runs))
    }

    fn process(&mut self, condition: &str, body: &str) {
        let (position, number) = (self.position, self.processes.len());
        self.processes.push(format!(
            "proctype p{position}_{number}() provided ({condition}) {{\n{body}\n}}\n"
        ));
    }

    /// Time passes only when nothing else can move.
    fn clock(&mut self) {
        let pending = either(self.timers.iter().map(|it| format!("timer[{it}] > 1")));
        let ticks = self
            .timers
            .iter()
            .map(|it| only_if(&format!("timer[{it}] > 1"), &format!("timer[{it}]--")));
        let tick =
            format!("listening = {}; {}", u8::from(self.is_open), Vec::from_iter(ticks).join("; "));
        let values = (0..self.model.variables).map(|it| format!("x[{it}]"));
        let rest =
            self.say("rest", ["stuck".to_owned()].into_iter().chain(values).chain(self.leaves()));
        let turn = any([format!("{pending} -> {tick}"), format!("else -> {rest}; halted = 1")]);
        self.process("!halted", &format!("do :: atomic {{ timeout; {turn} }} od"));
    }

    fn set_timer(&mut self, index: usize, seconds: usize) -> String {
        if !self.timers.contains(&index) {
            self.timers.push(index);
        }
        format!("timer[{index}] = {}", seconds * TICKS_IN_A_SECOND + 1)
    }

    fn say(&self, word: &str, numbers: impl IntoIterator<Item = String>) -> String {
        let (holes, numbers): (String, String) =
            numbers.into_iter().map(|it| (" %d", format!(", {it}"))).unzip();
        format!("printf(\"{word} {}{holes}\\n\"{numbers})", self.position)
    }

    fn halt(&self, word: &str) -> String {
        format!("{}; halted = 1; false", self.say(word, []))
    }

    /// The property is not evaluated where its assumption is false.
    fn observe(&self) -> String {
        let Model { assumption, property, variables, .. } = self.model;
        let applies = assumption.as_ref().map_or("1".to_owned(), |it| self.test(it));
        let truths = [applies.clone(), format!("(!{applies} || {})", self.test(property))];
        let seen = self
            .say("seen", truths.into_iter().chain((0..*variables).map(|it| format!("x[{it}]"))));
        let fails = format!("{applies} && {}", self.test_fails(property));
        format!("{}; {seen}", only_if(&fails, &self.halt("error")))
    }

    fn effect(&self, effect: &Effect) -> String {
        match effect {
            Effect::Assign(variable, value) => self.assign(*variable, value),
            Effect::Send { signal, payload, to } if self.accepts(*to, *signal) => {
                let queue = queue(*to);
                let bound = QUEUE + if self.is_open { 0 } else { self.model.reading.events };
                let cut = only_if(&format!("len({queue}) >= {bound}"), &self.halt("full"));
                format!("{cut}; {queue} ! {signal}, {}", self.number(payload))
            }
            Effect::Send { .. } => "skip".to_owned(),
        }
    }

    fn accepts(&self, receiver: Receiver, signal: usize) -> bool {
        match receiver {
            Receiver::Action => actions::accepts(&self.model.action, signal),
            Receiver::Machine(index) => machines::accepts(&self.model.machines[index], signal),
        }
    }

    fn assign(&self, variable: usize, value: &Number) -> String {
        let (fails, value) = (self.fails(value), self.number(value));
        format!(
            "{}; x[{variable}] = {value}",
            only_if(&format!("{fails} || {value} < 0"), &self.halt("error"))
        )
    }

    fn number(&self, number: &Number) -> String {
        match number {
            Number::Constant(value) => format!("({value})"),
            Number::Variable(index) => format!("x[{index}]"),
            Number::Derived(index) => self.number(&self.model.derived[*index]),
            Number::Payload => "payload".to_owned(),
            Number::Arithmetic(left, operator, right) => {
                let (left, right) = (self.number(left), self.number(right));
                match operator {
                    Operator::Plus => format!("({left} + {right})"),
                    Operator::Minus => format!("({left} - {right})"),
                    Operator::Times => format!("({left} * {right})"),
                    Operator::Remainder => format!("({left} % {right})"),
                    Operator::Least => format!("({left} < {right} -> {left} : {right})"),
                    Operator::Greatest => format!("({left} > {right} -> {left} : {right})"),
                }
            }
            Number::Scaled(factor, number) => format!("(({factor}) * {})", self.number(number)),
            Number::Choice(test, numbers) => {
                format!(
                    "({} -> {} : {})",
                    self.test(test),
                    self.number(&numbers[0]),
                    self.number(&numbers[1])
                )
            }
            Number::Next(number) => format!("(({} + 1) % 3)", self.number(number)),
        }
    }

    fn test(&self, test: &Test) -> String {
        match test {
            Test::Compare(left, comparison, right) => {
                format!("({} {comparison} {})", self.number(left), self.number(right))
            }
            Test::Not(test) => format!("(!{})", self.test(test)),
            Test::Logic(left, connective, right) => {
                let (left, right) = (self.test(left), self.test(right));
                match connective {
                    Connective::And => format!("({left} && {right})"),
                    Connective::Or => format!("({left} || {right})"),
                    Connective::Implies => format!("(!{left} || {right})"),
                    Connective::Xor => format!("({left} != {right})"),
                }
            }
        }
    }

    /// Only the outermost operator of a number is ever drawn so that it can fail.
    fn fails(&self, number: &Number) -> String {
        match number {
            Number::Arithmetic(_, Operator::Remainder, divisor) => {
                format!("({} == 0)", self.number(divisor))
            }
            _ => "false".to_owned(),
        }
    }

    fn test_fails(&self, test: &Test) -> String {
        match test {
            Test::Compare(left, _, right) => either([self.fails(left), self.fails(right)]),
            Test::Not(test) => self.test_fails(test),
            Test::Logic(left, connective, right) => {
                let goes_on = match connective {
                    Connective::And | Connective::Implies => self.test(left),
                    Connective::Or => format!("!{}", self.test(left)),
                    Connective::Xor => "true".to_owned(),
                };
                either([self.test_fails(left), format!("{goes_on} && {}", self.test_fails(right))])
            }
        }
    }
}
