//! Operators on numbers, quantities and strings.

use assay_model::{BinaryOp, Role, Unit};
use assay_report::{Place, Problem};
use assay_runtime::Value;
use assay_runtime::ir::{Base, Block, Expr, Iteration, Lowered, ObjectId, Op, Refusal};
use num_traits::{ToPrimitive, Zero};

use super::Structure;
use super::units::{interval, is_dimensionless};
use crate::build;
use crate::declared::Nature;
use crate::term::{Denoted, Term};

/// Keeps the scale of a unit to a size that can be computed.
const GREATEST_EXPONENT: i16 = 64;

fn is_several(expr: &Expr) -> bool {
    match expr {
        Expr::Const(value) => value.elements().len() > 1,
        Expr::Apply(Op::Concat, parts, _) => parts.len() > 1,
        _ => false,
    }
}

impl Structure<'_> {
    /// Where one value is needed, a collection of equal values reads as that value.
    pub(super) fn single(&mut self, term: Term, place: Place) -> Lowered<Term> {
        if !is_several(&term.expr) && !self.may_be_repeated(&term) {
            return Ok(term);
        }
        let text = self.model.excerpt(place);
        let message = format!("`{text}` has several different values, and one is needed");
        let help = "add them with `sum(..)`, or pick one with `#(1)`";
        let expr = match term.constant().map(Value::elements) {
            Some([first, rest @ ..]) if rest.iter().all(|each| each == first) => {
                Expr::Const(first.clone())
            }
            Some(_) => {
                return Err(Refusal::invalid("several-values", message, place).with_help(help));
            }
            None => {
                let (mut statements, each) = (Block::new(), self.local());
                let values = self.hold(term.expr, &mut statements);
                let first = build::apply(Op::Index, vec![values.clone(), build::number(1)], place);
                let first = self.hold(first, &mut statements);
                let is_first = build::equal(Expr::Local(each), first.clone());
                let all_equal =
                    Expr::Iterate(Iteration::ForAll, each, values.into(), is_first.into());
                build::after(
                    statements,
                    build::choose(all_equal, first, Expr::Fail(build::error(message, place))),
                )
            }
        };
        let message =
            format!("`{text}` is a collection, read here as the value that all its elements have");
        self.warn(Problem::lenient("collection-as-value", message, place).with_help(help));
        Ok(Term::one(term.ty.base, expr))
    }

    pub(super) fn numeric(&mut self, term: Term, place: Place) -> Lowered<Term> {
        let mut term = self.single(term, place)?;
        if !term.ty.base.may_be_number() {
            let (text, found) = (self.model.excerpt(place), term.ty.base.describe());
            return Err(Refusal::invalid(
                "type-mismatch",
                format!("`{text}` needs a number, and gets {found}"),
                place,
            ));
        }
        term.ty.many = false;
        Ok(term)
    }

    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: Term,
        right: Term,
        place: Place,
    ) -> Lowered<Term> {
        use BinaryOp::{
            Add, Divide, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply, Power, Range,
            Remainder,
        };
        if let Some(complex) = self.complex_arithmetic(op, &left, &right, place)? {
            return Ok(complex);
        }
        let is_text =
            |term: &Term| matches!(term.ty.base, Base::Text | Base::Nothing | Base::Mixed);
        let is_order = matches!(op, Less | LessOrEqual | Greater | GreaterOrEqual);
        let (left, right) = match (op == Add || is_order) && is_text(&left) && is_text(&right) {
            true => (left, right),
            false => (self.numeric(left, place)?, self.numeric(right, place)?),
        };
        match op {
            _ if is_order => {
                let (_, [left, right]) = self.alike(left, right, place)?;
                let strict = if matches!(op, Less | Greater) { Op::Less } else { Op::LessOrEqual };
                let operands = if matches!(op, Less | LessOrEqual) {
                    vec![left, right]
                } else {
                    vec![right, left]
                };
                Ok(Term::boolean(build::apply(strict, operands, place)))
            }
            Multiply => self.product(Op::Multiply, left, right, place),
            Divide => self.product(Op::Divide, left, right, place),
            Power => self.power(left, right, place),
            Range => {
                let ends = vec![self.bare(left, place)?, self.bare(right, place)?];
                Ok(Term::many(Base::Integer, build::apply(Op::Range, ends, place)))
            }
            Remainder => self.combine(Op::Remainder, left, right, place),
            Add => self.sum(Op::Add, left, right, place),
            _ => self.sum(Op::Subtract, left, right, place),
        }
    }

    /// Both magnitudes in one unit: the left one's, if it has one.
    fn alike(&mut self, left: Term, right: Term, place: Place) -> Lowered<(Base, [Expr; 2])> {
        let (first, second) = (left.ty.base.clone(), right.ty.base.clone());
        let is_bare = |term: &Term| term.ty.base.is_bare_number() && !term.is_zero();
        if (is_bare(&left) && second.unit().is_some())
            || (is_bare(&right) && first.unit().is_some())
        {
            return Err(self.clash(&first, &second, place));
        }
        let unified = self.unify_pair(left, right, place);
        let (ty, exprs) = unified.map_err(|_| self.clash(&first, &second, place))?;
        Ok((ty.base, exprs))
    }

    pub(super) fn combine(
        &mut self,
        op: Op,
        left: Term,
        right: Term,
        place: Place,
    ) -> Lowered<Term> {
        let (base, operands) = self.alike(left, right, place)?;
        Ok(Term::one(base, build::apply(op, operands.into(), place)))
    }

    /// On a scale with an offset, a reading plus a difference is a reading, and two readings differ by
    /// a difference.
    fn sum(&mut self, op: Op, left: Term, mut right: Term, place: Place) -> Lowered<Term> {
        let scale =
            |term: &Term| term.ty.base.unit().filter(|unit| !unit.offset.is_zero()).cloned();
        match (scale(&left), scale(&right)) {
            (None, Some(_)) if op == Op::Add && left.ty.base.unit().is_some() => {
                self.sum(op, right, left, place)
            }
            (Some(reading), None) => {
                let difference = Base::Quantity(interval(&reading).into());
                right = Term::one(left.ty.base.clone(), self.convert(right, &difference, place)?);
                self.combine(op, left, right, place)
            }
            (Some(reading), Some(_)) if op == Op::Subtract => {
                let difference = self.combine(op, left, right, place)?;
                Ok(Term::one(Base::Quantity(interval(&reading).into()), difference.expr))
            }
            (Some(_), Some(_)) => {
                let message =
                    "this adds two readings of a scale with an offset, and so depends on the unit";
                let help = "add a difference, as in `5 [K]`, or convert both readings to `K`";
                self.warn(Problem::warning("sum-of-readings", message, place).with_help(help));
                self.combine(op, left, right, place)
            }
            _ => self.combine(op, left, right, place),
        }
    }

    /// A reading of a scale with an offset takes part in a product as its distance from zero.
    fn factor(&mut self, term: Term, place: Place) -> Lowered<(Option<Unit>, Expr)> {
        let Some(unit) = term.ty.base.unit() else {
            return Ok((None, term.expr));
        };
        let unit =
            if unit.offset.is_zero() { unit.clone() } else { Unit::coherent(unit.dimension) };
        let magnitude = self.convert(term, &Base::Quantity(unit.clone().into()), place)?;
        Ok((Some(unit), magnitude))
    }

    fn product(&mut self, op: Op, left: Term, right: Term, place: Place) -> Lowered<Term> {
        let bare = match (&left.ty.base, &right.ty.base) {
            (Base::Nothing, _) | (_, Base::Nothing) => Base::Nothing,
            (Base::Integer, Base::Integer) if op == Op::Multiply => Base::Integer,
            _ => Base::Real,
        };
        let ((first, left), (second, right)) =
            (self.factor(left, place)?, self.factor(right, place)?);
        let magnitude = build::apply(op, vec![left, right], place);
        let unit = match (first, second) {
            _ if bare == Base::Nothing => return Ok(Term::one(bare, magnitude)),
            (None, None) => return Ok(Term::one(bare, magnitude)),
            (Some(unit), None) => return Ok(Term::one(Base::Quantity(unit.into()), magnitude)),
            (None, Some(unit)) if op == Op::Multiply => {
                return Ok(Term::one(Base::Quantity(unit.into()), magnitude));
            }
            (first, Some(second)) if op == Op::Divide => {
                first.unwrap_or_else(Unit::one).per(&second)
            }
            (first, Some(second)) => first.unwrap_or_else(Unit::one).times(&second),
        };
        self.check_exponents(&unit, place)?;
        self.tidy(magnitude, unit, place)
    }

    fn check_exponents(&self, unit: &Unit, place: Place) -> Lowered<()> {
        match unit.symbols.iter().all(|(_, exponent)| exponent.abs() <= GREATEST_EXPONENT) {
            true => Ok(()),
            false => Err(Refusal::unsupported(
                format!("a unit with an exponent over {GREATEST_EXPONENT}"),
                place,
            )),
        }
    }

    pub(super) fn power(&mut self, base: Term, exponent: Term, place: Place) -> Lowered<Term> {
        let is_whole = base.ty.base == Base::Integer
            && exponent.constant().and_then(Value::as_i64).is_some_and(|n| n >= 0);
        let is_unknown = base.ty.base == Base::Nothing;
        let exponent = self.bare(exponent, place)?;
        let ratio = build::constant(&exponent).and_then(Value::as_exact);
        if base.ty.base.unit().is_none_or(is_dimensionless) {
            let is_zero_or_unknown = is_unknown && ratio.is_some_and(|ratio| !ratio.is_zero());
            let result = match (is_whole, is_zero_or_unknown) {
                (true, _) => Base::Integer,
                (_, true) => Base::Nothing,
                _ => Base::Real,
            };
            return Ok(Term::one(
                result,
                build::apply(Op::Power, vec![self.bare(base, place)?, exponent], place),
            ));
        }
        let small = |whole: &num_bigint::BigInt| {
            whole.to_i16().filter(|whole| whole.unsigned_abs() <= GREATEST_EXPONENT as u16)
        };
        let fraction = ratio.and_then(|ratio| Some((small(ratio.numer())?, small(ratio.denom())?)));
        let construct = "a power of a quantity whose exponent is not a small constant";
        let (times, degree) = fraction.ok_or_else(|| Refusal::unsupported(construct, place))?;
        let (unit, magnitude) = self.root_ready(base, degree, place)?;
        let unit = unit.pow(times);
        self.check_exponents(&unit, place)?;
        self.tidy(build::apply(Op::Power, vec![magnitude, exponent], place), unit, place)
    }

    /// The root of a quantity's unit, and its magnitude in a unit that has that root.
    pub(super) fn root_ready(
        &mut self,
        term: Term,
        degree: i16,
        place: Place,
    ) -> Lowered<(Unit, Expr)> {
        let described = term.ty.base.describe();
        let (unit, magnitude) = self.factor(term, place)?;
        let unit = unit.unwrap_or_else(Unit::one);
        if let Some(root) = unit.root(degree) {
            return Ok((root, magnitude));
        }
        let mut dimension = unit.dimension;
        if dimension.0.iter().any(|exponent| exponent % degree != 0) {
            let message = format!("{described} has no root of degree {degree}");
            return Err(Refusal::invalid("dimension-mismatch", message, place));
        }
        let coherent = Base::Quantity(Unit::coherent(dimension).into());
        let magnitude =
            self.convert(Term::one(Base::Quantity(unit.into()), magnitude), &coherent, place)?;
        dimension.0 = dimension.0.map(|exponent| exponent / degree);
        Ok((Unit::coherent(dimension), magnitude))
    }

    pub(super) fn equality(
        &mut self,
        left: Denoted,
        right: Denoted,
        place: Place,
    ) -> Lowered<Term> {
        self.warn_of_unlike_literals(&left, &right, place);
        if let (Denoted::Instances(left), Denoted::Instances(right)) = (&left, &right)
            && let ([left], [right]) = (&left[..], &right[..])
            && let Some(same) = self.same_variant(*left, *right)
        {
            return Ok(Term::boolean(Expr::Const(Value::Boolean(same))));
        }
        if let Some(unknown) = self.unknown_in_comparison(&left, &right, place)? {
            return Ok(Term::boolean(unknown));
        }
        let (left, right) = (self.value_of(left, place)?, self.value_of(right, place)?);
        let (left, right) = self.comparable(left, right, place)?;
        let kind = |base: &Base| match base {
            Base::Nothing | Base::Mixed => None,
            number if number.may_be_number() => Some(std::mem::discriminant(&Base::Real)),
            other => Some(std::mem::discriminant(other)),
        };
        if let (Some(first), Some(second)) = (kind(&left.ty.base), kind(&right.ty.base))
            && first != second
        {
            let (text, left, right) =
                (self.model.excerpt(place), left.ty.base.describe(), right.ty.base.describe());
            return Err(Refusal::invalid(
                "type-mismatch",
                format!("`{text}` compares {left} with {right}"),
                place,
            ));
        }
        let (_, operands) = self.alike(left, right, place)?;
        Ok(Term::boolean(build::apply(Op::Equal, operands.into(), place)))
    }

    /// A chosen variant equals the variant's name, whichever part it was chosen for.
    fn same_variant(&self, left: ObjectId, right: ObjectId) -> Option<bool> {
        let is_variant = |id| {
            self.model.role(self.declaration(id)) == Role::Variant
                && self.nature(id) != Nature::Calc
        };
        (is_variant(left) && is_variant(right))
            .then(|| self.declaration(left) == self.declaration(right))
    }
}
