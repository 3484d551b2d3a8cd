//! The console: expressions, questions and commands, a line at a time.

mod prompt;
mod reply;

use leptos::html::{Button, Div};
use leptos::prelude::*;

use crate::state::{self, Exchange, Session};
use prompt::Prompt;
use reply::Reply;

#[component]
pub fn Console() -> impl IntoView {
    let console = state::Console::new(Session::current());
    let (is_open, toggle) = (console.is_open, NodeRef::<Button>::new());
    Effect::new(move |was_open: Option<bool>| {
        if was_open == Some(true) && !is_open.get() {
            _ = toggle.get_untracked().map(|it| it.focus());
        }
        is_open.get()
    });

    view! {
        <section class="console" class:open=is_open aria-label="Console">
            <h2>
                <button
                    node_ref=toggle
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.update(|it| *it = !*it)
                >
                    "Console"
                </button>
            </h2>
            <Show when=move || is_open.get()>
                <Transcript console />
                <Prompt console />
            </Show>
        </section>
    }
}

#[component]
fn Transcript(console: state::Console) -> impl IntoView {
    let log = NodeRef::<Div>::new();
    Effect::new(move || {
        console.transcript.read().iter().for_each(|exchange| exchange.said.track());
        request_animation_frame(move || {
            if let Some(log) = log.try_get_untracked().flatten() {
                log.set_scroll_top(log.scroll_height());
            }
        });
    });
    let exchange = |Exchange { line, said, .. }| {
        view! {
            <div class="exchange">
                <p class="typed">{line}</p>
                <div class="said">{move || view! { <Reply said=said.get() /> }}</div>
            </div>
        }
    };

    view! {
        <div class="transcript" role="log" aria-label="Transcript" tabindex="0" node_ref=log>
            <p class="quiet">
                "Type an expression such as " <code>"2 [km] + 300 [m]"</code>
                ", a question such as " <code>"verify"</code> ", or " <code>"%help"</code> "."
            </p>
            <For each=move || console.transcript.get() key=|it| it.number children=exchange />
        </div>
    }
}
