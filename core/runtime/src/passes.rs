//! Changes to a program that make its search smaller, and the footprints on which they rest.

mod footprint;
mod order;
mod slice;
mod traversal;

pub use footprint::{Cell, Survey};
pub use order::order_independent_pieces;
pub(crate) use slice::slice;
pub(crate) use traversal::bodies;
pub use traversal::{
    blocks, blocks_mut, bodies_mut, expressions, heads, reached_from, statements, variables_read,
};

use crate::ir::{Expr, Op, Stmt, VariableId};

/// The variable to which a statement only adds a constant, and the constant.
pub(crate) fn addition(statement: &Stmt) -> Option<(VariableId, i64)> {
    let Stmt::Set(variable, Expr::Apply(Op::Add, operands, _)) = statement else { return None };
    let [Expr::Variable(same), Expr::Const(amount)] = operands.as_slice() else { return None };
    Some((*variable, amount.as_i64().filter(|_| same == variable)?))
}
