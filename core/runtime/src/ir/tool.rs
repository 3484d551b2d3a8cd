//! The external tools that a program calls.

use std::ops::RangeInclusive;

use assay_model::ElementId;
use assay_report::Place;

use super::Type;

/// One step that a tool computes. `Op::Tool` takes its inputs, and gives a record of its outputs.
#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    pub uri: String,
    /// The step, in whose scope the model's own units are found.
    pub declaration: ElementId,
    pub place: Place,
    /// An input that is unset is not sent.
    pub inputs: Vec<ToolVariable>,
    pub outputs: Vec<ToolVariable>,
}

#[derive(Clone, Debug)]
pub struct ToolVariable {
    /// As the tool knows it.
    pub name: String,
    /// A Boolean, a text, a number or a quantity.
    pub ty: Type,
    /// 0 for a `Natural`, and 1 for a `Positive`.
    pub least: Option<i64>,
    /// How many elements it may have.
    pub count: RangeInclusive<u32>,
}
