//! The plot of a sweep, with the choice of what it shows and a reading of what the pointer is on.

use std::collections::BTreeSet;
use std::sync::Arc;

use assay_report::{Cell, ColumnRole};
use leptos::ev::MouseEvent;
use leptos::html::Div;
use leptos::prelude::*;

use super::marks::{self, WIDTH};
use super::plot::{Layout, Plot};
use super::{Arrangement, Sheet};
use crate::view::answer::SaveButton;
use crate::view::ask_form::fields::{Offer, choice, select};
use crate::view::diagram::viewport::exported_svg;

/// The key of the choice of no second input, and of no one value of a further input.
const NONE: &str = "none";
/// An input with more values cannot be held at one of them.
const MOST_HELD_VALUES: usize = 50;

#[component]
pub(super) fn Chart(sheet: StoredValue<Sheet>, picked: RwSignal<Option<u32>>) -> impl IntoView {
    let arrangement: Arrangement = expect_context();
    let layout = Memo::new(move |_| layout(&sheet.read_value(), arrangement));
    let inputs = Vec::from_iter(sheet.read_value().columns_of(ColumnRole::Input));
    let holds = StoredValue::new(Vec::from_iter(inputs.iter().map(|&column| Hold::of(column))));
    let free = move || {
        let Layout { across, up, .. } = layout.get();
        let mut holds = holds.get_value();
        holds.retain(|it| it.column != across && Some(it.column) != up);
        holds
    };
    let plot = Memo::new_with_compare(
        move |_| {
            let sheet = sheet.read_value();
            let rows = held_rows(&sheet, &free());
            (!rows.is_empty()).then(|| Arc::new(Plot::of(&sheet, &rows, layout.get())))
        },
        |_, _| true,
    );

    let frame = NodeRef::<Div>::new();
    let pointer = RwSignal::new(None);
    let point = move |event: MouseEvent| {
        let scale = frame.get().map_or(1.0, |it| WIDTH / f64::from(it.client_width()));
        pointer.set(Some([event.offset_x(), event.offset_y()].map(|it| f64::from(it) * scale)));
    };
    let under_pointer = move || {
        let (plot, [x, y]) = (plot.get()?, pointer.get()?);
        marks::slots_at(&plot, x, y).map(|(x, y)| (plot, x, y))
    };
    let hovered = Signal::derive(move || {
        under_pointer().map(|(plot, x, y)| marks::outline(&plot, x, x + 1, y)).unwrap_or_default()
    });
    let pick = move |event| {
        point(event);
        let patch = under_pointer().map(|(plot, x, y)| plot.patch(x, y).clone());
        if let Some(patch) = patch.filter(|it| it.rows > 0) {
            picked.set(Some(patch.example));
        }
    };
    let reading = move || match under_pointer() {
        Some((plot, x, y)) => plot.describe(&sheet.read_value(), x, y),
        None => "Point at the plot to read it. A click finds the row.".to_owned(),
    };
    let drawing = move || match plot.get() {
        Some(plot) => marks::drawing(&sheet.read_value(), &plot, hovered),
        None => view! { <p class="quiet">"No row has these values."</p> }.into_any(),
    };
    let export = move |()| exported_svg(frame.get());

    view! {
        <div class="tools plot-choices">
            {choices(&sheet.read_value(), arrangement, layout)}
            {move || Vec::from_iter(free().iter().map(|it| it.view(&sheet.read_value())))}
            <SaveButton label="Save SVG" ending=".plot.svg" content=export />
        </div>
        <figure>
            <div
                class="plot-frame"
                node_ref=frame
                on:mousemove=point
                on:mouseleave=move |_| pointer.set(None)
                on:click=pick
            >
                {drawing}
            </div>
            <p class="reading" class:hint=move || under_pointer().is_none()>{reading}</p>
            <figcaption class="legend">{move || plot.get().map(|it| marks::legend(&it))}</figcaption>
        </figure>
    }
}

/// The outputs that have a number in some row.
fn measures(sheet: &Sheet) -> impl Iterator<Item = usize> {
    let has_number =
        |&column: &usize| sheet.rows.iter().any(|row| matches!(row.cells[column], Cell::Number(_)));
    sheet.columns_of(ColumnRole::Output).filter(has_number)
}

