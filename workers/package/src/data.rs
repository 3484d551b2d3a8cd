//! Values cross as JSON, so that they are those of the command line's report.

use std::sync::LazyLock;

use js_sys::{JSON, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

static SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../static/report.schema.json")).expect("it is JSON")
});

pub fn write(data: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(data).expect("it is plain data")).expect("it is JSON")
}

pub fn read<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T, JsError> {
    let refuse = |reason: &str| JsError::new(&format!("cannot read {what}: {reason}"));
    let text = JSON::stringify(value).map_err(|_| refuse("it is not plain data"))?;
    let text = text.as_string().unwrap_or_else(|| "null".to_owned());
    // By way of a value, as a line and column in a text that the caller never saw would not help.
    serde_json::from_str(&text)
        .and_then(serde_json::from_value)
        .map_err(|it| refuse(&it.to_string()))
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// A misspelt field that was passed over would have another question answered.
pub fn check_fields(definition: &str, object: &JsValue) -> Result<(), JsError> {
    let known = SCHEMA["definitions"][definition]["properties"].as_object().expect("it has fields");
    let given = Object::try_from(object).into_iter().flat_map(Object::keys);
    match given.filter_map(|key| key.as_string()).find(|key| !known.contains_key(key)) {
        None => Ok(()),
        Some(key) => {
            let known = Vec::from_iter(known.keys().map(String::as_str)).join(", ");
            Err(JsError::new(&format!("{definition} has no field `{key}`. It has: {known}")))
        }
    }
}
