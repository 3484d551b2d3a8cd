//! All that runs with a subject.

use assay_model::{ElementId, Expr, Form, Kind, Role};
use assay_report::Problem;
use assay_runtime::ir::{Lowered, ObjectId, Refusal};
use rustc_hash::FxHashSet;

use super::behaviour::Cast;
use super::declared::{Nature, walk};
use super::instances::Location;
use super::structure::Structure;

/// The behaviours of the subject, of its owner, and of each part that they read, write or address.
pub fn cast(structure: &mut Structure) -> Lowered<Cast> {
    let subject = structure.subject;
    let mut casting = Casting {
        cast: Cast::default(),
        seen: FxHashSet::default(),
        shared_steps: Vec::new(),
        structure,
    };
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
            roots.insert(0, subject);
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
    casting.add_orphaned_steps()?;
    Ok(casting.cast)
}

struct Casting<'c, 'a> {
    structure: &'c mut Structure<'a>,
    cast: Cast,
    seen: FxHashSet<ObjectId>,
    /// Each `perform a.b`, with its `a`.
    shared_steps: Vec<(Location, ElementId)>,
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
            return model.check_no_active_parts(declaration);
        }
        self.add_behaviours(object)?;
        for &feature in model.0.features(declaration) {
            let is_part =
                matches!(model.nature(feature), Nature::Object | Nature::Port | Nature::Connector)
                    && model.direction(feature).is_none();
            if !is_part
                || model.is_reference(feature)
                || model.element(feature).modifiers.is_portion
                || !model.has_behaviour(feature)
            {
                continue;
            }
            for part in self.structure.running_instances(Location { instance: object, feature })? {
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
                _ if is_ordered && model.is_performed_action(feature) => false,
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
                false if is_ordered && !is_state => false,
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
            if let Some(whole) = model.whole_of(feature).filter(|_| runs) {
                self.shared_steps.push((Location { instance: object, feature }, whole));
            } else if runs {
                for behaviour in self.structure.performances(object, feature)? {
                    self.add(behaviour)?;
                }
            }
        }
        Ok(())
    }

    /// `perform a.b` is a step of `a` if that runs, and otherwise runs alone.
    fn add_orphaned_steps(&mut self) -> Lowered<()> {
        let model = self.structure.model;
        let mut running = Vec::new();
        for &member in &self.cast.members {
            let declaration = self.structure.declaration(member);
            running.extend(
                model
                    .features(declaration)
                    .iter()
                    .copied()
                    .filter(|&each| model.is_run_by_owner(each))
                    .chain([declaration]),
            );
        }
        for (at, whole) in std::mem::take(&mut self.shared_steps) {
            if !running.iter().any(|&each| model.specializes(each, whole)) {
                self.structure
                    .performances(at.instance, at.feature)?
                    .into_iter()
                    .try_for_each(|step| self.add(step))?;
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

    /// Whether a flow leads from one action of the part to another, and so orders them.
    fn joins_actions(&self, part: ElementId, flow: ElementId, ends: [&Expr; 2]) -> Lowered<bool> {
        let model = self.structure.model;
        let is_at_work = |end: &Expr| {
            let action = end.target().and_then(|end| {
                if model.nature(end) == Nature::Action { Some(end) } else { model.owner(end) }
            });
            action.is_some_and(|action| {
                model.nature(action) == Nature::Action && !model.is_inert(action)
            })
        };
        let is_own = |end: &Expr| {
            let mut is_own = false;
            walk(end, &mut |each| {
                is_own |= each
                    .target()
                    .and_then(|it| model.feature_in(part, it))
                    .is_some_and(|it| model.is_performed_action(it))
            });
            is_own
        };
        let is_addressed = |end: &Expr| {
            end.target().is_some_and(|step| matches!(model.form(step).1, Form::Send { via, to, .. } if via.is_some() || to.is_some()))
        };
        match ends.into_iter().all(is_own) {
            false if ends.into_iter().all(is_at_work) && !is_addressed(ends[0]) => {
                let refusal = Refusal::unsupported(
                    "a flow or a message between the actions of two parts",
                    model.place(flow),
                );
                Err(refusal.with_help("send through a port, or to the other part"))
            }
            is_own => Ok(is_own),
        }
    }

    /// Whether successions or flows in the part order the actions that it performs.
    fn orders_actions(&self, declaration: ElementId) -> Lowered<bool> {
        let model = self.structure.model;
        let mut is_ordered = false;
        for &feature in model.features(declaration) {
            let ends = match model.form(feature).1 {
                Form::Succession { source, target, .. } => [source, target],
                Form::Transition(transition) => [&transition.source, &transition.target],
                Form::Flow { from: Some(from), to: Some(to), .. } => {
                    is_ordered |= self.joins_actions(declaration, feature, [from, to])?;
                    continue;
                }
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
