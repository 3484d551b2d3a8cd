//! Makes a requirement and those that refine it speak of one design.

use std::rc::Rc;

use assay_model::{ElementId, Expr, ExprKind, Name, Role};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};

use super::entailment::Entailment;
use crate::Setup;
use crate::build::TRUE;
use crate::declared::{Declared, Nature};
use crate::facts::intern;
use crate::instances::{Location, WORLD};
use crate::properties::{Held, Properties};
use crate::structure::{Given, Scope, Structure};
use crate::term::Denoted;

/// What a requirement is about.
#[derive(Clone)]
enum About {
    /// Anything of the type of this subject.
    Open(Location),
    Fixed(Denoted),
    Nothing,
}

pub fn refinement(
    properties: &mut Properties,
    setup: &Setup,
    parent: ElementId,
    children: &[ElementId],
) -> Lowered<()> {
    let structure = &mut *properties.structure;
    let mut checks = Vec::new();
    for &requirement in children.iter().chain([&parent]) {
        checks.push(structure.instance_of_requirement(requirement)?);
    }
    let abouts = checks.iter().map(|&it| structure.about(it)).collect::<Lowered<Vec<_>>>()?;
    let whole = structure.common_subject(&checks, &abouts)?;
    let mut parts = Vec::new();
    for (&check, about) in checks.iter().zip(abouts) {
        parts.push(structure.align(check, about, whole.as_ref(), setup)?);
    }
    structure.share_attributes(&checks, &parts);
    let held = |&check| Held { check, applies: TRUE, is_asserted: true };
    let contracts = checks[..children.len()].iter().map(held).collect();
    let whole = whole.as_ref().and_then(only).filter(|&it| structure.nature(it) == Nature::Object);
    let whole = whole.map(|it| structure.outermost_part(it));
    Entailment { parent: checks[children.len()], contracts, whole, may_fail: false }
        .lower(properties)
}

fn only(denoted: &Denoted) -> Option<ObjectId> {
    match denoted {
        Denoted::Instances(instances) if instances.len() == 1 => Some(instances[0]),
        _ => None,
    }
}

impl Declared<'_> {
    /// Whether something so declared is of each of the model's own types that a subject has.
    fn can_be(self, declaration: ElementId, subject: ElementId) -> bool {
        let types = self.lineage(subject).into_iter().flat_map(|each| &self.0.details(each).types);
        let mut own = types.filter(|&&ty| !self.element(ty).in_library);
        own.all(|&ty| self.specializes(declaration, ty))
    }

    fn can_hold(self, declaration: ElementId, subject: ElementId) -> bool {
        self.can_be(declaration, subject)
            || self.holds_any(declaration, |it| self.can_be(it, subject))
    }
}

