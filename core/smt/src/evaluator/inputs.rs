//! What comes from outside a program, as symbols: its free inputs, and the outputs of its tools.

use assay_runtime::ir::{Base, Input, InputRange, ShapeId, ToolId, ToolVariable};

use super::{Evaluator, State, nothing};
use crate::{Sort, Symbolic, Term};

/// A record of outputs is taken apart at once, so its shape is never looked at.
const OUTPUTS: ShapeId = ShapeId(u32::MAX - 1);

impl Evaluator<'_> {
    /// The state before the start, and in it each of `Freedom::inputs` as any value of its range.
    /// The question's assumptions are left to the caller.
    pub fn free_inputs(&mut self) -> (State, Vec<Symbolic>) {
        let (program, mut state) = (self.program, State::initial(self.program));
        let values = Vec::from_iter(program.freedom.inputs.iter().map(|it| self.free_input(it)));
        for (input, value) in program.freedom.inputs.iter().zip(&values) {
            state.set(input.variable, value.clone());
        }
        (state, values)
    }

    fn free_input(&mut self, input: &Input) -> Symbolic {
        let (terms, name) = (&mut self.terms, &input.name);
        match &input.range {
            InputRange::Boolean => Symbolic::any_boolean(terms, name),
            InputRange::Whole { least } => Symbolic::any_number(terms, Sort::Int, *least, name),
            InputRange::Real => Symbolic::any_number(terms, Sort::Real, None, name),
            InputRange::Literals(values) | InputRange::Variants(values) => {
                Symbolic::one_of(terms, values.clone())
            }
        }
    }

    /// The tool is taken to answer, and with any values of the right types.
    pub(super) fn tool_outputs(&mut self, tool: ToolId) -> Symbolic {
        let tool = &self.program.tools[tool.index()];
        let output = |variable: &ToolVariable| {
            let (terms, label) = (&mut self.terms, format!("{}: {}", tool.name, variable.name));
            match output_sort(variable) {
                Some(Sort::Bool) => Symbolic::any_boolean(terms, &label),
                Some(sort) => Symbolic::any_number(terms, sort, variable.least, &label),
                None => {
                    self.refuse(Term::TRUE, OPEN_OUTPUT);
                    nothing()
                }
            }
        };
        Symbolic::record(OUTPUTS, tool.outputs.iter().map(output).collect())
    }
}

pub const OPEN_OUTPUT: &str = "a tool's output that is not one number or Boolean";

pub fn output_sort(output: &ToolVariable) -> Option<Sort> {
    match output.ty.base {
        _ if output.count != (1..=1) => None,
        Base::Boolean => Some(Sort::Bool),
        Base::Integer => Some(Sort::Int),
        Base::Real | Base::Quantity(_) => Some(Sort::Real),
        _ => None,
    }
}
