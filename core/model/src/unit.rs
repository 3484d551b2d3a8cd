//! Units of measurement, reduced to a scale and a dimension.

use num_rational::BigRational;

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
