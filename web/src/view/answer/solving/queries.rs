//! Saves what was put to the solver. Answers do not carry that, so the question is asked again.

use assay_report::{Answer, Budget, PlanStatus, PlanStep, Report, Request, smtlib};
use leptos::prelude::*;

use crate::saving::save_file;
use crate::state::{Entry, Session};

const ENGINES: [&str; 3] = ["prove", "smt", "solve"];
const MOST_KIB: u32 = 32 * 1024;

#[component]
pub fn QueriesButton(answer: std::sync::Arc<Answer>) -> impl IntoView {
    let session = Session::current();
    let has_run =
        |step: &PlanStep| matches!(step.status, PlanStatus::Answered | PlanStatus::NotCovered);
    let has_queries =
        answer.plan.iter().any(|it| ENGINES.contains(&it.engine.as_str()) && has_run(it));
    let is_waiting = RwSignal::new(false);
    let save = move |report: Option<Report>| {
        is_waiting.try_set(false);
        match report.map(|it| smtlib(&it.answers)) {
            Some(Some(script)) => save_file("queries.smt2", &script.into()),
            Some(None) => {
                session.notices.post("this answer needed no query, so there is none to save")
            }
            None => session.notices.post("nothing was saved, as the question was interrupted"),
        }
    };
    let ask = move |_| {
        if let Some(Entry { answer, engine, budget, .. }) = session.selected.get() {
            let budget = Budget { smtlib: MOST_KIB, ..budget };
            is_waiting.set(true);
            session
                .checker
                .consult(Request { engine, budget, ..Request::of(answer.question.clone()) }, save);
        }
    };
    has_queries.then(|| {
        view! {
            <p class="tools">
                <button class="link" disabled=is_waiting on:click=ask>
                    "Save the queries as SMT-LIB"
                </button>
            </p>
        }
    })
}
