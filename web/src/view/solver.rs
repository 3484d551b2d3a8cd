//! How far the solver's download has got.

use leptos::prelude::*;

#[component]
pub fn SolverProgress() -> impl IntoView {}
