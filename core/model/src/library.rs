//! The standard library and our own packages: an index made at build time, parsed member by member.

use assay_report::FileId;
use assay_syntax::{Dialect, parse_member};

use crate::{ElementId, Kind, Model};

/// A package with only its imports, or one member of a package.
struct Entry {
    start: u32,
    end: u32,
    file: u8,
    owner: Option<EntryId>,
}

/// A name or short name. Keys are sorted by their text.
struct Key {
    start: u32,
    length: u16,
    entry: EntryId,
}

pub(crate) type EntryId = u16;

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/library.txt"));
include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The packages that every part, action and so on specialises without saying so.
const FOUNDATION: &[&str] = &[
    "Actions",
    "Allocations",
    "AnalysisCases",
    "Base",
    "Calculations",
    "Cases",
    "Connections",
    "Constraints",
    "ControlPerformances",
    "FeatureReferencingPerformances",
    "Flows",
    "Interfaces",
    "Items",
    "Links",
    "Metadata",
    "Metaobjects",
    "Objects",
    "Occurrences",
    "Parts",
    "Performances",
    "Ports",
    "Requirements",
    "StatePerformances",
    "States",
    "Transfers",
    "TransitionPerformances",
    "UseCases",
    "Views",
];

impl Key {
    fn text(&self) -> &'static str {
        &TEXT[self.start as usize..][..usize::from(self.length)]
    }
}

pub(crate) fn entry_count() -> usize {
    ENTRIES.len()
}

pub(crate) fn entry_text(entry: usize) -> &'static str {
    &TEXT[ENTRIES[entry].start as usize..ENTRIES[entry].end as usize]
}

pub(crate) fn entry_file(entry: usize) -> &'static str {
    FILES[usize::from(ENTRIES[entry].file)]
}

fn owner_of(entry: EntryId) -> Option<EntryId> {
    ENTRIES[usize::from(entry)].owner
}

/// The entries with this name, in any package.
pub(crate) fn entries_named(name: &str) -> impl Iterator<Item = EntryId> {
    let first = KEYS.partition_point(|key| key.text() < name);
    let keys = KEYS[first..].iter().take_while(move |key| key.text() == name);
    keys.map(|key| key.entry)
}

pub(crate) fn entries_in(package: Option<EntryId>) -> impl Iterator<Item = EntryId> {
    (0..ENTRIES.len() as EntryId).filter(move |&entry| owner_of(entry) == package)
}

pub(crate) fn names_in(package: Option<EntryId>) -> impl Iterator<Item = &'static str> {
    let keys = KEYS.iter().filter(move |key| owner_of(key.entry) == package);
    keys.map(Key::text)
}

/// Whether a member of a library package is one of the bases that the language implies.
pub(crate) fn is_foundation(package: &str, kind: Kind) -> bool {
    FOUNDATION.contains(&package) || (package == "VerificationCases" && kind == Kind::Verification)
}

impl Model {
    /// A library element by its qualified name, whatever the user's files declare.
    pub fn library(&self, qualified: &str) -> Option<ElementId> {
        let mut segments = qualified.split("::").map(|it| it.trim_matches('\''));
        let package = self.indexed(None, segments.next()?)?;
        segments.try_fold(package, |owner, name| self.member(owner, name))
    }

    /// The library's top-level packages.
    pub fn library_packages(&self) -> Vec<ElementId> {
        entries_in(None).filter_map(|entry| self.entry(entry)).collect()
    }

    /// A direct member of a library package, or with `None` a top-level package.
    pub(crate) fn indexed(&self, package: Option<EntryId>, name: &str) -> Option<ElementId> {
        self.entry(entries_named(name).find(|&entry| owner_of(entry) == package)?)
    }

    pub(crate) fn entry(&self, entry: EntryId) -> Option<ElementId> {
        if let Some(&id) = self.entries.borrow().get(&entry) {
            return Some(id);
        }
        let owner = owner_of(entry).and_then(|owner| self.entry(owner));
        let position = usize::from(entry);
        let file = FileId((self.sources().len() + position) as u32);
        let dialect = Dialect::of_file(entry_file(position));
        let member = parse_member(entry_text(position), 0, file, dialect).tree?;
        let id = self.declare_member(member, owner, file)?;
        if self.element(id).kind == Kind::Package {
            self.node(id).entry.set(Some(entry));
        }
        self.entries.borrow_mut().insert(entry, id);
        Some(id)
    }
}
