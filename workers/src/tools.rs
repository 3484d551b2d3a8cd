//! The user's JavaScript tools. Their other half is `web/js/runner/tools.ts`.

use assay_report::protocol::{Outcome, Packed, ToolModule};
use assay_report::tools::{LONGEST_REPLY, ToolFailure};
use wasm_bindgen::prelude::*;

use crate::Journal;

#[wasm_bindgen(js_namespace = runnerGlue)]
extern "C" {
    #[wasm_bindgen(js_name = startTools)]
    async fn start_tools(modules: JsValue);

    #[wasm_bindgen(js_name = callTool)]
    fn call_tool(name: &str, request: &str, longest_reply: usize) -> String;
}

#[derive(Default)]
pub struct Tools {
    names: Vec<String>,
    /// They are loaded before the next job.
    unstarted: Vec<ToolModule>,
}

impl Tools {
    pub fn new(modules: Vec<ToolModule>) -> Self {
        Tools { names: modules.iter().map(|it| it.name.clone()).collect(), unstarted: modules }
    }

    pub fn start(&mut self) -> impl Future<Output = ()> + use<> {
        let modules = std::mem::take(&mut self.unstarted);
        async move {
            if !modules.is_empty() {
                start_tools(serde_wasm_bindgen::to_value(&modules).expect("it is plain data"))
                    .await;
            }
        }
    }

    pub fn call(
        &self,
        journal: &Journal,
        name: &str,
        request: &str,
        limit_ms: u32,
    ) -> Result<String, ToolFailure> {
        if !self.names.iter().any(|known| known == name) {
            return Err(ToolFailure::Unregistered);
        }
        let perform = |_: &dyn Fn()| Outcome::Replied(call_tool(name, request, LONGEST_REPLY));
        match journal.call((name, request), limit_ms, perform) {
            Outcome::Replied(result) => {
                Packed::from(result).unpack().map_err(ToolFailure::Malformed)?
            }
            Outcome::Failed(reason) => {
                Err(ToolFailure::Process(format!("its worker stopped: {reason}")))
            }
            Outcome::TimedOut => Err(ToolFailure::Timeout),
        }
    }
}
