//! A place in the text, which a click reveals.

use assay_report::Location;
use leptos::prelude::*;

use crate::state::Session;

#[component]
pub fn SourceLink(location: Option<Location>) -> impl IntoView {
    let project = Session::current().project;
    location.map(|location| {
        let place = format!("{}:{}", location.file, location.line);
        view! {
            <button
                class="source-link"
                disabled=!project.contains(&location)
                title="Show in the text"
                on:click=move |_| project.reveal(location.clone(), false)
            >
                {place}
            </button>
        }
    })
}
