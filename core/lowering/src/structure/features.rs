//! The value of a feature of an instance.

use assay_model::{Direction, ElementId, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{Expr, Lowered, ObjectId, Refusal, Stmt};

use super::{Frame, Given, Structure};
use crate::build;
use crate::declared::Nature;
use crate::instances::{Location, WORLD};
use crate::term::{Denoted, Term};

impl<'a> Structure<'a> {
    pub fn read(&mut self, at: Location) -> Lowered<Denoted> {
        if self.model.role(at.feature) == Role::Payload {
            self.facts.read_payloads.insert(at);
            if let Some(payload) = self.payloads.get(&at) {
                return Ok(Denoted::Value(payload.clone()));
            }
            self.facts.kept_payloads.insert(at);
        }
        let place = self.model.place(at.feature);
        match self.read.get(&at) {
            Some(Some(known)) => return known.clone(),
            Some(None) => {
                let message = format!("the value of `{}` depends on itself", self.feature_path(at));
                return Err(Refusal::invalid("circular-value", message, place));
            }
            None => self.read.insert(at, None),
        };
        let denoted = self.nested(place, |this| this.evaluate(at));
        self.read.insert(at, Some(denoted.clone()));
        denoted
    }

    pub fn read_value(&mut self, at: Location) -> Lowered<Term> {
        let denoted = self.read(at)?;
        self.value_of(denoted, self.model.place(at.feature))
    }

    fn evaluate(&mut self, at: Location) -> Lowered<Denoted> {
        self.check_sound(at.feature)?;
        if let Some((written, refusal)) = &self.withheld
            && self.model.lineage(at.feature).iter().any(|each| written.contains(each))
        {
            return Err(refusal.clone());
        }
        if self.model.is_self(at.feature) {
            return self.itself(at.instance);
        }
        self.touch(at.instance);
        self.inherit_setting(at);
        if let Some(performed) = self.in_performance(at)? {
            return self.read(performed);
        }
        if let Some(computed) = self.computed_by_statements(at)? {
            return Ok(computed.into());
        }
        let shared = self.representative(at)?;
        if shared != at {
            return match self.read(shared)? {
                Denoted::Value(term) => {
                    Ok(self.conform_value(at, term, self.model.place(at.feature))?.into())
                }
                instances => {
                    self.warn_of_foreign_part(at, &instances);
                    let place = self.model.place(at.feature);
                    self.check_literals(at, &instances, place).map(|()| instances)
                }
            };
        }
        if let Some(foundation) = self.foundation_feature(at) {
            return foundation;
        }
        let is_first = self.freeing.is_before_start && !self.instances.in_frame(at.instance);
        if self.facts.stored.contains_key(&at) && !is_first {
            return self.read_stored(at).map(Denoted::Value);
        }
        let term = match self.declared_value(at)? {
            Denoted::Value(term) => term,
            Denoted::Instances(values) if self.is_copy(at, &values)? => {
                self.value_of(Denoted::Instances(values), self.model.place(at.feature))?
            }
            instances => return Ok(instances),
        };
        if self.is_taken_once(at)? && self.reads_state(&term.expr) {
            self.facts.stored.insert(at, term.weak_type());
        }
        Ok(Denoted::Value(self.share(at, term)))
    }

    /// What `self` means in an instance. A number has an instance only to hold its constraints.
    pub(super) fn itself(&mut self, instance: ObjectId) -> Lowered<Denoted> {
        let (feature, owner) = (self.declaration(instance), self.instances.parent(instance));
        match self.nature(instance) == Nature::Scalar && !self.model.element(feature).is_definition
        {
            true => self.read(Location { instance: owner, feature }),
            false => Ok(Denoted::Instances(vec![instance])),
        }
    }

    /// Counts the outermost part around the instance into the system.
    pub fn touch(&mut self, instance: ObjectId) {
        let root = self.instances.root(instance);
        if self.nature(root) == Nature::Object
            && !self.model.element(self.declaration(root)).is_definition
        {
            self.facts.touched.insert(root);
        }
    }

    /// An initial value, or a parameter of a step, is taken at one moment. Any other follows its sources.
    fn is_taken_once(&mut self, at: Location) -> Lowered<bool> {
        let is_initial = self.written_value(at)?.is_some_and(|value| value.is_initial)
            && self.flow_source(at)?.is_none();
        let is_pin = || {
            let is_of_action =
                self.step_of(at.instance).is_some_and(|step| self.nature(step) == Nature::Action);
            is_of_action
                && self.model.direction(at.feature).is_some()
                && self.parameter_target(at).is_none()
        };
        Ok(!self.instances.in_frame(at.instance) && (is_initial || is_pin()))
    }

    /// Whether the feature takes a structured value in which something changes, and is not to share it.
    fn is_copy(&mut self, at: Location, values: &[ObjectId]) -> Lowered<bool> {
        let changes = |&value: &ObjectId| {
            self.nature(value) == Nature::Data
                && !self.is_own_part(value, at)
                && self.facts.stored.keys().any(|it| self.instances.is_within(it.instance, value))
        };
        let is_argument = self.nature(at.instance).is_behaviour()
            && self.model.direction(at.feature) == Some(Direction::In);
        Ok(values.iter().any(changes) && (is_argument || self.is_taken_once(at)?))
    }

    /// The feature that an `out` or `inout` parameter is bound to, and so stands for.
    pub(super) fn parameter_target(
        &self,
        at: Location,
    ) -> Option<(ElementId, &'a assay_model::Expr)> {
        let is_written =
            matches!(self.model.direction(at.feature), Some(Direction::Out | Direction::InOut));
        let (declaration, value) = self.model.value(at.feature).filter(|_| is_written)?;
        let target = value.expr.target()?;
        let is_own = self.model.feature_in(self.declaration(at.instance), target).is_some();
        let is_outer = !is_own
            && !self.model.element(target).in_library
            && self.model.role(target) != Role::Variant;
        (is_outer && !value.is_initial && !value.is_default).then_some((declaration, &value.expr))
    }

    /// Makes a derived value cheap to mention: a function of the state, or a local of the call.
    fn share(&mut self, at: Location, term: Term) -> Term {
        let home =
            (self.instances.upwards(at.instance)).find(|each| self.frames.contains_key(each));
        let is_in_order = home.is_some_and(|home| matches!(self.frames[&home], Frame::Eager(_)));
        let may_change = is_in_order && !matches!(term.expr, Expr::Const(_) | Expr::Fail(_));
        // A loop's variable has a value only inside the loop.
        if (build::is_atom(&term.expr) && !may_change)
            || self.is_repeated_choice(at)
            || self.model.role(at.feature) == Role::LoopVariable
        {
            return term;
        }
        let Some(home) = home else {
            let function = self.function(self.feature_path(at), term.expr);
            let expr = Expr::Call(function, Vec::new(), self.model.place(at.feature));
            return Term { expr, ty: term.ty };
        };
        let local = self.local();
        match self.frames.get_mut(&home) {
            Some(Frame::Lazy) => self.program.locals[local.index()].definition = Some(term.expr),
            Some(Frame::Eager(statements)) => statements.push(Stmt::SetLocal(local, term.expr)),
            _ => return term,
        }
        Term { expr: Expr::Local(local), ty: term.ty }
    }

    /// What the feature holds before anything assigns to it.
    pub(super) fn declared_value(&mut self, at: Location) -> Lowered<Denoted> {
        if let Some(input) = self.free_value(at)? {
            return Ok(input);
        }
        let value = match self.stated_value(at)? {
            Some((denoted, place)) => {
                self.note_value(at, place);
                self.conform(at, denoted, place)?
            }
            None => self.implied_value(at)?,
        };
        self.warn_of_foreign_part(at, &value);
        Ok(value)
    }

    fn stated_value(&mut self, at: Location) -> Lowered<Option<(Denoted, Place)>> {
        let own_place = self.model.place(at.feature);
        match self.given.get(&at).cloned() {
            Some(Given::Denoted(denoted)) => return Ok(Some((denoted, own_place))),
            Some(Given::Written(scope, expr)) => {
                return Ok(Some((self.denote(scope, &expr)?, expr.place)));
            }
            None => {}
        }
        if let Some(satisfier) = self.stated_satisfier(at)? {
            return Ok(Some((satisfier, own_place)));
        }
        if let Some(source) = self.overriding_flow(at)? {
            return Ok(Some(source));
        }
        if let Some((scope, value)) = self.redefining_chain(at)? {
            return Ok(Some((self.denote(scope, &value.expr)?, value.expr.place)));
        }
        let Some((declaration, value)) = self.model.value(at.feature) else {
            return Ok(None);
        };
        self.check_one_value(at, declaration)?;
        self.warn_of_rebinding(declaration);
        self.check_body_is_idle(declaration, own_place)?;
        let denoted = self.denote(self.scope(at.instance, declaration), &value.expr)?;
        Ok(Some((self.own_copy_of_variant(at, denoted)?, value.expr.place)))
    }

    /// A feature that stands for something else has no features of its own to give values to.
    pub(super) fn check_body_is_idle(&self, declaration: ElementId, place: Place) -> Lowered<()> {
        let construct = "a feature with both a value and a body that gives values";
        match self.model.body_gives_values(declaration)
            && !self.model.nature(declaration).is_callable()
        {
            true => Err(Refusal::unsupported(construct, place)),
            false => Ok(()),
        }
    }

    fn warn_of_rebinding(&mut self, declaration: ElementId) {
        let model = self.model;
        let is_bound = |&each: &ElementId| {
            !model.element(each).in_library
                && model
                    .details(each)
                    .value
                    .as_ref()
                    .is_some_and(|value| !value.is_default && !value.is_initial)
        };
        if let Some(general) = model.lineage(declaration).into_iter().skip(1).find(is_bound) {
            let message = format!(
                "`{}` is bound with `=`, and is given another value here",
                model.qualified_name(general)
            );
            let problem = Problem::lenient("rebound-value", message, model.place(declaration));
            self.warn(problem.with_help("write `default` for a value that may be replaced"));
        }
    }

    /// Two parts that choose the same variant of a definition are still two parts.
    pub(super) fn own_copy_of_variant(
        &mut self,
        at: Location,
        denoted: Denoted,
    ) -> Lowered<Denoted> {
        let Denoted::Instances(instances) = &denoted else {
            return Ok(denoted);
        };
        let is_shared_variant = |&instance: &ObjectId| {
            self.instances.parent(instance) == WORLD
                && self.model.role(self.declaration(instance)) == Role::Variant
                && self.nature(instance) == Nature::Object
        };
        match instances[..] {
            [variant] if is_shared_variant(&variant) && !self.model.is_reference(at.feature) => {
                let holder = self.child(at.instance, at.feature)?;
                Ok(Denoted::Instances(vec![self.child(holder, self.declaration(variant))?]))
            }
            _ => Ok(denoted),
        }
    }
}
