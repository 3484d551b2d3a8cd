//! A witness in the Informal Trace Format, which Apalache and Quint write and their viewers read.

use std::collections::BTreeMap;

use assay_report::{Question, Sensitivity, Value, Witness};
use serde_json::{Value as Json, json};

use crate::text::asked;

pub fn itf(question: &Question, witness: &Witness) -> Result<String, String> {
    if witness.omitted > 0 {
        let (listed, length) = (witness.steps.len(), witness.length());
        return Err(format!("the witness lists only {listed} of its {length} steps"));
    }
    let steps = || [&witness.start].into_iter().chain(&witness.steps);
    let mut units = BTreeMap::new();
    // Every state of a trace has every variable.
    let mut state = BTreeMap::from([(Sensitivity::STATES.to_owned(), Json::Null)]);
    for (name, value) in steps().flat_map(|step| &step.values).chain(&witness.inputs) {
        state.insert(variable(name), json!({ "#unserializable": "no value" }));
        units.extend(value.unit.iter().map(|unit| (variable(name), unit)));
    }
    let variables = Vec::from_iter(state.keys().cloned());
    let entry = |(name, value): (&String, &Value)| (variable(name), expression(value));
    state.extend(witness.inputs.iter().map(entry));
    let states = Vec::from_iter(steps().enumerate().map(|(index, step)| {
        state.extend(step.values.iter().map(entry));
        state.insert(Sensitivity::STATES.to_owned(), json!({ "#set": step.states }));
        state.insert("#meta".to_owned(), json!({ "index": index, "action": step.text }));
        json!(state)
    }));
    let description = format!("{}: {}", question.subject, asked(question));
    let mut trace = json!({
        "#meta": { "format": "ITF", "description": description, "units": units },
        "vars": variables,
        "states": states,
    });
    if let Some(first_repeated_step) = witness.loop_start {
        trace["loop"] = json!(first_repeated_step + 1);
    }
    Ok(format!("{trace:#}\n"))
}

/// The format keeps the names that start with `#` for itself.
fn variable(name: &str) -> String {
    if name.starts_with('#') { format!("'{name}'") } else { name.to_owned() }
}

/// The format has no fractions, so they stay exact as text.
fn expression(value: &Value) -> Json {
    let digits = value.text.strip_prefix('-').unwrap_or(&value.text);
    let is_whole = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    match (&value.items, value.text.parse::<bool>()) {
        (Some(items), _) => items.iter().map(expression).collect(),
        (None, Ok(truth)) => json!(truth),
        (None, _) if is_whole => json!({ "#bigint": value.text }),
        (None, _) => json!(value.text),
    }
}