impl Structure<'_> {
    fn instance_of_requirement(&mut self, requirement: ElementId) -> Lowered<ObjectId> {
        let (name, place) = (self.model.label(requirement), self.model.place(requirement));
        if self.model.nature(requirement) != Nature::Check {
            let message = format!("`{name}` is no requirement, so it cannot be compared with one");
            return Err(Refusal::invalid("not-a-requirement", message, place));
        }
        if self.declaration(self.subject) == requirement {
            return Ok(self.subject);
        }
        let found =
            self.instances_of(Scope { instance: WORLD, lexical: None }, requirement, place)?;
        only(&found).ok_or_else(|| {
            Refusal::unsupported(format!("`{name}`, which is not one requirement"), place)
        })
    }

    /// A nested requirement with no subject of its own has that of the one around it.
    fn about(&mut self, check: ObjectId) -> Lowered<About> {
        let model = self.model;
        let around = self.instances.upwards(check).take_while(|&it| self.nature(it).is_callable());
        let mut open = None;
        for instance in Vec::from_iter(around) {
            if let Some(satisfier) = self.satisfier(instance)? {
                return Ok(About::Fixed(satisfier));
            }
            for feature in model.with_role(self.declaration(instance), Role::Subject).take(1) {
                let is_bound = model.value(feature).is_some()
                    || model.reference(feature).is_some()
                    || !model.details(feature).specializes.is_empty();
                if is_bound {
                    return self.read(Location { instance, feature }).map(About::Fixed);
                }
                open = Some(Location { instance, feature });
            }
        }
        Ok(match (open, self.performer(check)) {
            (Some(at), _) => About::Open(at),
            (None, Some(part)) => About::Fixed(Denoted::Instances(vec![part])),
            (None, None) => About::Nothing,
        })
    }

    /// What the model binds a subject to, or else the subject that can stand for all the others.
    fn common_subject(
        &mut self,
        checks: &[ObjectId],
        abouts: &[About],
    ) -> Lowered<Option<Denoted>> {
        let mut open = Vec::new();
        for (&check, about) in checks.iter().zip(abouts).rev() {
            match about {
                About::Fixed(denoted) => return Ok(Some(denoted.clone())),
                About::Open(at) => open.push((check != self.subject, *at)),
                About::Nothing => {}
            }
        }
        open.sort_by_key(|&(is_other, _)| is_other);
        let model = self.model;
        let holds_all =
            |host: &Location| open.iter().all(|(_, at)| model.can_hold(host.feature, at.feature));
        match (open.iter().map(|&(_, at)| at).find(holds_all), open.first()) {
            (Some(host), _) => self.read(host).map(Some),
            (None, Some(&(_, first))) => {
                let message = "the requirements have subjects of unrelated types";
                Err(Refusal::not_performed(message, model.place(first.feature)))
            }
            (None, None) => Ok(None),
        }
    }

    /// Binds an open subject, and gives the part that the requirement is then about.
    fn align(
        &mut self,
        check: ObjectId,
        about: About,
        whole: Option<&Denoted>,
        setup: &Setup,
    ) -> Lowered<Option<ObjectId>> {
        let (at, whole) = match (about, whole) {
            (About::Fixed(denoted), _) => return Ok(only(&denoted)),
            (About::Open(at), Some(whole)) => (at, whole),
            _ => {
                let part = whole.and_then(only);
                self.satisfiers.extend(part.map(|part| (check, part)));
                return Ok(part);
            }
        };
        let (model, place) = (self.model, self.model.place(at.feature));
        let Some(whole) = only(whole) else {
            // A number. It is that subject's own input, if it has been read.
            if !self.is_free(at) {
                self.given.insert(at, Given::Denoted(whole.clone()));
            }
            return Ok(None);
        };
        if self.instances.parent(whole) == at.instance && self.declaration(whole) == at.feature {
            return Ok(Some(whole));
        }
        let has_options =
            !(setup.settings.is_empty() && setup.free.is_empty() && setup.assumptions.is_empty());
        if check == self.subject && has_options {
            let construct =
                "values or assumptions for a requirement that takes its subject from another";
            return Err(Refusal::unsupported(construct, place));
        }
        let part = self.part_for(at.feature, whole)?;
        if !model.can_be(at.feature, self.declaration(part)) && part == whole {
            let narrower = model.label(self.declaration(self.instances.parent(part)));
            intern(
                &mut self.program.freedom.readings,
                format!("only for what `{narrower}` is about"),
            );
        }
        self.given.insert(at, Given::Denoted(Denoted::Instances(vec![part])));
        Ok(Some(part))
    }

    /// The whole or a part around it, or else the one part within it, that can be this subject.
    fn part_for(&mut self, subject: ElementId, whole: ObjectId) -> Lowered<ObjectId> {
        let model = self.model;
        if let Some(part) =
            self.instances.upwards(whole).find(|&it| model.can_be(self.declaration(it), subject))
        {
            return Ok(part);
        }
        match self.parts_that(self.outermost_part(whole), |it| model.can_be(it, subject))?[..] {
            [(part, TRUE)] => Ok(part),
            _ => {
                let (name, whole) = (model.label(subject), self.shown(whole));
                let message =
                    format!("the subject `{name}` could be several parts of `{whole}`, or none");
                let refusal = Refusal::not_performed(message, model.place(subject));
                Err(refusal
                    .with_help("bind the subject, or have each part satisfy its requirement"))
            }
        }
    }

    fn outermost_part(&self, part: ObjectId) -> ObjectId {
        let around =
            self.instances.upwards(part).take_while(|&it| self.nature(it) == Nature::Object);
        around.last().unwrap_or(part)
    }

    /// An attribute with no value is its namesake in another requirement about the same part.
    /// The parent comes last.
    fn share_attributes(&mut self, checks: &[ObjectId], parts: &[Option<ObjectId>]) {
        let (model, last) = (self.model, checks.len() - 1);
        let is_attribute =
            |it| model.nature(it).is_value() && model.inherited_role(it) == Role::Member;
        for (position, &instance) in checks.iter().enumerate() {
            for &feature in model.0.features(self.declaration(instance)) {
                let at = Location { instance, feature };
                if !is_attribute(feature)
                    || model.value(feature).is_some()
                    || self.given.contains_key(&at)
                {
                    continue;
                }
                let namesake = |other: usize| {
                    let found = self.location(checks[other], feature)?;
                    let is_earlier = other < position
                        && (position == last || model.value(found.feature).is_none());
                    let is_parents = other == last && model.value(found.feature).is_some();
                    (parts[other] == parts[position]
                        && is_attribute(found.feature)
                        && (is_earlier || is_parents))
                        .then_some(found)
                };
                if let Some(donor) = (0..checks.len()).find_map(namesake) {
                    self.read_from(at, donor);
                }
            }
        }
    }

    fn read_from(&mut self, at: Location, donor: Location) {
        let (model, lexical) = (self.model, Some(self.declaration(donor.instance)));
        let name = Name { target: donor.feature, qualifiers: Vec::new(), found_in: lexical };
        let name = Expr { kind: ExprKind::Name(name), place: model.place(at.feature) };
        self.given
            .insert(at, Given::Written(Scope { instance: donor.instance, lexical }, Rc::new(name)));
        if !model.specializes(self.declaration(donor.instance), self.declaration(at.instance)) {
            let reading = format!("each `{}` is one quantity", model.label(at.feature));
            intern(&mut self.program.freedom.readings, reading);
        }
    }
}
