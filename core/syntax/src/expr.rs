//! Expressions and names as they are written.

use std::fmt;

use assay_report::Span;

use crate::{BinaryOp, ClassifyOp, Declaration, UnaryOp};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// Includes any parentheses around it.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `null` or `()`.
    Null,
    Boolean(bool),
    /// Decimal digits.
    Integer(String),
    /// `digits` times ten to the power of `exponent`: `1.25e3` is `"125"` and 1.
    Decimal {
        digits: String,
        exponent: i32,
    },
    /// With its escapes resolved.
    String(String),
    /// `*`, as in a multiplicity.
    Infinity,
    Name(QualifiedName),
    /// `a.b`.
    Member(Box<Expr>, QualifiedName),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `if c ? a else b`.
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `(a, b, c)`.
    Sequence(Vec<Expr>),
    /// `a#(i)`.
    Index(Box<Expr>, Box<Expr>),
    /// `5 [m/s]`.
    Quantity(Box<Expr>, Box<Expr>),
    /// `f(a)` or `p.f(a)`.
    Call(Box<Expr>, Vec<Argument>),
    /// `a->f(b)`, `a->f { .. }` or `a->f g`, with `a`, then `f`, then the other arguments.
    Arrow(Box<Expr>, Box<Expr>, Vec<Argument>),
    /// `a.{ .. }`.
    Collect(Box<Expr>, Box<Expr>),
    /// `a.?{ .. }`.
    Select(Box<Expr>, Box<Expr>),
    /// `new T(a)`, where `T` is a name or chain.
    New(Box<Expr>, Vec<Argument>),
    /// `{ in x; x > 0 }`: an anonymous calc with `Role::Body`.
    Body(Box<Declaration>),
    /// `a istype T` and its kin. With no operand, it tests the element under a filter.
    Classify(ClassifyOp, Option<Box<Expr>>, QualifiedName),
    /// `all T`.
    Extent(QualifiedName),
    /// `a.metadata`.
    Metadata(QualifiedName),
}

#[derive(Clone, Debug)]
pub struct Argument {
    /// The parameter of a named argument.
    pub parameter: Option<QualifiedName>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// Without quotes, and with its escapes resolved.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QualifiedName {
    /// Starts with `$::`.
    pub is_global: bool,
    /// Never empty.
    pub segments: Vec<Name>,
    pub span: Span,
}

/// The segments between `::`, without quotes.
impl fmt::Display for QualifiedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = if self.is_global { "$::" } else { "" };
        for segment in &self.segments {
            write!(f, "{separator}{}", segment.text)?;
            separator = "::";
        }
        Ok(())
    }
}
