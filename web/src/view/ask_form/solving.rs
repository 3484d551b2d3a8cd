//! The inputs that a question leaves free, what it assumes about them, and what it wants of a solver.

use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{split, text, toggle};

#[derive(Clone, Copy)]
pub struct Fields {
    free: RwSignal<String>,
    assumptions: RwSignal<String>,
    objectives: RwSignal<String>,
    why: RwSignal<bool>,
}

fn frees_inputs(kind: QuestionKind) -> bool {
    matches!(kind, QuestionKind::Holds | QuestionKind::Solve)
}

impl Fields {
    pub fn of(Question { options, .. }: &Question) -> Self {
        let objectives = Vec::from_iter(options.solving.objectives.iter().map(ToString::to_string));
        Fields {
            free: RwSignal::new(options.free.join(", ")),
            assumptions: RwSignal::new(options.assume.join("; ")),
            objectives: RwSignal::new(objectives.join("; ")),
            why: RwSignal::new(options.solving.why),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>) -> AnyView {
        let fields = move || {
            let free = text("Free", "Inputs of any value: mass, n", self.free);
            (free, text("Assume", "n > 0; mass < 2 [kg]", self.assumptions))
        };
        let wanted = move || match kind.get() {
            QuestionKind::Holds => Some(toggle("Name the facts of a proof", self.why)),
            QuestionKind::Solve => Some(text("Optimise", "min cost; max range", self.objectives)),
            _ => None,
        };
        (move || frees_inputs(kind.get()).then(fields), wanted).into_any()
    }

    pub fn write(self, question: &mut Question) -> Result<(), String> {
        let (kind, options) = (question.kind, &mut question.options);
        if frees_inputs(kind) {
            options.free = split(self.free, ',');
            options.assume = split(self.assumptions, ';');
        }
        if kind == QuestionKind::Solve {
            let objectives = split(self.objectives, ';').into_iter().map(|it| it.parse());
            options.solving.objectives = objectives.collect::<Result<_, _>>()?;
        }
        options.solving.why = kind == QuestionKind::Holds && self.why.get();
        Ok(())
    }
}
