//! The search steers by floats. Each stands for the shortest decimal that rounds to it, so the
//! interpreter gets exact numbers that a reader can type.

use assay_runtime::Value;
use num_bigint::BigInt;
use num_rational::BigRational;

/// An edge is bisected to this width, or to this fraction of its size if that is less.
const PRECISION: f64 = 1e-10;

/// An edge at zero has no size.
const FINEST: f64 = 1e-18;

/// No float has a digit further from the point than this.
const MOST_PLACES: usize = 330;

pub fn exact(x: f64) -> Value {
    let text = format!("{x:e}");
    let (digits, exponent) = text.split_once('e').expect("the number is finite");
    let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    let digits: BigInt = digits.replace('.', "").parse().expect("these are digits");
    let exponent = exponent.parse::<i32>().expect("this is a small integer") - places;
    Value::exact(BigRational::from_integer(10.into()).pow(exponent) * digits)
}

pub fn significant(x: f64, digits: usize) -> f64 {
    format!("{x:.*e}", digits - 1).parse().unwrap_or(x) + 0.0
}

/// How many digits follow the point.
pub fn places(x: f64) -> usize {
    x.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// Of the numbers from `low` to `high` with the fewest places, the nearest to `near`.
pub fn simplest(low: f64, high: f64, near: f64) -> f64 {
    let near = near.clamp(low, high);
    let with = |places: usize| {
        // Short of a whole step, so that a half never rounds away past its neighbour.
        let step = 0.75 * libm::pow(10.0, -(places as f64));
        let rounded = |x: f64| format!("{x:.places$}").parse::<f64>().ok();
        let candidates = [near, near + step, near - step].into_iter().filter_map(rounded);
        candidates.map(|x| x + 0.0).find(|x| (low..=high).contains(x))
    };
    (0..MOST_PLACES).find_map(with).unwrap_or(near)
}

/// The number from `low` to `high` that takes the fewest digits, wherever its point is.
pub fn shortest(low: f64, high: f64) -> f64 {
    let candidates = [simplest(low, high, low), low, high].into_iter();
    candidates.min_by_key(|x| format!("{x:e}").len()).unwrap_or(low)
}

/// A simple number near the middle. `None` where the two are as near as an edge need be known.
pub fn between(low: f64, high: f64, is_whole: bool) -> Option<f64> {
    let (width, size) = (high - low, low.abs().max(high.abs()));
    let tolerance = if is_whole { 1.0 } else { (PRECISION * size.min(1.0)).max(FINEST) };
    if width <= tolerance.max(8.0 * f64::EPSILON * size) {
        return None;
    }
    let middle = low + width / 2.0;
    Some(match is_whole {
        true => libm::floor(middle) + 0.0,
        false => simplest(low + width / 3.0, high - width / 3.0, middle),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_stands_for_its_shortest_decimal() {
        let ratio =
            |top: i64, bottom: i64| Value::exact(BigRational::new(top.into(), bottom.into()));
        assert_eq!([0.1, -41.37, 0.0].map(exact), [ratio(1, 10), ratio(-4137, 100), ratio(0, 1)]);
        assert_eq!(exact(2e6), Value::integer(2_000_000));
    }

    #[test]
    fn the_simplest_number_has_the_fewest_places_and_is_then_the_nearest() {
        assert_eq!(simplest(0.4600001, 1e6, 0.2), 1.0);
        assert_eq!(simplest(-1e6, 10.999, 15.0), 10.0);
        assert_eq!(simplest(-1e6, -4.5, 2.0), -5.0);
        assert_eq!(simplest(41.3701, 41.3799, 0.0), 41.371);
        assert_eq!(simplest(0.45999999995, 0.46000000003, 0.0), 0.46);
    }

    #[test]
    fn bisection_ends_at_neighbouring_integers_and_at_the_limit_of_floats() {
        assert_eq!((between(4.0, 6.0, true), between(4.0, 5.0, true)), (Some(5.0), None));
        assert_eq!(between(1e20, 1e20_f64.next_up(), false), None);
    }
}
