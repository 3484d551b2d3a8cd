//! How much of a state each variable gets. Any choice is correct, and a good one keeps states short.

use crate::ir::{Expr, Program, Stmt, VariableRole};
use crate::passes::{addition, blocks, bodies};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    Byte,
    /// For a place from which tokens are taken.
    Bit,
    None,
}

pub(super) fn storages(program: &Program) -> Vec<Storage> {
    let mut is_place = vec![false; program.variables.len()];
    let mut is_numbered = is_place.clone();
    let mut pending = Vec::from_iter(bodies(program).flatten());
    while let Some(statement) = pending.pop() {
        pending.extend(blocks(statement).into_iter().flatten());
        match (addition(statement), statement) {
            (Some((variable, -1)), _) => is_place[variable.index()] = true,
            (Some((_, 1)), _) => {}
            (_, Stmt::Set(_, Expr::Const(value))) if matches!(value.as_i64(), Some(0 | 1)) => {}
            (_, Stmt::Set(variable, _)) => is_numbered[variable.index()] = true,
            _ => {}
        }
    }
    let storage = |index: usize| match program.variables[index].role {
        VariableRole::Scratch => Storage::None,
        VariableRole::Control if is_place[index] && !is_numbered[index] => Storage::Bit,
        _ => Storage::Byte,
    };
    (0..program.variables.len()).map(storage).collect()
}
