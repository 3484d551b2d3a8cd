//! Two runs in two columns, from the step at which they part. What comes before is said once.

use assay_report::{Step, Witness, counted};
use leptos::prelude::*;

use super::opener::Opener;
use super::witness::{WitnessView, step_button};

/// More shared steps than this are folded away.
const MOST_SHARED_SHOWN: usize = 4;

#[component]
pub fn SideBySide(
    /// Each with its heading.
    runs: [(AnyView, Witness); 2],
) -> impl IntoView {
    let [one, other] = runs.each_ref().map(|(_, run)| run);
    let shared = shared_steps(one, other);
    let beginning = (!shared.is_empty()).then(|| beginning(shared.clone()));
    let parts_at = shared.last().map_or(0, |step| step.number + 1);
    let column = |(heading, witness): (AnyView, Witness)| {
        view! {
            <div class="run">
                <h4>{heading}</h4>
                <WitnessView witness first=parts_at />
            </div>
        }
    };
    view! {
        {beginning}
        <p class="parting">{format!("Side by side from step {parts_at}")}</p>
        <div class="side-by-side">{runs.map(column)}</div>
    }
}

/// They stop short of a cycle, which is shown whole.
fn shared_steps(one: &Witness, other: &Witness) -> Vec<Step> {
    let stem = |run: &Witness| run.loop_start.map_or(run.steps.len(), |index| index as usize);
    let pairs = one.steps.iter().zip(&other.steps).take(stem(one).min(stem(other)));
    let pairs = [(&one.start, &other.start)].into_iter().chain(pairs).zip(0..);
    let shared = pairs.take_while(|&((a, b), number)| a == b && a.number == number);
    shared.map(|((step, _), _)| step.clone()).collect()
}

fn beginning(steps: Vec<Step>) -> impl IntoView {
    let is_open = RwSignal::new(steps.len() <= MOST_SHARED_SHOWN);
    let label = match steps.len() - 1 {
        0 => "Both start alike".to_owned(),
        moves => format!("Both begin with the same {}", counted(moves, "step")),
    };
    let rows = move || {
        let before = [None].into_iter().chain(steps.iter().map(Some));
        let row = |(step, before)| view! { <li>{step_button(step, before)}</li> };
        view! { <ol class="steps">{steps.iter().zip(before).map(row).collect_view()}</ol> }
    };
    view! {
        <Opener is_open label />
        {move || is_open.get().then(&rows)}
    }
}
