//! The rows of a sweep, as a plot and as a table.

mod axis;
mod chart;
mod marks;
mod plot;
mod table;

use std::sync::Arc;

use assay_report::{Cell, Column, ColumnRole, Row};
use leptos::prelude::*;

use super::section;
use chart::Chart;
use table::{Order, Table};

/// The significant digits of a number that is shown. The export has them all.
const DIGITS: usize = 7;

/// How the reader has set up the plot and the table. Columns go by name, which outlasts an edit.
#[derive(Clone, Copy, Default)]
pub struct Arrangement {
    /// Each is empty, or else names no column, until the reader chooses.
    across: RwSignal<String>,
    up: RwSignal<String>,
    measure: RwSignal<String>,
    order: RwSignal<Option<Order>>,
    only_failing: RwSignal<bool>,
}

impl Arrangement {
    pub fn reset(self) {
        [self.across, self.up, self.measure].iter().for_each(|name| name.set(String::new()));
        self.order.set(None);
        self.only_failing.set(false);
    }
}

struct Sheet {
    columns: Vec<Column>,
    rows: Arc<Vec<Row>>,
}

impl Sheet {
    fn columns_of(&self, role: ColumnRole) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.columns[index].role == role)
    }

    /// Unique, though an input and an output may share a name.
    fn key(&self, column: usize) -> String {
        format!("{} {}", self.columns[column].role, self.columns[column].name)
    }
}

#[component]
pub fn Sweep(columns: Vec<Column>, rows: Arc<Vec<Row>>) -> impl IntoView {
    let sheet = StoredValue::new(Sheet { columns, rows });
    // The row that was clicked in the plot, which the table then scrolls to.
    let picked = RwSignal::new(None);
    (
        section("Plot", Some(view! { <Chart sheet picked /> })),
        section("Table", Some(view! { <Table sheet picked /> })),
    )
}

fn short(cell: &Cell) -> String {
    match *cell {
        Cell::Number(number) => rounded(number, DIGITS),
        _ => cell.to_string(),
    }
}

/// A whole number keeps all of its digits.
fn rounded(number: f64, digits: usize) -> String {
    let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
    let near = format!("{number:.*e}", digits - 1).parse().unwrap_or(number);
    Cell::Number(if is_whole { number } else { near }).to_string()
}
