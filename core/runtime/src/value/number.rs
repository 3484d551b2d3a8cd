//! One arithmetic: integers that never overflow, exact fractions, and floats marked as rounded.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::gcd;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    /// A numerator and a positive denominator, in lowest terms.
    Small(i64, i64),
    /// Only what `Small` cannot hold.
    Big(Arc<BigRational>),
    /// The bits of a finite float, never of -0.
    Rounded(u64),
}

/// Why an operation on numbers has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Undefined {
    DivisionByZero,
    /// Outside the function's domain.
    NotReal,
    TooLarge,
}

pub(super) type Computed = Result<Number, Undefined>;

impl Number {
    /// A result whose denominator needs more bits than this is rounded.
    pub const DENOMINATOR_BITS: u64 = 1024;

    pub fn integer(integer: i64) -> Self {
        Number(Form::Small(integer, 1))
    }

    pub fn exact(ratio: BigRational) -> Self {
        let (numerator, denominator) = ratio.into_raw();
        Number::reduced(numerator, denominator)
    }

    /// `None` for an infinity or a NaN.
    pub fn rounded(float: f64) -> Option<Self> {
        // Adding zero turns -0 into 0.
        let bits = (float + 0.0).to_bits();
        float.is_finite().then_some(Number(Form::Rounded(bits)))
    }

    /// Of a fraction that is already in lowest terms.
    pub(crate) fn from_small(numerator: i64, denominator: i64) -> Self {
        Number(Form::Small(numerator, denominator))
    }

    /// Of a fraction that is already in lowest terms.
    pub(crate) fn from_big(numerator: BigInt, denominator: BigInt) -> Self {
        Number(match (numerator.to_i64(), denominator.to_i64()) {
            (Some(numerator), Some(denominator)) => Form::Small(numerator, denominator),
            _ => Form::Big(Arc::new(BigRational::new_raw(numerator, denominator))),
        })
    }

    pub(super) fn from_float(float: f64) -> Computed {
        Number::rounded(float).ok_or(match float.is_nan() {
            true => Undefined::NotReal,
            false => Undefined::TooLarge,
        })
    }

    fn reduced(numerator: BigInt, denominator: BigInt) -> Self {
        if denominator.is_one() {
            return Number::from_big(numerator, denominator);
        }
        let divisor = gcd::big(numerator.magnitude(), denominator.magnitude());
        let divisor = BigInt::from_biguint(denominator.sign(), divisor);
        Number::from_big(numerator / &divisor, denominator / divisor)
    }

    fn quotient(numerator: i128, denominator: i128) -> Self {
        let narrow = |wide: i128| i64::try_from(wide).ok().filter(|&word| word != i64::MIN);
        match (narrow(numerator), narrow(denominator)) {
            (Some(numerator), Some(1)) => Number::integer(numerator),
            (Some(numerator), Some(denominator)) => {
                let divisor = gcd::small(numerator.unsigned_abs(), denominator.unsigned_abs());
                let divisor = divisor as i64 * denominator.signum();
                Number::from_small(numerator / divisor, denominator / divisor)
            }
            _ => Number::reduced(numerator.into(), denominator.into()),
        }
    }

    pub fn is_rounded(&self) -> bool {
        matches!(self.0, Form::Rounded(_))
    }

