//! A catch as a tree of parts, and as SysML text.

use std::sync::Arc;

use assay_report::hunting::{Individual, Part};
use leptos::prelude::*;

use crate::view::answer::SaveButton;
use crate::view::answer::opener::Opener;
use crate::view::answer::values::Assignments;
use crate::view::prose::Prose;

pub fn view(individual: Arc<Individual>) -> AnyView {
    let (shows_parts, shows_text) = (RwSignal::new(false), RwSignal::new(false));
    let standing = match &individual.doubt {
        None => format!(
            "`{}` was loaded afresh beside the model, and fails in the same way",
            individual.question.subject,
        ),
        Some(doubt) => format!("its text could not be confirmed: {doubt}"),
    };
    let count = assay_report::counted(individual.parts.len(), "part");
    let individual = StoredValue::new(individual);
    let text = move || individual.read_value().text.clone();
    let parts = move || individual.read_value().parts.iter().map(part).collect_view();
    view! {
        <p>
            <Prose text=standing />
        </p>
        <p class="table-foot">
            <Opener is_open=shows_parts label=count />
            <Opener is_open=shows_text label="SysML text".to_owned() />
            <SaveButton label="Save as SysML" ending=".catch.sysml" content=move |()| Ok(text()) />
        </p>
        <Show when=move || shows_parts.get()>
            <ul class="parts" aria-label="Parts">{parts}</ul>
        </Show>
        <Show when=move || shows_text.get()>
            <pre class="catch-text"><code>{text}</code></pre>
        </Show>
    }
    .into_any()
}

fn part(Part { id, kind, values, .. }: &Part) -> AnyView {
    view! {
        <li style=format!("--depth: {}", id.matches('.').count())>
            <code>
                <b>{id.clone()}</b>
                {kind.as_ref().map(|kind| format!(" : {kind}"))}
            </code>
            " "
            <Assignments values=values.clone() />
        </li>
    }
    .into_any()
}
