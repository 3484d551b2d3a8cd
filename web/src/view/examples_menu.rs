//! The menu of examples.

use leptos::ev;
use leptos::html::Details;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::examples::{EXAMPLES, Example};
use crate::state::Session;

#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let session = Session::current();
    let menu = NodeRef::<Details>::new();
    let summary = NodeRef::<leptos::html::Summary>::new();
    let close = move || {
        if let (Some(menu), Some(summary)) = (menu.get_untracked(), summary.get_untracked()) {
            menu.set_open(false);
            _ = summary.focus();
        }
    };
    window_event_listener(ev::click, move |event| {
        let clicked = event.target().and_then(|target| target.dyn_into().ok());
        if let Some(menu) = menu.get_untracked().filter(|it| !it.contains(clicked.as_ref())) {
            menu.set_open(false);
        }
    });
    let item = move |example: &'static Example| {
        let open = move |_| {
            session.open_example(example);
            close();
        };
        view! {
            <li>
                <button on:click=open>
                    <span>{example.title}</span>
                    <span class="quiet">{example.lesson}</span>
                </button>
            </li>
        }
    };

    view! {
        <details
            class="menu"
            node_ref=menu
            on:keydown=move |key| {
                if key.key() == "Escape" {
                    close()
                }
            }
        >
            <summary class="button" node_ref=summary>
                "Examples"
            </summary>
            <ul>{EXAMPLES.iter().map(item).collect_view()}</ul>
        </details>
    }
}
