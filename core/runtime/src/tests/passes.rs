//! The order of independent pieces, and slices.

use super::sketch::*;
use crate::ir::*;
use crate::{Interpreter, Limits, System, Value};

fn paths(mut program: Program, blocks: Vec<Block>) -> usize {
    program.add_rule([Stmt::Interleave(blocks)]);
    first_steps(program, Limits::default()).len()
}

#[test]
fn only_the_regions_that_share_a_variable_take_turns() {
    let mut program = Program::default();
    let shared = program.add_integer(0);
    let mut regions: Vec<Block> =
        (0..10).map(|_| vec![piece(add(program.add_integer(0), 1)); 3]).collect();
    assert_eq!(paths(program.clone(), regions.clone()), 1);
    regions[2].insert(1, piece(append(shared, 1)));
    regions[7].insert(2, piece(append(shared, 2)));
    assert_eq!(paths(program, regions), 2);
}

#[test]
fn sends_to_one_queue_and_rival_faults_keep_their_orders() {
    let mut program = Program::default();
    let queues = [program.add_queue(2), program.add_queue(2)];
    let send = |to: usize| vec![piece(Stmt::Enqueue(queues[to], Tag(0), int(0), place(0)))];
    let fail = |message| vec![piece(Stmt::Fail(error(message)))];
    assert_eq!(paths(program.clone(), vec![send(0), send(1)]), 1);
    assert_eq!(paths(program.clone(), vec![send(0), send(0)]), 2);
    assert_eq!(paths(program.clone(), vec![send(0), fail("a")]), 2);
    assert_eq!(paths(program, vec![fail("a"), fail("b")]), 2);
}

#[test]
fn a_launch_counter_does_not_keep_a_graph_from_closing() {
    let mut program = Program::default();
    let (launches, phase, copy) =
        (program.add_integer(0), program.add_integer(0), program.add_local(None));
    let note = program.add_note("launch \0");
    program.add_rule([
        Stmt::SetLocal(copy, op(Op::Add, [get(launches), int(1)])),
        Stmt::Set(launches, Expr::Local(copy)),
        Stmt::Note(note, Some(get(launches))),
        Stmt::Set(phase, op(Op::Remainder, [op(Op::Add, [get(phase), int(1)]), int(10)])),
    ]);
    let [of_launches, of_phase] = [launches, phase].map(|v| program.add_function(&[], get(v)));
    let system = System::new(program);
    let slice = system.sliced(&[of_phase]).unwrap();
    assert_eq!((reachable(&slice.system).len(), slice.left_out), (10, vec!["v0".to_owned()]));
    let lost = Interpreter::new(&slice.system, Limits::default()).evaluate(of_launches);
    assert_eq!(lost.unwrap_err().kind, FaultKind::Unsupported);
    assert_eq!(reachable(&system.sliced(&[]).unwrap().system).len(), 1);
    assert!(system.sliced(&[of_launches, of_phase]).is_none());
}

#[test]
fn what_may_reach_control_a_message_or_a_fault_stays() {
    let mut program = Program::default();
    let (x, y) = (program.add_integer(0), program.add_integer(0));
    let mixed = program.add_variable(Base::Mixed, VariableRole::Data, Value::integer(0));
    let (queue, note) = (program.add_queue(1), program.add_note(""));
    let inverse = || op(Op::Divide, [int(1), get(y)]);
    for use_of_y in [
        only_if(op(Op::Less, [get(y), int(5)])),
        Stmt::Enqueue(queue, Tag(0), get(y), place(0)),
        Stmt::Note(note, Some(inverse())),
        Stmt::Set(mixed, inverse()),
        Stmt::Set(mixed, Expr::Require(get(y).into(), error("unset"))),
    ] {
        let mut program = program.clone();
        program.add_rule([add(x, 1), Stmt::Set(y, get(x)), use_of_y]);
        assert_eq!(System::new(program).sliced(&[]).unwrap().left_out, ["v2"]);
    }
    program.add_rule([add(mixed, 1)]);
    assert_eq!(System::new(program).sliced(&[]).unwrap().left_out, ["v0", "v1"]);
}
