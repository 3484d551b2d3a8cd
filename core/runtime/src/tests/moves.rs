//! Statements, and the moves that they make.

use std::ops::ControlFlow;

use super::sketch::*;
use crate::ir::*;
use crate::{End, Interpreter, Limits, System, Value};

fn with_digits() -> (Program, VariableId) {
    let mut program = Program::default();
    let digits = program.add_integer(0);
    (program, digits)
}

#[test]
fn each_true_guard_is_a_path_and_all_are_tested_first() {
    let (mut program, x) = with_digits();
    let is = |value| op(Op::Equal, [get(x), int(value)]);
    let ways =
        [(is(0), vec![append(x, 1)]), (is(1), vec![append(x, 2)]), (is(0), vec![append(x, 3)])];
    let none = choose([(is(7), vec![]), (is(8), vec![])], vec![append(x, 9)]);
    program.add_rule([choose(ways, vec![]), none]);
    assert_eq!(after_each_move(program.clone(), x), [19, 39]);
    let steps = first_steps(program, Limits::default());
    assert_eq!((&steps[1].picks[..], steps[1].choices.len()), (&[2][..], 1));
}

#[test]
fn a_disabled_path_leaves_no_trace() {
    let (mut program, x) = with_digits();
    let (queue, note) = (program.add_queue(1), program.add_note("seen"));
    let send = || Stmt::Enqueue(queue, Tag(0), int(0), place(0));
    let abandoned = vec![append(x, 1), send(), Stmt::Note(note, Some(int(1))), Stmt::Disabled];
    program.add_rule(abandoned.clone());
    program.add_rule([choose([(truth(true), abandoned), (truth(true), vec![send()])], vec![])]);
    assert_eq!(after_each_move(program.clone(), x), [0]);
    assert_eq!(first_steps(program, Limits::default())[0].notes, []);
}

#[test]
fn a_switch_runs_the_arm_that_lists_the_value() {
    for cases in [[1, 2, 4], [1, 2, 4000]] {
        for (value, expected) in [(1, 1), (2, 1), (cases[2].into(), 2), (3, 0), (-1, 0), (9000, 0)]
        {
            let (mut program, x) = with_digits();
            let arms = vec![
                (vec![], vec![append(x, 7)]),
                (cases[..2].to_vec(), vec![append(x, 1)]),
                (cases[2..].to_vec(), vec![append(x, 2)]),
            ];
            program.add_rule([Stmt::Switch(int(value), arms)]);
            assert_eq!(after_each_move(program, x), [expected]);
        }
    }
}

