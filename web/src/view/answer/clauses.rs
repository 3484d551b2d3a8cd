//! The clauses that are false, with the values that make them so.

use assay_report::FalseClause;
use leptos::prelude::*;

use super::values::Assignments;
use crate::view::source_link::SourceLink;

#[component]
pub fn Clauses(clauses: Vec<FalseClause>) -> impl IntoView {
    let clause = |clause: FalseClause| {
        view! {
            <li>
                <code>{clause.text}</code>
                {clause.inherited_from.map(|it| view! { <span class="origin">"inherited from " <code>{it}</code></span> })}
                {(!clause.values.is_empty())
                    .then(|| {
                        view! {
                            <span class="quiet">"where"</span>
                            <Assignments values=clause.values />
                        }
                    })}
                <SourceLink location=clause.location />
            </li>
        }
    };
    view! { <ul class="clauses">{clauses.into_iter().map(clause).collect_view()}</ul> }
}
