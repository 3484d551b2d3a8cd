//! The console's parser, which the page loads by itself at the first line.

use assay_report::protocol::Packed;
use wasm_bindgen::prelude::*;

/// Takes a `Line` and gives a `Reply`, both as JSON.
#[wasm_bindgen]
pub fn interpret(line: String) -> Result<String, String> {
    let reply = assay_command::console::interpret(&Packed::from(line).unpack()?);
    Ok(Packed::of(&reply).into())
}

fn main() {}
