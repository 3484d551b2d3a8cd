//! Names that the standard would not resolve and that load anyway, each with a warning.

use std::cell::{Cell, OnceCell, RefCell};

use assay_report::Problem;
use assay_syntax::{self as syntax, Form, Trigger};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::advice::{closest, did_you_mean};
use crate::declare::{blank, simple_name};
use crate::names::{Site, Want};
use crate::paths::quoted;
use crate::{ElementId, Kind, Model, library};

const MISSING_IMPORT: &str = "missing-import";
const UNDECLARED_SIGNAL: &str = "undeclared-signal";
const UNKNOWN_TAG: &str = "unknown-tag";
pub(crate) const IMPLIED_REDEFINITION: &str = "implied-redefinition";
pub(crate) const NONSTANDARD_UNIT: &str = "nonstandard-unit";

/// The codes of the warnings that are listed once for each name and file.
pub(crate) const ONCE_PER_NAME: [&str; 5] =
    [IMPLIED_REDEFINITION, MISSING_IMPORT, UNDECLARED_SIGNAL, UNKNOWN_TAG, NONSTANDARD_UNIT];

/// Where several packages have a name, the first of these is meant.
const PREFERRED: &[&str] = &[
    "ScalarValues",
    "SequenceFunctions",
    "ControlFunctions",
    "NumericalFunctions",
    "RealFunctions",
    "TrigFunctions",
    "BaseFunctions",
    "StringFunctions",
    "SI",
    "Assay",
    "ISQBase",
];

#[derive(Default)]
pub(crate) struct Allowances {
    importable: OnceCell<FxHashMap<String, Vec<ElementId>>>,
    accepted: OnceCell<FxHashSet<String>>,
    pub signals: RefCell<FxHashMap<String, ElementId>>,
    pub units: RefCell<FxHashMap<String, Option<ElementId>>>,
    pub suggestions: Cell<u32>,
}