    /// By value, rounded or not.
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Form::Small(_, denominator) => *denominator == 1,
            Form::Big(ratio) => ratio.is_integer(),
            Form::Rounded(bits) => libm::trunc(f64::from_bits(*bits)).to_bits() == *bits,
        }
    }

    /// Of an exact integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(integer, 1) => Some(integer),
            _ => None,
        }
    }

    pub(crate) fn as_small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Form::Small(numerator, denominator) => Some((numerator, denominator)),
            _ => None,
        }
    }

    /// A rounded number gives the exact value of its float.
    pub fn to_ratio(&self) -> BigRational {
        match &self.0 {
            Form::Small(top, bottom) => BigRational::new_raw((*top).into(), (*bottom).into()),
            Form::Big(ratio) => (**ratio).clone(),
            Form::Rounded(bits) => {
                BigRational::from_float(f64::from_bits(*bits)).unwrap_or_default()
            }
        }
    }

    /// The nearest float, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.as_float().unwrap_or_else(|| match self.0 {
            Form::Small(top, bottom) if fits_float(top) && fits_float(bottom) => {
                top as f64 / bottom as f64
            }
            _ => self.to_ratio().to_f64().unwrap_or(f64::NAN),
        })
    }

    /// The same value as a float, where that takes no work.
    fn as_float(&self) -> Option<f64> {
        match self.0 {
            Form::Rounded(bits) => Some(f64::from_bits(bits)),
            Form::Small(integer, 1) if fits_float(integer) => Some(integer as f64),
            _ => None,
        }
    }

    /// The bits of the numerator and of the denominator of a number too large for machine words.
    pub(super) fn big_bits(&self) -> Option<(u64, u64)> {
        match &self.0 {
            Form::Big(ratio) => Some((ratio.numer().bits(), ratio.denom().bits())),
            _ => None,
        }
    }

    pub(crate) fn words(&self) -> u64 {
        (self.big_bits()).map_or(1, |(top, bottom)| (top + bottom).div_ceil(64))
    }

    /// How it compares with zero.
    pub fn sign(&self) -> Ordering {
        match &self.0 {
            Form::Small(numerator, _) => numerator.cmp(&0),
            Form::Big(ratio) => ratio.numer().cmp(&BigInt::ZERO),
            Form::Rounded(bits) => f64::from_bits(*bits).total_cmp(&0.0),
        }
    }

    /// By value, rounded or not.
    pub fn compare(&self, other: &Number) -> Ordering {
        if let Some([a, b, c, d]) = self.small_terms(other) {
            return (a * d).cmp(&(c * b));
        }
        // Rounding keeps order, so only a tie needs the exact values.
        if self.is_rounded() || other.is_rounded() {
            let (left, right) = (self.to_f64(), other.to_f64());
            if left != right || (self.as_float().is_some() && other.as_float().is_some()) {
                return left.total_cmp(&right);
            }
        }
        let [a, b, c, d] = self.big_terms(other);
        (a * d).cmp(&(c * b))
    }

    /// `[a, b, c, d]`, where the numbers are a/b and c/d.
    fn small_terms(&self, other: &Number) -> Option<[i128; 4]> {
        let ((a, b), (c, d)) = (self.as_small()?, other.as_small()?);
        Some([a, b, c, d].map(i128::from))
    }

    fn big_terms(&self, other: &Number) -> [BigInt; 4] {
        let ((a, b), (c, d)) = (self.to_ratio().into_raw(), other.to_ratio().into_raw());
        [a, b, c, d]
    }

    fn combine(
        &self,
        other: &Number,
        small: impl Fn([i128; 4]) -> (i128, i128),
        big: impl Fn([BigInt; 4]) -> (BigInt, BigInt),
        float: impl Fn(f64, f64) -> f64,
    ) -> Computed {
        if let Some(terms) = self.small_terms(other) {
            let (numerator, denominator) = small(terms);
            return Ok(Number::quotient(numerator, denominator));
        }
        if self.is_rounded() || other.is_rounded() {
            let result = float(self.to_finite()?, other.to_finite()?);
            return Number::rounded(result).ok_or(Undefined::TooLarge);
        }
        let (numerator, denominator) = big(self.big_terms(other));
        Number::reduced(numerator, denominator).settled()
    }

    /// The nearest float, if that keeps the number's order of magnitude.
    pub(super) fn to_finite(&self) -> Result<f64, Undefined> {
        let float = self.to_f64();
        let is_kept = float.is_finite() && (float != 0.0 || self.sign().is_eq());
        is_kept.then_some(float).ok_or(Undefined::TooLarge)
    }

    /// Rounds a fraction that has grown too long.
    pub(super) fn settled(self) -> Computed {
        match self.big_bits() {
            Some((_, bits)) if bits > Number::DENOMINATOR_BITS => {
                Number::from_float(nonzero(self.to_f64().copysign(self.sign() as i8 as f64)))
            }
            _ => Ok(self),
        }
    }

    pub(super) fn add(&self, other: &Number) -> Computed {
        self.combine(
            other,
            |[a, b, c, d]| (a * d + c * b, b * d),
            |[a, b, c, d]| (a * &d + c * &b, b * d),
            |x, y| x + y,
        )
    }

    pub(super) fn subtract(&self, other: &Number) -> Computed {
        self.add(&other.negate())
    }

    pub(super) fn multiply(&self, other: &Number) -> Computed {
        self.combine(
            other,
            |[a, b, c, d]| (a * c, b * d),
            |[a, b, c, d]| (a * c, b * d),
            |x, y| if x == 0.0 || y == 0.0 { 0.0 } else { nonzero(x * y) },
        )
    }

    pub(super) fn divide(&self, other: &Number) -> Computed {
        self.combine(
            other.as_divisor()?,
            |[a, b, c, d]| (a * d, b * c),
            |[a, b, c, d]| (a * d, b * c),
            |x, y| if x == 0.0 { 0.0 } else { nonzero(x / y) },
        )
    }

    pub(super) fn remainder(&self, other: &Number) -> Computed {
        self.combine(
            other.as_divisor()?,
            |[a, b, c, d]| ((a * d) % (c * b), b * d),
            |[a, b, c, d]| ((a * &d) % (c * &b), b * d),
            libm::fmod,
        )
    }

    fn as_divisor(&self) -> Result<&Number, Undefined> {
        (self.sign().is_ne().then_some(self)).ok_or(Undefined::DivisionByZero)
    }

    pub(super) fn negate(&self) -> Number {
        match self.0 {
            Form::Small(top, bottom) if top != i64::MIN => Number::from_small(-top, bottom),
            Form::Rounded(bits) => Number(Form::Rounded((0.0 - f64::from_bits(bits)).to_bits())),
            _ => {
                let (numerator, denominator) = self.to_ratio().into_raw();
                Number::from_big(-numerator, denominator)
            }
        }
    }

    pub(super) fn abs(&self) -> Number {
        match self.sign() {
            Ordering::Less => self.negate(),
            _ => self.clone(),
        }
    }

    /// An exact integer, even of a rounded number.
    pub(super) fn floor(&self) -> Number {
        if let Some((numerator, denominator)) = self.as_small() {
            return Number::integer(numerator.div_euclid(denominator));
        }
        if let Some(float) = self.as_float().filter(|float| float.abs() < 1e18) {
            return Number::integer(libm::floor(float) as i64);
        }
        let (numerator, denominator) = self.to_ratio().into_raw();
        Number::from_big(numerator.div_floor(&denominator), BigInt::one())
    }

    /// The nearest integer. Halves go away from zero.
    pub(super) fn round(&self) -> Number {
        let (top, bottom) = self.to_ratio().into_raw();
        let magnitude = (top.abs() * 2 + &bottom) / (bottom * 2);
        Number::from_big(magnitude * top.signum(), BigInt::one())
    }
}

/// The float for a result that is not zero. One too small to hold keeps its sign, and so compares
/// with zero as it should.
pub(super) fn nonzero(float: f64) -> f64 {
    if float == 0.0 { f64::from_bits(1).copysign(float) } else { float }
}

fn fits_float(integer: i64) -> bool {
    integer.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS
}

/// By value. An exact number comes before the rounded one that equals it.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.compare(other)).then(self.is_rounded().cmp(&other.is_rounded()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A decimal if it terminates or is rounded, and otherwise a fraction.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rounded() {
            return write!(f, "{:?}", self.to_f64());
        }
        let (numerator, denominator) = self.to_ratio().into_raw();
        if denominator.is_one() {
            return write!(f, "{numerator}");
        }
        // No power of 2 or 5 in the denominator has an exponent above its number of bits.
        let places = denominator.bits() as usize;
        let shifted = numerator.abs() * BigInt::from(10).pow(places as u32);
        let (digits, rest) = shifted.div_rem(&denominator);
        if !rest.is_zero() {
            return write!(f, "{numerator}/{denominator}");
        }
        let digits = digits.to_string();
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if numerator.is_negative() { "-" } else { "" };
        write!(f, "{sign}{whole}.{}", fraction.trim_end_matches('0'))
    }
}
