//! Which moves reduction takes from the initial state of a small net.

use super::sketch::*;
use crate::ir::*;
use crate::{Interpreter, Limits, Observed, Reduction, Stubborn, System, Value};

impl Program {
    fn add_place(&mut self, tokens: i64) -> VariableId {
        self.add_variable(Base::Integer, VariableRole::Control, Value::integer(tokens))
    }

    fn add_taker(&mut self, place: VariableId, body: impl IntoIterator<Item = Stmt>) {
        self.add_rule(Vec::from_iter([add(place, -1)].into_iter().chain(body))).needs = Some(place);
    }

    /// A rule with one move.
    fn add_ready(&mut self, statement: Stmt) {
        let place = self.add_place(1);
        self.add_taker(place, [statement]);
    }

    /// A rule with none.
    fn add_idle(&mut self, statement: Stmt) {
        let place = self.add_place(0);
        self.add_taker(place, [statement]);
    }

    fn add_reader(&mut self, value: Expr) {
        let copy = self.add_integer(7);
        self.add_ready(Stmt::Set(copy, value));
    }
}

fn is_marked(place: VariableId) -> Expr {
    op(Op::Not, [op(Op::Equal, [get(place), int(0)])])
}

fn arrival(own: VariableId, other: VariableId, onward: VariableId) -> Stmt {
    Stmt::If(is_marked(other), vec![add(other, -1), add(onward, 1)], vec![add(own, 1)])
}

/// The numbers of the rules whose moves are taken.
fn taken(program: Program) -> Vec<usize> {
    let system = System::new(program);
    let reduction = Reduction::new(&system, Observed::AtRest);
    let (mut stubborn, mut moving) = (Stubborn::new(&reduction), Vec::new());
    let mut interpreter = Interpreter::new(&system, Limits::default());
    if interpreter.reducible_moves(&mut stubborn, |it| moving.extend(it.rule)) {
        moving.retain(|&rule| stubborn.has(rule));
    }
    moving.iter().map(|rule| rule.index()).collect()
}

#[test]
fn a_move_that_found_no_message_depends_on_a_send() {
    for number in [0, 1, 65] {
        let mut net = Program::default();
        let queues = Vec::from_iter((0..=number).map(|_| net.add_queue(1)));
        net.add_reader(Expr::Oldest(queues[number], vec![Tag(0)]));
        net.add_ready(Stmt::Enqueue(queues[number], Tag(0), int(0), place(0)));
        assert_eq!(taken(net), [0, 1], "queue {number}");
    }
}

#[test]
fn a_token_can_go_behind_the_one_that_is_being_taken() {
    let mut net = Program::default();
    let between = net.add_place(1);
    net.add_taker(between, []);
    net.add_ready(add(between, 1));
    assert_eq!(taken(net), [0]);
}

#[test]
fn so_can_one_that_a_join_passes_on() {
    let mut net = Program::default();
    let [own, other, onward] = [0, 1, 1].map(|tokens| net.add_place(tokens));
    net.add_taker(onward, []);
    net.add_ready(arrival(own, other, onward));
    assert_eq!(taken(net), [0]);
}

#[test]
fn an_arrival_depends_on_a_reader_of_a_place_that_it_changes() {
    for (read, waiting) in [(0, 0), (1, 1), (2, 1)] {
        let mut net = Program::default();
        let [left, right, beyond] = [0; 3].map(|tokens| net.add_place(tokens));
        let places @ [own, other, onward] = [0, waiting, 0].map(|tokens| net.add_place(tokens));
        net.add_idle(arrival(left, right, beyond));
        net.add_ready(arrival(own, other, onward));
        net.add_reader(get(places[read]));
        net.add_idle(add(left, 1));
        assert_eq!(taken(net), [1, 2], "place {read}, with {waiting} waiting");
    }
}

#[test]
fn a_test_that_can_pass_without_its_tokens_is_no_join() {
    let taken_if = |passes_without: bool| {
        let mut net = Program::default();
        let [own, first, second, onward] = [0, 1, 0, 0].map(|tokens| net.add_place(tokens));
        let test = either(is_marked(first), is_marked(second), truth(passes_without));
        let joined = vec![add(first, -1), add(second, -1), add(onward, 1)];
        net.add_ready(Stmt::If(test, joined, vec![add(own, 1)]));
        net.add_ready(add(second, 1));
        taken(net)
    };
    assert_eq!([false, true].map(taken_if), [vec![0], vec![0, 1]]);
}

#[test]
fn a_join_is_held_back_at_the_place_that_the_fewest_rules_feed() {
    let mut net = Program::default();
    let [busy, quiet, onward] = [0; 3].map(|tokens| net.add_place(tokens));
    net.add_reader(get(onward));
    net.add_ready(arrival(busy, quiet, onward));
    net.add_ready(arrival(busy, quiet, onward));
    net.add_idle(arrival(quiet, busy, onward));
    assert_eq!(taken(net), [0]);
}
