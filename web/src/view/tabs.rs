//! One tab for each file of the model.

use leptos::ev::KeyboardEvent;
use leptos::html::{Button, Input};
use leptos::prelude::*;

use super::current_item::kept_in_view;
use super::editor::Outline;
use crate::state::Session;

#[component]
pub fn Tabs() -> impl IntoView {
    let project = Session::current().project;
    view! {
        <nav class="pane-bar tabs" aria-label="Files">
            <ul>
                <For each=move || project.ids() key=|id| *id children=|id| view! { <Tab id /> } />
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

#[component]
fn Tab(id: u32) -> impl IntoView {
    let Session { project, notices, .. } = Session::current();
    let name =
        Memo::new(move |_| project.with_file(id, |it| it.source.name.clone()).unwrap_or_default());
    let is_shown = Memo::new(move |_| project.shown() == id);
    let is_edited = move || project.with_file(id, |file| file.edited) == Some(true);

    let is_renaming = RwSignal::new(false);
    let (button, field) = (NodeRef::<Button>::new(), NodeRef::<Input>::new());
    Effect::new(move |was_renaming: Option<bool>| {
        match (is_renaming.get(), field.get(), button.get()) {
            (true, Some(field), _) => _ = (field.focus(), field.select()),
            (false, _, Some(button)) if was_renaming == Some(true) => _ = button.focus(),
            _ => {}
        }
        is_renaming.get()
    });
    let finish = move |typed: String| {
        if is_renaming.try_get_untracked() == Some(true) {
            is_renaming.set(false);
            project.rename(id, &typed).unwrap_or_else(|message| notices.post(message));
        }
    };
    let on_key = move |key: KeyboardEvent| match key.key().as_str() {
        "Enter" => {
            key.prevent_default();
            finish(event_target_value(&key));
        }
        "Escape" => is_renaming.set(false),
        _ => {}
    };

    view! {
        <li class="tab" class:shown=is_shown node_ref=kept_in_view(is_shown)>
            <button
                node_ref=button
                hidden=is_renaming
                title="Double-click or press F2 to rename"
                aria-current=move || is_shown.get().to_string()
                on:click=move |_| project.show(id)
                on:dblclick=move |_| is_renaming.set(true)
                on:keydown=move |key| is_renaming.set(key.key() == "F2")
            >
                {name}
                <Show when=is_edited>
                    <span class="edited">" edited"</span>
                </Show>
            </button>
            <Show when=move || is_renaming.get()>
                <input
                    class="field"
                    aria-label="File name"
                    node_ref=field
                    value=name
                    on:keydown=on_key
                    on:blur=move |event| finish(event_target_value(&event))
                />
            </Show>
            <button
                class="dismiss"
                aria-label=move || format!("Close {}", name.get())
                on:click=move |_| project.close(id)
            >
                "×"
            </button>
        </li>
    }
}
