//! The subject's state machines as data to draw, with what an analysis found in them.

use serde::{Deserialize, Serialize};

use crate::{Location, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagram {
    /// Each state comes after its parent.
    pub states: Vec<DiagramState>,
    pub transitions: Vec<DiagramTransition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DiagramState {
    /// Unique in the diagram. Steps, outcomes and findings call the state by it.
    pub name: String,
    /// What to write in its box.
    pub label: String,
    /// An index in `states`. `None` for a machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    pub kind: StateKind,
    /// Its parent may enter it by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DiagramTransition {
    /// An index in `states`, as `target` is.
    pub source: u32,
    pub target: u32,
    /// `trigger [guard]`, or else its name. It may be empty.
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

words! {
    pub enum StateKind {
        Simple = "simple",
        Composite = "composite",
        /// Its children are regions, which are active together.
        Parallel = "parallel",
        /// The ending of its parent.
        Done = "done",
    }
}

words! {
    pub enum Mark {
        /// It is active, or fires, inside a trap.
        Trap = "trap",
        /// It is on the shortest way into a trap, or on the answer's witness.
        WayIn = "way-in",
        Unreachable = "unreachable",
        Dead = "dead",
        /// It is active in a deadlock.
        Deadlock = "deadlock",
    }
}
