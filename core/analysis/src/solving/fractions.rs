//! Exact fractions, as searches and reports need them.

use assay_runtime::ir::{Program, Type};
use assay_runtime::{Number, Value};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::evidence::shown_value;

const MOST_DECIMALS: u32 = 6;

/// The fraction with the least denominator from `low` to `high`, both included.
pub fn simplest(low: &BigRational, high: &BigRational) -> BigRational {
    if high.is_negative() {
        return -simplest(&-high, &-low);
    }
    // The two share a continued fraction up to the first whole number between them.
    let (mut low, mut high) = (low.clone().max(BigRational::zero()), high.clone());
    let mut shared = Vec::new();
    while low.ceil() > high {
        let whole = low.floor();
        (low, high) = ((&high - &whole).recip(), (&low - &whole).recip());
        shared.push(whole);
    }
    shared.into_iter().rev().fold(low.ceil(), |rest, whole| whole + rest.recip())
}

/// What `confirm` makes of the values with as few decimals as it allows, if it takes them at all.
pub fn plainest<T>(values: &[Value], mut confirm: impl FnMut(&[Value]) -> Option<T>) -> Option<T> {
    let as_given = confirm(values)?;
    plainer(values).iter().find_map(|values| confirm(values)).or(Some(as_given))
}

/// The values rounded in each direction, with the fewest decimals first.
pub fn plainer(values: &[Value]) -> Vec<Vec<Value>> {
    let mut all = Vec::new();
    for decimals in 0..=MOST_DECIMALS {
        let scale = BigRational::from_integer(BigInt::from(10).pow(decimals));
        for way in [BigRational::round, BigRational::ceil, BigRational::floor] {
            let plain = |it: &Value| Some(Value::exact(way(&(it.as_exact()? * &scale)) / &scale));
            let plain =
                Vec::from_iter(values.iter().map(|it| plain(it).unwrap_or_else(|| it.clone())));
            if !all.contains(&plain) {
                all.push(plain);
            }
        }
    }
    all
}

pub fn power_of_two(exponent: usize) -> BigRational {
    BigRational::from_integer(BigInt::one() << exponent)
}

pub fn midpoint(low: &BigRational, high: &BigRational) -> BigRational {
    (low + high) / power_of_two(1)
}

/// Far more than any rounding of the number, and far less than matters.
pub fn tolerance(number: &BigRational) -> BigRational {
    (number.abs() + BigRational::one()) / power_of_two(30)
}

pub fn rounded(number: &BigRational) -> Value {
    Value::rounded(Number::exact(number.clone()).to_f64())
}

/// With an exact number as a fraction in lowest terms, even where a decimal could spell it.
pub fn as_fraction(program: &Program, value: &Value, ty: &Type) -> assay_report::Value {
    let shown = shown_value(program, value, ty);
    match value.as_exact() {
        Some(exact) => assay_report::Value { text: exact.to_string(), ..shown },
        None => shown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: &str, high: &str) -> String {
        simplest(&low.parse().unwrap(), &high.parse().unwrap()).to_string()
    }

    #[test]
    fn the_simplest_fraction_has_the_least_denominator() {
        assert_eq!(between("45999/100000", "46001/100000"), "23/50");
        assert_eq!(between("-34/100", "-33/100"), "-1/3");
        assert_eq!(between("-1/2", "7"), "0");
        assert_eq!(between("5/2", "9"), "3");
        assert_eq!(between("7166/2725", "7166/2725"), "7166/2725");
    }
}
