//! The properties of a subject: those that the model attaches to it, or those that a question names.

mod clauses;
mod fairness;
mod formulas;
mod held;
mod patterns;
mod quantifiers;
mod within;
mod wording;

use std::collections::BTreeSet;

use assay_model::{ElementId, Form, Kind, Role};
use assay_report::temporal::PropertyPattern;
use rustc_hash::FxHashSet;

pub use self::fairness::assume_fairness;
pub use self::held::Held;

use assay_runtime::ir::{Expr, Lowered, ObjectId, Property, Refusal};

use super::behaviour::{Activity, Cast};
use super::build::TRUE;
use super::declared::{Declared, Nature};
use super::instances::{Location, WORLD};
use super::structure::{Scope, Structure};
use super::term::Denoted;

/// A property before it is lowered.
#[derive(Clone)]
struct Candidate {
    name: String,
    declaration: ElementId,
    is_asserted: bool,
    kind: Sort,
}

#[derive(Clone)]
enum Sort {
    /// A constraint or requirement, and when the step or state that holds it is under way.
    Check(ObjectId, Expr),
    /// That a verification case passes.
    Verdict(ObjectId),
    /// An annotation, and what carries it.
    Pattern(ObjectId, Box<PropertyPattern>),
    Refused(Refusal),
}

pub struct Properties<'p, 'a> {
    pub structure: &'p mut Structure<'a>,
    pub cast: &'p Cast,
    pub activity: &'p Activity,
}

impl Properties<'_, '_> {
    pub fn lower(mut self, asked: &[String]) -> Lowered<Vec<Property>> {
        let attached = self.attached();
        if asked.is_empty() {
            return Ok(attached.into_iter().map(|each| self.property(each)).collect());
        }
        let mut properties = Vec::new();
        for text in asked {
            let candidates = self.named(text, &attached)?;
            if candidates.is_empty() {
                properties.push(self.expression(text)?);
            }
            properties.extend(
                candidates
                    .into_iter()
                    .map(|each| self.property(Candidate { is_asserted: true, ..each })),
            );
        }
        Ok(properties)
    }

    fn attached(&mut self) -> Vec<Candidate> {
        let subject = self.structure.subject;
        let mut found = Vec::new();
        match self.structure.nature(subject) {
            Nature::Check => {
                let is_asserted =
                    self.structure.model.is_asserted(self.structure.declaration(subject));
                found.push(self.candidate(subject, is_asserted, TRUE));
            }
            nature => {
                self.within(subject, TRUE, &mut found);
                let performer = self.structure.performer(subject).filter(|_| nature.is_behaviour());
                if let Some(performer) = performer {
                    self.own(performer, &TRUE, &mut found);
                }
                for about in [Some(subject), performer].into_iter().flatten() {
                    self.satisfied(about, &mut found);
                }
                self.fitting(subject, &mut found);
                self.disturbed(&mut found);
            }
        }
        found.extend(self.annotations_of_checks(&found));
        let mut names = FxHashSet::default();
        for each in &mut found {
            let numbered = (2..).map(|number| format!("{} ({number})", each.name));
            let name = std::iter::once(each.name.clone())
                .chain(numbered)
                .find(|name| names.insert(name.clone()));
            each.name = name.unwrap_or_default();
        }
        found
    }

    fn candidate(&self, check: ObjectId, is_asserted: bool, applies: Expr) -> Candidate {
        let structure = &*self.structure;
        let (model, declaration) = (structure.model, structure.declaration(check));
        let holder = structure.instances.parent(check);
        let is_of_literal = holder != WORLD
            && holder != structure.subject
            && model.is_enumerated(structure.declaration(holder));
        let owner = if is_of_literal { structure.shown(holder) } else { structure.path(holder) };
        let is_nested = (is_of_literal || structure.instances.is_within(check, structure.subject))
            && check != structure.subject
            && !owner.is_empty();
        let name = match (model.element(declaration).declared_name.is_some(), is_nested) {
            (true, false) => model.qualified_name(declaration),
            (true, true) => format!("{owner}.{}", model.label(declaration)),
            (false, false) => self
                .satisfied_by_subject(declaration)
                .unwrap_or_else(|| model.statement_of(declaration)),
            (false, true) => format!("{owner}: {}", model.statement_of(declaration)),
        };
        Candidate { name, declaration, is_asserted, kind: Sort::Check(check, applies) }
    }

