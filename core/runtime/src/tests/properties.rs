//! Laws, tried on seeded random values and programs.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::sketch::*;
use crate::ir::*;
use crate::passes::Survey;
use crate::{Interpreter, Limits, System, Value, apply};

/// Near the edges of a byte, a word and the machine's integers.
fn integer() -> impl Strategy<Value = BigInt> {
    let edge = select(vec![0_u32, 3, 7, 28, 31, 32, 61, 62, 63, 64, 100]);
    (edge, -9..9, select(vec![1, -1]))
        .prop_map(|(bits, by, sign)| ((BigInt::from(1) << bits) + by) * sign)
}

fn ratio() -> impl Strategy<Value = BigRational> {
    let denominator = integer().prop_filter("a divisor", |bottom| *bottom != BigInt::ZERO);
    prop_oneof![
        integer().prop_map(BigRational::from),
        (integer(), denominator).prop_map(|(top, bottom)| BigRational::new(top, bottom)),
    ]
}

fn value() -> impl Strategy<Value = Value> {
    let single = prop_oneof![
        8 => ratio().prop_map(Value::exact),
        1 => (-9..9).prop_map(|halves| Value::rounded(f64::from(halves) / 2.0)),
        1 => select(vec![Value::Unset, Value::Boolean(true), Value::text(""), Value::text("é")]),
        1 => (0..40_u32).prop_map(|object| Value::Object(ObjectId(object))),
    ];
    let nested = single.clone().prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::sequence),
            (0..40_u32, vec(inner, 0..3))
                .prop_map(|(shape, fields)| Value::record(ShapeId(shape), fields)),
        ]
    });
    prop_oneof![3 => single, 1 => nested]
}

const VARIABLES: u32 = 6;

fn statement() -> impl Strategy<Value = Stmt> {
    let variable = || (0..VARIABLES).prop_map(VariableId);
    let is_zero = move || variable().prop_map(|v| op(Op::Equal, [get(v), int(0)]));
    let simple = prop_oneof![
        6 => (variable(), 1..9_i64).prop_map(|(v, digit)| append(v, digit)),
        2 => (variable(), variable()).prop_map(|(to, from)| Stmt::Set(to, get(from))),
        1 => (0..2_u32, 0..9_u32).prop_map(|(q, tag)| Stmt::Enqueue(QueueId(q), Tag(tag), int(0), place(0))),
        1 => (variable(), variable()).prop_map(|(to, by)| Stmt::Set(to, op(Op::Remainder, [int(7), get(by)]))),
        1 => is_zero().prop_map(only_if),
    ];
    let leaf = prop_oneof![5 => simple.clone().prop_map(piece), 1 => simple];
    leaf.prop_recursive(2, 4, 2, move |inner| {
        prop_oneof![
            3 => vec(vec(inner.clone(), 1..2), 2..3).prop_map(Stmt::Interleave),
            1 => vec(inner.clone(), 1..3).prop_map(Stmt::Piece),
            1 => vec(inner.clone(), 2..3).prop_map(any_of),
            1 => (is_zero(), vec(inner, 1..2)).prop_map(|(test, then)| Stmt::If(test, then, vec![])),
        ]
    })
}

fn program() -> impl Strategy<Value = Program> {
    let blocks = vec(vec(statement(), 1..3), 2..3);
    (blocks, vec(0..2_i64, VARIABLES as usize)).prop_map(|(blocks, initial)| {
        let mut program = Program::default();
        for value in initial {
            program.add_integer(value);
        }
        program.add_queue(1);
        program.add_queue(2);
        program.add_function(&[], get(VariableId(0)));
        program.add_rule([Stmt::Interleave(blocks)]);
        program
    })
}

/// A test over the first variable, with its truth when that is 0.
fn test() -> impl Strategy<Value = (Expr, bool)> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(|value| (truth(value), value)),
        (0..2_i64).prop_map(|n| (op(Op::Less, [get(VariableId(0)), int(n)]), 0 < n)),
        (-1..1_i64).prop_map(|n| (op(Op::LessOrEqual, [get(VariableId(0)), int(n)]), 0 <= n)),
    ];
    leaf.prop_recursive(4, 16, 3, |inner| {
        prop_oneof![
            inner.clone().prop_map(|(test, value)| (op(Op::Not, [test]), !value)),
            [inner.clone(), inner.clone()]
                .prop_map(|[(a, x), (b, y)]| (op(Op::Equal, [a, b]), x == y)),
            [inner.clone(), inner.clone(), inner]
                .prop_map(|[(a, x), (b, y), (c, z)]| (either(a, b, c), if x { y } else { z })),
        ]
    })
}

