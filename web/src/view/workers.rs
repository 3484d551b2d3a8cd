//! The setting of how many jobs run at once.

use leptos::prelude::*;

#[component]
pub fn WorkerCount() -> impl IntoView {}
