//! One tab for each file of the model.

use leptos::prelude::*;

use super::current_item::kept_in_view;
use super::editor::Outline;
use crate::state::Session;

#[component]
pub fn Tabs() -> impl IntoView {
    let project = Session::current().project;
    let tab = move |id| {
        let name = untrack(|| project.with_file(id, |file| file.source.name.clone()));
        let name = name.unwrap_or_default();
        let is_shown = Memo::new(move |_| project.shown() == id);
        let is_edited = move || project.with_file(id, |file| file.edited) == Some(true);
        let close = format!("Close {name}");
        view! {
            <li class="tab" class:shown=is_shown node_ref=kept_in_view(is_shown)>
                <button
                    aria-current=move || is_shown.get().to_string()
                    on:click=move |_| project.show(id)
                >
                    {name}
                    <Show when=is_edited>
                        <span class="edited">" edited"</span>
                    </Show>
                </button>
                <button class="dismiss" aria-label=close on:click=move |_| project.close(id)>
                    "×"
                </button>
            </li>
        }
    };

    view! {
        <nav class="pane-bar tabs" aria-label="Files">
            <ul>
                <For each=move || project.ids() key=|id| *id children=tab />
            </ul>
            <button
                class="dismiss"
                aria-label="New file"
                title="New file"
                on:click=move |_| project.add_empty()
            >
                "+"
            </button>
            <Outline />
        </nav>
    }
}
