//! What went wrong outside the model, and the edited text that was set aside.

use leptos::prelude::*;

use super::prose::Prose;
use super::sign::Sign;
use crate::state::{Notice, Session, Shelved};
use crate::wording::Tone;

#[component]
pub fn NoticeList() -> impl IntoView {
    let Session { notices, project, .. } = Session::current();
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
    let shelved = move |Shelved { id, files, .. }| {
        let edited = files.iter().filter(|file| file.edited);
        let names: Vec<_> = edited.map(|file| file.source.name.as_str()).collect();
        view! {
            <div class="notice tone-warn">
                <Sign tone=Tone::Warn />
                <p>
                    "Your edits to " <code>{names.join(", ")}</code>
                    " are set aside, for as long as this tab is open."
                </p>
                <button class="button" on:click=move |_| project.restore(id)>
                    "Bring back"
                </button>
                <button class="button" on:click=move |_| _ = project.unshelve(id)>
                    "Discard"
                </button>
            </div>
        }
    };

    view! {
        <div role="alert">
            <For each=move || notices.all() key=Notice::clone children=notice />
        </div>
        <div role="status">
            <For each=move || project.shelf() key=|it| it.id children=shelved />
        </div>
    }
}
