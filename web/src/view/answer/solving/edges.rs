//! The values at which a constraint flips.

use assay_report::solving::Edge;
use leptos::prelude::*;

use crate::view::answer::values::{Assignments, shown};
use crate::view::source_link::SourceLink;

#[component]
pub fn Edges(edges: Vec<Edge>) -> impl IntoView {
    view! { <ul class="edges">{edges.into_iter().map(edge).collect_view()}</ul> }
}

fn edge(edge: Edge) -> impl IntoView {
    let (relation, value) = (edge.relation(), shown(&edge.value));
    let others = (!edge.others.is_empty()).then(|| {
        view! {
            <span class="quiet">"with"</span>
            " "
            <Assignments values=edge.others />
        }
    });
    view! {
        <li>
            <code>{edge.constraint}</code>
            " "
            <span class="quiet">"turns false at"</span>
            " "
            <code>{format!("{} {relation} ", edge.feature)} <b>{value}</b></code>
            " "
            {others}
            " "
            <SourceLink location=edge.location />
        </li>
    }
}
