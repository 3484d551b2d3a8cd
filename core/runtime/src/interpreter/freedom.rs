//! Running one program at many values of its free inputs.

use super::Interpreter;
use crate::Value;
use crate::ir::Fault;

impl Interpreter<'_> {
    /// Gives the free inputs these values, and says whether their ranges and the question's
    /// assumptions allow them. The state before the start is left loaded.
    pub fn admit(&mut self, values: &[Value]) -> Result<bool, Fault> {
        let freedom = &self.program.freedom;
        let mut given = freedom.inputs.iter().zip(values);
        if values.len() != freedom.inputs.len()
            || !given.all(|(it, value)| it.range.contains(value))
        {
            return Ok(false);
        }
        self.give(values.iter().cloned());
        self.machine.load_initial();
        for assumption in &freedom.assumptions {
            if !self.test(assumption.test)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
