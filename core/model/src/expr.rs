//! Expressions with every name resolved.

use assay_report::Place;
use assay_syntax::{BinaryOp, ClassifyOp, UnaryOp};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::ElementId;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub place: Place,
}

impl Expr {
    /// The element that a name or a chain ends in.
    pub fn target(&self) -> Option<ElementId> {
        match &self.kind {
            ExprKind::Name(name) => Some(name.target),
            ExprKind::Member(_, member) => Some(*member),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `null` or `()`.
    Null,
    Boolean(bool),
    Integer(BigInt),
    Decimal(BigRational),
    String(String),
    /// `*`, as in a multiplicity.
    Infinity,
    Name(Name),
    /// `a.b`, where `b` was found among the features of `a`.
    Member(Box<Expr>, ElementId),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `if c ? a else b`.
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `(a, b, c)`.
    Sequence(Vec<Expr>),
    /// `a#(i)`.
    Index(Box<Expr>, Box<Expr>),
    /// `5 [m/s]`. `Model::unit` reads the second operand.
    Quantity(Box<Expr>, Box<Expr>),
    /// `f(a)` or `p.f(a)`. `a->f(b)` is `f(a, b)`; `a.{..}` and `a.?{..}` call `collect` and `select`.
    Call(Box<Expr>, Vec<Argument>),
    /// `new T(a)`.
    New(ElementId, Vec<Argument>),
    /// `{ in x; x > 0 }`: an anonymous calc, owned by the scope of the expression.
    Body(ElementId),
    /// `a istype T` and its kin. With no operand, it tests the element under a filter.
    Classify(ClassifyOp, Option<Box<Expr>>, ElementId),
    /// `all T`.
    Extent(ElementId),
    /// `a.metadata`.
    Metadata(ElementId),
    /// Text that did not parse or resolve. `Model::problem_at` says why.
    Invalid,
}

/// A simple or qualified name.
#[derive(Clone, Debug)]
pub struct Name {
    pub target: ElementId,
    /// What the segments before the last one name.
    pub qualifiers: Vec<ElementId>,
    /// The enclosing element in whose own, inherited or imported members the first segment was
    /// found. `None` for the top level.
    pub found_in: Option<ElementId>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    /// The parameter of a named argument.
    pub parameter: Option<ElementId>,
    pub value: Expr,
}
