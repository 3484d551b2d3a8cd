//! The property that a question judges: typed, or put together in the builder.

use assay_report::temporal::PropertyPattern;
use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::builder::Builder;
use super::fields::{filled, text};

#[derive(Clone, Copy)]
pub struct Fields {
    typed: RwSignal<String>,
    is_building: RwSignal<bool>,
    builder: Builder,
}

fn takes_property(kind: QuestionKind) -> bool {
    matches!(kind, QuestionKind::Holds | QuestionKind::Solve)
}

impl Fields {
    pub fn of(question: &Question) -> Self {
        let typed = question.property.clone().unwrap_or_default();
        let pattern = typed.parse::<PropertyPattern>().ok();
        Fields {
            typed: RwSignal::new(typed),
            is_building: RwSignal::new(pattern.is_some()),
            builder: Builder::of(pattern),
        }
    }

    fn is_built(self, kind: QuestionKind) -> bool {
        kind == QuestionKind::Holds && self.is_building.get()
    }

    pub fn view(self, kind: Signal<QuestionKind>, subject: RwSignal<String>) -> AnyView {
        let is_built = Memo::new(move |_| self.is_built(kind.get()));
        let field = move || match is_built.get() {
            true => untrack(|| self.builder.view(subject)),
            false => text("Property", "A name or an expression. Empty: all", self.typed),
        };
        let switch = move |_| {
            if let Some(pattern) = self.builder.pattern().ok().filter(|_| is_built.get()) {
                self.typed.set(pattern.to_string());
            }
            self.is_building.set(!is_built.get());
        };
        let row = move || {
            view! {
                <div class="wide property">
                    {field}
                    <button
                        class="button"
                        type="button"
                        hidden=move || kind.get() != QuestionKind::Holds
                        on:click=switch
                    >
                        {move || if is_built.get() { "Type it" } else { "Build it…" }}
                    </button>
                </div>
            }
        };
        (move || takes_property(kind.get()).then(row)).into_any()
    }

    pub fn write(self, question: &mut Question) -> Result<(), String> {
        question.property = match question.kind {
            kind if self.is_built(kind) => Some(self.builder.pattern()?.to_string()),
            kind => filled(self.typed).filter(|_| takes_property(kind)),
        };
        Ok(())
    }
}
