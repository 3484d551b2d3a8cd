//! The operators of SMT-LIB that terms use, and what each gives on constants.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::Sort;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Truth(bool),
    Number(BigRational),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Not,
    And,
    Or,
    If,
    Equal,
    Less,
    Add,
    Multiply,
    Divide,
    /// Of integers, and never negative.
    Modulo,
    Floor,
}

impl Operator {
    pub fn spelling(self) -> &'static str {
        match self {
            Operator::Not => "not",
            Operator::And => "and",
            Operator::Or => "or",
            Operator::If => "ite",
            Operator::Equal => "=",
            Operator::Less => "<",
            Operator::Add => "+",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Modulo => "mod",
            Operator::Floor => "to_int",
        }
    }

    /// `widest` is the widest sort among the operands.
    pub fn result(self, widest: Sort) -> Sort {
        match self {
            Operator::If | Operator::Add | Operator::Multiply => widest,
            Operator::Divide => Sort::Real,
            Operator::Modulo | Operator::Floor => Sort::Int,
            _ => Sort::Bool,
        }
    }

    /// A division by zero gives zero. The evaluator raises a fault wherever one could be read.
    pub fn compute(self, operands: &[&Constant]) -> Constant {
        use Constant::{Number, Truth};
        let is_true = |operand: &&Constant| **operand == Truth(true);
        match (self, operands) {
            (Operator::Not, _) => Truth(!operands.iter().any(is_true)),
            (Operator::And, _) => Truth(operands.iter().all(is_true)),
            (Operator::Or, _) => Truth(operands.iter().any(is_true)),
            (Operator::If, [test, a, b]) => Constant::clone(if is_true(test) { a } else { b }),
            (Operator::Equal, [a, b]) => Truth(a == b),
            (Operator::Less, [Number(a), Number(b)]) => Truth(a < b),
            (Operator::Add, [Number(a), Number(b)]) => Number(a + b),
            (Operator::Multiply, [Number(a), Number(b)]) => Number(a * b),
            (Operator::Divide, [Number(a), Number(b)]) if !b.is_zero() => Number(a / b),
            (Operator::Modulo, [Number(a), Number(b)]) if !b.is_zero() => {
                Number(a - (a / b.abs()).floor() * b.abs())
            }
            (Operator::Floor, [Number(a)]) => Number(a.floor()),
            _ => Number(BigRational::zero()),
        }
    }
}
