//! Reads what the user picks or drops: files, folders, archives and link files.

use assay_report::Source;
use assay_report::archive::{self, has_extension};
use assay_report::link::{self, Link};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::glue::message_of;

const MAX_FILE_MIB: u64 = 16;
/// JSON takes up to six bytes for one of text.
const MAX_LINK_FILE_MIB: u64 = 128;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    type Folder;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Folder) -> String;

    #[wasm_bindgen(method, getter)]
    fn entries(this: &Folder) -> JsValue;

    #[wasm_bindgen(method)]
    fn read(this: &Folder, position: usize) -> Promise;

    pub fn dropped(transfer: &web_sys::DataTransfer) -> Promise;

    pub fn picked(input: &web_sys::HtmlInputElement) -> Promise;

    fn unzip(file: &web_sys::File) -> Promise;

    pub fn zip(files: JsValue) -> Promise;
}

/// All that one pick or drop brought.
#[derive(Default)]
pub struct Haul {
    pub sources: Vec<Source>,
    /// Some came in a folder or an archive.
    pub is_project: bool,
    pub link: Option<Link>,
    /// Why the rest was not read.
    pub refusals: Vec<String>,
}

impl Haul {
    /// Reads what `dropped` or `picked` promises.
    pub async fn of(items: Promise) -> Haul {
        let mut haul = Haul::default();
        match JsFuture::from(items).await {
            Err(error) => haul.refusals.push(message_of(error)),
            Ok(items) => {
                for item in js_sys::Array::from(&items) {
                    let refusal = haul.take(item).await.err();
                    haul.refusals.extend(refusal);
                }
            }
        }
        archive::shorten(&mut haul.sources);
        haul
    }

    async fn take(&mut self, item: JsValue) -> Result<(), String> {
        let file = match item.dyn_into::<web_sys::File>() {
            Ok(file) => file,
            Err(folder) => return self.take_folder(folder.unchecked_into()).await,
        };
        let (name, size) = (file.name(), file.size() as u64);
        if archive::is_archive(&name) {
            let folder = JsFuture::from(unzip(&file)).await.map_err(|error| {
                format!("`{name}` could not be read as a zip file: {}", message_of(error))
            })?;
            return self.take_folder(folder.unchecked_into()).await;
        }
        if has_extension(&name, link::EXTENSION) {
            let text = read(&name, size, MAX_LINK_FILE_MIB, || file.array_buffer()).await?.text;
            let link = Link::from_file(&text).map_err(|error| format!("`{name}`: {error}"))?;
            return match self.link.replace(link) {
                Some(_) => Err(format!("of several link files, only `{name}` was opened")),
                None => Ok(()),
            };
        }
        self.add(read(&name, size, MAX_FILE_MIB, || file.array_buffer()).await?)
    }

    async fn take_folder(&mut self, folder: Folder) -> Result<(), String> {
        let project = folder.name();
        let entries: Vec<archive::Entry> = serde_wasm_bindgen::from_value(folder.entries())
            .map_err(|_| format!("`{project}` is damaged: its sizes are impossible"))?;
        for position in archive::choose(&project, &entries)? {
            let entry = &entries[position];
            let name = archive::name_in(&project, &entry.path);
            let source = read(&name, entry.size, MAX_FILE_MIB, || folder.read(position)).await;
            let refusal = source.and_then(|source| self.add(source)).err();
            self.is_project |= refusal.is_none();
            self.refusals.extend(refusal);
        }
        Ok(())
    }

    fn add(&mut self, source: Source) -> Result<(), String> {
        if self.sources.iter().any(|it| it.name == source.name) {
            return Err(format!("only the first file named `{}` was opened", source.name));
        }
        self.sources.push(source);
        Ok(())
    }
}

async fn read(
    name: &str,
    size: u64,
    max_mib: u64,
    bytes: impl FnOnce() -> Promise,
) -> Result<Source, String> {
    if size > max_mib << 20 {
        return Err(format!("`{name}` is larger than {max_mib} MiB, the most that the page opens"));
    }
    let buffer = JsFuture::from(bytes()).await;
    let buffer = buffer.map_err(|it| format!("`{name}` could not be read: {}", message_of(it)))?;
    Source::decode(name, &js_sys::Uint8Array::new(&buffer).to_vec())
}
