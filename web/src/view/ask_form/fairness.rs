//! What a question about whole runs assumes that no run puts off for ever.

use assay_report::temporal::Fairness;
use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{choice, offers, split, text, toggle, wide};

const STRENGTHS: &[(&str, &str)] =
    &[("weak", "weak · If it stays possible"), ("strong", "strong · If it is often possible")];

#[derive(Clone, Copy)]
pub struct Fields {
    fair: RwSignal<String>,
    strength: RwSignal<String>,
    cover_required: RwSignal<bool>,
}

impl Fields {
    pub fn of(question: &Question) -> Self {
        let options = &question.options.temporal;
        Fields {
            fair: RwSignal::new(options.fair.join("; ")),
            strength: RwSignal::new(options.fairness.unwrap_or(Fairness::Weak).to_string()),
            cover_required: RwSignal::new(options.cover_required),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>) -> AnyView {
        let fields = move || {
            vec![
                wide(toggle("A cover that no run meets is a failure", self.cover_required)),
                text("Fair to", "trigger Go; state idle", self.fair),
                choice("Fairness", offers(STRENGTHS), self.strength),
            ]
        };
        (move || (kind.get() == QuestionKind::Holds).then(fields)).into_any()
    }

    pub fn write(self, question: &mut Question) {
        if question.kind == QuestionKind::Holds {
            let options = &mut question.options.temporal;
            options.fair = split(self.fair, ';');
            let is_strong = *self.strength.read() == Fairness::Strong.word();
            options.fairness = (is_strong && !options.fair.is_empty()).then_some(Fairness::Strong);
            options.cover_required = self.cover_required.get();
        }
    }
}
