//! An engine or a tool, as `engines` lists it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Strength;
use crate::tools::{ToolInfo, engine_name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Listing {
    pub name: String,
    pub summary: String,
    pub questions: Vec<String>,
    /// The strongest universal claim that it can earn.
    pub authority: Strength,
    pub bounds: Vec<String>,
    /// `Listing::READY`, or what it lacks.
    pub status: String,
}

impl Listing {
    pub const READY: &str = "ready";
}

impl From<&ToolInfo> for Listing {
    fn from(tool: &ToolInfo) -> Self {
        let version = tool.version.iter().map(|version| format!(", version {version}"));
        Listing {
            name: engine_name(&tool.name),
            summary: format!("an external tool{}", String::from_iter(version)),
            questions: vec!["compute".to_owned()],
            authority: Strength::Observed,
            bounds: vec!["tool-timeout".to_owned()],
            status: tool.lack.clone().unwrap_or_else(|| Listing::READY.to_owned()),
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.name, self.summary)?;
        writeln!(f, "  answers: {}", self.questions.join(", "))?;
        writeln!(f, "  at best: {}", self.authority)?;
        writeln!(f, "  bounds: {}", self.bounds.join(", "))?;
        write!(f, "  status: {}", self.status)
    }
}
