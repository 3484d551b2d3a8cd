//! What the console says to one line.

use std::sync::Arc;

use assay_report::console::{mistake_in, value_of};
use assay_report::protocol::Packed;
use assay_report::{Answer, Diagnostic, Report, Severity};
use leptos::prelude::*;

use crate::saving::save_file;
use crate::state::{Said, Session};
use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::wording::Tone;

#[component]
pub fn Reply(said: Said) -> impl IntoView {
    match said {
        Said::Working => signed(Tone::Working, "Working…"),
        Said::Text(text) => view! { <pre>{text}</pre> }.into_any(),
        Said::Error(message) => error(message),
        Said::Report(report) => match (value_of(&report), mistake_in(&report)) {
            (Some(value), _) => view! { <pre>{value.to_string()}</pre> }.into_any(),
            (_, Some(mistake)) if report.answers.len() <= 1 => error(mistake),
            _ => whole(report),
        },
    }
}

fn signed(tone: Tone, content: impl IntoView + 'static) -> AnyView {
    view! {
        <div class=format!("signed {}", tone.class())>
            <Sign tone />
            <div>{content}</div>
        </div>
    }
    .into_any()
}

fn error(message: String) -> AnyView {
    signed(Tone::Fail, view! { <pre>{message.trim_end().to_owned()}</pre> })
}

/// The list of problems has the model's own, so they are named here only for want of an answer.
fn whole(report: Arc<Report>) -> AnyView {
    let is_told = |it: &&Diagnostic| {
        report.answers.is_empty() || it.severity == Severity::Error && it.location.is_none()
    };
    let problems: Vec<_> = report.diagnostics.iter().filter(is_told).map(problem).collect();
    let answers: Vec<_> = report.answers.iter().map(answer).collect();
    let is_clean = problems.is_empty() && answers.is_empty();
    let save = move |_| save_file("report.json", &String::from(Packed::of(&report)).into());
    view! {
        {(problems, answers, is_clean.then(|| signed(Tone::Pass, "No problems.")))}
        <button class="link" on:click=save>
            "Save the report"
        </button>
    }
    .into_any()
}

fn problem(diagnostic: &Diagnostic) -> AnyView {
    signed(diagnostic.severity.into(), view! { <Prose text=diagnostic.message.clone() /> })
}

/// While the answer is on the list, a button leads to its evidence.
fn answer(answer: &Answer) -> AnyView {
    let (session, question) = (Session::current(), answer.question.clone());
    let listed = Memo::new(move |_| {
        session.checker.entries.read().iter().find(|it| it.key.0 == question).cloned()
    });
    let show = move |_| listed.get().into_iter().for_each(|entry| session.select(&entry));
    let (summary, standing) =
        (answer.conclusion.summary.clone(), answer.conclusion.standing.clone());
    let content = view! {
        <p>
            <Prose text=summary />
            " "
            <Show when=move || listed.read().is_some()>
                <button class="link" on:click=show>
                    "Show"
                </button>
            </Show>
        </p>
        <p class="quiet">
            <Prose text=standing phrase=true />
        </p>
    };
    signed(Tone::of(answer), content)
}
