//! Steps as named nodes and successions, so that the order of declarations says nothing.

use super::Printer;
use crate::Kind;
use crate::model::Step;

/// The members of one body.
type Net = Vec<String>;

fn link(net: &mut Net, from: &str, to: &str) {
    net.push(format!("first {from} then {to};"));
}

impl Printer<'_> {
    pub(super) fn net(&mut self, steps: &[Step]) -> Net {
        let mut net = Net::new();
        let last = self.chain(&mut net, "start", steps);
        link(&mut net, &last, "done");
        net
    }

    fn block(&mut self, steps: &[Step]) -> String {
        let net = self.net(steps);
        self.body(net)
    }

    fn node(&mut self, net: &mut Net, keyword: &str, rest: &str) -> String {
        self.steps += 1;
        let name = self.style.name("n", self.steps);
        net.push(format!("{keyword} {name}{rest}"));
        name
    }

    fn node_after(&mut self, net: &mut Net, before: &str, keyword: &str, rest: &str) -> String {
        let name = self.node(net, keyword, rest);
        link(net, before, &name);
        name
    }

    /// Gives the last node.
    fn chain(&mut self, net: &mut Net, before: &str, steps: &[Step]) -> String {
        steps.iter().fold(before.to_owned(), |last, step| self.step(net, &last, step))
    }

    fn branches(
        &mut self,
        net: &mut Net,
        from: &str,
        branches: &[Vec<Step>],
        keyword: &str,
    ) -> String {
        let meeting = self.node(net, keyword, ";");
        for branch in branches {
            let last = self.chain(net, from, branch);
            link(net, &last, &meeting);
        }
        meeting
    }

    fn step(&mut self, net: &mut Net, before: &str, step: &Step) -> String {
        let style = self.style;
        let mut before = before.to_owned();
        let rest = match step {
            Step::Do(effect) => format!(" {};", self.effect(effect)),
            Step::Accept(signal, None) => format!(" accept {};", style.name("M", *signal)),
            Step::Accept(signal, Some(keeper)) => {
                let accept = format!(" accept got{signal} : {};", style.name("M", *signal));
                before = self.node_after(net, &before, "action", &accept);
                format!(" assign {} := {before}.got{signal}.v;", style.variable(*keeper))
            }
            Step::Wait(seconds) => format!(" accept after {};", self.duration(*seconds)),
            Step::Until(test) => format!(" accept when {};", self.test(test)),
            Step::If(test, then, otherwise) => {
                let (test, then) = (self.test(test), self.block(then));
                match otherwise.is_empty() {
                    true => format!(" {{ if {test} {then} }}"),
                    false => format!(" {{ if {test} {then} else {} }}", self.block(otherwise)),
                }
            }
            Step::While(test, body) => {
                format!(" {{ while {} {} }}", self.test(test), self.block(body))
            }
            Step::Twice(body) => format!(" {{ for turn in (1, 2) {} }}", self.block(body)),
            Step::Circuit(body, test) => {
                let again = self.node_after(net, &before, "merge", ";");
                let last = self.chain(net, &again, body);
                let (test, out) = (self.test(test), self.node(net, "action", ";"));
                let decision = self.node_after(net, &last, "decide", &format!("; else {out};"));
                net.push(format!("first {decision} if {test} then {again};"));
                return out;
            }
            Step::Decide(guarded, otherwise) => {
                let meeting = self.node(net, "merge", ";");
                let mut branch = |printer: &mut Self, steps: &[Step]| {
                    let first = printer.node(net, "action", ";");
                    let last = printer.chain(net, &first, steps);
                    link(net, &last, &meeting);
                    first
                };
                let firsts = Vec::from_iter(guarded.iter().map(|(_, steps)| branch(self, steps)));
                let fallback = otherwise.iter().map(|it| format!(" else {};", branch(self, it)));
                let rest = format!(";{}", String::from_iter(fallback));
                let decision = self.node_after(net, &before, "decide", &rest);
                for ((test, _), first) in guarded.iter().zip(firsts) {
                    net.push(format!("first {decision} if {} then {first};", self.test(test)));
                }
                return meeting;
            }
            Step::Fork { branches, has_control_nodes } => {
                let [fork, join] =
                    if *has_control_nodes { ["fork", "join"] } else { ["action"; 2] };
                let split = self.node_after(net, &before, fork, ";");
                return self.branches(net, &split, branches, join);
            }
            Step::Funnel(branches, effect) => {
                let mut inner = Net::new();
                let split = self.node_after(&mut inner, "start", "fork", ";");
                let meeting = self.branches(&mut inner, &split, branches, "merge");
                let statement = format!(" {};", self.effect(effect));
                self.node_after(&mut inner, &meeting, "action", &statement);
                format!(" {}", self.body(inner))
            }
            Step::Unordered(effects) => {
                let statements = effects.iter().map(|it| format!("{};", self.effect(it))).collect();
                format!(" {}", self.body(statements))
            }
            Step::Latch { copies, read, to } => format!(
                "{} {{ attribute kept : Natural := {}; assign {} := kept; }}",
                if *copies > 1 { format!("[{copies}]") } else { String::new() },
                self.number(read),
                style.variable(*to)
            ),
            Step::Call(variable) => {
                format!(" : Advance {{ inout n = {}; }}", style.variable(*variable))
            }
            Step::Pipe(value, to) => {
                let source =
                    format!(" {{ out made : Natural; assign made := {}; }}", self.number(value));
                let source = self.node_after(net, &before, "action", &source);
                let target =
                    format!(" {{ in given : Natural; assign {} := given; }}", style.variable(*to));
                let target = self.node_after(net, &source, "action", &target);
                net.push(format!("flow from {source}.made to {target}.given;"));
                return target;
            }
            Step::Terminate(test) => {
                let whole = if self.model.kind == Kind::Action {
                    style.name("S", 0)
                } else {
                    "main".into()
                };
                format!(" {{ if {} {{ terminate {whole}; }} }}", self.test(test))
            }
        };
        self.node_after(net, &before, "action", &rest)
    }
}
