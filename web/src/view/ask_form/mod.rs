//! The form for a question of the user's own.
//!
//! Each part of it has a file with a `Fields`: `of` fills them from a question, `view` shows them,
//! and `write` puts what was typed into a question. A field that is not shown writes nothing.

mod builder;
mod design;
mod effort;
mod engine_list;
mod fairness;
pub mod fields;
mod property;
mod schedule;
mod setting;
mod solving;
mod sweep;

use assay_report::{Ask, Budget, EngineChoice, Question, QuestionKind, Request};
use leptos::html::Form;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::prose::Prose;
use crate::state::Session;
use crate::wording::asking;
use fields::{choice, filled, suggesting};

/// The form's fields, as typed.
#[derive(Clone, Copy)]
struct Draft {
    kind: RwSignal<String>,
    subject: RwSignal<String>,
    property: property::Fields,
    design: design::Fields,
    fairness: fairness::Fields,
    sweep: sweep::Fields,
    schedule: schedule::Fields,
    setting: setting::Fields,
    solving: solving::Fields,
    effort: effort::Fields,
}

#[component]
pub fn AskForm(on_close: impl Fn() + Copy + 'static) -> impl IntoView {
    let session = Session::current();
    let subject = session.selected.get_untracked().map(|it| it.key.0.subject);
    let blank = Question::new(QuestionKind::Holds, subject.unwrap_or_default());
    let draft = RwSignal::new(Draft::of(&blank, None));
    // The fields must outlive the event that fills them.
    let owner = Owner::current().expect("a component has an owner");
    let copy_selected = move |_| {
        if let Some(entry) = session.selected.get() {
            let effort = Some((entry.engine, entry.budget));
            draft.set(owner.with(|| Draft::of(&entry.answer.question, effort)));
        }
    };
    let fault = RwSignal::new(None);
    let unfolded = RwSignal::new(None);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        fault.set(draft.get().request().map(|it| session.pose(it)).err());
        if fault.read().is_none() {
            // The answer needs the room.
            unfolded.set(None);
        }
    };
    let form = NodeRef::<Form>::new();
    Effect::new(move || _ = form.get().and_then(focus_first_field));

    view! {
        <form
            class="ask"
            aria-label="Your question"
            node_ref=form
            on:submit=submit
            on:keydown=move |key| {
                if key.key() == "Escape" {
                    on_close()
                }
            }
        >
            {move || {
                let draft = draft.get();
                untrack(|| draft.view(unfolded))
            }}
            <div class="actions">
                <button
                    class="link"
                    type="button"
                    disabled=move || session.selected.read().is_none()
                    on:click=copy_selected
                >
                    "Copy the selected question"
                </button>
                <p role="alert">{move || fault.get().map(|text| view! { <Prose text /> })}</p>
                <button class="button" type="button" on:click=move |_| on_close()>
                    "Close"
                </button>
                <button class="button primary">"Ask"</button>
            </div>
        </form>
    }
}

fn focus_first_field(form: web_sys::HtmlFormElement) -> Option<()> {
    let first = form.query_selector("select").ok()??;
    first.dyn_ref::<web_sys::HtmlElement>()?.focus().ok()
}

/// The parts of the form that most questions do without. At most one is open.
#[derive(Clone, Copy, PartialEq)]
enum Fold {
    Environment,
    Limits,
    Engines,
}

impl Draft {
    fn of(question: &Question, effort: Option<(EngineChoice, Budget)>) -> Self {
        Draft {
            kind: RwSignal::new(question.kind.to_string()),
            subject: RwSignal::new(question.subject.clone()),
            property: property::Fields::of(question),
            design: design::Fields::of(question),
            fairness: fairness::Fields::of(question),
            sweep: sweep::Fields::of(question),
            schedule: schedule::Fields::of(question),
            setting: setting::Fields::of(question),
            solving: solving::Fields::of(question),
            effort: effort::Fields::of(question, effort),
        }
    }

    fn kind(self) -> QuestionKind {
        let known = QuestionKind::ALL.iter().find(|it| it.word() == *self.kind.read());
        *known.expect("the form offers only these")
    }

    fn view(self, unfolded: RwSignal<Option<Fold>>) -> AnyView {
        let checker = Session::current().checker;
        let kind = Signal::from(Memo::new(move |_| self.kind()));
        let kinds = QuestionKind::ALL.iter();
        let kinds = kinds.map(|&it| (it.to_string(), format!("{it} · {}", asking(it))));
        let subjects = Signal::derive(move || checker.reading.read().subjects.clone());
        let question = Signal::derive(move || {
            self.question().unwrap_or_else(|_| Question::new(kind.get(), ""))
        });
        let always = vec![
            choice("Question", Vec::from_iter(kinds), self.kind),
            suggesting("Subject", "Package::Name", self.subject, subjects),
            self.property.view(kind, self.subject),
            self.design.view(kind),
            self.sweep.view(kind, self.subject),
            self.setting.view(),
            self.solving.view(kind),
            self.schedule.view(kind, self.subject),
            self.effort.view(kind),
        ];
        let folded = move || {
            unfolded.get().map(|fold| match fold {
                Fold::Environment => vec![self.setting.further_view(), self.fairness.view(kind)],
                Fold::Limits => vec![self.effort.limits_view(question)],
                Fold::Engines => vec![engine_list::view()],
            })
        };
        let opener = |fold, label: &'static str| {
            let is_open = move || unfolded.get() == Some(fold);
            view! {
                <button
                    class="opener"
                    type="button"
                    aria-expanded=move || is_open().to_string()
                    on:click=move |_| unfolded.set((!is_open()).then_some(fold))
                >
                    {label}
                </button>
            }
        };
        view! {
            <div class="fields">
                {always} <p class="wide folds">
                    {opener(Fold::Environment, "Environment and semantics")}
                    {opener(Fold::Limits, "Limits")} {opener(Fold::Engines, "The engines")}
                </p> {folded}
            </div>
        }
        .into_any()
    }

    fn question(self) -> Result<Question, String> {
        let subject = filled(self.subject)
            .or(self.kind().is_of_design().then(String::new))
            .ok_or("name the subject, as in `Package::Name`")?;
        let mut question = Question::new(self.kind(), subject);
        self.property.write(&mut question)?;
        self.design.write(&mut question)?;
        self.fairness.write(&mut question);
        self.sweep.write(&mut question)?;
        self.setting.write(&mut question)?;
        self.solving.write(&mut question)?;
        // Last, as a witness file brings options of its own.
        self.schedule.write(&mut question)?;
        Ok(question)
    }

    fn request(self) -> Result<Request, String> {
        let question = self.question()?;
        let (engine, budget) = self.effort.chosen(&question)?;
        Ok(Request { ask: Ask::Questions(vec![question]), engine, budget, replay: None })
    }
}
