//! Finds a name among the own, inherited and imported members of one namespace.

use std::cell::RefCell;

use assay_syntax::Visibility;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ElementId, Model};

/// Where a name is looked for from, which decides what is visible.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Access {
    Outside,
    Heir,
    Inside,
    /// Sees even the private members of supertypes and imported namespaces.
    Unlimited,
}

/// Whether a search goes on into the bases that the language implies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    Written,
    Foundation,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// May be an alias.
    pub member: ElementId,
    /// Another of the user's elements that is imported under the same name.
    pub rival: Option<ElementId>,
}

type Results = FxHashMap<Box<str>, Option<Hit>>;

#[derive(Default)]
pub(crate) struct Searches(RefCell<FxHashMap<(ElementId, Access, Reach), Results>>);

impl Searches {
    pub fn forget(&self) {
        self.0.borrow_mut().clear();
    }

    fn recall(&self, key: (ElementId, Access, Reach), name: &str) -> Option<Option<Hit>> {
        self.0.borrow().get(&key)?.get(name).copied()
    }
}

impl Access {
    pub fn sees(self, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Protected => self >= Access::Heir,
            Visibility::Private => self >= Access::Inside,
        }
    }

    /// The access to a neighbouring namespace, which gives at most `limit`.
    fn onward(self, limit: Access) -> Access {
        if self == Access::Unlimited { self } else { self.min(limit) }
    }
}

/// A namespace that a search has yet to visit.
#[derive(Clone, Copy)]
struct Visit {
    namespace: ElementId,
    access: Access,
    is_imported: bool,
}

#[derive(Default)]
struct Search {
    pending: Vec<Visit>,
    inherited: Vec<ElementId>,
    imported: Vec<ElementId>,
    /// The returns, subjects and objectives that were passed on the way up.
    singular: Vec<ElementId>,
}

impl Model {
    /// An own, inherited or imported member, whatever its visibility.
    pub fn member(&self, id: ElementId, name: &str) -> Option<ElementId> {
        let find = |access| self.any_member(id, name, access);
        self.unaliased(find(Access::Outside).or_else(|| find(Access::Unlimited))?)
    }

    /// What the model's own text gives comes before what the language implies.
    pub(crate) fn any_member(
        &self,
        id: ElementId,
        name: &str,
        access: Access,
    ) -> Option<ElementId> {
        let find = |reach| self.visible_member(id, name, access, reach);
        find(Reach::Written).or_else(|| find(Reach::Foundation))
    }

    pub(crate) fn visible_member(
        &self,
        id: ElementId,
        name: &str,
        access: Access,
        reach: Reach,
    ) -> Option<ElementId> {
        let own = self.own_visible(id, name, access);
        own.or_else(|| Some(self.acquired(id, name, access, reach)?.member))
    }

    pub(crate) fn own_named(&self, id: ElementId, name: &str) -> impl Iterator<Item = ElementId> {
        let node = self.node(id);
        let indexed = node.entry.get().and_then(|package| self.indexed(Some(package), name));
        let own = node.body().names.get(name).into_iter().flatten().copied();
        own.inspect(move |_| self.spend(id, 1)).chain(indexed)
    }

    fn own_visible(&self, id: ElementId, name: &str, access: Access) -> Option<ElementId> {
        self.own_named(id, name).find(|&member| access.sees(self.node(member).visibility()))
    }

    /// An inherited or imported member.
    pub(crate) fn acquired(
        &self,
        id: ElementId,
        name: &str,
        access: Access,
        reach: Reach,
    ) -> Option<Hit> {
        if self.is_spent() {
            return None;
        }
        let key = (id, access, reach);
        if let Some(known) = self.searches.recall(key, name) {
            return known;
        }
        let (hit, is_sure) = self.agenda.watch(|| {
            let mut search = Search::default();
            self.fan_out(
                Visit { namespace: id, access, is_imported: false },
                name,
                reach,
                &mut search,
            );
            let is_trivial = search.pending.is_empty();
            (self.search(id, name, reach, search), is_trivial)
        });
        let (hit, is_trivial) = hit;
        if is_sure && !is_trivial {
            let mut searches = self.searches.0.borrow_mut();
            searches.entry(key).or_default().insert(name.into(), hit);
        }
        hit
    }

