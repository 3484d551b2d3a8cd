//! A table of any length. It has a fixed few rows, and scrolling changes what they say.

use std::cmp::Ordering;

use assay_report::{Cell, ColumnRole, Row, RowStatus, counted, csv};
use leptos::html::Div;
use leptos::prelude::*;

use super::{Arrangement, Sheet, short};
use crate::advice::in_page_terms;
use crate::view::answer::SaveButton;
use crate::view::ask_form::fields::toggle;
use crate::view::prose::Prose;
use crate::wording::{grouped, spaced, unqualified};

const ROWS_IN_VIEW: usize = 12;
/// As `sweep.css` sets it.
const ROW_HEIGHT: usize = 24;
/// Room under the rows for a scroll bar.
const SCROLLBAR: usize = 16;
/// Browsers cap an element's height. Past this, a pixel of scrolling passes more of a row.
const LONGEST_TRAVEL: usize = 8_000_000;
/// The width of a column is taken from this many rows, spread over the table.
const ROWS_MEASURED: usize = 200;
const WIDEST_CELL: usize = 28;

/// The key of the column of statuses, which is no column of the sheet.
const STATUS: &str = "status";

#[derive(Clone, PartialEq)]
pub struct Order {
    key: String,
    is_descending: bool,
}

#[component]
pub(super) fn Table(sheet: StoredValue<Sheet>, picked: RwSignal<Option<u32>>) -> impl IntoView {
    let Arrangement { order, only_failing, .. } = expect_context();
    let listed = Memo::new(move |_| listed(&sheet.read_value(), order.get(), only_failing.get()));
    let length = Memo::new(move |_| listed.read().len());
    let last_first = move || length.get().saturating_sub(ROWS_IN_VIEW);
    let travel = move || (last_first() * ROW_HEIGHT).min(LONGEST_TRAVEL);
    let scrolled = RwSignal::new(0);
    let first = Memo::new(move |_| {
        let part = f64::from(scrolled.get()) / travel().max(1) as f64;
        (part.clamp(0.0, 1.0) * last_first() as f64).round() as usize
    });
    let viewport = NodeRef::<Div>::new();
    let scroll_to = move |position: usize| {
        let part = position as f64 / last_first().max(1) as f64;
        viewport.get().inspect(|it| it.set_scroll_top((part * travel() as f64) as i32));
    };
    Effect::new(move || {
        let position = listed.read().iter().position(|&row| Some(row) == picked.get());
        untrack(|| scroll_to(position.unwrap_or(0).saturating_sub(ROWS_IN_VIEW / 2)));
    });

    let slot = move |offset: usize| {
        move || {
            let position = first.get() + offset;
            let index = *listed.read().get(position)?;
            Some(row(&sheet.read_value(), index, position, picked.get() == Some(index)))
        }
    };
    let export = move |()| {
        let sheet = sheet.read_value();
        Ok(csv(&sheet.columns, listed.read().iter().map(|&index| &sheet.rows[index as usize])))
    };
    let extent = move || match (first.get(), length.get()) {
        (_, 0) => "No row fails".to_owned(),
        (_, length) if length <= ROWS_IN_VIEW => counted(length, "row"),
        (first, length) => {
            let [from, to] = [first + 1, first + ROWS_IN_VIEW].map(grouped);
            format!("{from} to {to} of {}", counted(length, "row"))
        }
    };
    let table_height = move || (1 + length.get().min(ROWS_IN_VIEW)) * ROW_HEIGHT;

    view! {
        <p class="tools">
            <span class="quiet extent">{extent}</span>
            {toggle("Only failing rows", only_failing)}
            <SaveButton label="Save CSV" ending=".csv" content=export />
        </p>
        <div
            class="sheet"
            style:height=move || format!("{}px", table_height() + SCROLLBAR)
            tabindex="0"
            role="group"
            aria-label="Rows"
            node_ref=viewport
            on:scroll:target=move |event| scrolled.set(event.target().scroll_top())
        >
            <div style:height=move || format!("{}px", table_height() + SCROLLBAR + travel())>
                <table aria-rowcount=move || length.get() + 1>
                    <thead>
                        <tr aria-rowindex="1">{headings(&sheet.read_value(), order)}</tr>
                    </thead>
                    <tbody>{(0..ROWS_IN_VIEW).map(slot).collect_view()}</tbody>
                </table>
            </div>
        </div>
    }
}

