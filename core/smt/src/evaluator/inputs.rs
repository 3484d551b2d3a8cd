//! A program's free inputs, as symbols.

use assay_runtime::ir::{Input, InputRange};

use super::{Evaluator, State};
use crate::{Sort, Symbolic};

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
}
