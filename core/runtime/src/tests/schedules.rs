//! One run under a policy.

use std::collections::BTreeSet;

use super::sketch::*;
use crate::ir::*;
use crate::{Interpreter, Limits, Policy, Schedule, System, Value};

const DIGITS: VariableId = VariableId(0);

/// Rule `n` writes the digit `n + 1`, and moves as often as `tokens[n]` says.
fn writers(tokens: &[i64]) -> Program {
    let mut program = Program::default();
    program.add_integer(0);
    for (digit, &count) in (1..).zip(tokens) {
        let left =
            program.add_variable(Base::Integer, VariableRole::Control, Value::integer(count));
        program.add_rule([add(left, -1), append(DIGITS, digit)]).needs = Some(left);
    }
    program
}

/// The digits written, and at which moves there was a choice.
fn run(program: &Program, policy: Policy) -> (i64, Vec<bool>) {
    let system = System::new(program.clone());
    let mut interpreter = Interpreter::new(&system, Limits::default());
    let (mut schedule, mut choices) = (Schedule::new(policy), Vec::new());
    let start = interpreter.start(&mut schedule).unwrap();
    interpreter.load(&start.next.unwrap());
    while let Some(step) = interpreter.step(&mut schedule) {
        assert_eq!(interpreter.replay(step.rule, &step.picks).unwrap().next, step.next);
        choices.push(step.had_choice);
        interpreter.load(&step.next.unwrap());
    }
    (interpreter.variable(DIGITS).as_i64().unwrap(), choices)
}

#[test]
fn fixed_policies_take_the_rules_in_turn() {
    let program = writers(&[1, 3, 1]);
    assert_eq!(run(&program, Policy::Declared), (12322, vec![true, true, true, false, false]));
    assert_eq!(run(&program, Policy::Reverse).0, 32122);
}

#[test]
fn fixed_policies_keep_the_statements_of_a_body_in_written_order() {
    let mut program = writers(&[1, 1, 1]);
    program.rules[1].defers_to.push(RuleId(0)..RuleId(1));
    assert_eq!(run(&program, Policy::Reverse), (312, vec![true, true, false]));
}

#[test]
fn the_clock_goes_last_under_any_policy() {
    let mut program = writers(&[1, 2]);
    program.rules[0].mover = Mover::Clock;
    for policy in [Policy::Declared, Policy::Reverse, Policy::Seed(1)] {
        assert_eq!(run(&program, policy), (221, vec![false; 3]));
    }
}

#[test]
fn seeds_reach_every_order_and_every_alternative_that_is_a_move() {
    let mut program = writers(&[1, 1]);
    program.rules[1].body.push(any_of([Stmt::Disabled, append(DIGITS, 8), append(DIGITS, 9)]));
    let digits = |seed| run(&program, Policy::Seed(seed)).0;
    assert_eq!((0..40).map(digits).collect::<BTreeSet<_>>(), [128, 129, 281, 291].into());
    assert!((0..8).map(digits).eq((0..8).map(digits)));
    assert_eq!(run(&program, Policy::Reverse).0, 281);
}
