//! What each mark in a diagram means. Only the marks that it has are listed.

use assay_report::{Diagram, Mark};
use leptos::prelude::*;

#[component]
pub fn Legend(diagram: Diagram) -> impl IntoView {
    let of_states = diagram.states.iter().flat_map(|it| &it.marks);
    let of_transitions = diagram.transitions.iter().flat_map(|it| &it.marks);
    let used: std::collections::BTreeSet<_> = of_states.chain(of_transitions).copied().collect();
    let keys = used.into_iter().map(key).collect_view();
    (!keys.is_empty()).then(|| view! { <figcaption class="legend">{keys}</figcaption> })
}

fn key(mark: Mark) -> impl IntoView {
    let meaning = match mark {
        Mark::Trap => "Trap: no way out",
        Mark::WayIn => "(1) Steps of the way there",
        Mark::Unreachable => "Unreachable",
        Mark::Dead => "× Never fires",
        Mark::Deadlock => "Deadlock",
    };
    let sample = match mark {
        Mark::WayIn | Mark::Dead => view! {
            <g class=format!("transition {mark}")>
                <polyline points="1,7 23,7" />
            </g>
        }
        .into_any(),
        Mark::Trap | Mark::Unreachable | Mark::Deadlock => view! {
            <g class=format!("state leaf {mark}")>
                <rect x="2" y="1.5" width="20" height="11" rx="3" />
            </g>
        }
        .into_any(),
    };
    view! {
        <span>
            <svg viewBox="0 0 24 14" aria-hidden="true">
                {sample}
            </svg>
            {meaning}
        </span>
    }
}
