//! The rows of a sweep gathered into the patches of a plot, however many rows there are.

use assay_report::{Row, RowStatus, counted};

use super::axis::{Axis, number};
use super::{DIGITS, Sheet, rounded};
use crate::wording::grouped;

/// The most slots of a line plot, and of the two sides of a heat map.
const ALONG_A_LINE: usize = 280;
const ACROSS_A_MAP: usize = 100;
const UP_A_MAP: usize = 60;

/// What to plot, by the indices of columns.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub across: usize,
    /// A second input makes it a heat map.
    pub up: Option<usize>,
    pub measure: Option<usize>,
}

pub struct Plot {
    pub layout: Layout,
    pub across: Axis,
    pub up: Axis,
    /// Row after row, from the bottom.
    pub patches: Vec<Patch>,
}

/// The rows that fall in one slot of each axis.
#[derive(Clone, Default)]
pub struct Patch {
    pub rows: u32,
    pub failing: u32,
    pub uncovered: u32,
    pub measured: Option<Spread>,
    /// Its first failing row, or else its first row.
    pub example: u32,
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub least: f64,
    pub greatest: f64,
    pub mean: f64,
    count: u32,
}

impl Plot {
    /// `chosen` has the indices of the rows to plot, and at least one.
    pub fn of(sheet: &Sheet, chosen: &[u32], layout: Layout) -> Plot {
        let rows = Vec::from_iter(chosen.iter().map(|&index| &sheet.rows[index as usize]));
        let [across, up] = axes(&rows, layout);
        let mut patches = vec![Patch::default(); across.len() * up.len()];
        for (position, (row, &index)) in rows.iter().zip(chosen).enumerate() {
            let [x, y] = [&across, &up].map(|axis| axis.slots[position] as usize);
            let value = layout.measure.and_then(|column| number(&row.cells[column]));
            patches[y * across.len() + x].take(index, row.status, value);
        }
        Plot { layout, across, up, patches }
    }

    pub fn patch(&self, x: usize, y: usize) -> &Patch {
        &self.patches[y * self.across.len() + x]
    }

    /// The least and the greatest value of the measure.
    pub fn range(&self) -> Option<(f64, f64)> {
        let spreads = self.patches.iter().filter_map(|patch| patch.measured);
        let ranges = spreads.map(|it| (it.least, it.greatest));
        ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Where a patch is, and what its rows come to.
    pub fn describe(&self, sheet: &Sheet, x: usize, y: usize) -> String {
        let (Layout { across, up, measure }, patch) = (self.layout, self.patch(x, y));
        let said = |column: usize, value: &str| format!("{} = {value}", sheet.columns[column]);
        let mut parts = vec![said(across, &self.across.names[x])];
        parts.extend(up.map(|column| said(column, &self.up.names[y])));
        parts.extend(measure.zip(patch.measured).map(|(column, it)| {
            let mut ends = Vec::from([it.least, it.greatest].map(|end| rounded(end, DIGITS)));
            ends.dedup();
            said(column, &ends.join(" to "))
        }));
        parts.push(match (patch.rows, patch.failing) {
            (0, _) => "no row".to_owned(),
            (1, _) => sheet.rows[patch.example as usize].status.to_string(),
            (rows, failing) => format!("{}, {} failing", counted(rows, "row"), grouped(failing)),
        });
        parts.join(" · ")
    }
}

fn axes(rows: &[&Row], layout: Layout) -> [Axis; 2] {
    let Some(up) = layout.up else {
        return [Axis::of(rows, layout.across, ALONG_A_LINE), Axis::single(rows.len())];
    };
    let with = |[x, y]: [usize; 2]| [Axis::of(rows, layout.across, x), Axis::of(rows, up, y)];
    let fine = with([ACROSS_A_MAP, UP_A_MAP]);
    // Samples are scattered, and would leave holes in a fine map.
    let side = ((rows.len() as f64 / 4.0).sqrt() as usize).max(4);
    let coarse = [side.min(ACROSS_A_MAP), side.min(UP_A_MAP)];
    let mut is_filled = vec![false; fine[0].len() * fine[1].len()];
    for (&x, &y) in fine[0].slots.iter().zip(&fine[1].slots) {
        is_filled[y as usize * fine[0].len() + x as usize] = true;
    }
    if is_filled.contains(&false) { with(coarse) } else { fine }
}

impl Patch {
    fn take(&mut self, index: u32, status: RowStatus, value: Option<f64>) {
        if self.rows == 0 || self.failing == 0 && status.is_against() {
            self.example = index;
        }
        self.rows += 1;
        self.failing += u32::from(status.is_against());
        self.uncovered += u32::from(status == RowStatus::NotCovered);
        if let Some(value) = value {
            let first = Spread { least: value, greatest: value, mean: value, count: 0 };
            let spread = self.measured.get_or_insert(first);
            spread.count += 1;
            spread.least = spread.least.min(value);
            spread.greatest = spread.greatest.max(value);
            spread.mean += (value - spread.mean) / f64::from(spread.count);
        }
    }
}