/// The state in which the variables, and the messages of one queue, have these values.
fn state_of(before: &[Value], after: &[Value]) -> (System, Vec<u8>) {
    let mut program = Program::default();
    let queue = program.add_queue(8);
    for (before, after) in before.iter().zip(after) {
        let variable = program.add_variable(Base::Mixed, VariableRole::Data, before.clone());
        if before != after {
            program.start.push(Stmt::Set(variable, Expr::Const(after.clone())));
        }
        program.start.push(Stmt::Enqueue(queue, Tag(0), get(variable), place(0)));
    }
    let system = System::new(program);
    let start = Interpreter::new(&system, Limits::default()).replay(None, &[]).unwrap();
    (system, start.next.unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_state_gives_back_its_values_and_has_one_form(
        before in vec(value(), 3),
        mut after in vec(value(), 3),
        unchanged in 0..3_usize,
    ) {
        after[unchanged] = before[unchanged].clone();
        let (system, state) = state_of(&before, &after);
        prop_assert_eq!(&state, &state_of(&after, &after).1);
        let mut interpreter = Interpreter::new(&system, Limits::default());
        interpreter.load(&state);
        prop_assert!((0..3).map(|v| interpreter.variable(VariableId(v))).eq(after.clone()));
        prop_assert!(interpreter.messages(QueueId(0)).into_iter().map(|(_, payload)| payload).eq(after));
    }

    #[test]
    fn the_fast_paths_agree_with_apply(left in value(), right in value()) {
        use Op::*;
        for operation in [Add, Subtract, Multiply, Divide, Remainder, Less, LessOrEqual, Equal] {
            for operands in [[left.clone(), right.clone()], [left.clone(), left.clone()]] {
                let expected = apply(operation, &operands).map_err(|error| error.at(place(0)));
                let expr = op(operation, operands.map(Expr::Const));
                prop_assert_eq!(evaluate(Program::default(), expr), expected);
            }
        }
    }

    #[test]
    fn counting_in_place_agrees_with_apply(initial in value(), amount in integer()) {
        for operation in [Op::Add, Op::Subtract] {
            let (mut program, amount) = (Program::default(), Value::exact(amount.clone().into()));
            let x = program.add_variable(Base::Mixed, VariableRole::Data, initial.clone());
            let note = program.add_note("");
            let changed = op(operation, [get(x), Expr::Const(amount.clone())]);
            program.add_rule([Stmt::Set(x, changed), Stmt::Note(note, Some(get(x)))]);
            let mut step = first_steps(program, Limits::default()).remove(0);
            let expected = apply(operation, &[initial.clone(), amount]);
            let result = step.next.map(|_| step.notes.remove(0).1.unwrap());
            prop_assert_eq!(result, expected.map_err(|error| error.at(place(0))));
        }
    }

    #[test]
    fn the_alternatives_taken_are_those_whose_guards_hold(guards in vec(test(), 1..4)) {
        let mut program = Program::default();
        let x = program.add_integer(0);
        let ways = (1..).zip(&guards).map(|(n, (guard, _))| (guard.clone(), vec![add(x, n)]));
        program.add_rule([choose(ways, vec![Stmt::Disabled])]);
        let holding = (1..).zip(&guards).filter(|(_, (_, holds))| *holds).map(|(n, _)| n);
        prop_assert_eq!(after_each_move(program, x), holding.collect::<Vec<i64>>());
    }

    #[test]
    fn arithmetic_agrees_with_plain_rationals(a in ratio(), b in ratio()) {
        let of = |operation| apply(operation, &[Value::exact(a.clone()), Value::exact(b.clone())]);
        let mut cases = vec![(Op::Add, &a + &b), (Op::Subtract, &a - &b), (Op::Multiply, &a * &b)];
        if *b.numer() != BigInt::ZERO {
            cases.extend([(Op::Divide, &a / &b), (Op::Remainder, &a % &b)]);
        }
        for (operation, expected) in cases {
            prop_assert_eq!(of(operation), Ok(Value::exact(expected)));
        }
        prop_assert_eq!(of(Op::Less), Ok(Value::Boolean(a < b)));
        let shown = apply(Op::ToText, &[Value::exact(a.clone())]).unwrap();
        prop_assert_eq!(apply(Op::ParseNumber, &[shown]).unwrap().as_exact(), Some(a));
    }

    #[test]
    fn ordering_pieces_loses_no_state_and_no_error(program in program()) {
        let ends = |system: System| -> BTreeSet<_> {
            let steps = steps(&mut Interpreter::new(&system, Limits::default()));
            let described = |fault: Fault| format!("{:?}", fault.kind);
            steps.into_iter().map(|step| step.next.map_err(described)).collect()
        };
        let every_order = System::compiled(program.clone(), &Survey::new(&program));
        prop_assert_eq!(ends(System::new(program)), ends(every_order));
    }

    #[test]
    fn a_slice_has_the_moves_of_the_whole(program in program()) {
        let moves = |system: &System| -> Vec<_> {
            let mut interpreter = Interpreter::new(system, Limits::default());
            let steps = steps(&mut interpreter).into_iter();
            steps.map(|step| (step.picks, step.next.map(|state| {
                interpreter.load(&state);
                interpreter.evaluate(FunctionId(0))
            }))).collect()
        };
        let whole = System::new(program);
        if let Some(slice) = whole.sliced(&[FunctionId(0)]) {
            prop_assert_eq!(moves(&slice.system), moves(&whole));
        }
    }
}
