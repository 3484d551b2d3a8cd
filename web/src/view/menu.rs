//! A button that opens a list. Escape, a click outside and a choice each close it.

use leptos::ev;
use leptos::html::{Details, Summary};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// A click on a `<button>` inside is a choice, unless it has the class `stays`.
#[component]
pub fn Menu(
    #[prop(into)] label: Signal<String>,
    /// Follows whether it is open.
    #[prop(optional)]
    is_open: RwSignal<bool>,
    children: Children,
) -> impl IntoView {
    let (menu, summary) = (NodeRef::<Details>::new(), NodeRef::<Summary>::new());
    let close = move || {
        if let (Some(menu), Some(summary)) = (menu.get_untracked(), summary.get_untracked()) {
            menu.set_open(false);
            _ = summary.focus();
        }
    };
    window_event_listener(ev::click, move |event| {
        let Some(menu) = menu.get_untracked().filter(|it| it.open()) else {
            return;
        };
        // The path still holds what the click has since taken out of the page.
        let path = event.composed_path();
        let is_choice = |it: wasm_bindgen::JsValue| {
            (it.dyn_ref::<web_sys::Element>())
                .is_some_and(|it| it.matches("button:not(.stays)") == Ok(true))
        };
        if !path.includes(&menu, 0) {
            menu.set_open(false);
        } else if path.iter().any(is_choice) {
            let has_focus = menu.matches(":focus-within") == Ok(true);
            if has_focus { close() } else { menu.set_open(false) }
        }
    });

    view! {
        <details
            class="menu"
            node_ref=menu
            on:toggle=move |_| is_open.set(menu.get_untracked().is_some_and(|it| it.open()))
            on:keydown=move |key| {
                if key.key() == "Escape" {
                    close()
                }
            }
        >
            <summary class="button" node_ref=summary>
                {label}
            </summary>
            {children()}
        </details>
    }
}
