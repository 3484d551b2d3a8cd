//! The line being typed. The arrow keys bring back earlier ones.

use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Input;
use leptos::prelude::*;

use crate::state::Console;

#[component]
pub fn Prompt(console: Console) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    input.on_load(|input| _ = input.focus());
    let (text, draft) = (RwSignal::new(String::new()), StoredValue::new(String::new()));
    // With 0, the line is the draft.
    let lines_back = StoredValue::new(0_usize);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let line = std::mem::take(&mut *text.write());
        lines_back.set_value(0);
        if !line.trim().is_empty() {
            console.enter(line);
        }
    };
    let recall = move |key: KeyboardEvent| {
        let (history, from) = (console.history.read_value(), lines_back.get_value());
        let to = match key.key().as_str() {
            "ArrowUp" => history.len().min(from + 1),
            "ArrowDown" => from.saturating_sub(1),
            _ => return,
        };
        key.prevent_default();
        if from == 0 {
            draft.set_value(text.get());
        }
        lines_back.set_value(to);
        text.set(history.get(history.len() - to).cloned().unwrap_or_else(|| draft.get_value()));
    };

    view! {
        <form class="prompt" on:submit=submit>
            <input
                node_ref=input
                aria-label="Console line"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                bind:value=text
                on:keydown=recall
            />
        </form>
    }
}
