//! Changes to a program that make its search smaller, and the footprints on which they rest.

mod footprint;
mod order;
mod slice;

pub use footprint::{Cell, Survey};
pub use order::order_independent_pieces;
pub(crate) use slice::slice;

use crate::ir::{Block, Expr, Op, Program, Stmt, VariableId};

/// The start and the body of each rule.
pub fn bodies_mut(program: &mut Program) -> impl Iterator<Item = &mut Block> {
    std::iter::once(&mut program.start).chain(program.rules.iter_mut().map(|rule| &mut rule.body))
}

pub(crate) fn bodies(program: &Program) -> impl Iterator<Item = &Block> {
    std::iter::once(&program.start).chain(program.rules.iter().map(|rule| &rule.body))
}

/// The variable to which a statement only adds a constant, and the constant.
pub(crate) fn addition(statement: &Stmt) -> Option<(VariableId, i64)> {
    let Stmt::Set(variable, Expr::Apply(Op::Add, operands, _)) = statement else { return None };
    let [Expr::Variable(same), Expr::Const(amount)] = operands.as_slice() else { return None };
    Some((*variable, amount.as_i64().filter(|_| same == variable)?))
}

/// The blocks directly inside a statement.
pub fn blocks(statement: &Stmt) -> Vec<&Block> {
    match statement {
        Stmt::If(_, then, otherwise) => vec![then, otherwise],
        Stmt::Switch(_, arms) => arms.iter().map(|(_, body)| body).collect(),
        Stmt::While(_, body, _) | Stmt::ForEach(_, _, body) | Stmt::Piece(body) => vec![body],
        Stmt::Choose { alternatives, otherwise, .. } => {
            alternatives.iter().map(|way| &way.body).chain([otherwise]).collect()
        }
        Stmt::Interleave(blocks) => blocks.iter().collect(),
        _ => Vec::new(),
    }
}

pub fn blocks_mut(statement: &mut Stmt) -> Vec<&mut Block> {
    match statement {
        Stmt::If(_, then, otherwise) => vec![then, otherwise],
        Stmt::Switch(_, arms) => arms.iter_mut().map(|(_, body)| body).collect(),
        Stmt::While(_, body, _) | Stmt::ForEach(_, _, body) | Stmt::Piece(body) => vec![body],
        Stmt::Choose { alternatives, otherwise, .. } => {
            alternatives.iter_mut().map(|way| &mut way.body).chain([otherwise]).collect()
        }
        Stmt::Interleave(blocks) => blocks.iter_mut().collect(),
        _ => Vec::new(),
    }
}
