//! The form that picks a subject and what to free in it.

use assay_report::hunting::{Freeable, HuntingOptions};
use assay_report::{Budget, Options, Question, QuestionKind, Request};
use leptos::prelude::*;

use crate::state::Session;
use crate::view::ask_form::fields::{choice, filled, offers, split, text, whole, wide};
use crate::view::prose::Prose;

/// The question is asked again after each edit, so a machine that never closes must end soon.
const STATES: u32 = 500_000;

const STRENGTHS: [(&str, &str); 6] = [
    ("", "Every mix, if there are few enough"),
    ("2", "Every pair of choices"),
    ("3", "Every 3 choices"),
    ("4", "Every 4 choices"),
    ("5", "Every 5 choices"),
    ("6", "Every 6 choices"),
];

#[derive(Clone, Copy, Default)]
struct Draft {
    subject: RwSignal<String>,
    /// It may have paths of another subject, which are passed over.
    ticked: RwSignal<Vec<String>>,
    property: RwSignal<String>,
    assumptions: RwSignal<String>,
    strength: RwSignal<String>,
    seed: RwSignal<String>,
}

/// The button, and the form that it opens.
#[derive(Clone, Copy, Default)]
pub struct Finding {
    is_open: RwSignal<bool>,
    button: NodeRef<leptos::html::Button>,
}

impl Finding {
    pub fn button(self) -> impl IntoView {
        view! {
            <button
                class="button"
                node_ref=self.button
                aria-expanded=move || self.is_open.get().to_string()
                on:click=move |_| self.is_open.update(|it| *it = !*it)
            >
                "Find violations…"
            </button>
        }
    }

    pub fn form(self) -> impl IntoView {
        let on_close = move || {
            self.is_open.set(false);
            _ = self.button.get_untracked().map(|button| button.focus());
        };
        move || self.is_open.get().then(|| view! { <Finder on_close /> })
    }
}

#[component]
fn Finder(on_close: impl Fn() + Copy + 'static) -> impl IntoView {
    let (session, draft) = (Session::current(), Draft::default());
    let reading = session.checker.reading;
    let subjects = Memo::new(move |_| {
        let reading = reading.read();
        let others = reading.freeable.keys().filter(|it| !reading.subjects.contains(it));
        Vec::from_iter(reading.subjects.iter().chain(others).cloned())
    });
    if let Some(entry) = session.selected.get_untracked() {
        let Question { subject, options, .. } = entry.key.0;
        draft.subject.set(subject);
        draft.ticked.set(options.free);
    }
    Effect::new(move || {
        if !subjects.read().contains(&draft.subject.get_untracked()) {
            draft.subject.set(subjects.read().first().cloned().unwrap_or_default());
        }
    });
    let freeable = Memo::new(move |_| {
        reading.read().freeable.get(&*draft.subject.read()).cloned().unwrap_or_default()
    });
    let fault = RwSignal::new(None);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        match draft.request(&freeable.get()) {
            Ok(request) => {
                session.pose(request);
                on_close();
            }
            Err(reason) => fault.set(Some(reason)),
        }
    };
    let form = NodeRef::<leptos::html::Form>::new();
    Effect::new(move || _ = form.get().map(|form| form.focus()));
    let named = Signal::derive(move || {
        Vec::from_iter(subjects.get().into_iter().map(|it| (it.clone(), it)))
    });
    let picker = move || match freeable.get() {
        none if none.is_empty() => {
            view! { <p class="quiet">"It has no attribute with a plain value."</p> }.into_any()
        }
        some => some.into_iter().map(|it| tick(it, draft.ticked)).collect_view().into_any(),
    };
    let hint = "A requirement or an expression. Empty: all of the subject's";

    view! {
        <form
            class="ask finder"
            aria-label="Find violations"
            tabindex="-1"
            node_ref=form
            on:submit=submit
            on:keydown=move |key| {
                if key.key() == "Escape" {
                    on_close()
                }
            }
        >
            <div class="fields">
                {wide(choice("Subject", named, draft.subject))}
                <fieldset class="wide">
                    <legend>
                        "What to free "
                        <span class="quiet">"Variants and signals are always free."</span>
                    </legend>
                    <div class="picker">{picker}</div>
                </fieldset>
                {wide(text("Check", hint.to_owned(), draft.property))}
                {wide(text("Assume", "mass >= 0 [kg]; cellMatch".to_owned(), draft.assumptions))}
                {choice("Mixes", offers(&STRENGTHS), draft.strength)}
                {text("Seed", "0".to_owned(), draft.seed)}
            </div>
            <div class="actions">
                <p role="alert">{move || fault.get().map(|text| view! { <Prose text /> })}</p>
                <button class="button" type="button" on:click=move |_| on_close()>
                    "Close"
                </button>
                <button class="button primary" disabled=move || subjects.read().is_empty()>
                    "Find"
                </button>
            </div>
        </form>
    }
}

fn tick(Freeable { path, written }: Freeable, ticked: RwSignal<Vec<String>>) -> AnyView {
    let own = StoredValue::new(path.clone());
    let toggle = move |is_on: bool| {
        ticked.write().retain(|it| *it != *own.read_value());
        ticked.write().extend(is_on.then(|| own.get_value()));
    };
    view! {
        <label>
            <input
                type="checkbox"
                prop:checked=move || ticked.read().contains(&own.read_value())
                on:change:target=move |event| toggle(event.target().checked())
            />
            <code>{path}</code>
            " "
            <code class="quiet">{written.unwrap_or_else(|| "no value".to_owned())}</code>
        </label>
    }
    .into_any()
}

impl Draft {
    fn request(self, freeable: &[Freeable]) -> Result<Request, String> {
        let paths = freeable.iter().map(|it| it.path.clone());
        let options = Options {
            free: paths.filter(|it| self.ticked.read().contains(it)).collect(),
            assume: split(self.assumptions, ';'),
            seed: whole("Seed", self.seed)?.unwrap_or_default(),
            hunting: HuntingOptions { t: whole("Mixes", self.strength)?, always_hunt: true },
            ..Options::default()
        };
        let (subject, property) = (self.subject.get(), filled(self.property));
        let question = Question { kind: QuestionKind::Holds, subject, property, options };
        Ok(Request {
            budget: Budget { states: STATES, ..Budget::default() },
            ..Request::of(question)
        })
    }
}
