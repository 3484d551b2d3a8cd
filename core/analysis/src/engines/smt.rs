//! `smt`: all runs up to a length at once, with the schedule and the inputs left to a solver.

use assay_report::{Question, QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::{Description, Engine, Need, Ruling, Task, deepening};

pub struct Smt;

impl Engine for Smt {
    fn describe(&self) -> Description {
        Description {
            name: "smt",
            summary: "puts all runs up to a length to a solver, and proves the rest by induction",
            questions: &[QuestionKind::Outcomes, QuestionKind::Holds, QuestionKind::Sensitive],
            authority: Strength::Proved,
            bounds: &["unroll", "depth", "steps", "queue", "timeout", "horizon"],
        }
    }

    fn needs_solver(&self) -> bool {
        true
    }

    fn frees_inputs(&self) -> bool {
        true
    }

    fn need(&self, question: &Question) -> Need {
        if question.kind == QuestionKind::Holds { Need::UntilClosed } else { Need::UntilSettled }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Holds | QuestionKind::Sensitive => program.ending.map(|_| 1),
            QuestionKind::Outcomes => program.ending.map(|_| 2),
            _ => None,
        }
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        if program.ending.is_none() {
            return Err("the subject has no behaviour".to_owned());
        }
        match program.freedom.least_sizes.first() {
            Some(least_size) => Err(format!("a size cannot be left free: {least_size}")),
            None => Ok(()),
        }
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        match (task.question.kind, task.properties) {
            (QuestionKind::Holds, []) => vec![deepening::holds(*task)],
            // Each has a search of its own, so that none can change another's verdict.
            (QuestionKind::Holds, properties) => (properties.chunks(1))
                .map(|properties| deepening::holds(Task { properties, ..*task }))
                .collect(),
            (QuestionKind::Sensitive, _) => vec![deepening::sensitive(*task)],
            _ => vec![deepening::outcomes(*task)],
        }
    }
}
