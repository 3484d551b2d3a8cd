//! The console: expressions, questions and commands, a line at a time.

use leptos::prelude::*;

#[component]
pub fn Console() -> impl IntoView {}
