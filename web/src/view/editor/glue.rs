//! The other half of `web/js/editor.ts`.

use assay_report::editing::Fix;
use assay_report::{Location, Severity};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::HtmlElement, page: JsValue) -> Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, id: u32, name: &str, text: &str);

    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, problems: JsValue);

    #[wasm_bindgen(method, js_name = setVerdicts)]
    pub fn set_verdicts(this: &Editor, verdicts: JsValue);

    #[wasm_bindgen(method)]
    pub fn emphasise(this: &Editor, facts: JsValue, lines: JsValue);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, place: JsValue, focus: bool);

    #[wasm_bindgen(method)]
    pub fn apply(this: &Editor, edits: JsValue);
}

/// The functions that the editor calls.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    #[serde(with = "preserve")]
    pub edited: JsValue,
    #[serde(with = "preserve")]
    pub selected: JsValue,
    #[serde(with = "preserve")]
    pub jumped: JsValue,
    #[serde(with = "preserve")]
    pub look_up: JsValue,
}

#[derive(Serialize)]
pub struct Problem<'a> {
    pub place: &'a Location,
    pub severity: Severity,
    pub message: &'a str,
    pub help: Option<&'a str>,
    pub fix: Option<Fix>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub line: u32,
    #[serde(with = "preserve")]
    pub sign: JsValue,
    pub title: String,
    pub entry: u32,
}
