//! Each operation, and how values are shown.

use assay_model::Unit;

use super::sketch::{integers, number};
use crate::ir::{Base, Class, FaultKind, Limit, ObjectId, Op, Program, Shape, ShapeId, Type};
use crate::{Value, apply};

/// Reads `true`, `"text"`, `null`, `unset`, `1,2,3`, `~1.5` (rounded) or an exact number.
fn value(text: &str) -> Value {
    match text {
        "true" | "false" => Value::Boolean(text == "true"),
        "null" => Value::null(),
        "unset" => Value::Unset,
        _ if text.starts_with('"') => Value::text(text.trim_matches('"')),
        _ if text.contains(',') => Value::sequence(text.split(',').map(value)),
        _ if text.starts_with('~') => Value::rounded(text[1..].parse().unwrap()),
        _ => number(text),
    }
}

fn operands(texts: &str) -> Vec<Value> {
    texts.split_whitespace().map(value).collect()
}

#[track_caller]
fn assert_all(cases: &[(Op, &str, &str)]) {
    for &(op, given, expected) in cases {
        assert_eq!(apply(op, &operands(given)), Ok(value(expected)), "{op:?} {given}");
    }
}

#[test]
fn arithmetic_is_exact() {
    assert_all(&[
        (Op::Add, "0.1 0.2", "0.3"),
        (Op::Add, "9223372036854775807 1", "9223372036854775808"),
        (Op::Subtract, "9223372036854775808 1", "9223372036854775807"),
        (Op::Subtract, "0 -9223372036854775808", "9223372036854775808"),
        (Op::Multiply, "4294967296 4294967296", "18446744073709551616"),
        (Op::Multiply, "2/3 3/2", "1"),
        (Op::Divide, "6 -4", "-1.5"),
        (Op::Divide, "1e30 -1e29", "-10"),
        (Op::Remainder, "-7 2", "-1"),
        (Op::Remainder, "7.5 -2", "1.5"),
        (Op::Power, "2 64", "18446744073709551616"),
        (Op::Power, "-2/3 -3", "-27/8"),
        (Op::Power, "8 2/3", "4"),
        (Op::Power, "-1 1e30", "1"),
        (Op::Power, "0 0", "1"),
        (Op::Negate, "1/3", "-1/3"),
        (Op::Abs, "-1e20", "1e20"),
        (Op::Min, "3 2.5", "2.5"),
        (Op::Max, "1,7 3", "7"),
        (Op::Floor, "-0.5", "-1"),
        (Op::Ceiling, "-0.5", "0"),
        (Op::Round, "-2.5", "-3"),
        (Op::Round, "2.49", "2"),
        (Op::Numerator, "-0.75", "-3"),
        (Op::Denominator, "-0.75", "4"),
    ]);
}

#[test]
fn a_function_is_rounded_only_where_it_is_irrational() {
    assert_all(&[
        (Op::Sqrt, "2.25", "1.5"),
        (Op::Sqrt, "2", "~1.4142135623730951"),
        (Op::Sqrt, "~4", "~2"),
        (Op::Power, "2 0.5", "~1.4142135623730951"),
        (Op::Exp, "0", "1"),
        (Op::Ln, "1", "0"),
        (Op::Ln, "2", "~0.6931471805599453"),
        (Op::Log10, "0.001", "-3"),
        (Op::Sin, "0", "0"),
        (Op::Cos, "0", "1"),
        (Op::Tan, "0", "0"),
        (Op::Asin, "1", "~1.5707963267948966"),
        (Op::Acos, "1", "0"),
        (Op::Atan, "1", "~0.7853981633974483"),
        (Op::Atan2, "0 -1", "~3.141592653589793"),
        (Op::Atan2, "0 5", "0"),
        (Op::Add, "~0.5 1", "~1.5"),
        (Op::Multiply, "~-1 0", "~0"),
        (Op::Floor, "~2.5", "2"),
    ]);
}

#[test]
fn a_fraction_is_rounded_once_its_denominator_passes_1024_bits() {
    let power = |exponent| apply(Op::Power, &operands(&format!("3/2 {exponent}"))).unwrap();
    assert!(!power(1023).is_rounded());
    assert!(power(1024).is_rounded());
    assert!(apply(Op::Multiply, &[power(1023), value("3/2")]).unwrap().is_rounded());
}

#[test]
fn numbers_compare_by_value() {
    assert_all(&[
        (Op::Equal, "~2 2", "true"),
        (Op::Equal, "~0.1 0.1", "false"),
        (Op::Equal, "1,~2 1,2", "true"),
        (Op::Equal, "unset null", "false"),
        (Op::Equal, "unset unset", "true"),
        (Op::Less, "0.1 ~0.1", "true"),
        (Op::Less, "~1e308 1e400", "true"),
        (Op::Less, "-1e-300 ~0", "true"),
        (Op::Less, "1/3 1/3", "false"),
        (Op::LessOrEqual, "1/3 1/3", "true"),
        (Op::Less, "\"ab\" \"b\"", "true"),
        (Op::Not, "true", "false"),
        (Op::IsInteger, "4/2", "true"),
        (Op::IsInteger, "~2.5", "false"),
        (Op::IsNumber, "1,2", "false"),
        (Op::IsBoolean, "false", "true"),
        (Op::IsText, "1", "false"),
    ]);
}

