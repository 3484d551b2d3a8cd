//! One run, step by step. A step leads to its source, and shows in the diagram.

use assay_report::{Ask, Budget, Request, Step, Witness, WitnessFile, counted};
use leptos::prelude::*;

use super::values::Assignments;
use super::{PickedStep, SaveButton};
use crate::state::Session;
use crate::view::prose::Prose;

/// A longer run is shown this many steps at a time.
const STEPS_AT_ONCE: usize = 500;

#[component]
pub fn WitnessView(
    witness: Witness,
    /// The number of the first step to show.
    #[prop(optional)]
    first: u32,
) -> impl IntoView {
    let witness = StoredValue::new(witness);
    let shown = RwSignal::new(first as usize + STEPS_AT_ONCE);
    let more = move || {
        let hidden = witness.read_value().steps.len().checked_sub(shown.get() + 1)? + 1;
        Some(view! {
            <li class="aside">
                <button class="link" on:click=move |_| *shown.write() += STEPS_AT_ONCE>
                    {format!("Show more of the last {}", counted(hidden, "step"))}
                </button>
            </li>
        })
    };
    view! {
        <ol class="steps">{move || rows(&witness.read_value(), first, shown.get())} {more}</ol>
        <WitnessTools witness />
    }
}

fn rows(witness: &Witness, first: u32, most: usize) -> Vec<AnyView> {
    let loop_start = witness.loop_start.and_then(|index| witness.steps.get(index as usize));
    let loop_start = loop_start.map(|step| step.number);
    let mut rows = Vec::new();
    let mut before: Option<&Step> = None;
    for step in [&witness.start].into_iter().chain(witness.steps.iter().take(most)) {
        if step.number < first {
            before = Some(step);
            continue;
        }
        let is_repeated = |number| loop_start.is_some_and(|start| number >= start);
        let skipped = before.map_or(0, |it| step.number.saturating_sub(it.number + 1));
        if skipped > 0 {
            let text = format!("{} not listed", counted(skipped, "step"));
            rows.push(aside(text, is_repeated(step.number - 1)));
        }
        if loop_start == Some(step.number) {
            rows.push(aside("From here the run repeats for ever".to_owned(), true));
        }
        let button = step_button(step, before);
        rows.push(view! { <li class:cycle=is_repeated(step.number)>{button}</li> }.into_any());
        before = Some(step);
    }
    if witness.loop_start.is_some() && witness.steps.len() <= most {
        let again = loop_start.map(|number| format!("Back to step {number}"));
        rows.push(aside(again.unwrap_or("Here the run stays for ever".to_owned()), true));
    }
    if rows.is_empty() {
        rows.push(aside("It goes no further".to_owned(), false));
    }
    rows
}

fn aside(text: String, is_repeated: bool) -> AnyView {
    view! {
        <li class="aside quiet" class:cycle=is_repeated>
            {text}
        </li>
    }
    .into_any()
}

/// It names its states only where they are not those of the step `before`.
pub fn step_button(step: &Step, before: Option<&Step>) -> AnyView {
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
    let has_moved = before.is_none_or(|before| before.states != step.states);
    let states = (has_moved && !step.states.is_empty()).then(|| step.states.join(", "));
    let states = states.map(|states| {
        view! {
            <code>"in " <b>{states}</b></code>
            " "
        }
    });
    view! {
        <button class="step" aria-current=move || is_picked().to_string() on:click=pick>
            <span class="number">{step.number}</span>
            " "
            <span>
                <Prose text=step.text.clone() phrase=true />
            </span>
            " "
            <span class="changes">{states} <Assignments values=step.values.clone() /></span>
        </button>
    }
    .into_any()
}

/// Opens a run of the selected answer in the stepper, saves it, or puts its replay on the list of questions.
#[component]
fn WitnessTools(witness: StoredValue<Witness>) -> impl IntoView {
    let session = Session::current();
    let entry = move || session.selected.get_untracked().expect("a witness is of an answer");
    let file = move || WitnessFile::of(&entry().answer.question, &witness.read_value());
    let replay = move |_| match file() {
        Ok(file) => {
            let ask = Ask::Questions(vec![file.into_question()]);
            session.pose(Request { ask, budget: entry().budget, ..Request::default() });
        }
        Err(reason) => session.notices.post(reason),
    };
    let list_all = move |_| {
        // An outcome's witness lists a fifth of the budget.
        let trace = u32::try_from(5 * (witness.read_value().length() + 1)).unwrap_or(u32::MAX);
        session.ask_again(&entry(), Budget { trace, ..entry().budget });
    };
    let tools = match witness.read_value().omitted {
        0 => view! {
            <button class="link" on:click=move |_| session.step_through(Some(&witness.get_value()))>
                "Step through it"
            </button>
            <SaveButton
                label="Save the run"
                ending=".witness.json"
                content=move |()| file().map(|it| it.encode())
            />
            <button class="link" title="Replays this run now, and after each edit" on:click=replay>
                "Keep replaying it"
            </button>
        }
        .into_any(),
        _ => view! {
            <button class="link" on:click=list_all>
                "List every step, to step through the run or save it"
            </button>
        }
        .into_any(),
    };
    view! { <p class="tools">{tools}</p> }
}
