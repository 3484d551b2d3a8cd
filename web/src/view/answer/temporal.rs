//! What an answer about whole runs adds: runs that avoid a violation, what is stranded, and fairness.

use assay_report::temporal::{Assumption, Fairness, Stranded, Suggestion, Temporal};
use assay_report::{Answer, Ask, Request, counted};
use leptos::prelude::*;

use super::section;
use super::side_by_side::SideBySide;
use crate::state::Session;
use crate::view::prose::Prose;
use crate::wording::grouped;

pub fn sections(answer: &Answer) -> impl IntoView + use<> {
    let temporal = &answer.conclusion.temporal;
    let suggestions = (!temporal.suggestions.is_empty()).then(|| {
        view! {
            <p class="quiet">
                "The witness puts something off for ever. If the real system would not, assume so:"
            </p>
            <ul class="suggestions">{temporal.suggestions.iter().map(suggestion).collect_view()}</ul>
        }
    });
    (
        section("No way back", temporal.stranded.as_ref().map(stranded)),
        section("Is this run fair?", suggestions),
    )
}

/// Whether the run that avoids a violation only rests at the start, and so has nothing to show.
pub fn is_avoided_by_resting(temporal: &Temporal) -> bool {
    temporal.contrast.as_ref().is_some_and(|run| run.length() == 0)
}

/// The witness beside a run that avoids the violation.
pub fn contrast(answer: &Answer) -> Option<AnyView> {
    let conclusion = &answer.conclusion;
    let (witness, contrast) = (conclusion.witness.clone()?, conclusion.temporal.contrast.clone()?);
    if is_avoided_by_resting(&conclusion.temporal) {
        return None;
    }
    let avoiding = match contrast.loop_start {
        Some(_) => "This run never does",
        None => "This run comes to rest, and never does",
    };
    let runs = [("This run violates it", witness), (avoiding, *contrast)];
    Some(
        view! { <SideBySide runs=runs.map(|(heading, run)| (heading.into_any(), run)) /> }
            .into_any(),
    )
}

fn stranded(Stranded { configurations, trapped, states }: &Stranded) -> impl IntoView + use<> {
    let mut text =
        format!("there is no way back from {}", counted(configurations, "configuration"));
    if *trapped > 0 {
        text += &format!(", with {} in a trap", grouped(*trapped));
    }
    if !states.is_empty() {
        text += &format!(". Active there: `{}`", states.join("`, `"));
    }
    view! {
        <p>
            <Prose text />
        </p>
    }
}

fn suggestion(suggestion: &Suggestion) -> impl IntoView + use<> {
    let session = Session::current();
    let Suggestion { starved, fair, fairness, suffices } = suggestion.clone();
    let assumption = Assumption { fair: fair.join("; "), fairness };
    let text = format!(
        "{fairness} fairness to `{starved}`: {}. {}",
        meaning(fairness),
        if suffices { "Then the property holds" } else { "It rules out this run" },
    );
    let assume = move |_| {
        let Some(entry) = session.selected.get() else { return };
        let mut question = entry.answer.question.clone();
        question.options.temporal.fair = fair.clone();
        question.options.temporal.fairness = Some(fairness);
        let (ask, engine, budget) = (Ask::Questions(vec![question]), entry.engine, entry.budget);
        session.pose(Request { ask, engine, budget, replay: None });
    };
    let write = move |_| {
        if let Some(entry) = session.selected.get() {
            session.add_member(entry.key.0.subject, assumption.annotation());
        }
    };
    view! {
        <li>
            <p>
                <Prose text />
            </p>
            <p class="offer">
                <button class="button" on:click=assume>
                    "Assume it"
                </button>
                <button class="link" on:click=write>
                    "Write it into the model"
                </button>
            </p>
        </li>
    }
}

fn meaning(fairness: Fairness) -> &'static str {
    match fairness {
        Fairness::Weak => "what stays possible happens in the end",
        Fairness::Strong => "what is possible again and again happens in the end",
    }
}
