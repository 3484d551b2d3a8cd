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
            questions: &[QuestionKind::Solve],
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

    fn rank(&self, kind: QuestionKind, _: &Program) -> Option<u8> {
        (kind == QuestionKind::Solve).then_some(0)
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        solving::check_is_structure(program)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        vec![solving::solve(*task)]
    }
}
