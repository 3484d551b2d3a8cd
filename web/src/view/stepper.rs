//! The stepper, which takes the place of the answers while it is open.

mod controls;
mod drawings;
mod moves;
mod readings;

use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

use super::answer::PickedStep;
use super::prose::Prose;
use crate::state::Session;
use crate::wording::unqualified;
use controls::Controls;
use drawings::Drawings;
use moves::{Offers, Run};
use readings::Readings;

#[component]
pub fn StepperPane() -> impl IntoView {
    let session @ Session { stepper, project, .. } = Session::current();
    let scene = stepper.scene;
    follow_in_text_and_diagram(session);
    let body = NodeRef::<Div>::new();
    // The button that opened the stepper, or made a move, may be gone.
    Effect::new(move || {
        scene.track();
        request_animation_frame(move || {
            let focused = document().active_element();
            if focused.is_none_or(|it| it.tag_name() == "BODY" || it.client_width() == 0) {
                _ = body.try_get_untracked().flatten().map(|body| body.focus());
            }
        });
    });
    let on_key = move |event: KeyboardEvent| {
        let target = event_target::<web_sys::Element>(&event);
        let has_own_arrows = target.closest("input, .scroller").is_ok_and(|it| it.is_some());
        match event.key().as_str() {
            _ if has_own_arrows || event.alt_key() || event.meta_key() => {}
            "ArrowLeft" => stepper.go_by(-1),
            "ArrowRight" => stepper.go_by(1),
            _ => {}
        }
    };
    let subject = move || stepper.question().map(|it| unqualified(&it.subject).to_owned());
    let trouble = move || {
        let scene = scene.read();
        let text = scene.refusal.clone().or_else(|| scene.standpoint.divergence.clone())?;
        Some(view! {
            <p class="notice tone-warn" role="alert">
                <span><Prose text /></span>
            </p>
        })
    };
    let is_out_of_date = move || scene.read().revision != project.revision();

    view! {
        <section
            class="pane stepper"
            aria-label="Stepper"
            aria-busy=move || (stepper.is_busy() || is_out_of_date()).to_string()
            on:keydown=on_key
        >
            <div class="pane-bar">
                <h2>"Stepping through " <code>{subject}</code></h2>
                <button class="button" on:click=move |_| stepper.close()>
                    "Back to the answers"
                </button>
            </div>
            <Controls />
            {trouble}
            <div class="answer" class:out-of-date=is_out_of_date tabindex="-1" node_ref=body>
                <Offers />
                <Readings />
                <Run />
                <Drawings />
            </div>
        </section>
    }
}

/// Lights the last step's line and states.
fn follow_in_text_and_diagram(Session { stepper, project, .. }: Session) {
    let picked = RwSignal::new(None);
    provide_context(PickedStep(picked));
    let last = Memo::new(move |_| {
        let scene = stepper.scene.read();
        scene.made().last().map(|step| (step.clone(), scene.revision))
    });
    Effect::new(move |earlier: Option<Option<u32>>| {
        let (step, revision) = last.get().unzip();
        let is_current = revision == Some(untrack(|| project.revision()));
        if let Some(location) =
            step.as_ref().and_then(|it| it.location.clone()).filter(|_| is_current)
        {
            project.light_lines(vec![location.clone()]);
            // The text must not scroll away from someone who is typing in it.
            if earlier.flatten().is_none_or(|earlier| Some(earlier) == revision) {
                untrack(|| project.reveal(location, false));
            }
        }
        picked.set(step);
        revision
    });
}
