//! The console's parser and the exports, which the page loads by themselves on first need.

use assay_report::protocol::Packed;
use assay_report::{Format, Report, Source};
use wasm_bindgen::prelude::*;

/// Takes a `Line` and gives a `Reply`, both as JSON.
#[wasm_bindgen]
pub fn interpret(line: String) -> Result<String, String> {
    let reply = assay_command::console::interpret(&Packed::from(line).unpack()?);
    Ok(Packed::of(&reply).into())
}

/// Takes a format, a report and its sources, as one JSON array.
#[wasm_bindgen(js_name = exportReport)]
pub fn export_report(order: String) -> Result<String, JsError> {
    let (format, report, sources): (Format, Report, Vec<Source>) =
        Packed::from(order).unpack().map_err(|reason| JsError::new(&reason))?;
    let text = assay_export::export(format, &report, &sources, false);
    text.unwrap_or_else(|| Err("there is nothing to show".to_owned()))
        .map_err(|it| JsError::new(&it))
}

fn main() {}
