//! The inputs that a question leaves free, and what it assumes about them.

use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{split, text};

#[derive(Clone, Copy)]
pub struct Fields {
    free: RwSignal<String>,
    assumptions: RwSignal<String>,
}

fn frees_inputs(kind: QuestionKind) -> bool {
    matches!(kind, QuestionKind::Holds | QuestionKind::Solve)
}

impl Fields {
    pub fn of(Question { options, .. }: &Question) -> Self {
        Fields {
            free: RwSignal::new(options.free.join(", ")),
            assumptions: RwSignal::new(options.assume.join("; ")),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>) -> AnyView {
        let fields = move || {
            let free = text("Free", "Inputs of any value: mass, n", self.free);
            (free, text("Assume", "n > 0; mass < 2 [kg]", self.assumptions))
        };
        (move || frees_inputs(kind.get()).then(fields)).into_any()
    }

    pub fn write(self, question: &mut Question) -> Result<(), String> {
        if frees_inputs(question.kind) {
            question.options.free = split(self.free, ',');
            question.options.assume = split(self.assumptions, ';');
        }
        Ok(())
    }
}
