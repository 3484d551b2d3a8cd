//! Time, from the JavaScript host.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: JsValue, milliseconds: u32);
}

/// Milliseconds, on the clock that the page and all workers share.
pub fn now() -> f64 {
    js_sys::Date::now()
}

pub fn since(moment: f64) -> u64 {
    (now() - moment) as u64
}

pub fn after(milliseconds: u32, callback: impl FnOnce() + 'static) {
    set_timeout(Closure::once_into_js(callback), milliseconds);
}
