//! Recorded proofs, each asked again after every edit, and whether they are still current.

use assay_report::solving::{Audit, Change, Currency, EvidenceFile, Proof};
use assay_report::{Question, Source};
use leptos::html::Input;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::prose::Prose;
use super::sign::Sign;
use super::source_link::SourceLink;
use crate::glue;
use crate::state::{Session, with_solver};
use crate::wording::{Tone, unqualified};

const MOST_MIB: f64 = 16.0;
/// Each becomes a question of its own.
const MOST_PROOFS: usize = 500;

/// The evidence that is being followed, under its name.
#[derive(Clone, Copy, Default)]
pub struct Evidence(RwSignal<Option<(String, Proofs)>>);

type Proofs = Vec<(Question, Proof)>;

impl Evidence {
    pub fn current() -> Self {
        expect_context()
    }

    /// Its questions must have been asked.
    pub fn follow(self, name: String, file: &EvidenceFile) {
        self.0.set(Some((name, file.proofs())));
    }
}

#[component]
pub fn EvidenceButton() -> impl IntoView {
    let (session, evidence, picker) =
        (Session::current(), Evidence::current(), NodeRef::<Input>::new());
    let open = move |event| {
        let picker: web_sys::HtmlInputElement = event_target(&event);
        let Some(picked) = picker.files().and_then(|files| files.get(0)) else { return };
        // Otherwise picking the same file again would be no change.
        picker.set_value("");
        leptos::task::spawn_local(async move {
            match read(&picked).await {
                Ok(file) => untrack(|| {
                    evidence.follow(picked.name(), &file);
                    // The last to be asked is the one that is shown.
                    file.proofs()
                        .into_iter()
                        .rev()
                        .for_each(|(it, _)| session.pose(with_solver(it)));
                }),
                Err(reason) => session.notices.post(format!("`{}`: {reason}", picked.name())),
            }
        });
    };
    view! {
        <button class="button" on:click=move |_| _ = picker.get().map(|it| it.click())>
            "Check evidence…"
        </button>
        <input node_ref=picker type="file" accept=".json,application/json" hidden on:change=open />
    }
}

async fn read(picked: &web_sys::File) -> Result<EvidenceFile, String> {
    if picked.size() > MOST_MIB * 1024.0 * 1024.0 {
        return Err(format!("the page reads evidence of at most {MOST_MIB} MiB"));
    }
    let bytes = JsFuture::from(picked.array_buffer()).await.map_err(glue::message_of)?;
    let source = Source::decode(&picked.name(), &js_sys::Uint8Array::new(&bytes).to_vec())?;
    let file = EvidenceFile::decode(&source.text)?;
    match file.proofs().len() {
        ..=MOST_PROOFS => Ok(file),
        _ => Err(format!(
            "the page follows at most {MOST_PROOFS} proofs; use `assay verify --evidence`"
        )),
    }
}

#[component]
pub fn EvidencePanel() -> impl IntoView {
    let Evidence(followed) = Evidence::current();
    move || {
        let (name, proofs) = followed.get()?;
        Some(view! {
            <section class="evidence-panel" aria-label="Evidence">
                <p>
                    <strong>{name}</strong>
                    <button class="dismiss" aria-label="Close the evidence" on:click=move |_| followed.set(None)>
                        "×"
                    </button>
                </p>
                <ul aria-live="polite">{proofs.into_iter().map(row).collect_view()}</ul>
            </section>
        })
    }
}

#[derive(Clone, PartialEq)]
enum Standing {
    /// Its question was removed from the list, or another model was opened.
    Unasked,
    Checking,
    Audited(Audit),
}

fn row((question, proof): (Question, Proof)) -> impl IntoView {
    let session = Session::current();
    let name = unqualified(question.property.as_deref().unwrap_or_default()).to_owned();
    let question = StoredValue::new(question);
    let entry = Memo::new(move |_| {
        let entries = session.checker.entries.read();
        entries.iter().find(|it| it.key.0 == *question.read_value()).cloned()
    });
    let standing = Memo::new(move |_| match entry.get() {
        Some(it) if it.answer.progress.is_none() && !session.is_out_of_date(&it) => {
            Standing::Audited(proof.audit(&it.answer))
        }
        None if !session.checker.is_busy() => Standing::Unasked,
        _ => Standing::Checking,
    });
    let show = move |_| match entry.get() {
        Some(entry) => session.select(&entry),
        None => session.pose(with_solver(question.get_value())),
    };
    let cells = move || {
        let (tone, word, reason) = match standing.get() {
            Standing::Unasked => {
                (Tone::Open, "not asked", "click to check it on this model".to_owned())
            }
            Standing::Checking => (Tone::Working, "checking", String::new()),
            Standing::Audited(Audit { status, reason, .. }) => {
                (tone_of(status), status.word(), reason)
            }
        };
        view! {
            <span class=format!("verdict {}", tone.class())>
                <Sign tone />
                {word}
            </span>
            " "
            <span>
                <code>{name.clone()}</code>
                " "
                <span class="quiet">{reason}</span>
            </span>
        }
    };
    let moved = move || match standing.get() {
        Standing::Audited(audit) => audit.moved.into_iter().map(change).collect(),
        _ => Vec::new(),
    };
    view! {
        <li>
            <button class="question" on:click=show>
                {cells}
            </button>
            {moved}
        </li>
    }
}

fn tone_of(status: Currency) -> Tone {
    match status {
        Currency::Current => Tone::Pass,
        Currency::Stale => Tone::Warn,
        Currency::Unchecked => Tone::Open,
    }
}

fn change(change: Change) -> impl IntoView {
    view! {
        <p class="moved">
            <span>
                <Prose text=change.to_string() />
            </span>
            " "
            <SourceLink location=change.location />
        </p>
    }
}
