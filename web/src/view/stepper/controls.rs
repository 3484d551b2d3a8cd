//! Going back and forth along the run, and letting it play.

use leptos::prelude::*;

use crate::state::{Playing, Session, Stepper};

#[component]
pub fn Controls() -> impl IntoView {
    let stepper @ Stepper { scene, playing, .. } = Session::current().stepper;
    let is_at_start = Signal::derive(move || {
        let standpoint = &scene.read().standpoint;
        standpoint.made <= standpoint.earliest
    });
    let is_at_end = Signal::derive(move || scene.with(|it| it.made().len() == it.steps.len()));
    let is_stuck = Signal::derive(move || scene.read().standpoint.offers.is_empty());
    // A button that is disabled would lose the focus.
    let button = move |label: &'static str, is_idle: Signal<bool>, act: fn(Stepper)| {
        let act = move |_| {
            playing.set(None);
            act(stepper);
        };
        view! {
            <button class="button" aria-disabled=move || is_idle.get().to_string() on:click=act>
                {label}
            </button>
        }
    };
    let way = move || if is_at_end.get() { Playing::AtRandom } else { Playing::Along };
    let play_label = move || match (playing.get(), way()) {
        (Some(_), _) => "Pause",
        (None, Playing::Along) => "Play",
        (None, Playing::AtRandom) => "Play at random",
    };
    let position = move || {
        let scene = scene.read();
        let last = scene.steps.len().saturating_sub(1);
        scene.made().last().map(|step| format!("Step {} of {last}", step.number))
    };

    view! {
        <div class="controls" role="group" aria-label="Controls">
            {button("Start", is_at_start, |it| it.go_to(0))}
            {button("Back", is_at_start, |it| it.go_by(-1))}
            {button("Forward", is_at_end, |it| it.go_by(1))}
            {button("End", is_at_end, |it| it.go_to(u32::MAX))}
            {button("Random move", is_stuck, Stepper::take_any)}
            <button
                class="button"
                aria-disabled=move || is_stuck.get().to_string()
                on:click=move |_| playing.set(playing.get().xor(Some(way())))
            >
                {play_label}
            </button>
            <p class="quiet" role="status" aria-label="Position">
                {position}
            </p>
        </div>
    }
}
