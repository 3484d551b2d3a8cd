//! Covering arrays: a few rows in which every valid choice for any `t` factors appears.
//!
//! IPOG-F grows the array one factor at a time (`growth`), and a local search then takes out what
//! rows it can (`trimming`).

mod growth;
#[cfg(test)]
mod tests;
mod trimming;
mod tuples;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use assay_report::counted;

use super::Dice;
use growth::{Filling, grow};
use tuples::Tuples;

pub const STRENGTHS: RangeInclusive<usize> = 2..=6;

/// Each tuple has a counter in memory.
const MOST_TUPLES: u64 = 5_000_000;

/// Trimming does little for an array of more rows, so it is grown in two ways.
const LONG: usize = 2_000;

/// One of a factor's values, by position.
pub type Level = usize;

/// Whether some valid row agrees with this one wherever it has a level. An error ends the work.
pub type Oracle<'o> = dyn FnMut(&[Option<Level>]) -> Result<bool, String> + 'o;

/// Refuses an array that is past the ceiling, before any work.
pub fn check_size(levels: &[usize], t: usize, most_rows: u32) -> Result<(), String> {
    // `counts[n]` is the number of tuples of `n` of the factors so far.
    let mut counts = vec![0_u64; t + 1];
    counts[0] = 1;
    for &count in levels {
        for n in (1..=t).rev() {
            counts[n] = counts[n].saturating_add(counts[n - 1].saturating_mul(count as u64));
        }
    }
    if counts[t] > MOST_TUPLES {
        let (points, most) = (counted(levels.len(), "point"), counted(MOST_TUPLES, "combination"));
        return Err(format!(
            "a {t}-way array over {points} is past the ceiling of {most}; lower --t, or choose \
             some variants with --set"
        ));
    }
    let widest = widest_first(levels).into_iter().take(t);
    match widest.map(|factor| levels[factor] as u64).product::<u64>() {
        rows if rows > most_rows.into() => {
            Err(format!("a {t}-way array needs {} or more; raise --runs", counted(rows, "row")))
        }
        _ => Ok(()),
    }
}

/// `levels` gives the number of values of each factor, and `t` is at most the number of factors.
pub fn covering_array(
    levels: &[usize],
    t: usize,
    dice: &mut Dice,
    admits: &mut Oracle,
) -> Result<Vec<Vec<Level>>, String> {
    let order = widest_first(levels);
    let tuples = Tuples::new(order.iter().map(|&factor| levels[factor]).collect(), t);
    let mut asked = vec![None; levels.len()];
    let admits = &mut |row: &[Option<Level>]| {
        order.iter().zip(row).for_each(|(&factor, &level)| asked[factor] = level);
        admits(&asked)
    };
    let mut grown = grow(&tuples, Filling::BestFirst, admits)?;
    if grown.len() > LONG {
        grown = std::cmp::min_by_key(grown, grow(&tuples, Filling::InOrder, admits)?, Vec::len);
    }
    let restore = |row: Vec<Level>| {
        let mut restored = vec![0; row.len()];
        order.iter().zip(row).for_each(|(&factor, level)| restored[factor] = level);
        restored
    };
    let trimmed = trimming::trim(&tuples, grown, dice, admits)?;
    let mut rows = Vec::from_iter(trimmed.into_iter().map(restore));
    rows.sort();
    Ok(rows)
}

fn widest_first(levels: &[usize]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..levels.len());
    order.sort_by_key(|&factor| Reverse(levels[factor]));
    order
}
