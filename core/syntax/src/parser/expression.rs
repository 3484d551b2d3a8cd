//! Operators, grouped as KerML's table of precedence says.

use assay_report::Span;

use super::{Parse, Parser};
use crate::{BinaryOp, ClassifyOp, Expr, ExprKind, UnaryOp};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Conditional,
    Coalesce,
    Implies,
    Or,
    Xor,
    And,
    Equality,
    Classification,
    Relation,
    Range,
    Sum,
    Product,
    Power,
    Unary,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Classify(ClassifyOp),
}

impl Parser<'_> {
    pub(crate) fn expression(&mut self) -> Parse<Expr> {
        self.tighter_than(Level::Conditional)
    }

    /// An expression that ends before any `..`.
    pub(super) fn arithmetic(&mut self) -> Parse<Expr> {
        self.tighter_than(Level::Range)
    }

    fn tighter_than(&mut self, floor: Level) -> Parse<Expr> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let mut left = self.operand()?;
        while let Some((operator, level)) = infix(self.word()).filter(|(_, level)| *level > floor) {
            left = self.apply(left, operator, level)?;
        }
        self.deepest = self.deepest.max(outer);
        Ok(left)
    }

    fn apply(&mut self, left: Expr, operator: Infix, level: Level) -> Parse<Expr> {
        // The new node pushes all that was read so far one level down.
        self.reach(self.deepest + 1)?;
        self.bump();
        let (start, left) = (left.span, Box::new(left));
        let kind = match operator {
            Infix::Classify(operator) => {
                ExprKind::Classify(operator, Some(left), self.qualified_name()?)
            }
            Infix::Binary(operator) => {
                // Only powers group to the right.
                let floor = if level == Level::Power { Level::Product } else { level };
                ExprKind::Binary(operator, left, self.subexpression(floor)?)
            }
        };
        Ok(self.spanning(start, kind))
    }

    fn subexpression(&mut self, floor: Level) -> Parse<Box<Expr>> {
        self.below(1, |parser| parser.tighter_than(floor).map(Box::new))
    }

    fn operand(&mut self) -> Parse<Expr> {
        let operator = match self.word() {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "not" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            "if" => return self.if_expression(),
            "all" | "istype" | "hastype" | "@" | "@@" | "as" | "meta"
                if self.past_reference(1) > 1 =>
            {
                return self.type_operation();
            }
            _ => return self.primary(),
        };
        let start = self.bump();
        let operand = self.subexpression(Level::Unary)?;
        Ok(self.spanning(start, ExprKind::Unary(operator, operand)))
    }

    /// `all T`, or a classification that has no operand.
    fn type_operation(&mut self) -> Parse<Expr> {
        let operator = infix(self.word());
        let start = self.bump();
        let name = self.qualified_name()?;
        let kind = match operator {
            Some((Infix::Classify(operator), _)) => ExprKind::Classify(operator, None, name),
            _ => ExprKind::Extent(name),
        };
        Ok(self.spanning(start, kind))
    }

    fn if_expression(&mut self) -> Parse<Expr> {
        let start = self.bump();
        let condition = self.subexpression(Level::Conditional)?;
        self.conditional(start, *condition)
    }

    /// From the `?` on.
    pub(super) fn conditional(&mut self, start: Span, condition: Expr) -> Parse<Expr> {
        self.expect("?")?;
        let then = self.subexpression(Level::Conditional)?;
        self.expect("else")?;
        let otherwise = self.subexpression(Level::Conditional)?;
        Ok(self.spanning(start, ExprKind::Conditional(Box::new(condition), then, otherwise)))
    }

    pub(super) fn spanning(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }
}

fn infix(word: &str) -> Option<(Infix, Level)> {
    let binary = |operator, level| Some((Infix::Binary(operator), level));
    let classify = |operator| Some((Infix::Classify(operator), Level::Classification));
    match word {
        "**" | "^" => binary(BinaryOp::Power, Level::Power),
        "*" => binary(BinaryOp::Multiply, Level::Product),
        "/" => binary(BinaryOp::Divide, Level::Product),
        "%" => binary(BinaryOp::Remainder, Level::Product),
        "+" => binary(BinaryOp::Add, Level::Sum),
        "-" => binary(BinaryOp::Subtract, Level::Sum),
        ".." => binary(BinaryOp::Range, Level::Range),
        "<" => binary(BinaryOp::Less, Level::Relation),
        "<=" => binary(BinaryOp::LessOrEqual, Level::Relation),
        ">" => binary(BinaryOp::Greater, Level::Relation),
        ">=" => binary(BinaryOp::GreaterOrEqual, Level::Relation),
        "istype" => classify(ClassifyOp::IsType),
        "hastype" => classify(ClassifyOp::HasType),
        "@" => classify(ClassifyOp::At),
        "@@" => classify(ClassifyOp::MetaAt),
        "as" => classify(ClassifyOp::As),
        "meta" => classify(ClassifyOp::Meta),
        "==" => binary(BinaryOp::Equal, Level::Equality),
        "!=" => binary(BinaryOp::NotEqual, Level::Equality),
        "===" => binary(BinaryOp::Same, Level::Equality),
        "!==" => binary(BinaryOp::NotSame, Level::Equality),
        "and" | "&" => binary(BinaryOp::And, Level::And),
        "xor" => binary(BinaryOp::Xor, Level::Xor),
        "or" | "|" => binary(BinaryOp::Or, Level::Or),
        "implies" => binary(BinaryOp::Implies, Level::Implies),
        "??" => binary(BinaryOp::Coalesce, Level::Coalesce),
        _ => None,
    }
}
