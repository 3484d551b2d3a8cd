//! The instance that a question is about, its inputs, and all that runs with it.

use std::rc::Rc;

use assay_model::{Direction, ElementId, Expr, Form, Kind, Role};
use assay_report::Problem;
use rustc_hash::FxHashSet;

use super::behaviour::Cast;
use super::declared::{Declared, Nature, walk};
use super::instances::{Location, WORLD};
use super::refusal::Lowered;
use super::structure::{Given, Structure};
use super::term::Denoted;
use crate::Setup;
use crate::ir::{ObjectId, Refusal};

impl Declared<'_> {
    /// Whether a part starts this action itself. `perform a.b` only takes part in what `a` does.
    pub fn is_performed_action(self, feature: ElementId) -> bool {
        self.nature(feature) == Nature::Action && self.is_run_by_owner(feature)
    }

    pub fn is_run_by_owner(self, feature: ElementId) -> bool {
        let is_step_of_another = self
            .reference(feature)
            .and_then(|(_, reference)| reference.target())
            .is_some_and(|referred| {
                let owner = self.featuring(referred);
                owner.is_some_and(|owner| {
                    self.nature(owner).is_behaviour() || self.nature(owner).is_callable()
                })
            });
        let is_performed =
            self.lineage(feature).into_iter().any(|each| self.element(each).modifiers.is_performed);
        is_performed
            && self.nature(feature).is_behaviour()
            && !self.element(feature).modifiers.is_abstract
            && !is_step_of_another
    }
}

pub fn instantiate(structure: &mut Structure, setup: &Setup) -> Lowered<()> {
    let model = structure.model;
    let mut path: Vec<_> = setup.owners.iter().copied().chain([setup.subject]).collect();
    while let Some(owner) = model.featuring(path[0]) {
        path.insert(0, owner);
    }
    let mut instance = WORLD;
    for element in path {
        let at = structure.location(instance, element).filter(|_| {
            !model.element(element).is_definition && model.nature(element) != Nature::Scalar
        });
        instance = match at.map(|at| structure.read(at)).transpose()? {
            Some(Denoted::Instances(instances)) if !instances.is_empty() => instances[0],
            _ => structure.child(instance, element)?,
        };
    }
    structure.subject = instance;
    let place = model.place(setup.subject);
    let inputs = model.inputs(structure.declaration(instance));
    if setup.arguments.len() > inputs.len() {
        let (name, most, given) = (model.label(setup.subject), inputs.len(), setup.arguments.len());
        let message = format!("too many arguments: `{name}` takes {most}, and gets {given}");
        return Err(Refusal::invalid("too-many-arguments", message, place));
    }
    for (feature, text) in inputs.into_iter().zip(&setup.arguments) {
        give(structure, Location { instance, feature }, text)?;
    }
    for (path, text) in &setup.settings {
        for at in find(structure, path)? {
            give(structure, at, text)?;
        }
    }
    Ok(())
}

fn give(structure: &mut Structure, at: Location, text: &str) -> Lowered<()> {
    let (scope, written) = structure.typed_in(text)?;
    let given = structure.given.insert(at, Given::Written(scope, Rc::new(written)));
    let message = || format!("`{}` is given twice", structure.feature_path(at));
    given.map_or(Ok(()), |_| {
        Err(Refusal::invalid("repeated-argument", message(), structure.model.place(at.feature)))
    })
}

/// The features that a path from the subject names.
fn find(structure: &mut Structure, path: &str) -> Lowered<Vec<Location>> {
    let (scope, written) = structure.typed_in(path)?;
    let found = structure.locations(scope, &written)?;
    let is_settable = |at: &Location| {
        !structure.model.element(at.feature).is_definition
            && !structure.model.element(at.feature).in_library
    };
    match !found.is_empty() && found.iter().all(is_settable) {
        true => Ok(found),
        false => Err(Refusal::invalid(
            "not-a-feature",
            format!("`{path}` is not a feature that can be set"),
            written.place,
        )),
    }
}

