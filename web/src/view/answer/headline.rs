//! The answer as a plain sentence, or how far the search for it has got.

use std::sync::Arc;

use assay_report::temporal::PropertyPattern;
use assay_report::{Answer, Conclusion, Progress, Question};
use leptos::prelude::*;

use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::view::source_link::SourceLink;
use crate::wording::{Tone, asked, qualifiers, unqualified};

#[component]
pub fn Headline(answer: Arc<Answer>) -> impl IntoView {
    let tone = Tone::of(&answer);
    let text = answer.progress.as_ref().map_or_else(|| summary(&answer), progress);
    view! {
        <div class=format!("headline {}", tone.class())>
            <Sign tone />
            <h2>
                <Prose text />
            </h2>
            <p>
                <span class="quiet">
                    {asked(&answer.question)} " " <code>{restated(&answer.question)}</code>
                </span>
                <SourceLink location=answer.location.clone() />
            </p>
        </div>
    }
}

/// The line below has the subject's name in full.
fn summary(Answer { question, conclusion, .. }: &Answer) -> String {
    let names = question.property.iter().chain([&question.subject]);
    names.fold(conclusion.summary.clone() + &proviso(conclusion), |summary, name| {
        summary.replace(&format!("`{name}`"), &format!("`{}`", unqualified(name)))
    })
}

fn progress(Progress { engine, stats }: &Progress) -> String {
    match (engine, stats.to_string()) {
        (None, _) => "waiting for a free worker".to_owned(),
        (Some(engine), effort) if effort.is_empty() => format!("`{engine}` is starting"),
        (Some(engine), effort) => format!("`{engine}` is searching: {effort} so far"),
    }
}

/// A verdict that assumes fairness says so on its own line, unless its sentence has.
fn proviso(conclusion: &Conclusion) -> String {
    let assumed = conclusion.temporal.fairness.iter();
    let unsaid = assumed.filter(|it| !conclusion.summary.contains(&it.fair));
    let unsaid =
        Vec::from_iter(unsaid.map(|it| format!("{} fairness to `{}`", it.fairness, it.fair)));
    if unsaid.is_empty() { String::new() } else { format!(", assuming {}", unsaid.join(" and ")) }
}

fn restated(question: &Question) -> String {
    let topic = match &question.property {
        Some(property) if !PropertyPattern::is_meant_by(property) => {
            format!("{} in {}", unqualified(property), question.subject)
        }
        _ => question.subject.clone(),
    };
    [vec![topic], qualifiers(question)].concat().join(" · ")
}
