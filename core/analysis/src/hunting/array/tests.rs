//! The checker here shares no code with the generator: it lists tuples as plain sets.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Dice, Level, check_size, covering_array};

type Tuple = Vec<(usize, Level)>;

fn tuples_of(row: &[Level], t: usize) -> Vec<Tuple> {
    let longer = |tuple: Tuple| {
        let after = tuple.last().map_or(0, |&(factor, _)| factor + 1);
        (after..row.len()).map(move |factor| [&tuple[..], &[(factor, row[factor])]].concat())
    };
    (0..t).fold(vec![Vec::new()], |tuples, _| tuples.into_iter().flat_map(longer).collect())
}

fn covered(rows: &[Vec<Level>], t: usize) -> BTreeSet<Tuple> {
    rows.iter().flat_map(|row| tuples_of(row, t)).collect()
}

fn every_row(levels: &[usize]) -> Vec<Vec<Level>> {
    levels.iter().fold(vec![Vec::new()], |rows, &count| {
        rows.iter().flat_map(|row| (0..count).map(move |it| [&row[..], &[it]].concat())).collect()
    })
}

/// The size of an array with no constraints, once its coverage is confirmed. The catalogue is given
/// as levels and how many factors have so many.
fn size(catalogue: &[(usize, usize)], t: usize) -> usize {
    let levels = catalogue.iter().flat_map(|&(levels, factors)| vec![levels; factors]);
    let levels = Vec::from_iter(levels);
    assert_eq!(check_size(&levels, t, 100_000), Ok(()));
    let rows = covering_array(&levels, t, &mut Dice::new(0), &mut |_| Ok(true)).unwrap();
    assert!(rows.iter().all(|row| row.iter().zip(&levels).all(|(level, count)| level < count)));
    let product = |set: &Tuple| set.iter().map(|&(_, count)| count).product::<usize>();
    assert_eq!(covered(&rows, t).len(), tuples_of(&levels, t).iter().map(product).sum::<usize>());
    println!("{catalogue:?} at t = {t}: {} rows", rows.len());
    rows.len()
}

const TCAS: &[(usize, usize)] = &[(2, 7), (3, 2), (4, 1), (10, 2)];

#[test]
fn the_arrays_of_tcas_are_no_larger_than_longerons() {
    let is_full = std::env::var_os("ASSAY_FULL").is_some();
    let limits = [(2, 100), (3, 405), (4, 1374), (5, 4226), (6, 10955)];
    for (t, most) in limits.into_iter().take(if is_full { 5 } else { 3 }) {
        let rows = size(TCAS, t);
        assert!(rows <= most, "{rows} rows at t = {t}");
    }
}

/// The limits are Longeron's, and PICT's for the two catalogues that Longeron refuses.
#[test]
fn pairwise_arrays_are_no_larger_than_those_of_other_tools() {
    let limits: [(&[_], usize); 6] = [
        (&[(3, 4)], 10),
        (&[(3, 13)], 21),
        (&[(4, 15), (3, 17), (2, 29)], 34),
        (&[(4, 1), (3, 39), (2, 35)], 27),
        (&[(2, 100)], 15),
        (&[(10, 20)], 215),
    ];
    for (catalogue, most) in limits {
        let rows = size(catalogue, 2);
        assert!(rows <= most, "{rows} rows for {catalogue:?}");
    }
}

#[test]
fn an_array_past_the_ceiling_is_refused() {
    assert_eq!(check_size(&[2; 100], 3, 100_000), Ok(()));
    let refusal = check_size(&[2; 100], 4, 100_000).unwrap_err();
    assert!(refusal.contains("ceiling of 5,000,000 combinations"), "{refusal}");
    assert!(check_size(&[1000; 1000], 6, u32::MAX).is_err());
    let refusal = check_size(&[2, 10, 10], 2, 99).unwrap_err();
    assert!(refusal.contains("100 rows or more"), "{refusal}");
}

#[test]
fn an_error_of_the_oracle_ends_the_work() {
    let failed = covering_array(&[2, 2, 2], 2, &mut Dice::new(0), &mut |_| Err("late".into()));
    assert_eq!(failed, Err("late".to_owned()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_array_has_only_valid_rows_and_every_valid_tuple(
        levels in prop::collection::vec(1..=3_usize, 2..=7),
        t in 2..=6_usize,
        bans in prop::collection::vec(prop::collection::vec((0..7_usize, 0..3_usize), 1..=3), 0..10),
        seed: u64,
    ) {
        let t = t.min(levels.len());
        let breaks = |row: &[Level], ban: &Tuple| {
            ban.iter().all(|&(factor, level)| row.get(factor) == Some(&level))
        };
        let mut valid = every_row(&levels);
        valid.retain(|row| !bans.iter().any(|ban| breaks(row, ban)));
        let admits = &mut |partial: &[Option<Level>]| {
            let agrees = |(asked, level): (&Option<_>, &_)| asked.is_none_or(|it| it == *level);
            Ok(valid.iter().any(|row| partial.iter().zip(row).all(agrees)))
        };
        let rows = covering_array(&levels, t, &mut Dice::new(seed), admits).unwrap();
        prop_assert!(rows.iter().all(|row| valid.contains(row)));
        prop_assert_eq!(covered(&rows, t), covered(&valid, t));
    }
}
