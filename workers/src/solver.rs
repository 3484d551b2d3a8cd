//! wasm Z3 as a `Solver`. Its other half is `web/js/runner/z3.ts`.

use std::rc::Rc;

use assay_analysis::{Solver, SolverError};
use assay_report::protocol::Outcome;
use wasm_bindgen::prelude::*;

use crate::Compiled;
use crate::journal::Journal;

#[wasm_bindgen(js_namespace = runnerGlue)]
extern "C" {
    #[wasm_bindgen(js_name = startZ3, catch)]
    async fn start_z3(module: JsValue) -> Result<JsValue, JsValue>;

    type Z3Context;

    #[wasm_bindgen(constructor)]
    fn new() -> Z3Context;

    /// What it throws is not caught, as Z3's memory is then unsound. The page replaces the runner.
    #[wasm_bindgen(method)]
    fn evaluate(this: &Z3Context, script: &str) -> String;

    #[wasm_bindgen(method)]
    fn close(this: &Z3Context);
}

/// Readies this worker's instance of Z3, unless it has one.
pub async fn start(Compiled(module): Compiled) -> Result<(), String> {
    start_z3(module).await.map(drop).map_err(|thrown| {
        format!(
            "the solver could not start: {}",
            String::from(js_sys::Error::from(thrown).message())
        )
    })
}

pub struct Context {
    journal: Rc<Journal>,
    /// Made when a script is first not answered by the journal.
    z3: Option<Z3Context>,
    /// The scripts that the journal answered, and that Z3 must run before any other.
    backlog: Vec<String>,
}

impl Context {
    pub fn new(journal: Rc<Journal>) -> Self {
        Context { journal, z3: None, backlog: Vec::new() }
    }
}

impl Solver for Context {
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError> {
        let outcome = self.journal.call(script, limit_ms, |watch_anew| {
            let z3 = self.z3.get_or_insert_with(Z3Context::new);
            for earlier in self.backlog.drain(..) {
                z3.evaluate(&earlier);
                watch_anew();
            }
            Outcome::Replied(z3.evaluate(script))
        });
        match outcome {
            Outcome::Replied(reply) => {
                self.backlog.extend(self.z3.is_none().then(|| script.to_owned()));
                Ok(reply)
            }
            Outcome::Failed(reason) => Err(SolverError::Failed(reason)),
            Outcome::TimedOut => Err(SolverError::Timeout),
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.z3.iter().for_each(Z3Context::close);
    }
}
