//! Imports and aliases.

use std::cell::Cell;

use assay_report::Problem;
use assay_syntax::{self as syntax, Visibility};
use rustc_hash::FxHashMap;

use crate::memo::Goal;
use crate::names::{Site, Want};
use crate::{ElementId, Model};

pub(crate) struct Import {
    pub syntax: syntax::Import,
    target: Cell<Option<ElementId>>,
}

/// What a recursive import finds below its target.
#[derive(Default)]
pub(crate) struct Nested {
    pub names: FxHashMap<String, ElementId>,
    /// The namespaces that show more than they own.
    pub open_namespaces: Vec<ElementId>,
}

impl Import {
    pub fn new(syntax: syntax::Import) -> Self {
        Import { syntax, target: Cell::new(None) }
    }

    /// The namespace whose members it brings in.
    pub fn namespace(&self) -> Option<ElementId> {
        self.target.get().filter(|_| self.opens_target())
    }

    pub fn written_name(&self) -> &str {
        self.syntax.target.segments.last().map_or("", |name| &name.text)
    }

    fn opens_target(&self) -> bool {
        self.syntax.is_wildcard || self.syntax.is_recursive
    }
}

impl Model {
    /// The imports of a namespace. While they are being resolved, each sees those resolved so far.
    pub(crate) fn imports(&self, id: ElementId) -> &[Import] {
        let node = self.node(id);
        let imports = &node.body().imports;
        if !imports.is_empty() {
            self.memo((Goal::Imports, id), &node.memos.imports, || while self.try_imports(id) {});
        }
        imports
    }

    /// Tries each import that is still unresolved, and tells whether any now is.
    pub(crate) fn try_imports(&self, id: ElementId) -> bool {
        let node = self.node(id);
        let mut progressed = false;
        for import in &node.body().imports {
            // The library imports many single members, and parsing one can wait until it is named.
            let can_wait = node.element.in_library && !import.opens_target();
            if import.target.get().is_none() && !can_wait {
                progressed |= self.try_import(id, import).is_some();
            }
        }
        progressed
    }

    fn try_import(&self, id: ElementId, import: &Import) -> Option<ElementId> {
        let found = self.try_name(import_site(id, import), &import.syntax.target, Want::Namespace);
        let target = found.ok().filter(|_| !self.agenda.is_unwinding())?.target;
        import.target.set(Some(target));
        Some(target)
    }

    pub(crate) fn report_unresolved_imports(&self, id: ElementId) {
        for import in self.imports(id).iter().filter(|import| import.target.get().is_none()) {
            self.resolve_name(import_site(id, import), &import.syntax.target, Want::Namespace);
        }
    }

    /// The element that an import of `id` itself names, if that goes by `name`.
    pub(crate) fn imported_as(
        &self,
        id: ElementId,
        import: &Import,
        name: &str,
    ) -> Option<ElementId> {
        if import.syntax.is_wildcard {
            return None;
        }
        let is_written = import.written_name() == name;
        match import.target.get() {
            Some(target) => {
                let element = self.element(target);
                let names = [&element.declared_name, &element.short_name];
                let is_named = names.iter().any(|it| it.as_deref() == Some(name));
                (is_written || is_named).then_some(target)
            }
            None if is_written && self.element(id).in_library => {
                self.library(&import.syntax.target.to_string())
            }
            None => None,
        }
    }

    pub(crate) fn nested(&self, import: &Import) -> Option<&Nested> {
        let target = import.namespace().filter(|_| import.syntax.is_recursive)?;
        let is_visible = |id: &ElementId| {
            import.syntax.is_all || self.node(*id).visibility() == Visibility::Public
        };
        let memo = &self.node(target).memos.nested[usize::from(import.syntax.is_all)];
        Some(memo.get_or_init(|| {
            let mut nested = Box::<Nested>::default();
            let mut pending = vec![target];
            while let Some(id) = pending.pop() {
                let node = self.node(id);
                if node.entry.get().is_some() || !node.body().imports.is_empty() {
                    nested.open_namespaces.push(id);
                }
                for (name, named) in &node.body().names {
                    if let Some(member) = named.iter().copied().find(is_visible) {
                        nested.names.entry(name.clone()).or_insert(member);
                    }
                }
                pending.extend(self.members(id).iter().rev().copied().filter(is_visible));
            }
            nested
        }))
    }

    /// What an alias stands for, and any other element itself.
    pub(crate) fn unaliased(&self, id: ElementId) -> Option<ElementId> {
        let node = self.node(id);
        let Some(name) = &node.alias_for else {
            return Some(id);
        };
        let resolve = || {
            let found = self.resolve_name(Site::beside(id), name, Want::Namespace);
            found.map(|name| name.target)
        };
        let answer = self.memo((Goal::Alias, id), &node.memos.alias, resolve);
        if answer.is_none() {
            let name = node.written_name().unwrap_or_default();
            let message = format!("the alias `{name}` leads back to itself");
            self.report(id, Problem::error("cyclic-alias", message, node.element.name_place));
        }
        *answer?
    }
}

fn import_site(id: ElementId, import: &Import) -> Site {
    Site { sees_private: import.syntax.is_all, ..Site::inside(id) }
}
