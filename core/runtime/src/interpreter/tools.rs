//! Calls out of the interpreter, to external tools.

use assay_report::Place;

use super::Interpreter;
use super::execute::Stop;
use super::machine::Machine;
use crate::Value;
use crate::ir::{Fault, FaultKind, Limit, ShapeId, Tool, ToolId};

/// A record of outputs is taken apart at once, so no program has to describe it.
const OUTPUTS: ShapeId = ShapeId(u32::MAX);

pub struct ToolCall<'a> {
    pub tool: &'a Tool,
    pub inputs: &'a [Value],
    /// The state from which the step is performed, or nothing within a calc. The interpreter makes
    /// one move many times, and this tells those from another performance.
    pub occasion: &'a [u8],
}

pub trait Toolbox {
    /// A value for each output. A fault of `Limit::Steps` says that the work is to stop.
    fn call(&self, call: &ToolCall) -> Result<Vec<Value>, Fault>;
}

impl<'s> Interpreter<'s> {
    /// Until it is lent these, a call of a tool is a fault of `FaultKind::Unsupported`.
    pub fn lend_tools(&mut self, toolbox: &'s dyn Toolbox) {
        self.machine.tools = Some((&self.program.tools, toolbox));
    }
}

impl Machine<'_> {
    /// Takes the inputs from `operands`.
    #[cold]
    pub fn call_tool(&mut self, id: ToolId, place: Place) -> Result<Value, Stop> {
        let inputs = std::mem::take(&mut self.operands);
        let Some((tools, toolbox)) = self.tools else {
            let message = "this needs an external tool, and none can be called here".to_owned();
            return Err(self.fail(Fault { kind: FaultKind::Unsupported, message, place }));
        };
        let occasion = if self.frames.is_empty() { self.loaded() } else { &[] };
        match toolbox.call(&ToolCall { tool: &tools[id.index()], inputs: &inputs, occasion }) {
            Ok(outputs) => Ok(Value::record(OUTPUTS, outputs)),
            Err(fault) => {
                self.meter.was_interrupted |= fault.kind == FaultKind::Limit(Limit::Steps);
                Err(self.fail(fault))
            }
        }
    }
}
