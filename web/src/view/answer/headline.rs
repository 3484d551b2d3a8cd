//! The answer as a plain sentence, or how far the search for it has got.

use std::sync::Arc;

use assay_report::{Answer, Progress, Question};
use leptos::prelude::*;

use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::view::source_link::SourceLink;
use crate::wording::{Tone, asking, unqualified};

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
                    {asking(answer.question.kind)} " " <code>{restated(&answer.question)}</code>
                </span>
                <SourceLink location=answer.location.clone() />
            </p>
        </div>
    }
}

/// The line below has the subject's name in full.
fn summary(Answer { question, conclusion, .. }: &Answer) -> String {
    let names = question.property.iter().chain([&question.subject]);
    names.fold(conclusion.summary.clone(), |summary, name| {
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

fn restated(question: &Question) -> String {
    let options = &question.options;
    let mut parts = vec![match &question.property {
        Some(property) => format!("{} in {}", unqualified(property), question.subject),
        None => question.subject.clone(),
    }];
    parts.extend(options.set.iter().map(|(name, value)| format!("{name} = {value}")));
    parts.extend(options.args.iter().cloned());
    if !options.events.is_empty() {
        parts.push(format!("events {}", options.events.join(", ")));
    }
    parts.join(" · ")
}
