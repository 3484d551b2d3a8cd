//! Units: each magnitude is kept in the unit of its type, and converted where two meet.

use assay_model::{Dimension, Expr as Written, Unit};
use assay_report::{Place, Problem};
use assay_runtime::Value;
use assay_runtime::ir::{Base, Expr, Iteration, Lowered, Op, Refusal};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Scope, Structure};
use crate::build;
use crate::term::Term;

const TIME: Dimension = Dimension([0, 0, 1, 0, 0, 0, 0]);

pub fn is_dimensionless(unit: &Unit) -> bool {
    unit.dimension == Dimension::default()
}

/// The unit of differences between two readings of a scale.
pub fn interval(unit: &Unit) -> Unit {
    match unit.offset.is_zero() {
        true => unit.clone(),
        false if unit.scale.is_one() => Unit::coherent(unit.dimension),
        false => Unit { offset: BigRational::zero(), ..unit.clone() },
    }
}

fn rescale(magnitude: Expr, from: &Unit, to: &Unit, place: Place) -> Expr {
    let (factor, shift) = (&from.scale / &to.scale, (&from.offset - &to.offset) / &to.scale);
    let mut magnitude = magnitude;
    if !factor.is_one() {
        magnitude =
            build::apply(Op::Multiply, vec![magnitude, Expr::Const(Value::exact(factor))], place);
    }
    if !shift.is_zero() {
        magnitude = build::apply(Op::Add, vec![magnitude, Expr::Const(Value::exact(shift))], place);
    }
    magnitude
}

impl Structure<'_> {
    pub(super) fn quantity(
        &mut self,
        magnitude: Term,
        unit: &Written,
        place: Place,
    ) -> Lowered<Term> {
        let unit = self.model.unit(unit).map_err(|problem| Refusal::from_error(&problem))?;
        if magnitude.ty.base.unit().is_some() {
            let ty = assay_runtime::ir::Type {
                base: Base::Quantity(unit.into()),
                many: magnitude.ty.many,
            };
            return Ok(Term { expr: self.convert(magnitude, &ty.base, place)?, ty });
        }
        if !magnitude.ty.base.may_be_number() {
            let message =
                format!("a unit goes after a number, and this is {}", magnitude.ty.base.describe());
            return Err(Refusal::invalid("dimension-mismatch", message, place));
        }
        let mut term = magnitude;
        term.ty.base = Base::Quantity(unit.into());
        Ok(term)
    }

    /// The term's value as one of type `to`, which differs from its own at most in its unit.
    pub fn convert(&mut self, term: Term, to: &Base, place: Place) -> Lowered<Expr> {
        let one = Unit::one();
        let (from, unit) = match (&term.ty.base, to) {
            (Base::Quantity(from), Base::Quantity(to)) if from.dimension == to.dimension => {
                (&**from, &**to)
            }
            (Base::Quantity(from), bare) if bare.is_bare_number() && is_dimensionless(from) => {
                (&**from, &one)
            }
            (bare, Base::Quantity(to)) if bare.is_bare_number() && is_dimensionless(to) => {
                (&one, &**to)
            }
            (Base::Nothing, _) | (_, Base::Nothing) => return Ok(term.expr),
            (_, Base::Quantity(_)) if term.is_zero() => return Ok(term.expr),
            (from @ Base::Quantity(_), to) | (from, to @ Base::Quantity(_)) => {
                return Err(self.clash(to, from, place));
            }
            _ => return Ok(term.expr),
        };
        if from.scale == unit.scale && from.offset == unit.offset {
            return Ok(term.expr);
        }
        Ok(self.each(term.expr, term.ty.many, |magnitude| rescale(magnitude, from, unit, place)))
    }

    /// Applies a change to a value, or to each of its elements.
    fn each(&mut self, value: Expr, many: bool, change: impl Fn(Expr) -> Expr) -> Expr {
        match build::constant(&value) {
            Some(Value::Unset) => value,
            Some(constant) if many => {
                let changed = constant.elements().iter().cloned().map(Expr::Const).map(change);
                build::total(Op::Concat, changed.collect::<Vec<_>>())
            }
            None if many => {
                let element = self.local();
                Expr::Iterate(
                    Iteration::Collect,
                    element,
                    value.into(),
                    change(Expr::Local(element)).into(),
                )
            }
            _ => change(value),
        }
    }

    pub(super) fn clash(&self, left: &Base, right: &Base, place: Place) -> Refusal {
        let text = self.model.excerpt(place);
        let message = format!("in `{text}`, {} meets {}", left.describe(), right.describe());
        let refusal = Refusal::invalid("dimension-mismatch", message, place);
        match left.unit().xor(right.unit()) {
            Some(unit) => refusal.with_help(format!("give the number a unit, such as `[{unit}]`")),
            None => refusal,
        }
    }

    /// A product or quotient, in the unit that a reader expects: `J/W` is `s`, and `km/m` is none.
    pub(super) fn tidy(&mut self, magnitude: Expr, unit: Unit, place: Place) -> Lowered<Term> {
        let coherent = Unit::coherent(unit.dimension);
        let tidier = match &coherent.symbols[..] {
            _ if is_dimensionless(&unit) => Base::Real,
            [(_, 1)] if unit.symbols.len() > 1 => Base::Quantity(coherent.into()),
            _ => Base::Quantity(unit.clone().into()),
        };
        let expr =
            self.convert(Term::one(Base::Quantity(unit.into()), magnitude), &tidier, place)?;
        Ok(Term::one(tidier, expr))
    }

    /// A number with no dimension, such as an angle, as a bare one.
    pub(super) fn bare(&mut self, term: Term, place: Place) -> Lowered<Expr> {
        let term = self.numeric(term, place)?;
        self.convert(term, &Base::Real, place)
    }

    /// A duration or an instant, in seconds.
    pub fn seconds(&mut self, scope: Scope, written: &Written) -> Lowered<Expr> {
        let place = written.place;
        let term = self.term(scope, written)?;
        let term = self.numeric(term, place)?;
        if term.ty.base.is_bare_number() {
            if !term.is_zero() {
                let help = format!("write `{} [s]`", self.model.excerpt(place));
                self.warn(
                    Problem::lenient(
                        "time-without-unit",
                        "a time with no unit is read as seconds",
                        place,
                    )
                    .with_help(help),
                );
            }
            return Ok(term.expr);
        }
        self.convert(term, &seconds(), place)
    }
}

pub fn seconds() -> Base {
    Base::Quantity(Unit::coherent(TIME).into())
}
