//! The ways in and out for a model's files: examples, the disk and saved work.

use assay_report::editing::{Need, Query, Reply};
use assay_report::{Question, Source, archive};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::{Selection, Session, linking};
use crate::examples::Example;
use crate::glue::{message_of, plain};
use crate::saving::save_file;
use crate::state::files::{self, Haul};
use crate::state::{Record, Shelved, with_solver};

const MOST_REFUSALS: usize = 3;

impl Session {
    pub fn open_example(self, example: &Example) {
        linking::forget_address();
        self.switch(|| self.project.borrow(example.files()));
        if let Some(kind) = example.asks {
            self.pose(with_solver(Question::new(kind, "")));
        }
    }

    pub fn open_empty(self) {
        let source = Source { name: "model.sysml".to_owned(), text: String::new() };
        self.switch(|| self.project.replace(vec![source]));
    }

    pub fn open_saved(self, record: Record) {
        self.switch(|| self.autosave.open(record));
    }

    pub fn bring_back(self, shelved: &Shelved) {
        if shelved.is_whole {
            self.switch(|| self.project.restore(shelved.id));
        } else {
            self.project.restore(shelved.id);
            self.autosave.absorb(shelved.id);
        }
    }

    pub fn open_dropped(self, transfer: &web_sys::DataTransfer) {
        self.open_items(files::dropped(transfer));
    }

    pub fn open_picked(self, input: &web_sys::HtmlInputElement) {
        self.open_items(files::picked(input));
    }

    pub fn download_shown(self) {
        let source = self.project.with_file(self.project.shown(), |file| file.source.clone());
        for Source { name, text } in archive::packed(source.as_slice()) {
            save_file(name.rsplit('/').next().unwrap_or(&name), &text.into());
        }
    }

    pub fn download_zip(self) {
        self.download_archive("zip", archive::packed(&self.project.sources()));
    }

    pub fn download_kpar(self) {
        let mut files = archive::packed(&self.project.sources());
        let query = Query { need: Need::Outline, newer: Some(files.clone()) };
        let finish = move |reply| {
            let Some(Reply::Outline(outline)) = reply else {
                let reason = "a .kpar lists the model's packages, and checking is stopped";
                return self.notices.post(format!("{reason}: check again, or download a zip"));
            };
            let now = String::from(js_sys::Date::new_0().to_iso_string());
            files.extend(archive::kpar_manifests(&self.download_name(), &outline, &now));
            self.download_archive("kpar", files);
        };
        self.checker.look_up(&query, Box::new(finish));
    }

    /// What a download of the whole model is called, before its extension.
    pub(super) fn download_name(self) -> String {
        let first = archive::packed(&self.project.sources()[..1]).remove(0).name;
        let name = first.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned()
    }

    /// Changes to another model, once the present one is saved.
    pub(super) fn switch(self, change: impl FnOnce()) {
        untrack(|| {
            self.stepper.close();
            self.autosave.save();
            change();
            self.autosave.save();
            self.selection.set(Selection::Worst);
            self.checker.start_over();
        });
    }

    fn open_items(self, items: js_sys::Promise) {
        spawn_local(async move {
            let Haul { sources, is_project, link, refusals } = Haul::of(items).await;
            refusals.iter().take(MOST_REFUSALS).for_each(|refusal| self.notices.post(refusal));
            if refusals.len() > MOST_REFUSALS {
                self.notices.post(format!("in all, {} files were not opened", refusals.len()));
            }
            let is_beside_link = link.is_some_and(|link| self.open_link(link));
            if is_beside_link {
                linking::forget_address();
            }
            if sources.is_empty() {
                return;
            }
            if !is_beside_link && (is_project || untrack(|| self.project.is_disposable())) {
                self.switch(|| self.project.replace(sources));
            } else {
                self.project.add(sources);
                self.selection.set(Selection::Worst);
            }
        });
    }

    fn download_archive(self, extension: &str, files: Vec<Source>) {
        let name = format!("{}.{extension}", self.download_name());
        spawn_local(async move {
            match JsFuture::from(files::zip(plain(&files))).await {
                Ok(blob) => save_file(&name, &blob),
                Err(it) => self.notices.post(format!("`{name}` was not made: {}", message_of(it))),
            }
        });
    }
}
