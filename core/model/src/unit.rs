//! Units of measurement, reduced to a scale and a dimension.

use std::{array, fmt};

use num_rational::BigRational;
use num_traits::{One, Zero};

/// The exponents of length, mass, time, current, temperature, amount and luminous intensity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dimension(pub [i16; 7]);

/// A magnitude `x` in this unit is `x * scale + offset` in coherent SI units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    pub dimension: Dimension,
    pub scale: BigRational,
    /// Zero except on a scale such as `°C_abs`.
    pub offset: BigRational,
    /// The symbols and their exponents, in written order: `m/s` is `[("m", 1), ("s", -1)]`.
    pub symbols: Vec<(String, i16)>,
}

/// The symbol and the name of each base dimension.
const BASES: [(&str, &str); 7] = [
    ("m", "length"),
    ("kg", "mass"),
    ("s", "time"),
    ("A", "current"),
    ("K", "temperature"),
    ("mol", "amount of substance"),
    ("cd", "luminous intensity"),
];

/// Dimensions that have a word of their own, by their first four exponents, with any SI symbol.
/// They serve only for display.
const DERIVED: [([i16; 4], &str, Option<&str>); 14] = [
    ([2, 0, 0, 0], "area", None),
    ([3, 0, 0, 0], "volume", None),
    ([0, 0, -1, 0], "frequency", None),
    ([1, 0, -1, 0], "speed", None),
    ([1, 0, -2, 0], "acceleration", None),
    ([-3, 1, 0, 0], "density", None),
    ([1, 1, -2, 0], "force", Some("N")),
    ([-1, 1, -2, 0], "pressure", Some("Pa")),
    ([2, 1, -2, 0], "energy", Some("J")),
    ([2, 1, -3, 0], "power", Some("W")),
    ([0, 0, 1, 1], "charge", Some("C")),
    ([2, 1, -3, -1], "voltage", Some("V")),
    ([2, 1, -3, -2], "resistance", Some("Ω")),
    ([-2, -1, 4, 2], "capacitance", Some("F")),
];

impl Dimension {
    /// Whether this is the dimension of a plain number.
    pub fn is_one(self) -> bool {
        self == Dimension::default()
    }

    pub fn times(self, other: Dimension) -> Dimension {
        Dimension(array::from_fn(|base| self.0[base].saturating_add(other.0[base])))
    }

    pub fn per(self, other: Dimension) -> Dimension {
        self.times(other.pow(-1))
    }

    pub fn pow(self, exponent: i16) -> Dimension {
        Dimension(self.0.map(|it| it.saturating_mul(exponent)))
    }

    fn derived(self) -> Option<(&'static str, Option<&'static str>)> {
        let mut known = DERIVED.iter().filter(|_| self.0[4..] == [0; 3]);
        known
            .find(|(exponents, ..)| self.0[..4] == *exponents)
            .map(|&(_, word, symbol)| (word, symbol))
    }

    /// The bases that it has, with mass first as is usual.
    fn factors(self) -> impl Iterator<Item = ((&'static str, &'static str), i16)> + Clone {
        let order = [1, 0, 2, 3, 4, 5, 6].into_iter();
        order.map(move |base| (BASES[base], self.0[base])).filter(|(_, exponent)| *exponent != 0)
    }
}

/// In words, such as `speed` or `mass per time`.
impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((word, _)) = self.derived() {
            return f.write_str(word);
        }
        let words = |is_above: bool| {
            let factors = self.factors().filter(move |(_, exponent)| (*exponent > 0) == is_above);
            factors.map(|((_, name), exponent)| match exponent.unsigned_abs() {
                1 => name.to_owned(),
                2 => format!("{name} squared"),
                3 => format!("{name} cubed"),
                power => format!("{name} to the power {power}"),
            })
        };
        let above = words(true).collect::<Vec<_>>().join(" times ");
        f.write_str(if above.is_empty() { "number" } else { &above })?;
        words(false).try_for_each(|word| write!(f, " per {word}"))
    }
}