/// The behaviours of the subject, of its owner, and of each part that they read, write or address.
pub fn cast(structure: &mut Structure) -> Lowered<Cast> {
    let subject = structure.subject;
    let mut casting = Casting { cast: Cast::default(), seen: FxHashSet::default(), structure };
    let structure = &mut *casting.structure;
    let (model, declaration) = (structure.model, structure.declaration(subject));
    let mut roots: Vec<_> = structure
        .instances
        .upwards(subject)
        .filter(|&each| structure.nature(each) == Nature::Object)
        .last()
        .into_iter()
        .collect();
    match structure.nature(subject) {
        Nature::Action | Nature::State => {
            casting.cast.behaviours.push(subject);
            casting.cast.members.push(subject);
        }
        Nature::Calc if model.element(declaration).kind != Kind::Verification => {
            return Ok(casting.cast);
        }
        Nature::Calc | Nature::Check => {
            for feature in model.with_role(declaration, Role::Subject) {
                roots.extend(
                    structure
                        .instances_at(Location { instance: subject, feature })
                        .unwrap_or_default(),
                );
            }
        }
        _ => {}
    }
    roots.extend(casting.structure.facts.touched.iter().copied());
    roots.into_iter().try_for_each(|root| casting.add(root))?;
    Ok(casting.cast)
}

struct Casting<'c, 'a> {
    structure: &'c mut Structure<'a>,
    cast: Cast,
    seen: FxHashSet<ObjectId>,
}

impl Casting<'_, '_> {
    fn add(&mut self, object: ObjectId) -> Lowered<()> {
        if !self.seen.insert(object) {
            return Ok(());
        }
        self.cast.members.push(object);
        let (model, declaration) = (self.structure.model, self.structure.declaration(object));
        if self.structure.nature(object).is_behaviour() {
            super::facts::intern(&mut self.cast.behaviours, object);
            return Ok(());
        }
        self.add_behaviours(object)?;
        for &feature in model.0.features(declaration) {
            let is_part = matches!(model.nature(feature), Nature::Object | Nature::Port)
                && model.direction(feature).is_none();
            if !is_part
                || model.is_reference(feature)
                || model.element(feature).modifiers.is_portion
                || !model.has_behaviour(feature)
            {
                continue;
            }
            for part in self.structure.instances_at(Location { instance: object, feature })? {
                self.add(part)?;
            }
        }
        Ok(())
    }

    fn add_behaviours(&mut self, object: ObjectId) -> Lowered<()> {
        let (model, declaration) = (self.structure.model, self.structure.declaration(object));
        let features = model.0.features(declaration);
        let subject = self.structure.subject;
        let is_subjects_own = self.structure.nature(subject).is_behaviour()
            && self.structure.instances.parent(subject) == object;
        let is_ordered = self.orders_actions(declaration)?;
        if is_ordered && !(is_subjects_own && self.structure.nature(subject) == Nature::Action) {
            self.cast.behaviours.push(object);
        }
        let exhibits = features
            .iter()
            .any(|&each| model.nature(each) == Nature::State && model.is_run_by_owner(each));
        let performed = model.performed_within(declaration);
        for &feature in features.iter().filter(|&&each| model.nature(each).is_behaviour()) {
            let (is_state, place) = (model.nature(feature) == Nature::State, model.place(feature));
            let runs = match model.is_run_by_owner(feature) {
                _ if is_ordered && !is_state => false,
                true => {
                    !self.is_run_elsewhere(feature)
                        && (object == subject || !model.is_inert(feature))
                }
                false
                    if is_subjects_own
                        || !model.is_step(feature)
                        || performed.contains(&feature)
                        || model.element(feature).modifiers.is_performed =>
                {
                    false
                }
                false if is_state && !exhibits => true,
                false => {
                    let (name, verb) =
                        (model.label(feature), if is_state { "exhibit" } else { "perform" });
                    let message =
                        format!("`{name}` does not run with its part, which does not {verb} it");
                    if is_state || model.has_statements(feature) {
                        self.structure.warn(
                            Problem::warning("not-run", message, place)
                                .with_help(format!("write `{verb}` before it")),
                        );
                    }
                    false
                }
            };
            if runs {
                for behaviour in self.structure.performances(object, feature)? {
                    self.add(behaviour)?;
                }
            }
        }
        Ok(())
    }

    /// Whether `perform a` or `exhibit s` names something that runs anyway.
    fn is_run_elsewhere(&self, feature: ElementId) -> bool {
        let model = self.structure.model;
        let referred = model.reference(feature).and_then(|(_, reference)| reference.target());
        let subject = self.structure.declaration(self.structure.subject);
        referred.is_some_and(|referred| {
            model.featuring(referred).is_some()
                && (referred == subject || model.is_run_by_owner(referred))
        })
    }

