//! `structure`: what the model declares, with nothing run.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::{Description, Engine, Ruling, Task, design};

pub struct Structure;

impl Engine for Structure {
    fn describe(&self) -> Description {
        Description {
            name: "structure",
            summary: "lists contracts and ports, and compares each port's direction with its use",
            questions: &[QuestionKind::Contracts, QuestionKind::Signature],
            authority: Strength::Observed,
            bounds: &[],
        }
    }

    fn rank(&self, kind: QuestionKind, _: &Program) -> Option<u8> {
        self.describe().questions.contains(&kind).then_some(0)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        vec![match task.question.kind {
            QuestionKind::Contracts => design::contracts(*task),
            _ => design::signature(*task),
        }]
    }
}
