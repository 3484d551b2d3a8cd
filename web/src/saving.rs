//! Files that the page makes. The other half is `web/js/saving.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    /// `content` is a string, bytes or a `Blob`.
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, content: &JsValue);
}
