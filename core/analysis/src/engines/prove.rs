//! `prove`: each property of a structure on its own, for every value of the free inputs.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::{Description, Engine, Ruling, Task, solving};

pub struct Prove;

impl Engine for Prove {
    fn describe(&self) -> Description {
        Description {
            name: "prove",
            summary: "proves a structure's constraints for all inputs, or finds their exact edges",
            questions: &[QuestionKind::Holds],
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
        let freedom = &program.freedom;
        match kind {
            QuestionKind::Holds if program.ending.is_some() => None,
            // No other engine can say why.
            QuestionKind::Holds if freedom.grounds.is_some() => Some(0),
            QuestionKind::Holds => freedom.is_open.then_some(1),
            _ => None,
        }
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        solving::check_is_structure(program)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        match task.properties {
            [] => {
                vec![Ruling::not_covered("it has no property to judge; name one with --property")]
            }
            properties => properties.iter().map(|it| solving::prove(*task, it)).collect(),
        }
    }
}
