//! The menu of examples, by theme.

use leptos::prelude::*;

use super::menu::Menu;
use crate::examples::{EXAMPLES, Example};
use crate::state::Session;

#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let session = Session::current();
    let item = move |example: &'static Example| {
        view! {
            <li>
                <button on:click=move |_| session.open_example(example)>
                    <span>{example.title}</span>
                    <span class="quiet">{example.lesson}</span>
                </button>
            </li>
        }
    };
    let group = move |examples: &'static [Example]| {
        let theme = examples[0].theme;
        view! {
            <li>
                <p class="theme">{theme}</p>
                <ul aria-label=theme>{examples.iter().map(item).collect_view()}</ul>
            </li>
        }
    };
    let groups = EXAMPLES.chunk_by(|one, next| one.theme == next.theme).map(group).collect_view();

    view! {
        <Menu label="Examples">
            // Firefox would make a list that scrolls a tab stop of its own.
            <ul class="examples-menu" tabindex="-1">{groups}</ul>
        </Menu>
    }
}
