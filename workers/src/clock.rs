//! Time, from the JavaScript host.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds on a clock that never goes back.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: JsValue, milliseconds: u32);
}

pub fn after(milliseconds: u32, callback: impl FnOnce() + 'static) {
    set_timeout(Closure::once_into_js(callback), milliseconds);
}
