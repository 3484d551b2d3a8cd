//! `solve`: values for the free inputs that make a structure's constraints true.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::{Description, Engine, Ruling, Task, solving};

pub struct Solve;

impl Engine for Solve {
    fn describe(&self) -> Description {
        Description {
            name: "solve",
            summary: "finds values and variants that meet the constraints, the best, or the conflict",
            questions: &[
                QuestionKind::Solve,
                QuestionKind::Consistency,
                QuestionKind::Refine,
                QuestionKind::FaultTree,
            ],
            authority: Strength::Proved,
            bounds: &["solver-timeout", "timeout"],
        }
    }

    fn needs_solver(&self) -> bool {
        true
    }

    fn frees_inputs(&self) -> bool {
        true
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Solve | QuestionKind::Consistency => Some(0),
            _ => program.design.decomposition.as_ref().map(|_| 0),
        }
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        solving::check_is_structure(program)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        vec![match (task.question.kind, &task.program().design.decomposition) {
            (QuestionKind::Solve, _) => solving::solve(*task),
            (QuestionKind::Consistency, _) => solving::consistency(*task),
            (QuestionKind::Refine, Some(decomposition)) => solving::refine(*task, decomposition),
            (_, Some(decomposition)) => solving::contract_tree(*task, decomposition),
            (_, None) => Ruling::not_covered("it has no contracts to compare"),
        }]
    }
}
