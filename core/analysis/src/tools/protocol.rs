//! The JSON that a tool reads and writes.

use std::collections::BTreeMap;
use std::rc::Rc;

use assay_model::Unit;
use assay_report::counted;
use assay_report::tools::{LONGEST_REPLY, ToolFailure, ToolRequest, ToolValue, check_unambiguous};
use assay_runtime::ir::{Base, Op, Tool, ToolVariable};
use assay_runtime::{Value, apply};
use num_rational::BigRational;
use serde_json::Value as Json;

use super::Units;

/// Beyond this, a binary64 number may stand for any of several integers.
const LARGEST_WHOLE_FLOAT: f64 = (1_u64 << 53) as f64;

/// A reply as the tool wrote it, by variable.
pub(super) type Outputs = Rc<BTreeMap<String, ToolValue>>;

pub(super) fn request(tool: &Tool, inputs: &[Value]) -> Result<String, String> {
    let mut sent = BTreeMap::new();
    for (variable, value) in tool.inputs.iter().zip(inputs) {
        if *value == Value::Unset || value.elements().is_empty() && !variable.ty.many {
            continue;
        }
        let elements: Option<Vec<_>> =
            value.elements().iter().map(|it| json(variable, it)).collect();
        let mut elements = elements.ok_or_else(|| {
            format!(
                "JSON cannot carry the value of `{}` to the tool `{}`",
                variable.name, tool.name
            )
        })?;
        let is_single = elements.len() == 1 && !variable.ty.many;
        let value = if is_single { elements.remove(0) } else { Json::Array(elements) };
        let unit = match &variable.ty.base {
            Base::Quantity(unit) if !unit.symbols.is_empty() => Some(unit.to_string()),
            _ => None,
        };
        sent.insert(variable.name.clone(), ToolValue { value, unit });
    }
    let request = ToolRequest { tool_name: tool.name.clone(), uri: tool.uri.clone(), inputs: sent };
    Ok(serde_json::to_string(&request).expect("a request is plain data"))
}

fn json(variable: &ToolVariable, value: &Value) -> Option<Json> {
    match value {
        Value::Boolean(truth) => Some((*truth).into()),
        Value::Text(text) => Some((**text).into()),
        Value::Number(number) => number.as_i64().map(Json::from).or_else(|| {
            let float = serde_json::Number::from_f64(number.to_f64());
            float.filter(|_| variable.ty.base != Base::Integer).map(Json::Number)
        }),
        _ => None,
    }
}

