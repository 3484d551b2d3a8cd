//! The page's JavaScript: the other half of `web/js/glue.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Watched;

    #[wasm_bindgen(constructor)]
    pub fn new(role: &str, spawn: &mut dyn FnMut(String), on_loss: JsValue) -> Watched;

    #[wasm_bindgen(method)]
    pub fn terminate(this: &Watched);

    #[wasm_bindgen(js_name = loadSolver, catch)]
    pub async fn load_solver(on_progress: JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = cancelSolver)]
    pub fn cancel_solver();

    #[wasm_bindgen(js_name = readTool, catch)]
    pub async fn read_tool(file: &web_sys::File) -> Result<JsValue, JsValue>;

    pub type Parser;

    #[wasm_bindgen(js_name = loadConsole, catch)]
    pub async fn load_console() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub fn interpret(this: &Parser, line: String) -> Result<String, JsValue>;

    #[wasm_bindgen(method, catch, js_name = exportReport)]
    pub fn export(this: &Parser, order: String) -> Result<String, JsValue>;

    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline();

    #[wasm_bindgen(js_name = scrollToItem)]
    pub fn scroll_to_item(item: &web_sys::HtmlElement);

    #[wasm_bindgen(js_name = layOut, catch)]
    pub async fn lay_out(graph: JsValue) -> Result<JsValue, JsValue>;
}

/// Data as plain JavaScript objects.
pub fn plain(data: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    data.serialize(&serializer).expect("it is plain data")
}

/// The words of something that JavaScript threw.
pub fn message_of(thrown: JsValue) -> String {
    let message = js_sys::Reflect::get(&thrown, &"message".into()).unwrap_or(thrown);
    message.as_string().unwrap_or_else(|| "no reason was given".to_owned())
}
