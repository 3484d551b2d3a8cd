//! Says why a name did not resolve, and what would mend it.

use assay_report::Problem;
use assay_syntax as syntax;

use crate::faults::echo;
use crate::heritage::reachable;
use crate::lookup::{Access, Reach};
use crate::names::{Miss, Site, Stance, Want};
use crate::paths::quoted;
use crate::{ElementId, Kind, Model, library};

/// A suggestion reads every name in sight, so a file of nothing but mistakes gets only so many.
const MAX_SUGGESTIONS: u32 = 200;

/// The candidate that is a slip of the hand away from `name`.
pub fn closest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    let limit = (length / 3).min(3);
    let lower = name.to_lowercase();
    candidates
        .filter(|it| *it != name && it.chars().count().abs_diff(length) <= limit && length < 100)
        .map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it))
        .filter(|(distance, _)| *distance <= limit)
        .min()
        .map(|(_, it)| it)
}

pub(crate) fn did_you_mean(written: &str, meant: &str) -> String {
    format!("did you mean `{}`?{}", quoted(meant), unseen_difference(written, meant))
}

/// A sentence on what tells two names apart that look the same, or else nothing.
pub(crate) fn unseen_difference(one: &str, other: &str) -> String {
    let unseen = |character| match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("a non-breaking space"),
        '\u{300}'..='\u{36f}' => Some("an accent as a character of its own"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => Some("a character that does not show"),
        _ => None,
    };
    let only_in = |this: &str, that: &str| {
        this.chars().find_map(|it| Some((unseen(it)?, it as u32)).filter(|_| !that.contains(it)))
    };
    let found = only_in(one, other).or_else(|| only_in(other, one));
    found.map_or_else(String::new, |(what, code)| {
        format!(" They look alike, but only one of them has {what} (U+{code:04X})")
    })
}

impl Model {
    pub(crate) fn report_miss(&self, site: Site, miss: Miss) {
        if self.agenda.is_unwinding() {
            return;
        }
        let owner = self.element(site.element).owner;
        let problem = match miss {
            Miss::Unknown(name, want) => match owner {
                Some(owner) if site.stance == Stance::Redefinition && want != Want::Namespace => {
                    self.not_inherited(site, owner, name)
                }
                _ => self.unknown(site, name, want),
            },
            Miss::NoMember(owner, name) => self.no_member(site, &[owner], name),
            Miss::Private(owner, name) => self.private(site, owner, name),
            Miss::BrokenAlias(name) => {
                let message = format!("the alias `{}` stands for nothing", name.text);
                echo(message, self.place(site, name.span))
            }
        };
        self.report(site.element, problem);
    }

    fn unknown(&self, site: Site, name: &syntax::Name, want: Want) -> Problem {
        let text = &name.text;
        let mut types =
            self.scopes(site.element).filter(|&it| self.element(it).kind != Kind::Package);
        let is_hidden =
            |&it: &ElementId| self.acquired(it, text, Access::Unlimited, Reach::Written).is_some();
        if let Some(heir) = types.find(is_hidden) {
            return self.private(site, heir, name);
        }
        let message = match want {
            Want::Type => format!("there is no definition named `{text}` here"),
            Want::Callable => format!("there is no calc or function named `{text}` here"),
            Want::Unit => format!("there is no unit named `{text}` here"),
            _ => format!("there is nothing named `{text}` here"),
        };
        let mut problem = Problem::error("unknown-name", message, self.place(site, name.span));
        let import = |&id: &ElementId| self.import_advice(id, text);
        let own = self.importable(text).iter().find(|&&it| self.fits(it, want));
        let is_apt = |it: &&ElementId| want != Want::Feature || self.node(**it).is_usage();
        problem.help = (own.and_then(import))
            .or_else(|| self.nested_advice(site, text))
            .or_else(|| self.similar_in_scope(site, text, want))
            .or_else(|| self.library_members_named(text).iter().filter(is_apt).find_map(import));
        problem
    }

    /// The chain to a feature of this name that lies deeper in the owner, such as a substate.
    fn nested_advice(&self, site: Site, name: &str) -> Option<String> {
        let owner = self.element(site.element).owner.filter(|_| self.may_suggest())?;
        let is_link =
            |&it: &ElementId| self.node(it).is_feature() && self.node(it).written_name().is_some();
        let nested = reachable(owner, |it| self.members(it).iter().copied().filter(is_link));
        let found = *nested[1..].iter().find(|&&it| self.node(it).written_name() == Some(name))?;
        let links = self.scopes(found).take_while(|&it| it != owner);
        let mut chain: Vec<_> =
            links.filter_map(|it| self.node(it).written_name()).map(quoted).collect();
        chain.reverse();
        (chain.len() > 1).then(|| format!("write `{}`", chain.join(".")))
    }

