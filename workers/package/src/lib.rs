//! The engines as a JavaScript package. `docs/package.md` is its manual.

mod data;
mod host;

use assay_analysis::{Host, Registry, Workspace};
use assay_report::{Ask, Budget, Cost, EngineChoice, Request};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use host::{Caller, Z3};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Budget, Diagnostic, Listing, Options, Question, Report, Source } from "./report.js";
export type * from "./report.js";

/** What `await init()` of the package `z3-solver` gives. */
export interface Z3 { em: unknown }

export interface Settings {
  /** `auto`, `all` or an engine's name. */
  engine?: string;
  budget?: Partial<Budget>;
}
"#;

#[wasm_bindgen(start)]
fn start() {
    // Thrown, a panic's words reach the caller. Otherwise it hears only "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Reads the files of a model. What is wrong in them is in its `diagnostics`.
#[wasm_bindgen]
pub fn load(
    #[wasm_bindgen(unchecked_param_type = "Source[]")] files: JsValue,
    strict: Option<bool>,
) -> Result<Model, JsError> {
    let sources = data::read("the files", &files)?;
    Ok(Model(Workspace::load(sources, strict.unwrap_or_default())))
}

/// Each engine, with what it answers and whether it is ready.
#[wasm_bindgen(unchecked_return_type = "Listing[]")]
pub fn engines() -> JsValue {
    data::write(&Registry::standard().listings(&mut Caller::new()))
}

/// Lends Z3 to all later questions. Without it, the engines that need a solver refuse.
#[wasm_bindgen(js_name = useSolver)]
pub fn use_solver(z3: Z3) -> Result<(), JsError> {
    host::lend(&z3)
}

#[wasm_bindgen]
pub struct Model(Workspace);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    engine: EngineChoice,
    budget: Budget,
}

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(getter, unchecked_return_type = "Diagnostic[]")]
    pub fn diagnostics(&self) -> JsValue {
        data::write(&self.0.diagnostics())
    }

    /// The elements that the model states questions about.
    #[wasm_bindgen(getter)]
    pub fn subjects(&self) -> Vec<String> {
        self.0.subjects()
    }

    /// Answers one question, on this thread.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn ask(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
    ) -> Result<JsValue, JsError> {
        data::check_fields("Question", &question)?;
        data::check_fields("Options", &data::field(&question, "options"))?;
        self.answer(Ask::Questions(vec![data::read("the question", &question)?]), &settings)
    }

    /// Answers every question that the model states, on this thread.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn verify(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
    ) -> Result<JsValue, JsError> {
        data::check_fields("Options", &options)?;
        let options: Option<_> = data::read("the options", &options)?;
        self.answer(Ask::Verify(options.unwrap_or_default()), &settings)
    }

    fn answer(&self, ask: Ask, settings: &JsValue) -> Result<JsValue, JsError> {
        data::check_fields("Budget", &data::field(settings, "budget"))?;
        let settings: Option<Settings> = data::read("the settings", settings)?;
        let Settings { engine, budget } = settings.unwrap_or_default();
        let mut host = Caller::new();
        let mut report = self.0.answer(Request { ask, engine, budget, replay: None }, &mut host);
        report.cost = Cost { workers: 1, elapsed_ms: host.elapsed_ms() };
        Ok(data::write(&report))
    }
}
