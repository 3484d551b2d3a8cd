//! The graph of configurations as data to draw, cut down to a size that can be read.
//!
//! Configurations are numbered breadth first from 0. A component has the number of its first
//! configuration, so the same question under the same budget gives the same numbers.

use serde::{Deserialize, Serialize};

use crate::{Location, Values, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct GraphRequest {
    /// The one component to open. With none, the whole graph, or its condensation if that is large.
    #[serde(skip_serializing_if = "is_default")]
    pub component: Option<u32>,
    /// The `schedule` of the witness to draw, from any answer about this subject under the same
    /// options and environment. With none, the answer's own witness or that of its first finding.
    #[serde(skip_serializing_if = "is_default")]
    pub run: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ConfigurationGraph {
    pub view: GraphView,
    /// Of the whole graph, drawn or not, as `total_components` is.
    pub total_configurations: u64,
    pub total_components: u64,
    /// No bound cut the search short. Otherwise no component is called a trap.
    pub is_closed: bool,
    /// A cluster if any of `configurations` lies in it, and otherwise one box.
    pub components: Vec<Component>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub configurations: Vec<Configuration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edges: Vec<GraphEdge>,
    /// Edges between what is drawn that were left out for lack of room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub omitted_edges: u64,
}

impl ConfigurationGraph {
    /// Configurations and closed components together.
    pub const MOST_BOXES: usize = 100;
    pub const MOST_EDGES: usize = 300;
}

words! {
    pub enum GraphView {
        /// Every configuration.
        Whole = "whole",
        /// A box for each component: those of the run, the traps, and then the nearest.
        Condensation = "condensation",
        /// The configurations of one component, and a box for each component next to it.
        Component = "component",
    }
}

/// Configurations that can all reach each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Component {
    pub id: u32,
    pub kind: ComponentKind,
    /// How many configurations it has.
    pub size: u64,
    /// Some of the leaf states that are active in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// Of the first of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_run: bool,
    /// Some move out of it leads to what is not drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub continues: bool,
}

words! {
    pub enum ComponentKind {
        /// One configuration that no run comes back to.
        Passing = "passing",
        Cycle = "cycle",
        Trap = "trap",
        /// Every behaviour has ended.
        Ending = "ending",
        Deadlock = "deadlock",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Configuration {
    pub id: u32,
    pub component: u32,
    /// The active leaf states.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// The data and timers that tell it from others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Values,
    /// Of its first state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub location: Option<Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_run: bool,
    /// Some move out of it leads to what is not drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub continues: bool,
}

/// All the moves from one box to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GraphEdge {
    /// The `id` of a drawn configuration, or else of a closed component, as `target` is.
    pub source: u32,
    pub target: u32,
    /// What one of the moves does: that of the run, if it takes any.
    pub label: String,
    pub moves: u64,
    /// The numbers of the first few steps of the run that take it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub location: Option<Location>,
}
