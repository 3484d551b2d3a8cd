//! One property, lowered afresh without the subject's others.

use assay_lowering::{Setup, lower};
use assay_runtime::System;
use assay_runtime::ir::{Grounds, Property};

use super::check_is_structure;
use super::obstacle::{Decided, Obstacle};
use crate::Task;

pub struct Alone {
    pub system: System,
    position: usize,
}

impl Alone {
    /// The grounds that `released` names become free inputs.
    pub fn lower(task: Task, property: &Property, released: Vec<String>) -> Decided<Self> {
        let setup =
            Setup { properties: vec![property.name.clone()], released, ..task.setup.clone() };
        let program =
            lower(task.model, &setup).map_err(|it| Obstacle::Other(it.problem.message))?;
        check_is_structure(&program).map_err(Obstacle::Other)?;
        let is_same = |it: &Property| it.name == property.name && it.clauses.is_ok();
        let position = program.properties.iter().position(is_same);
        let position =
            position.ok_or_else(|| Obstacle::Other("it cannot be lowered alone".to_owned()))?;
        Ok(Alone { system: System::new(program), position })
    }

    pub fn property(&self) -> &Property {
        &self.system.program().properties[self.position]
    }

    pub fn grounds(&self) -> Option<Grounds> {
        self.system.program().freedom.grounds.clone()
    }
}