impl Unit {
    /// The unit of a plain number.
    pub fn one() -> Unit {
        Unit::coherent(Dimension::default())
    }

    /// The SI unit of a dimension, under its usual symbol.
    pub fn coherent(dimension: Dimension) -> Unit {
        let symbols = match dimension.derived() {
            Some((_, Some(symbol))) => vec![(symbol.to_owned(), 1)],
            _ => {
                dimension.factors().map(|((symbol, _), power)| (symbol.to_owned(), power)).collect()
            }
        };
        Unit { dimension, scale: BigRational::one(), offset: BigRational::zero(), symbols }
    }

    /// A product has no offset: in it, a temperature counts as a difference.
    pub fn times(&self, other: &Unit) -> Unit {
        let mut symbols = self.symbols.clone();
        for (symbol, exponent) in &other.symbols {
            match symbols.iter_mut().find(|(known, _)| known == symbol) {
                Some((_, sum)) => *sum = sum.saturating_add(*exponent),
                None => symbols.push((symbol.clone(), *exponent)),
            }
        }
        symbols.retain(|(_, exponent)| *exponent != 0);
        Unit {
            dimension: self.dimension.times(other.dimension),
            scale: &self.scale * &other.scale,
            offset: BigRational::zero(),
            symbols,
        }
    }

    pub fn per(&self, other: &Unit) -> Unit {
        self.times(&other.pow(-1))
    }

    pub fn pow(&self, exponent: i16) -> Unit {
        match exponent {
            0 => Unit::one(),
            1 => self.clone(),
            _ => Unit {
                dimension: self.dimension.pow(exponent),
                scale: self.scale.pow(i32::from(exponent)),
                offset: BigRational::zero(),
                symbols: self
                    .symbols
                    .iter()
                    .map(|(it, power)| (it.clone(), power.saturating_mul(exponent)))
                    .collect(),
            },
        }
    }

    /// The unit whose `degree`th power this is, where there is one with an exact scale.
    pub fn root(&self, degree: i16) -> Option<Unit> {
        let order = u32::try_from(degree).ok().filter(|&it| it > 0)?;
        let divided = |exponent: i16| (exponent % degree == 0).then_some(exponent / degree);
        let dimension = Dimension(self.dimension.0.map(|it| it / degree));
        let scale = BigRational::new(
            self.scale.numer().nth_root(order),
            self.scale.denom().nth_root(order),
        );
        if dimension.pow(degree) != self.dimension
            || scale.pow(i32::from(degree)) != self.scale
            || !self.offset.is_zero()
        {
            return None;
        }
        let symbols = self.symbols.iter().map(|(it, power)| Some((it.clone(), divided(*power)?)));
        match symbols.collect() {
            Some(symbols) => Some(Unit { dimension, scale, offset: BigRational::zero(), symbols }),
            // The root of `J/kg` has no spelling in those symbols.
            None => scale.is_one().then(|| Unit::coherent(dimension)),
        }
    }
}

/// As `m/s`, `kg*m^2` or `W/(m*K)`. The unit of a plain number is `1`.
impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |is_above: bool| -> Vec<String> {
            let symbols = self.symbols.iter().filter(|(_, exponent)| (*exponent > 0) == is_above);
            let power = |(symbol, exponent): &(String, i16)| {
                let is_alone = self.symbols.len() == 1 && *exponent == 1;
                let is_compound = symbol.contains(['/', '*', '⋅']);
                let symbol =
                    if is_compound && !is_alone { format!("({symbol})") } else { symbol.clone() };
                match exponent.unsigned_abs() {
                    1 => symbol,
                    power => format!("{symbol}^{power}"),
                }
            };
            symbols.map(power).collect()
        };
        let (above, below) = (side(true).join("*"), side(false));
        f.write_str(if above.is_empty() { "1" } else { &above })?;
        match &below[..] {
            [] => Ok(()),
            [only] => write!(f, "/{only}"),
            _ => write!(f, "/({})", below.join("*")),
        }
    }
}
