//! Checks a value against the type and multiplicity that its feature declares.

use assay_model::{Expr as Written, ExprKind};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Block, Expr, Iteration, Lowered, Op, Refusal};

use super::{Scope, Structure};
use crate::build::{self, TRUE};
use crate::declared::Scalar;
use crate::instances::Location;
use crate::term::{Denoted, Term};

#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: u32,
    pub upper: Option<u32>,
}

impl Bounds {
    fn admits(self, count: usize) -> bool {
        count >= self.lower as usize && self.upper.is_none_or(|upper| count <= upper as usize)
    }
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.upper {
            Some(upper) if upper == self.lower => write!(out, "[{upper}]"),
            Some(upper) => write!(out, "[{}..{upper}]", self.lower),
            None => write!(out, "[{}..*]", self.lower),
        }
    }
}

impl Structure<'_> {
    /// `None` if the feature declares no multiplicity.
    pub(super) fn bounds(&mut self, at: Location) -> Lowered<Option<Bounds>> {
        let Some((declaration, multiplicity)) = self.model.multiplicity(at.feature) else {
            return Ok(None);
        };
        let scope = self.scope(at.instance, declaration);
        let upper = self.bound(scope, &multiplicity.upper)?;
        let lower = match &multiplicity.lower {
            Some(lower) => self.bound(scope, lower)?,
            None => upper,
        };
        Ok(Some(Bounds { lower: lower.unwrap_or(0), upper }))
    }

    fn bound(&mut self, scope: Scope, written: &Written) -> Lowered<Option<u32>> {
        if matches!(written.kind, ExprKind::Infinity) {
            return Ok(None);
        }
        let term = self.term(scope, written)?;
        let value = term.constant().ok_or_else(|| self.not_fixed(&term.expr, written.place))?;
        let whole = (value.as_i64()).filter(|&count| count >= 0);
        let message = "a multiplicity is a whole number that is not negative";
        let whole =
            whole.ok_or_else(|| Refusal::invalid("bad-multiplicity", message, written.place))?;
        Ok(Some(u32::try_from(whole).unwrap_or(u32::MAX)))
    }

    pub(super) fn conform(
        &mut self,
        at: Location,
        denoted: Denoted,
        place: Place,
    ) -> Lowered<Denoted> {
        // An attribute that names a calc or a constraint holds its result, unless it is declared as one.
        let is_result = |instances: &[_]| {
            instances.iter().any(|&each| self.nature(each).is_callable())
                && !self.model.nature(at.feature).is_callable()
        };
        match denoted {
            Denoted::Instances(instances) if !is_result(&instances) => {
                self.check_count(at, instances.len(), place)?;
                let instances = Denoted::Instances(instances);
                self.check_literals(at, &instances, place).map(|()| instances)
            }
            value => {
                let term = self.value_of(value, place)?;
                Ok(self.conform_value(at, term, place)?.into())
            }
        }
    }

    pub(super) fn conform_value(
        &mut self,
        at: Location,
        term: Term,
        place: Place,
    ) -> Lowered<Term> {
        if matches!(term.expr, Expr::Fail(_) | Expr::Const(Value::Unset)) {
            return Ok(term);
        }
        let term = self.conform_count(at, term, place)?;
        if matches!(term.ty.base, Base::Instance(_)) {
            self.check_literals(at, &term.clone().into(), place)?;
        }
        let mismatch = |this: &Self, code, wanted: &str| {
            let (name, found) = (this.feature_path(at), term.ty.base.describe());
            if this.model.element(at.feature).in_library && code == "type-mismatch" {
                return Err(Refusal::unsupported(
                    format!("the library's `{name}` with {found} as its value"),
                    place,
                ));
            }
            Err(Refusal::invalid(
                code,
                format!("`{name}` is {wanted}, and its value is {found}"),
                place,
            ))
        };
        if let Some(unit) = term.ty.base.unit()
            && let Some(dimension) = self.model.dimension_of(at.feature)
            && unit.dimension != dimension
        {
            return mismatch(self, "dimension-mismatch", &format!("declared as {dimension}"));
        }
        let Some(scalar) = self.model.scalar(at.feature) else {
            return Ok(term);
        };
        match (scalar, &term.ty.base) {
            (_, Base::Nothing) if scalar != Scalar::Positive => Ok(term),
            (Scalar::Boolean, Base::Boolean | Base::Mixed)
            | (Scalar::String, Base::Text | Base::Mixed) => Ok(term),
            (Scalar::Boolean, _) => mismatch(self, "type-mismatch", "a Boolean"),
            (Scalar::String, _) => mismatch(self, "type-mismatch", "a string"),
            (_, base) if !base.may_be_number() => mismatch(self, "type-mismatch", "a number"),
            (Scalar::Real, _) | (Scalar::Integer, Base::Integer) | (_, Base::Quantity(_)) => {
                Ok(term)
            }
            (whole, _) => Ok(self.checked_whole(at, whole, term, place)),
        }
    }

    fn checked_whole(&mut self, at: Location, scalar: Scalar, term: Term, place: Place) -> Term {
        let is_whole = term.ty.base == Base::Integer;
        let test = |value: Expr| {
            let at_least = |least: i64| {
                build::apply(Op::LessOrEqual, vec![build::number(least), value.clone()], place)
            };
            let in_range = match scalar {
                Scalar::Positive => at_least(1),
                Scalar::Natural => at_least(0),
                _ => TRUE,
            };
            let whole = if is_whole { TRUE } else { build::total(Op::IsInteger, [value]) };
            build::all([whole, in_range])
        };
        let mut statements = Block::new();
        let value = self.hold(term.expr, &mut statements);
        let fits = match build::constant(&value) {
            Some(constant) => {
                build::all(constant.elements().iter().cloned().map(Expr::Const).map(test))
            }
            None if term.ty.many => {
                let each = self.local();
                Expr::Iterate(
                    Iteration::ForAll,
                    each,
                    value.clone().into(),
                    test(Expr::Local(each)).into(),
                )
            }
            None => test(value.clone()),
        };
        let message =
            format!("`{}` is declared {scalar:?}, and its value is not one", self.feature_path(at));
        let checked = build::choose(fits, value, Expr::Fail(build::error(message, place)));
        let mut term = Term { expr: build::after(statements, checked), ty: term.ty };
        term.ty.base = Base::Integer;
        term
    }

    pub(super) fn check_count(&mut self, at: Location, count: usize, place: Place) -> Lowered<()> {
        match self.bounds(at)? {
            // The library's own multiplicities are not the user's to keep: `null` may be passed anywhere.
            Some(bounds) if !bounds.admits(count) && !self.model.element(at.feature).in_library => {
                let name = self.feature_path(at);
                let message = format!(
                    "`{name}` has multiplicity {bounds}, and the number of its values is {count}"
                );
                Err(Refusal::invalid("multiplicity-mismatch", message, place))
            }
            _ => Ok(()),
        }
    }

    fn conform_count(&mut self, at: Location, term: Term, place: Place) -> Lowered<Term> {
        let known =
            (term.constant().map(|value| value.elements().len())).or((!term.ty.many).then_some(1));
        if let Some(count) = known {
            return self.check_count(at, count, place).map(|()| term);
        }
        let bounds = self.bounds(at)?.filter(|_| !self.model.element(at.feature).in_library);
        let Some(bounds) = bounds.filter(|bounds| bounds.lower > 0 || bounds.upper.is_some())
        else {
            return Ok(term);
        };
        let mut statements = Block::new();
        let value = self.hold(term.expr, &mut statements);
        let size = build::total(Op::Size, [value.clone()]);
        let at_least = build::total(Op::LessOrEqual, [build::number(bounds.lower), size.clone()]);
        let at_most = (bounds.upper)
            .map_or(TRUE, |upper| build::total(Op::LessOrEqual, [size, build::number(upper)]));
        let message = format!(
            "`{}` has multiplicity {bounds}, and its values do not fit it",
            self.feature_path(at)
        );
        let checked = build::choose(
            build::and(at_least, at_most),
            value,
            Expr::Fail(build::error(message, place)),
        );
        let mut ty = term.ty;
        ty.many = bounds.lower != 1 || bounds.upper != Some(1);
        Ok(Term { expr: build::after(statements, checked), ty })
    }
}
