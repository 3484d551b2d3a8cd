//! Values, in a line or in a table.

use assay_report::{Value, Values};
use leptos::prelude::*;

/// A value as written, with a decimal beside a fraction.
pub fn shown(value: &Value) -> String {
    let near = if value.rounded { "≈ " } else { "" };
    match value.number.filter(|_| value.text.contains('/')) {
        Some(number) if number.abs() >= 0.001 => format!("{near}{value} (≈ {number:.4})"),
        _ => format!("{near}{value}"),
    }
}

#[component]
pub fn Assignments(values: Values) -> impl IntoView {
    let assignment = |(name, value)| {
        view! {
            <code>{name} " = " <b>{shown(&value)}</b></code>
            " "
        }
    };
    view! { <span class="assignments">{values.into_iter().map(assignment).collect_view()}</span> }
}

#[component]
pub fn ValueTable(values: Values, states: Vec<String>) -> impl IntoView {
    let row = |(name, value)| {
        view! {
            <dt>
                <code>{name}</code>
            </dt>
            <dd>
                <code>{shown(&value)}</code>
            </dd>
        }
    };
    view! {
        <dl class="values">
            {values.into_iter().map(row).collect_view()}
            {(!states.is_empty())
                .then(|| {
                    view! {
                        <dt>"In state"</dt>
                        <dd>
                            <code>{states.join(", ")}</code>
                        </dd>
                    }
                })}
        </dl>
    }
}
