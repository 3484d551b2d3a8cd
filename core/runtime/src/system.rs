//! A program made ready to run, whole or sliced.

use crate::code::Code;
use crate::compile::compile;
use crate::ir::{Expr, FunctionId, Program, Stmt, VariableId};
use crate::passes::{Survey, bodies_mut, order_independent_pieces, slice};

/// A compiled program. It never changes, so the interpreters of many threads can share one.
#[derive(Clone, Debug)]
pub struct System {
    program: Program,
    pub(crate) code: Code,
}

/// A system whose states leave out some variables. Each of its moves replays on the whole one.
#[derive(Clone, Debug)]
pub struct Slice {
    pub system: System,
    /// The names of the variables, in the program's order. Only the whole system knows their values.
    pub left_out: Vec<String>,
}

impl System {
    pub fn new(mut program: Program) -> Self {
        let mut survey = Survey::new(&program);
        order_independent_pieces(&mut program, &mut survey);
        System::compiled(program, &survey)
    }

    pub(crate) fn compiled(program: Program, survey: &Survey) -> Self {
        let code = compile(&program, survey);
        System { program, code }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Leaves out the data that cannot affect control, faults, the ending or the kept functions.
    /// `None` if there is no such data.
    pub fn sliced(&self, keep: &[FunctionId]) -> Option<Slice> {
        let mut survey = Survey::new(&self.program);
        let (program, left_out) = slice(&self.program, keep, &mut survey)?;
        // No more pieces are put in order, for then a move's picks would not fit the whole system.
        let system = System::compiled(program, &survey);
        Some(Slice { system, left_out })
    }

    /// As `sliced`, and without the moves that would set any of these flags.
    pub fn without_setting(&self, flags: &[VariableId]) -> Slice {
        let bar = |&flag| Stmt::If(Expr::Variable(flag), vec![Stmt::Disabled], Vec::new());
        let mut barred = self.program.clone();
        bodies_mut(&mut barred).for_each(|body| body.extend(flags.iter().map(bar)));
        let mut survey = Survey::new(&barred);
        let (program, left_out) = slice(&barred, &[], &mut survey).unwrap_or((barred, Vec::new()));
        Slice { system: System::compiled(program, &survey), left_out }
    }
}
