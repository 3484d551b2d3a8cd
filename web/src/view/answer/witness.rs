//! One run, step by step. A step leads to its source, and shows in the diagram.

use assay_report::{Step, Witness, counted};
use leptos::prelude::*;

use super::PickedStep;
use super::values::Assignments;
use crate::state::Session;
use crate::view::prose::Prose;

#[component]
pub fn WitnessView(witness: Witness) -> impl IntoView {
    let loop_start = witness.loop_start.and_then(|index| witness.steps.get(index as usize));
    let loop_start = loop_start.map(|step| step.number);
    let mut rows = Vec::new();
    let mut before: Option<Step> = None;
    for step in std::iter::once(witness.start).chain(witness.steps) {
        let skipped = before.as_ref().map_or(0, |it| step.number.saturating_sub(it.number + 1));
        if skipped > 0 {
            rows.push(aside(format!("{} not listed", counted(skipped, "step"))));
        }
        if loop_start == Some(step.number) {
            rows.push(aside("From here the run repeats for ever".to_owned()));
        }
        let has_moved = before.is_none_or(|before| before.states != step.states);
        rows.push(row(step.clone(), has_moved));
        before = Some(step);
    }

    view! { <ol class="steps">{rows}</ol> }
}

fn aside(text: String) -> AnyView {
    view! { <li class="aside quiet">{text}</li> }.into_any()
}

fn row(step: Step, has_moved: bool) -> AnyView {
    let project = Session::current().project;
    let PickedStep(picked) = expect_context();
    let this = StoredValue::new(step.clone());
    let is_picked = move || picked.read().as_ref() == Some(&*this.read_value());
    let pick = move |_| {
        picked.set(Some(this.get_value()));
        if let Some(location) = this.get_value().location {
            project.reveal(location, false);
        }
    };
    let states = (has_moved && !step.states.is_empty()).then(|| step.states.join(", "));
    let states = states.map(|states| {
        view! {
            <code>"in " <b>{states}</b></code>
            " "
        }
    });
    view! {
        <li>
            <button class="step" aria-current=move || is_picked().to_string() on:click=pick>
                <span class="number">{step.number}</span>
                " "
                <span>
                    <Prose text=step.text phrase=true />
                </span>
                " "
                <span class="changes">{states} <Assignments values=step.values /></span>
            </button>
        </li>
    }
    .into_any()
}
