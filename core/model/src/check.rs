//! The pass over the user's files that finds every problem in them.

use assay_report::{Place, Problem, Severity};
use assay_syntax::Form;
use rustc_hash::FxHashMap;

use crate::names::{Site, Want};
use crate::paths::quoted;
use crate::{ElementId, ExprKind, Kind, Model};

impl Model {
    pub(crate) fn check(&self, syntax_problems: Vec<Problem>) {
        let errors = self.record_syntax_problems(syntax_problems);
        self.settle_imports();
        self.check_nodes_from(0);
        if self.is_spent() {
            return;
        }
        for id in (0..self.nodes.len() as u32).map(ElementId) {
            self.blame_damage(id, &errors);
        }
        self.check_top_level();
        self.check_cycles();
    }

    /// Checks the user's nodes from this one on, with those that checking them makes.
    pub(crate) fn check_nodes_from(&self, mut next: usize) {
        while next < self.nodes.len() && !self.is_spent() {
            let id = ElementId(next as u32);
            if !self.element(id).in_library {
                self.check_node(id);
            }
            next += 1;
        }
    }

    fn check_node(&self, id: ElementId) {
        let node = self.node(id);
        let (body, site) = (node.body(), Site::inside(id));
        if node.alias_for.is_some() {
            self.unaliased(id);
        } else {
            self.details(id);
            self.check_redefines_inherited(id);
        }
        self.report_unresolved_imports(id);
        for filter in body.imports.iter().flat_map(|it| &it.syntax.filters).chain(&body.filters) {
            self.value(site, filter);
        }
        for name in &body.commented {
            self.resolve_name(site, name, Want::Namespace);
        }
        let mut repeated: Vec<_> = body.names.iter().filter(|(_, named)| named.len() > 1).collect();
        repeated.sort();
        for (name, named) in repeated {
            self.check_duplicates(id, name, named);
        }
    }

    /// `:>> x = 9` in an inner part finds the `x` of a part around it, and cannot change that.
    fn check_redefines_inherited(&self, id: ElementId) {
        let type_of =
            |id| self.element(id).owner.filter(|&it| self.element(it).kind != Kind::Package);
        let is_valued = self.details(id).value.is_some() || !self.members(id).is_empty();
        let Some(owner) =
            type_of(id).filter(|&it| is_valued && !self.element(it).modifiers.is_portion)
        else {
            return;
        };
        for redefined in &self.details(id).redefines {
            let ExprKind::Name(name) = &redefined.kind else { continue };
            let Some(home) = type_of(name.target).filter(|&it| !self.element(it).in_library) else {
                continue;
            };
            let named = name.qualifiers.last().copied().unwrap_or(home);
            let mut around = std::iter::successors(type_of(owner), |&it| type_of(it));
            if !self.specializes(owner, home)
                && let Some(outer) = around.find(|&it| self.specializes(it, named))
            {
                let message = format!(
                    "`{}` does not inherit `{}`, so this makes a new feature and leaves that of `{}` as it is",
                    self.path(owner),
                    self.text(redefined.place),
                    self.path(outer)
                );
                let problem = Problem::warning("outer-redefinition", message, redefined.place);
                self.record(problem.with_help("redefine it in the outer body, or drop the `:>>`"));
            }
        }
    }

    /// Gives the place and index of each syntax error, sorted.
    fn record_syntax_problems(&self, problems: Vec<Problem>) -> Vec<(Place, usize)> {
        let mut errors = Vec::new();
        for problem in problems {
            let (place, is_damage) = (problem.place, problem.severity == Severity::Error);
            match self.record(problem) {
                Some(index) if is_damage => errors.push((place, index)),
                Some(index) => self.blame(self.innermost(place), index),
                None => {}
            }
        }
        errors.sort();
        errors
    }

    /// The declaration, or else the file, in which a place of the user's files starts.
    pub fn innermost(&self, place: Place) -> ElementId {
        let span_of = |id: ElementId| self.element(id).place.span;
        let mut id = self.files[place.file.0 as usize];
        loop {
            let members = self.members(id);
            let before = members.partition_point(|&it| span_of(it).start <= place.span.start);
            match members[..before].last() {
                Some(&member) if place.span.start < span_of(member).end => id = member,
                _ => return id,
            }
        }
    }

