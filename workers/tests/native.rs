//! WebAssembly gives the reports that native code gave, byte for byte. `conform record` writes them down.
#![cfg(target_arch = "wasm32")]

use std::hash::{DefaultHasher, Hasher};

use assay_analysis::{Untimed, Workspace};
use assay_report::{Request, Source};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_test::{console_log, wasm_bindgen_test};

#[wasm_bindgen(module = "node:fs")]
extern "C" {
    #[wasm_bindgen(js_name = readFileSync)]
    fn read_file(path: &str, encoding: &str) -> String;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["process", "env"])]
    static ASSAY_RECORD: Option<String>;
}

#[wasm_bindgen_test]
fn random_models_get_the_reports_that_they_get_natively() {
    let path =
        ASSAY_RECORD.with(Clone::clone).expect("ASSAY_RECORD names a file from `conform record`");
    let mut compared = 0;
    for line in read_file(&path, "utf8").lines() {
        let (source, answered): (Source, Vec<(Request, u64)>) = serde_json::from_str(line).unwrap();
        let workspace = Workspace::load(vec![source.clone()], false);
        for (request, native) in answered {
            let (report, mut digest) =
                (workspace.answer(request.clone(), &mut Untimed), DefaultHasher::new());
            digest.write(&serde_json::to_vec(&report).unwrap());
            assert_eq!(digest.finish(), native, "{}\n{request:?}\n{report:?}", source.text);
            compared += 1;
        }
    }
    assert!(compared > 0, "{path} is empty");
    console_log!("{compared} reports are the same");
}
