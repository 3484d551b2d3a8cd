//! The name, and the ways in and out: examples, files and links.

use leptos::html::Input;
use leptos::prelude::*;

use super::examples_menu::ExamplesMenu;
use super::share::{ShareButton, SharedLink};
use super::tools::ToolsMenu;
use crate::state::Session;

#[component]
pub fn TopBar() -> impl IntoView {
    let session = Session::current();
    let picker = NodeRef::<Input>::new();
    let open_picked = move |event| {
        let picker: web_sys::HtmlInputElement = event_target(&event);
        if let Some(files) = picker.files() {
            session.open_files(files);
        }
        // Otherwise picking the same file again would be no change.
        picker.set_value("");
    };
    let shared = RwSignal::new(None);

    view! {
        <div class="top-bar">
            <h1>"Assay"</h1>
            <p class="tagline">"Run, explore and check SysML v2 models"</p>
            <ExamplesMenu />
            <button class="button" on:click=move |_| _ = picker.get().map(|it| it.click())>
                "Open files…"
            </button>
            <input node_ref=picker type="file" multiple hidden on:change=open_picked />
            <ToolsMenu />
            <ShareButton shared />
        </div>
        <SharedLink shared />
    }
}
