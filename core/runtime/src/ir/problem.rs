//! What a question leaves free, for a solver or a search to choose.

use assay_report::Place;
use assay_report::solving::Sense;
use num_rational::BigRational;

use super::{FunctionId, Observable, Type, VariableId};
use crate::Value;

#[derive(Clone, Debug, Default)]
pub struct Freedom {
    /// The question frees or assumes something, so one run as written does not answer it.
    pub is_open: bool,
    /// As declared. Their variables are `Program::inputs`, in the same order, unless a sweep varies others.
    pub inputs: Vec<Input>,
    /// Only values that make each of these true count.
    pub assumptions: Vec<Assumption>,
    pub objectives: Vec<Objective>,
    /// How the inputs were read, where the model allows more. A standing repeats each.
    pub readings: Vec<String>,
    /// Collections of open size that the properties read at their least. With any, nothing is proved.
    pub least_sizes: Vec<String>,
    /// Present only where the question asks why.
    pub grounds: Option<Grounds>,
}

impl Freedom {
    /// Whether these values choose each variant that the input lies within.
    pub fn counts(&self, input: &Input, values: &[Value]) -> bool {
        let outer = |(position, _): &&(usize, Value)| self.inputs[*position].within.as_ref();
        let mut choices = std::iter::successors(input.within.as_ref(), outer);
        choices.all(|(position, variant)| values[*position] == *variant)
    }
}

/// Nothing writes its variable, and reading it while it is unset is a fault of `Unvalued`.
#[derive(Clone, Debug)]
pub struct Input {
    /// Relative to the subject, dotted. Unique.
    pub name: String,
    pub place: Place,
    pub variable: VariableId,
    /// A quantity is its magnitude in the unit of this type.
    pub ty: Type,
    pub range: InputRange,
    /// What the model gives it, where that is a constant of the range.
    pub written: Option<Value>,
    /// The question names it. Any other is free because it has no value.
    pub is_named: bool,
    /// It belongs to a variant, and counts only where the input at this position has that value.
    pub within: Option<(usize, Value)>,
}

/// The values that an input's own type allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputRange {
    Boolean,
    /// A Natural has 0 as its least, and a Positive 1.
    Whole {
        least: Option<i64>,
    },
    Real,
    /// The literals of an enumeration, as declared.
    Literals(Vec<Value>),
    /// The variants of a variation point, as declared.
    Variants(Vec<Value>),
}

impl InputRange {
    pub fn contains(&self, value: &Value) -> bool {
        match self {
            InputRange::Boolean => value.as_bool().is_some(),
            InputRange::Whole { least } => value.as_exact().is_some_and(|it| {
                it.is_integer()
                    && least.is_none_or(|least| it >= BigRational::from_integer(least.into()))
            }),
            InputRange::Real => value.as_number().is_some(),
            InputRange::Literals(values) | InputRange::Variants(values) => values.contains(value),
        }
    }

    /// All its values, where they are few.
    pub fn choices(&self) -> Option<Vec<Value>> {
        match self {
            InputRange::Boolean => Some(vec![Value::Boolean(false), Value::Boolean(true)]),
            InputRange::Literals(values) | InputRange::Variants(values) => Some(values.clone()),
            InputRange::Whole { .. } | InputRange::Real => None,
        }
    }
}

impl Input {
    /// Its written value, or else the plainest of its range.
    pub fn usual(&self) -> Value {
        self.written.clone().unwrap_or_else(|| match &self.range {
            InputRange::Whole { least } => Value::integer(least.unwrap_or(0)),
            range => range.choices().map_or(Value::integer(0), |choices| choices[0].clone()),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Assumption {
    /// As written.
    pub text: String,
    /// Reads no variable but the inputs, so it can be evaluated before the start.
    pub test: FunctionId,
}

#[derive(Clone, Debug)]
pub struct Objective {
    pub sense: Sense,
    /// One number, named as it is written.
    pub value: Observable,
}

/// All that the properties were lowered from, whether or not it folded to a constant.
#[derive(Clone, Debug, Default)]
pub struct Grounds {
    /// Their conditions and assumptions.
    pub claim: Vec<Ground>,
    /// The values of features, each before those that it reads. `Setup::released` takes their names.
    pub values: Vec<Ground>,
    pub calcs: Vec<Ground>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ground {
    pub name: String,
    /// As written, on one line.
    pub text: String,
    pub place: Place,
}