    /// A damaged declaration takes the syntax error nearest to its own text, or else its file's first.
    fn blame_damage(&self, id: ElementId, errors: &[(Place, usize)]) {
        let node = self.node(id);
        if !node.syntax.is_damaged || node.element.in_library {
            return;
        }
        let place = node.element.place;
        let first = errors
            .partition_point(|(at, _)| (at.file, at.span.start) < (place.file, place.span.start));
        let first_of_file = errors.partition_point(|(at, _)| at.file < place.file);
        let is_inside =
            |(at, _): &&(Place, usize)| at.file == place.file && at.span.start <= place.span.end;
        let own =
            errors[first..].iter().take_while(is_inside).find(|(at, _)| self.innermost(*at) == id);
        if let Some(&(_, index)) = own
            .or_else(|| errors.get(first).filter(is_inside))
            .or_else(|| errors.get(first_of_file))
        {
            // It is the likely cause of whatever else is wrong here.
            node.flaw.set(None);
            self.blame(id, index);
            // A node that only marks the start or the end is no member, so its owner answers for it.
            if let Some(owner) = node.scope.filter(|_| {
                matches!(node.syntax.form, Form::First(_) | Form::Initial | Form::Final)
            }) {
                self.blame(owner, index);
            }
        }
    }

    /// Imports that go through one another across namespaces may need several rounds.
    fn settle_imports(&self) {
        let importers: Vec<_> =
            self.declared().filter(|&id| !self.imports(id).is_empty()).collect();
        while importers.iter().filter(|&&id| self.try_imports(id)).count() > 0 {
            self.searches.forget();
        }
    }

    fn check_duplicates(&self, owner: ElementId, name: &str, named: &[ElementId]) {
        let first = named[0];
        for &later in named[1..].iter().filter(|&&it| !self.node(it).is_named_by_reference()) {
            // `:>> A::x` and `:>> B::x` redefine different features.
            let is_borrowed = |id| self.node(id).borrowed_name.is_some();
            if is_borrowed(first)
                && is_borrowed(later)
                && self.redefined(first).first() != self.redefined(later).first()
            {
                continue;
            }
            let home = self
                .element(later)
                .owner
                .map_or("this file".to_owned(), |it| format!("`{}`", self.path(it)));
            let message = format!("`{}` is declared twice in {home}", quoted(name));
            let problem = Problem::error("duplicate-name", message, self.element(later).name_place);
            if let Some(index) = self.record(problem.with_help("rename or remove one of them")) {
                for id in [owner, first, later] {
                    self.blame(id, index);
                }
            }
        }
    }

    /// Each file sees its own top level first, so one name in two files is legal, but a trap.
    fn check_top_level(&self) {
        let mut seen = FxHashMap::default();
        for &root in self.roots() {
            let (element, Some(name)) =
                (self.element(root), self.node(root).element.declared_name.as_deref())
            else {
                continue;
            };
            let first = *seen.entry(name).or_insert(element.place.file);
            if first != element.place.file {
                let message =
                    format!("`{}` is also declared in {}", quoted(name), self.file_name(first));
                let problem = Problem::warning("duplicate-name", message, element.name_place);
                self.record(problem.with_help("other files see only that one; rename one of them"));
            }
        }
    }

    fn check_cycles(&self) {
        // The depth on the path of each element that was reached, or `None` once it is left.
        let mut depths = FxHashMap::<ElementId, Option<usize>>::default();
        for start in self.declared().filter(|&id| self.node(id).alias_for.is_none()) {
            if self.heritage(start).generals.is_empty() || depths.contains_key(&start) {
                continue;
            }
            depths.insert(start, Some(0));
            let mut path = vec![(start, self.heritage(start).generals.iter())];
            while let Some((id, generals)) = path.last_mut() {
                let (id, next) = (*id, generals.find(|&&it| !self.element(it).in_library));
                match next.map(|&general| (general, depths.get(&general).copied())) {
                    None => {
                        depths.insert(id, None);
                        path.pop();
                    }
                    Some((general, None)) => {
                        depths.insert(general, Some(path.len()));
                        path.push((general, self.heritage(general).generals.iter()));
                    }
                    Some((general, Some(Some(depth)))) => {
                        self.report_cycle(id, general, path[depth..].iter().map(|(id, _)| *id));
                    }
                    Some((_, Some(None))) => {}
                }
            }
        }
    }

    fn report_cycle(
        &self,
        id: ElementId,
        general: ElementId,
        cycle: impl Iterator<Item = ElementId>,
    ) {
        let through = if id == general {
            String::new()
        } else {
            format!(", through `{}`", self.path(general))
        };
        let message = format!("`{}` specialises itself{through}", self.path(id));
        let problem = Problem::error("cyclic-specialization", message, self.element(id).name_place);
        if let Some(index) = self.record(problem) {
            cycle.for_each(|member| self.blame(member, index));
        }
    }
}
