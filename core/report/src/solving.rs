//! What a solver is asked for, and what it adds to an answer.

mod evidence;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Location, Options, Value, Values, Witness, counted, is_default};
pub use evidence::{Audit, Change, Currency, EvidenceFile, Proof};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SolvingOptions {
    /// For `solve`. Each decides only among the best values of those before it.
    #[serde(skip_serializing_if = "is_default")]
    pub objectives: Vec<Objective>,
    /// A proof names the facts that it used.
    #[serde(skip_serializing_if = "is_default")]
    pub why: bool,
    /// The inputs of a witness file, with their units. `run` gives them to the free inputs.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: BTreeMap<String, String>,
}

impl Witness {
    pub fn input_texts(&self) -> BTreeMap<String, String> {
        self.inputs.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
    }
}

impl Options {
    /// Those under which `run` has the inputs that were chosen for a witness.
    pub fn at_inputs_of(mut self, witness: &Witness) -> Self {
        let mut inputs = witness.input_texts();
        inputs.retain(|name, _| self.set.iter().all(|(set, _)| set != name));
        if !inputs.is_empty() && self.free.is_empty() {
            self.free.push(SolvingOptions::ALL_UNVALUED.to_owned());
        }
        Options { solving: SolvingOptions { inputs, ..SolvingOptions::default() }, ..self }
    }
}

impl SolvingOptions {
    /// In `Options::free`, it stands for each feature with no value and each variation with no choice.
    pub const ALL_UNVALUED: &str = "*";
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Objective {
    pub sense: Sense,
    pub expression: String,
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.sense, self.expression)
    }
}

impl FromStr for Objective {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (sense, expression) = match text.trim().split_once(char::is_whitespace) {
            Some(("min" | "minimise" | "minimize", rest)) => (Sense::Minimise, rest),
            Some(("max" | "maximise" | "maximize", rest)) => (Sense::Maximise, rest),
            _ => return Err(format!("write `max {0}` or `min {0}`", text.trim())),
        };
        Ok(Objective { sense, expression: expression.trim().to_owned() })
    }
}

words! {
    pub enum Sense {
        Minimise = "minimise",
        Maximise = "maximise",
    }
}

/// The values of the free inputs, in a counterexample or a solution, are the witness's `inputs`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Solving {
    /// Where the property's constraints flip, by input, then by constraint, lowest first.
    #[serde(skip_serializing_if = "is_default")]
    pub edges: Vec<Edge>,
    /// One for each objective, as far as the first that is not attained.
    #[serde(skip_serializing_if = "is_default")]
    pub optima: Vec<Optimum>,
    #[serde(skip_serializing_if = "is_default")]
    pub conflict: Option<Conflict>,
    #[serde(skip_serializing_if = "is_default")]
    pub configurations: Option<Configurations>,
    #[serde(skip_serializing_if = "is_default")]
    pub why: Option<Why>,
    /// How the answer compares with a recorded proof.
    #[serde(skip_serializing_if = "is_default")]
    pub evidence: Option<Audit>,
}

/// A value of one input at which a constraint turns from true to false.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Edge {
    pub feature: String,
    pub constraint: String,
    /// A fraction in lowest terms, unless it is marked as rounded.
    pub value: Value,
    /// Where the constraint is false.
    pub side: Side,
    /// The constraint is true at the value itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attained: bool,
    /// The values at which the other free inputs were held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub others: Values,
    /// Of the constraint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

words! {
    pub enum Side {
        Below = "below",
        Above = "above",
        /// At this value, and on neither side of it.
        At = "at",
        /// On both sides of this value, and not at it.
        Around = "around",
    }
}

impl Edge {
    /// How the input compares with the value, where the constraint is false.
    pub fn relation(&self) -> &'static str {
        match (self.side, self.attained) {
            (Side::Below, true) => "<",
            (Side::Below, false) => "<=",
            (Side::Above, true) => ">",
            (Side::Above, false) => ">=",
            (Side::At, _) => "=",
            (Side::Around, _) => "!=",
        }
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Edge { feature, constraint, .. }, relation) = (self, self.relation());
        write!(f, "`{constraint}` turns false at {feature} {relation} {}", decimal(&self.value))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Optimum {
    /// As written.
    pub objective: String,
    pub sense: Sense,
    /// `None` where the objective is unbounded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// The witness has this value. Otherwise solutions only come ever closer to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attained: bool,
}

impl fmt::Display for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objective = &self.objective;
        let (best, bound) = match self.sense {
            Sense::Minimise => ("least", "lower"),
            Sense::Maximise => ("greatest", "upper"),
        };
        match self.value.as_ref().map(decimal) {
            None => write!(f, "`{objective}` has no {bound} bound"),
            Some(value) if self.attained => write!(f, "the {best} `{objective}` is {value}"),
            Some(value) => {
                write!(f, "`{objective}` comes ever closer to {value}, and never reaches it")
            }
        }
    }
}

/// A fraction with its decimal beside it.
fn decimal(value: &Value) -> String {
    match value.number {
        _ if value.rounded => format!("about {value}"),
        Some(number) if value.text.contains('/') => format!("{value} ({number})"),
        _ => value.to_string(),
    }
}

/// Conditions that cannot all be true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Conflict {
    pub conditions: Vec<Fact>,
    /// Each was left out in turn, and the rest could then be true.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minimal: bool,
}

impl Conflict {
    pub fn quality(&self) -> &'static str {
        if self.minimal {
            "minimal: none can be spared"
        } else {
            "sufficient, and maybe not minimal"
        }
    }
}

/// The mixes of variants with which the constraints can be true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Configurations {
    /// At most `Budget::listed` of them, in the order in which the variants are declared.
    pub mixes: Vec<Values>,
    /// There is no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub complete: bool,
}

impl fmt::Display for Configurations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = if self.complete { "" } else { "at least " };
        let noun = if self.mixes.len() == 1 { "mix" } else { "mixes" };
        write!(f, "{least}{} {noun} of variants", self.mixes.len())
    }
}

/// What a property reads, and how much of that its proof needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Why {
    /// The conditions and assumptions of the property itself.
    pub claim: Vec<Fact>,
    /// Empty where there is no proof.
    pub used: Vec<Fact>,
    /// The proof holds whatever their values.
    pub unused: Vec<Fact>,
    #[serde(rename = "proved", skip_serializing_if = "is_default")]
    pub is_proved: bool,
    /// Each used value was let go in turn, and the proof then failed.
    #[serde(skip_serializing_if = "is_default")]
    pub minimal: bool,
}

impl Why {
    /// `None` where there is no proof.
    pub fn summary(&self) -> Option<String> {
        let read = counted(self.used.len() + self.unused.len(), "fact");
        let summary = match (self.used.len(), self.minimal) {
            (0, _) => "the proof needs no fact of the model".to_owned(),
            (used, true) => format!("the proof uses {used} of {read}, and none can be spared"),
            (used, false) => format!("the proof uses {used} of {read}, and may not need them all"),
        };
        self.is_proved.then_some(summary)
    }
}

/// Something that the model or the question states: a value, a calc or a condition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Fact {
    pub name: String,
    /// As written, on one line.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}
