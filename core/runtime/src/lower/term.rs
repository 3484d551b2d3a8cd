//! A lowered expression with its type, and how types meet.

use assay_model::Unit;
use assay_report::Place;

use super::build;
use super::refusal::Lowered;
use crate::Value;
use crate::ir::{Base, Class, Expr, ObjectId, Refusal, Type};

#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    pub ty: Type,
}

/// What an expression of the model stands for.
#[derive(Clone, Debug)]
pub enum Denoted {
    Value(Term),
    /// Parts, ports, steps, calcs or structured values that are known before anything runs.
    Instances(Vec<ObjectId>),
}

impl From<Term> for Denoted {
    fn from(term: Term) -> Self {
        let object = |value: &Value| match value {
            Value::Object(object) => Some(*object),
            _ => None,
        };
        let objects =
            (term.constant()).and_then(|value| value.elements().iter().map(object).collect());
        objects.map_or(Denoted::Value(term), Denoted::Instances)
    }
}

impl Term {
    pub fn one(base: Base, expr: Expr) -> Self {
        Term { expr, ty: Type::one(base) }
    }

    pub fn many(base: Base, expr: Expr) -> Self {
        Term { expr, ty: Type { base, many: true } }
    }

    pub fn boolean(expr: Expr) -> Self {
        Term::one(Base::Boolean, expr)
    }

    pub fn integer(value: i64) -> Self {
        Term::one(Base::Integer, build::number(value))
    }

    pub fn object(object: ObjectId) -> Self {
        let base = Base::Instance(vec![Class::Object(object)]);
        Term::one(base, Expr::Const(Value::Object(object)))
    }

    /// What was refused matters only if a run gets to it.
    pub fn deferred(lowered: Lowered<Term>) -> Self {
        lowered.unwrap_or_else(|refusal| {
            Term::one(Base::Nothing, Expr::Fail(refusal.into_fault().into()))
        })
    }

    pub fn constant(&self) -> Option<&Value> {
        build::constant(&self.expr)
    }

    pub fn is_zero(&self) -> bool {
        self.ty.base.is_bare_number() && self.constant().and_then(Value::as_i64) == Some(0)
    }

    /// The type, but nothing for a bare zero, which goes with any unit.
    pub fn weak_type(&self) -> Type {
        if self.is_zero() { Type::default() } else { self.ty.clone() }
    }

    pub fn map(self, change: impl FnOnce(Expr) -> Expr) -> Self {
        Term { expr: change(self.expr), ty: self.ty }
    }
}

impl Type {
    pub(super) fn one(base: Base) -> Self {
        Type { base, many: false }
    }

    /// The least type that holds both. The first unit is kept.
    pub(super) fn join(&self, other: &Type, place: Place) -> Lowered<Type> {
        let clash = || {
            let (left, right) = (self.base.describe(), other.base.describe());
            let message = format!("{left} and {right} cannot be values of one feature");
            Refusal::invalid("dimension-mismatch", message, place)
        };
        Ok(Type {
            base: self.base.join(&other.base).ok_or_else(clash)?,
            many: self.many || other.many,
        })
    }
}

impl Base {
    fn join(&self, other: &Base) -> Option<Base> {
        Some(match (self, other) {
            (Base::Nothing, known) | (known, Base::Nothing) => known.clone(),
            (Base::Quantity(left), Base::Quantity(right)) => {
                (left.dimension == right.dimension).then(|| self.clone())?
            }
            // Converting the bare number is what fails, where its place is known.
            (quantity @ Base::Quantity(_), bare) | (bare, quantity @ Base::Quantity(_)) => {
                bare.is_bare_number().then(|| quantity.clone())?
            }
            (Base::Instance(left), Base::Instance(right)) => {
                let mut classes = [left.as_slice(), right].concat();
                classes.sort_unstable();
                classes.dedup();
                Base::Instance(classes)
            }
            (left, right) if left == right => left.clone(),
            (Base::Integer | Base::Real, Base::Integer | Base::Real) => Base::Real,
            _ => Base::Mixed,
        })
    }

    pub(super) fn is_bare_number(&self) -> bool {
        matches!(self, Base::Integer | Base::Real)
    }

    pub(super) fn may_be_number(&self) -> bool {
        !matches!(self, Base::Boolean | Base::Text | Base::Instance(_))
    }

    pub(super) fn unit(&self) -> Option<&Unit> {
        match self {
            Base::Quantity(unit) => Some(unit),
            _ => None,
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Base::Nothing => "no value".into(),
            Base::Boolean => "a Boolean".into(),
            Base::Integer | Base::Real => "a number with no unit".into(),
            Base::Quantity(unit) => format!("a quantity in {unit} ({})", unit.dimension),
            Base::Text => "a string".into(),
            Base::Instance(_) => "an object".into(),
            Base::Mixed => "values of several kinds".into(),
        }
    }
}
