//! The engines that were considered, in order: what became of each, and the bounds that it ran under.

use std::sync::Arc;

use assay_report::{Answer, Bound, EngineChoice, EngineResult, PlanStatus, PlanStep, counted};
use leptos::prelude::*;

use crate::advice::in_page_terms;
use crate::state::{Entry, Session};
use crate::view::prose::Prose;
use crate::wording::{grouped, pairing, spaced};

#[component]
pub fn Plan(answer: Arc<Answer>) -> impl IntoView {
    let session = Session::current();
    let has_spare = answer.plan.iter().any(|step| step.status == PlanStatus::NotNeeded);
    let second_opinion = move || {
        let entry = session.selected.get().filter(|it| has_spare && !session.is_out_of_date(it))?;
        let entry = Entry { engine: EngineChoice::All, ..entry };
        Some(view! {
            <p class="tools">
                <button class="link" on:click=move |_| session.ask_again(&entry, entry.budget)>
                    "Ask every engine"
                </button>
            </p>
        })
    };
    view! {
        <ol class="plan">{answer.plan.iter().map(|step| item(step, &answer)).collect_view()}</ol>
        {second_opinion}
    }
}

fn item(step: &PlanStep, answer: &Answer) -> impl IntoView + use<> {
    let result = answer.results.iter().find(|result| result.engine == step.engine);
    let effort = match step.status {
        PlanStatus::Running => running(&step.engine, answer).into_any(),
        _ => result.map(|it| it.stats.to_string()).into_any(),
    };
    let account = step.reason.clone().or_else(|| result.map(|it| standing(it, answer)));
    let account = account.map(|text| {
        view! {
            <p class="quiet">
                <Prose text=in_page_terms(&text) phrase=true />
            </p>
        }
    });
    view! {
        <li class=step.status.word()>
            <code>{step.engine.clone()}</code>
            " "
            <span class="stage">{spaced(step.status.word())}</span>
            " "
            <span class="quiet effort">{effort}</span>
            " "
            {account}
            " "
            {result.map(|it| bounds(&it.bounds))}
        </li>
    }
}

/// In short, where the answer's own standing says it in full.
fn standing(result: &EngineResult, answer: &Answer) -> String {
    match result.standing == answer.conclusion.standing {
        true => pairing(result.verdict),
        false => result.standing.clone(),
    }
}

/// How far an engine at work has got, and on how many workers.
fn running(engine: &str, answer: &Answer) -> impl IntoView + use<> {
    let (session, engine) = (Session::current(), Some(engine.to_owned()));
    // The answer's progress sums the parts of a shared search, and is of the first engine alone.
    let total = answer.progress.as_ref().filter(|it| it.engine == engine).map(|it| it.stats);
    move || {
        let mut jobs = session.checker.work_on(&session.selected.get()?);
        jobs.retain(|job| job.engine == engine);
        let stats = total.or(jobs.first().map(|job| job.stats)).unwrap_or_default().to_string();
        let stats = if stats.is_empty() { "starting".to_owned() } else { stats + " so far" };
        Some(match jobs.len() {
            0 | 1 => stats,
            workers => format!("{stats}, on {}", counted(workers, "worker")),
        })
    }
}

fn bounds(bounds: &[Bound]) -> impl IntoView + use<> {
    let bound = |Bound { name, limit, reached }: &Bound| {
        let limit = limit.map(|limit| format!(" {}", grouped(limit))).unwrap_or_default();
        let text = format!("{name}{limit}{}", if *reached { " (reached)" } else { "" });
        view! {
            <span class:reached=*reached>{text}</span>
            " "
        }
    };
    (!bounds.is_empty()).then(|| {
        view! {
            <p class="bounds">
                <span>"Bounds:"</span>
                " "
                {bounds.iter().map(bound).collect_view()}
            </p>
        }
    })
}
