//! The menu of examples.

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

    view! {
        <Menu label="Examples">
            <ul>{EXAMPLES.iter().map(item).collect_view()}</ul>
        </Menu>
    }
}
