//! The tools that the user has picked from disk. Nothing else registers one.

use assay_report::protocol::ToolModule;
use leptos::html::Input;
use leptos::prelude::*;

use super::menu::Menu;
use crate::glue;
use crate::state::Session;

#[component]
pub fn ToolsMenu() -> impl IntoView {
    let session = Session::current();
    let (checker, picker) = (session.checker, NodeRef::<Input>::new());
    let add_picked = move |event| {
        let picker: web_sys::HtmlInputElement = event_target(&event);
        let list = picker.files().into_iter();
        let files = list.flat_map(|it| (0..it.length()).filter_map(move |at| it.get(at)));
        leptos::task::spawn_local(add(session, files.collect()));
        // Otherwise picking the same file again would be no change.
        picker.set_value("");
    };
    let item = move |ToolModule { name, version, file, .. }| {
        let (label, removed) = (format!("Remove {name}"), name.clone());
        let remove = move |_| checker.change_tools(|tools| tools.retain(|it| it.name != removed));
        view! {
            <li class="tool">
                <p>
                    <b>{name}</b> " " {version} " " <code class="quiet">{file}</code>
                </p>
                <button class="dismiss" aria-label=label on:click=remove>
                    "×"
                </button>
            </li>
        }
    };
    let title = move || match checker.tools().len() {
        0 => "Tools".to_owned(),
        count => format!("Tools ({count})"),
    };

    view! {
        <Menu label=Signal::derive(title)>
            <ul class="tool-list" aria-label="Tools">
                {move || checker.tools().into_iter().map(item).collect_view()}
                <li>
                    <button on:click=move |_| _ = picker.get().map(|it| it.click())>
                        <span>"Add a tool…"</span>
                        <span class="quiet">
                            "A JavaScript module that answers a " <code>"ToolExecution"</code>
                            ". It exports " <code>"toolName"</code>
                            " and a default function, and is kept until you leave this page."
                        </span>
                    </button>
                    <input
                        node_ref=picker
                        type="file"
                        accept=".js,.mjs"
                        multiple
                        hidden
                        on:change=add_picked
                    />
                </li>
            </ul>
        </Menu>
    }
}

/// A tool takes the place of an earlier one of its name.
async fn add(Session { checker, notices, .. }: Session, files: Vec<web_sys::File>) {
    for file in files {
        let read = glue::read_tool(&file).await.map_err(glue::message_of).and_then(|module| {
            serde_wasm_bindgen::from_value::<ToolModule>(module).map_err(|it| it.to_string())
        });
        match read {
            Ok(module) => checker.change_tools(|tools| {
                tools.retain(|tool| tool.name != module.name);
                tools.push(module);
            }),
            Err(reason) => notices.post(format!("`{}` is no tool: {reason}", file.name())),
        }
    }
}
