//! Resolves a simple or qualified name from the place where it is written.

use assay_report::{Place, Problem, Span};
use assay_syntax::{self as syntax, QualifiedName, Visibility};

use crate::lookup::{Access, Hit, Reach};
use crate::{ElementId, Kind, Model, Name};

/// The declaration in whose text a name stands, and how the name relates to it.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub element: ElementId,
    pub stance: Stance,
    /// As `import all` does.
    pub sees_private: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// In its body.
    Inside,
    /// In its header, where the element itself is the last thing that a name could mean.
    Beside,
    /// In its value, where neither is a feature that it redefines meant.
    Value,
    /// What it redefines, which its owner inherits.
    Redefinition,
    /// The name in `perform a`, which is not that of another `perform a`.
    Reference,
    /// What a connector's end refers to, which lies outside the connector.
    End,
}

/// What a position calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Namespace,
    Type,
    Feature,
    Value,
    Callable,
    Unit,
}

/// Why a name did not resolve.
pub(crate) enum Miss<'a> {
    /// Nothing goes by the first segment.
    Unknown(&'a syntax::Name, Want),
    NoMember(ElementId, &'a syntax::Name),
    Private(ElementId, &'a syntax::Name),
    BrokenAlias(&'a syntax::Name),
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub hit: Hit,
    pub scope: Option<ElementId>,
}

impl Found {
    pub fn new(member: ElementId, scope: Option<ElementId>) -> Self {
        Found { hit: Hit { member, rival: None }, scope }
    }
}

impl Site {
    pub fn new(element: ElementId, stance: Stance) -> Self {
        Site { element, stance, sees_private: false }
    }

    pub fn inside(element: ElementId) -> Self {
        Site::new(element, Stance::Inside)
    }

    pub fn beside(element: ElementId) -> Self {
        Site::new(element, Stance::Beside)
    }
}

impl Model {
    pub(crate) fn place(&self, site: Site, span: Span) -> Place {
        Place { file: self.element(site.element).place.file, span }
    }

    /// Resolves a name, or reports why it cannot be.
    pub(crate) fn resolve_name(
        &self,
        site: Site,
        name: &QualifiedName,
        want: Want,
    ) -> Option<Name> {
        self.try_name(site, name, want).map_err(|miss| self.report_miss(site, miss)).ok()
    }

    pub(crate) fn try_name<'a>(
        &self,
        site: Site,
        name: &'a QualifiedName,
        want: Want,
    ) -> Result<Name, Miss<'a>> {
        let (first, rest) = (&name.segments[0], &name.segments[1..]);
        let first_want = if rest.is_empty() { want } else { Want::Namespace };
        let found = match name.is_global {
            true => self.global(site, &first.text).map(|member| Found::new(member, None)),
            false => self.first_segment(site, first, first_want),
        };
        let found = found.ok_or(Miss::Unknown(first, first_want))?;
        if let Some(rival) = found.hit.rival {
            self.report_rival(site, first, found.hit.member, rival);
        }
        let target = self.unaliased(found.hit.member).ok_or(Miss::BrokenAlias(first))?;
        self.note_mention(site, first.span, target);
        let found_in = found.scope.filter(|&scope| !self.node(scope).is_file);
        self.follow_qualifiers(site, target, found_in, rest)
    }

    pub(crate) fn follow_qualifiers<'a>(
        &self,
        site: Site,
        mut target: ElementId,
        found_in: Option<ElementId>,
        rest: &'a [syntax::Name],
    ) -> Result<Name, Miss<'a>> {
        let mut qualifiers = Vec::new();
        for segment in rest {
            qualifiers.push(target);
            target = self.member_from(site, target, segment)?;
        }
        Ok(Name { target, qualifiers, found_in })
    }

    /// The member of `owner` that a name after `::` or `.` means.
    pub(crate) fn member_from<'a>(
        &self,
        site: Site,
        owner: ElementId,
        name: &'a syntax::Name,
    ) -> Result<ElementId, Miss<'a>> {
        let encloses = |outer| self.scopes(site.element).any(|scope| scope == outer);
        let access =
            if site.sees_private || encloses(owner) { Access::Inside } else { Access::Outside };
        let member = match self.any_member(owner, &name.text, access) {
            Some(member) => member,
            None => match self.any_member(owner, &name.text, Access::Unlimited) {
                Some(hidden) => {
                    let node = self.node(hidden);
                    let is_open = node.visibility() == Visibility::Protected
                        || node.visibility() == Visibility::Private
                            && node.scope.is_some_and(encloses);
                    is_open.then_some(hidden).ok_or(Miss::Private(owner, name))?
                }
                None => self.lacking_unit(site, owner, name).ok_or(Miss::NoMember(owner, name))?,
            },
        };
        let target = self.unaliased(member).ok_or(Miss::BrokenAlias(name))?;
        self.note_mention(site, name.span, target);
        Ok(target)
    }

    fn first_segment(&self, site: Site, name: &syntax::Name, want: Want) -> Option<Found> {
        let written = self.in_scope(site, &name.text, want, Reach::Written);
        // The library's own text means its bases wherever they apply. A user's rarely does.
        if let Some(found) = written.filter(|_| !self.element(site.element).in_library) {
            self.check_payload_is_unique(site, name, found);
            return written;
        }
        let implied = match want {
            Want::Type | Want::Unit | Want::Callable => None,
            _ => self.in_scope(site, &name.text, want, Reach::Foundation),
        };
        let unimported = || Some(Found::new(self.unimported(site, name, want)?, None));
        implied.or(written).or_else(unimported).or_else(|| self.misfit(site, &name.text))
    }

    /// Something of the name that does not suit its position, so that a later check can say why.
    fn misfit(&self, site: Site, name: &str) -> Option<Found> {
        let lends_name = matches!(site.stance, Stance::Redefinition | Stance::Reference);
        let scopes = self.scopes(site.element).skip(1);
        let found = self.outward(site, scopes, name, Reach::Foundation, &|_, _| true)?;
        (!lends_name
            || found.hit.member != site.element
                && !self.node(found.hit.member).is_named_by_reference())
        .then_some(found)
    }

    /// What a simple name means at a site by the language's own rules.
    pub(crate) fn in_scope(
        &self,
        site: Site,
        name: &str,
        want: Want,
        reach: Reach,
    ) -> Option<Found> {
        let id = site.element;
        let owner = self.node(id).scope;
        let fits = |member| self.fits(member, want);
        let is_other = |_, member| member != id && fits(member);
        let around = |accepts: &dyn Fn(ElementId, ElementId) -> bool| {
            self.outward(site, self.scopes(id).skip(1), name, reach, accepts)
        };
        match site.stance {
            Stance::Inside => self.outward(site, self.scopes(id), name, reach, &|_, it| fits(it)),
            Stance::Beside => around(&is_other).or_else(|| {
                let own = self.own_named(id, name).find(|&it| fits(it));
                own.map(|member| Found::new(member, Some(id)))
            }),
            Stance::Reference => around(&|scope, it| {
                is_other(scope, it)
                    && !(Some(scope) == owner && self.node(it).is_named_by_reference())
            })
            .or_else(|| around(&is_other).filter(|it| it.hit.member < id)),
            Stance::End => {
                let outside = self.outward(site, self.scopes(id).skip(2), name, reach, &is_other);
                outside.or_else(|| around(&is_other))
            }
            Stance::Redefinition => {
                let inherited = |reach| self.most_specific(&self.inherited(owner?, name, reach));
                let found = inherited(Reach::Written).or_else(|| inherited(Reach::Foundation));
                found.map(|member| Found::new(member, owner)).or_else(|| around(&is_other))
            }
            Stance::Value => self.in_value(site, name, want, reach),
        }
    }

    /// In `in x = x`, the second `x` is the outer one. The features of the type come last.
    fn in_value(&self, site: Site, name: &str, want: Want, reach: Reach) -> Option<Found> {
        let (id, node) = (site.element, self.node(site.element));
        let fits = |member| self.fits(member, want);
        if let Some(own) = self.own_named(id, name).find(|&it| fits(it)) {
            return Some(Found::new(own, Some(id)));
        }
        let around = |accepts: &dyn Fn(ElementId, ElementId) -> bool| {
            self.outward(site, self.scopes(id).skip(1), name, reach, accepts)
        };
        let within = || self.in_namespace(id, name, reach, &fits);
        let is_itself = |scope, it| {
            Some(scope) == node.scope && (it == id || self.all_redefined(id).contains(&it))
        };
        let nearest = around(&|_, it| fits(it));
        if !nearest.is_some_and(|it| it.scope.is_some_and(|scope| is_itself(scope, it.hit.member)))
        {
            return nearest.or_else(within);
        }
        let outer = around(&|scope, it| fits(it) && !is_itself(scope, it));
        if want != Want::Value {
            return outer.or(nearest.filter(|_| want == Want::Namespace));
        }
        // `mass = mass + 1` is a cycle, even where `ISQ::mass` is imported.
        let is_meant =
            |it: &Found| node.element.in_library || !self.element(it.hit.member).in_library;
        outer.filter(is_meant).or_else(within).or(nearest)
    }

    /// The features of this name that the supertypes of `owner` pass on, one from each.
    pub(crate) fn inherited(&self, owner: ElementId, name: &str, reach: Reach) -> Vec<ElementId> {
        let generals = match reach {
            Reach::Written => self.written_generals(owner).collect(),
            Reach::Foundation => self.supertypes(owner).to_vec(),
        };
        self.spend(owner, generals.len());
        let members =
            generals.iter().filter_map(|&it| self.visible_member(it, name, Access::Heir, reach));
        members.collect()
    }

    fn outward(
        &self,
        site: Site,
        mut scopes: impl Iterator<Item = ElementId>,
        name: &str,
        reach: Reach,
        accepts: &dyn Fn(ElementId, ElementId) -> bool,
    ) -> Option<Found> {
        let nearest = scopes
            .find_map(|scope| self.in_namespace(scope, name, reach, &|it| accepts(scope, it)));
        nearest.or_else(|| {
            let global = self
                .global(site, name)
                .filter(|&it| accepts(self.node(it).scope.unwrap_or(it), it));
            global.map(|member| Found::new(member, None))
        })
    }

    fn in_namespace(
        &self,
        scope: ElementId,
        name: &str,
        reach: Reach,
        accepts: &dyn Fn(ElementId) -> bool,
    ) -> Option<Found> {
        if let Some(own) = self.own_named(scope, name).find(|&it| accepts(it)) {
            return Some(Found::new(own, Some(scope)));
        }
        let acquired = self.acquired(scope, name, Access::Inside, reach);
        if let Some(hit) = acquired.filter(|hit| accepts(hit.member)) {
            return Some(Found { hit, scope: Some(scope) });
        }
        let payloads = self.node(scope).body().payloads.get(name)?;
        let payload = payloads.iter().copied().find(|&it| accepts(it))?;
        Some(Found::new(payload, Some(scope)))
    }

    /// A top-level member of any file, or a package of the library, which sees only its own.
    fn global(&self, site: Site, name: &str) -> Option<ElementId> {
        if self.element(site.element).in_library {
            return self.indexed(None, name);
        }
        self.top_level.get(name).copied().or_else(|| self.indexed(None, name)).or_else(|| {
            let public = |&file| self.acquired(file, name, Access::Outside, Reach::Written);
            self.importing_files.iter().find_map(public).map(|hit| hit.member)
        })
    }

    /// Whether an element suits a position. One that does not is passed over for one further out.
    pub(crate) fn fits(&self, member: ElementId, want: Want) -> bool {
        let node = self.node(member);
        match want {
            _ if node.alias_for.is_some() => true,
            Want::Type => node.element.is_definition,
            Want::Callable => node.element.is_definition || self.is_callable(member),
            Want::Feature => node.element.kind != Kind::Package,
            Want::Namespace | Want::Value | Want::Unit => true,
        }
    }

    pub(crate) fn is_callable(&self, id: ElementId) -> bool {
        self.lineage(id).into_iter().any(|it| self.node(it).is_behaviour())
    }

    fn report_rival(&self, site: Site, name: &syntax::Name, chosen: ElementId, rival: ElementId) {
        let (chosen, rival) = (self.path(chosen), self.path(rival));
        let message = format!("`{}` is imported twice, as `{chosen}` and as `{rival}`", name.text);
        let problem = Problem::warning("ambiguous-name", message, self.place(site, name.span));
        let help = format!("`{chosen}` is used; write the qualified name to choose");
        self.report(site.element, problem.with_help(help));
    }

    fn check_payload_is_unique(&self, site: Site, name: &syntax::Name, found: Found) {
        let payloads =
            found.scope.and_then(|scope| self.node(scope).body().payloads.get(&name.text));
        if payloads.is_some_and(|it| it.len() > 1 && it.contains(&found.hit.member)) {
            let text = &name.text;
            let message =
                format!("several accepts receive a `{text}`, and this could be any of them");
            let problem = Problem::error("ambiguous-name", message, self.place(site, name.span));
            let help = format!(
                "name the one that is meant, as in `action a accept {text} : …;` and `a.{text}`"
            );
            self.report(site.element, problem.with_help(help));
        }
    }
}
