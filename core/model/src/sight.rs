//! What an editor asks: which element a name in the text means, and which names are in sight.

use std::cell::RefCell;

use assay_report::{FileId, Place, Span};
use rustc_hash::FxHashSet;

use crate::lookup::{Access, Reach};
use crate::names::{Site, Want};
use crate::{ElementId, Model, library};

/// What each name in the user's files was resolved to. A later entry corrects an earlier one.
#[derive(Default)]
pub(crate) struct Mentions(RefCell<Vec<(Place, ElementId)>>);

/// A name that may be in sight. It costs little, as what it means has not been looked up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sighted<'a> {
    pub in_library: bool,
    pub name: &'a str,
}

impl Model {
    /// The element that the name at exactly this place declares, or else refers to.
    pub fn named_at(&self, place: Place) -> Option<ElementId> {
        let mentions = self.mentions.0.borrow();
        let mentioned = mentions.iter().rev().find(|(at, _)| *at == place).map(|&(_, id)| id);
        let declares = |&id: &ElementId| {
            let syntax = &self.node(id).syntax;
            let mut names = syntax.name.iter().chain(&syntax.short_name);
            self.element(id).place.file == place.file && names.any(|it| it.span == place.span)
        };
        mentioned.or_else(|| self.unaliased((0..self.loaded as u32).map(ElementId).find(declares)?))
    }

    /// The feature that takes its name from the reference at this place, as in `:>> mass`.
    pub fn borrower_at(&self, place: Place) -> Option<ElementId> {
        self.declared().find(|&id| {
            self.node(id).borrowed_name.is_some() && self.element(id).name_place == place
        })
    }

    /// Every place in a file that has this problem, though a lenient name is listed only once.
    pub fn places_with(&self, file: FileId, message: &str) -> Vec<Span> {
        let alike =
            self.faults.since(0).filter(|it| it.place.file == file && it.message == message);
        let mut spans: Vec<_> = alike.map(|it| it.place.span).collect();
        spans.sort();
        spans
    }

    /// What a simple name would mean in the body of `scope`, with no leniency.
    pub fn meaning(&self, scope: ElementId, name: &str) -> Option<ElementId> {
        let found = self.in_scope(Site::inside(scope), name, Want::Value, Reach::Written)?;
        self.unaliased(found.hit.member)
    }

    /// What `owner::name` would mean from outside.
    pub fn public_member(&self, owner: ElementId, name: &str) -> Option<ElementId> {
        self.unaliased(self.visible_member(owner, name, Access::Outside, Reach::Written)?)
    }

    /// Every name that has a `meaning` in `scope`, and some that have none.
    pub fn names_around(&self, scope: ElementId) -> Vec<Sighted<'_>> {
        let mut names =
            self.names_through(self.scopes(scope).chain(self.files.iter().copied()).collect());
        names.extend(library::names_in(None).map(|name| Sighted { in_library: true, name }));
        names
    }

    /// The names that these namespaces own, inherit or import, whatever their visibility.
    pub fn names_through(&self, mut pending: Vec<ElementId>) -> Vec<Sighted<'_>> {
        let (mut names, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(id) = pending.pop() {
            let node = self.node(id);
            if !visited.insert(id) {
                continue;
            }
            let in_library = node.element.in_library;
            let sighted = |name| Sighted { in_library, name };
            let own = node.body().names.keys().chain(node.body().payloads.keys());
            names.extend(own.map(|name| sighted(name.as_str())));
            if let Some(package) = node.entry.get() {
                library::names_in(Some(package)).for_each(|name| names.push(sighted(name)));
            }
            pending.extend(self.written_generals(id));
            for import in self.imports(id) {
                if !in_library || Access::Outside.sees(import.syntax.visibility) {
                    names.push(sighted(import.written_name()));
                    let nested = self.nested(import).into_iter().flat_map(|it| it.names.keys());
                    names.extend(nested.map(|name| sighted(name.as_str())));
                    pending.extend(import.namespace());
                }
            }
        }
        names
    }

    pub(crate) fn note_mention(&self, site: Site, span: Span, target: ElementId) {
        if self.loaded == 0 && !self.element(site.element).in_library {
            self.mentions.0.borrow_mut().push((self.place(site, span), target));
        }
    }
}