/// The indices of the rows to show, in order. Rows that tie keep the order of the plan.
fn listed(sheet: &Sheet, order: Option<Order>, only_failing: bool) -> Vec<u32> {
    let row = |index: &u32| &sheet.rows[*index as usize];
    let mut listed = Vec::from_iter(0..sheet.rows.len() as u32);
    listed.retain(|index| !only_failing || row(index).status.is_against());
    let Some(Order { key, is_descending }) = order else {
        return listed;
    };
    let directed = |order: Ordering| if is_descending { order.reverse() } else { order };
    let column = (0..sheet.columns.len()).find(|&column| sheet.key(column) == key);
    listed.sort_by(|a, b| match column.map(|it| (&row(a).cells[it], &row(b).cells[it])) {
        None if key == STATUS => directed(row(a).status.cmp(&row(b).status)),
        None | Some((Cell::Empty, Cell::Empty)) => Ordering::Equal,
        Some((Cell::Empty, _)) => Ordering::Greater,
        Some((_, Cell::Empty)) => Ordering::Less,
        Some((Cell::Number(a), Cell::Number(b))) => directed(a.total_cmp(b)),
        Some((a, b)) => directed(a.partial_cmp(b).unwrap_or(Ordering::Equal)),
    });
    listed
}

fn headings(sheet: &Sheet, order: RwSignal<Option<Order>>) -> Vec<AnyView> {
    let measured = || sheet.rows.iter().step_by(sheet.rows.len().div_ceil(ROWS_MEASURED));
    let of_column = |column: usize| {
        let title = unqualified(&sheet.columns[column].to_string()).to_owned();
        let widest = measured().map(|row| short(&row.cells[column]).chars().count()).max();
        let width = widest.unwrap_or(0).min(WIDEST_CELL).max(title.chars().count() + 2);
        heading(title, sheet.key(column), sheet.columns[column].role.word(), width, order)
    };
    let has_reasons = sheet.rows.iter().any(|row| row.reason.is_some());
    let width = if has_reasons { 2 * WIDEST_CELL } else { RowStatus::NotCovered.word().len() };
    let status = heading(STATUS.to_owned(), STATUS.to_owned(), STATUS, width, order);
    (0..sheet.columns.len()).map(of_column).chain([status]).collect()
}

/// A click sorts upwards, a second downwards, and a third as the plan has it.
fn heading(
    title: String,
    key: String,
    class: &'static str,
    characters: usize,
    order: RwSignal<Option<Order>>,
) -> AnyView {
    let key = StoredValue::new(key);
    let is_descending =
        move || order.get().filter(|it| it.key == *key.read_value()).map(|it| it.is_descending);
    let sort = move |_| {
        let next = (is_descending() != Some(true)).then(|| is_descending().is_some());
        order.set(next.map(|is_descending| Order { key: key.get_value(), is_descending }));
    };
    let direction = move || is_descending().map(|it| if it { "descending" } else { "ascending" });
    view! {
        <th scope="col" class=class aria-sort=direction style:width=format!("{}ch", characters + 3)>
            <button title=key.get_value() on:click=sort>
                {title}
            </button>
        </th>
    }
    .into_any()
}

fn row(sheet: &Sheet, index: u32, position: usize, is_picked: bool) -> impl IntoView + use<> {
    let Row { cells, status, reason } = &sheet.rows[index as usize];
    let cell = |(column, cell): (usize, &Cell)| {
        let role = sheet.columns[column].role;
        let is_false = role == ColumnRole::Property && *cell == Cell::Boolean(false);
        view! {
            <td class=role.word() class:untrue=is_false title=cell.to_string()>
                {short(cell)}
            </td>
        }
    };
    let account = reason.iter().fold(spaced(status.word()), |word, why| format!("{word}: {why}"));
    let account = in_page_terms(&account);
    view! {
        <tr class=status.word() class:picked=is_picked aria-rowindex=position + 2>
            {cells.iter().enumerate().map(cell).collect_view()}
            <td class=STATUS title=account.clone()>
                <Prose text=account.clone() phrase=true />
            </td>
        </tr>
    }
}
