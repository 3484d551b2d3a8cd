//! Ways through a program's code. None of them recurses.

use rustc_hash::FxHashSet;

use crate::ir::{Block, Expr, Program, Stmt, VariableId};

/// The start and the body of each rule.
pub fn bodies(program: &Program) -> impl Iterator<Item = &Block> {
    std::iter::once(&program.start).chain(program.rules.iter().map(|rule| &rule.body))
}

pub fn bodies_mut(program: &mut Program) -> impl Iterator<Item = &mut Block> {
    std::iter::once(&mut program.start).chain(program.rules.iter_mut().map(|rule| &mut rule.body))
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

/// The expressions of a statement itself, without those of its blocks.
pub fn heads(statement: &Stmt) -> Vec<&Expr> {
    match statement {
        Stmt::Set(_, head)
        | Stmt::SetLocal(_, head)
        | Stmt::Enqueue(_, _, head, _)
        | Stmt::Dequeue(_, head)
        | Stmt::If(head, ..)
        | Stmt::Switch(head, _)
        | Stmt::While(head, ..)
        | Stmt::ForEach(_, head, _) => vec![head],
        Stmt::Choose { alternatives, .. } => alternatives.iter().map(|way| &way.guard).collect(),
        Stmt::Note(_, value) => value.iter().collect(),
        Stmt::Interleave(_) | Stmt::Piece(_) | Stmt::Disabled | Stmt::Fail(_) => Vec::new(),
    }
}

/// Those of the block, and of all the blocks inside it.
pub fn statements(block: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending = Vec::from_iter(block.iter().rev());
    std::iter::from_fn(move || {
        let statement = pending.pop()?;
        pending.extend(blocks(statement).into_iter().flatten().rev());
        Some(statement)
    })
}

impl Expr {
    /// Adds the expressions directly inside this one, those in its statements among them.
    pub fn push_operands<'e>(&'e self, operands: &mut Vec<&'e Expr>) {
        match self {
            Expr::Require(inner, _) | Expr::TagAt(_, inner) | Expr::PayloadAt(_, inner) => {
                operands.push(inner)
            }
            Expr::Apply(_, inner, _) | Expr::Call(_, inner, _) => operands.extend(inner),
            Expr::If(condition, then, otherwise) => {
                operands.extend([&**condition, then, otherwise])
            }
            Expr::Iterate(_, _, sequence, body) => operands.extend([&**sequence, body]),
            Expr::Block(block, value) => {
                operands.push(value);
                operands.extend(statements(block).flat_map(heads));
            }
            _ => {}
        }
    }
}

/// The expression and all inside it, but not the bodies that it calls.
pub fn expressions(root: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![root];
    std::iter::from_fn(move || pending.pop().inspect(|expr| expr.push_operands(&mut pending)))
}

/// As `expressions`, and through each function that is called and each local that is read, once.
pub fn reached_from<'p>(
    program: &'p Program,
    roots: impl IntoIterator<Item = &'p Expr>,
) -> impl Iterator<Item = &'p Expr> {
    let mut pending = Vec::from_iter(roots);
    let (mut called, mut read) = (FxHashSet::default(), FxHashSet::default());
    std::iter::from_fn(move || {
        let expr = pending.pop()?;
        match *expr {
            Expr::Call(function, ..) if called.insert(function) => {
                pending.push(&program.functions[function.index()].body);
            }
            Expr::Local(local) if read.insert(local) => {
                pending.extend(&program.locals[local.index()].definition);
            }
            _ => {}
        }
        expr.push_operands(&mut pending);
        Some(expr)
    })
}

pub fn variables_read<'p>(
    program: &'p Program,
    roots: impl IntoIterator<Item = &'p Expr>,
) -> FxHashSet<VariableId> {
    let variable = |expr: &Expr| match *expr {
        Expr::Variable(variable) => Some(variable),
        _ => None,
    };
    reached_from(program, roots).filter_map(variable).collect()
}
