//! The features that the schedule decides, and for one of them two runs that leave it otherwise.

use assay_report::{Contrast, Sensitivity};
use leptos::prelude::*;

use super::side_by_side::SideBySide;
use super::values::shown;

#[component]
pub fn Sensitivities(sensitivities: Vec<Sensitivity>) -> impl IntoView {
    let chosen = RwSignal::new(0);
    let chooser = |(index, Sensitivity { feature, runs, .. }): (usize, &Sensitivity)| {
        let [one, other] = runs.each_ref().map(|run| shown(&run.value));
        view! {
            <button
                class="chip"
                aria-pressed=move || (chosen.get() == index).to_string()
                on:click=move |_| chosen.set(index)
            >
                <code>{feature.clone()}</code>
                " "
                <span class="quiet">{format!("{one} or {other}")}</span>
            </button>
        }
    };
    let choosers = (sensitivities.len() > 1).then(|| {
        let choosers = sensitivities.iter().enumerate().map(chooser).collect_view();
        view! {
            <p class="chips" role="group" aria-label="Feature to compare">
                {choosers}
            </p>
        }
    });
    let compared = move || {
        let Sensitivity { feature, runs, .. } = sensitivities[chosen.get()].clone();
        let headed = |Contrast { value, witness }| {
            let lead = match feature.as_str() {
                Sensitivity::STATES => String::new(),
                feature => format!("{feature} = "),
            };
            let heading = view! {
                "Ends with "
                <code>{lead} <b>{shown(&value)}</b></code>
            };
            (heading.into_any(), witness)
        };
        view! { <SideBySide runs=runs.map(headed) /> }
    };
    (choosers, compared)
}
