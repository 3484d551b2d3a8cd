//! One side of a plot: the slots into which an input's values fall, and its ticks.
//!
//! A place is a fraction of the side's length.

use std::collections::BTreeMap;

use assay_report::{Cell, Row};

use super::{rounded, short};

const TICKS: f64 = 6.0;
const MOST_NAMES: usize = 12;

pub struct Axis {
    /// One more than there are slots.
    pub edges: Vec<f64>,
    /// Of each slot's value.
    pub middles: Vec<f64>,
    pub ticks: Vec<(f64, String)>,
    /// What each slot holds, in words.
    pub names: Vec<String>,
    /// By row.
    pub slots: Vec<u32>,
    /// Its values are numbers, so a line may join them.
    pub is_numeric: bool,
}

impl Axis {
    /// Each value has a slot of its own, unless there are more than `most`.
    pub fn of(rows: &[&Row], column: usize, most: usize) -> Axis {
        let cells = Vec::from_iter(rows.iter().map(|row| &row.cells[column]));
        match cells.iter().map(|cell| number(cell)).collect::<Option<Vec<_>>>() {
            Some(numbers) => Axis::of_numbers(&numbers, most),
            None => Axis::of_names(&cells),
        }
    }

    /// The one slot of a plot that has no second input.
    pub fn single(rows: usize) -> Axis {
        Axis { ticks: Vec::new(), ..Axis::of_names(&vec![&Cell::Empty; rows]) }
    }

    pub fn len(&self) -> usize {
        self.middles.len()
    }

    pub fn slot_at(&self, place: f64) -> Option<usize> {
        let slot = self.edges.partition_point(|&edge| edge <= place).checked_sub(1)?;
        (slot < self.len()).then_some(slot)
    }

    fn of_numbers(numbers: &[f64], most: usize) -> Axis {
        let mut values = numbers.to_vec();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        let (least, greatest) = (values[0], values[values.len() - 1]);
        let is_binned = values.len() > most;
        let borders = match values.len() {
            1 => Vec::from(padded(least, greatest)),
            _ if is_binned => {
                let border = |at| least + (greatest - least) * at as f64 / most as f64;
                Vec::from_iter((0..=most).map(border))
            }
            count => {
                let first = least - (values[1] - least) / 2.0;
                let last = greatest + (greatest - values[count - 2]) / 2.0;
                [vec![first], halfway(&values), vec![last]].concat()
            }
        };
        let scale = Scale { from: borders[0], to: borders[borders.len() - 1] };
        let inner = &borders[1..borders.len() - 1];
        let span = |pair: &[f64]| format!("{} to {}", rounded(pair[0], 4), rounded(pair[1], 4));
        let name = |&value: &f64| short(&Cell::Number(value));
        Axis {
            edges: borders.iter().map(|&it| scale.place(it)).collect(),
            ticks: match is_binned || values.len() as f64 > TICKS || is_crowded(&values, scale) {
                true => scale.ticks(),
                false => values.iter().map(|it| (scale.place(*it), name(it))).collect(),
            },
            names: match is_binned {
                true => borders.windows(2).map(span).collect(),
                false => values.iter().map(name).collect(),
            },
            middles: (if is_binned { halfway(&borders) } else { values }.into_iter())
                .map(|it| scale.place(it))
                .collect(),
            slots: numbers.iter().map(|it| inner.partition_point(|at| at <= it) as u32).collect(),
            is_numeric: true,
        }
    }

    /// In the order in which they first appear.
    fn of_names(cells: &[&Cell]) -> Axis {
        let (mut names, mut known) = (Vec::new(), BTreeMap::new());
        let slot = |cell: &&Cell| {
            *known.entry(short(cell)).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() as u32 - 1
            })
        };
        let slots = cells.iter().map(slot).collect();
        let edges = Vec::from_iter((0..=names.len()).map(|at| at as f64 / names.len() as f64));
        let middles = halfway(&edges);
        let ticks = middles.iter().copied().zip(names.iter().cloned());
        let ticks = ticks.step_by(names.len().div_ceil(MOST_NAMES)).collect();
        Axis { edges, middles, ticks, names, slots, is_numeric: false }
    }
}

pub fn number(cell: &Cell) -> Option<f64> {
    if let Cell::Number(number) = *cell { Some(number) } else { None }
}

fn halfway(values: &[f64]) -> Vec<f64> {
    values.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect()
}

/// Whether the labels of two neighbours would collide.
fn is_crowded(values: &[f64], scale: Scale) -> bool {
    values.windows(2).any(|pair| scale.place(pair[1]) - scale.place(pair[0]) < 0.1)
}

/// A little more than the span of two numbers, and never nothing.
pub fn padded(least: f64, greatest: f64) -> [f64; 2] {
    let margin = match greatest - least {
        0.0 if least == 0.0 => 1.0,
        0.0 => least.abs() / 2.0,
        span => span / 16.0,
    };
    [least - margin, greatest + margin]
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub from: f64,
    pub to: f64,
}

impl Scale {
    pub fn place(self, value: f64) -> f64 {
        // Halves, as the span of two finite numbers may not be finite.
        (value / 2.0 - self.from / 2.0) / (self.to / 2.0 - self.from / 2.0)
    }

    /// At the multiples of a round step.
    pub fn ticks(self) -> Vec<(f64, String)> {
        let rough = self.to / TICKS - self.from / TICKS;
        let power = 10f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|it| it * power);
        let step = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
        let first = (self.from / step).ceil();
        let values = (0..=TICKS as u32).map(|count| (first + f64::from(count)) * step + 0.0);
        let values = values.filter(|&value| value <= self.to);
        values.map(|value| (self.place(value), rounded(value, 12))).collect()
    }
}