impl Model {
    /// The members of the user's packages, and the user's nested definitions, that have this name.
    pub(crate) fn importable(&self, name: &str) -> &[ElementId] {
        let all = self.allowances.importable.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            for node in self.declared().map(|id| self.node(id)) {
                let is_open = matches!(node.element.kind, Kind::Package | Kind::Enumeration);
                for (name, named) in &node.body().names {
                    if is_open || self.element(named[0]).is_definition {
                        all.entry(name.clone()).or_default().push(named[0]);
                    }
                }
            }
            all
        });
        all.get(name).map_or(&[], Vec::as_slice)
    }

    /// The members of library packages that have this name, the likeliest first.
    pub(crate) fn library_members_named(&self, name: &str) -> Vec<ElementId> {
        let mut members: Vec<_> =
            library::entries_named(name).filter_map(|it| self.entry(it)).collect();
        members.retain(|&it| self.node(it).visibility() == syntax::Visibility::Public);
        members.sort_by_key(|&it| {
            let package = self.element(it).owner.and_then(|owner| self.node(owner).written_name());
            PREFERRED.iter().position(|&it| Some(it) == package).unwrap_or(PREFERRED.len())
        });
        members
    }

    /// A library element that is used without an import.
    pub(crate) fn unimported(
        &self,
        site: Site,
        name: &syntax::Name,
        want: Want,
    ) -> Option<ElementId> {
        let text = &name.text;
        // Where the user has such an element too, the missing import is more likely of that.
        let is_rival = |&it: &ElementId| match want {
            Want::Unit => self.is_unit(it),
            _ => self.fits(it, want) && self.original_of_copy(it).is_none(),
        };
        if self.agenda.is_unwinding() || self.importable(text).iter().any(is_rival) {
            return None;
        }
        let mut members = self.library_members_named(text).into_iter();
        let suits =
            |&it: &ElementId| self.unaliased(it).is_some_and(|it| self.suits(site, it, want));
        let Some(member) = members.find(suits) else {
            return (want == Want::Unit).then(|| self.made_up_unit(site, name))?;
        };
        let message = format!("`{text}` is used without an import");
        let mut problem = Problem::lenient(MISSING_IMPORT, message, self.place(site, name.span));
        problem.help = self.import_advice(member, text);
        self.report(site.element, problem);
        Some(member)
    }

    /// Narrower than `fits`: a forgotten `mass` or `m` must not turn into a quantity or a unit.
    fn suits(&self, site: Site, id: ElementId, want: Want) -> bool {
        let node = self.node(id);
        match want {
            // `ScalarValue::*` is a misspelt package, although there is such a type.
            Want::Namespace => {
                let packages = library::names_in(None);
                !node.is_usage()
                    && node.written_name().and_then(|it| closest(it, packages)).is_none()
            }
            Want::Type => node.element.is_definition,
            Want::Callable => node.element.is_definition && node.element.kind == Kind::Calc,
            Want::Unit => self.is_unit(id),
            Want::Feature => {
                let subsets = &self.node(site.element).syntax.specializes;
                let is_subsetted =
                    |it| simple_name(it).is_some_and(|it| Some(&*it.text) == node.written_name());
                node.is_usage() && subsets.iter().any(is_subsetted)
            }
            Want::Value => {
                ["TrigFunctions::pi", "Assay::e"].iter().any(|it| self.library(it) == Some(id))
            }
        }
    }

    pub(crate) fn report_unknown_tag(&self, site: Site, name: &syntax::Name) {
        let message = format!("the tag `#{}` has no definition", name.text);
        let help = self.similar_in_scope(site, &name.text, Want::Type);
        let help =
            help.unwrap_or_else(|| format!("declare it: `metadata def {};`", quoted(&name.text)));
        let problem = Problem::lenient(UNKNOWN_TAG, message, self.place(site, name.span));
        self.report(site.element, problem.with_help(help));
    }

    /// Whether some `accept` of the user's names this as its signal.
    pub(crate) fn is_accepted(&self, name: &str) -> bool {
        let accepted = self.allowances.accepted.get_or_init(|| {
            let payloads = self.declared().filter(|&id| self.is_accepted_payload(id));
            let types = payloads.flat_map(|id| &self.node(id).syntax.types);
            types.filter_map(simple_name).map(|name| name.text.clone()).collect()
        });
        accepted.contains(name)
    }

    pub(crate) fn is_accepted_payload(&self, id: ElementId) -> bool {
        let Some(owner) = self.node(id).scope.map(|owner| self.node(owner)) else {
            return false;
        };
        let trigger = match &owner.syntax.form {
            Form::Accept(trigger) => Some(trigger),
            Form::Transition(transition) => transition.trigger.as_ref(),
            _ => None,
        };
        matches!(trigger, Some(Trigger::Message { .. })) && owner.body().parts.first() == Some(&id)
    }

    /// The definition that stands in for a signal which nothing declares: one for each name.
    pub(crate) fn undeclared_signal(&self, site: Site, name: &syntax::Name) -> Option<ElementId> {
        let text = &name.text;
        let is_signal =
            |&it: &ElementId| self.element(it).is_definition && !self.node(it).is_behaviour();
        let is_data = |&it: &ElementId| {
            self.descends_from(it, "ScalarValues", "ScalarValue") && self.element(it).is_definition
        };
        if self.agenda.is_unwinding()
            || self.importable(text).iter().any(is_signal)
            || self.library_members_named(text).iter().any(is_data)
        {
            return None;
        }
        let place = self.place(site, name.span);
        let known = self.allowances.signals.borrow().get(text).copied();
        let declared =
            self.declared().filter(is_signal).filter_map(|it| self.node(it).written_name());
        let similar =
            (known.is_none() && self.may_suggest()).then(|| closest(text, declared)).flatten();
        let help = similar.map_or_else(
            || format!("declare it: `attribute def {};`", quoted(text)),
            |it| did_you_mean(text, it),
        );
        let problem = Problem::lenient(
            UNDECLARED_SIGNAL,
            format!("the signal `{text}` is not declared"),
            place,
        );
        self.report(site.element, problem.with_help(help));
        known.or_else(|| {
            let mut signal = blank(Kind::Attribute, name.span);
            (signal.is_definition, signal.name) = (true, Some(name.clone()));
            let signal = self.declare(signal, None, place.file);
            self.allowances.signals.borrow_mut().insert(text.clone(), signal);
            Some(signal)
        })
    }
}
