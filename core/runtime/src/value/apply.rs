//! The one implementation of each operation.

use std::cmp::Ordering;
use std::ops::Range;

use assay_report::Place;
use num_bigint::BigInt;

use super::number::{Computed, Undefined};
use super::show::brief;
use super::{Number, Value};
use crate::Limits;
use crate::ir::{Class, Fault, FaultKind, Limit, Op};

/// Values are walked by recursion, which this keeps shallow.
const DEEPEST_RECORD: u32 = 64;

/// Why an operation has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct OpError {
    /// `Error`, or `Limit::Size`.
    pub kind: FaultKind,
    pub message: String,
}

impl OpError {
    pub fn at(self, place: Place) -> Fault {
        Fault { kind: self.kind, message: self.message, place }
    }
}

/// An `OpError` before it has words.
enum Refused {
    Needs(&'static str),
    Number(Undefined),
    OutOfRange(usize),
    TooLong,
    TooDeep,
}

impl From<Undefined> for Refused {
    fn from(undefined: Undefined) -> Self {
        Refused::Number(undefined)
    }
}

/// The result of an operation, within the default limit on size.
pub fn apply(op: Op, operands: &[Value]) -> Result<Value, OpError> {
    apply_within(op, operands, &Limits::default())
}

pub(crate) fn apply_within(op: Op, operands: &[Value], limits: &Limits) -> Result<Value, OpError> {
    let result = compute(op, operands, limits).and_then(|value| {
        match value.as_number().and_then(Number::big_bits) {
            Some((bits, _)) if bits > limits.integer_bits() => Err(Undefined::TooLarge.into()),
            _ => Ok(value),
        }
    });
    result.map_err(|refused| explain(refused, &spell(op, operands), limits))
}

/// The commonest operations on two numbers, without the way round through sequences and limits.
#[inline]
pub(crate) fn apply_to_numbers(op: Op, x: &Number, y: &Number, limits: &Limits) -> Option<Value> {
    match op {
        Op::Less => Some(Value::Boolean(x.compare(y).is_lt())),
        Op::LessOrEqual => Some(Value::Boolean(x.compare(y).is_le())),
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide => {
            binary(op, x, y, limits).ok().map(Value::Number)
        }
        _ => None,
    }
}

fn compute(op: Op, operands: &[Value], limits: &Limits) -> Result<Value, Refused> {
    let fits = |size: u64| (size <= limits.size.into()).then_some(()).ok_or(Refused::TooLong);
    let all_fit = || {
        operands.iter().try_fold(0, |sum, operand| {
            let sum = sum + operand.size();
            fits(sum).map(|()| sum)
        })
    };
    let count = |length: usize| Value::integer(length as i64);
    Ok(match (op, operands) {
        (Op::Add, [Value::Text(left), Value::Text(right)]) => {
            fits((left.len() + right.len()) as u64)?;
            Value::text(&format!("{left}{right}"))
        }
        (Op::Less, [left, right]) => Value::Boolean(order(left, right)?.is_lt()),
        (Op::LessOrEqual, [left, right]) => Value::Boolean(order(left, right)?.is_le()),
        (Op::Equal, [left, right]) => Value::Boolean(equal(left, right)),
        (Op::Not, [operand]) => {
            Value::Boolean(!operand.as_bool().ok_or(Refused::Needs("a Boolean"))?)
        }
        (Op::Min, _) => extreme(operands, Ordering::Less)?,
        (Op::Max, _) => extreme(operands, Ordering::Greater)?,
        (Op::IsInteger, [operand]) => {
            Value::Boolean(operand.as_number().is_some_and(Number::is_integer))
        }
        (Op::IsNumber, [operand]) => Value::Boolean(matches!(operand, Value::Number(_))),
        (Op::IsBoolean, [operand]) => Value::Boolean(matches!(operand, Value::Boolean(_))),
        (Op::IsText, [operand]) => Value::Boolean(matches!(operand, Value::Text(_))),
        (Op::Is(class), [operand]) => Value::Boolean(match operand {
            Value::Object(object) => class == Class::Object(*object),
            Value::Record(shape, _) => class == Class::Record(*shape),
            _ => false,
        }),
        (Op::Concat, _) => {
            all_fit()?;
            Value::sequence(operands.iter().cloned())
        }
        (Op::Range, [from, to]) => {
            let (from, to) = (whole(from)?, whole(to)?);
            let last = clamp(&to.subtract(&from)?).max(-1);
            fits((last.saturating_add(1) as u64).saturating_mul(from.words()))?;
            let integers =
                (0..=last).map(|step| from.add(&Number::integer(step)).map(Value::Number));
            Value::sequence(integers.collect::<Result<Vec<_>, _>>()?)
        }
        (Op::Size, [sequence]) => count(elements(sequence)?.len()),
        (Op::Index, [sequence, position]) => {
            let elements = elements(sequence)?;
            elements[positions(position, position, elements.len())?.start].clone()
        }
        (Op::Subsequence, [sequence, from, to]) => {
            let elements = elements(sequence)?;
            Value::sequence(elements[positions(from, to, elements.len())?].iter().cloned())
        }
        (Op::Contains, [sequence, sought]) => {
            Value::Boolean(elements(sequence)?.iter().any(|element| equal(element, sought)))
        }
        (Op::Sum, [sequence]) => fold(sequence, 0, Number::add, limits)?,
        (Op::Product, [sequence]) => fold(sequence, 1, Number::multiply, limits)?,
        (Op::Length, [operand]) => count(text(operand)?.chars().count()),
        (Op::Substring, [operand, from, to]) => {
            let characters: Vec<char> = text(operand)?.chars().collect();
            let part = &characters[positions(from, to, characters.len())?];
            Value::text(&String::from_iter(part))
        }
        (Op::ToText, [operand]) => match operand {
            Value::Number(number) => Value::text(&number.to_string()),
            Value::Boolean(truth) => Value::text(&truth.to_string()),
            Value::Text(_) => operand.clone(),
            _ => return Err(Refused::Needs("a number, a Boolean or a text")),
        },
        (Op::ParseNumber, [operand]) => {
            let number = Number::parse(text(operand)?.trim(), limits.integer_bits());
            Value::Number(number.ok_or(Refused::Needs("a text that spells a number"))??)
        }
        (Op::Record(shape), _) => {
            all_fit()?;
            if operands.iter().any(|field| field.nesting() >= DEEPEST_RECORD) {
                return Err(Refused::TooDeep);
            }
            Value::record(shape, operands.iter().cloned())
        }
        (Op::Field(field), [operand]) => match operand {
            Value::Record(_, fields) if (field as usize) < fields.len() => {
                fields[field as usize].clone()
            }
            _ => return Err(Refused::Needs("one instance that has the feature")),
        },
        (_, [operand]) => Value::Number(unary(op, number(operand)?)?),
        (_, [left, right]) => Value::Number(binary(op, number(left)?, number(right)?, limits)?),
        _ => return Err(WRONG_COUNT),
    })
}

const WRONG_COUNT: Refused = Refused::Needs("another number of operands");

fn unary(op: Op, x: &Number) -> Result<Number, Refused> {
    Ok(match op {
        Op::Negate => x.negate(),
        Op::Abs => x.abs(),
        Op::Floor => x.floor(),
        Op::Ceiling => x.negate().floor().negate(),
        Op::Round => x.round(),
        Op::Sqrt => x.sqrt()?,
        Op::Exp => x.exp()?,
        Op::Ln => x.ln()?,
        Op::Log10 => x.log10()?,
        Op::Sin => x.transcendental(libm::sin, 0, 0)?,
        Op::Cos => x.transcendental(libm::cos, 0, 1)?,
        Op::Tan => x.transcendental(libm::tan, 0, 0)?,
        Op::Asin => x.arc(libm::asin, 0)?,
        Op::Acos => x.arc(libm::acos, 1)?,
        Op::Atan => x.transcendental(libm::atan, 0, 0)?,
        Op::Numerator => Number::from_big(x.to_ratio().into_raw().0, BigInt::from(1)),
        Op::Denominator => Number::from_big(x.to_ratio().into_raw().1, BigInt::from(1)),
        _ => return Err(WRONG_COUNT),
    })
}

fn binary(op: Op, x: &Number, y: &Number, limits: &Limits) -> Result<Number, Refused> {
    Ok(match op {
        Op::Add => x.add(y)?,
        Op::Subtract => x.subtract(y)?,
        Op::Multiply => x.multiply(y)?,
        Op::Divide => x.divide(y)?,
        Op::Remainder => x.remainder(y)?,
        Op::Power => x.power(y, limits.integer_bits())?,
        Op::Atan2 => x.atan2(y)?,
        _ => return Err(WRONG_COUNT),
    })
}

fn number(value: &Value) -> Result<&Number, Refused> {
    value.as_number().ok_or(Refused::Needs("single numbers"))
}

fn whole(value: &Value) -> Result<Number, Refused> {
    let integer = value.as_number().filter(|number| number.is_integer());
    integer.map(Number::floor).ok_or(Refused::Needs("an integer"))
}

/// The nearest machine word to an exact integer.
fn clamp(integer: &Number) -> i64 {
    (integer.as_i64()).unwrap_or(if integer.sign().is_lt() { i64::MIN } else { i64::MAX })
}

fn text(value: &Value) -> Result<&str, Refused> {
    match value {
        Value::Text(text) => Ok(text),
        _ => Err(Refused::Needs("a text")),
    }
}

/// An unset value is unknown, so nothing can be said of its elements.
fn elements(value: &Value) -> Result<&[Value], Refused> {
    match value {
        Value::Unset => Err(Refused::Needs("a value")),
        _ => Ok(value.elements()),
    }
}

/// Turns inclusive positions from 1 into a range of indices.
fn positions(from: &Value, to: &Value, length: usize) -> Result<Range<usize>, Refused> {
    let (from, to) = (clamp(&whole(from)?), clamp(&whole(to)?));
    match from >= 1 && to >= from - 1 && to <= length as i64 {
        true => Ok((from - 1) as usize..to as usize),
        false => Err(Refused::OutOfRange(length)),
    }
}

fn order(left: &Value, right: &Value) -> Result<Ordering, Refused> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => Ok(left.compare(right)),
        (Value::Text(left), Value::Text(right)) => Ok(left.cmp(right)),
        _ => Err(Refused::Needs("two numbers or two texts")),
    }
}

