//! What `refine` and `fault-tree` hold the subject against.

use assay_report::design::Via;
use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{choice, filled, text, whole};

const ORDER: &str = "Highest order";

#[derive(Clone, Copy)]
pub struct Fields {
    parent: RwSignal<String>,
    via: RwSignal<String>,
    max_order: RwSignal<String>,
}

impl Fields {
    pub fn of(question: &Question) -> Self {
        let design = &question.options.design;
        Fields {
            parent: RwSignal::new(design.parent.clone().unwrap_or_default()),
            via: RwSignal::new(design.via.map(|it| it.to_string()).unwrap_or_default()),
            max_order: RwSignal::new(design.max_order.map(|it| it.to_string()).unwrap_or_default()),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>) -> AnyView {
        let fields = move || {
            let further = match kind.get() {
                QuestionKind::Refine => {
                    let relations = Via::ALL.iter().map(|it| (it.to_string(), it.to_string()));
                    let any = (String::new(), "Any".to_owned());
                    choice("Relation", Vec::from_iter([any].into_iter().chain(relations)), self.via)
                }
                QuestionKind::FaultTree => text(ORDER, "The model's, or 2", self.max_order),
                _ => return None,
            };
            Some((text("Parent", "Empty: each that the model has", self.parent), further))
        };
        fields.into_any()
    }

    pub fn write(self, question: &mut Question) -> Result<(), String> {
        let design = &mut question.options.design;
        match question.kind {
            QuestionKind::Refine => {
                design.via = Via::ALL.iter().copied().find(|it| it.word() == *self.via.read())
            }
            QuestionKind::FaultTree => design.max_order = whole(ORDER, self.max_order)?,
            _ => return Ok(()),
        }
        design.parent = filled(self.parent);
        Ok(())
    }
}
