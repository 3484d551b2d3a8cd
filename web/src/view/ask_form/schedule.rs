//! How one run chooses among its moves: by a policy, at random, or as a witness file says.

use assay_report::{Question, QuestionKind, Schedule, Source, WitnessFile, counted};
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::fields::{choice, labelled, offers, text, whole};
use crate::glue;
use crate::view::prose::Prose;

const MOST_MIB: f64 = 64.0;

const REPLAY: &str = "replay";
const SEED: &str = "seed";
const SCHEDULES: &[(&str, &str)] = &[
    ("reverse", "reverse · Last move first"),
    ("declared", "declared · First move first"),
    (SEED, "seed · At random"),
    (REPLAY, "replay · From a witness file"),
];

#[derive(Clone, Copy)]
pub struct Fields {
    schedule: RwSignal<String>,
    seed: RwSignal<String>,
    /// The question that replays the picked file, or why the file has none.
    picked: RwSignal<Option<Result<Question, String>>>,
}

impl Fields {
    pub fn of(question: &Question) -> Self {
        let is_replay = !question.options.replay.is_empty();
        let (schedule, seed) = match question.options.schedule {
            _ if is_replay => (REPLAY.to_owned(), String::new()),
            Schedule::Seed(seed) => (SEED.to_owned(), seed.to_string()),
            policy => (policy.to_string(), String::new()),
        };
        Fields {
            schedule: RwSignal::new(schedule),
            seed: RwSignal::new(seed),
            picked: RwSignal::new(is_replay.then(|| Ok(question.clone()))),
        }
    }

    /// Those that a kind of question can follow.
    fn offered(kind: QuestionKind) -> &'static [(&'static str, &'static str)] {
        match kind {
            QuestionKind::Run => SCHEDULES,
            QuestionKind::Sweep => &SCHEDULES[..3],
            _ => &[],
        }
    }

    fn chosen(self, kind: QuestionKind) -> Option<&'static str> {
        let mut keys = Self::offered(kind).iter().map(|&(key, _)| key);
        keys.find(|key| *key == *self.schedule.read())
    }

    pub fn view(self, kind: Signal<QuestionKind>, subject: RwSignal<String>) -> AnyView {
        let policy = move || {
            let offered = Self::offered(kind.get());
            (!offered.is_empty()).then(|| choice("Schedule", offers(offered), self.schedule))
        };
        let detail = move || match self.chosen(kind.get()) {
            Some(SEED) => Some(text("Seed", "0", self.seed)),
            Some(REPLAY) => Some(self.picker(subject)),
            _ => None,
        };
        (policy, detail).into_any()
    }

    fn picker(self, subject: RwSignal<String>) -> AnyView {
        let pick = move |event| {
            let picker: web_sys::HtmlInputElement = event_target(&event);
            let Some(file) = picker.files().and_then(|files| files.get(0)) else {
                return self.picked.set(None);
            };
            leptos::task::spawn_local(async move {
                let question = read(&file).await.map(WitnessFile::into_question);
                if let Ok(question) = &question {
                    subject.try_set(question.subject.clone());
                }
                self.picked.try_set(Some(question));
            });
        };
        let note = move || {
            let text = self.picked.get()?.map_or_else(
                |reason| reason,
                |saved| {
                    let steps = counted(saved.options.replay.len() - 1, "step");
                    format!("it has {steps} of `{}`. Subject and inputs override it", saved.subject)
                },
            );
            Some(view! { <Prose text /> })
        };
        let input = view! { <input type="file" accept=".json,application/json" on:change=pick /> };
        view! {
            {labelled("Witness", input.into_any())}
            <p class="wide note" role="status">
                {note}
            </p>
        }
        .into_any()
    }

    pub fn write(self, question: &mut Question) -> Result<(), String> {
        question.options.schedule = match self.chosen(question.kind) {
            Some(SEED) => Schedule::Seed(whole("Seed", self.seed)?.unwrap_or_default()),
            Some(REPLAY) => {
                let saved = self.picked.get().ok_or("pick a witness file to replay")??;
                *question = overridden(saved, question);
                return Ok(());
            }
            Some(policy) => policy.parse()?,
            None => Schedule::default(),
        };
        Ok(())
    }
}

async fn read(file: &web_sys::File) -> Result<WitnessFile, String> {
    if file.size() > MOST_MIB * 1024.0 * 1024.0 {
        return Err(format!("the page reads a witness file of at most {MOST_MIB} MiB"));
    }
    let bytes = JsFuture::from(file.array_buffer()).await.map_err(glue::message_of)?;
    WitnessFile::decode(
        &Source::decode(&file.name(), &js_sys::Uint8Array::new(&bytes).to_vec())?.text,
    )
}

/// The saved question, about the typed subject and with the typed inputs.
fn overridden(mut saved: Question, typed: &Question) -> Question {
    let (options, given) = (&mut saved.options, &typed.options);
    options.set.retain(|(name, _)| given.set.iter().all(|(other, _)| name != other));
    options.set.extend(given.set.iter().cloned());
    if !given.args.is_empty() {
        options.args = given.args.clone();
    }
    Question { subject: typed.subject.clone(), ..saved }
}
