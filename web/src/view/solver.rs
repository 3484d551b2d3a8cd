//! How far the solver's download has got.

use leptos::prelude::*;

use super::sign::Sign;
use crate::glue;
use crate::state::Session;
use crate::wording::Tone;

#[component]
pub fn SolverProgress() -> impl IntoView {
    let arrived = Session::current().checker.solver_arrived;
    let is_whole = move || arrived.get() == Some(1.0);
    let words = move || match is_whole() {
        true => "Starting the solver, Z3…",
        false => "Fetching the solver, Z3, from this site. It is kept for your next visit.",
    };

    view! {
        <div role="status" aria-label="Solver">
            <Show when=move || arrived.read().is_some()>
                <div class="notice tone-plain">
                    <Sign tone=Tone::Working />
                    <p>{words}</p>
                    <progress aria-label="Solver download" value=move || arrived.get()></progress>
                    <button class="button" disabled=is_whole on:click=|_| glue::cancel_solver()>
                        "Cancel"
                    </button>
                </div>
            </Show>
        </div>
    }
}
