//! The dimensions of quantity types, and the constants that declarations of units are made of.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::{BinaryOp, Dimension, ElementId, Expr, ExprKind, Model, UnaryOp};

/// How many operators and names one constant may take, which also ends a cycle of names.
const MAX_STEPS: u32 = 100;
const MAX_BITS: u64 = 20_000;

impl Model {
    /// The dimension of a quantity type or a unit type, or of a feature that specialises one.
    pub fn dimension_of(&self, id: ElementId) -> Option<Dimension> {
        let mut reference = id;
        if self.descends_from(id, "Quantities", "TensorQuantityValue") {
            reference = self.member(id, "mRef")?;
        }
        if !self.descends_from(reference, "MeasurementReferences", "TensorMeasurementReference") {
            return None;
        }
        if self.descends_from(reference, "MeasurementReferences", "MeasurementScale") {
            let unit = self.member(reference, "unit")?;
            reference = self.value_of(unit).and_then(Expr::target).unwrap_or(unit);
        } else if !self.descends_from(
            reference,
            "MeasurementReferences",
            "ScalarMeasurementReference",
        ) {
            reference = self.member(reference, "mRefs")?;
        }
        let Some(factors) =
            self.value_in(self.member(reference, "quantityDimension")?, "quantityPowerFactors")
        else {
            return self
                .descends_from(reference, "MeasurementReferences", "DimensionOneUnit")
                .then(Dimension::default);
        };
        let bases = items(self.value_in(self.library("ISQBase::isq")?, "baseQuantities")?);
        let mut dimension = Dimension::default();
        for factor in items(factors) {
            let factor = factor.target()?;
            let quantity = self.value_in(factor, "quantity")?.target()?;
            let base = bases.iter().position(|it| it.target() == Some(quantity))?;
            let exponent = self
                .constant(self.value_in(factor, "exponent")?)
                .filter(BigRational::is_integer)?;
            let sum = dimension.0.get_mut(base)?;
            *sum = sum.checked_add(exponent.to_i16()?)?;
        }
        Some(dimension)
    }

    /// Whether `id` specialises a member of a library package. It loads nothing that `id` does not need.
    pub(crate) fn descends_from(&self, id: ElementId, package: &str, name: &str) -> bool {
        let is_named = |id, name| self.node(id).written_name() == Some(name);
        self.lineage(id).into_iter().any(|it| {
            let element = self.element(it);
            element.in_library
                && is_named(it, name)
                && element.owner.is_some_and(|owner| is_named(owner, package))
        })
    }

    /// The value of a feature, or of the nearest one that it redefines.
    pub(crate) fn value_of(&self, id: ElementId) -> Option<&Expr> {
        let mut declarations = [id].into_iter().chain(self.all_redefined(id));
        declarations.find_map(|it| self.details(it).value.as_ref()).map(|value| &value.expr)
    }

    pub(crate) fn value_in(&self, owner: ElementId, name: &str) -> Option<&Expr> {
        self.value_of(self.member(owner, name)?)
    }

    /// The exact value of arithmetic over literals, and over features that have such values.
    pub(crate) fn constant(&self, expr: &Expr) -> Option<BigRational> {
        self.fold(expr, &mut { MAX_STEPS })
    }

    fn fold(&self, expr: &Expr, steps: &mut u32) -> Option<BigRational> {
        *steps = steps.checked_sub(1)?;
        let bits = |it: &BigRational| it.numer().bits().max(it.denom().bits());
        let value = match &expr.kind {
            ExprKind::Integer(number) => number.clone().into(),
            ExprKind::Decimal(number) => number.clone(),
            ExprKind::Name(name) => self.fold(self.value_of(name.target)?, steps)?,
            ExprKind::Member(base, member) => {
                self.fold(self.value_of(self.feature_in(base.target()?, *member)?)?, steps)?
            }
            ExprKind::Call(callee, arguments)
                if callee.target() == self.library("RationalFunctions::rat") =>
            {
                let [numerator, denominator] = &arguments[..] else { return None };
                self.fold(&numerator.value, steps)?
                    / self.fold(&denominator.value, steps).filter(|it| !it.is_zero())?
            }
            ExprKind::Unary(UnaryOp::Plus, operand) => self.fold(operand, steps)?,
            ExprKind::Unary(UnaryOp::Minus, operand) => -self.fold(operand, steps)?,
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.fold(left, steps)?, self.fold(right, steps)?);
                match op {
                    BinaryOp::Add => left + right,
                    BinaryOp::Subtract => left - right,
                    BinaryOp::Multiply => left * right,
                    BinaryOp::Divide if !right.is_zero() => left / right,
                    BinaryOp::Power if right.is_integer() && !left.is_zero() => {
                        let fits =
                            |it: &i32| u64::from(it.unsigned_abs()) * bits(&left) <= MAX_BITS;
                        left.pow(right.to_i32().filter(fits)?)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        (bits(&value) <= MAX_BITS).then_some(value)
    }
}

fn items(expr: &Expr) -> &[Expr] {
    match &expr.kind {
        ExprKind::Sequence(items) => items,
        ExprKind::Null => &[],
        _ => std::slice::from_ref(expr),
    }
}
