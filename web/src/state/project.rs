//! The model's files. Edited text is never dropped: what is displaced goes on a shelf.

use assay_report::editing::Edit;
use assay_report::{Location, SavedFile, SavedWork, Source, archive};
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
pub struct File {
    /// Never reused, as the editor keeps each file's cursor and history under it.
    pub id: u32,
    pub source: Source,
    /// The text is the user's, and is nowhere else.
    pub edited: bool,
}

impl File {
    pub fn is_blank(&self) -> bool {
        self.source.text.is_empty() && !self.edited
    }
}

/// Files that were displaced together, some of them edited.
#[derive(Clone, PartialEq)]
pub struct Shelved {
    /// The number of the work, if they were the whole of it.
    pub id: u32,
    pub files: Vec<File>,
    /// They were the whole model, and come back as that.
    pub is_whole: bool,
}

/// A wish to see a place in the text.
#[derive(Clone)]
pub struct Reveal {
    pub location: Location,
    pub takes_focus: bool,
}

/// How the editor sets off a place that an answer points at.
#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Fact,
    CurrentLine,
}

struct Emphasised {
    id: u32,
    emphasis: Emphasis,
    locations: Vec<Location>,
    /// Of the text in which they were found.
    revision: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Project {
    files: RwSignal<Vec<File>>,
    shown: RwSignal<u32>,
    /// Numbers this set of files, through all its edits, among those that the tab has had.
    work: StoredValue<u32>,
    /// The revision at which the files were an example or a link, and so not the user's.
    borrowed: StoredValue<Option<u32>>,
    /// Counts the changes to the model, so that an answer can be told to be out of date.
    revision: RwSignal<u32>,
    shelf: RwSignal<Vec<Shelved>>,
    reveal: RwSignal<Option<Reveal>>,
    emphasised: RwSignal<Vec<Emphasised>>,
    /// Edits that the editor has yet to make, each set as one step of its undo history.
    unapplied: RwSignal<Vec<Vec<Edit>>>,
    last_id: StoredValue<u32>,
}

impl Project {
    pub fn revision(self) -> u32 {
        self.revision.get()
    }

    pub fn sources(self) -> Vec<Source> {
        let files = self.files.read_untracked();
        files.iter().map(|file| file.source.clone()).collect()
    }

    pub fn files(self) -> Vec<File> {
        self.files.get_untracked()
    }

    pub fn work(self) -> u32 {
        self.work.get_value()
    }

    pub fn is_borrowed(self) -> bool {
        let revision = self.revision();
        self.borrowed.get_value() == Some(revision)
    }

    /// Whether opened files should take the place of these, and not join them.
    pub fn is_disposable(self) -> bool {
        self.is_borrowed() || self.files.read().iter().all(|file| file.source.text.is_empty())
    }

    pub fn ids(self) -> Vec<u32> {
        self.files.read().iter().map(|file| file.id).collect()
    }

    pub fn with_file<T>(self, id: u32, read: impl FnOnce(&File) -> T) -> Option<T> {
        self.files.read().iter().find(|file| file.id == id).map(read)
    }

    pub fn shown(self) -> u32 {
        self.shown.get()
    }

    pub fn shown_name(self) -> String {
        let name = self.with_file(self.shown(), |file| file.source.name.clone());
        name.unwrap_or_default()
    }

    pub fn shelf(self) -> Vec<Shelved> {
        self.shelf.get()
    }

    pub fn is_edited(self) -> bool {
        self.files.read_untracked().iter().any(|file| file.edited)
    }

    pub fn show(self, id: u32) {
        self.shown.set(id);
    }

    pub fn revealed(self) -> Option<Reveal> {
        self.reveal.get()
    }

    /// Whether a place is in the user's files, and not in the library.
    pub fn contains(self, location: &Location) -> bool {
        self.id_of(&location.file).is_some()
    }

    pub fn reveal(self, location: Location, takes_focus: bool) {
        if let Some(id) = self.id_of(&location.file) {
            self.shown.set(id);
            self.reveal.set(Some(Reveal { location, takes_focus }));
        }
    }

    /// Marks what an answer rests on, while the calling component or effect lives and the text stays.
    pub fn mark_facts(self, locations: Vec<Location>) {
        self.emphasise(Emphasis::Fact, locations);
    }

    /// Lights the lines at which a run stands, for as long as `mark_facts` marks.
    pub fn light_lines(self, locations: Vec<Location>) {
        self.emphasise(Emphasis::CurrentLine, locations);
    }

    /// The places in the shown file.
    pub fn emphasised(self, emphasis: Emphasis) -> Vec<Location> {
        let (all, file, revision) = (self.emphasised.read(), self.shown_name(), self.revision());
        let current = all.iter().filter(|it| it.emphasis == emphasis && it.revision == revision);
        current.flat_map(|it| &it.locations).filter(|it| it.file == file).cloned().collect()
    }

    /// Has the editor make edits to one file, so that one Undo takes them back.
    pub fn apply(self, edits: Vec<Edit>) {
        if let Some(id) = edits.first().and_then(|it| self.id_of(&it.location.file)) {
            self.shown.set(id);
            self.unapplied.write().push(edits);
        }
    }

