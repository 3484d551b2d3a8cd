//! A model as SysML text.

mod actions;
mod machines;

use crate::draw::SIGNALS;
use crate::model::{Connective, Effect, Number, Operator, Receiver, Test};
use crate::{Dice, Kind, Model, Style};

struct Printer<'m> {
    model: &'m Model,
    style: Style,
    /// For the order of declarations, and for units.
    dice: Dice,
    /// Numbers the steps of actions.
    steps: usize,
}

impl Model {
    pub fn sysml(&self, style: Style) -> String {
        Printer { model: self, style, dice: Dice::new(self.seed), steps: 0 }.package()
    }
}

impl Printer<'_> {
    fn body(&mut self, mut members: Vec<String>) -> String {
        if self.style.is_reordered {
            self.dice.shuffle(&mut members);
        }
        let lines = members.iter().flat_map(|it| it.lines()).map(|it| format!("    {it}\n"));
        format!("{{\n{}}}", String::from_iter(lines))
    }

    fn package(&mut self) -> String {
        let imports = ["ScalarValues", "SI", "NumericalFunctions"];
        let mut members = Vec::from(imports.map(|it| format!("private import {it}::*;")));
        if self.model.kind.has_behaviour() {
            let signals = (0..SIGNALS).map(|it| self.style.name("M", it));
            members.extend(
                signals.map(|it| format!("attribute def {it} {{ attribute v : Natural; }}")),
            );
            members.extend([
                "attribute def Go;".to_owned(),
                "calc def Next { in n : Natural; (n + 1) % 3 }".to_owned(),
                "action def Advance { inout n : Natural; assign n := (n + 1) % 3; }".to_owned(),
            ]);
        }
        members.push(self.subject());
        format!("package P {}\n", self.body(members))
    }

    fn subject(&mut self) -> String {
        let (model, name) = (self.model, self.style.name("S", 0));
        let mut members = self.attributes();
        members.extend(self.style.has_property.then(|| self.property()));
        let heading = match model.kind {
            Kind::Action => {
                members.extend(self.net(&model.action));
                format!("action {name}")
            }
            Kind::Machine => {
                let (parallel, states) = self.machine(&model.machines[0]);
                members.extend(states);
                format!("state {name}{parallel}")
            }
            Kind::System | Kind::Constraints | Kind::Measures => {
                members.extend(self.parts());
                format!("part {name}")
            }
        };
        format!("{heading} {}", self.body(members))
    }

    fn attributes(&mut self) -> Vec<String> {
        let (model, style) = (self.model, self.style);
        let mut attributes = Vec::from_iter((0..model.variables).map(|index| {
            let rest = match model.kind {
                Kind::Constraints => "Integer default 0".to_owned(),
                Kind::Measures => {
                    format!("ISQ::LengthValue default {}", style.length(0, index + 1))
                }
                _ => "Natural := 0".to_owned(),
            };
            format!("attribute {} : {rest};", style.variable(index))
        }));
        for (index, value) in model.derived.iter().enumerate() {
            attributes.push(format!(
                "attribute {} = {};",
                style.name("d", index),
                self.number(value)
            ));
        }
        attributes
    }

    fn property(&mut self) -> String {
        let (name, required) = (self.style.property(), self.test(&self.model.property));
        let Some(assumption) = &self.model.assumption else {
            return format!("assert constraint {name} {{ {required} }}");
        };
        let assumed = format!("assume constraint {{ {} }}", self.test(assumption));
        let clauses = vec![assumed, format!("require constraint {{ {required} }}")];
        format!("requirement {name} {}", self.body(clauses))
    }

    fn parts(&mut self) -> Vec<String> {
        let (model, style, mut members) = (self.model, self.style, Vec::new());
        if !model.action.is_empty() {
            let net = self.net(&model.action);
            members.push(format!("perform action main {}", self.body(net)));
        }
        for (index, machine) in model.machines.iter().enumerate() {
            let (part, (parallel, states)) = (style.name("p", index), self.machine(machine));
            let mut inside = vec![format!("exhibit state machine{parallel} {}", self.body(states))];
            for other in (0..model.machines.len()).filter(|_| model.is_ported) {
                inside.extend((other == index).then(|| "port inbox;".to_owned()));
                inside.push(format!("port to{other};"));
                members
                    .push(format!("connect {part}.to{other} to {}.inbox;", style.name("p", other)));
            }
            members.push(format!("part {part} {}", self.body(inside)));
        }
        members
    }

    fn effect(&mut self, effect: &Effect) -> String {
        let (signal, payload, to) = match effect {
            Effect::Assign(variable, value) => {
                return format!(
                    "assign {} := {}",
                    self.style.variable(*variable),
                    self.number(value)
                );
            }
            Effect::Send { signal, payload, to } => (*signal, payload, *to),
        };
        let address = match to {
            _ if self.model.kind != Kind::System => String::new(),
            Receiver::Action => format!(" to {}", self.style.name("S", 0)),
            Receiver::Machine(index) if self.model.is_ported => format!(" via to{index}"),
            Receiver::Machine(index) => format!(" to {}", self.style.name("p", index)),
        };
        format!("send new {}({}){address}", self.style.name("M", signal), self.number(payload))
    }

    fn duration(&mut self, seconds: usize) -> String {
        self.style.duration(seconds, self.dice.below(3))
    }

    fn number(&mut self, number: &Number) -> String {
        match number {
            Number::Constant(metres) if self.model.kind == Kind::Measures => {
                format!("({})", self.style.length(*metres, self.dice.below(4)))
            }
            Number::Constant(value) => value.to_string(),
            Number::Variable(index) => self.style.variable(*index),
            Number::Derived(index) => self.style.name("d", *index),
            Number::Payload => "got.v".to_owned(),
            Number::Arithmetic(left, operator, right) => {
                let (left, right) = (self.number(left), self.number(right));
                match operator {
                    Operator::Plus => format!("({left} + {right})"),
                    Operator::Minus => format!("({left} - {right})"),
                    Operator::Times => format!("({left} * {right})"),
                    Operator::Remainder => format!("({left} % {right})"),
                    Operator::Least => format!("min({left}, {right})"),
                    Operator::Greatest => format!("max({left}, {right})"),
                }
            }
            Number::Scaled(factor, number) => format!("({factor} * {})", self.number(number)),
            Number::Choice(test, numbers) => {
                let [yes, no] = numbers.each_ref().map(|it| self.number(it));
                format!("(if {} ? {yes} else {no})", self.test(test))
            }
            Number::Next(number) => format!("Next({})", self.number(number)),
        }
    }

    fn test(&mut self, test: &Test) -> String {
        match test {
            Test::Compare(left, comparison, right) => {
                format!("{} {comparison} {}", self.number(left), self.number(right))
            }
            Test::Not(test) => format!("not ({})", self.test(test)),
            Test::Logic(left, connective, right) => {
                let word = match connective {
                    Connective::And => "and",
                    Connective::Or => "or",
                    Connective::Implies => "implies",
                    Connective::Xor => "xor",
                };
                format!("({}) {word} ({})", self.test(left), self.test(right))
            }
        }
    }
}
