//! Whether the user's text is safe in the browser's store.

use leptos::prelude::*;

use super::sign::Sign;
use crate::state::{Saving, Session, StoreFault};
use crate::wording::Tone;

#[component]
pub fn SavingStatus() -> impl IntoView {
    let autosave = Session::current().autosave;
    let words = Memo::new(move |_| match autosave.saving() {
        Saving::Needless => "",
        Saving::Saved => "Saved in this browser",
        Saving::Failed(_) => "Not saved",
    });
    view! { <span role="status" aria-label="Saving">{words}</span> }
}

/// It stays for as long as the fault does.
#[component]
pub fn SavingFault() -> impl IntoView {
    let session = Session::current();
    let saving = Memo::new(move |_| session.autosave.saving());
    move || {
        let Saving::Failed(fault) = saving.get() else {
            return None;
        };
        let cause = match fault {
            StoreFault::Full => {
                "This browser's store is full. Delete other saved work under Files, or download this."
            }
            StoreFault::Blocked => {
                "This browser blocks the site's store. Download it before you leave."
            }
        };
        Some(view! {
            <div class="notice tone-warn">
                <Sign tone=Tone::Warn />
                <p><strong>"Your work is not saved."</strong> " " {cause}</p>
                <button class="button" on:click=move |_| session.download_zip()>
                    "Download"
                </button>
            </div>
        })
    }
}
