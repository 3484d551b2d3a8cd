//! Turns declarations into nodes, and fills each namespace's table of names.

use std::cell::{Cell, OnceCell};
use std::mem;

use assay_report::{FileId, Place, Span};
use assay_syntax::{
    Alias, Annotation, AnnotationKind, Declaration, Dialect, Expr, ExprKind, File, Form, Member,
    Name, Trigger,
};

use crate::imports::Import;
use crate::library::is_foundation;
use crate::node::{Body, BorrowedName, Memos, Node};
use crate::{Element, ElementId, Kind, Model, Role};

/// A declaration that says nothing but its kind.
pub(crate) fn blank(kind: Kind, span: Span) -> Declaration {
    Declaration { kind, ..*Declaration::starting_at(span) }
}

/// The name, if a reference is one without qualifiers.
pub(crate) fn simple_name(reference: &Expr) -> Option<&Name> {
    match &reference.kind {
        ExprKind::Name(name) if name.segments.len() == 1 && !name.is_global => {
            name.segments.first()
        }
        _ => None,
    }
}

fn last_name(reference: &Expr) -> Option<&Name> {
    match &reference.kind {
        ExprKind::Name(name) | ExprKind::Member(_, name) => name.segments.last(),
        _ => None,
    }
}

/// The name that an unnamed feature takes, and whether a reference gives it.
pub(crate) fn name_to_borrow(declaration: &Declaration) -> Option<(&Name, bool)> {
    if declaration.name.is_some() || declaration.short_name.is_some() {
        return None;
    }
    match declaration.redefines.first() {
        Some(chain) if matches!(chain.kind, ExprKind::Member(..)) => None,
        Some(redefined) => Some((last_name(redefined)?, false)),
        None => Some((last_name(declaration.references.as_ref()?)?, true)),
    }
}

/// Takes the declarations out of a form, each with its position among a connector's ends.
fn take_parts(form: &mut Form) -> Vec<(usize, Declaration)> {
    fn payload(trigger: Option<&mut Trigger>) -> Option<&mut Box<Declaration>> {
        match trigger? {
            Trigger::Message { payload, .. } => Some(payload),
            _ => None,
        }
    }
    let parts = match form {
        Form::Accept(trigger) => [payload(Some(trigger)), None],
        Form::If { then, otherwise, .. } => [Some(then), otherwise.as_mut()],
        Form::Loop { body, .. } => [Some(body), None],
        Form::For { variable, body, .. } => [Some(variable), Some(body)],
        Form::Transition(it) => [payload(it.trigger.as_mut()), it.effect.as_mut()],
        Form::Flow { payload, .. } => [payload.as_mut(), None],
        Form::Connect(ends) => {
            let named = ends.iter().enumerate().filter_map(|(position, end)| {
                let name = end.name.clone()?;
                let mut part = blank(Kind::Reference, name.span.to(end.target.span));
                (part.role, part.name) = (Role::End, Some(name));
                part.references = Some(end.target.clone());
                Some((position, part))
            });
            return named.collect();
        }
        _ => [None, None],
    };
    let take = |part: &mut Box<_>| mem::replace(&mut **part, blank(Kind::Other, Span::default()));
    parts.into_iter().flatten().map(|part| (0, take(part))).collect()
}

impl Model {
    /// Declares the unnamed namespace of a file, and all that is in it.
    pub(crate) fn declare_file(&self, tree: File, file: FileId) -> ElementId {
        let id = self.add_node(blank(Kind::Package, Span::default()), None, file, |node| {
            node.is_file = true;
        });
        self.fill(id, tree.members, Vec::new(), Vec::new());
        id
    }

    pub(crate) fn declare_member(
        &self,
        member: Member,
        scope: Option<ElementId>,
        file: FileId,
    ) -> Option<ElementId> {
        match member {
            Member::Declaration(declaration) => Some(self.declare(*declaration, scope, file)),
            Member::Alias(alias) => Some(self.declare_alias(alias, scope, file)),
            _ => None,
        }
    }

    pub(crate) fn declare(
        &self,
        mut declaration: Declaration,
        scope: Option<ElementId>,
        file: FileId,
    ) -> ElementId {
        let members = mem::take(&mut declaration.members);
        let parts = take_parts(&mut declaration.form);
        let prefixes = mem::take(&mut declaration.prefixes);
        let id = self.add_node(declaration, scope, file, |_| ());
        self.fill(id, members, parts, prefixes);
        id
    }

    fn declare_alias(&self, alias: Alias, scope: Option<ElementId>, file: FileId) -> ElementId {
        let declaration = Declaration {
            visibility: alias.visibility,
            name: alias.name,
            short_name: alias.short_name,
            ..blank(Kind::Other, alias.span)
        };
        self.add_node(declaration, scope, file, |node| node.alias_for = Some(alias.target))
    }

