//! Greatest common divisors. Exact arithmetic spends most of its time here, and the libraries' own
//! take a bit at a time.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

/// Of a number and a divisor that is not zero.
pub(super) fn small(number: u64, divisor: u64) -> u64 {
    // One of Euclid's steps evens out the sizes, and Stein's take no division.
    let rest = number % divisor;
    if rest == 0 {
        return divisor;
    }
    let twos = (rest | divisor).trailing_zeros();
    let (mut low, mut high) = (rest >> rest.trailing_zeros(), divisor >> divisor.trailing_zeros());
    while low != high {
        let difference = low.abs_diff(high);
        (low, high) = (low.min(high), difference >> difference.trailing_zeros());
    }
    low << twos
}

/// By Lehmer's method: a run of Euclid's steps is worked out on the leading bits, and applied at once.
pub(super) fn big(number: &BigUint, divisor: &BigUint) -> BigUint {
    let (mut high, mut low) = (divisor.clone(), number % divisor);
    while low.bits() > 64 {
        let leading = |of: &BigUint| (of >> (high.bits() - 62)).to_i64().unwrap_or_default();
        (high, low) = match certain_steps(leading(&high), leading(&low)) {
            [_, 0, ..] => {
                let rest = high % &low;
                (low, rest)
            }
            [a, b, c, d] => {
                let (high, low) = (BigInt::from(high), BigInt::from(low));
                let mix = |p: i64, q: i64| (&high * p + &low * q).into_parts().1;
                (mix(a, b), mix(c, d))
            }
        };
    }
    if low.is_zero() {
        return high;
    }
    let word = |of: &BigUint| of.to_u64().unwrap_or_default();
    small(word(&(high % &low)), word(&low)).into()
}

/// The matrix of as many steps as any two numbers with these leading bits have in common.
fn certain_steps(mut high: i64, mut low: i64) -> [i64; 4] {
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    while low + c != 0 && low + d != 0 {
        let quotient = (high + a) / (low + c);
        if quotient != (high + b) / (low + d) {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (high, low) = (low, high - quotient * low);
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn they_agree_with_the_library() {
        let mut dice = Pcg64::seed_from_u64(1);
        let mut draw = || {
            let (words, shift) = (1 + dice.next_u32() % 12, dice.next_u32() % 32);
            let word =
                |_| [0, u32::MAX, dice.next_u32(), dice.next_u32()][dice.next_u32() as usize % 4];
            (BigUint::new((0..words).map(word).collect()) >> shift) + 1_u32
        };
        for _ in 0..3000 {
            let (shared, one, other) = (draw(), draw(), draw());
            let (number, divisor) = (&shared * (&one - 1_u32), &shared * &other);
            assert_eq!(big(&number, &divisor), number.gcd(&divisor), "{number} and {divisor}");
            let [one, other] = [one, other].map(|it| it.iter_u64_digits().next().unwrap().max(1));
            assert_eq!(small(one, other), one.gcd(&other));
        }
    }
}
