//! `explore`: every linearization, counted.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::walk::EveryRun;
use crate::{Description, Engine, Ruling, Task, questions};

pub struct Explore;

impl Engine for Explore {
    fn describe(&self) -> Description {
        Description {
            name: "explore",
            summary: "makes every possible run, and counts the runs that give each outcome",
            questions: &[QuestionKind::Outcomes, QuestionKind::Holds],
            authority: Strength::Proved,
            bounds: &["runs", "states", "depth", "steps", "queue", "memory", "timeout", "horizon"],
        }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Outcomes => Some(0),
            QuestionKind::Holds => program.ending.map(|_| 1),
            _ => None,
        }
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        let walk = EveryRun::new(*task);
        match task.question.kind {
            QuestionKind::Holds => questions::holds(*task, walk),
            _ => vec![questions::outcomes(*task, walk)],
        }
    }
}