    fn add_node(
        &self,
        syntax: Declaration,
        scope: Option<ElementId>,
        file: FileId,
        adjust: impl FnOnce(&mut Node),
    ) -> ElementId {
        let outer = scope.map(|scope| self.node(scope));
        let in_library = self.is_library_file(file);
        let borrowed = name_to_borrow(&syntax);
        let name = syntax.name.as_ref().or(syntax.short_name.as_ref());
        let name = name.or(borrowed.map(|(name, _)| name));
        let place = |span| Place { file, span };
        let mut node = Node {
            element: Element {
                kind: syntax.kind,
                is_definition: syntax.is_definition,
                declared_name: syntax.name.as_ref().map(|name| name.text.clone()),
                short_name: syntax.short_name.as_ref().map(|name| name.text.clone()),
                owner: scope.filter(|&scope| !self.node(scope).is_file),
                role: syntax.role,
                direction: syntax.direction,
                modifiers: syntax.modifiers,
                in_library,
                place: place(syntax.span),
                name_place: place(name.map_or(syntax.keyword_span, |name| name.span)),
            },
            scope,
            is_file: false,
            is_kerml: Dialect::of_file(self.file_name(file)) == Dialect::KerMl,
            is_foundation: in_library
                && outer.is_some_and(|outer| match (outer.scope, outer.written_name()) {
                    (None, Some(package)) => is_foundation(package, syntax.kind),
                    _ => outer.is_foundation,
                }),
            borrowed_name: borrowed.map(|(name, is_from_reference)| BorrowedName {
                text: name.text.clone(),
                is_from_reference,
            }),
            alias_for: None,
            entry: Cell::new(None),
            body: OnceCell::new(),
            implied_ends: OnceCell::new(),
            position: Cell::new(0),
            drawn_from: OnceCell::new(),
            flaw: Cell::new(None),
            memos: Memos::default(),
            syntax,
        };
        adjust(&mut node);
        self.nodes.push(Box::new(node));
        ElementId(self.nodes.len() as u32 - 1)
    }

    fn fill(
        &self,
        id: ElementId,
        mut members: Vec<Member>,
        parts: Vec<(usize, Declaration)>,
        prefixes: Vec<Expr>,
    ) {
        let file = self.element(id).place.file;
        self.name_the_start(id, &mut members);
        let mut body = Body::default();
        for prefix in prefixes {
            let mut tag = blank(Kind::Metadata, prefix.span);
            tag.types.push(prefix);
            body.tags.push(self.declare(tag, Some(id), file));
        }
        for (position, part) in parts {
            let part = self.declare(part, Some(id), file);
            self.node(part).position.set(position);
            body.parts.push(part);
        }
        body.members.clone_from(&body.parts);
        let mut unlisted = Vec::new();
        for member in members {
            match member {
                Member::Declaration(it) => body.members.push(self.declare(*it, Some(id), file)),
                Member::Alias(alias) => unlisted.push(self.declare_alias(alias, Some(id), file)),
                Member::Import(import) => body.imports.push(Import::new(import)),
                Member::Filter(filter) => body.filters.push(filter),
                Member::Annotation(note) => unlisted.extend(self.annotate(id, note, &mut body)),
            }
        }
        self.number_members(&mut body);
        self.list_names(&mut body, unlisted);
        self.list_payloads(&mut body);
        self.settle_shorthands(id, &mut body);
        self.node(id).body.get_or_init(|| body);
    }

    /// Files a comment away. One with a name is also an element, since it can be referred to.
    fn annotate(&self, id: ElementId, note: Annotation, body: &mut Body) -> Option<ElementId> {
        match note.kind {
            AnnotationKind::Doc => match &mut body.prose {
                Some(prose) => prose.extend(["\n\n", &note.text]),
                None => body.prose = Some(note.text),
            },
            AnnotationKind::Comment { about } => body.commented.extend(about),
            AnnotationKind::Representation { language } => body.language = Some(language),
        }
        (note.name.is_some() || note.short_name.is_some()).then(|| {
            let mut named = blank(Kind::Other, note.span);
            (named.name, named.short_name) = (note.name, note.short_name);
            self.declare(named, Some(id), self.element(id).place.file)
        })
    }

    fn number_members(&self, body: &mut Body) {
        let (mut parameters, mut ends, mut actors, mut stakeholders) = (0, 0, 0, 0);
        for &member in &body.members[body.parts.len()..] {
            let node = self.node(member);
            let count = match node.element.role {
                Role::End => &mut ends,
                Role::Actor => &mut actors,
                Role::Stakeholder => &mut stakeholders,
                Role::Member if node.is_parameter() => &mut parameters,
                Role::Return | Role::Subject | Role::Objective => {
                    body.singular.push(member);
                    continue;
                }
                _ => continue,
            };
            node.position.set(*count);
            *count += 1;
        }
    }

    fn list_names(&self, body: &mut Body, unlisted: Vec<ElementId>) {
        let mut named: Vec<_> = body.members.iter().copied().chain(unlisted).collect();
        named.sort_by_key(|&id| (self.node(id).is_named_by_reference(), id));
        for id in named {
            let node = self.node(id);
            let name = node.written_name();
            let short = node.element.short_name.as_deref().filter(|&short| Some(short) != name);
            for name in name.into_iter().chain(short) {
                body.names.entry(name.to_owned()).or_default().push(id);
            }
        }
    }

    /// A payload is known by its bare name up to the nearest action that is no mere block.
    fn list_payloads(&self, body: &mut Body) {
        for &member in &body.members {
            let node = self.node(member);
            let names = match node.syntax.form {
                Form::Accept(_) => node.body().parts.first().map(|&payload| vec![payload]),
                Form::If { .. } | Form::Loop { .. } | Form::For { .. } => Some(passed_up(node)),
                _ => (node.element.role == Role::Body).then(|| passed_up(node)),
            };
            for payload in names.into_iter().flatten() {
                if let Some(name) = self.node(payload).written_name() {
                    body.payloads.entry(name.to_owned()).or_default().push(payload);
                }
            }
        }
    }
}

fn passed_up(block: &Node) -> Vec<ElementId> {
    let mut payloads: Vec<_> = block.body().payloads.values().flatten().copied().collect();
    payloads.sort();
    payloads
}
