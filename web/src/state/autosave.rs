//! Keeps the open files, and those that were set aside, in the browser's store.
//!
//! A tab writes over a record only if that still holds the files which the tab last saw in it.
//! Once another tab has changed or deleted it, this one saves its own text under a new key.

use std::collections::BTreeMap;
use std::time::Duration;

use assay_report::{SavedFile, SavedWork};
use leptos::ev;
use leptos::prelude::*;

use super::project::{File, Project};
use super::store::{self, Record, StoreFault};

/// Counted from the first unsaved change, so that steady typing is saved too.
const DELAY: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Saving {
    /// The text is an untouched example or link, or the page is embedded.
    #[default]
    Needless,
    Saved,
    Failed(StoreFault),
}

#[derive(Clone, Copy)]
pub struct Autosave {
    project: Project,
    /// The record of each set of files, by its number in the project, as this tab last saw it.
    seen: StoredValue<BTreeMap<u32, Record>>,
    /// Set after each attempt, and so after each change to the store.
    saving: RwSignal<Saving>,
    is_due: StoredValue<bool>,
    is_on: bool,
}

impl Autosave {
    pub fn new(project: Project, is_on: bool) -> Self {
        let (seen, saving, is_due) = Default::default();
        let autosave = Autosave { project, seen, saving, is_due, is_on };
        if is_on {
            autosave.listen();
        }
        autosave
    }

    pub fn saving(self) -> Saving {
        self.saving.get()
    }

    /// All saved work but the open one, and how many records could not be read.
    pub fn others(self) -> (Vec<Record>, usize) {
        self.saving.track();
        let (mut records, open) = (store::records(), self.key_of(self.project.work()));
        let unreadable = store::keys().len().saturating_sub(records.len());
        records.retain(|record| Some(&record.key) != open.as_ref());
        (records, unreadable)
    }

    /// What this tab had open before a reload, or else the latest work.
    pub fn last(self) -> Option<Record> {
        let own = || store::read(&store::open_key()?);
        self.is_on.then(|| own().or_else(|| store::records().into_iter().next()))?
    }

    /// Makes saved work the whole model.
    pub fn open(self, record: Record) {
        let shelf = self.project.shelf();
        if let Some(it) = shelf.iter().find(|it| self.key_of(it.id).as_ref() == Some(&record.key)) {
            self.project.unshelve(it.id);
        }
        self.project.resume(&record.work);
        self.seen.write_value().insert(self.project.work(), record);
        self.save();
    }

    pub fn delete(self, key: &str) {
        for shelved in self.project.shelf() {
            if self.key_of(shelved.id).as_deref() == Some(key) {
                self.project.unshelve(shelved.id);
            }
        }
        store::remove(key);
        self.save();
    }

    /// Takes files off the shelf. What was saved of them stays.
    pub fn unshelve(self, id: u32) {
        self.project.unshelve(id);
        self.save();
    }

    /// Drops the record of files that have joined the open ones, once those are safe.
    pub fn absorb(self, id: u32) {
        self.save();
        if self.saving.get_untracked() == Saving::Saved {
            self.release(id);
            self.save();
        }
    }

    pub fn save(self) {
        self.is_due.set_value(false);
        if self.is_on {
            let saving = untrack(|| self.save_all()).unwrap_or_else(Saving::Failed);
            self.saving.set(saving);
        }
    }

    fn listen(self) {
        let project = self.project;
        Effect::new(move || {
            _ = (project.revision(), project.shown());
            if !std::mem::replace(&mut *self.is_due.write_value(), true) {
                set_timeout(move || self.save(), DELAY);
            }
        });
        window_event_listener(ev::storage, move |event| {
            if event.key().is_none_or(|key| key.starts_with(store::PREFIX)) {
                self.save();
            }
        });
        // A phone may end a hidden page with no further event.
        window_event_listener(ev::visibilitychange, move |_| self.save());
        window_event_listener(ev::pagehide, move |_| self.save());
        window_event_listener(ev::beforeunload, move |event| {
            self.save();
            let has_edits = project.is_edited() || !untrack(|| project.shelf()).is_empty();
            if has_edits && matches!(self.saving.get_untracked(), Saving::Failed(_)) {
                event.prevent_default();
            }
        });
    }

    fn save_all(self) -> Result<Saving, StoreFault> {
        let (work, files) = (self.project.work(), self.project.files());
        let mut saving = Ok(Saving::Needless);
        if files.iter().all(File::is_blank) {
            self.release(work);
        } else if !self.project.is_borrowed() {
            let shown = files.iter().position(|file| file.id == self.project.shown());
            let key = self.save_one(work, &files, shown.unwrap_or(0));
            saving = key.map(|key| store::set_open_key(&key)).and(Ok(Saving::Saved));
        }
        for shelved in self.project.shelf() {
            saving = self.save_one(shelved.id, &shelved.files, 0).and(saving);
        }
        // Once they are saved, the Files menu lists them, and their notices need not pile up.
        saving.inspect(|_| self.project.tidy_shelf())
    }

    /// Returns the key under which the files now are.
    fn save_one(self, id: u32, files: &[File], shown: usize) -> Result<String, StoreFault> {
        let saved = |file: &File| SavedFile { source: file.source.clone(), edited: file.edited };
        let files: Vec<_> = files.iter().map(saved).collect();
        let seen = self.seen.read_value().get(&id).cloned();
        let unchanged = seen.as_ref().filter(|it| it.work.files == files);
        let saved_at = unchanged.map_or_else(|| js_sys::Date::now() as u64, |it| it.work.saved_at);
        let work = SavedWork::new(files, shown as u32, saved_at);

        let own = seen.as_ref().filter(|seen| is_intact(seen));
        let twin = || store::records().into_iter().find(|it| it.work.files == work.files);
        let key = own.map(|it| it.key.clone()).or_else(|| Some(twin()?.key));
        let record = Record { key: key.unwrap_or_else(store::fresh_key), work };
        // Each write wakes the other tabs, which must not answer it with one of their own.
        if own != Some(&record) {
            store::write(&record)?;
        }
        self.seen.write_value().insert(id, record.clone());
        Ok(record.key)
    }

    fn release(self, id: u32) {
        if let Some(seen) = self.seen.write_value().remove(&id).filter(is_intact) {
            store::remove(&seen.key);
        }
    }

    fn key_of(self, id: u32) -> Option<String> {
        self.seen.read_value().get(&id).map(|record| record.key.clone())
    }
}

fn is_intact(seen: &Record) -> bool {
    store::read(&seen.key).is_some_and(|stored| stored.work.files == seen.work.files)
}
