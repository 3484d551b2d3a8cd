//! The answer as a plain sentence, or how far the search for it has got.

use std::sync::Arc;

use assay_report::{Answer, Progress, Question};
use leptos::prelude::*;

use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::view::source_link::SourceLink;
use crate::wording::Tone;

#[component]
pub fn Headline(answer: Arc<Answer>) -> impl IntoView {
    let tone = Tone::of(&answer);
    let text = answer
        .progress
        .as_ref()
        .map_or_else(|| answer.conclusion.summary.clone(), progress);
    view! {
        <div class=format!("headline {}", tone.class())>
            <Sign tone />
            <h2>
                <Prose text />
            </h2>
            <p>
                <code class="quiet">{restated(&answer.question)}</code>
                <SourceLink location=answer.location.clone() />
            </p>
        </div>
    }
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
    let mut parts = vec![format!("{} {}", question.kind, question.subject)];
    parts.extend(question.property.clone());
    parts.extend(
        options
            .set
            .iter()
            .map(|(name, value)| format!("{name} = {value}")),
    );
    parts.extend(options.args.iter().cloned());
    if !options.events.is_empty() {
        parts.push(format!("events {}", options.events.join(", ")));
    }
    parts.join(" · ")
}
