//! Making a link, in the form that the user wants to paste, or as a file.

use assay_report::counted;
use assay_report::link::LinkError;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::prose::Prose;
use crate::state::Session;

/// Past this, many mail and chat programs cut a link.
const LONG_LINK: usize = 8_000;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Link,
    Markdown,
    Embed,
}

impl Form {
    fn name(self) -> &'static str {
        match self {
            Form::Link => "Link",
            Form::Markdown => "Markdown",
            Form::Embed => "Embed code",
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Shared {
    form: Form,
    text: Result<String, LinkError>,
    /// Of the model's text that it holds.
    revision: u32,
    is_copied: bool,
}

fn share(session: Session, form: Form, shared: RwSignal<Option<Shared>>) {
    let entry = session.selected.get().filter(|entry| !session.is_out_of_date(entry));
    let text = session.address().map(|address| match form {
        Form::Link => address.url(),
        Form::Markdown => address.markdown(entry.as_ref().map(|entry| &*entry.answer)),
        Form::Embed => address.frame(),
    });
    // A page on plain HTTP has no clipboard.
    let clipboard = Some(window().navigator().clipboard()).filter(|it| !it.is_undefined());
    let copying = clipboard.zip(text.as_ref().ok()).map(|(it, text)| it.write_text(text));
    let revision = session.project.revision();
    leptos::task::spawn_local(async move {
        let is_copied = match copying {
            Some(copying) => JsFuture::from(copying).await.is_ok(),
            None => false,
        };
        shared.set(Some(Shared { form, text, revision, is_copied }));
    });
}

#[component]
pub fn ShareButton(shared: RwSignal<Option<Shared>>) -> impl IntoView {
    let session = Session::current();
    view! {
        <button class="button primary" on:click=move |_| share(session, Form::Link, shared)>
            "Share"
        </button>
    }
}

#[component]
pub fn SharedLink(shared: RwSignal<Option<Shared>>) -> impl IntoView {
    let session = Session::current();
    let current =
        Memo::new(move |_| shared.get().filter(|it| it.revision == session.project.revision()));
    let form = move || current.read().as_ref().map(|it| it.form);
    let text = move || current.get().and_then(|it| it.text.ok());
    let choice = move |choice: Form| {
        view! {
            <button
                class="button"
                aria-pressed=move || (form() == Some(choice)).to_string()
                on:click=move |_| share(session, choice, shared)
            >
                {choice.name()}
            </button>
        }
    };

    view! {
        <section class="share" aria-label="Sharing" hidden=move || form().is_none()>
            <div class="forms" role="group" aria-label="Copy as" hidden=move || text().is_none()>
                {[Form::Link, Form::Markdown, Form::Embed].map(choice)}
            </div>
            <input
                class="field"
                readonly
                hidden=move || text().is_none()
                aria-label=move || form().map(Form::name)
                prop:value=move || text().unwrap_or_default()
                on:focus:target=|event| event.target().select()
            />
            <p role="status">{move || current.get().map(|it| view! { <Prose text=remark(&it) /> })}</p>
            <button class="button" on:click=move |_| session.download_link()>
                "Download as a file"
            </button>
            <button class="dismiss" aria-label="Dismiss" on:click=move |_| shared.set(None)>
                "×"
            </button>
        </section>
    }
}

fn remark(Shared { text, is_copied, .. }: &Shared) -> String {
    let length = match text {
        Ok(text) => text.len(),
        Err(error) => return error.to_string(),
    };
    let lead = if *is_copied { "Copied" } else { "Copy it from here" };
    let warning =
        if length > LONG_LINK { ". Mail and chat may cut it: a file is safer" } else { "" };
    format!("{lead}: {}{warning}", counted(length, "character"))
}

/// Leads from an embedded page to the whole workbench, with any edits.
#[component]
pub fn OpenInFull() -> impl IntoView {
    let session = Session::current();
    let open = move |_| match session.address() {
        Ok(it) => {
            _ = window().open_with_url_and_target_and_features(&it.url(), "_blank", "noopener")
        }
        Err(error) => session.notices.post(error),
    };
    view! {
        <button class="button" on:click=open>
            "Open in a new tab"
        </button>
    }
}
