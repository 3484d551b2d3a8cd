//! Short ways to write the lowered form. Constants fold on the way.

use assay_report::Place;
use assay_runtime::ir::{Block, Expr, Fault, FaultKind, Limit, Op, Stmt, VariableId};
use assay_runtime::{Value, apply as evaluate};

pub const TRUE: Expr = Expr::Const(Value::Boolean(true));
pub const FALSE: Expr = Expr::Const(Value::Boolean(false));
pub const UNSET: Expr = Expr::Const(Value::Unset);

pub fn number(value: impl Into<i64>) -> Expr {
    Expr::Const(Value::integer(value.into()))
}

pub fn null() -> Expr {
    Expr::Const(Value::null())
}

pub fn constant(expr: &Expr) -> Option<&Value> {
    match expr {
        Expr::Const(value) => Some(value),
        _ => None,
    }
}

pub fn apply(op: Op, operands: Vec<Expr>, place: Place) -> Expr {
    fold(op, &operands).map_or_else(|| Expr::Apply(op, operands, place), Expr::Const)
}

fn fold(op: Op, operands: &[Expr]) -> Option<Value> {
    // A range can be long, and is cheap to walk without being stored.
    if op == Op::Range {
        return None;
    }
    let values: Vec<Value> =
        (operands.iter()).map(|operand| constant(operand).cloned()).collect::<Option<_>>()?;
    let result = evaluate(op, &values).ok()?;
    // The run must see the rounding, or its standing would not mention it.
    let hides_rounding = values.iter().any(Value::is_rounded) && !result.is_rounded();
    (!hides_rounding).then_some(result)
}

/// For operations on counters and flags, which cannot fail.
pub fn total(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
    apply(op, operands.into(), Place::default())
}

pub fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match constant(&condition).and_then(Value::as_bool) {
        Some(true) => then,
        Some(false) => otherwise,
        None => Expr::If(condition.into(), then.into(), otherwise.into()),
    }
}

pub fn and(left: Expr, right: Expr) -> Expr {
    choose(left, right, FALSE)
}

pub fn or(left: Expr, right: Expr) -> Expr {
    choose(left, TRUE, right)
}

pub fn all(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    let conditions = conditions.into_iter().filter(|each| *each != TRUE);
    balanced(conditions.collect(), and).unwrap_or(TRUE)
}

pub fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    let conditions = conditions.into_iter().filter(|each| *each != FALSE);
    balanced(conditions.collect(), or).unwrap_or(FALSE)
}

/// Keeps the tree shallow, however many operands there are.
fn balanced(mut operands: Vec<Expr>, combine: fn(Expr, Expr) -> Expr) -> Option<Expr> {
    if operands.len() < 2 {
        return operands.pop();
    }
    let right = operands.split_off(operands.len() / 2);
    Some(combine(balanced(operands, combine)?, balanced(right, combine)?))
}

pub fn not(condition: Expr) -> Expr {
    total(Op::Not, [condition])
}

pub fn equal(left: Expr, right: Expr) -> Expr {
    total(Op::Equal, [left, right])
}

pub fn is(variable: VariableId, value: u32) -> Expr {
    equal(Expr::Variable(variable), number(value))
}

pub fn is_marked(variable: VariableId) -> Expr {
    not(is(variable, 0))
}

pub fn after(statements: Block, value: Expr) -> Expr {
    if statements.is_empty() { value } else { Expr::Block(statements, value.into()) }
}

/// Cheap to read twice.
pub fn is_atom(expr: &Expr) -> bool {
    match expr {
        Expr::Const(_) | Expr::Variable(_) | Expr::Local(_) | Expr::Fail(_) => true,
        Expr::Require(inner, _) => is_atom(inner),
        _ => false,
    }
}

/// A copy of a feature that has no value has none either, and that is no fault yet.
pub fn allowing_unset(expr: Expr) -> Expr {
    match expr {
        Expr::Require(inner, _) => *inner,
        Expr::Fail(fault) if matches!(fault.kind, FaultKind::Unvalued(_)) => UNSET,
        other => other,
    }
}

pub fn set(variable: VariableId, value: u32) -> Stmt {
    Stmt::Set(variable, number(value))
}

pub fn add(variable: VariableId, amount: i64) -> Stmt {
    let sum = total(Op::Add, [Expr::Variable(variable), number(amount)]);
    Stmt::Set(variable, sum)
}

pub fn when(condition: Expr, then: Block) -> Stmt {
    Stmt::If(condition, then, Vec::new())
}

/// Ends the path unless the condition holds.
pub fn only_if(condition: Expr) -> Stmt {
    Stmt::If(condition, Vec::new(), vec![Stmt::Disabled])
}

pub fn error(message: impl Into<String>, place: Place) -> Box<Fault> {
    fault(FaultKind::Error, message, place)
}

pub fn cut(limit: Limit, message: impl Into<String>, place: Place) -> Stmt {
    Stmt::Fail(fault(FaultKind::Limit(limit), message, place))
}

pub fn fault(kind: FaultKind, message: impl Into<String>, place: Place) -> Box<Fault> {
    Box::new(Fault { kind, message: message.into(), place })
}
