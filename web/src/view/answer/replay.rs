//! A saved run beside its replay on the model as it is now.

use assay_report::{Answer, SavedMove, Step, Witness, counted};
use leptos::prelude::*;

use super::opener::Opener;
use super::witness::step_button;

/// Of the saved steps that the replay did not make.
const MOST_UNMADE_SHOWN: usize = 3;
/// Of the steps that agree, those that lead to the first difference or to the end stay in view.
const LEAD_SHOWN: usize = 2;

/// `None` unless a saved run was replayed. A model that cannot be run has replayed nothing.
pub fn beside_saved(answer: &Answer) -> Option<AnyView> {
    let saved = answer.question.options.replay.clone();
    let witness = answer.conclusion.witness.clone();
    (!saved.is_empty() && !answer.results.is_empty())
        .then(|| view! { <Replay saved witness /> }.into_any())
}

#[component]
fn Replay(saved: Vec<SavedMove>, witness: Option<Witness>) -> impl IntoView {
    let made = witness.into_iter().flat_map(|it| [it.start].into_iter().chain(it.steps));
    let made = Vec::from_iter(made);
    let agreeing = made.iter().take_while(|step| !differs(&saved, step)).count();
    let folded = Some(agreeing.saturating_sub(LEAD_SHOWN)).filter(|&count| count > 1);
    let is_open = RwSignal::new(false);
    let opener = folded.map(|_| view! { <Opener is_open label="Earlier steps".to_owned() /> });
    let table = move || table(&saved, &made, folded.filter(|_| !is_open.get()).unwrap_or(0));
    (opener, table)
}

/// It leaves out the first `hidden` of the steps that were made.
fn table(saved: &[SavedMove], made: &[Step], hidden: usize) -> impl IntoView + use<> {
    let reached = made.last().map_or(0, |step| step.number as usize + 1);
    let mut rows = Vec::new();
    for (position, step) in made.iter().enumerate().skip(hidden) {
        let number = step.number as usize;
        let before = position.checked_sub(1).map(|it| made[it].number as usize);
        if let Some(skipped) = before.map(|it| number - it - 1).filter(|&it| it > 0) {
            rows.push(note(format!("{} not listed", counted(skipped, "step"))));
        }
        let flag = differs(saved, step).then_some("differs");
        rows.push(row(number, saved.get(number), step_button(step, None), flag));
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
fn differs(saved: &[SavedMove], step: &Step) -> bool {
    let now = SavedMove::of(step);
    let is_other = |(name, value)| now.values.get(name).is_some_and(|it| it != value);
    let was = saved.get(step.number as usize);
    was.is_some_and(|was| was.states != now.states || was.values.iter().any(is_other))
}

fn row(
    number: usize,
    was: Option<&SavedMove>,
    now: AnyView,
    flag: Option<&'static str>,
) -> AnyView {
    let was = was.map(|SavedMove { name, values, states, .. }| {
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