#[test]
fn sequences_are_flat_and_count_from_one() {
    assert_all(&[
        (Op::Concat, "1,2 null 3", "1,2,3"),
        (Op::Concat, "null 3", "3"),
        (Op::Range, "2 4", "2,3,4"),
        (Op::Range, "2 -5", "null"),
        (Op::Size, "7", "1"),
        (Op::Index, "5,6,7 3", "7"),
        (Op::Subsequence, "5,6,7 2 3", "6,7"),
        (Op::Subsequence, "5,6,7 4 3", "null"),
        (Op::Contains, "5,6 ~6", "true"),
        (Op::Sum, "null", "0"),
        (Op::Sum, "1/2,1/3", "5/6"),
        (Op::Product, "2,3,4", "24"),
    ]);
}

#[test]
fn texts_count_characters() {
    assert_all(&[
        (Op::Add, "\"a\" \"é\"", "\"aé\""),
        (Op::Length, "\"né\"", "2"),
        (Op::Substring, "\"héllo\" 2 3", "\"él\""),
        (Op::ToText, "-1/8", "\"-0.125\""),
        (Op::ToText, "true", "\"true\""),
    ]);
    assert_eq!(number("1.25e2"), Value::integer(125));
    for text in ["", ".", "1_0", "1.-5", "e5", "1e", "NaN", "1/"] {
        assert!(apply(Op::ParseNumber, &[Value::text(text)]).is_err(), "{text}");
    }
}

#[test]
fn a_record_has_a_shape_and_fields() {
    let record = apply(Op::Record(ShapeId(1)), &operands("unset 1,2")).unwrap();
    let of = |op| apply(op, std::slice::from_ref(&record)).unwrap();
    assert_eq!(of(Op::Field(0)), Value::Unset);
    assert_eq!(of(Op::Field(1)), integers([1, 2]));
    assert_eq!(of(Op::Is(Class::Record(ShapeId(1)))), Value::Boolean(true));
    assert_eq!(of(Op::Is(Class::Object(ObjectId(1)))), Value::Boolean(false));
}

#[test]
fn an_error_names_the_operation_and_its_values() {
    for (op, given, message) in [
        (Op::Divide, "1/3 0", "division by zero in `(1/3) / 0`"),
        (Op::Remainder, "1 ~0", "division by zero in `1 % 0.0`"),
        (Op::Power, "0 -1", "division by zero in `0 ** -1`"),
        (Op::Power, "-8 0.5", "`-8 ** 0.5` has no real value"),
        (Op::Sqrt, "-1", "`sqrt(-1)` has no real value"),
        (Op::Ln, "0", "`ln(0)` has no real value"),
        (Op::Asin, "1.00000000000000000001", "`asin(1.00000000000000000001)` has no real value"),
        (Op::Add, "1,2 3", "`(1, 2) + 3` needs single numbers"),
        (Op::Less, "\"a\" 1", "`\"a\" < 1` needs two numbers or two texts"),
        (Op::Index, "5,6 0", "`(5, 6)#(0)` is out of range: positions go from 1 to 2"),
        (Op::Size, "unset", "`size(unset)` needs a value"),
    ] {
        let error = apply(op, &operands(given)).unwrap_err();
        assert_eq!((error.kind, error.message.as_str()), (FaultKind::Error, message));
    }
}

#[test]
fn what_is_too_large_is_a_limit_and_no_error() {
    for (op, given) in [
        (Op::Power, "10 1000000000000"),
        (Op::Power, "2 65536"),
        (Op::Range, "1 1e30"),
        (Op::Exp, "1000"),
        (Op::Multiply, "~1e308 10"),
        (Op::ParseNumber, "\"1e999999999\""),
    ] {
        let kind = apply(op, &operands(given)).unwrap_err().kind;
        assert_eq!(kind, FaultKind::Limit(Limit::Size), "{op:?} {given}");
    }
}

#[test]
fn a_value_is_shown_as_a_model_would_write_it() {
    let mut program = Program::default();
    let fields = ["x", "y"].map(|name| (name.to_owned(), Type::default())).to_vec();
    program.shapes.push(Shape { name: "Point".to_owned(), fields });
    program.objects.push("Colour::red".to_owned());
    let show = |value: Value| program.show(&value, &Type::default());
    assert_eq!(show(value("23/50")).text, "0.46");
    assert_eq!(show(value("23/50")).number, Some(0.46));
    assert_eq!(show(value("-1/3")).text, "-1/3");
    assert_eq!(show(value("1e400")).number, None);
    assert_eq!(show(value("1,~2,true")).text, "(1, 2.0, true)");
    assert_eq!(show(value("1,2")).items[1].text, "2");
    assert_eq!(show(Value::text("a\"\n")).text, r#""a\"\n""#);
    assert_eq!(show(Value::Object(ObjectId(0))).text, "Colour::red");
    assert_eq!(show(Value::record(ShapeId(0), operands("unset 2"))).text, "Point(y = 2)");
}

#[test]
fn a_quantity_is_shown_with_its_unit_unless_that_is_one() {
    let show = |symbols| {
        let base = Base::Quantity(Unit { symbols, ..Unit::one() }.into());
        Program::default().show(&value("1490"), &Type { base, many: false })
    };
    let mass = show(vec![("g".to_owned(), 1)]);
    assert_eq!((mass.text.as_str(), mass.unit.as_deref()), ("1490 [g]", Some("g")));
    assert_eq!(show(Vec::new()).text, "1490");
}
