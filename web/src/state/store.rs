//! Saved work in the browser's local storage, which all tabs of the site share.

use assay_report::SavedWork;
use wasm_bindgen::prelude::*;

pub const PREFIX: &str = "assay.work.";
/// In the tab's own storage, which a reload keeps: the key of the work that is open.
const OPEN: &str = "assay.open";

#[derive(Clone, Copy, PartialEq)]
pub enum StoreFault {
    Full,
    Blocked,
}

#[derive(Clone, PartialEq)]
pub struct Record {
    pub key: String,
    pub work: SavedWork,
}

// Where the store is blocked, merely naming it throws.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = key, catch)]
    fn key_at(position: u32) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get(key: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set(key: &str, value: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_namespace = localStorage, js_name = removeItem, catch)]
    fn unset(key: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_namespace = sessionStorage, js_name = getItem, catch)]
    fn get_for_tab(key: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(js_namespace = sessionStorage, js_name = setItem, catch)]
    fn set_for_tab(key: &str, value: &str) -> Result<(), JsValue>;
}

pub fn keys() -> Vec<String> {
    let keys = (0..).map_while(|position| key_at(position).ok()?);
    keys.filter(|key| key.starts_with(PREFIX)).collect()
}

pub fn fresh_key() -> String {
    let random = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    format!("{PREFIX}{:x}-{random:x}", js_sys::Date::now() as u64)
}

pub fn read(key: &str) -> Option<Record> {
    let work = SavedWork::decode(&get(key).ok()??)?;
    Some(Record { key: key.to_owned(), work })
}

/// Those that this version can read, the latest first. It leaves the others alone.
pub fn records() -> Vec<Record> {
    let mut records: Vec<Record> = Vec::new();
    for record in keys().iter().filter_map(|key| read(key)) {
        let position = records.partition_point(|it| it.work.saved_at > record.work.saved_at);
        records.insert(position, record);
    }
    records
}

pub fn write(Record { key, work }: &Record) -> Result<(), StoreFault> {
    set(key, &work.encode()).map_err(|error| match js_sys::Reflect::get(&error, &"name".into()) {
        Ok(name) if name == "QuotaExceededError" => StoreFault::Full,
        _ => StoreFault::Blocked,
    })
}

pub fn remove(key: &str) {
    _ = unset(key);
}

pub fn open_key() -> Option<String> {
    get_for_tab(OPEN).ok()?
}

/// If this fails, a reload opens the latest work, which is most likely the same.
pub fn set_open_key(key: &str) {
    _ = set_for_tab(OPEN, key);
}
