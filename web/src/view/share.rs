//! Making a link, and showing it for when the clipboard cannot be used.

use assay_report::counted;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::sign::Sign;
use crate::state::Session;
use crate::wording::Tone;

#[derive(Clone, PartialEq)]
pub struct Shared {
    url: String,
    /// Of the text that it holds.
    revision: u32,
    is_copied: bool,
}

#[component]
pub fn ShareButton(shared: RwSignal<Option<Shared>>) -> impl IntoView {
    let session = Session::current();
    let share = move |_| match session.link() {
        Err(error) => session.notices.post(error),
        Ok(url) => {
            let revision = session.project.revision();
            // A page on plain HTTP has no clipboard.
            let clipboard = window().navigator().clipboard();
            let copying = (!clipboard.is_undefined()).then(|| clipboard.write_text(&url));
            leptos::task::spawn_local(async move {
                let is_copied = match copying {
                    Some(copying) => JsFuture::from(copying).await.is_ok(),
                    None => false,
                };
                shared.set(Some(Shared { url, revision, is_copied }));
            });
        }
    };
    view! {
        <button class="button primary" on:click=share>
            "Share"
        </button>
    }
}

#[component]
pub fn SharedLink(shared: RwSignal<Option<Shared>>) -> impl IntoView {
    let project = Session::current().project;
    let banner = move |link: Shared| {
        let lead = if link.is_copied { "Link copied" } else { "Copy this link" };
        let length = counted(link.url.len(), "character");
        view! {
            <div class="notice tone-plain">
                <Sign tone=Tone::Plain />
                <span>{format!("{lead} ({length})")}</span>
                <input
                    class="field"
                    readonly
                    aria-label="Link"
                    prop:value=link.url
                    on:focus:target=|event| event.target().select()
                />
                <button class="dismiss" aria-label="Dismiss" on:click=move |_| shared.set(None)>
                    "×"
                </button>
            </div>
        }
    };
    let current = move || shared.get().filter(|link| link.revision == project.revision());
    view! { <div role="status">{move || current().map(banner)}</div> }
}