fn equal(left: &Value, right: &Value) -> bool {
    let all =
        |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b));
    match (left, right) {
        (Value::Number(a), Value::Number(b)) => a.compare(b).is_eq(),
        (Value::Sequence(a), Value::Sequence(b)) => all(a, b),
        (Value::Record(one, a), Value::Record(other, b)) => one == other && all(a, b),
        _ => left == right,
    }
}

/// The first of the least, or of the greatest, among the elements of all the operands.
fn extreme(operands: &[Value], wanted: Ordering) -> Result<Value, Refused> {
    let mut candidates = operands.iter().flat_map(Value::elements);
    let mut best = number(candidates.next().ok_or(Refused::Needs("at least one number"))?)?;
    for candidate in candidates {
        if number(candidate)?.compare(best) == wanted {
            best = number(candidate)?;
        }
    }
    Ok(Value::Number(best.clone()))
}

fn fold(
    sequence: &Value,
    identity: i64,
    combine: fn(&Number, &Number) -> Computed,
    limits: &Limits,
) -> Result<Value, Refused> {
    let mut total = Number::integer(identity);
    for element in elements(sequence)? {
        total = combine(&total, element.as_number().ok_or(Refused::Needs("numbers"))?)?;
        if total.big_bits().is_some_and(|(bits, _)| bits > limits.integer_bits()) {
            return Err(Undefined::TooLarge.into());
        }
    }
    Ok(Value::Number(total))
}

