//! What a declaration specialises: its types, and what it subsets, redefines and refers to.

use assay_report::Problem;
use assay_syntax::{self as syntax, Relation};
use rustc_hash::FxHashSet;

use crate::declare::simple_name;
use crate::lookup::Reach;
use crate::memo::Goal;
use crate::names::{Site, Stance, Want};
use crate::{ElementId, Expr, ExprKind, Kind, Model, Role};

#[derive(Default)]
pub(crate) struct Heritage {
    pub types: Vec<ElementId>,
    pub specializes: Vec<Expr>,
    pub redefines: Vec<Expr>,
    pub references: Option<Expr>,
    pub redefined: Vec<ElementId>,
    /// Every direct supertype but the base that its kind implies.
    pub generals: Vec<ElementId>,
    /// One of them did not resolve, so it may have features that nobody can see.
    pub has_gap: bool,
}

/// Everything that can be reached from `start`, once each, depth first.
pub(crate) fn reachable<I>(start: ElementId, next: impl Fn(ElementId) -> I) -> Vec<ElementId>
where
    I: IntoIterator<Item = ElementId>,
{
    let (mut found, mut pending) = (Vec::new(), vec![start]);
    let mut seen = FxHashSet::default();
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            found.push(id);
            let first = pending.len();
            pending.extend(next(id));
            pending[first..].reverse();
        }
    }
    found
}

impl Model {
    /// The features that it redefines directly, whether it says so or the language implies it.
    pub fn redefined(&self, id: ElementId) -> &[ElementId] {
        &self.heritage(id).redefined
    }

    /// Whether `id` is `general`, or specialises it through any chain of supertypes.
    pub fn specializes(&self, id: ElementId, general: ElementId) -> bool {
        if id == general {
            return true;
        }
        if let Some(&known) = self.conformance.borrow().get(&(id, general)) {
            return known;
        }
        let (answer, is_sure) = self.agenda.watch(|| match self.node(general).is_foundation {
            false if !self.element(general).in_library => self.lineage(id).contains(&general),
            _ => self.climb(id, |it| self.supertypes(it).iter().copied()).contains(&general),
        });
        if is_sure {
            self.conformance.borrow_mut().insert((id, general), answer);
        }
        answer
    }

    /// `id` and all that it specialises, nearest first, without the bases that the language implies.
    pub fn lineage(&self, id: ElementId) -> Vec<ElementId> {
        self.climb(id, |it| self.written_generals(it))
    }

    /// As `reachable`, counted against the effort of loading.
    fn climb<I>(&self, id: ElementId, next: impl Fn(ElementId) -> I) -> Vec<ElementId>
    where
        I: IntoIterator<Item = ElementId>,
    {
        if self.is_spent() {
            return vec![id];
        }
        reachable(id, |it| next(it).into_iter().inspect(|_| self.spend(id, 1)))
    }

    pub(crate) fn written_generals(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        let generals = self.heritage(id).generals.iter().copied();
        generals.filter(|&general| !self.node(general).is_foundation)
    }

    /// What it redefines, what those redefine, and so on.
    pub(crate) fn all_redefined(&self, id: ElementId) -> Vec<ElementId> {
        if self.redefined(id).is_empty() {
            return Vec::new();
        }
        self.climb(id, |it| self.redefined(it).iter().copied()).split_off(1)
    }

    pub(crate) fn heritage(&self, id: ElementId) -> &Heritage {
        let node = self.node(id);
        if node.element.kind == Kind::Package {
            return &self.nothing.heritage;
        }
        let work = || Box::new(self.resolve_heritage(id));
        self.memo((Goal::Heritage, id), &node.memos.heritage, work)
            .map_or(&self.nothing.heritage, |it| it)
    }

    fn resolve_heritage(&self, id: ElementId) -> Heritage {
        let written = &self.node(id).syntax;
        let types: Vec<_> = written.types.iter().map(|it| self.resolve_type(id, it)).collect();
        let mut heritage = Heritage {
            has_gap: types.contains(&None) && !self.is_tag(id),
            types: types.into_iter().flatten().collect(),
            specializes: written
                .specializes
                .iter()
                .map(|it| self.resolve_general(id, it))
                .collect(),
            redefines: written.redefines.iter().map(|it| self.resolve_redefined(id, it)).collect(),
            references: written.references.as_ref().map(|it| self.resolve_referenced(id, it)),
            ..Heritage::default()
        };
        let whole = heritage.redefines.iter().filter(|it| matches!(it.kind, ExprKind::Name(_)));
        heritage.redefined = whole.filter_map(Expr::target).collect();
        let implied = self.implied_redefinitions(id, &heritage);
        heritage.redefined.extend(implied);
        heritage.redefined = distinct(heritage.redefined);

        let named =
            heritage.redefines.iter().chain(&heritage.references).chain(&heritage.specializes);
        heritage.has_gap |= named.clone().any(|it| it.target().is_none());
        let mut generals = heritage.types.clone();
        generals.extend(named.filter_map(Expr::target));
        generals.extend(&heritage.redefined);
        for (relation, other) in &written.relations {
            if matches!(relation, Relation::Chains | Relation::Conjugates | Relation::Intersects) {
                generals.extend(self.expr(Site::beside(id), other, Want::Feature).target());
            }
        }
        generals.extend(self.implied_generals(id).into_iter().filter(|&it| it != id));
        heritage.generals = distinct(generals);
        heritage
    }

