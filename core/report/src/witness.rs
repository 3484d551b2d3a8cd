//! Runs and values, in the model's words.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Location, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Value {
    /// Exact, and without the unit.
    pub text: String,
    /// The nearest binary64 number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The elements of a sequence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Vec<Value>>,
    /// It went through an irrational function, or a fraction too large to keep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounded: bool,
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.unit {
            Some(unit) => write!(f, "{} [{unit}]", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// By name relative to the subject, dotted for nested parts.
pub type Values = BTreeMap<String, Value>;

/// One run from the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Witness {
    /// The inputs that the question set, and the values that were chosen for the free ones.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: Values,
    /// The signals that the run needs from an open environment, in order: the first 1,000.
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<String>,
    /// The values and states before the first move. Its number is 0.
    pub start: Step,
    /// The moves. A long run lists its first and last ones.
    pub steps: Vec<Step>,
    /// How many moves `steps` leaves out. The gap shows in their numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub omitted: u32,
    /// The index in `steps` from which the run repeats for ever.
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    pub loop_start: Option<u32>,
    /// Every choice of the run, for replay.
    pub schedule: String,
}

impl Witness {
    /// The number of moves in the run.
    pub fn length(&self) -> usize {
        self.steps.len() + self.omitted as usize
    }

    /// Whether nothing happens in it, and no machine is in any state.
    pub fn is_only_values(&self) -> bool {
        self.length() == 0 && self.start.states.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Step {
    pub number: u32,
    /// What the move did.
    pub text: String,
    /// What tells the move from the state's others, in words that leave out computed values.
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The values that it changed.
    #[serde(skip_serializing_if = "is_default")]
    pub values: Values,
    /// The states that it entered, in order. Machines and regions are left out.
    #[serde(skip_serializing_if = "is_default")]
    pub entered: Vec<String>,
    /// The leaf states that are active after it.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// The transitions that it fired, by index in the answer's diagram.
    #[serde(skip_serializing_if = "is_default")]
    pub transitions: Vec<u32>,
}

words! {
    pub enum End {
        Completed = "completed",
        /// A machine is at rest, or the clock has reached the horizon.
        Waiting = "waiting",
        Deadlock = "deadlock",
        Error = "error",
    }
}

/// One way in which a run can end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Outcome {
    #[serde(default)]
    pub values: Values,
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    pub end: End,
    /// The message of the error that ended it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// How many runs end this way, where runs were counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<u64>,
    pub witness: Witness,
}

/// A feature whose final value depends on the schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Sensitivity {
    /// As in `values`, or `Sensitivity::STATES`.
    pub feature: String,
    pub runs: [Contrast; 2],
    /// The number of the first step in which the two runs differ.
    pub parts_at: u32,
}

impl Sensitivity {
    /// Stands for the states in which a run ends.
    pub const STATES: &str = "(states)";
}

/// A run, and the value that it leaves in a feature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Contrast {
    pub value: Value,
    pub witness: Witness,
}
