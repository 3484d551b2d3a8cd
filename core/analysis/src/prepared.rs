//! A topic, lowered and compiled. A worker keeps its last, so that small jobs are cheap.

use assay_lowering::{Setup, lower};
use assay_model::Model;
use assay_report::{Budget, Options, QuestionKind};
use assay_runtime::System;
use assay_runtime::ir::{Program, Refusal};

use crate::evidence::StateNames;
use crate::grid::Grid;
use crate::job::Topic;

pub(crate) struct Prepared {
    /// Without the inputs of a sweep.
    pub setup: Setup,
    /// Of a sweep, that of its first row.
    pub system: System,
    pub names: StateNames,
    pub grid: Option<Grid>,
}

impl Prepared {
    pub fn new(
        model: &Model,
        setup: Setup,
        topic: &Topic,
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let (program, grid) = match topic.question.kind {
            QuestionKind::Sweep => swept(model, &setup, &topic.question.options, budget)?,
            _ => (lower(model, &setup)?, None),
        };
        Ok(Prepared::of(program, setup, grid))
    }

    pub fn of(program: Program, setup: Setup, grid: Option<Grid>) -> Self {
        let system = System::new(program);
        Prepared { setup, names: StateNames::of(system.program()), system, grid }
    }
}

/// An input that shapes the program, as a multiplicity does, cannot be varied: each row is lowered.
fn swept(
    model: &Model,
    setup: &Setup,
    options: &Options,
    budget: Budget,
) -> Result<(Program, Option<Grid>), Refusal> {
    let mut grid = Grid::new(model, setup, options, budget)?;
    let lower_row =
        |row: u32, may_vary| lower(model, &grid.setup(setup, &grid.points(row..row + 1), may_vary));
    let program = match (lower_row(0, true), lower_row(0, false)) {
        (Ok(varied), Err(_)) => varied,
        (Ok(varied), Ok(fixed)) if has_same_shape(&varied, &fixed) => varied,
        (_, fixed) => {
            let fixed = fixed.or_else(|refusal| lower_row(grid.rows - 1, false).or(Err(refusal)));
            grid.axes.iter_mut().for_each(|axis| axis.is_varied = false);
            fixed?
        }
    };
    Ok((program, Some(grid)))
}

fn has_same_shape(varied: &Program, fixed: &Program) -> bool {
    let properties = |program: &Program| {
        Vec::from_iter(program.properties.iter().map(|it| (it.name.clone(), it.clauses.is_ok())))
    };
    let is_kept = |name: &String| varied.values.iter().any(|it| it.name == *name);
    properties(varied) == properties(fixed)
        && fixed.values.iter().all(|it| is_kept(&it.name))
        && varied.unexecuted.is_some() == fixed.unexecuted.is_some()
}