    fn resolve_type(&self, id: ElementId, reference: &syntax::Expr) -> Option<ElementId> {
        let site = Site::beside(id);
        let is_accepted = self.is_accepted_payload(id);
        if let Some(name) = simple_name(reference) {
            if is_accepted && let Some(signal) = self.accepted_signal(site, name) {
                self.note_mention(site, name.span, signal);
                return Some(signal);
            }
            if self.is_tag(id)
                && !self
                    .importable(&name.text)
                    .iter()
                    .any(|&it| self.element(it).kind == Kind::Metadata)
                && self.metadata_type(id).is_none()
            {
                self.report_unknown_tag(site, name);
                return None;
            }
        }
        let resolved = self.expr(site, reference, Want::Type);
        let target = resolved.target()?;
        let (found, text) = (self.node(target), self.text(resolved.place));
        if found.element.kind == Kind::Package || target == id {
            let what = if target == id { "this very feature" } else { "a package" };
            let message = format!("`{text}` is {what}, so it cannot be a type");
            self.report(id, Problem::error("not-a-type", message, resolved.place));
            return None;
        }
        if found.is_usage() && !is_accepted && !self.node(id).is_kerml {
            let message = format!("`{text}` is a usage, and a type should be a definition");
            let problem = Problem::lenient("not-a-type", message, resolved.place);
            self.report(id, problem.with_help(format!("write `:> {text}`")));
        }
        Some(target)
    }

    /// What `accept name` waits for. A state or transition of that name is not it.
    fn accepted_signal(&self, site: Site, name: &syntax::Name) -> Option<ElementId> {
        if self.in_scope(site, &name.text, Want::Type, Reach::Written).is_some() {
            return None;
        }
        let usage = self.in_scope(site, &name.text, Want::Feature, Reach::Written);
        let usage = usage.map(|found| found.hit.member).filter(|&it| self.may_be_signal(it));
        usage.or_else(|| self.undeclared_signal(site, name))
    }

    pub(crate) fn may_be_signal(&self, usage: ElementId) -> bool {
        let element = self.element(usage);
        !element.in_library
            && element.role != Role::Payload
            && !matches!(element.kind, Kind::State | Kind::Transition)
    }

    fn resolve_general(&self, id: ElementId, reference: &syntax::Expr) -> Expr {
        let want = if self.element(id).is_definition { Want::Type } else { Want::Feature };
        let resolved = self.expr(Site::beside(id), reference, want);
        self.checked_general(id, resolved)
    }

    fn resolve_redefined(&self, id: ElementId, reference: &syntax::Expr) -> Expr {
        let is_chain = matches!(reference.kind, syntax::ExprKind::Member(..));
        let stance = if is_chain { Stance::Beside } else { Stance::Redefinition };
        let resolved = self.expr(Site::new(id, stance), reference, Want::Feature);
        self.checked_general(id, resolved)
    }

    fn resolve_referenced(&self, id: ElementId, reference: &syntax::Expr) -> Expr {
        let stance = match self.element(id).role {
            Role::End => Stance::End,
            _ if simple_name(reference).is_some() => Stance::Reference,
            _ => Stance::Beside,
        };
        let resolved = self.expr(Site::new(id, stance), reference, Want::Feature);
        self.checked_general(id, resolved)
    }

    fn checked_general(&self, id: ElementId, mut general: Expr) -> Expr {
        let Some(found) = general.target().map(|it| self.element(it)) else {
            return general;
        };
        let text = self.text(general.place);
        if found.kind == Kind::Package {
            let message =
                format!("`{text}` is a package, so nothing can specialise it or refer to it");
            self.report(id, Problem::error("not-a-type", message, general.place));
            general.kind = ExprKind::Invalid;
        } else if found.is_definition && self.node(id).is_usage() && !self.node(id).is_kerml {
            self.report_definition_as_usage(id, &general);
        }
        general
    }

    pub(crate) fn report_definition_as_usage(&self, id: ElementId, reference: &Expr) {
        let text = self.text(reference.place);
        let message = format!("`{text}` is a definition, and a usage should stand here");
        let problem = Problem::lenient("definition-as-usage", message, reference.place);
        self.report(id, problem.with_help(format!("use a usage that is typed `: {text}`")));
    }
}

fn distinct(mut ids: Vec<ElementId>) -> Vec<ElementId> {
    if ids.len() > 1 {
        let mut seen = FxHashSet::default();
        ids.retain(|&id| seen.insert(id));
    }
    ids
}
