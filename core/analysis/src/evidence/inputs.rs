//! The values of free inputs, to and from a report's words.

use std::collections::BTreeMap;

use assay_report::Values;
use assay_runtime::ir::{Input, Op, Program};
use assay_runtime::{Value, apply};

use super::listed;
use super::names::shown_value;
use crate::Task;

/// Those of a variant that is not chosen are left out.
pub fn shown_inputs(program: &Program, values: &[Value]) -> Values {
    let freedom = &program.freedom;
    let given = freedom.inputs.iter().zip(values).filter(|(it, _)| freedom.counts(it, values));
    given.map(|(it, value)| (it.name.clone(), shown_value(program, value, &it.ty))).collect()
}

/// Takes back what `shown_inputs` gave, with units. An input that is left out has its usual value.
pub fn read_inputs(
    program: &Program,
    texts: &BTreeMap<String, String>,
) -> Result<Vec<Value>, String> {
    let read = |input: &Input| {
        let Some(text) = texts.get(&input.name) else {
            return Ok(input.usual());
        };
        let candidates =
            input.range.choices().unwrap_or_else(|| number(text).into_iter().collect());
        let is_meant = |value: &Value| shown_value(program, value, &input.ty).to_string() == *text;
        let value = candidates.into_iter().find(is_meant);
        value.ok_or_else(|| format!("`{text}` is no value of the input `{}`", input.name))
    };
    program.freedom.inputs.iter().map(read).collect()
}

/// A decimal or a fraction, before any unit.
fn number(text: &str) -> Option<Value> {
    let magnitude = text.split(' ').next()?;
    let (numerator, denominator) = magnitude.split_once('/').unwrap_or((magnitude, "1"));
    let parse = |digits| apply(Op::ParseNumber, &[Value::text(digits)]).ok();
    apply(Op::Divide, &[parse(numerator)?, parse(denominator)?]).ok()
}

/// Why a run at the task's inputs would show nothing about its question.
pub fn check_inputs(task: &Task) -> Result<(), String> {
    match task.untimed_interpreter(task.system).admit(task.inputs) {
        Ok(true) => Ok(()),
        Ok(false) => Err("the witness's inputs are not among those that are assumed".to_owned()),
        Err(fault) => Err(format!("an assumption has no value: {}", fault.message)),
    }
}

/// What a standing says of the free inputs: their values if the task has any, or else their names.
pub fn freedom_phrases(task: &Task) -> Vec<String> {
    let (program, mut phrases) = (task.program(), Vec::new());
    let freedom = &program.freedom;
    if !task.inputs.is_empty() {
        let values = shown_inputs(program, task.inputs);
        let values = Vec::from_iter(values.iter().map(|(name, value)| format!("{name} = {value}")));
        phrases.push(format!("at {}", listed(&values)));
    } else if !freedom.inputs.is_empty() {
        let names = Vec::from_iter(freedom.inputs.iter().map(|it| it.name.clone()));
        phrases.push(format!("{} free", listed(&names)));
    }
    if !freedom.assumptions.is_empty() {
        let texts = Vec::from_iter(freedom.assumptions.iter().map(|it| it.text.clone()));
        phrases.push(format!("assuming {}", listed(&texts)));
    }
    phrases.extend(freedom.readings.iter().cloned());
    phrases
}
