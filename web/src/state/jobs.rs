//! How many jobs run at once. The address holds the choice, as `?jobs=N`.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::Notices;

/// Each worker has a copy of the model, and one that solves reserves 2 GiB of address space.
pub const MOST_JOBS: u32 = 16;

const SETTING: &str = "jobs=";

/// What the address asks for, or else what suits the machine.
pub fn initial(notices: Notices) -> u32 {
    // One core is left for the page, but a long search never takes the only worker.
    let cores = window().navigator().hardware_concurrency() as u32;
    let usual = cores.saturating_sub(1).clamp(2, 8);
    let Some(asked) = settings().iter().find_map(|it| Some(it.strip_prefix(SETTING)?.parse()))
    else {
        return usual;
    };
    // Each worker has a memory budget of its own, and whoever wrote a link also wrote this.
    let is_link = !location().hash().unwrap_or_default().is_empty();
    let granted = |jobs: u32| if is_link { jobs.min(usual) } else { jobs };
    asked.ok().filter(|jobs| (1..=MOST_JOBS).contains(jobs)).map(granted).unwrap_or_else(|| {
        notices.post(format!(
            "`jobs` in the address must be a number from 1 to {MOST_JOBS}, so {usual} workers are used"
        ));
        usual
    })
}

/// Puts a choice into the address, where a reload finds it.
pub fn remember(jobs: u32) {
    let mut settings = settings();
    settings.retain(|setting| !setting.starts_with(SETTING));
    settings.push(format!("{SETTING}{jobs}"));
    let address = format!("?{}{}", settings.join("&"), location().hash().unwrap_or_default());
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

fn settings() -> Vec<String> {
    let query = location().search().unwrap_or_default();
    query.split(['?', '&']).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}
