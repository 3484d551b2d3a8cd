//! Starts a worker in the role that its name gives it.

use assay_report::protocol::COORDINATOR;
use assay_workers::{CoordinatorWorker, RunnerWorker, Structured};
use gloo_worker::Registrable;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = self, js_name = name)]
    static NAME: String;
}

fn main() {
    // Thrown, a panic's words reach the page. Otherwise it hears only "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    if NAME.with(|name| name.starts_with(COORDINATOR)) {
        CoordinatorWorker::registrar().encoding::<Structured>().register();
    } else {
        RunnerWorker::registrar().encoding::<Structured>().register();
    }
}
