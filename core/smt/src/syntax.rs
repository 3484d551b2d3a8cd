//! Walks over a program's code.

use assay_runtime::ir::{Block, Expr, Stmt};

/// The expressions of a statement itself, and the blocks directly inside it.
pub fn parts(statement: &Stmt) -> (Vec<&Expr>, Vec<&Block>) {
    match statement {
        Stmt::Set(_, value)
        | Stmt::SetLocal(_, value)
        | Stmt::Enqueue(_, _, value, _)
        | Stmt::Dequeue(_, value) => (vec![value], Vec::new()),
        Stmt::If(test, then, otherwise) => (vec![test], vec![then, otherwise]),
        Stmt::Switch(value, arms) => (vec![value], arms.iter().map(|(_, body)| body).collect()),
        Stmt::While(head, body, _) | Stmt::ForEach(_, head, body) => (vec![head], vec![body]),
        Stmt::Choose { alternatives, otherwise, .. } => (
            alternatives.iter().map(|way| &way.guard).collect(),
            alternatives.iter().map(|way| &way.body).chain([otherwise]).collect(),
        ),
        Stmt::Interleave(blocks) => (Vec::new(), blocks.iter().collect()),
        Stmt::Piece(body) => (Vec::new(), vec![body]),
        Stmt::Note(_, value) => (value.iter().collect(), Vec::new()),
        Stmt::Disabled | Stmt::Fail(_) => Default::default(),
    }
}

/// Those of the block, and of all the blocks inside it.
pub fn statements(block: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending = Vec::from_iter(block.iter().rev());
    std::iter::from_fn(move || {
        let statement = pending.pop()?;
        pending.extend(parts(statement).1.into_iter().flatten().rev());
        Some(statement)
    })
}

/// The expression and all inside it, but not the bodies that it calls.
pub fn expressions(root: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let expr = pending.pop()?;
        match expr {
            Expr::Block(block, value) => {
                pending.push(value);
                pending.extend(statements(block).flat_map(|statement| parts(statement).0));
            }
            _ => expr.push_operands(&mut pending),
        }
        Some(expr)
    })
}
