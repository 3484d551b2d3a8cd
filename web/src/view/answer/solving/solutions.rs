//! The best values of the objectives, and the mixes of variants that meet the constraints.

use std::collections::BTreeSet;

use assay_report::Values;
use assay_report::solving::{Configurations, Optimum};
use leptos::prelude::*;

use crate::view::answer::values::shown;
use crate::view::prose::Prose;

#[component]
pub fn Optima(optima: Vec<Optimum>) -> impl IntoView {
    let row = |optimum: Optimum| {
        let value = optimum.value.as_ref().map(shown);
        let note = match (&value, optimum.attained) {
            (None, _) => "unbounded",
            (_, true) => "attained at the inputs above",
            (_, false) => "approached, and never reached",
        };
        view! {
            <dt>{optimum.sense.word()} " " <code>{optimum.objective}</code></dt>
            <dd>
                <code>
                    <b>{value}</b>
                </code>
                " "
                <span class="quiet">{note}</span>
            </dd>
        }
    };
    view! { <dl class="values">{optima.into_iter().map(row).collect_view()}</dl> }
}

#[component]
pub fn Mixes(found: Configurations) -> impl IntoView {
    let names = BTreeSet::from_iter(found.mixes.iter().flat_map(Values::keys));
    let code = |text: String| view! { <code>{text}</code> };
    let heading = |name: &&String| view! { <th>{code(name.to_string())}</th> };
    let row = |mix: &Values| {
        let variant = |name: &&String| mix.get(*name).map_or_else(|| "–".to_owned(), shown);
        let cells = names.iter().map(|name| view! { <td>{code(variant(name))}</td> });
        view! { <tr>{cells.collect_view()}</tr> }
    };
    let closing = if found.complete { ", and no other" } else { "; there may be more" };
    view! {
        <div class="scroller">
            <table>
                <thead>
                    <tr>{names.iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{found.mixes.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="quiet">
            <Prose text=format!("{found}{closing}") />
        </p>
    }
}
