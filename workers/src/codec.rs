//! How messages cross between the page and a worker. The page compiles this file too.

use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Deserializer, Serializer};
use wasm_bindgen::JsValue;

/// Messages as JavaScript values. gloo's own codec cannot read fields that are left out.
pub struct Structured;

impl gloo_worker::Codec for Structured {
    fn encode<I: Serialize>(message: I) -> JsValue {
        let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
        message.serialize(&serializer).expect("a message is plain data")
    }

    fn decode<O: for<'de> Deserialize<'de>>(message: JsValue) -> O {
        O::deserialize(Deserializer::from(message)).expect("both ends come from one build")
    }
}

/// A compiled WebAssembly module, which crosses without being compiled again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Compiled(#[serde(with = "serde_wasm_bindgen::preserve")] pub JsValue);
