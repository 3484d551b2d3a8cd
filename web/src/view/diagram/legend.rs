//! What each mark in a diagram means. Only the marks that it has are listed.

use leptos::prelude::*;

use super::picture::Picture;

/// Each with its class.
const OF_SHAPES: &[(&str, &str)] = &[
    ("trap", "Trap: no way out"),
    ("deadlock", "Deadlock"),
    ("unreachable", "Unreachable"),
    ("closed", "A component, closed"),
    ("continues", "Leads to more than is drawn"),
];
const OF_ARROWS: &[(&str, &str)] =
    &[("way-in", "(1) Steps of the run"), ("cycle", "Repeats for ever"), ("dead", "× Never fires")];

pub fn legend(Picture { shapes, arrows, .. }: &Picture) -> AnyView {
    let of_shapes = OF_SHAPES.iter();
    let of_shapes =
        of_shapes.filter(|(class, _)| shapes.iter().any(|it| it.classes.contains(class)));
    let of_shapes = of_shapes.map(|(class, meaning)| {
        let sample = view! { <rect x="2" y="1.5" width="20" height="11" rx="3" /> };
        key(format!("state leaf {class}"), sample.into_any(), meaning)
    });
    let of_arrows = OF_ARROWS.iter();
    let of_arrows =
        of_arrows.filter(|(class, _)| arrows.iter().any(|it| it.classes.contains(class)));
    let of_arrows = of_arrows.map(|(class, meaning)| {
        key(
            format!("transition {class}"),
            view! { <polyline points="1,7 23,7" /> }.into_any(),
            meaning,
        )
    });
    let keys = Vec::from_iter(of_shapes.chain(of_arrows));
    (!keys.is_empty()).then(|| view! { <figcaption class="legend">{keys}</figcaption> }).into_any()
}

fn key(classes: String, sample: AnyView, meaning: &'static str) -> AnyView {
    view! {
        <span>
            <svg viewBox="0 0 24 14" aria-hidden="true">
                <g class=classes>{sample}</g>
            </svg>
            {meaning}
        </span>
    }
    .into_any()
}