/// What the reader chose, and otherwise the first inputs and the last output that varies.
fn layout(sheet: &Sheet, Arrangement { across, up, measure, .. }: Arrangement) -> Layout {
    let is = |key: RwSignal<String>| move |column: &usize| sheet.key(*column) == *key.read();
    let inputs = || sheet.columns_of(ColumnRole::Input);
    let across = inputs().find(is(across)).unwrap_or(0);
    let others = || inputs().filter(|&column| column != across);
    let second = others().find(is(up)).or(others().next()).filter(|_| *up.read() != NONE);
    let varies = |&column: &usize| {
        sheet.rows.iter().any(|row| row.cells[column] != sheet.rows[0].cells[column])
    };
    let usual = || measures(sheet).filter(varies).last().or(measures(sheet).next());
    Layout { across, up: second, measure: measures(sheet).find(is(measure)).or_else(usual) }
}

fn choices(sheet: &Sheet, arrangement: Arrangement, layout: Memo<Layout>) -> Vec<AnyView> {
    let offer = |column: usize| (sheet.key(column), sheet.columns[column].name.clone());
    let keys = StoredValue::new(Vec::from_iter((0..sheet.columns.len()).map(|it| sheet.key(it))));
    // A menu shows what is plotted, which is not always what was last chosen.
    let menu =
        |label, offers: Vec<Offer>, chosen: RwSignal<String>, of: fn(Layout) -> Option<usize>| {
            let plotted = move || {
                of(layout.get()).map_or(NONE.to_owned(), |it| keys.read_value()[it].clone())
            };
            let shown = RwSignal::new(untrack(plotted));
            Effect::new(move || shown.set(plotted()));
            Effect::new(move || {
                if *shown.read() != untrack(plotted) {
                    chosen.set(shown.get());
                }
            });
            (offers.len() > 1).then(|| choice(label, offers, shown))
        };
    let inputs = Vec::from_iter(sheet.columns_of(ColumnRole::Input).map(offer));
    let mut seconds = vec![(NONE.to_owned(), "nothing".to_owned())];
    seconds.extend(inputs.iter().filter(|_| inputs.len() > 1).cloned());
    let menus = [
        menu("Show", measures(sheet).map(offer).collect(), arrangement.measure, |it| it.measure),
        menu("Across", inputs, arrangement.across, |it| Some(it.across)),
        menu("Up", seconds, arrangement.up, |it| it.up),
    ];
    menus.into_iter().flatten().collect()
}

/// An input that is on no axis may be held at one value.
#[derive(Clone, Copy)]
struct Hold {
    column: usize,
    /// The index of a row that has the value.
    row: RwSignal<String>,
}

impl Hold {
    fn of(column: usize) -> Self {
        Hold { column, row: RwSignal::new(NONE.to_owned()) }
    }

    fn view(self, sheet: &Sheet) -> Option<AnyView> {
        let mut seen = BTreeSet::new();
        let cells = sheet.rows.iter().map(|row| &row.cells[self.column]).enumerate();
        let mut last = None;
        let changes = cells.filter(|&(_, cell)| last.replace(cell) != Some(cell));
        let firsts = changes.filter(|(_, cell)| seen.insert(cell.to_string()));
        let name = &sheet.columns[self.column].name;
        let held = firsts.map(|(row, cell)| (row.to_string(), format!("{name} = {cell}")));
        let any = (NONE.to_owned(), format!("any {name}"));
        let offers = Vec::from_iter([any].into_iter().chain(held.take(MOST_HELD_VALUES + 1)));
        (offers.len() <= MOST_HELD_VALUES + 1)
            .then(|| select(Some(format!("Hold {name}")), offers.into(), self.row))
    }
}

fn held_rows(sheet: &Sheet, holds: &[Hold]) -> Vec<u32> {
    let held = |it: &Hold| {
        let row: usize = it.row.read().parse().ok()?;
        Some((it.column, &sheet.rows[row].cells[it.column]))
    };
    let held = Vec::from_iter(holds.iter().filter_map(held));
    let rows = (0..).zip(sheet.rows.iter());
    let rows =
        rows.filter(|(_, row)| held.iter().all(|&(column, cell)| row.cells[column] == *cell));
    rows.map(|(index, _)| index).collect()
}
