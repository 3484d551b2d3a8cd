//! The questions about a design that a model gives rise to.

use std::cell::RefCell;

use assay_model::{ElementId, Expr, ExprKind, Form, Kind, Model, Relationship, Role, quoted};
use assay_report::QuestionKind;
use assay_report::design::{ClauseRole, Via};

use super::composition::Layers;
use super::{Study, at_rest};
use crate::declared::{Declared, Memo, Nature};
use crate::facts::intern;
use crate::{Setup, lower, stated_subjects};

#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    /// As a question names it.
    pub subject: String,
    /// `None` where the subject is itself refined, by several requirements together.
    pub parent: Option<ElementId>,
    pub via: Option<Via>,
    /// The requirements or the machine that refine. For any other question, the subject.
    pub children: Vec<ElementId>,
    /// `verify` asks it.
    pub is_stated: bool,
    /// The model claims that it holds.
    pub is_asserted: bool,
}

/// In written order. With `only_stated`, those that `verify` asks, which takes less work.
pub fn topics(model: &Model, kind: QuestionKind, only_stated: bool) -> Vec<Topic> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    let about = |subjects: Vec<ElementId>| subjects.into_iter().map(|it| model.topic(it)).collect();
    let mut topics: Vec<Topic> = match kind {
        QuestionKind::Refine if only_stated => model.refinements(),
        QuestionKind::Refine => [model.refinements(), model.compositions(|_, _| true)].concat(),
        QuestionKind::FaultTree => model.fault_trees(only_stated),
        QuestionKind::Contracts => {
            let roots = model.roots().iter().copied();
            about(roots.filter(|&it| !model.requirements_of(it).is_empty()).collect())
        }
        QuestionKind::Consistency => about(model.parts_with_requirements()),
        QuestionKind::Signature => about(model.systems_with_ports()),
        _ => Vec::new(),
    };
    topics.retain(|it| it.is_stated || !only_stated);
    topics
}

/// Whether a fault tree of the subject is one of its behaviour, and not of its contracts.
pub fn has_failure_modes(model: &Model, subject: ElementId) -> bool {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    model.nature(subject).is_behaviour() || model.holds_any(subject, |it| model.is_failure_mode(it))
}

/// One statement that something refines something else.
struct Link {
    child: ElementId,
    parent: ElementId,
    via: Via,
    is_asserted: bool,
}