    /// The name of the requirement in `satisfy r by s`, where `s` is the subject.
    fn satisfied_by_subject(&self, satisfy: ElementId) -> Option<String> {
        let (model, details) = (self.structure.model, self.structure.model.details(satisfy));
        let Form::Satisfy { by } = &details.form else { return None };
        let is_subject = by.as_ref().is_none_or(|by| {
            by.target() == Some(self.structure.declaration(self.structure.subject))
        });
        let requirement = details.references.as_ref()?.target()?;
        (is_subject && !model.element(satisfy).modifiers.is_negated)
            .then(|| model.qualified_name(requirement))
    }

    fn refused(&self, declaration: ElementId, refusal: Refusal) -> Candidate {
        let name = self.structure.model.qualified_name(declaration);
        Candidate { name, declaration, is_asserted: true, kind: Sort::Refused(refusal) }
    }

    fn verification(&mut self, case: ObjectId, found: &mut Vec<Candidate>) {
        let (model, declaration) = (self.structure.model, self.structure.declaration(case));
        if model.states_result(declaration) {
            let name = format!("{} passes", model.qualified_name(declaration));
            found.push(Candidate {
                name,
                declaration,
                is_asserted: true,
                kind: Sort::Verdict(case),
            });
        }
        for verify in
            model.package_members().into_iter().filter(|&each| model.role(each) == Role::Verify)
        {
            if model.satisfier_of(verify) != Some(declaration) {
                continue;
            }
            let subject = model.with_role(declaration, Role::Subject).next();
            let subjects = subject.map_or(Ok(vec![case]), |feature| {
                self.structure.instances_at(Location { instance: case, feature })
            });
            match subjects.and_then(|subjects| Ok((self.structure.child(WORLD, verify)?, subjects)))
            {
                Ok((check, subjects)) => {
                    self.structure
                        .satisfiers
                        .extend(subjects.first().map(|&subject| (check, subject)));
                    found.push(self.candidate(check, true, TRUE));
                }
                Err(refusal) => found.push(self.refused(verify, refusal)),
            }
        }
    }

    /// What is asserted of the other parts that the system writes to.
    fn disturbed(&mut self, found: &mut Vec<Candidate>) {
        let instances = &*self.structure.instances;
        let written: BTreeSet<_> =
            self.structure.facts.assigned.iter().map(|at| instances.root(at.instance)).collect();
        let own = instances.root(self.structure.subject);
        let mut theirs = Vec::new();
        for part in written {
            if part != own && self.structure.nature(part) == Nature::Object {
                self.within(part, TRUE, &mut theirs);
                self.satisfied(part, &mut theirs);
            }
        }
        found.extend(theirs.into_iter().filter(|each| each.is_asserted));
    }

    /// What the model says elsewhere that this instance, or a part of it, satisfies.
    fn satisfied(&mut self, about: ObjectId, found: &mut Vec<Candidate>) {
        let model = self.structure.model;
        let root = self.structure.declaration(self.structure.instances.root(about));
        for satisfy in
            model.satisfactions().into_iter().filter(|&each| model.satisfier_of(each) == Some(root))
        {
            let checks = self.structure.instances_of(
                Scope { instance: WORLD, lexical: None },
                satisfy,
                model.place(satisfy),
            );
            let checks = match checks {
                Ok(Denoted::Instances(checks)) => checks,
                Ok(_) => Vec::new(),
                Err(refusal) => {
                    found.push(self.refused(satisfy, refusal));
                    continue;
                }
            };
            for check in checks {
                let is_listed = found
                    .iter()
                    .any(|each| matches!(each.kind, Sort::Check(listed, _) if listed == check));
                let satisfiers = self.structure.satisfier(check).ok().flatten();
                let is_about = |by: &ObjectId| self.structure.instances.is_within(*by, about);
                let is_other =
                    matches!(&satisfiers, Some(Denoted::Instances(by)) if !by.iter().any(is_about));
                if !is_listed && !is_other {
                    found.push(self.candidate(check, true, TRUE));
                }
            }
        }
    }

    /// The requirements whose subject has the subject's type. The model does not say that they hold.
    fn fitting(&mut self, subject: ObjectId, found: &mut Vec<Candidate>) {
        let (model, declaration) = (self.structure.model, self.structure.declaration(subject));
        let fits = |&each: &ElementId| {
            let is_free = model.element(each).kind == Kind::Requirement
                && !model.is_asserted(each)
                && model.role(each) == Role::Member;
            is_free
                && model.with_role(each, Role::Subject).next().is_some()
                && model.suits(each, declaration)
                && model.is_formal(each)
        };
        let requirements: Vec<_> = model.package_members().into_iter().filter(fits).collect();
        let others: Vec<_> =
            found.iter().map(|each| each.declaration).chain(requirements.iter().copied()).collect();
        for &requirement in &requirements {
            if !others
                .iter()
                .any(|&other| other != requirement && model.specializes(other, requirement))
            {
                found.push(
                    self.applied(requirement, false)
                        .unwrap_or_else(|refusal| self.refused(requirement, refusal)),
                );
            }
        }
    }

