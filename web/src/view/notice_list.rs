//! What went wrong outside the model, and the edited text that was set aside.

use leptos::prelude::*;

use super::prose::Prose;
use super::saving_status::SavingFault;
use super::sign::Sign;
use crate::state::{Notice, Saving, Session, Shelved};
use crate::wording::Tone;

#[component]
pub fn NoticeList() -> impl IntoView {
    let session @ Session { notices, project, .. } = Session::current();
    let notice = move |notice: Notice| {
        view! {
            <div class="notice tone-fail">
                <Sign tone=Tone::Fail />
                <p>
                    <Prose text=notice.0.clone() />
                </p>
                <button
                    class="dismiss"
                    aria-label="Dismiss"
                    on:click=move |_| notices.dismiss(&notice)
                >
                    "×"
                </button>
            </div>
        }
    };

    view! {
        <div role="alert">
            <For each=move || notices.all() key=Notice::clone children=notice />
            <SavingFault />
        </div>
        <div role="status">
            <For each=move || project.shelf() key=|it| it.id children=move |it| shelved(session, it) />
        </div>
    }
}

fn shelved(session: Session, shelved: Shelved) -> impl IntoView {
    let edited = shelved.files.iter().filter(|file| file.edited);
    let names: Vec<_> = edited.map(|file| file.source.name.as_str()).collect();
    let (id, names) = (shelved.id, names.join(", "));
    let is_saved = Memo::new(move |_| {
        !session.is_embedded && !matches!(session.autosave.saving(), Saving::Failed(_))
    });
    let either = move |saved, unsaved| move || if is_saved.get() { saved } else { unsaved };
    let tone = move || if is_saved.get() { Tone::Plain } else { Tone::Warn };
    view! {
        <div class=move || format!("notice {}", tone().class())>
            {move || view! { <Sign tone=tone() /> }}
            <p>
                "Your edits to " <code>{names}</code> " are set aside, "
                {either("and kept under Files.", "for as long as this tab is open.")}
            </p>
            <button class="button" on:click=move |_| session.bring_back(&shelved)>
                "Bring back"
            </button>
            <button
                class=either("dismiss", "button")
                aria-label=either("Dismiss", "Discard")
                on:click=move |_| session.autosave.unshelve(id)
            >
                {either("×", "Discard")}
            </button>
        </div>
    }
}
