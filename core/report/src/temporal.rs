//! Properties of whole runs: what a question assumes about them, and what an answer adds.

mod graph;
mod pattern;

use serde::{Deserialize, Serialize};

pub use self::graph::{
    Component, ComponentKind, Configuration, ConfigurationGraph, GraphEdge, GraphRequest, GraphView,
};
pub use self::pattern::{AtomKind, Pattern, PropertyPattern, Role, Scope, split_outside_brackets};
use crate::{Witness, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct TemporalOptions {
    /// What no run covers counts against the model.
    #[serde(skip_serializing_if = "is_default")]
    pub cover_required: bool,
    /// What no run puts off for ever: `trigger t`, `transition T` or `state S`. One entry may hold
    /// several, separated by `;`.
    #[serde(skip_serializing_if = "is_default")]
    pub fair: Vec<String>,
    /// Of `fair`. `None` means weak.
    #[serde(skip_serializing_if = "is_default")]
    pub fairness: Option<Fairness>,
    /// Has `reach` give its configuration graph.
    #[serde(skip_serializing_if = "is_default")]
    pub graph: Option<Box<GraphRequest>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Temporal {
    /// The property in English, where it is a pattern.
    #[serde(skip_serializing_if = "is_default")]
    pub sentence: Option<String>,
    /// Of a violation, where the search could tell.
    #[serde(skip_serializing_if = "is_default")]
    pub modality: Option<Modality>,
    /// With a potential violation, a whole run that avoids it. It loops, or ends at rest.
    #[serde(skip_serializing_if = "is_default")]
    pub contrast: Option<Box<Witness>>,
    /// What a liveness verdict assumes, from the model and from the question.
    #[serde(skip_serializing_if = "is_default")]
    pub fairness: Vec<Assumption>,
    /// Assumptions that would each exclude the witness, those that suffice first.
    #[serde(skip_serializing_if = "is_default")]
    pub suggestions: Vec<Suggestion>,
    /// Of a violated recovery.
    #[serde(skip_serializing_if = "is_default")]
    pub stranded: Option<Stranded>,
    /// Of `reach`: what a property of this subject can name.
    #[serde(skip_serializing_if = "is_default")]
    pub atoms: Option<Box<Atoms>>,
    /// Of `reach`, when it is asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub graph: Option<Box<ConfigurationGraph>>,
}

words! {
    pub enum Modality {
        /// Every run violates the property.
        Guaranteed = "guaranteed",
        /// Some run does not.
        Potential = "potential",
    }
}

words! {
    pub enum Fairness {
        /// What stays possible happens in the end.
        Weak = "weak",
        /// What is possible again and again happens in the end.
        Strong = "strong",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assumption {
    /// As `--fair` spells it.
    pub fair: String,
    pub fairness: Fairness,
}

impl Assumption {
    /// As `PropertyPattern::annotation` gives one.
    pub fn annotation(&self) -> String {
        let cells = [("strength", self.fairness.to_string()), ("fair", self.fair.clone())];
        pattern::annotation("FairnessAssumption", cells)
    }
}

/// Options under which to ask again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Suggestion {
    /// What the witness puts off for ever, as `--fair` spells it.
    pub starved: String,
    /// The question's own `fair`, and then `starved`.
    pub fair: Vec<String>,
    pub fairness: Fairness,
    /// No other run violates the property under it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suffices: bool,
}

/// The configurations from which there is no way back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Stranded {
    pub configurations: u64,
    /// Those of them on a cycle that cannot be left.
    pub trapped: u64,
    /// The leaf states that are active in any of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
}

/// Names, each spelled and quoted as it stands after the word of its `AtomKind`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Atoms {
    /// For `state` and `node`, in the order of the answer's diagram.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// For `node`: the named steps and control nodes of actions.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<String>,
    /// For `fires`. One with no name of its own is `source -> target`.
    #[serde(skip_serializing_if = "is_default")]
    pub transitions: Vec<String>,
    /// For `trigger`.
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<String>,
}
