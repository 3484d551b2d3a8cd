//! What an answer rests on: its standing, its strength and the limits that it met.

use std::sync::Arc;

use assay_report::temporal::{Modality, Temporal};
use assay_report::{
    Answer, Bound, Budget, PlanStatus, PlanStep, Remark, Strength, Verdict, counted,
};
use leptos::prelude::*;

use super::temporal::is_avoided_by_resting;
use crate::advice::in_page_terms;
use crate::state::{Entry, Session};
use crate::view::prose::Prose;
use crate::view::source_link::SourceLink;
use crate::wording::{pattern_of, spaced};

#[component]
pub fn Grounds(answer: Arc<Answer>) -> impl IntoView {
    let conclusion = &answer.conclusion;
    let strength = conclusion.verdict.strength();
    let reached = conclusion.bounds.iter().filter(|bound| bound.reached);
    let reached: Vec<_> = reached.map(Bound::to_string).collect();
    let reason = (conclusion.reason.clone()).filter(|it| !conclusion.summary.contains(it));
    let is_shown_elsewhere = !conclusion.clauses.is_empty() || conclusion.cause == answer.location;
    let cause = conclusion.cause.clone().filter(|_| !is_shown_elsewhere);

    let standing = view! { <Prose text=in_page_terms(&conclusion.standing) phrase=true /> };
    let explanation = match conclusion.verdict {
        Verdict::Inventory => "Read from the model's text. Nothing was run.",
        _ => strength.explanation(),
    };
    let strength = term_with_meaning(spaced(strength.word()), explanation);
    let sentence = conclusion.temporal.sentence.clone();
    // The headline has it, unless the pattern goes by a name.
    let sentence = sentence.filter(|_| pattern_of(&answer.question).is_none());
    let vacuity = matches!(conclusion.verdict, Verdict::Vacuous(_)).then(|| {
        let meaning = "No run puts the property to the test, so it neither passes nor fails.";
        term_with_meaning("vacuous".to_owned(), meaning)
    });
    let reason = reason.map(|it| view! { <Prose text=in_page_terms(&it) /> });
    let place = cause.map(|cause| view! { <SourceLink location=Some(cause) /> });
    let remark = (answer.remark == Some(Remark::NotAsserted))
        .then_some("The model states this property, but does not assert that it holds.");
    let limits = (!reached.is_empty()).then(|| reached.join(", "));
    let facts = (
        fact("Property", sentence.map(|text| view! { <Prose text /> })),
        fact("Verdict", vacuity),
        fact("Standing", Some(standing)),
        fact("Strength", Some(strength)),
        fact("Modality", modality(&conclusion.temporal)),
        fact("Reason", reason),
        fact("Place", place),
        fact("Remark", remark),
        fact("Limits", limits),
    );
    view! {
        <dl class="grounds">{facts}</dl>
        {offers(&answer)}
    }
}

fn fact(term: &'static str, description: Option<impl IntoView>) -> impl IntoView {
    description.map(|description| {
        view! {
            <dt>{term}</dt>
            <dd>{description}</dd>
        }
    })
}

fn modality(temporal: &Temporal) -> Option<impl IntoView + use<>> {
    let modality = temporal.modality?;
    let meaning = match modality {
        Modality::Guaranteed => "Every run violates it, whatever is chosen on the way.",
        Modality::Potential if is_avoided_by_resting(temporal) => {
            "Some runs violate it. The run that rests at the start never does."
        }
        Modality::Potential => "Some runs violate it, and some never do.",
    };
    Some(term_with_meaning(modality.word().to_owned(), meaning))
}

fn term_with_meaning(term: String, meaning: &'static str) -> impl IntoView {
    view! {
        <strong>{term}</strong>
        " "
        <span class="quiet">{meaning}</span>
    }
}

/// The buttons that ask again, where that could give a better answer.
fn offers(answer: &Answer) -> impl IntoView + use<> {
    let session = Session::current();
    let bounds = answer.results.iter().flat_map(|result| &result.bounds);
    let is_cut_short = bounds
        .chain(&answer.conclusion.bounds)
        .any(|it| it.reached && it.limit.is_some() && it.name != Bound::MAX_ORDER);
    let is_cancelled = answer.plan.iter().any(|step| step.status == PlanStatus::Cancelled);
    let lacks_solver =
        answer.plan.iter().any(|step| step.reason.as_deref() == Some(PlanStep::NO_SOLVER));
    let verdict = answer.conclusion.verdict;
    let is_settled = verdict.is_witnessed() || verdict.strength() == Strength::Proved;
    let has_failed = verdict == Verdict::NotCovered
        && answer.remark.is_none()
        && answer.conclusion.cause.is_none()
        && answer.question.options.replay.is_empty()
        && !lacks_solver;
    move || {
        let entry =
            session.selected.get().filter(|it| !is_settled && !session.is_out_of_date(it))?;
        let (spent, usual) = (entry.budget, Budget::default());
        let mut offers = Vec::new();
        if is_cut_short && spent.states < usual.states {
            let further = Budget { queue: 64, solver_timeout_ms: spent.solver_timeout_ms, ..usual };
            let hint =
                format!("Up to {}. You can stop it at any time.", counted(further.states, "state"));
            offers.push(offer("Search further", hint, &entry, further));
        } else if is_cancelled || has_failed && !is_cut_short {
            offers.push(offer("Ask again", String::new(), &entry, spent));
        }
        if lacks_solver {
            let budget = Budget { solver_timeout_ms: usual.solver_timeout_ms, ..spent };
            let hint = "It may prove what a search cannot. Z3 is fetched once, 35 MB.".to_owned();
            offers.push(offer("Use the solver", hint, &entry, budget));
        }
        Some(offers)
    }
}

fn offer(
    label: &'static str,
    hint: String,
    entry: &Entry,
    budget: Budget,
) -> impl IntoView + use<> {
    let (session, entry) = (Session::current(), entry.clone());
    view! {
        <p class="offer further">
            <button class="button" on:click=move |_| session.ask_again(&entry, budget)>
                {label}
            </button>
            <span class="quiet">{hint}</span>
        </p>
    }
}
