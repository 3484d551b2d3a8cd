//! Every requirement at one catch, and the choice of that catch.

use std::sync::Arc;

use assay_report::Answer;
use assay_report::hunting::{Individual, Score};
use leptos::prelude::*;

use super::{Family, tone, word};
use crate::view::sign::Sign;
use crate::wording::unqualified;

/// The most signals that name a catch.
const SIGNALS_SHOWN: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Catch {
    /// What tells it from the others.
    pub label: String,
    pub scores: Vec<Score>,
    /// Where it lies on each input that is a number.
    pub numbers: Vec<(String, f64)>,
    /// `None` for a mix that was picked from the table.
    pub individual: Option<Arc<Individual>>,
}

impl Catch {
    pub fn of(answer: &Answer) -> Option<Catch> {
        let (individual, witness) =
            (answer.conclusion.hunting.individual.as_deref()?, answer.conclusion.witness.as_ref()?);
        let inputs = witness.inputs.iter();
        let mut parts = Vec::from_iter(inputs.clone().map(|(name, it)| format!("{name} = {it}")));
        parts.extend(witness.events.iter().take(SIGNALS_SHOWN).cloned());
        if witness.events.len() > SIGNALS_SHOWN {
            parts.push(format!("and {} more", witness.events.len() - SIGNALS_SHOWN));
        }
        Some(Catch {
            label: if parts.is_empty() { "as written".to_owned() } else { parts.join(", ") },
            scores: individual.scores.clone(),
            numbers: inputs.filter_map(|(name, it)| Some((name.clone(), it.number?))).collect(),
            individual: Some(Arc::new(individual.clone())),
        })
    }
}

/// `None` while nothing has been caught, and there is no mix to pick.
pub fn view(family: Family) -> Option<AnyView> {
    let (answers, mut catches) = (family.answers(), Vec::<Catch>::new());
    for catch in answers.iter().filter_map(|it| Catch::of(it)) {
        if catches.iter().all(|it| it.label != catch.label) {
            catches.push(catch);
        }
    }
    if catches.is_empty() && answers.iter().all(|it| it.conclusion.rows.is_empty()) {
        return None;
    }
    let button = move |catch: Catch| {
        let (label, own) = (catch.label.clone(), catch.label.clone());
        let is_chosen = move || family.catch.read().as_ref().is_some_and(|it| it.label == own);
        view! {
            <button
                class="catch"
                aria-pressed=move || is_chosen().to_string()
                on:click=move |_| family.catch.set(Some(catch.clone()))
            >
                <code>{label}</code>
            </button>
        }
    };
    let score = |Score { name, truth }: Score| {
        let tone = tone(truth);
        view! {
            <li class=tone.class()>
                <Sign tone />
                <code title=name.clone()>{unqualified(&name).to_owned()}</code>
                " "
                <span>{word(truth)}</span>
            </li>
        }
    };
    let scores = move || match family.catch.get() {
        None => view! { <p class="quiet">"Choose a catch or a mix, to see what it breaks."</p> }
            .into_any(),
        Some(Catch { label, scores, .. }) => view! {
            <ul class="scores" aria-label=format!("At {label}")>
                {scores.into_iter().map(score).collect_view()}
            </ul>
        }
        .into_any(),
    };
    let view = view! {
        <div aria-live="polite">{scores}</div>
        <div class="catches" role="group" aria-label="Catches">
            {catches.into_iter().map(button).collect_view()}
        </div>
    };
    Some(view.into_any())
}
