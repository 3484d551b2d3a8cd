//! The caller's thread as a host, with the Z3 that it may have lent.

use std::cell::RefCell;

use assay_analysis::{Host, Solver, SolverError};
use assay_report::Stats;
use assay_workers::clock;
use wasm_bindgen::prelude::*;

use crate::data;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Z3")]
    pub type Z3;
}

#[wasm_bindgen(raw_module = "./z3-context.js")]
extern "C" {
    type Z3Context;

    #[wasm_bindgen(constructor, catch)]
    fn new(instance: &JsValue) -> Result<Z3Context, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn evaluate(this: &Z3Context, script: &str) -> Result<String, js_sys::Error>;

    #[wasm_bindgen(method)]
    fn close(this: &Z3Context);
}

thread_local! {
    static INSTANCE: RefCell<Option<JsValue>> = RefCell::default();
}

pub fn lend(z3: &Z3) -> Result<(), JsError> {
    let instance = data::field(z3, "em");
    let refuse = |_| JsError::new("`useSolver` takes what `await init()` of z3-solver gives");
    Z3Context::new(&instance).map_err(refuse)?.close();
    INSTANCE.set(Some(instance));
    Ok(())
}

pub struct Caller {
    asked_at: f64,
}

impl Caller {
    pub fn new() -> Self {
        Caller { asked_at: clock::now() }
    }
}

impl Host for Caller {
    fn elapsed_ms(&self) -> u64 {
        clock::since(self.asked_at)
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        let instance = INSTANCE.with_borrow(Clone::clone);
        let instance = instance.ok_or("no solver is lent: call `useSolver` with a new Z3")?;
        let context = Z3Context::new(&instance).map_err(|_| "the solver could not start")?;
        Ok(Box::new(Context(Some(context))))
    }

    fn progress(&mut self, _: Stats) {}
}

/// Empty once Z3 has thrown, as its memory is then unsound.
struct Context(Option<Z3Context>);

impl Solver for Context {
    fn send(&mut self, script: &str, _: u32) -> Result<String, SolverError> {
        let sound = self.0.as_ref().filter(|_| INSTANCE.with_borrow(Option::is_some));
        let context = sound.ok_or_else(|| SolverError::Failed("it failed earlier".to_owned()))?;
        context.evaluate(script).map_err(|thrown| {
            self.0 = None;
            INSTANCE.take();
            SolverError::Failed(thrown.to_string().into())
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.0.iter().for_each(Z3Context::close);
    }
}
