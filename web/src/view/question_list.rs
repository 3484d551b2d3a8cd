//! The questions, each with its verdict.

use assay_report::{Question, Strength};
use leptos::prelude::*;

use super::current_item::kept_in_view;
use super::prose::Prose;
use super::sign::Sign;
use crate::state::{Entry, Session};
use crate::wording::{Tone, asked, gist, pattern_of, qualifiers, unqualified};

#[component]
pub fn QuestionList() -> impl IntoView {
    let session = Session::current();
    let entries = session.checker.entries;
    // Rows are kept by position, so that one which has the focus outlives a new answer.
    let row = move |position: usize| {
        let entry = Memo::new(move |last: Option<&Entry>| {
            let entries = entries.read();
            entries.get(position).or(last).expect("a row starts with an entry").clone()
        });
        // Read now, while the position is sure to be in the list.
        entry.with_untracked(|_| ());
        let is_selected = Memo::new(move |_| {
            let selected = session.selected.read();
            selected.as_ref().is_some_and(|it| it.key == entry.read().key)
        });
        let remove = move |serial| {
            view! {
                <button
                    class="dismiss"
                    aria-label="Remove this question"
                    on:click=move |_| session.checker.withdraw(serial)
                >
                    "×"
                </button>
            }
        };
        view! {
            <li
                node_ref=kept_in_view(is_selected)
                class:selected=is_selected
                class:out-of-date=move || session.is_out_of_date(&entry.read())
            >
                <button
                    class="question"
                    aria-current=move || is_selected.get().to_string()
                    on:click=move |_| session.select(&entry.get())
                >
                    {move || cells(&entry.read())}
                </button>
                {move || entry.read().added_by.map(remove)}
            </li>
        }
    };
    let length = Memo::new(move |_| entries.read().len());

    view! {
        <ul class="questions" aria-label="Questions">
            <For each=move || 0..length.get() key=|position| *position children=row />
        </ul>
    }
}

fn cells(Entry { answer, .. }: &Entry) -> impl IntoView + use<> {
    let tone = Tone::of(answer);
    let strength = Some(answer.conclusion.verdict.strength())
        .filter(|it| *it != Strength::NotCovered && answer.progress.is_none());
    let about = [vec![answer.question.subject.clone()], qualifiers(&answer.question)].concat();
    view! {
        <span class=format!("verdict {}", tone.class())>
            <Sign tone />
            {gist(answer)}
        </span>
        " "
        <span class="asked">
            {title(&answer.question)} " "
            <code class="quiet">{about.join(" · ")}</code>
        </span>
        " "
        <span class="strength quiet">{strength.map(Strength::word)}</span>
    }
}

fn title(question: &Question) -> AnyView {
    let property = question.property.as_ref().filter(|_| question.options.replay.is_empty());
    match (property, pattern_of(question)) {
        (None, _) => asked(question).into_any(),
        (_, Some(pattern)) => view! { <Prose text=pattern.sentence() /> }.into_any(),
        (Some(property), None) => {
            view! { <code>{unqualified(property).to_owned()}</code> }.into_any()
        }
    }
}
