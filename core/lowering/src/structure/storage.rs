//! Features that change: their variables and locals, their first values, and assignment.

use assay_model::Expr as Written;
use assay_report::{Place, Problem};
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Block, Class, Expr, LocalId, Lowered, ObjectId, Refusal, Stmt, Type, VariableId,
    VariableRole,
};
use assay_runtime::passes::variables_read;
use rustc_hash::FxHashMap;

use super::{Frame, Scope, Structure};
use crate::build::{self, UNSET};
use crate::declared::{Nature, Scalar};
use crate::facts::widen;
use crate::instances::Location;
use crate::term::{Denoted, Term};

#[derive(Clone, Copy)]
pub(super) struct Slot {
    cell: Cell,
    may_be_unset: bool,
}

#[derive(Clone, Copy)]
enum Cell {
    Variable(VariableId),
    Local(LocalId),
}

impl Slot {
    fn set(self, value: Expr) -> Stmt {
        match self.cell {
            Cell::Variable(variable) => Stmt::Set(variable, value),
            Cell::Local(local) => Stmt::SetLocal(local, value),
        }
    }
}

impl Structure<'_> {
    /// The step or state, inside a behaviour, whose each start gives the instance fresh values.
    pub fn step_of(&self, instance: ObjectId) -> Option<ObjectId> {
        let is_part_of_behaviour = |id: &ObjectId| self.nature(*id).is_behaviour();
        let mut behaviours = self.instances.upwards(instance).filter(is_part_of_behaviour);
        let nearest = behaviours.next()?;
        let is_in_calc = || {
            self.instances
                .upwards(instance)
                .take_while(|&id| id != nearest)
                .any(|id| self.nature(id).is_callable())
        };
        (behaviours.next().is_some() && !is_in_calc()).then_some(nearest)
    }

    pub(super) fn read_stored(&mut self, at: Location) -> Lowered<Term> {
        let slot = self.slot(at)?;
        let mut expr = match slot.cell {
            Cell::Variable(variable) => Expr::Variable(variable),
            Cell::Local(local) => Expr::Local(local),
        };
        if slot.may_be_unset {
            expr = Expr::Require(expr.into(), self.unvalued(at));
        }
        Ok(Term { expr, ty: self.facts.stored[&at].clone() })
    }

    fn slot(&mut self, at: Location) -> Lowered<Slot> {
        if let Some(&slot) = self.slots.get(&at) {
            return Ok(slot);
        }
        let is_whole = matches!(
            self.model.scalar(at.feature),
            Some(Scalar::Integer | Scalar::Natural | Scalar::Positive)
        );
        let base = if is_whole { Base::Integer } else { Base::Nothing };
        self.facts.stored.entry(at).or_insert(Type::one(base));
        let in_frame = self.instances.in_frame(at.instance);
        // A step gives its features their first values each time that it starts.
        let is_of_step = !in_frame && self.step_of(at.instance).is_some();
        let first = if is_of_step { UNSET } else { self.first_value(at)? };
        if !in_frame && self.facts.assigned.contains(&at) {
            self.check_assignable(at, &first)?;
        }
        let may_be_unset = build::constant(&first).is_none_or(|value| *value == Value::Unset);
        let slot = match in_frame {
            true => self.new_local(at, first, may_be_unset),
            false => self.new_variable(at, first, may_be_unset),
        };
        self.slots.insert(at, slot);
        Ok(slot)
    }

    /// A variable does not keep up with what it is computed from, as a bound feature must.
    fn check_assignable(&mut self, at: Location, first: &Expr) -> Lowered<()> {
        const HELP: &str = "write `:=` for a first value";
        let is_argument =
            self.model.is_input(at.feature) && self.nature(at.instance).is_behaviour();
        let is_bound = self.written_value(at)?.is_some_and(|value| !value.is_initial);
        if is_argument || !(is_bound || self.flow_source(at)?.is_some()) {
            return Ok(());
        }
        let (name, place) = (self.feature_path(at), self.model.place(at.feature));
        if self.reads_state(first) {
            let construct =
                format!("an assignment to `{name}`, which is bound to a value that changes");
            return Err(Refusal::unsupported(construct, place).with_help(HELP));
        }
        if self.is_bound_to_variable(at) {
            let message = format!("an assignment to `{name}` does not change what it is bound to");
            self.warn(Problem::warning("assigned-binding", message, place).with_help(HELP));
        }
        Ok(())
    }

    /// As `b` is in `a := 0; b = a`, where an assignment to `b` may well be meant for `a`.
    fn is_bound_to_variable(&self, at: Location) -> bool {
        let model = self.model;
        let bound = model.value(at.feature).filter(|(_, it)| !it.is_default && !it.is_initial);
        let source = bound.and_then(|(_, value)| model.value(value.expr.target()?));
        source.is_some_and(|(_, value)| value.is_initial) && self.step_of(at.instance).is_none()
    }

    fn new_local(&mut self, at: Location, first: Expr, may_be_unset: bool) -> Slot {
        let local = self.local();
        let is_open = |each: &ObjectId| matches!(self.frames.get(each), Some(Frame::Eager(_)));
        let home = self.instances.upwards(at.instance).find(is_open);
        if let Some(Frame::Eager(statements)) = home.and_then(|home| self.frames.get_mut(&home)) {
            statements.push(Stmt::SetLocal(local, first));
        }
        Slot { cell: Cell::Local(local), may_be_unset }
    }

    fn new_variable(&mut self, at: Location, first: Expr, may_be_unset: bool) -> Slot {
        let initial = build::constant(&first).cloned();
        let (name, role) = (self.feature_path(at), VariableRole::Data);
        let variable =
            self.variable(name, Type::default(), role, initial.clone().unwrap_or_default());
        if initial.is_none() {
            self.program.start.push(Stmt::Set(variable, first));
        }
        Slot { cell: Cell::Variable(variable), may_be_unset }
    }

    fn first_value(&mut self, at: Location) -> Lowered<Expr> {
        let place = self.model.place(at.feature);
        let declared = self.declared_value(at)?;
        let is_stand_in =
            matches!(&declared, Denoted::Instances(_)) && self.model.is_output(at.feature);
        let mut first = self.value_of(declared, place)?.map(build::allowing_unset);
        if is_stand_in && self.model.value(at.feature).is_none() {
            first = Term::one(Base::Nothing, UNSET);
        }
        // A collection that a behaviour fills starts empty.
        if first.expr == UNSET && self.bounds(at)?.is_some_and(|bounds| bounds.lower == 0) {
            first = Term::many(Base::Nothing, build::null());
        }
        self.fit(at, first, place)
    }

    /// Makes room for the value in the feature's type, and converts it to the feature's unit.
    fn fit(&mut self, at: Location, value: Term, place: Place) -> Lowered<Expr> {
        let known = self.facts.stored.entry(at).or_default();
        let ty = widen(known, &value.weak_type(), place)?;
        self.convert(value, &ty.base, place)
    }

    /// Gives the variables their types, now that all that they may hold is known.
    pub(super) fn type_variables(&mut self) {
        for (at, slot) in &self.slots {
            if let Cell::Variable(variable) = slot.cell {
                self.program.variables[variable.index()].ty = self.facts.stored[at].clone();
            }
        }
    }

    /// For each step, the stored features of the parts and structured values in it, as the last pass left them.
    fn stored_within_steps(&self) -> &FxHashMap<ObjectId, Vec<Location>> {
        self.within_steps.get_or_init(|| {
            let mut within: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for &at in self.facts.stored.keys().filter(|at| self.model.is_pin_or_local(at.feature))
            {
                if let Some(step) = self.step_of(at.instance).filter(|&step| step != at.instance) {
                    within.entry(step).or_default().push(at);
                }
            }
            within
        })
    }

    /// The features of a step that take a value when it starts, or else when it ends, in order.
    pub fn first_values(&mut self, step: ObjectId, at_end: bool) -> Lowered<Vec<(Location, Stmt)>> {
        let instance = step;
        let own = self
            .model
            .0
            .features(self.declaration(step))
            .iter()
            .map(|&feature| Location { instance, feature });
        let mut locations: Vec<_> =
            own.filter(|at| self.model.is_pin_or_local(at.feature)).collect();
        for &at in &locations {
            // Only to learn whether it needs storage. Whatever reads it meets any refusal again.
            let _ = self.read(at);
            self.check_passed_on(at)?;
        }
        locations.extend(self.stored_within_steps().get(&step).into_iter().flatten());
        let mut values = Vec::new();
        for at in locations {
            let is_result = self.model.is_output(at.feature)
                && self
                    .model
                    .value(at.feature)
                    .is_some_and(|(_, value)| !value.is_initial && !value.is_default)
                && !self.facts.assigned.contains(&at);
            if self.facts.stored.contains_key(&at) && is_result == at_end {
                let (slot, first) = (self.slot(at)?, self.first_value(at)?);
                values.push((at, slot.set(first)));
            }
        }
        Ok(values)
    }

    pub fn assign(&mut self, scope: Scope, target: &Written, value: Term) -> Lowered<Block> {
        let place = target.place;
        let (holder, feature) = self.split(scope, target)?;
        let holder = match holder {
            Denoted::Instances(instances) => {
                let [instance] = instances[..] else {
                    return Err(Refusal::unsupported(
                        "an assignment to a feature of several objects",
                        place,
                    ));
                };
                return Ok(vec![self.assign_in(scope, instance, feature, value, place)?]);
            }
            Denoted::Value(holder) => holder,
        };
        let classes = match &holder.ty.base {
            Base::Instance(classes) if !holder.ty.many => classes.clone(),
            Base::Nothing => return Err(self.not_fixed(&holder.expr, place)),
            _ => {
                return Err(Refusal::unsupported(
                    "an assignment to a feature of this value",
                    place,
                ));
            }
        };
        if let ([Class::Record(shape)], assay_model::ExprKind::Member(whole, _)) =
            (&classes[..], &target.kind)
        {
            let changed = self.with_field(holder, *shape, feature, value, place)?;
            return self.assign(scope, whole, changed);
        }
        let mut statements = Block::new();
        let object = self.hold(holder.expr, &mut statements);
        let value = value.map(|expr| self.hold(expr, &mut statements));
        let mut arms = Block::new();
        for class in classes {
            let Class::Object(instance) = class else {
                return Err(Refusal::unsupported(
                    "an assignment to a feature of this value",
                    place,
                ));
            };
            let assignment = self.assign_in(scope, instance, feature, value.clone(), place)?;
            let is_it = build::equal(object.clone(), Expr::Const(Value::Object(instance)));
            arms = vec![Stmt::If(is_it, vec![assignment], arms)];
        }
        statements.extend(arms);
        Ok(statements)
    }

    pub(super) fn assign_in(
        &mut self,
        scope: Scope,
        instance: ObjectId,
        feature: assay_model::ElementId,
        value: Term,
        place: Place,
    ) -> Lowered<Stmt> {
        let at = (self.location(instance, feature))
            .ok_or_else(|| self.no_such_feature(instance, feature, place))?;
        let (at, value) = self.written_through(at, value, place)?;
        if self.instances.in_frame(scope.instance) && !self.instances.in_frame(at.instance) {
            let construct =
                format!("a calc that assigns to `{}`, outside itself", self.feature_path(at));
            return Err(Refusal::unsupported(construct, place));
        }
        let nature = self.model.nature(at.feature);
        if !nature.is_value() && nature != Nature::Object {
            let construct = format!(
                "an assignment to `{}`, which is no attribute, item or part",
                self.feature_path(at)
            );
            return Err(Refusal::unsupported(construct, place));
        }
        if self.model.element(at.feature).modifiers.is_constant {
            let message =
                format!("`{}` is constant, and cannot be assigned to", self.feature_path(at));
            return Err(Refusal::invalid("not-assignable", message, place));
        }
        self.store(at, value, place)
    }

    /// Follows bindings to the feature that an assignment changes. The value must fit each on the way.
    fn written_through(
        &mut self,
        named: Location,
        mut value: Term,
        place: Place,
    ) -> Lowered<(Location, Term)> {
        let at = self.representative(named)?;
        if at != named {
            value = self.conform_value(named, value, place)?;
        }
        let referred = self.model.reference(at.feature).filter(|(_, reference)| {
            reference.target().is_some_and(|it| self.model.nature(it).is_value())
        });
        let Some((declaration, target)) = self.parameter_target(at).or(referred) else {
            return Ok((at, value));
        };
        match self.locations(self.scope(at.instance, declaration), target)?[..] {
            [outer] => {
                let value = self.conform_value(at, value, place)?;
                self.nested(place, |this| this.written_through(outer, value, place))
            }
            _ => Ok((at, value)),
        }
    }

    pub fn store(&mut self, at: Location, value: Term, place: Place) -> Lowered<Stmt> {
        self.check_sound(at.feature)?;
        self.touch(at.instance);
        self.facts.assigned.insert(at);
        self.check_carried(at, place)?;
        let slot = self.slot(at)?;
        let value = self.conform_value(at, value, place)?;
        Ok(slot.set(self.fit(at, value, place)?))
    }

    /// Whether the value can differ from one state to another.
    pub fn reads_state(&self, expr: &Expr) -> bool {
        variables_read(&self.program, [expr]).iter().any(|read| !self.program.inputs.contains(read))
    }

    /// Whether each output that a condition reads has been given its value, or never will be.
    pub fn has_its_outputs(&self, condition: &Expr) -> Expr {
        let (Some(ending), read) =
            (self.program.ending, variables_read(&self.program, [condition]))
        else {
            return build::TRUE;
        };
        let awaited = |at: &Location| match self.slots.get(at)? {
            &Slot { cell: Cell::Variable(variable), may_be_unset: true }
                if read.contains(&variable) && self.model.is_output(at.feature) =>
            {
                Some(build::equal(Expr::Variable(variable), UNSET))
            }
            _ => None,
        };
        match build::any(self.facts.stored.keys().filter_map(awaited)) {
            build::FALSE => build::TRUE,
            is_awaited => build::or(
                build::not(is_awaited),
                Expr::Call(ending.completed, Vec::new(), Place::default()),
            ),
        }
    }
}
