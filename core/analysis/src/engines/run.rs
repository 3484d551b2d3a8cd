//! `run`: one execution under a policy.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::walk::OneRun;
use crate::{Description, Engine, Ruling, Task, questions, stepping};

pub struct Run;

impl Engine for Run {
    fn describe(&self) -> Description {
        Description {
            name: "run",
            summary: "executes the subject once, choosing by a fixed policy",
            questions: &[QuestionKind::Run, QuestionKind::Holds, QuestionKind::Sensitive],
            authority: Strength::Observed,
            bounds: &["depth", "steps", "queue", "memory", "timeout", "horizon"],
        }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Run => Some(0),
            QuestionKind::Holds => program.ending.is_none().then_some(0),
            _ => None,
        }
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        match task.question.kind {
            QuestionKind::Holds => questions::holds(*task, &mut OneRun::new(*task)),
            QuestionKind::Sensitive => {
                vec![questions::sensitive_to_policy(*task, task.question.options.schedule)]
            }
            _ => vec![match &task.question.options.stepping {
                Some(stepping) => stepping::stand(*task, stepping),
                None => questions::run(*task),
            }],
        }
    }
}