    pub(crate) fn import_advice(&self, id: ElementId, name: &str) -> Option<String> {
        let package = self.path(self.element(id).owner?);
        Some(format!("add `private import {package}::*;`, or write `{package}::{}`", quoted(name)))
    }

    pub(crate) fn similar_in_scope(&self, site: Site, name: &str, want: Want) -> Option<String> {
        let mut namespaces: Vec<_> =
            self.scopes(site.element).chain(self.files.iter().copied()).collect();
        namespaces.extend(match want {
            Want::Type => self.library("ScalarValues"),
            Want::Unit => self.library("SI"),
            _ => None,
        });
        let packages = library::names_in(None).filter(|_| want == Want::Namespace);
        self.similar(name, namespaces, packages.collect())
    }

    pub(crate) fn may_suggest(&self) -> bool {
        let given = &self.allowances.suggestions;
        given.set(given.get().saturating_add(1));
        given.get() <= MAX_SUGGESTIONS || self.loaded > 0
    }

    fn similar<'a>(
        &'a self,
        name: &str,
        namespaces: Vec<ElementId>,
        mut names: Vec<&'a str>,
    ) -> Option<String> {
        if !self.may_suggest() {
            return None;
        }
        names.extend(self.names_through(namespaces).iter().map(|it| it.name));
        closest(name, names.into_iter()).map(|it| did_you_mean(name, it))
    }

    /// `name` is in none of `owners`, the first of which is the one that the user wrote.
    pub(crate) fn no_member(
        &self,
        site: Site,
        owners: &[ElementId],
        name: &syntax::Name,
    ) -> Problem {
        let (text, place) = (&name.text, self.place(site, name.span));
        let Some(&owner) = owners.first() else {
            let message =
                format!("`{text}` cannot be looked up: what stands before it has no features");
            return Problem::error("unknown-name", message, place);
        };
        if let Some(unknown) = owners.iter().find_map(|&it| self.gap_in_lineage(it)) {
            let unknown = self.path(unknown);
            return echo(
                format!("`{text}` cannot be looked up, because `{unknown}` has an error"),
                place,
            );
        }
        let node = self.node(owner);
        let typed = self.heritage(owner).types.first().filter(|_| node.body().names.is_empty());
        let noun = if node.element.kind == Kind::Package { "member" } else { "feature" };
        let path = self.path(*typed.unwrap_or(&owner));
        let mut problem =
            Problem::error("unknown-name", format!("`{text}` is not a {noun} of `{path}`"), place);
        let is_untyped = node.is_usage()
            && self.heritage(owner).generals.is_empty()
            && node.body().members.is_empty();
        problem.help = self.similar(text, owners.to_vec(), Vec::new());
        if problem.help.is_none() && is_untyped {
            problem.help = Some(format!("give `{path}` a type that has `{text}`"));
        }
        problem
    }

    fn not_inherited(&self, site: Site, owner: ElementId, name: &syntax::Name) -> Problem {
        if self.acquired(owner, &name.text, Access::Unlimited, Reach::Written).is_some() {
            return self.private(site, owner, name);
        }
        let mut problem = self.no_member(site, &[owner], name);
        if self.gap_in_lineage(owner).is_none() {
            let path = self.path(owner);
            problem.message = format!("`{path}` inherits no feature `{}` to redefine", name.text);
        }
        problem
    }

    fn private(&self, site: Site, owner: ElementId, name: &syntax::Name) -> Problem {
        let text = &name.text;
        let hidden = self.any_member(owner, text, Access::Unlimited).map(|it| self.node(it));
        let place = self.place(site, name.span);
        match hidden
            .filter(|it| !Access::Outside.sees(it.visibility()))
            .and_then(|it| it.element.owner)
        {
            Some(home) => Problem::error(
                "private-name",
                format!("`{text}` is private to `{}`", self.path(home)),
                place,
            )
            .with_help("remove `private` from its declaration"),
            None => {
                let message =
                    format!("`{}` imports `{text}` only for its own use", self.path(owner));
                Problem::error("private-name", message, place)
                    .with_help("make that import `public`")
            }
        }
    }

    /// An element that `id` is or specialises, and whose features are not all known.
    fn gap_in_lineage(&self, id: ElementId) -> Option<ElementId> {
        let has_gap = |&it: &ElementId| {
            let node = self.node(it);
            let is_untold = self.heritage(it).generals.is_empty() && node.flaw.get().is_some();
            self.heritage(it).has_gap || node.is_usage() && is_untold
        };
        self.lineage(id).into_iter().find(has_gap)
    }
}
