//! How the checking stands, and the button that stops or resumes it.

use leptos::prelude::*;

use crate::state::{Entry, Session};
use crate::wording::Tone;

#[component]
pub fn Status() -> impl IntoView {
    let checker = Session::current().checker;
    let is_busy = Memo::new(move |_| checker.is_busy());
    let words = move || {
        if is_busy.get() {
            "Checking…".to_owned()
        } else if checker.is_interrupted() {
            "Stopped".to_owned()
        } else {
            tally(&checker.entries.read())
        }
    };
    // One button plays both parts, so that it keeps the focus.
    let toggle = move |_| match is_busy.get() {
        true => checker.stop(),
        false => checker.check_again(),
    };

    view! {
        <p class="status" role="status" aria-label="Checking">
            {words}
        </p>
        <Show when=move || is_busy.get() || checker.is_interrupted()>
            <button class="button" class:belated=is_busy on:click=toggle>
                {move || if is_busy.get() { "Stop" } else { "Check again" }}
            </button>
        </Show>
    }
}

fn tally(entries: &[Entry]) -> String {
    let mut phrases = vec![format!("{} asked", entries.len())];
    for (tone, words) in
        [(Tone::Fail, "failing"), (Tone::Warn, "with warnings"), (Tone::Open, "undecided")]
    {
        let number = entries.iter().filter(|it| Tone::of(&it.answer) == tone).count();
        if number > 0 {
            phrases.push(format!("{number} {words}"));
        }
    }
    phrases.join(" · ")
}
