//! The answer as a plain sentence, or how far the search for it has got.

use std::sync::Arc;

use assay_report::temporal::PropertyPattern;
use assay_report::{Answer, Progress, Question};
use leptos::prelude::*;

use crate::advice::in_page_terms;
use crate::state::Session;
use crate::view::diagram::has_graph;
use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::view::source_link::SourceLink;
use crate::wording::{Tone, asked, qualifiers, sentence, unqualified};

#[component]
pub fn Headline(answer: Arc<Answer>) -> impl IntoView {
    let tone = Tone::of(&answer);
    let text = answer.progress.as_ref().map_or_else(|| summary(&answer), progress);
    let session = Session::current();
    let step = view! {
        <button class="link" on:click=move |_| session.step_through(None)>
            "Run it by hand"
        </button>
    };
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
                {has_graph(&answer).then_some(step)}
                <SourceLink location=answer.location.clone() />
            </p>
        </div>
    }
}

/// The line below has the subject's name in full. A pattern is said in English.
fn summary(Answer { question, conclusion, .. }: &Answer) -> String {
    let shorter = |name: &str| match name.parse::<PropertyPattern>() {
        Ok(pattern) => format!("“{}”", sentence(&pattern.sentence()).trim_end_matches('.')),
        Err(_) => format!("`{}`", unqualified(name)),
    };
    let names =
        question.property.iter().chain([&question.subject]).chain(&question.options.design.parent);
    let summary = names.fold(in_page_terms(&conclusion.summary), |summary, name| {
        summary.replace(&format!("`{name}`"), &shorter(name))
    });
    summary.replace(&format!("” of {}", shorter(&question.subject)), "”")
}

fn progress(Progress { engine, stats }: &Progress) -> String {
    match (engine, stats.to_string()) {
        (None, _) => "waiting for a free worker".to_owned(),
        (Some(engine), effort) if effort.is_empty() => format!("`{engine}` is starting"),
        (Some(engine), effort) => format!("`{engine}` is searching: {effort} so far"),
    }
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
