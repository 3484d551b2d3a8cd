//! Nothing runs for ever, or grows without bound.

use std::ops::ControlFlow;

use super::sketch::*;
use crate::ir::*;
use crate::{Interpreter, Limits, System, Value};

fn endless(turn: Stmt) -> Stmt {
    Stmt::While(truth(true), vec![turn], place(5))
}

fn first_fault(program: Program, limits: Limits) -> Fault {
    first_steps(program, limits).remove(0).next.unwrap_err()
}

#[test]
fn an_endless_loop_is_cut_at_its_own_place() {
    let mut program = Program::default();
    let x = program.add_variable(Base::Mixed, VariableRole::Data, Value::integer(1));
    let note = program.add_note("again");
    let with = |operation, operand| Stmt::Set(x, op(operation, [get(x), Expr::Const(operand)]));
    for turn in [
        add(x, 1),
        Stmt::Note(note, None),
        with(Op::Concat, Value::text("more")),
        with(Op::Multiply, number("0.99")),
    ] {
        let mut program = program.clone();
        program.add_rule([endless(turn)]);
        let fault = first_fault(program, Limits { steps: 200_000, ..Limits::default() });
        assert_eq!((fault.kind, fault.place), (FaultKind::Limit(Limit::Steps), place(5)));
    }
}

#[test]
fn each_path_has_its_own_steps() {
    let mut program = Program::default();
    let x = program.add_integer(0);
    let count_to = |end| Stmt::While(op(Op::Less, [get(x), int(end)]), vec![add(x, 1)], place(0));
    program.add_rule([count_to(50), any_of([count_to(90), count_to(110), count_to(90)])]);
    let steps = first_steps(program, Limits { steps: 100, ..Limits::default() });
    assert!(steps.iter().map(|step| step.next.is_ok()).eq([true, false, true]));
}

#[test]
fn endless_recursion_is_cut_at_the_call() {
    let mut program = Program::default();
    let function = program.add_function(&[], op(Op::Negate, [call(FunctionId(0), [])]));
    let fault = evaluate(program, call(function, [])).unwrap_err();
    assert_eq!((fault.kind, fault.place), (FaultKind::Limit(Limit::Calls), place(7)));
}

#[test]
fn a_value_that_doubles_or_nests_is_cut_by_size() {
    let text = Value::text("ab");
    let (nest, join) = (Op::Record(ShapeId(0)), Op::Concat);
    for (operation, copies, initial) in [
        (Op::Multiply, 2, Value::integer(2)),
        (Op::Add, 2, text.clone()),
        (join, 2, text.clone()),
        (nest, 2, text.clone()),
        (nest, 1, text),
    ] {
        let mut program = Program::default();
        let x = program.add_variable(Base::Mixed, VariableRole::Data, initial);
        program.add_rule([endless(Stmt::Set(x, op(operation, vec![get(x); copies])))]);
        let fault = first_fault(program, Limits { size: 10_000, ..Limits::default() });
        assert_eq!(fault.kind, FaultKind::Limit(Limit::Size));
    }
}

#[test]
fn too_many_paths_end_with_one_fault_even_if_none_is_a_move() {
    for (last, moves) in [(vec![], 11), (vec![Stmt::Disabled], 1)] {
        let mut program = Program::default();
        let x = program.add_integer(0);
        program.add_rule([vec![any_of([add(x, 1), add(x, 2)]); 60], last].concat());
        let (system, mut faults) = (System::new(program), Vec::new());
        Interpreter::new(&system, Limits { branches: 10, ..Limits::default() }).moves(|found| {
            faults.push(found.next.err().map(|fault| fault.kind.clone()));
            ControlFlow::Continue(())
        });
        assert_eq!(faults.len(), moves);
        assert_eq!(faults.pop(), Some(Some(FaultKind::Limit(Limit::Branches))));
    }
}

#[test]
fn the_host_can_stop_a_long_move() {
    let mut program = Program::default();
    let x = program.add_integer(0);
    program.add_rule([endless(add(x, 1))]);
    program.add_rule([]);
    let (system, polls) = (System::new(program), std::cell::Cell::new(0));
    let third_poll = || polls.replace(polls.get() + 1) >= 2;
    let mut interpreter =
        Interpreter::new(&system, Limits { steps: u64::MAX, ..Limits::default() });
    interpreter.stop_when(&third_poll);
    let mut faulted = Vec::new();
    interpreter.moves(|found| {
        faulted.push(found.next.is_err());
        ControlFlow::Continue(())
    });
    assert_eq!((faulted, polls.get(), interpreter.was_interrupted()), (vec![true], 3, true));
}

#[test]
fn large_values_outlive_the_collections_of_a_long_loop() {
    let mut program = Program::default();
    let (x, turns) = (program.add_integer(0), program.add_integer(0));
    let queue = program.add_queue(1);
    let big = |by| op(Op::Add, [Expr::Const(number("1e30")), int(by)]);
    let turn = vec![add(x, 1), add(turns, 1)];
    let long = Stmt::While(op(Op::Less, [get(turns), int(10_000)]), turn, place(0));
    let payload = Expr::PayloadAt(queue, int(0).into());
    program.add_rule([
        Stmt::Set(x, big(5)),
        Stmt::Enqueue(queue, Tag(0), big(1), place(0)),
        any_of([long, add(x, 0)]),
        Stmt::Set(x, op(Op::Subtract, [get(x), payload])),
    ]);
    assert_eq!(after_each_move(program, x), [10_004, 4]);
}
