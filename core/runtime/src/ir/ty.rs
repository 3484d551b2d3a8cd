//! What lowering knows about a value: enough to show it, and to pick instructions for it.

use assay_model::Unit;

use super::{ObjectId, ShapeId};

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
