//! The search for violations among inputs, sequences and mixes: its options, and what it adds to an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cell, Question, Value, Values, counted, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct HuntingOptions {
    /// `cover` lists an array that has each choice for any `t` variation points, in place of every mix.
    #[serde(skip_serializing_if = "is_default")]
    pub t: Option<u8>,
    /// `hunt` and `sequences` run even where another engine has settled the question.
    #[serde(skip_serializing_if = "is_default")]
    pub always_hunt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Hunting {
    /// One for each free input.
    #[serde(skip_serializing_if = "is_default")]
    pub domains: Vec<Domain>,
    #[serde(skip_serializing_if = "is_default")]
    pub samples: Option<Samples>,
    #[serde(skip_serializing_if = "is_default")]
    pub census: Option<Census>,
    #[serde(skip_serializing_if = "is_default")]
    pub individual: Option<Box<Individual>>,
}

/// Where an input was sampled, and what the property came to there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Domain {
    pub feature: String,
    /// The lower of the rungs of its two ends.
    pub rung: Rung,
    /// Of every number here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Option<String>,
    /// The model's own value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: Option<Value>,
    /// The low and the high end, of a number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<[DomainEnd; 2]>,
    /// Of a number, lowest first. Between two samples that agree, the property is taken to agree.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stretches: Vec<Stretch>,
    /// Of a Boolean, an enumeration or a variation point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Vec<Score>,
    /// The values at which the other free inputs were held, for the stretches or the choices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: Values,
    /// Such as a rung that was skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DomainEnd {
    pub value: f64,
    pub rung: Rung,
    /// No sample lies beyond it. Otherwise most lie within it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_fence: bool,
}

words! {
    /// Where a bound came from. The ladder tries them in this order.
    pub enum Rung {
        Type = "type",
        /// An assumption or a constraint compares the input with a constant.
        Mined = "mined",
        /// The solver followed the assumptions through derived attributes.
        Solver = "solver",
        Dimension = "dimension",
        Fallback = "fallback",
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([low, high]) = self.ends else {
            return write!(f, "{} (type)", counted(self.choices.len(), "choice"));
        };
        let origin = |end: DomainEnd| match (end.rung, end.is_fence) {
            (Rung::Fallback, _) => "fallback: nothing bounds it".to_owned(),
            (rung, true) => rung.to_string(),
            (rung, false) => format!("{rung}, and beyond"),
        };
        let (from, to) = (Cell::Number(low.value), Cell::Number(high.value));
        let unit = String::from_iter(self.unit.iter().map(|unit| format!(" [{unit}]")));
        match (origin(low), origin(high)) {
            (low, high) if low == high => write!(f, "{from} to {to}{unit} ({low})"),
            (low, high) => write!(f, "{from}{unit} ({low}) to {to}{unit} ({high})"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub truth: Truth,
}

words! {
    /// What a property comes to at one choice of the inputs. The gravest is last.
    pub enum Truth {
        /// Its assumptions, or the question's, are false.
        Vacuous = "vacuous",
        True = "true",
        /// A bound, an unvalued feature or an unsupported construct hides it.
        Unknown = "unknown",
        Error = "error",
        False = "false",
    }
}

impl Truth {
    pub fn is_against(self) -> bool {
        self >= Truth::Error
    }
}

/// A property, or a choice, with what the property comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Score {
    pub name: String,
    pub truth: Truth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Samples {
    pub tried: u64,
    /// Those at which an assumption is false. They show nothing.
    pub vacuous: u64,
    /// Those at which the property could not be judged.
    pub unknown: u64,
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.tried, "sample"))?;
        let parts = [(self.vacuous, "vacuous"), (self.unknown, "not judged")];
        let mut parts = parts.into_iter().filter(|(count, _)| *count > 0);
        parts.try_for_each(|(count, word)| write!(f, ", {count} {word}"))
    }
}

/// What the mixes of variants come to. The table of them is with the subject's first answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Census {
    /// How many there are, in decimal digits, since a catalogue can have very many.
    pub mixes: String,
    /// Those that the interpreter settled.
    pub settled: u64,
    /// They are all the mixes that the question's assumptions allow.
    pub complete: bool,
    /// Of those settled, the mixes in which this property is false or in error.
    pub violating: u64,
    /// Of those settled, the mixes that break none of the asserted properties.
    pub feasible: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub array: Option<Array>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Array {
    pub t: u8,
    pub rows: u64,
    /// The rows in which this property is false or in error.
    pub violating: u64,
    /// Measured only against a complete census.
    #[serde(skip_serializing_if = "is_default")]
    pub recall: Option<Recall>,
}

/// The properties that some mix breaks, by whether a row of the array does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Recall {
    pub caught: Vec<String>,
    pub missed: Vec<String>,
}

impl Census {
    /// Such as `1 mix` or `3,840 mixes`.
    pub fn counted(count: impl fmt::Display) -> String {
        counted(count, "mix").replace("mixs", "mixes")
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Census { violating, feasible, .. } = self;
        let settled = Census::counted(self.settled);
        write!(f, "it fails in {violating} of {settled}, and {feasible} of them break nothing")
    }
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Array { t, violating, .. } = self;
        write!(
            f,
            "it fails in {violating} of the {} of a {t}-way array",
            counted(self.rows, "row")
        )?;
        let Some(Recall { caught, missed }) = &self.recall else {
            return f.write_str("; there are too many mixes to measure recall");
        };
        write!(f, "; recall is {} of {}", caught.len(), caught.len() + missed.len())?;
        missed.iter().try_for_each(|name| write!(f, ", missing `{name}`"))
    }
}

/// A catch as a thing in its own right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Individual {
    /// The subject and all within it, each before its own parts.
    pub parts: Vec<Part>,
    /// Each property of the subject, at this catch.
    pub scores: Vec<Score>,
    /// A package that declares it, to be loaded beside the model.
    pub text: String,
    /// What to ask of the model and that text, to see it fail again.
    pub question: Question,
    /// Why the text does not fail in the same way. With `None`, it was loaded afresh and it does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Part {
    /// Its path from the individual, such as `caught.rotors#(2)`.
    pub id: String,
    /// The `id` of the part that it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<String>,
    /// Its type, or the variant that it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    /// By simple name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Values,
}

/// An attribute that the model gives a plain value or none, so that a question may free it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Freeable {
    /// As `Options::free` takes it.
    pub path: String,
    /// Its value, as written.
    pub written: Option<String>,
}
