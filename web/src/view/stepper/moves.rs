//! The moves that are enabled, and those of the run.

use assay_report::stepping::{Mover, Offer};
use assay_report::{End, Step};
use leptos::prelude::*;

use crate::state::Session;
use crate::view::current_item::kept_in_view;
use crate::view::prose::Prose;

#[component]
pub fn Offers() -> impl IntoView {
    let stepper = Session::current().stepper;
    let scene = stepper.scene;
    // Rows are kept by position, so that one which has the focus outlives a move.
    let row = move |position: usize| {
        let offer = Memo::new(move |_| scene.read().standpoint.offers.get(position).cloned());
        let is_next = move || {
            let scene = scene.read();
            let next = scene.steps.get(scene.made().len()).map(|step| &step.name);
            offer.read().as_ref().is_some_and(|offer| Some(&offer.step.name) == next)
        };
        let take = move |_| {
            stepper.playing.set(None);
            offer.get().inspect(|offer| stepper.take(&offer.step.name));
        };
        view! {
            <li>
                <button class="move" class:next=is_next on:click=take>
                    {move || offer.get().map(|offer| told(offer, is_next()))}
                </button>
            </li>
        }
    };
    let count = Memo::new(move |_| scene.read().standpoint.offers.len());
    let remark = move || {
        let standpoint = &scene.read().standpoint;
        let more = standpoint.has_more_offers.then_some("More moves are enabled than are listed.");
        standpoint.end.map(ending).or(more)
    };

    view! {
        <section aria-label="Next moves">
            <h3>"Next moves"</h3>
            <div class="list">
                <ul>
                    <For each=move || 0..count.get() key=|position| *position children=row />
                </ul>
                <p class="quiet">{remark}</p>
            </div>
        </section>
    }
}

fn told(Offer { mover, step }: Offer, is_next: bool) -> AnyView {
    let mover = match mover {
        Mover::System => "system",
        Mover::Environment => "outside",
        Mover::Clock => "time",
    };
    view! {
        <span class="mover">{mover}</span>
        " "
        <span>
            <Prose text=wording(&step) phrase=true />
            {is_next.then(|| view! { " " <i class="quiet">"next in the run"</i> })}
        </span>
    }
    .into_any()
}

fn wording(step: &Step) -> String {
    if step.text.is_empty() { step.name.clone() } else { step.text.clone() }
}

fn ending(end: End) -> &'static str {
    match end {
        End::Completed => "None: the run is complete.",
        End::Waiting => "None: all is at rest.",
        End::Deadlock => "None: this is a deadlock. An action can neither move nor end.",
        End::Error => "None: the run has stopped, as its last step says.",
    }
}

#[component]
pub fn Run() -> impl IntoView {
    let stepper = Session::current().stepper;
    let made = Memo::new(move |_| stepper.scene.read().standpoint.made);
    let steps = move || {
        let scene = stepper.scene.read();
        Vec::from_iter(scene.steps.iter().map(|step| (step.number, wording(step))))
    };
    let row = move |(number, text): (u32, String)| {
        let is_current = Memo::new(move |_| made.get() == number + 1);
        let is_ahead = move || made.get() <= number;
        view! {
            <li node_ref=kept_in_view(is_current)>
                <button
                    class="step"
                    class:quiet=is_ahead
                    aria-current=move || is_current.get().to_string()
                    on:click=move |_| stepper.go_to(number + 1)
                >
                    <span class="number">{number}</span>
                    " "
                    <span><Prose text phrase=true /></span>
                </button>
            </li>
        }
    };
    view! {
        <section aria-label="Run">
            <h3>"Run"</h3>
            <ol class="list">
                <For each=steps key=Clone::clone children=row />
            </ol>
        </section>
    }
}
