//! The form for a question of the user's own.

use assay_report::{Environment, Options, Question, QuestionKind};
use leptos::html::Select;
use leptos::prelude::*;

use super::prose::Prose;
use crate::state::Session;
use crate::wording::asking;

/// The form's fields, as typed.
#[derive(Clone, Copy)]
struct Draft {
    kind: RwSignal<QuestionKind>,
    subject: RwSignal<String>,
    property: RwSignal<String>,
    events: RwSignal<String>,
    inputs: RwSignal<String>,
}

#[component]
pub fn AskForm(on_close: impl Fn() + Copy + 'static) -> impl IntoView {
    let session = Session::current();
    let selected = session.selected.get_untracked();
    let draft = Draft {
        kind: RwSignal::new(QuestionKind::Holds),
        subject: RwSignal::new(selected.map(|it| it.key.0.subject).unwrap_or_default()),
        property: RwSignal::default(),
        events: RwSignal::default(),
        inputs: RwSignal::default(),
    };
    let fault = RwSignal::new(None);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        fault.set(draft.question().map(|it| session.ask(it)).err());
    };
    let first = NodeRef::<Select>::new();
    Effect::new(move || _ = first.get().map(|select| select.focus()));
    let kinds = QuestionKind::ALL.iter().map(|&kind| {
        view! {
            <option value=kind.word() selected=kind == QuestionKind::Holds>
                {format!("{} ({kind})", asking(kind))}
            </option>
        }
    });
    let subjects = move || {
        let subjects = session.checker.reading.read().subjects.clone();
        subjects.into_iter().map(|name| view! { <option value=name></option> }).collect_view()
    };

    view! {
        <form
            class="ask"
            aria-label="Your question"
            on:submit=submit
            on:keydown=move |key| {
                if key.key() == "Escape" {
                    on_close()
                }
            }
        >
            <label>
                "Question"
                <select
                    class="field"
                    node_ref=first
                    on:change:target=move |event| {
                        draft.kind.set(QuestionKind::ALL[event.target().selected_index() as usize])
                    }
                >
                    {kinds.collect_view()}
                </select>
            </label>
            <label>
                "Subject"
                <input
                    class="field"
                    required
                    list="subjects"
                    spellcheck="false"
                    placeholder="Package::Name"
                    bind:value=draft.subject
                />
            </label>
            <Show when=move || draft.kind.get() == QuestionKind::Holds>
                <label class="wide">
                    "Property"
                    <input
                        class="field"
                        spellcheck="false"
                        placeholder="A name or an expression. Empty: all of the subject's"
                        bind:value=draft.property
                    />
                </label>
            </Show>
            <label>
                "Events"
                <input
                    class="field"
                    spellcheck="false"
                    placeholder="Only these: Start, Stop"
                    bind:value=draft.events
                />
            </label>
            <label>
                "Inputs"
                <input
                    class="field"
                    spellcheck="false"
                    placeholder="n = 3; mass = 2 [kg]"
                    bind:value=draft.inputs
                />
            </label>
            <div class="wide actions">
                <p role="alert">{move || fault.get().map(|text| view! { <Prose text /> })}</p>
                <button class="button" type="button" on:click=move |_| on_close()>
                    "Close"
                </button>
                <button class="button primary">"Ask"</button>
            </div>
            <datalist id="subjects">{subjects}</datalist>
        </form>
    }
}

impl Draft {
    fn question(self) -> Result<Question, String> {
        let mut question = Question::new(self.kind.get(), self.subject.read().trim());
        let property = self.property.read().trim().to_owned();
        if question.kind == QuestionKind::Holds && !property.is_empty() {
            question.property = Some(property);
        }
        let options = &mut question.options;
        options.events = Options::split_events(&self.events.read());
        if !options.events.is_empty() {
            options.environment = Some(Environment::Closed);
        }
        let inputs = self.inputs.read();
        for input in inputs.split(';').map(str::trim).filter(|it| !it.is_empty()) {
            let (name, value) = (input.split_once('='))
                .ok_or_else(|| format!("write the input `{input}` as `name = value`"))?;
            options.set.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        Ok(question)
    }
}
