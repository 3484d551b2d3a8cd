//! What an operation counts against the limit on steps, so that the limit also bounds time.

use super::{Number, Value};
use crate::ir::Op;

/// Any operation that leaves the instruction loop.
pub(crate) const LEAST: u64 = 3;
/// One that turns even small numbers into large ones.
const ALLOCATING: u64 = 32;

/// Apart from storing the result. `size` is that of the operands that are not machine words.
pub(crate) fn effort(op: Op, operands: &[Value], size: u64, result: &Value) -> u64 {
    let each = |operand| arithmetic(op, operand, result);
    match op {
        Op::Size | Op::Index | Op::Subsequence | Op::Field(_) | Op::Concat | Op::Record(_) => LEAST,
        Op::Is(_) | Op::IsInteger | Op::IsNumber | Op::IsBoolean | Op::IsText => LEAST,
        Op::Power | Op::Sqrt | Op::Log10 | Op::Round | Op::ToText | Op::ParseNumber => {
            let numbers = operands.iter().chain([result]).filter_map(Value::as_number);
            ALLOCATING + size + numbers.map(Number::words).sum::<u64>().pow(2)
        }
        Op::Range => LEAST + result.size() * LEAST,
        Op::Numerator | Op::Denominator => ALLOCATING + size,
        Op::Sum | Op::Product => LEAST + size * (LEAST + each(result)),
        _ => LEAST + size / 2 + operands.iter().map(each).sum::<u64>(),
    }
}

/// Fractions pay for a greatest common divisor, and integers for long multiplication.
fn arithmetic(op: Op, operand: &Value, result: &Value) -> u64 {
    let bits = |value: &Value| value.as_number().and_then(Number::big_bits);
    match bits(operand).or(bits(result)) {
        None => 0,
        Some((top, bottom)) if bottom > 1 => ALLOCATING + bottom + top / 4,
        Some((top, _)) if op == Op::Divide => ALLOCATING + top * (1 + top / 4096),
        Some(_) if matches!(op, Op::Multiply | Op::Remainder) => {
            ALLOCATING + operand.size() * result.size() / 64
        }
        Some(_) => ALLOCATING,
    }
}
