//! The tools that the user has picked from disk.

use leptos::prelude::*;

#[component]
pub fn ToolsMenu() -> impl IntoView {}