    /// A constraint or requirement from elsewhere, judged on the subject.
    fn applied(&mut self, declaration: ElementId, is_asserted: bool) -> Lowered<Candidate> {
        let structure = &mut *self.structure;
        let (model, subject) = (structure.model, structure.subject);
        let scope = Scope { instance: subject, lexical: Some(structure.declaration(subject)) };
        let check = match structure.instances_of(scope, declaration, model.place(declaration))? {
            Denoted::Instances(checks) if checks.len() == 1 => checks[0],
            _ => {
                return Err(Refusal::unsupported(
                    "a property that stands for several, or none",
                    model.place(declaration),
                ));
            }
        };
        let has_subject = model.with_role(declaration, Role::Subject).next();
        if has_subject.is_none_or(|own| model.value(own).is_none())
            && !matches!(model.form(declaration).1, Form::Satisfy { .. })
        {
            let suited = structure
                .instances
                .upwards(subject)
                .find(|&each| model.suits(declaration, structure.declaration(each)));
            let names = (model.label(declaration), model.label(structure.declaration(subject)));
            let message =
                format!("the subject of `{}` is not of the type of `{}`", names.0, names.1);
            let satisfier = suited.ok_or_else(|| {
                Refusal::invalid("subject-mismatch", message, model.place(declaration))
            })?;
            structure.satisfiers.insert(check, satisfier);
            if has_subject.is_none() {
                self.check_binds(declaration, satisfier)?;
            }
        }
        Ok(self.candidate(check, is_asserted, TRUE))
    }

    /// A requirement with no subject must share a name with what it is judged on.
    fn check_binds(&self, requirement: ElementId, satisfier: ObjectId) -> Lowered<()> {
        let (structure, model) = (&*self.structure, self.structure.model);
        let is_open =
            |&&each: &&ElementId| model.nature(each).is_value() && model.value(each).is_none();
        let open: Vec<_> = model
            .0
            .features(requirement)
            .iter()
            .filter(is_open)
            .map(|&each| model.label(each))
            .collect();
        let binds = |name: &String| {
            structure
                .instances
                .upwards(satisfier)
                .any(|each| model.member(structure.declaration(each), name).is_some())
        };
        if open.is_empty() || open.iter().any(binds) {
            return Ok(());
        }
        let (name, subject) = (model.label(requirement), structure.shown(satisfier));
        let message = format!(
            "`{name}` says nothing about `{subject}`, which has no feature named `{}`",
            open.join("` or `")
        );
        Err(Refusal::invalid("unbound-requirement", message, model.place(requirement)))
    }

    /// No candidates mean that the text is an expression.
    fn named(&mut self, text: &str, attached: &[Candidate]) -> Lowered<Vec<Candidate>> {
        let model = self.structure.model;
        let exact =
            |each: &Candidate| each.name == text || model.statement_of(each.declaration) == text;
        let by_tail = |each: &Candidate| {
            [".", "::"].iter().any(|mark| each.name.ends_with(&format!("{mark}{text}")))
        };
        let element = model.find(text).ok().filter(|&each| model.nature(each) == Nature::Check);
        let by_element = |each: &Candidate| {
            let is_denied = model.is_denied(each.declaration);
            element.is_some_and(|element| {
                element == each.declaration
                    || (!is_denied && model.specializes(each.declaration, element))
            })
        };
        let tests: [&dyn Fn(&Candidate) -> bool; 3] = [&exact, &by_tail, &by_element];
        for test in tests {
            let matching: Vec<_> = attached.iter().filter(|each| test(each)).cloned().collect();
            if !matching.is_empty() {
                return Ok(matching);
            }
        }
        Ok(element.map(|element| self.applied(element, true)).transpose()?.into_iter().collect())
    }
}

impl Declared<'_> {
    /// An anonymous constraint or `satisfy`, in the model's words.
    fn statement_of(self, declaration: ElementId) -> String {
        let text = self.excerpt(self.element(declaration).place);
        match self.role(declaration) {
            Role::Objective => format!(
                "objective of {}",
                self.owner(declaration).map_or(text, |case| self.qualified_name(case))
            ),
            _ if self.details(declaration).result.is_some() => text,
            _ => text
                .split('{')
                .next()
                .unwrap_or_default()
                .trim()
                .trim_start_matches("assert ")
                .to_owned(),
        }
    }
}