impl Declared<'_> {
    fn topic(self, subject: ElementId) -> Topic {
        Topic {
            subject: self.qualified_name(subject),
            parent: None,
            via: None,
            children: vec![subject],
            is_stated: false,
            is_asserted: true,
        }
    }

    fn refinements(self) -> Vec<Topic> {
        let is_machine = |it| {
            self.nature(it) == Nature::State
                && (self.element(it).is_definition
                    || self.featuring(it).is_none_or(|owner| self.nature(owner) != Nature::State))
                && self.features(it).iter().any(|&inner| self.nature(inner) == Nature::State)
        };
        let mut groups: Vec<(Link, Vec<ElementId>)> = Vec::new();
        for link in self.user_elements().into_iter().flat_map(|it| self.links(it)) {
            let ends = [link.child, link.parent];
            let are_machines = ends.into_iter().all(is_machine);
            if self.element(link.parent).in_library
                || link.child == link.parent
                || !are_machines && !ends.into_iter().all(|it| self.is_requirement(it))
            {
                continue;
            }
            let is_joint = !are_machines && link.via != Via::Specialisation;
            let is_group = |first: &Link| {
                (first.parent, first.via) == (link.parent, link.via)
                    && (is_joint || first.child == link.child)
            };
            match groups.iter_mut().find(|(first, _)| is_group(first)) {
                Some((_, children)) => _ = intern(children, link.child),
                None => groups.push((link, vec![ends[0]])),
            }
        }
        let topic =
            |(Link { child, parent, via, is_asserted }, children): (Link, Vec<ElementId>)| {
                let is_formal = children.iter().chain([&parent]).all(|&it| self.is_formal(it));
                let is_stated = is_machine(child)
                    || is_formal && (via != Via::Specialisation || self.could_weaken(child));
                let (subject, parent) =
                    if children.len() > 1 { (parent, None) } else { (child, Some(parent)) };
                Topic {
                    parent,
                    via: Some(via),
                    children,
                    is_stated,
                    is_asserted,
                    ..self.topic(subject)
                }
            };
        groups.into_iter().map(topic).collect()
    }

    /// A specialisation that only adds guarantees refines by construction.
    fn could_weaken(self, requirement: ElementId) -> bool {
        let mut clauses = self.stipulations(requirement).unwrap_or_default().into_iter();
        let changes_value = |&member: &ElementId| {
            let mut redefined = self.redefined(member).iter();
            self.details(member).value.is_some() && redefined.any(|&it| self.value(it).is_some())
        };
        clauses.any(|it| {
            it.origin.is_none() && (it.role == ClauseRole::Assumption || it.redefines.is_some())
        }) || self.members(requirement).iter().any(changes_value)
    }

    fn links(self, element: ElementId) -> Vec<Link> {
        let details = self.0.details(element);
        let named = |ends: &[Expr]| Vec::from_iter(ends.iter().filter_map(Expr::target));
        let (children, parents, via, is_asserted) = match &details.form {
            Form::Relationship { kind, sources, targets } => {
                let via = match kind {
                    Relationship::Derive => Via::Derivation,
                    Relationship::Refine => Via::Refinement,
                    Relationship::Dependency if self.is_annotated(element, "Refinement") => {
                        Via::Refinement
                    }
                    _ => return Vec::new(),
                };
                (named(sources), named(targets), via, true)
            }
            // The library has the original imply what is derived, and does not claim the converse.
            _ if self.nature(element) == Nature::Connector => {
                let [derived, original] =
                    ["DerivedRequirementMetadata", "OriginalRequirementMetadata"]
                        .map(|tag| self.ends_tagged(element, tag));
                (derived, original, Via::Derivation, false)
            }
            _ => (vec![element], named(&details.specializes), Via::Specialisation, false),
        };
        let links = |&parent: &ElementId| {
            children.iter().map(move |&child| Link { child, parent, via, is_asserted })
        };
        parents.iter().flat_map(links).collect()
    }

    /// What the ends of a connection that have an annotation stand for.
    fn ends_tagged(self, connection: ElementId, tag: &str) -> Vec<ElementId> {
        let meaning = |(position, end): (usize, ElementId)| match self.form(connection).1 {
            Form::Connect(ends) => ends.get(position)?.target(),
            _ if self.element(connection).is_definition => self.details(end).types.first().copied(),
            _ => self.reference(end)?.1.target(),
        };
        let ends = self.with_role(connection, Role::End).enumerate();
        ends.filter(|&(_, end)| self.is_annotated(end, tag)).filter_map(meaning).collect()
    }

    /// One for each requirement of a part whose own parts satisfy some too.
    fn compositions(self, is_wanted: impl Fn(ElementId, ElementId) -> bool) -> Vec<Topic> {
        let mut wholes = Vec::new();
        for requirement in self.user_elements().into_iter().filter(|&it| self.is_requirement(it)) {
            let whole = match &self.0.details(requirement).form {
                Form::Satisfy { by: Some(by) } => by.target().zip(self.chain_name(by)),
                _ => self.featuring(requirement).map(|owner| (owner, self.qualified_name(owner))),
            };
            let is_whole = |&(part, _): &(ElementId, String)| {
                self.nature(part) == Nature::Object
                    && self.features(part).iter().any(|&it| self.is_composite_part(it))
                    && is_wanted(part, requirement)
            };
            if let Some(whole) = whole.filter(is_whole) {
                intern(&mut wholes, whole);
            }
        }
        let mut topics = Vec::new();
        for (part, subject) in wholes {
            for top in self.tops(part, &subject).into_iter().filter(|&top| is_wanted(part, top)) {
                let (subject, via) = (subject.clone(), Some(Via::Composition));
                intern(&mut topics, Topic { subject, parent: Some(top), via, ..self.topic(part) });
            }
        }
        topics
    }

    fn tops(self, part: ElementId, name: &str) -> Vec<ElementId> {
        let setup = Setup {
            owners: self.owners_in(name),
            study: Some(Study::Consistency),
            ..Setup::new(part)
        };
        let tops = RefCell::new(Vec::new());
        let lowered = at_rest(self, &setup, |properties| {
            let Layers { own, of_parts } = Layers::of(properties)?;
            let own = own.iter().filter(|_| !of_parts.is_empty());
            tops.replace(
                own.map(|it| self.required_by(properties.structure.declaration(it.check)))
                    .collect(),
            );
            Ok(())
        });
        match lowered {
            Ok(_) => tops.take(),
            // The question is then asked, and its refusal says why.
            Err(_) => self.requirements_of(part).into_iter().take(1).collect(),
        }
    }

    /// Such as `Fleet::rover.drive`.
    fn chain_name(self, chain: &Expr) -> Option<String> {
        match &chain.kind {
            ExprKind::Member(holder, feature) => {
                Some(format!("{}.{}", self.chain_name(holder)?, quoted(self.name(*feature)?)))
            }
            _ => chain.target().map(|it| self.qualified_name(it)),
        }
    }

    fn fault_trees(self, only_stated: bool) -> Vec<Topic> {
        let elements = self.user_elements();
        let is_hypothesis = |each| !self.annotations_named(each, "FaultHypothesis").is_empty();
        let has_hypothesis = |part, requirement| {
            [part, requirement].into_iter().flat_map(|it| self.ancestry(it)).any(is_hypothesis)
        };
        let mut topics = Vec::new();
        if elements.iter().any(|&it| self.is_hazard(it)) {
            let has_flag = |it| self.holds_any(it, |flag| self.is_failure_mode(flag));
            let is_at_risk = |&it: &ElementId| {
                self.holds_any(it, |state| self.is_hazard(state))
                    && (has_flag(it) || self.featuring(it).is_some_and(has_flag))
            };
            let subjects = stated_subjects(self.0).into_iter().filter(is_at_risk);
            topics.extend(subjects.map(|it| Topic { is_stated: true, ..self.topic(it) }));
        }
        if !only_stated || elements.into_iter().any(is_hypothesis) {
            let of_contracts =
                self.compositions(|part, top| !only_stated || has_hypothesis(part, top));
            topics.extend(of_contracts.into_iter().map(|it| Topic {
                is_stated: only_stated,
                via: None,
                ..it
            }));
        }
        topics
    }

    fn parts_with_requirements(self) -> Vec<ElementId> {
        let mut parts = stated_subjects(self.0);
        let requirements = self.package_members().into_iter().filter(|&it| self.is_requirement(it));
        for subject in requirements.flat_map(|it| self.with_role(it, Role::Subject)) {
            for &ty in
                self.0.details(subject).types.iter().filter(|&&it| !self.element(it).in_library)
            {
                if !parts.iter().any(|&part| {
                    self.specializes(part, ty)
                        || self.holds_any(part, |it| self.specializes(it, ty))
                }) {
                    parts.push(ty);
                }
            }
        }
        parts.retain(|&part| {
            let setup = Setup { study: Some(Study::Consistency), ..Setup::new(part) };
            self.nature(part) == Nature::Object
                && lower(self.0, &setup).map_or(true, |program| !program.properties.is_empty())
        });
        parts
    }

    fn systems_with_ports(self) -> Vec<ElementId> {
        let used = self.instantiated(&self.user_elements());
        let is_system = |&it: &ElementId| {
            self.nature(it) == Nature::Object
                && !used.contains(&it)
                && self.holds_any(it, |feature| self.element(feature).kind == Kind::Port)
        };
        self.package_members().into_iter().filter(is_system).collect()
    }
}
