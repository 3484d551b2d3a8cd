//! A button that saves text as a file.

use leptos::prelude::*;

use crate::saving::save_file;
use crate::state::Session;
use crate::wording::unqualified;

#[component]
pub fn SaveButton(
    label: &'static str,
    /// The file is named by the selected question's subject, and then this, such as `.csv`.
    ending: &'static str,
    /// Made only at a click. An error becomes a notice.
    #[prop(into)]
    content: Callback<(), Result<String, String>>,
) -> impl IntoView {
    let session = Session::current();
    let save = move |_| {
        let subject = session.selected.get().map(|it| it.key.0.subject).unwrap_or_default();
        let stem = unqualified(&subject).replace(|it: char| !it.is_alphanumeric(), "_");
        match content.run(()) {
            Ok(text) => save_file(&format!("{stem}{ending}"), &text.into()),
            Err(reason) => session.notices.post(reason),
        }
    };
    view! {
        <button class="link" on:click=save>
            {label}
        </button>
    }
}
