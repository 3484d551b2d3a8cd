//! External tools: what a host says of them, what they are sent, and how they fail.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

/// The most bytes in one reply.
pub const LONGEST_REPLY: usize = 1 << 20;

/// A tool that the user has registered with a host.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolInfo {
    /// The `toolName` that it answers to.
    pub name: String,
    pub version: Option<String>,
    /// Why it cannot be called.
    pub lack: Option<String>,
}

/// The name under which a tool appears among engines.
pub fn engine_name(tool: &str) -> String {
    format!("tool:{tool}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolRequest {
    pub tool_name: String,
    pub uri: String,
    pub inputs: BTreeMap<String, ToolValue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolValue {
    /// A number, a Boolean, a string, or an array of one of them.
    pub value: serde_json::Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

/// Why a call gave no outputs. Each text is a clause that follows "the tool failed:".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ToolFailure {
    Unregistered,
    /// It is registered, and cannot be called here.
    Unavailable(String),
    /// It did not run to a clean end.
    Process(String),
    Timeout,
    Malformed(String),
    /// By the variable's name, as the next two are.
    MissingOutput(String),
    UnknownOutput(String),
    /// Its registration does not list an input.
    UnknownInput(String),
    /// The tool's own error.
    Refused(String),
}

impl ToolFailure {
    /// Stable, for scripts.
    pub fn code(&self) -> &'static str {
        match self {
            ToolFailure::Unregistered => "not-registered",
            ToolFailure::Unavailable(_) => "unavailable",
            ToolFailure::Process(_) => "process-failed",
            ToolFailure::Timeout => "timeout",
            ToolFailure::Malformed(_) => "malformed-reply",
            ToolFailure::MissingOutput(_) => "missing-output",
            ToolFailure::UnknownOutput(_) => "unknown-output",
            ToolFailure::UnknownInput(_) => "unknown-input",
            ToolFailure::Refused(_) => "tool-error",
        }
    }

    /// The tool was never asked, so the failure says nothing against the model.
    pub fn is_absence(&self) -> bool {
        matches!(self, ToolFailure::Unregistered | ToolFailure::Unavailable(_))
    }
}

impl fmt::Display for ToolFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ToolFailure::Unregistered => {
                f.write_str("name its folder with --tools, or pick its module in the page")
            }
            ToolFailure::Timeout => f.write_str("it gave no reply in time; raise --tool-timeout"),
            ToolFailure::MissingOutput(name) => write!(f, "its reply has no `{}`", brief(name)),
            ToolFailure::UnknownOutput(name) => {
                write!(f, "its reply has `{}`, which no `ToolVariable` receives", brief(name))
            }
            ToolFailure::UnknownInput(name) => write!(f, "it takes no variable `{}`", brief(name)),
            ToolFailure::Unavailable(text)
            | ToolFailure::Process(text)
            | ToolFailure::Malformed(text)
            | ToolFailure::Refused(text) => f.write_str(&brief(text)),
        }
    }
}

/// A tool's text on one line, cut short for a message.
pub fn brief(text: &str) -> String {
    const CHARACTERS: usize = 400;
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    match line.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// Refuses JSON that two readers could take in two ways: a repeated key, or a `null`.
pub fn check_unambiguous(json: &str) -> Result<(), serde_json::Error> {
    serde_json::from_str(json).map(|Unambiguous| ())
}

struct Unambiguous;

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Unambiguous)
    }
}

macro_rules! accept {
    ($($visit:ident($ty:ty)),*) => {$(
        fn $visit<E>(self, _: $ty) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Unambiguous {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    accept!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Self, A::Error> {
        while let Some(Unambiguous) = elements.next_element()? {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        let mut keys = BTreeSet::new();
        while let Some(key) = members.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!("`{key}` is given twice")));
            }
            members.next_value::<Unambiguous>()?;
        }
        Ok(self)
    }
}
