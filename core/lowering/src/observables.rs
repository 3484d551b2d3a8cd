//! The values that a run or an outcome reports.

use assay_model::{Kind, Role};
use assay_runtime::ir::{Lowered, ObjectId, Observable, Refusal, RefusalKind};
use rustc_hash::FxHashSet;

use super::build;
use super::declared::Nature;
use super::instances::Location;
use super::structure::Structure;
use super::term::{Denoted, Term};

/// Constants beyond this many are left out. Whatever can change is always reported.
const MOST_VALUES: usize = 5_000;

impl Structure<'_> {
    pub fn observable(&mut self, name: String, term: Lowered<Term>, is_result: bool) -> Observable {
        let term = Term::deferred(term);
        let body = if is_result { term.expr } else { build::allowing_unset(term.expr) };
        Observable { read: self.function(name.clone(), body), name, ty: term.ty, is_result }
    }
}

pub fn lower(structure: &mut Structure) -> Lowered<Vec<Observable>> {
    let subject = structure.subject;
    let mut values = Values {
        structure,
        entered: FxHashSet::default(),
        listed: FxHashSet::default(),
        names: FxHashSet::default(),
        all: Vec::new(),
    };
    match values.structure.nature(subject) {
        Nature::Calc => values.results(subject)?,
        Nature::Scalar => {
            let structure = &mut *values.structure;
            let at = Location {
                instance: structure.instances.parent(subject),
                feature: structure.declaration(subject),
            };
            let value = structure.read_value(at)?;
            values.add("result".into(), Ok(value), true);
        }
        _ => values.features(subject),
    }
    values.variables(subject);
    Ok(values.all)
}

pub fn watch(structure: &mut Structure, text: &str) -> Lowered<Observable> {
    let (scope, written) = structure.typed_in(text)?;
    let term = structure.term(scope, &written)?;
    Ok(structure.observable(text.to_owned(), Ok(term), false))
}

struct Values<'v, 'a> {
    structure: &'v mut Structure<'a>,
    /// A reference can lead back to the variant that has it.
    entered: FxHashSet<ObjectId>,
    listed: FxHashSet<Location>,
    names: FxHashSet<String>,
    all: Vec<Observable>,
}

impl Values<'_, '_> {
    fn add(&mut self, name: String, term: Lowered<Term>, is_result: bool) {
        // Locals of anonymous steps can share a path.
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        let name = candidates.find(|each| self.names.insert(each.clone())).unwrap_or_default();
        self.all.push(self.structure.observable(name, term, is_result));
    }

    fn add_feature(&mut self, at: Location, is_result: bool) {
        if self.listed.insert(at) {
            let term = self.structure.read_value(at);
            if let Err(Refusal { kind: RefusalKind::Invalid, problem }) = &term {
                self.structure.warn((**problem).clone());
            }
            self.add(self.structure.feature_path(at), term, is_result);
        }
    }

    fn results(&mut self, instance: ObjectId) -> Lowered<()> {
        let (model, declaration) = (self.structure.model, self.structure.declaration(instance));
        let outputs = model.0.features(declaration).iter().copied();
        let outputs: Vec<_> = outputs
            .filter(|&each| model.is_output(each) && model.inherited_role(each) != Role::Return)
            .collect();
        let is_expected = model.states_result(declaration)
            || (outputs.is_empty() && model.element(declaration).kind == Kind::Calc);
        match self.structure.result(instance) {
            Ok(result) => self.add("result".into(), Ok(result), true),
            Err(refusal) if is_expected => return Err(refusal),
            Err(_) => {}
        }
        for feature in outputs {
            self.add_feature(Location { instance, feature }, true);
        }
        Ok(())
    }

    fn features(&mut self, instance: ObjectId) {
        if !self.entered.insert(instance) {
            return;
        }
        let model = self.structure.model;
        for &feature in model.0.features(self.structure.declaration(instance)) {
            let (at, nature) = (Location { instance, feature }, model.nature(feature));
            let is_shown = nature.is_value()
                || matches!(nature, Nature::Object | Nature::Port)
                || model.value(feature).is_some();
            if !is_shown
                || model.name(feature).is_none()
                || model.role(feature) == Role::Subject
                || self.all.len() >= MOST_VALUES
            {
                continue;
            }
            let Ok(Denoted::Instances(parts)) = self.structure.read(at) else {
                self.add_feature(at, false);
                continue;
            };
            let is_own = |structure: &Structure, part| {
                structure.instances.parent(part) == instance
                    && structure.declaration(part) == feature
            };
            if !parts.iter().all(|&part| is_own(self.structure, part)) {
                self.add_feature(at, false);
            }
            for part in parts {
                let is_chosen = model.role(self.structure.declaration(part)) == Role::Variant
                    && self.structure.instances.is_within(part, instance);
                if (is_chosen || is_own(self.structure, part))
                    && model.direction(feature).is_none_or(|_| nature == Nature::Data)
                {
                    self.features(part);
                }
            }
        }
    }

    /// What the subject's behaviours change in their steps, and in the part that performs them.
    fn variables(&mut self, subject: ObjectId) {
        let structure = &*self.structure;
        let whole = structure
            .performer(subject)
            .filter(|_| structure.nature(subject).is_behaviour())
            .unwrap_or(subject);
        let is_reported = |at: &Location| {
            structure.instances.is_within(at.instance, whole)
                && !structure.instances.in_frame(at.instance)
        };
        let mut stored: Vec<_> =
            structure.facts.stored.keys().copied().filter(is_reported).collect();
        stored.sort_by_cached_key(|&at| {
            (structure.model.place(at.feature), structure.feature_path(at))
        });
        for at in stored {
            self.add_feature(at, false);
        }
    }
}
