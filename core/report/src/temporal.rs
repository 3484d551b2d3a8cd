//! Properties of whole runs: what a question assumes about them, and what an answer adds.

use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct TemporalOptions {
    /// What no run covers counts against the model.
    #[serde(skip_serializing_if = "is_default")]
    pub cover_required: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Temporal {}
