//! Every way in which a run can end, each with a run that ends so.

use std::collections::BTreeSet;

use assay_report::{Outcome, counted};
use leptos::prelude::*;

use super::opener::Opener;
use super::values::{Assignments, shown};
use super::witness::WitnessView;
use crate::view::prose::Prose;

/// The columns are what tells the outcomes apart. What they all share is said once.
struct Columns {
    names: Vec<String>,
    has_states: bool,
    has_runs: bool,
}

#[component]
pub fn Outcomes(outcomes: Vec<Outcome>, total: u64) -> impl IntoView {
    let mut shared = outcomes[0].values.clone();
    shared.retain(|name, value| outcomes.iter().all(|it| it.values.get(name) == Some(value)));
    let names = outcomes.iter().flat_map(|outcome| outcome.values.keys());
    let names: BTreeSet<_> = names.filter(|name| !shared.contains_key(*name)).cloned().collect();
    let columns = Columns {
        names: names.into_iter().collect(),
        has_states: outcomes.iter().any(|it| !it.states.is_empty()),
        has_runs: outcomes.iter().any(|it| it.runs.is_some()),
    };
    let listed = outcomes.len() as u64;
    let heading = |name: &String| {
        view! {
            <th>
                <code>{name.clone()}</code>
            </th>
        }
    };

    view! {
        <div class="scroller">
            <table class="outcomes">
                <thead>
                    <tr>
                        <th>"Ends"</th>
                        {columns.has_states.then(|| view! { <th>"In state"</th> })}
                        {columns.names.iter().map(heading).collect_view()}
                        {columns.has_runs.then(|| view! { <th>"Runs"</th> })}
                        <th class="last">"Witness"</th>
                    </tr>
                </thead>
                <tbody>{outcomes.into_iter().map(|it| rows(it, &columns)).collect_view()}</tbody>
            </table>
        </div>
        {(!shared.is_empty())
            .then(|| {
                view! {
                    <p>
                        <span class="quiet">
                            {if listed == 1 { "With " } else { "In each row " }}
                        </span>
                        <Assignments values=shared />
                    </p>
                }
            })}
        {(total > listed)
            .then(|| {
                view! {
                    <p class="quiet">
                        {format!("The first {listed} of {} are listed.", counted(total, "outcome"))}
                    </p>
                }
            })}
    }
}

fn rows(outcome: Outcome, columns: &Columns) -> impl IntoView + use<> {
    let is_open = RwSignal::new(false);
    let cell = |text: String| {
        view! {
            <td>
                <code>{text}</code>
            </td>
        }
    };
    let value = |name| cell(outcome.values.get(name).map_or_else(|| "–".to_owned(), shown));
    let values = columns.names.iter().map(value).collect_view();
    let width = 2 + values.len() + usize::from(columns.has_states) + usize::from(columns.has_runs);
    let witness = outcome.witness;
    let steps = counted(witness.length(), "step");
    view! {
        <tr class="outcome">
            <td>
                {outcome.end.word()}
                {outcome
                    .error
                    .map(|text| {
                        view! {
                            ": "
                            <Prose text phrase=true />
                        }
                    })}
            </td>
            {columns.has_states.then(|| cell(outcome.states.join(", ")))}
            {values}
            {columns.has_runs.then(|| view! { <td>{outcome.runs}</td> })}
            <td class="last">
                <Opener is_open label=steps />
            </td>
        </tr>
        {move || {
            is_open
                .get()
                .then(|| {
                    view! {
                        <tr class="opened">
                            <td colspan=width>
                                <WitnessView witness=witness.clone() />
                            </td>
                        </tr>
                    }
                })
        }}
    }
}
