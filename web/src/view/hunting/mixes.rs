//! The table of mixes, which can be filtered by variant and by what a mix breaks.

use std::sync::Arc;

use assay_report::hunting::{Census, Score, Truth};
use assay_report::{Answer, Cell, Column, ColumnRole, Row, RowStatus, csv};
use leptos::prelude::*;

use super::Family;
use super::scoreboard::Catch;
use crate::view::answer::SaveButton;
use crate::view::ask_form::fields::{Offer, offers, select};
use crate::view::prose::Prose;
use crate::wording::unqualified;

const ROWS_PER_PAGE: usize = 25;

const FEASIBLE: &str = "feasible";
const BROKEN: &str = "broken";

#[derive(Clone, Copy)]
struct Table {
    /// The answer that has the rows.
    answer: StoredValue<Arc<Answer>>,
    /// For each variation point, the variant that is wanted, or nothing.
    variants: StoredValue<Vec<RwSignal<String>>>,
    /// Nothing, `FEASIBLE`, `BROKEN`, or the column of a property that must fail.
    outcome: RwSignal<String>,
}

pub fn view(family: Family, census: Census) -> AnyView {
    let summary = view! {
        <p>
            <Prose text=census.to_string() />
            " "
            {census.array.map(|it| view! { <Prose text=it.to_string() /> })}
        </p>
    };
    let table = family.answers().into_iter().find(|it| !it.conclusion.rows.is_empty());
    (summary, table.map(|answer| Table::of(answer).view(family))).into_any()
}

impl Table {
    fn of(answer: Arc<Answer>) -> Table {
        let points = answer.conclusion.columns.iter().filter(|it| it.role == ColumnRole::Input);
        let variants = StoredValue::new(points.map(|_| RwSignal::default()).collect());
        Table { answer: StoredValue::new(answer), variants, outcome: RwSignal::default() }
    }

    /// The positions of the rows that pass the filters.
    fn matches(self) -> Vec<usize> {
        let wanted = Vec::from_iter(self.variants.read_value().iter().map(|it| it.get()));
        let outcome = self.outcome.get();
        let passes = |row: &Row| {
            let has_outcome = match (outcome.as_str(), outcome.parse::<usize>()) {
                (_, Ok(column)) => truth(&row.cells[column]).is_against(),
                (FEASIBLE, _) => row.status == RowStatus::Ok,
                (BROKEN, _) => row.status.is_against(),
                _ => true,
            };
            let is_wanted = |(it, cell): (&String, &Cell)| it.is_empty() || *it == cell.to_string();
            has_outcome && wanted.iter().zip(&row.cells).all(is_wanted)
        };
        let rows = self.answer.get_value().conclusion.rows.clone();
        (0..rows.len()).filter(|&it| passes(&rows[it])).collect()
    }

    fn view(self, family: Family) -> AnyView {
        let answer = self.answer.get_value();
        let (columns, total) = (&answer.conclusion.columns, answer.conclusion.rows.len());
        let (matches, pages) = (Memo::new(move |_| self.matches()), RwSignal::new(1));
        let shown = move || ROWS_PER_PAGE * pages.get();
        let rows = move || {
            matches.read().iter().take(shown()).map(|&it| self.row(family, it)).collect_view()
        };
        let outputs = columns.iter().filter(|it| it.role == ColumnRole::Output);
        let export = move |()| {
            let found = &self.answer.read_value().conclusion;
            Ok(csv(&found.columns, matches.read().iter().map(|&it| &found.rows[it])))
        };
        view! {
            <div class="scroller mixes" tabindex="0" role="group" aria-label="Table of mixes">
                <table>
                    <thead>
                        <tr>
                            <th>"Breaks" {self.outcome_filter(columns)}</th>
                            {self.variant_filters(&answer)}
                            {outputs.map(|it| view! { <th>{it.to_string()}</th> }).collect_view()}
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <p class="table-foot">
                <span class="quiet" role="status">
                    {move || format!("{} of {}", matches.read().len(), Census::counted(total))}
                </span>
                <Show when=move || { matches.read().len() > shown() }>
                    <button class="link" on:click=move |_| *pages.write() *= 4>
                        "Show more"
                    </button>
                </Show>
                <SaveButton label="Save these as CSV" ending=".mixes.csv" content=export />
            </p>
        }
        .into_any()
    }

