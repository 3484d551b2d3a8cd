//! A button that shows or hides a run.

use leptos::prelude::*;

#[component]
pub fn Opener(is_open: RwSignal<bool>, label: String) -> impl IntoView {
    view! {
        <button
            class="opener"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
        >
            {label}
        </button>
    }
}