fn explain(refused: Refused, operation: &str, limits: &Limits) -> OpError {
    let (error, limit) = (FaultKind::Error, FaultKind::Limit(Limit::Size));
    let (kind, message) = match refused {
        Refused::Needs(what) => (error, format!("`{operation}` needs {what}")),
        Refused::Number(Undefined::DivisionByZero) => {
            (error, format!("division by zero in `{operation}`"))
        }
        Refused::Number(Undefined::NotReal) => (error, format!("`{operation}` has no real value")),
        Refused::OutOfRange(0) => (error, format!("`{operation}` is out of range: it is empty")),
        Refused::OutOfRange(length) => {
            let message = format!("`{operation}` is out of range: positions go from 1 to {length}");
            (error, message)
        }
        Refused::Number(Undefined::TooLarge) => {
            let bits = limits.integer_bits();
            let range = format!("{bits} bits if exact, and about 1e308 if rounded");
            (limit, format!("`{operation}` is past the range of numbers: {range}"))
        }
        Refused::TooLong => {
            let size = limits.size;
            (limit, format!("`{operation}` would hold more than {size} elements or bytes"))
        }
        Refused::TooDeep => (limit, format!("instances nest more than {DEEPEST_RECORD} deep")),
    };
    OpError { kind, message }
}

/// The operation, much as a model would write it.
fn spell(op: Op, operands: &[Value]) -> String {
    let shown: Vec<String> = operands.iter().take(4).map(brief).collect();
    let symbol = match op {
        Op::Add => " + ",
        Op::Subtract => " - ",
        Op::Multiply => " * ",
        Op::Divide => " / ",
        Op::Remainder => " % ",
        Op::Power => " ** ",
        Op::Less => " < ",
        Op::LessOrEqual => " <= ",
        Op::Range => "..",
        Op::Negate => return format!("-{}", shown.concat()),
        Op::Not => return format!("not {}", shown.concat()),
        Op::Index => return format!("{})", shown.join("#(")),
        Op::Concat => return format!("({})", shown.join(", ")),
        Op::Record(_) => return format!("new …({})", shown.join(", ")),
        Op::Field(_) => return format!("{}.…", shown.concat()),
        _ => {
            let mut name = format!("{op:?}");
            name[..1].make_ascii_lowercase();
            return format!("{name}({})", shown.join(", "));
        }
    };
    // A fraction among operators would read as one more division.
    let bracketed = operands.iter().zip(shown).map(|(operand, text)| {
        match operand.as_number().is_some() && text.contains('/') {
            true => format!("({text})"),
            false => text,
        }
    });
    bracketed.collect::<Vec<_>>().join(symbol)
}