    fn outcome_filter(self, columns: &[Column]) -> AnyView {
        let mut all = offers(&[("", "any"), (FEASIBLE, "nothing"), (BROKEN, "something")]);
        let properties =
            columns.iter().enumerate().filter(|(_, it)| it.role == ColumnRole::Property);
        all.extend(
            properties.map(|(index, it)| (index.to_string(), unqualified(&it.name).to_owned())),
        );
        select(Some("Breaks".to_owned()), all.into(), self.outcome)
    }

    fn variant_filters(self, answer: &Answer) -> Vec<AnyView> {
        let filter = |(index, wanted): (usize, RwSignal<String>)| {
            let mut all: Vec<Offer> = offers(&[("", "any")]);
            for row in answer.conclusion.rows.iter() {
                let variant = row.cells[index].to_string();
                if all.iter().all(|(known, _)| *known != variant) {
                    all.push((variant.clone(), variant));
                }
            }
            let name = answer.conclusion.columns[index].name.clone();
            view! { <th>{name.clone()} {select(Some(name), all.into(), wanted)}</th> }.into_any()
        };
        self.variants.get_value().into_iter().enumerate().map(filter).collect()
    }

    fn row(self, family: Family, index: usize) -> AnyView {
        let found = &self.answer.read_value().conclusion;
        let cells = || found.columns.iter().zip(&found.rows[index].cells);
        let of = |role| cells().filter(move |(column, _)| column.role == role);
        let score = |(it, cell): (&Column, _)| Score { name: it.name.clone(), truth: truth(cell) };
        let scores = Vec::from_iter(of(ColumnRole::Property).map(score));
        let broken = scores.iter().filter(|it| it.truth.is_against());
        let broken = Vec::from_iter(broken.map(|it| unqualified(&it.name))).join(", ");
        let chosen = of(ColumnRole::Input).filter(|(_, cell)| **cell != Cell::Empty);
        let mut choices = Vec::from_iter(chosen.map(|(it, cell)| (&it.name, cell)));
        choices.sort_by_key(|(name, _)| *name);
        let label =
            Vec::from_iter(choices.iter().map(|(name, it)| format!("{name} = {it}"))).join(", ");
        let own = label.clone();
        let is_chosen =
            Memo::new(move |_| family.catch.read().as_ref().is_some_and(|it| it.label == own));
        let catch = Catch { label, scores, numbers: Vec::new(), individual: None };
        let choose = move |_| {
            let mut catches = family.answers().into_iter().filter_map(|it| Catch::of(&it));
            family
                .catch
                .set(catches.find(|it| it.label == catch.label).or_else(|| Some(catch.clone())));
        };
        let shown = cells().filter(|(column, _)| column.role != ColumnRole::Property);
        let cell = |(_, cell): (_, &Cell)| view! { <td><code>{brief(cell)}</code></td> };
        let (tone, text) = match broken.is_empty() {
            true if found.rows[index].status == RowStatus::NotCovered => {
                ("tone-plain", "unknown".to_owned())
            }
            true => ("tone-pass", "nothing".to_owned()),
            false => ("tone-fail", broken),
        };
        view! {
            <tr class:selected=is_chosen on:click=choose>
                <td class=tone>
                    <button aria-pressed=move || is_chosen.get().to_string()>{text}</button>
                </td>
                {shown.map(cell).collect_view()}
            </tr>
        }
        .into_any()
    }
}

fn truth(cell: &Cell) -> Truth {
    match cell {
        Cell::Boolean(true) => Truth::True,
        Cell::Boolean(false) => Truth::False,
        Cell::Empty => Truth::Vacuous,
        other if other.to_string() == Truth::Error.word() => Truth::Error,
        _ => Truth::Unknown,
    }
}

fn brief(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) => super::ranges::rough(*number, 5).to_string(),
        other => other.to_string(),
    }
}
