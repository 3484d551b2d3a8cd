//! A saved run beside its replay on the model as it is now.

use assay_report::{SavedMove, Step, Witness, counted};
use leptos::prelude::*;

use super::witness::step_button;

/// Of the saved steps that the replay did not make.
const MOST_UNMADE_SHOWN: usize = 3;

#[component]
pub fn Replay(saved: Vec<SavedMove>, witness: Option<Witness>) -> impl IntoView {
    let made =
        Vec::from_iter(witness.iter().flat_map(|it| [&it.start].into_iter().chain(&it.steps)));
    let reached = made.last().map_or(0, |step| step.number as usize + 1);
    let mut rows = Vec::new();
    let mut before: Option<&Step> = None;
    for step in made {
        let number = step.number as usize;
        if let Some(skipped) = before.and_then(|it| number.checked_sub(it.number as usize + 2)) {
            rows.push(note(format!("{} not listed", counted(skipped + 1, "step"))));
        }
        let was = saved.get(number);
        let differs = was.is_some_and(|was| differs(was, &SavedMove::of(step)));
        rows.push(row(number, was, step_button(step, before), differs.then_some("differs")));
        before = Some(step);
    }
    // A run that makes no move has no witness, so its start is not compared.
    let unmade = saved.iter().enumerate().skip(reached.max(1));
    let unshown = unmade.len().saturating_sub(MOST_UNMADE_SHOWN);
    for (position, (number, was)) in unmade.take(MOST_UNMADE_SHOWN).enumerate() {
        let now = view! { <p class="quiet unmade">"Not made"</p> }.into_any();
        rows.push(row(number, Some(was), now, (position == 0).then_some("stops here")));
    }
    rows.extend((unshown > 0).then(|| note(format!("and {}", counted(unshown, "more step")))));

    view! {
        <table class="replay">
            <thead>
                <tr>
                    <th scope="col">"As saved"</th>
                    <th scope="col">"On this model"</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
}

/// A value that only one of them changes is no difference: the model may have gained a feature.
fn differs(was: &SavedMove, now: &SavedMove) -> bool {
    let is_other = |(name, value)| now.values.get(name).is_some_and(|it| it != value);
    was.states != now.states || was.values.iter().any(is_other)
}

fn row(
    number: usize,
    was: Option<&SavedMove>,
    now: AnyView,
    flag: Option<&'static str>,
) -> AnyView {
    let was = was.map(|SavedMove { name, values, states }| {
        let states = (!states.is_empty()).then(|| format!("in {}", states.join(", ")));
        let changes = values.iter().map(|(name, value)| format!("{name} = {value}"));
        let changes = states.into_iter().chain(changes).map(|it| view! { <code>{it}</code> });
        view! {
            <div class="step">
                <span class="number">{number}</span>
                " "
                <span>{name.clone()} " " {flag.map(|it| view! { <b class="flag">{it}</b> })}</span>
                " "
                <span class="changes">{changes.collect_view()}</span>
            </div>
        }
    });
    view! {
        <tr class:flagged=flag.is_some()>
            <td>{was}</td>
            <td>{now}</td>
        </tr>
    }
    .into_any()
}

fn note(text: String) -> AnyView {
    view! {
        <tr>
            <td class="quiet aside" colspan="2">
                {text}
            </td>
        </tr>
    }
    .into_any()
}