#[test]
fn a_loop_may_hold_a_choice() {
    let (mut program, x) = with_digits();
    let local = program.add_local(None);
    let take = Stmt::Set(x, op(Op::Add, [get(x), Expr::Local(local)]));
    let turn = vec![any_of([add(x, 0), take])];
    program.add_rule([Stmt::ForEach(local, Expr::Const(integers([4, 2, 1])), turn)]);
    assert_eq!(after_each_move(program, x), [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn pieces_interleave_in_every_order_that_keeps_each_block_in_order() {
    let (mut program, x) = with_digits();
    let digit = |digit| piece(append(x, digit));
    program.add_rule([Stmt::Interleave(vec![vec![digit(1), digit(2)], vec![digit(3)]]), digit(4)]);
    assert_eq!(after_each_move(program, x), [1234, 1324, 3124]);
}

#[test]
fn a_nested_interleave_turns_with_the_outer_one_unless_it_is_in_a_piece() {
    let (mut nested, x) = with_digits();
    let mut whole = nested.clone();
    let digit = |digit| piece(append(x, digit));
    let inner = Stmt::Interleave(vec![vec![digit(1)], vec![digit(2)]]);
    nested.add_rule([Stmt::Interleave(vec![vec![inner.clone(), digit(4)], vec![digit(3)]])]);
    whole.add_rule([Stmt::Interleave(vec![vec![piece(inner)], vec![digit(3)]])]);
    let mut orders = after_each_move(nested, x);
    orders.sort_unstable();
    assert_eq!(orders, [1234, 1243, 1324, 2134, 2143, 2314, 3124, 3214]);
    assert_eq!(after_each_move(whole, x), [123, 213, 312, 321]);
}

#[test]
fn the_oldest_message_of_a_kind_leaves_the_others_in_order() {
    let (mut program, x) = with_digits();
    let (queue, at) = (program.add_queue(3), program.add_local(None));
    let send = |tag, payload| Stmt::Enqueue(queue, Tag(tag), int(payload), place(0));
    program.start = vec![send(1, 10), send(300, 2000), send(2, 30)];
    let position = || Box::new(Expr::Local(at));
    let both = [Expr::TagAt(queue, position()), Expr::PayloadAt(queue, position())];
    for tags in [vec![Tag(300), Tag(2)], vec![Tag(5)]] {
        program.add_rule([
            Stmt::SetLocal(at, Expr::Oldest(queue, tags)),
            only_if(op(Op::Less, [int(-1), *position()])),
            Stmt::Set(x, op(Op::Add, both.clone())),
            Stmt::Dequeue(queue, *position()),
        ]);
    }
    program.add_rule([send(1, 0)]);
    let system = System::new(program);
    let mut interpreter = Interpreter::new(&system, Limits::default());
    let start = interpreter.replay(None, &[]).unwrap();
    interpreter.load(&start.next.unwrap());
    let [taken, overflow] = steps(&mut interpreter).try_into().unwrap();
    assert_eq!(overflow.next.unwrap_err().kind, FaultKind::Limit(Limit::Queue));
    interpreter.load(&taken.next.unwrap());
    assert_eq!(interpreter.variable(x), Value::integer(2300));
    let left = [(Tag(1), Value::integer(10)), (Tag(2), Value::integer(30))];
    assert_eq!(interpreter.messages(queue), left);
}

#[test]
fn the_clock_moves_only_when_the_system_cannot() {
    for (body, movers) in [
        (vec![], [Mover::Environment, Mover::System]),
        (vec![Stmt::Fail(error("wrong"))], [Mover::Environment, Mover::System]),
        (vec![Stmt::Disabled], [Mover::Environment, Mover::Clock]),
    ] {
        let mut program = Program::default();
        program.add_rule([]).mover = Mover::Clock;
        program.add_rule([]).mover = Mover::Environment;
        program.add_rule(body);
        let system = System::new(program);
        let mut interpreter = Interpreter::new(&system, Limits::default());
        assert!(steps(&mut interpreter).iter().map(|step| step.mover).eq(movers));
        assert_eq!(interpreter.replay(Some(RuleId(0)), &[]).is_some(), movers[1] == Mover::Clock);
    }
}

#[test]
fn a_move_that_does_not_exist_does_not_replay() {
    let (mut program, x) = with_digits();
    let empty = program.add_variable(Base::Integer, VariableRole::Control, Value::integer(0));
    program.add_rule([choose(
        [true, false, true].map(|guard| (truth(guard), vec![add(x, 1)])),
        vec![],
    )]);
    program.add_rule([]).needs = Some(empty);
    let system = System::new(program);
    let mut interpreter = Interpreter::new(&system, Limits::default());
    for (rule, picks) in [(0, &[][..]), (0, &[1]), (0, &[3]), (0, &[0, 0]), (1, &[]), (2, &[])] {
        assert_eq!(interpreter.replay(Some(RuleId(rule)), picks), None);
    }
    assert_eq!(steps(&mut interpreter).len(), 2);
}

#[test]
fn a_step_has_the_values_of_its_notes() {
    let (mut program, x) = with_digits();
    let (plain, valued) = (program.add_note("go"), program.add_note("x := \0"));
    let show = || Stmt::Note(valued, Some(get(x)));
    program.add_rule([add(x, 1), show(), Stmt::Note(plain, None), add(x, 1), show()]);
    let step = first_steps(program.clone(), Limits::default()).remove(0);
    let phrases = step.notes.iter().map(|(note, value)| program.phrase(*note, value.as_ref()));
    assert!(phrases.eq(["x := 1", "go", "x := 2"]));
}

#[test]
fn only_a_path_that_computes_with_a_rounded_number_says_so() {
    let (mut program, x) = with_digits();
    let root = program.add_function(&[], op(Op::Floor, [op(Op::Sqrt, [int(2)])]));
    let rounded = || Stmt::Set(x, call(root, []));
    program.add_rule([any_of([rounded(), add(x, 1), rounded()])]);
    let steps = first_steps(program, Limits::default());
    assert!(steps.iter().map(|step| step.is_rounded).eq([true, false, true]));
}

#[test]
fn a_counter_crosses_two_to_the_64th_and_comes_back_to_the_same_bytes() {
    let mut program = Program::default();
    let x = program.add_variable(Base::Integer, VariableRole::Data, Value::integer(0));
    program.add_rule([add(x, 1 << 61)]);
    program.add_rule([add(x, -(1 << 61))]);
    let system = System::new(program);
    let mut interpreter = Interpreter::new(&system, Limits::default());
    let mut states = vec![interpreter.replay(None, &[]).unwrap().next.unwrap()];
    for _ in 0..9 {
        let [up, down] = steps(&mut interpreter).try_into().unwrap();
        assert!(states.len() < 2 || down.next.unwrap() == states[states.len() - 2]);
        states.push(up.next.unwrap());
        interpreter.load(&states[states.len() - 1]);
    }
    assert_eq!(interpreter.variable(x), number("20752587082923245568"));
}

#[test]
fn a_state_holds_a_byte_for_each_small_variable_and_nothing_of_scratch() {
    let (mut program, x) = with_digits();
    let scratch = program.add_variable(Base::Integer, VariableRole::Scratch, Value::Unset);
    program.add_queue(1_000_000_000);
    let next = op(Op::Remainder, [get(scratch), int(100)]);
    program.add_rule([Stmt::Set(scratch, op(Op::Add, [get(x), int(1)])), Stmt::Set(x, next)]);
    let states = reachable(&System::new(program));
    assert_eq!(states.len(), 100);
    assert!(states.iter().all(|state| state.len() == 2));
}

#[test]
fn each_path_through_the_start_is_an_initial_state_with_its_own_ending() {
    let (mut program, x) = with_digits();
    program.start = vec![any_of([1, 2, 3].map(|value| add(x, value)))];
    let [completed, deadlocked] =
        [1, 2].map(|value| program.add_function(&[], op(Op::Equal, [get(x), int(value)])));
    program.ending = Some(Ending { completed, deadlocked });
    program.chart.states.push(State {
        name: "two".to_owned(),
        object: String::new(),
        instance: ObjectId(0),
        parent: None,
        kind: StateKind::Simple,
        active_when: (x, 2),
        is_initial: false,
        place: place(0),
    });
    let system = System::new(program);
    let (mut interpreter, mut states) = (Interpreter::new(&system, Limits::default()), Vec::new());
    interpreter.starts(|start| {
        states.push(start.next.unwrap().to_vec());
        ControlFlow::Continue(())
    });
    let seen = states.iter().map(|state| {
        interpreter.load(state);
        (interpreter.end().unwrap(), interpreter.active_states().count())
    });
    assert!(seen.eq([(End::Completed, 0), (End::Deadlock, 1), (End::Waiting, 0)]));
}
