//! Functions, locals and iteration.

use super::sketch::*;
use crate::ir::Expr::Local;
use crate::ir::*;
use crate::{Interpreter, Limits, System, Value};

#[test]
fn a_function_may_call_itself_twice() {
    let mut program = Program::default();
    let n = program.add_local(None);
    let back = |by| call(FunctionId(0), [op(Op::Subtract, [Local(n), int(by)])]);
    let sum = op(Op::Add, [back(1), back(2)]);
    let fib = program.add_function(&[n], either(op(Op::Less, [Local(n), int(2)]), Local(n), sum));
    let system = System::new(program);
    let result = Interpreter::new(&system, Limits::default()).call(fib, &[Value::integer(30)]);
    assert_eq!(result, Ok(Value::integer(832_040)));
}

#[test]
fn a_long_loop_fits_the_default_limits() {
    let mut program = Program::default();
    let (i, total) = (program.add_local(None), program.add_local(None));
    let turn = vec![
        Stmt::SetLocal(i, op(Op::Add, [Local(i), int(1)])),
        Stmt::SetLocal(total, op(Op::Add, [Local(total), op(Op::Multiply, [Local(i), Local(i)])])),
    ];
    let statements = vec![
        Stmt::SetLocal(i, int(0)),
        Stmt::SetLocal(total, int(0)),
        Stmt::While(op(Op::Less, [Local(i), int(200_000)]), turn, place(0)),
    ];
    let sum = evaluate(program, Expr::Block(statements, Local(total).into()));
    assert_eq!(sum, Ok(Value::integer(200_000 * 200_001 * 400_001 / 6)));
}

#[test]
fn a_lazy_local_is_evaluated_at_its_first_read_and_kept() {
    let mut program = Program::default();
    let plain = program.add_local(None);
    let lazy = program.add_local(Some(op(Op::Add, [op(Op::Negate, [Local(plain)]), int(1)])));
    let failing = program.add_local(Some(Expr::Fail(error("read"))));
    let after_setting = |to| Expr::Block(vec![Stmt::SetLocal(plain, int(to))], Local(lazy).into());
    let reads = [op(Op::Abs, [int(-9)]), after_setting(5), after_setting(7)];
    let body = either(truth(true), op(Op::Concat, reads), Local(failing));
    assert_eq!(evaluate(program, body), Ok(integers([9, -4, -4])));
}

#[test]
fn a_local_that_defines_itself_is_an_error() {
    let mut program = Program::default();
    let local = program.add_local(Some(op(Op::Add, [Local(LocalId(0)), int(1)])));
    let fault = evaluate(program, Local(local)).unwrap_err();
    assert_eq!(fault.message, "a value here depends on itself");
}

#[test]
fn each_call_starts_with_its_locals_unset() {
    let mut program = Program::default();
    let (flag, local) = (program.add_local(None), program.add_local(None));
    let maybe_set = Stmt::If(Local(flag), vec![Stmt::SetLocal(local, int(1))], vec![]);
    let function = program.add_function(&[flag], Expr::Block(vec![maybe_set], Local(local).into()));
    let calls = [true, false].map(|flag| call(function, [truth(flag)]));
    let both = evaluate(program, op(Op::Record(ShapeId(0)), calls));
    assert_eq!(both, Ok(Value::record(ShapeId(0), [Value::integer(1), Value::Unset])));
}

#[test]
fn a_missing_argument_takes_its_definition() {
    let mut program = Program::default();
    let first = program.add_local(None);
    let second = program.add_local(Some(op(Op::Negate, [Local(first)])));
    let function = program.add_function(&[first, second], Local(second));
    let calls = [call(function, [int(1), int(2)]), call(function, [int(3)])];
    assert_eq!(evaluate(program, op(Op::Concat, calls)), Ok(integers([2, -3])));
}

#[test]
fn an_operand_keeps_its_value_when_a_later_one_sets_the_local() {
    let mut program = Program::default();
    let local = program.add_local(None);
    let setting = |to, then: Expr| Expr::Block(vec![Stmt::SetLocal(local, int(to))], then.into());
    let difference = op(Op::Subtract, [Local(local), setting(1, Local(local))]);
    assert_eq!(evaluate(program, setting(10, difference)), Ok(Value::integer(9)));
}

#[test]
fn iteration_collects_selects_and_stops_at_the_first_false() {
    let over = |iteration, body: Expr| {
        let mut program = Program::default();
        let (local, sequence) = (program.add_local(None), Expr::Const(integers([2, 1, 0])));
        evaluate(program, Expr::Iterate(iteration, local, sequence.into(), body.into()))
    };
    let x = || Local(LocalId(0));
    assert_eq!(over(Iteration::Collect, op(Op::Range, [int(1), x()])), Ok(integers([1, 2, 1])));
    assert_eq!(over(Iteration::Select, op(Op::Less, [x(), int(2)])), Ok(integers([1, 0])));
    let inverse_is_small = op(Op::Less, [op(Op::Divide, [int(1), x()]), int(1)]);
    assert_eq!(over(Iteration::ForAll, inverse_is_small), Ok(Value::Boolean(false)));
    assert_eq!(over(Iteration::ForAll, op(Op::IsInteger, [x()])), Ok(Value::Boolean(true)));
}

#[test]
fn an_unset_value_raises_the_fault_that_requires_it() {
    let required = |value| Expr::Require(Expr::Const(value).into(), error("unset"));
    assert_eq!(evaluate(Program::default(), required(Value::Unset)), Err(*error("unset")));
    assert_eq!(evaluate(Program::default(), required(Value::null())), Ok(Value::null()));
}

#[test]
fn a_condition_must_be_a_boolean() {
    let fault = evaluate(Program::default(), either(int(1), int(2), int(3))).unwrap_err();
    assert_eq!(fault.message, "a Boolean is needed here, not `1`");
}

#[test]
fn a_constant_function_is_evaluated_once() {
    let mut program = Program::default();
    let mut function = program.add_function(&[], int(1));
    for _ in 0..100 {
        function = program.add_function(&[], op(Op::Add, [call(function, []), call(function, [])]));
    }
    let expected = number("1267650600228229401496703205376");
    assert_eq!(evaluate(program, call(function, [])), Ok(expected));
}

#[test]
fn a_function_that_reads_a_variable_through_recursion_is_not_constant() {
    let mut program = Program::default();
    let (x, flag) = (program.add_integer(0), program.add_local(None));
    let outer = program.add_function(&[], call(FunctionId(1), [truth(true)]));
    let lazy = program.add_local(Some(get(x)));
    program.add_function(&[flag], either(Local(flag), Local(lazy), call(outer, [])));
    program.add_rule([add(x, 1)]);
    let system = System::new(program);
    let mut interpreter = Interpreter::new(&system, Limits::default());
    assert_eq!(interpreter.evaluate(outer), Ok(Value::integer(0)));
    let next = steps(&mut interpreter).remove(0).next.unwrap();
    interpreter.load(&next);
    assert_eq!(interpreter.evaluate(outer), Ok(Value::integer(1)));
}

#[test]
fn an_expression_may_be_as_deep_as_the_parser_allows() {
    let sum = (0..500).fold(int(0), |sum, _| op(Op::Add, [sum, int(1)]));
    assert_eq!(evaluate(Program::default(), sum), Ok(Value::integer(500)));
    let all = (0..500).fold(truth(true), |all, _| either(all, truth(true), truth(false)));
    assert_eq!(evaluate(Program::default(), all), Ok(Value::Boolean(true)));
}
