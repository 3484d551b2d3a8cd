//! What lowering knows about a value: enough to show it, and to pick instructions for it.

use assay_model::Unit;
use assay_report::Place;

use super::{Lowered, ObjectId, Refusal, ShapeId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    pub base: Base,
    /// It may be a sequence, or empty. A sequence of one is its element.
    pub many: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// No value is known to flow here.
    #[default]
    Nothing,
    Boolean,
    Integer,
    Real,
    /// At run time, the bare magnitude in this unit.
    Quantity(Box<Unit>),
    Text,
    /// One of these, sorted.
    Instance(Vec<Class>),
    /// Values of several kinds, none with a unit.
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Object(ObjectId),
    Record(ShapeId),
}

/// The fields of the records of one definition.
#[derive(Clone, Debug)]
pub struct Shape {
    pub name: String,
    pub fields: Vec<(String, Type)>,
}

impl Type {
    pub fn one(base: Base) -> Self {
        Type { base, many: false }
    }

    /// The least type that holds both. The first unit is kept.
    pub fn join(&self, other: &Type, place: Place) -> Lowered<Type> {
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

    pub fn is_bare_number(&self) -> bool {
        matches!(self, Base::Integer | Base::Real)
    }

    pub fn may_be_number(&self) -> bool {
        !matches!(self, Base::Boolean | Base::Text | Base::Instance(_))
    }

    pub fn unit(&self) -> Option<&Unit> {
        match self {
            Base::Quantity(unit) => Some(unit),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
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
