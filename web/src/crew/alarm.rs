//! A timer that dropping cancels.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;

pub struct Alarm {
    handle: i32,
    _ring: Closure<dyn FnMut()>,
}

impl Alarm {
    pub fn after(milliseconds: f64, ring: impl FnOnce() + 'static) -> Self {
        let ring = Closure::once(ring);
        // The cast saturates. A longer delay would wrap around in the browser, and ring at once.
        let (callback, delay) = (ring.as_ref().unchecked_ref(), milliseconds.ceil() as i32);
        let handle =
            window().set_timeout_with_callback_and_timeout_and_arguments_0(callback, delay);
        Alarm { handle: handle.expect("a function is a timer's handler"), _ring: ring }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        window().clear_timeout_with_handle(self.handle);
    }
}
