//! What an answer rests on: its standing, its strength and the limits that it met.

use std::sync::Arc;

use assay_report::{Answer, Bound, Budget, PlanStatus, Remark, Strength, Verdict, counted};
use leptos::prelude::*;

use crate::state::Session;
use crate::view::prose::Prose;
use crate::view::source_link::SourceLink;
use crate::wording::spaced;

#[component]
pub fn Grounds(answer: Arc<Answer>) -> impl IntoView {
    let conclusion = &answer.conclusion;
    let strength = conclusion.verdict.strength();
    let reached = conclusion.bounds.iter().filter(|bound| bound.reached);
    let reached: Vec<_> = reached.map(Bound::to_string).collect();
    let reason = (conclusion.reason.clone()).filter(|it| !conclusion.summary.contains(it));
    let cause = (conclusion.cause.clone()).filter(|_| conclusion.clauses.is_empty());

    let standing = view! { <Prose text=conclusion.standing.clone() phrase=true /> };
    let strength = view! {
        <strong>{spaced(strength.word())}</strong>
        " "
        <span class="quiet">{strength.explanation()}</span>
    };
    let reason = reason.map(|text| view! { <Prose text /> });
    let place = cause.map(|cause| view! { <SourceLink location=Some(cause) /> });
    let remark = (answer.remark == Some(Remark::NotAsserted))
        .then_some("The model states this property, but does not assert that it holds.");
    let limits = (!reached.is_empty()).then(|| reached.join(", "));
    let facts = (
        fact("Standing", Some(standing)),
        fact("Strength", Some(strength)),
        fact("Reason", reason),
        fact("Place", place),
        fact("Remark", remark),
        fact("Limits", limits),
    );
    view! {
        <dl class="grounds">{facts}</dl>
        {offer(&answer)}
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

/// The button that asks again, where that could give a better answer.
fn offer(answer: &Answer) -> impl IntoView + use<> {
    let session = Session::current();
    let bounds = answer.results.iter().flat_map(|result| &result.bounds);
    let is_cut_short =
        bounds.chain(&answer.conclusion.bounds).any(|it| it.reached && it.limit.is_some());
    let is_cancelled = answer.plan.iter().any(|step| step.status == PlanStatus::Cancelled);
    let verdict = answer.conclusion.verdict;
    let is_settled = verdict.is_against() || verdict.strength() == Strength::Proved;
    let has_failed = verdict == Verdict::NotCovered
        && answer.remark.is_none()
        && answer.conclusion.cause.is_none();
    move || {
        let entry =
            session.selected.get().filter(|it| !is_settled && !session.is_out_of_date(it))?;
        let further = Budget { queue: 64, ..Budget::default() };
        let (label, budget, hint) = if is_cut_short && entry.budget.states < further.states {
            let hint =
                format!("Up to {}. You can stop it at any time.", counted(further.states, "state"));
            ("Search further", further, hint)
        } else if is_cancelled || has_failed && !is_cut_short {
            ("Ask again", entry.budget, String::new())
        } else {
            return None;
        };
        Some(view! {
            <p class="offer">
                <button class="button" on:click=move |_| session.ask_again(&entry, budget)>
                    {label}
                </button>
                <span class="quiet">{hint}</span>
            </p>
        })
    }
}
