//! The model's errors and warnings. Each leads to its place.

use assay_report::editing::Fix;
use assay_report::{Diagnostic, Severity, counted};
use leptos::prelude::*;

use super::prose::Prose;
use super::sign::Sign;
use crate::state::Session;
use crate::wording::Tone;

const MOST_LISTED: usize = 200;

#[component]
pub fn Problems() -> impl IntoView {
    let session @ Session { checker, .. } = Session::current();
    let diagnostics = Memo::new(move |_| checker.reading.read().diagnostics.clone());
    move || {
        let mut diagnostics = diagnostics.get();
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        let heading = tally(&diagnostics);
        let unlisted = diagnostics.len().saturating_sub(MOST_LISTED);
        diagnostics.truncate(MOST_LISTED);
        (!diagnostics.is_empty()).then(|| {
            view! {
                <section class="problems" aria-label="Problems">
                    <div class="problems-bar">
                        <h2>{heading}</h2>
                        <FixAll />
                    </div>
                    <ul>{diagnostics.into_iter().map(|it| problem(it, session)).collect_view()}</ul>
                    {(unlisted > 0)
                        .then(|| view! { <p class="quiet">{format!("And {unlisted} more.")}</p> })}
                </section>
            }
        })
    }
}

#[component]
fn FixAll() -> impl IntoView {
    let Session { project, services, .. } = Session::current();
    let fixes = Memo::new(move |_| services.safe_fixes());
    view! {
        <button
            class="button fix"
            title="Writes the standard form of each spelling. The meaning stays as it is."
            hidden=move || fixes.read().len() < 2
            disabled=move || !services.are_fixes_current()
            on:click=move |_| project.apply(Fix::safe_edits(fixes.get().iter()))
        >
            {move || format!("Fix {} in this file", counted(fixes.read().len(), "spelling"))}
        </button>
    }
}

fn noun(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

/// As in `1 error, 2 warnings`, for diagnostics in order of severity.
fn tally(diagnostics: &[Diagnostic]) -> String {
    let groups = diagnostics.chunk_by(|one, other| one.severity == other.severity);
    let counts: Vec<_> = groups.map(|it| counted(it.len(), noun(it[0].severity))).collect();
    counts.join(", ")
}

fn problem(diagnostic: Diagnostic, Session { project, services, .. }: Session) -> impl IntoView {
    let fixable = diagnostic.clone();
    let fix = Memo::new(move |_| services.fix_for(&fixable));
    let fix_button = move |Fix { title, edits, .. }| {
        view! {
            <button
                class="button fix"
                disabled=move || !services.are_fixes_current()
                on:click=move |_| project.apply(edits.clone())
            >
                <Prose text=title phrase=true />
            </button>
        }
    };
    let tone = Tone::from(diagnostic.severity);
    let place = diagnostic.location.as_ref().map(ToString::to_string);
    let jump = move |_| {
        if let Some(location) = diagnostic.location.clone() {
            project.reveal(location, true);
        }
    };
    view! {
        <li>
            <button class=format!("problem {}", tone.class()) on:click=jump>
                <Sign tone />
                <span class="message">
                    <span class="unseen">{noun(diagnostic.severity)} ": "</span>
                    <Prose text=diagnostic.message />
                    {diagnostic
                        .help
                        .map(|text| {
                            view! {
                                <span class="quiet">
                                    <Prose text />
                                </span>
                            }
                        })}
                </span>
                <code>{place}</code>
            </button>
            {move || fix.get().map(fix_button)}
        </li>
    }
}