    /// Whether successions in the part order the actions that it performs.
    fn orders_actions(&self, declaration: ElementId) -> Lowered<bool> {
        let model = self.structure.model;
        let mut is_ordered = false;
        for &feature in model.features(declaration) {
            let ends = match model.form(feature).1 {
                Form::Succession { source, target, .. } => [source, target],
                Form::Transition(transition) => [&transition.source, &transition.target],
                _ => continue,
            };
            for end in ends {
                let assay_model::Endpoint::Node(end) = end else {
                    continue;
                };
                match end.target().map(|end| (model.nature(end), model.is_performed_action(end))) {
                    Some((Nature::State, _)) => {
                        return Err(Refusal::unsupported(
                            "a transition outside a state",
                            model.place(feature),
                        ));
                    }
                    Some((_, is_performed)) => is_ordered |= is_performed,
                    None => {}
                }
            }
        }
        Ok(is_ordered)
    }
}

impl Declared<'_> {
    /// Whether anything that passes the test lies in the declaration, its parts or their variants.
    pub fn holds_any(self, declaration: ElementId, test: impl Fn(ElementId) -> bool) -> bool {
        self.search(declaration, |_| true, test)
    }

    /// As `holds_any`, but not in a snapshot or a time slice, in which nothing runs.
    pub fn runs_any(self, declaration: ElementId, test: impl Fn(ElementId) -> bool) -> bool {
        self.search(declaration, |each| !self.element(each).modifiers.is_portion, test)
    }

    fn search(
        self,
        declaration: ElementId,
        enters: impl Fn(ElementId) -> bool,
        test: impl Fn(ElementId) -> bool,
    ) -> bool {
        let mut pending = vec![declaration];
        let mut seen = FxHashSet::default();
        while let Some(owner) = pending.pop() {
            let owners =
                self.ancestry(owner).into_iter().filter(|&each| !self.element(each).in_library);
            let variants = owners
                .flat_map(|each| self.0.members(each))
                .filter(|&&each| self.role(each) == Role::Variant);
            let chosen = self.value(owner).and_then(|(_, value)| value.expr.target());
            for feature in self.0.features(owner).iter().chain(variants).copied().chain(chosen) {
                if self.element(feature).in_library || !seen.insert(feature) {
                    continue;
                }
                if test(feature) {
                    return true;
                }
                let nature = self.nature(feature);
                if enters(feature)
                    && !nature.is_callable()
                    && (!self.is_reference(feature) || nature.is_behaviour())
                {
                    pending.push(feature);
                }
            }
        }
        false
    }

    /// The features that some behaviour of the model may change.
    pub fn changeable(self) -> Vec<ElementId> {
        let mut changeable = Vec::new();
        for element in self.user_elements() {
            let details = self.details(element);
            let is_written_through =
                self.direction(element).is_some_and(|direction| direction != Direction::In);
            match (&details.form, &details.value) {
                (Form::Assign { target, .. }, _) => {
                    walk(target, &mut |each| {
                        changeable.extend(each.target().filter(|&it| {
                            self.nature(it).is_value() || Some(it) == target.target()
                        }))
                    })
                }
                (Form::Connect(ends), _) if self.element(element).kind == Kind::Binding => {
                    let is_of_step = |end: &Expr| {
                        end.target()
                            .and_then(|it| self.owner(it))
                            .is_some_and(|it| self.nature(it).is_behaviour())
                    };
                    let is_shared = |end: &Expr| {
                        end.target().is_some_and(|it| {
                            self.value(it)
                                .is_none_or(|(_, value)| value.is_default || value.is_initial)
                        })
                    };
                    changeable.extend(
                        ends.iter()
                            .filter(|end| ends.iter().any(is_of_step) || is_shared(end))
                            .filter_map(Expr::target),
                    );
                }
                (_, Some(value)) if value.is_initial => changeable.push(element),
                (_, Some(value)) if is_written_through => changeable.extend(value.expr.target()),
                _ => {}
            }
        }
        changeable.into_iter().flat_map(|each| self.lineage(each)).collect()
    }

    /// Whether a part has, at any depth, an action or a state.
    fn has_behaviour(self, part: ElementId) -> bool {
        self.runs_any(part, |each| self.nature(each).is_behaviour())
    }
}
