//! Powers, roots and transcendental functions: exact where the result is rational, else rounded.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::number::{Computed, Number, Undefined, nonzero};

/// Roots of a higher degree are rounded without a search for an exact one.
const HIGHEST_EXACT_ROOT: i64 = 64;

impl Number {
    /// Refuses, before computing it, an integer well past `most_bits`.
    pub(super) fn power(&self, exponent: &Number, most_bits: u64) -> Computed {
        if self.sign().is_eq() && exponent.sign().is_lt() {
            return Err(Undefined::DivisionByZero);
        }
        if self.sign().is_lt() && !exponent.is_integer() {
            return Err(Undefined::NotReal);
        }
        if !self.is_rounded() && !exponent.is_rounded() {
            let (times, degree) = exponent.to_ratio().into_raw();
            if let Some(root) = self.exact_root(&degree)
                && let Some(power) = root.exact_power(&times, most_bits)
            {
                return power;
            }
        }
        let float = libm::pow(self.to_finite()?, exponent.to_finite()?);
        Number::from_float(if self.sign().is_eq() { float } else { nonzero(float) })
    }

    pub(super) fn exp(&self) -> Computed {
        self.transcendental(|x| nonzero(libm::exp(x)), 0, 1)
    }

    fn exact_root(&self, degree: &BigInt) -> Option<Number> {
        if degree.is_one() {
            return Some(self.clone());
        }
        let degree = degree.to_i64().filter(|&d| d <= HIGHEST_EXACT_ROOT)? as u32;
        let root = |term: BigInt| Some(term.nth_root(degree)).filter(|r| r.pow(degree) == term);
        let (numerator, denominator) = self.to_ratio().into_raw();
        Some(Number::from_big(root(numerator)?, root(denominator)?))
    }

    /// `None` for a fraction so long that it would be rounded anyway.
    fn exact_power(&self, times: &BigInt, most_bits: u64) -> Option<Computed> {
        let base = self.to_ratio();
        let (top, bottom) = match times.is_negative() {
            true => base.recip().into_raw(),
            false => base.into_raw(),
        };
        // A count too large to hold matters only by its parity, to a base of 0, 1 or -1.
        let times = (times.abs().to_u32()).unwrap_or(u32::MAX - u32::from(times.is_even()));
        let least_bits = |term: &BigInt| term.bits().saturating_sub(1) * u64::from(times);
        if least_bits(&bottom) > Number::DENOMINATOR_BITS {
            return None;
        }
        Some(match least_bits(&top) > most_bits {
            true => Err(Undefined::TooLarge),
            false => Number::from_big(top.pow(times), bottom.pow(times)).settled(),
        })
    }

    pub(super) fn sqrt(&self) -> Computed {
        if self.sign().is_lt() {
            return Err(Undefined::NotReal);
        }
        match (!self.is_rounded()).then(|| self.exact_root(&BigInt::from(2))) {
            Some(Some(root)) => Ok(root),
            _ => Number::from_float(libm::sqrt(self.to_finite()?)),
        }
    }

    /// Applies a function whose only rational point is `(at, gives)`.
    pub(super) fn transcendental(&self, function: fn(f64) -> f64, at: i64, gives: i64) -> Computed {
        match self.as_i64() == Some(at) {
            true => Ok(Number::integer(gives)),
            false => Number::from_float(function(self.to_finite()?)),
        }
    }

    /// As `transcendental`, for a function defined from -1 to 1.
    pub(super) fn arc(&self, function: fn(f64) -> f64, zero_at: i64) -> Computed {
        match self.abs().compare(&Number::integer(1)).is_le() {
            true => self.transcendental(function, zero_at, 0),
            false => Err(Undefined::NotReal),
        }
    }

    pub(super) fn ln(&self) -> Computed {
        match self.sign().is_gt() {
            true => self.transcendental(libm::log, 1, 0),
            false => Err(Undefined::NotReal),
        }
    }

    pub(super) fn log10(&self) -> Computed {
        if self.sign().is_le() {
            return Err(Undefined::NotReal);
        }
        let float = libm::log10(self.to_finite()?);
        let nearest = Number::integer(libm::round(float) as i64);
        match Number::integer(10).power(&nearest, u64::MAX) {
            Ok(power) if power == *self && !self.is_rounded() => Ok(nearest),
            _ => Number::from_float(float),
        }
    }

    pub(super) fn atan2(&self, x: &Number) -> Computed {
        match self.as_i64() == Some(0) && x.sign().is_gt() {
            true => Ok(Number::integer(0)),
            false => Number::from_float(libm::atan2(self.to_finite()?, x.to_finite()?)),
        }
    }

    /// Reads `12`, `-0.5`, `1.5e3` or `2/3`.
    pub(super) fn parse(text: &str, most_bits: u64) -> Option<Computed> {
        if text.len() as u64 > most_bits {
            return Some(Err(Undefined::TooLarge));
        }
        if let Some((top, bottom)) = text.split_once('/') {
            return Some(parse_integer(top)?.divide(&parse_integer(bottom)?));
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if fraction.starts_with(['+', '-']) {
            return None;
        }
        let digits = parse_integer(&format!("{whole}{fraction}"))?;
        let shift = parse_integer(exponent)?.subtract(&Number::integer(fraction.len() as i64));
        Some(shift.and_then(|shift| {
            let scale = Number::integer(10).power(&shift.abs(), most_bits)?;
            match shift.sign().is_lt() {
                true => digits.divide(&scale),
                false => digits.multiply(&scale),
            }
        }))
    }
}

fn parse_integer(text: &str) -> Option<Number> {
    let integer = text.parse().ok().filter(|_| !text.contains('_'))?;
    Some(Number::from_big(integer, BigInt::one()))
}
