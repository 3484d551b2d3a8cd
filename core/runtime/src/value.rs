//! The values that a model computes with.

mod apply;
mod effort;
mod gcd;
mod irrational;
mod number;
mod show;

use std::sync::Arc;

use num_rational::BigRational;

pub use apply::{OpError, apply};
pub(crate) use apply::{apply_to_numbers, apply_within};
pub(crate) use effort::{LEAST, effort};
pub use number::Number;
pub use show::Shown;
pub(crate) use show::brief;

use crate::ir::{ObjectId, ShapeId};

/// Each value has one form, so `==` tells a rounded 2 from an exact one. `Op::Equal` does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    #[default]
    Unset,
    Boolean(bool),
    Number(Number),
    Text(Arc<str>),
    Object(ObjectId),
    Record(ShapeId, Arc<[Value]>),
    /// Flat, and never of length one: build it with `Value::sequence`. Empty, it is `null`.
    Sequence(Arc<[Value]>),
}

impl Value {
    pub fn integer(integer: i64) -> Self {
        Value::Number(Number::integer(integer))
    }

    pub fn exact(ratio: BigRational) -> Self {
        Value::Number(Number::exact(ratio))
    }

    /// Unset for an infinity or a NaN, which are no numbers here.
    pub fn rounded(float: f64) -> Self {
        Number::rounded(float).map_or(Value::Unset, Value::Number)
    }

    pub fn text(text: &str) -> Self {
        Value::Text(text.into())
    }

    pub fn record(shape: ShapeId, fields: impl IntoIterator<Item = Value>) -> Self {
        Value::Record(shape, fields.into_iter().collect())
    }

    /// The elements of all the parts, in order.
    pub fn sequence(parts: impl IntoIterator<Item = Value>) -> Self {
        let mut elements = Vec::new();
        for part in parts {
            match part {
                Value::Sequence(inner) => elements.extend_from_slice(&inner),
                single => elements.push(single),
            }
        }
        match <[Value; 1]>::try_from(elements) {
            Ok([single]) => single,
            Err(elements) => Value::Sequence(elements.into()),
        }
    }

    pub fn null() -> Self {
        Value::Sequence(Arc::default())
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Value::Boolean(truth) => Some(*truth),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<&Number> {
        match self {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Of an exact integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    /// Of a number that is not rounded.
    pub fn as_exact(&self) -> Option<BigRational> {
        let number = self.as_number()?;
        (!number.is_rounded()).then(|| number.to_ratio())
    }

    /// Anything but a sequence is its own only element.
    pub fn elements(&self) -> &[Value] {
        match self {
            Value::Sequence(elements) => elements,
            single => std::slice::from_ref(single),
        }
    }

    /// Whether it is, or holds, a rounded number.
    pub fn is_rounded(&self) -> bool {
        match self {
            Value::Number(number) => number.is_rounded(),
            Value::Record(_, parts) | Value::Sequence(parts) => parts.iter().any(Value::is_rounded),
            _ => false,
        }
    }

    /// The size that `Limits::size` bounds: one for each element, field, byte of text and word of
    /// a large number.
    pub(crate) fn size(&self) -> u64 {
        match self {
            Value::Number(number) => number.words(),
            Value::Text(text) => text.len().max(1) as u64,
            Value::Record(_, fields) => 1 + fields.iter().map(Value::size).sum::<u64>(),
            Value::Sequence(elements) => elements.iter().map(Value::size).sum::<u64>().max(1),
            _ => 1,
        }
    }

    /// How many records lie one inside another.
    fn nesting(&self) -> u32 {
        let deepest = |parts: &[Value]| parts.iter().map(Value::nesting).max().unwrap_or(0);
        match self {
            Value::Record(_, fields) => 1 + deepest(fields),
            Value::Sequence(elements) => deepest(elements),
            _ => 0,
        }
    }
}
