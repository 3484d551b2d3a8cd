//! The name, and the ways in and out: examples, files and links.

use leptos::prelude::*;

use super::examples_menu::ExamplesMenu;
use super::export_menu::ExportMenu;
use super::files_menu::FilesMenu;
use super::share::{OpenInFull, ShareButton, SharedLink};
use super::tools::ToolsMenu;
use crate::state::Session;

#[component]
pub fn TopBar() -> impl IntoView {
    let shared = RwSignal::new(None);
    let commands = match Session::current().is_embedded {
        true => view! { <OpenInFull /> }.into_any(),
        false => view! {
            <ExamplesMenu />
            <FilesMenu />
            <ExportMenu />
            <ToolsMenu />
            <ShareButton shared />
        }
        .into_any(),
    };

    view! {
        <div class="top-bar">
            <h1>"Assay"</h1>
            <p class="tagline">"Run, explore and check SysML v2 models"</p>
            {commands}
        </div>
        <SharedLink shared />
    }
}
