//! Finds the instance in which a resolved name is to be read.

use assay_model::{Direction, ElementId, Expr, ExprKind, Kind, Name, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};

use super::Structure;
use crate::declared::Nature;
use crate::instances::{Location, WORLD};
use crate::term::Denoted;

/// Where an expression is read: the declaration whose body holds it, and an instance of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub instance: ObjectId,
    pub lexical: Option<ElementId>,
}

impl Structure<'_> {
    /// The scope of what `declaration`, a feature of the instance, says.
    pub fn scope(&self, instance: ObjectId, declaration: ElementId) -> Scope {
        Scope { instance, lexical: self.model.featuring(declaration) }
    }

    pub(super) fn name(&mut self, scope: Scope, name: &Name, place: Place) -> Lowered<Denoted> {
        let is_own_unit = || {
            self.model.featuring(name.target).is_none()
                && !self.model.details(name.target).types.is_empty()
                && self.model.is_unit(name.target)
        };
        if (self.model.element(name.target).in_library || is_own_unit())
            && let Some(special) = self.library_name(scope, name, place)?
        {
            return Ok(special);
        }
        if let Some(outer) = self.outer_namesake(scope, name, place) {
            return self.read(outer);
        }
        let holder = self.holder(scope, name, place)?;
        self.warn_of_definition_value(scope, name, &holder, place);
        self.member(holder, name.target, place)
    }

    /// In `calc p : P { in n = m; in m = n; }` the names would mean each other, so they are read outside.
    fn outer_namesake(&mut self, scope: Scope, name: &Name, place: Place) -> Option<Location> {
        let (model, usage) = (self.model, scope.lexical?);
        let is_argument = |each| {
            model.owner(each) == Some(usage) && model.element(each).direction == Some(Direction::In)
        };
        if !is_argument(name.target) || model.element(usage).is_definition {
            return None;
        }
        let next = |&each: &ElementId| {
            model.details(each).value.as_ref()?.expr.target().filter(|&named| is_argument(named))
        };
        let mut named =
            std::iter::successors(next(&name.target), next).take(model.members(usage).len());
        named.find(|&each| each == name.target)?;
        let instance = self.instances.parent(scope.instance);
        let feature = model
            .member(self.declaration(instance), model.name(name.target)?)
            .filter(|_| instance != WORLD)?;
        let message = format!(
            "`{}` would depend on itself here, and is read as the outer one",
            model.label(feature)
        );
        let help = format!("write `{}`", model.qualified_name(feature));
        self.warn(Problem::lenient("outer-name", message, place).with_help(help));
        Some(Location { instance, feature })
    }

    /// What has the named feature.
    pub(super) fn holder(&mut self, scope: Scope, name: &Name, place: Place) -> Lowered<Denoted> {
        let target = name.target;
        let has_target = |&owner: &ElementId| {
            self.model.element(owner).kind != Kind::Package
                && (self.model.feature_in(owner, target).is_some()
                    || self.model.owner(target) == Some(owner))
        };
        let named = name.qualifiers.last().copied().or(name.found_in);
        let mut owner = named.filter(has_target).or(self.model.featuring(target));
        // A variant stands beside its variation, whose own value it may be.
        if self.model.role(target) == Role::Variant {
            let variation = owner.filter(|&owner| !self.model.element(owner).is_definition);
            owner = variation.and_then(|variation| self.model.featuring(variation));
        }
        let Some(owner) = owner else {
            return Ok(Denoted::Instances(vec![WORLD]));
        };
        if let Some(subject) = self.subject_of_type(scope, owner, target) {
            return self.read(subject);
        }
        Ok(match self.instances_of(scope, owner, place)? {
            Denoted::Instances(holders) if holders.len() == 1 => {
                Denoted::Instances(vec![self.during(scope, name, holders[0])])
            }
            holders => holders,
        })
    }

    /// In a requirement or a case about a `Tank`, `Tank::level` is that of its subject.
    fn subject_of_type(
        &self,
        scope: Scope,
        definition: ElementId,
        target: ElementId,
    ) -> Option<Location> {
        let model = self.model;
        let is_feature_of_type = model.element(definition).is_definition
            && model.nature(definition) == Nature::Object
            && !model.element(definition).in_library
            && !model.element(target).is_definition;
        if !is_feature_of_type || self.nearest_owner(scope.instance, definition).is_some() {
            return None;
        }
        let around = self.instances.upwards(scope.instance);
        around.take_while(|&it| self.nature(it).is_callable()).find_map(|instance| {
            let mut subjects = model.with_role(self.declaration(instance), Role::Subject);
            let feature = subjects.find(|&it| model.specializes(it, definition))?;
            Some(Location { instance, feature })
        })
    }

    /// The instance of `owner` that encloses the scope, or failing that the one that its name stands for.
    pub fn instances_of(
        &mut self,
        scope: Scope,
        owner: ElementId,
        place: Place,
    ) -> Lowered<Denoted> {
        let enclosing = (self.lexically_enclosing(scope, owner))
            .or_else(|| self.nearest(scope.instance, owner));
        if let Some(instance) = enclosing {
            return Ok(Denoted::Instances(vec![instance]));
        }
        let holder = match self.model.featuring(owner) {
            Some(outer) => self.nested(place, |this| this.instances_of(scope, outer, place))?,
            None => Denoted::Instances(vec![WORLD]),
        };
        self.member(holder, owner, place)
    }

    /// Walks out through declarations and instances in step. So in `calc f : F { in n = n; }`, inside
    /// `F` itself, the second `n` is the outer one.
    fn lexically_enclosing(&mut self, scope: Scope, wanted: ElementId) -> Option<ObjectId> {
        let (mut instance, mut lexical) = (scope.instance, scope.lexical?);
        while lexical != wanted {
            lexical = self.model.featuring(lexical)?;
            let outer = self.outer(instance, lexical);
            if lexical == wanted {
                return outer;
            }
            instance = outer.unwrap_or(instance);
        }
        Some(instance)
    }

    fn outer(&mut self, instance: ObjectId, declaration: ElementId) -> Option<ObjectId> {
        let referred = self.referred_owner(instance);
        (referred.and_then(|owner| self.nearest_owner(owner, declaration)))
            .or_else(|| self.nearest(self.instances.parent(instance), declaration))
    }

    fn nearest(&mut self, instance: ObjectId, declaration: ElementId) -> Option<ObjectId> {
        self.nearest_owner(instance, declaration).or_else(|| {
            let owners: Vec<_> = self.instances.upwards(instance).collect();
            owners.into_iter().find_map(|each| {
                let referred = self.referred_owner(each)?;
                self.nearest_owner(referred, declaration)
            })
        })
    }

    fn nearest_owner(&self, instance: ObjectId, declaration: ElementId) -> Option<ObjectId> {
        (self.instances.upwards(instance))
            .find(|&each| self.model.specializes(self.declaration(each), declaration))
    }

    /// The `robot` of `perform robot.move`, whose features the body of `move` means.
    pub fn referred_owner(&mut self, instance: ObjectId) -> Option<ObjectId> {
        if instance == WORLD {
            return None;
        }
        let (declaration, reference) = self.model.reference(self.declaration(instance))?;
        let ExprKind::Member(owner, _) = &reference.kind else {
            return None;
        };
        let scope = self.scope(self.instances.parent(instance), declaration);
        self.one_instance(scope, owner).ok()
    }

    /// The feature of the instance that a name for `feature` means, if it has one.
    pub fn location(&self, instance: ObjectId, feature: ElementId) -> Option<Location> {
        let declaration = self.declaration(instance);
        let own = match instance {
            WORLD => Some(feature),
            _ => (self.model.counterpart(declaration, feature))
                .or_else(|| self.model.member(declaration, self.model.name(feature)?)),
        };
        let is_no_nearer =
            |at: &Location| own.is_none_or(|it| self.model.specializes(at.feature, it));
        (self.location_during(instance, feature).filter(is_no_nearer))
            .or(own.map(|feature| Location { instance, feature }))
    }

    /// The features that a name or a chain stands for, without reading them.
    pub fn locations(&mut self, scope: Scope, expr: &Expr) -> Lowered<Vec<Location>> {
        let (holder, feature) = self.split(scope, expr)?;
        match holder {
            Denoted::Instances(instances) => Ok((instances.into_iter())
                .filter_map(|instance| self.location(instance, feature))
                .collect()),
            Denoted::Value(_) => Ok(Vec::new()),
        }
    }

    /// The last feature of a name or chain, and what has it.
    pub(super) fn split(&mut self, scope: Scope, expr: &Expr) -> Lowered<(Denoted, ElementId)> {
        match &expr.kind {
            ExprKind::Name(name) => Ok((self.holder(scope, name, expr.place)?, name.target)),
            ExprKind::Member(holder, feature) => Ok((self.denote(scope, holder)?, *feature)),
            ExprKind::Invalid => Err(self.model.unreadable(expr.place)),
            _ => {
                let message =
                    format!("`{}` does not name a feature", self.model.excerpt(expr.place));
                Err(Refusal::invalid("not-a-feature", message, expr.place))
            }
        }
    }

    pub fn instances(&mut self, scope: Scope, expr: &Expr) -> Lowered<Vec<ObjectId>> {
        match self.denote(scope, expr)? {
            Denoted::Instances(instances) => Ok(instances),
            Denoted::Value(term) => Err(self.not_fixed(&term.expr, expr.place)),
        }
    }

    pub fn one_instance(&mut self, scope: Scope, expr: &Expr) -> Lowered<ObjectId> {
        match self.instances(scope, expr)?[..] {
            [instance] => Ok(instance),
            ref several => {
                let (text, count) = (self.model.excerpt(expr.place), several.len());
                let construct =
                    format!("`{text}` here: it stands for {count} things, and one is needed");
                Err(Refusal::unsupported(construct, expr.place))
            }
        }
    }

    /// Why something that lowering must know is not known.
    pub fn not_fixed(&self, lowered: &assay_runtime::ir::Expr, place: Place) -> Refusal {
        match lowered {
            assay_runtime::ir::Expr::Fail(fault) => {
                Refusal::needs_input(fault.message.clone(), place)
            }
            _ => {
                let text = self.model.excerpt(place);
                Refusal::unsupported(
                    format!("`{text}` here: it must be known before the run"),
                    place,
                )
            }
        }
    }

    fn library_name(
        &mut self,
        scope: Scope,
        name: &Name,
        place: Place,
    ) -> Lowered<Option<Denoted>> {
        let target = name.target;
        let own = name.found_in.and_then(|owner| self.lexically_enclosing(scope, owner));
        let outermost_behaviour = || {
            let owners = self.instances.upwards(scope.instance);
            owners.filter(|&each| self.nature(each) != Nature::Inert).last()
        };
        let instance = match self.model.name(target) {
            // In a constraint it is what the constraint is about, as no one means the constraint itself.
            Some("self") => own.and_then(|own| {
                self.instances.upwards(own).find(|&each| self.nature(each) != Nature::Check)
            }),
            Some("this") => self.performer(scope.instance).or_else(outermost_behaviour),
            Some("that") => own.map(|own| self.instances.parent(own)),
            _ => return Ok(self.library_constant(target, place)?.map(Denoted::Value)),
        };
        match instance.filter(|&instance| instance != WORLD) {
            Some(instance) => self.itself(instance).map(Some),
            None => {
                let message = format!("`{}` stands for nothing here", self.model.label(target));
                Err(Refusal::invalid("no-context", message, place))
            }
        }
    }
}
