//! Lowers an expression by its kind.

use assay_model::{BinaryOp, Expr as Written, ExprKind, UnaryOp};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Block, Expr, Lowered, Op, Refusal, Type};
use num_rational::BigRational;

use super::{Scope, Structure};
use crate::build;
use crate::term::{Denoted, Term};

impl Structure<'_> {
    pub fn term(&mut self, scope: Scope, written: &Written) -> Lowered<Term> {
        let denoted = self.denote(scope, written)?;
        self.value_of(denoted, written.place)
    }

    pub fn condition(&mut self, scope: Scope, written: &Written) -> Lowered<Expr> {
        let term = self.term(scope, written)?;
        self.truth(term, written.place)
    }

    pub fn truth(&mut self, term: Term, place: Place) -> Lowered<Expr> {
        let term = self.single(term, place)?;
        match term.ty.base {
            Base::Boolean if !term.ty.many => Ok(term.expr),
            Base::Nothing if matches!(term.expr, Expr::Fail(_)) => Ok(term.expr),
            // Testing it makes anything but a Boolean an error.
            Base::Boolean | Base::Nothing | Base::Mixed => {
                let negated = build::apply(Op::Not, vec![term.expr], place);
                Ok(build::not(negated))
            }
            ref other => {
                let (text, found) = (self.model.excerpt(place), other.describe());
                let message = format!("`{text}` is {found}, and a condition must be true or false");
                Err(Refusal::invalid("type-mismatch", message, place))
            }
        }
    }

    pub fn denote(&mut self, scope: Scope, written: &Written) -> Lowered<Denoted> {
        let place = written.place;
        self.nested(place, |this| match &written.kind {
            ExprKind::Name(name) => this.name(scope, name, place),
            ExprKind::Binary(op, left, right) => this.binary(scope, *op, left, right, place),
            ExprKind::Call(callee, arguments) => this.call(scope, callee, arguments, place),
            _ => this.denote_other(scope, written),
        })
    }

    // Apart, so that the commonest nestings use little stack.
    #[inline(never)]
    fn denote_other(&mut self, scope: Scope, written: &Written) -> Lowered<Denoted> {
        let place = written.place;
        let literal = |base, value| Term::one(base, Expr::Const(value));
        let term = match &written.kind {
            ExprKind::Null => Term::many(Base::Nothing, build::null()),
            ExprKind::Boolean(truth) => literal(Base::Boolean, Value::Boolean(*truth)),
            ExprKind::Integer(whole) => {
                literal(Base::Integer, Value::exact(BigRational::from(whole.clone())))
            }
            ExprKind::Decimal(ratio) => literal(Base::Real, Value::exact(ratio.clone())),
            ExprKind::String(text) => literal(Base::Text, Value::text(text)),
            ExprKind::Member(holder, feature) => {
                let holder = self.denote(scope, holder)?;
                return self.member(holder, *feature, place);
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.term(scope, operand)?;
                self.unary(*op, operand, place)?
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let condition = self.condition(scope, condition)?;
                let (then, otherwise) = (self.denote(scope, then)?, self.denote(scope, otherwise)?);
                return self.conditional(condition, then, otherwise, place);
            }
            ExprKind::Sequence(elements) => {
                let parts = elements
                    .iter()
                    .map(|element| self.denote(scope, element))
                    .collect::<Lowered<_>>()?;
                return self.concatenate(parts, place);
            }
            ExprKind::Index(sequence, position) => {
                let (sequence, position) =
                    (self.denote(scope, sequence)?, self.term(scope, position)?);
                return self.index(sequence, position, place);
            }
            ExprKind::Quantity(magnitude, unit) => {
                let magnitude = self.term(scope, magnitude)?;
                self.quantity(magnitude, unit, place)?
            }
            ExprKind::New(definition, arguments) => {
                self.construct(scope, *definition, arguments, place)?
            }
            ExprKind::Body(body) => {
                return Ok(Denoted::Instances(vec![self.child(scope.instance, *body)?]));
            }
            ExprKind::Metadata(element) => {
                return self.annotations(*element, None).map(Denoted::Instances);
            }
            ExprKind::Classify(op, Some(operand), class)
                if self.model.is_about_metadata(*op, *class) =>
            {
                return self.classify_element(*op, operand, *class, place);
            }
            ExprKind::Classify(op, Some(operand), class) => {
                let operand = self.denote(scope, operand)?;
                return self.classify(*op, operand, *class, place);
            }
            ExprKind::Extent(class) => return self.extent(*class, place),
            ExprKind::Invalid => return Err(self.model.unreadable(place)),
            _ => {
                return Err(Refusal::unsupported(
                    format!("`{}` as a value", self.model.excerpt(place)),
                    place,
                ));
            }
        };
        Ok(term.into())
    }

    fn binary(
        &mut self,
        scope: Scope,
        op: BinaryOp,
        left: &Written,
        right: &Written,
        place: Place,
    ) -> Lowered<Denoted> {
        let operands = (self.denote(scope, left)?, self.denote(scope, right)?);
        self.operate(op, operands, (left.place, right.place), place)
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        op: BinaryOp,
        (left, right): (Denoted, Denoted),
        places: (Place, Place),
        place: Place,
    ) -> Lowered<Denoted> {
        use BinaryOp::{And, Coalesce, Equal, Implies, NotEqual, NotSame, Or, Same, Xor};
        let term = match op {
            Equal | Same => self.equality(left, right, place)?,
            NotEqual | NotSame => self.equality(left, right, place)?.map(build::not),
            Coalesce => return self.coalesce(left, right, place),
            And | Or | Xor | Implies => {
                let (left, right) =
                    (self.value_of(left, places.0)?, self.value_of(right, places.1)?);
                let (left, right) = (self.truth(left, places.0)?, self.truth(right, places.1)?);
                Term::boolean(match op {
                    And => build::and(left, right),
                    Or => build::or(left, right),
                    Implies => build::choose(left, right, build::TRUE),
                    _ => build::not(build::equal(left, right)),
                })
            }
            _ => {
                let (left, right) =
                    (self.value_of(left, places.0)?, self.value_of(right, places.1)?);
                let (left, right) = (self.single(left, places.0)?, self.single(right, places.1)?);
                self.arithmetic(op, left, right, place)?
            }
        };
        Ok(term.into())
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Term, place: Place) -> Lowered<Term> {
        match op {
            UnaryOp::Not => Ok(Term::boolean(build::not(self.truth(operand, place)?))),
            UnaryOp::Plus => self.numeric(operand, place),
            UnaryOp::Minus => Ok((self.numeric(operand, place)?)
                .map(|value| build::apply(Op::Negate, vec![value], place))),
            UnaryOp::Complement => Err(Refusal::unsupported("the operator `~`", place)),
        }
    }

    pub(super) fn conditional(
        &mut self,
        condition: Expr,
        then: Denoted,
        otherwise: Denoted,
        place: Place,
    ) -> Lowered<Denoted> {
        if let Some(truth) = build::constant(&condition).and_then(Value::as_bool) {
            return Ok(if truth { then } else { otherwise });
        }
        let (then, otherwise) = (self.value_of(then, place)?, self.value_of(otherwise, place)?);
        let (ty, [then, otherwise]) = self.unify_pair(then, otherwise, place)?;
        let expr = build::choose(condition, then, otherwise);
        Ok(Term { expr, ty }.into())
    }

    fn coalesce(&mut self, left: Denoted, right: Denoted, place: Place) -> Lowered<Denoted> {
        let left = self.value_of(left, place)?;
        let mut statements = Block::new();
        let left = left.map(|expr| self.hold(expr, &mut statements));
        let is_empty = build::equal(left.expr.clone(), build::null());
        let chosen = self.conditional(is_empty, right, left.into(), place)?;
        Ok(self.value_of(chosen, place)?.map(|expr| build::after(statements, expr)).into())
    }

    /// The type that holds all the terms, and each of them converted to it.
    pub(super) fn unify(&mut self, terms: Vec<Term>, place: Place) -> Lowered<(Type, Vec<Expr>)> {
        let mut ty = Type::default();
        let mut classes = Vec::new();
        for term in &terms {
            // Gathered apart, as joining them one by one would take quadratic time.
            match &term.ty.base {
                Base::Instance(more) => classes.extend(more),
                _ => ty = ty.join(&term.ty, place)?,
            }
            ty.many |= term.ty.many;
        }
        if !classes.is_empty() {
            classes.sort_unstable();
            classes.dedup();
            ty = ty.join(&Type::one(Base::Instance(classes)), place)?;
        }
        let converted = terms.into_iter().map(|term| self.convert(term, &ty.base, place));
        let exprs = converted.collect::<Lowered<_>>()?;
        Ok((ty, exprs))
    }

    pub(super) fn unify_pair(
        &mut self,
        left: Term,
        right: Term,
        place: Place,
    ) -> Lowered<(Type, [Expr; 2])> {
        let ty = left.ty.join(&right.ty, place)?;
        let exprs = [self.convert(left, &ty.base, place)?, self.convert(right, &ty.base, place)?];
        Ok((ty, exprs))
    }
}