    pub fn take_unapplied(self) -> Vec<Vec<Edit>> {
        self.unapplied.track();
        std::mem::take(&mut *self.unapplied.write_untracked())
    }

    pub fn edit(self, id: u32, text: String) {
        if let Some(file) = self.files.write().iter_mut().find(|file| file.id == id) {
            file.source.text = text;
            file.edited = true;
        }
        *self.revision.write() += 1;
    }

    /// Makes these files the whole model.
    pub fn replace(self, sources: Vec<Source>) {
        self.place(self.fresh(sources), Some(self.next_id()));
    }

    /// The same, for an example or a link.
    pub fn borrow(self, sources: Vec<Source>) {
        self.replace(sources);
        self.borrowed.set_value(Some(self.revision.get_untracked()));
    }

    /// The same, for saved work.
    pub fn resume(self, work: &SavedWork) {
        let file = |SavedFile { source, edited }| File { id: self.next_id(), source, edited };
        let files: Vec<_> = work.files.iter().cloned().map(file).collect();
        let shown = files.get(work.shown as usize).map(|file| file.id);
        self.place(files, Some(self.next_id()));
        shown.inspect(|&id| self.show(id));
    }

    /// Adds files to the model. Each displaces any file of its name.
    pub fn add(self, sources: Vec<Source>) {
        self.place(self.fresh(sources), None);
    }

    /// The error is a whole message.
    pub fn rename(self, id: u32, name: &str) -> Result<(), String> {
        let name = match name.trim() {
            "" => return Ok(()),
            name if archive::is_model(name) => name.to_owned(),
            name => format!("{name}.sysml"),
        };
        match self.id_of(&name) {
            Some(other) if other == id => return Ok(()),
            Some(_) => return Err(format!("another file is already named `{name}`")),
            None => {}
        }
        if let Some(file) = self.files.write().iter_mut().find(|file| file.id == id) {
            file.source.name = name;
        }
        *self.revision.write() += 1;
        Ok(())
    }

    pub fn add_empty(self) {
        let name = (1..)
            .map(|number| format!("model{number}.sysml"))
            .find(|name| self.id_of(name).is_none())
            .expect("there are more numbers than files");
        let text = String::new();
        self.add(vec![Source { name, text }]);
    }

    /// Closing the last file leaves an empty one.
    pub fn close(self, id: u32) {
        let closed = self.files.write().extract_if(.., |file| file.id == id).collect();
        self.shelve(closed, None);
        *self.revision.write() += 1;
        let first = self.files.read_untracked().first().map(|file| file.id);
        match first {
            None => self.add_empty(),
            Some(first) if self.shown.get_untracked() == id => self.shown.set(first),
            Some(_) => {}
        }
    }

    pub fn restore(self, id: u32) {
        if let Some(shelved) = self.unshelve(id) {
            // Closing the last file left an empty one in its place.
            if let [only] = &self.files()[..]
                && only.is_blank()
            {
                self.files.write().clear();
            }
            self.place(shelved.files, shelved.is_whole.then_some(id));
        }
    }

    /// Leaves only the latest on the shelf.
    pub fn tidy_shelf(self) {
        if self.shelf.read_untracked().len() > 1 {
            self.shelf.update(|shelf| _ = shelf.drain(..shelf.len() - 1));
        }
    }

    pub fn unshelve(self, id: u32) -> Option<Shelved> {
        self.shelf.write().extract_if(.., |it| it.id == id).next()
    }

    fn emphasise(self, emphasis: Emphasis, locations: Vec<Location>) {
        let (id, revision) = (self.next_id(), self.revision.get_untracked());
        self.emphasised.write().push(Emphasised { id, emphasis, locations, revision });
        on_cleanup(move || self.emphasised.write().retain(|it| it.id != id));
    }

    /// With the number of a work, the files are the whole of it.
    fn place(self, incoming: Vec<File>, work: Option<u32>) {
        let Some(first) = incoming.first() else {
            return;
        };
        self.shown.set(first.id);
        let mut files = self.files.write();
        let is_displaced = |file: &mut File| {
            work.is_some() || incoming.iter().any(|it| it.source.name == file.source.name)
        };
        let displaced = files.extract_if(.., is_displaced).collect();
        files.extend(incoming);
        drop(files);
        self.shelve(displaced, work.map(|it| std::mem::replace(&mut *self.work.write_value(), it)));
        *self.revision.write() += 1;
    }

    fn shelve(self, files: Vec<File>, work: Option<u32>) {
        if files.iter().any(|file| file.edited) {
            let id = work.unwrap_or_else(|| self.next_id());
            self.shelf.write().push(Shelved { id, files, is_whole: work.is_some() });
        }
    }

    fn fresh(self, sources: Vec<Source>) -> Vec<File> {
        let file = |source| File { id: self.next_id(), source, edited: false };
        sources.into_iter().map(file).collect()
    }

    fn id_of(self, name: &str) -> Option<u32> {
        let files = self.files.read_untracked();
        let file = files.iter().find(|file| file.source.name == name)?;
        Some(file.id)
    }

    fn next_id(self) -> u32 {
        let mut last = self.last_id.write_value();
        *last += 1;
        *last
    }
}