    fn search(
        &self,
        start: ElementId,
        name: &str,
        reach: Reach,
        mut search: Search,
    ) -> Option<Hit> {
        let mut visited = FxHashSet::default();
        while let Some(visit) = search.pending.pop() {
            let Visit { namespace, access, is_imported } = visit;
            if namespace == start || !visited.insert((namespace, access)) {
                continue;
            }
            match self.own_visible(namespace, name, access) {
                Some(member) if is_imported => search.imported.push(member),
                Some(member) => search.inherited.push(member),
                None if matches!(
                    self.searches.recall((namespace, access, reach), name),
                    Some(None)
                ) => {}
                None => self.fan_out(visit, name, reach, &mut search),
            }
        }
        match self.most_specific(&search.inherited) {
            Some(member) => {
                Some(Hit { member: self.in_role(member, &search.singular), rival: None })
            }
            None => self.preferred_import(&search.imported),
        }
    }

    /// Queues the namespaces that a visited one inherits or imports from.
    fn fan_out(&self, from: Visit, name: &str, reach: Reach, search: &mut Search) {
        let Visit { namespace: id, access, is_imported } = from;
        if !is_imported {
            search.singular.extend(&self.node(id).body().singular);
        }
        let first = search.pending.len();
        let generals = match reach {
            Reach::Written => &self.heritage(id).generals[..],
            Reach::Foundation => self.supertypes(id),
        };
        for &namespace in generals {
            if reach == Reach::Foundation || !self.node(namespace).is_foundation {
                search.pending.push(Visit {
                    namespace,
                    access: access.onward(Access::Heir),
                    is_imported,
                });
            }
        }
        let imports = self.imports(id);
        for import in imports.iter().filter(|it| access.sees(it.syntax.visibility)) {
            search.imported.extend(self.imported_as(id, import, name));
            let access =
                if import.syntax.is_all { Access::Inside } else { access.onward(Access::Outside) };
            let visit = |namespace| Visit { namespace, access, is_imported: true };
            search.pending.extend(import.namespace().map(visit));
            if let Some(nested) = self.nested(import) {
                search.imported.extend(nested.names.get(name));
                search.pending.extend(nested.open_namespaces.iter().copied().map(visit));
            }
        }
        search.pending[first..].reverse();
        self.spend(id, imports.len().max(search.pending.len() - first));
    }

    /// The first of these features that no other of them redefines.
    pub(crate) fn most_specific(&self, features: &[ElementId]) -> Option<ElementId> {
        if features.len() < 2 {
            return features.first().copied();
        }
        let hidden: FxHashSet<_> = features.iter().flat_map(|&it| self.all_redefined(it)).collect();
        let mut shown = features.iter().filter(|it| !hidden.contains(it));
        let written = shown.clone().find(|&&it| !self.node(it).is_foundation);
        written.or(shown.next()).or(features.first()).copied()
    }

    /// A return, subject or objective with no name of its own answers to the inherited one.
    fn in_role(&self, member: ElementId, passed: &[ElementId]) -> ElementId {
        let found = self.node(member);
        let heir = passed.iter().copied().find(|&it| self.element(it).role == found.element.role);
        heir.filter(|&it| found.is_foundation || self.node(it).written_name().is_none())
            .unwrap_or(member)
    }

    fn preferred_import(&self, imported: &[ElementId]) -> Option<Hit> {
        let mut own = imported.iter().copied().filter(|&it| !self.element(it).in_library);
        let member = own.next().or(imported.first().copied())?;
        let is_plain =
            |id| self.node(id).alias_for.is_none() && self.node(id).borrowed_name.is_none();
        let rival = own.find(|&it| it != member && is_plain(it) && is_plain(member));
        Some(Hit { member, rival })
    }
}