/// Checks the shape of a reply, which does not depend on the step.
pub(super) fn read(reply: &str) -> Result<Outputs, ToolFailure> {
    let malformed = |message: &str| Err(ToolFailure::Malformed(message.to_owned()));
    if reply.len() > LONGEST_REPLY {
        return malformed(&format!("its reply has over {}", counted(LONGEST_REPLY, "byte")));
    }
    if reply.trim().is_empty() {
        return malformed("its reply is empty");
    }
    let parsed = check_unambiguous(reply).and_then(|()| serde_json::from_str(reply));
    let members = match parsed {
        Ok(Json::Object(members)) => Vec::from_iter(members),
        Ok(_) => Vec::new(),
        Err(error) => return malformed(&format!("{error}, in `{reply}`")),
    };
    match &members[..] {
        [(key, Json::String(message))] if key == "error" => {
            Err(ToolFailure::Refused(message.clone()))
        }
        [(key, Json::Object(outputs))] if key == "outputs" => {
            let outputs = outputs.iter().map(|(name, it)| Ok((name.clone(), output(name, it)?)));
            outputs.collect::<Result<_, _>>().map(Rc::new)
        }
        _ => malformed(r#"a reply is either {"outputs": {…}} or {"error": "…"}, and nothing more"#),
    }
}

fn output(name: &str, written: &Json) -> Result<ToolValue, ToolFailure> {
    let members = written.as_object().map_or(0, |members| members.len());
    match (members, written.get("value"), written.get("unit").and_then(Json::as_str)) {
        (1, Some(value), unit @ None) | (2, Some(value), unit @ Some(_)) => {
            Ok(ToolValue { value: value.clone(), unit: unit.map(str::to_owned) })
        }
        _ => Err(ToolFailure::Malformed(format!(
            r#"`{name}` must be {{"value": …}} or {{"value": …, "unit": "…"}}, and is {written}"#
        ))),
    }
}

/// The outputs of the step, in its order and its units.
pub(super) fn values(
    tool: &Tool,
    outputs: &Outputs,
    units: &Units,
) -> Result<Vec<Value>, ToolFailure> {
    let value = |variable: &ToolVariable| {
        let name = &variable.name;
        let given = outputs.get(name).ok_or_else(|| ToolFailure::MissingOutput(name.clone()))?;
        let unit = given.unit.as_ref().map(|unit| units.read(unit, tool.declaration)).transpose();
        unit.and_then(|unit| conformed(variable, &given.value, unit))
            .map_err(|problem| ToolFailure::Malformed(format!("`{name}` {problem}")))
    };
    let values = tool.outputs.iter().map(value).collect::<Result<_, _>>()?;
    match outputs.keys().find(|&name| tool.outputs.iter().all(|it| it.name != *name)) {
        Some(name) => Err(ToolFailure::UnknownOutput(name.clone())),
        None => Ok(values),
    }
}

/// The error follows the variable's name.
fn conformed(variable: &ToolVariable, given: &Json, unit: Option<Unit>) -> Result<Value, String> {
    let unit = match (&variable.ty.base, unit) {
        (Base::Quantity(to), Some(from)) if from.dimension != to.dimension => {
            return Err(format!(
                "is declared as {}, and `{from}` measures {}",
                to.dimension, from.dimension
            ));
        }
        (Base::Quantity(to), None) if !to.dimension.is_one() => {
            return Err(format!("needs a unit, such as `{to}`"));
        }
        (Base::Quantity(_), unit) | (_, unit @ None) => unit,
        (_, Some(unit)) => return Err(format!("is no quantity, and has the unit `{unit}`")),
    };
    let elements = match given {
        Json::Array(elements) if variable.ty.many => elements,
        single => std::slice::from_ref(single),
    };
    if !u32::try_from(elements.len()).is_ok_and(|count| variable.count.contains(&count)) {
        let count = counted(elements.len(), "element");
        return Err(format!("has {count}, which its multiplicity does not allow"));
    }
    let convert = |given: &Json| {
        let value = element(variable, given);
        let value = value.ok_or_else(|| format!("must be {}, and is {given}", kind(variable)))?;
        match (&unit, value.as_number()) {
            (Some(unit), Some(number)) => Ok(in_si(number.to_ratio(), unit)),
            _ => Ok(value),
        }
    };
    elements.iter().map(convert).collect::<Result<Vec<_>, String>>().map(Value::sequence)
}

fn in_si(magnitude: BigRational, unit: &Unit) -> Value {
    Value::exact(magnitude * &unit.scale + &unit.offset)
}

fn element(variable: &ToolVariable, given: &Json) -> Option<Value> {
    // The decimal that it spells, as a literal in a model is.
    let exact = |number: &serde_json::Number| {
        apply(Op::ParseNumber, &[Value::text(&number.to_string())]).ok()
    };
    match (&variable.ty.base, given) {
        (Base::Boolean, Json::Bool(truth)) => Some(Value::Boolean(*truth)),
        (Base::Text, Json::String(text)) => Some(Value::text(text)),
        (Base::Real | Base::Quantity(_), Json::Number(number)) => exact(number),
        (Base::Integer, Json::Number(number)) => {
            let float = number.as_f64()?;
            let is_whole =
                !number.is_f64() || float.fract() == 0.0 && float.abs() <= LARGEST_WHOLE_FLOAT;
            let is_in_range = variable.least.is_none_or(|least| float >= least as f64);
            exact(number).filter(|_| is_whole && is_in_range)
        }
        _ => None,
    }
}

fn kind(variable: &ToolVariable) -> String {
    match (&variable.ty.base, variable.least) {
        (Base::Boolean, _) => "true or false".to_owned(),
        (Base::Text, _) => "a string".to_owned(),
        (Base::Integer, Some(least)) => format!("an integer of 64 bits, at least {least}"),
        (Base::Integer, None) => "an integer of 64 bits".to_owned(),
        _ => "a number".to_owned(),
    }
}
