//! Calcs. Each becomes one function for each way in which it is called, so that its units are known.

use assay_model::{Argument, ElementId, Expr as Written, Form, Kind, Role};
use assay_report::Place;
use assay_runtime::ir::{Block, Expr, FunctionId, Lowered, ObjectId, Refusal, Type};

use super::{Frame, Given, Scope, Structure};
use crate::build::{self, UNSET};
use crate::declared::{Declared, Nature};
use crate::facts::widen;
use crate::instances::{Location, Origin, Passed};
use crate::statements;
use crate::term::{Denoted, Term};

pub(super) enum Call {
    Lowering { function: FunctionId, is_recursive: bool },
    Lowered(Lowered<(FunctionId, Type)>),
}

impl Declared<'_> {
    /// Whether a calc or a case does anything besides binding values.
    pub fn has_statements(self, declaration: ElementId) -> bool {
        let mut pending = vec![declaration];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(owner) = pending.pop() {
            if self.tool_execution(owner).is_some() {
                return true;
            }
            for &step in
                self.features(owner).iter().filter(|&&step| self.element(step).kind == Kind::Action)
            {
                if !matches!(self.form(step).1, Form::Plain | Form::Control(_))
                    || self.representation(step).is_some()
                {
                    return true;
                }
                if seen.insert(step) {
                    pending.push(step);
                }
            }
        }
        false
    }
}

impl Structure<'_> {
    pub(super) fn call(
        &mut self,
        scope: Scope,
        callee: &Written,
        arguments: &[Argument],
        place: Place,
    ) -> Lowered<Denoted> {
        let function = callee.target().filter(|&target| self.model.element(target).in_library);
        if let Some(function) =
            function.filter(|&function| self.model.featuring(function).is_none())
        {
            let operands = self.operands(scope, function, arguments)?;
            if let Some(built_in) = self.built_in(function, operands, place)? {
                return Ok(built_in);
            }
        }
        let callee = self.one_instance(scope, callee)?;
        let declaration = self.declaration(callee);
        if let Some(temporal) = self.temporal_call(scope, declaration, arguments, place)? {
            return Ok(temporal.into());
        }
        if !self.model.is_computable(declaration) {
            return Err(Refusal::unsupported(
                format!("the library's `{}`", self.model.qualified_name(declaration)),
                place,
            ));
        }
        if !self.nature(callee).is_callable() {
            let construct = format!(
                "a call of `{}`, which is no calc or constraint",
                self.model.label(declaration)
            );
            return Err(Refusal::unsupported(construct, place));
        }
        let arguments =
            self.arguments(scope, declaration, &self.model.inputs(declaration), arguments)?;
        Ok(self.invoke(callee, arguments, Vec::new(), place)?.into())
    }

    /// The arguments of a library function, in the order of its parameters.
    fn operands(
        &mut self,
        scope: Scope,
        function: ElementId,
        arguments: &[Argument],
    ) -> Lowered<Vec<Denoted>> {
        let parameters = self.model.inputs(function);
        let mut arguments: Vec<_> = arguments.iter().enumerate().collect();
        arguments.sort_by_key(|(written, argument)| {
            (parameters.iter().position(|&each| Some(each) == argument.parameter))
                .unwrap_or(*written)
        });
        arguments.into_iter().map(|(_, argument)| self.denote(scope, &argument.value)).collect()
    }

    pub fn arguments(
        &mut self,
        scope: Scope,
        callee: ElementId,
        parameters: &[ElementId],
        arguments: &[Argument],
    ) -> Lowered<Vec<(ElementId, Denoted)>> {
        let mut bound: Vec<(ElementId, Denoted)> = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let place = argument.value.place;
            let parameter = match argument.parameter {
                Some(named) => Some(self.model.counterpart(callee, named).unwrap_or(named)),
                None => parameters.get(position).copied(),
            };
            let parameter = parameter.ok_or_else(|| {
                let (name, most, given) =
                    (self.model.label(callee), parameters.len(), arguments.len());
                let message =
                    format!("too many arguments: `{name}` takes {most}, and gets {given}");
                Refusal::invalid("too-many-arguments", message, place)
            })?;
            if bound.iter().any(|(earlier, _)| *earlier == parameter) {
                let message = format!("`{}` is given twice", self.model.label(parameter));
                return Err(Refusal::invalid("repeated-argument", message, place));
            }
            bound.push((parameter, self.denote(scope, &argument.value)?));
        }
        Ok(bound)
    }

    /// Calls a body or a calc that was passed as an argument.
    pub(super) fn apply(
        &mut self,
        callee: &Denoted,
        operands: Vec<Term>,
        place: Place,
    ) -> Lowered<Term> {
        let callee = match callee {
            Denoted::Instances(instances) => {
                instances.first().copied().filter(|&each| self.nature(each).is_callable())
            }
            Denoted::Value(_) => None,
        };
        let message = "a body such as `{ in x; x > 0 }`, or a calc, is needed here";
        let callee = callee.ok_or_else(|| Refusal::invalid("type-mismatch", message, place))?;
        let declaration = self.declaration(callee);
        let operands: Vec<_> = operands.into_iter().map(Denoted::Value).collect();
        if self.model.element(declaration).in_library
            && let Some(built_in) = self.built_in(declaration, operands.clone(), place)?
        {
            return self.value_of(built_in, place);
        }
        let arguments = self.model.inputs(declaration).into_iter().zip(operands).collect();
        self.invoke(callee, arguments, Vec::new(), place)
    }

    /// Runs a calc, and gives its result or else the feature at the end of `wanted`.
    fn invoke(
        &mut self,
        callee: ObjectId,
        arguments: Vec<(ElementId, Denoted)>,
        wanted: Vec<ElementId>,
        place: Place,
    ) -> Lowered<Term> {
        let (declaration, parent) = (self.declaration(callee), self.instances.parent(callee));
        let mut passed = Vec::new();
        let mut reaches_locals =
            self.instances.in_frame(parent) || self.model.role(declaration) == Role::Body;
        for (parameter, argument) in arguments {
            let argument = match argument {
                Denoted::Instances(instances)
                    if instances.iter().any(|&each| self.instances.in_frame(each)) =>
                {
                    reaches_locals |= self.model.nature(parameter).is_callable();
                    match reaches_locals {
                        true => Denoted::Instances(instances),
                        false => {
                            Denoted::Value(self.value_of(Denoted::Instances(instances), place)?)
                        }
                    }
                }
                other => other,
            };
            passed.push((parameter, argument));
        }
        match reaches_locals {
            true => self.inline(parent, declaration, passed, place, |this, instance| {
                this.body(instance, &wanted)
            }),
            false => self.call_function(parent, declaration, passed, wanted, place),
        }
    }

    /// Lowers a fresh instance within the present call, where it can read the caller's locals.
    pub(super) fn inline(
        &mut self,
        parent: ObjectId,
        declaration: ElementId,
        arguments: Vec<(ElementId, Denoted)>,
        place: Place,
        lower: impl FnOnce(&mut Self, ObjectId) -> Lowered<Term>,
    ) -> Lowered<Term> {
        let turn = self.inlined.entry(place).or_default();
        *turn += 1;
        let origin = Origin::Inline(place, *turn);
        let instance = self.instantiate(parent, declaration, origin)?;
        for (feature, argument) in arguments {
            self.given.insert(Location { instance, feature }, Given::Denoted(argument));
        }
        let (statements, result) =
            self.in_order(instance, |this| this.nested(place, |this| lower(this, instance)))?;
        Ok(result.map(|expr| build::after(statements, expr)))
    }

    /// Gathers the statements that give an instance's features their values.
    pub fn in_order<T>(
        &mut self,
        instance: ObjectId,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<(Block, T)> {
        self.frames.insert(instance, Frame::Eager(Block::new()));
        let result = lower(self);
        match self.frames.insert(instance, Frame::Closed) {
            Some(Frame::Eager(statements)) => Ok((statements, result?)),
            _ => Ok((Block::new(), result?)),
        }
    }

    /// Adds statements to an instance that is being lowered `in_order`.
    pub fn append(&mut self, instance: ObjectId, more: Block) {
        if let Some(Frame::Eager(statements)) = self.frames.get_mut(&instance) {
            statements.extend(more);
        }
    }

    fn call_function(
        &mut self,
        parent: ObjectId,
        declaration: ElementId,
        arguments: Vec<(ElementId, Denoted)>,
        wanted: Vec<ElementId>,
        place: Place,
    ) -> Lowered<Term> {
        let mut operands = Vec::new();
        let mut passed = Vec::new();
        for (parameter, argument) in arguments {
            passed.push(match argument {
                Denoted::Instances(instances) => (parameter, Passed::Instances(instances)),
                Denoted::Value(term) => {
                    let ty = term.weak_type();
                    operands.push(term.expr);
                    (parameter, Passed::Value(ty))
                }
            });
        }
        let call = self.instantiate(parent, declaration, Origin::Call { passed, wanted })?;
        let (function, ty) = match self.calls.get_mut(&call) {
            Some(Call::Lowered(lowered)) => lowered.clone()?,
            Some(Call::Lowering { function, is_recursive }) => {
                *is_recursive = true;
                (*function, self.facts.results.get(&call).cloned().unwrap_or_default())
            }
            None => {
                let lowered = self.lower_function(call);
                self.calls.insert(call, Call::Lowered(lowered.clone()));
                lowered?
            }
        };
        Ok(Term { expr: Expr::Call(function, operands, place), ty })
    }

    #[inline(never)]
    fn lower_function(&mut self, call: ObjectId) -> Lowered<(FunctionId, Type)> {
        let (declaration, place) = (self.declaration(call), self.place(call));
        let function = self.function(self.model.label(declaration), UNSET);
        self.calls.insert(call, Call::Lowering { function, is_recursive: false });
        let wanted = self.bind_parameters(call, function);
        let result = match self.model.has_statements(declaration) {
            true => (self.in_order(call, |this| this.body(call, &wanted)))
                .map(|(statements, result)| result.map(|expr| build::after(statements, expr))),
            false => {
                self.frames.insert(call, Frame::Lazy);
                self.body(call, &wanted)
            }
        };
        // A calc that called this one while it was being lowered must meet the refusal too.
        let mut result = result.inspect_err(|refusal| {
            self.program.functions[function.index()].body =
                Term::deferred(Err(refusal.clone())).expr;
        })?;
        if matches!(self.calls[&call], Call::Lowering { is_recursive: true, .. }) {
            let ty =
                widen(self.facts.results.entry(call).or_default(), &result.weak_type(), place)?;
            result = Term { expr: self.convert(result, &ty.base, place)?, ty };
        }
        self.program.functions[function.index()].body = result.expr;
        Ok((function, result.ty))
    }

    fn bind_parameters(&mut self, call: ObjectId, function: FunctionId) -> Vec<ElementId> {
        let Origin::Call { passed, wanted } = self.instances.origin(call).clone() else {
            return Vec::new();
        };
        for (feature, passed) in passed {
            let argument = match passed {
                Passed::Instances(instances) => Denoted::Instances(instances),
                Passed::Value(ty) => {
                    let local = self.local();
                    self.program.functions[function.index()].parameters.push(local);
                    Denoted::Value(Term { expr: Expr::Local(local), ty })
                }
            };
            self.given.insert(Location { instance: call, feature }, Given::Denoted(argument));
        }
        wanted
    }

    fn body(&mut self, call: ObjectId, wanted: &[ElementId]) -> Lowered<Term> {
        self.note_callee(call);
        if self.model.has_statements(self.declaration(call)) {
            statements::calc_body(self, call)?;
        }
        if wanted.is_empty() {
            return self.closing_value(call);
        }
        let mut denoted = Denoted::Instances(vec![call]);
        for &feature in wanted {
            denoted = self.member(denoted, feature, self.place(call))?;
        }
        let value = self.value_of(denoted, self.place(call))?;
        self.as_asserted(call, value)
    }

    /// The value that a calc, case, constraint or requirement stands for.
    pub fn result(&mut self, instance: ObjectId) -> Lowered<Term> {
        match self.model.has_statements(self.declaration(instance)) {
            true => self.invoke_as_declared(instance, Vec::new()),
            false => self.closing_value(instance),
        }
    }

    fn closing_value(&mut self, instance: ObjectId) -> Lowered<Term> {
        let result = self.stated_result(instance)?;
        self.as_asserted(instance, result)
    }

    /// A call that breaks an assertion has no result. Those of the subject, and of a case that the
    /// model declares, are properties instead.
    fn as_asserted(&mut self, instance: ObjectId, result: Term) -> Lowered<Term> {
        let declaration = self.declaration(instance);
        let element = self.model.element(declaration);
        let is_call = match element.kind {
            Kind::Calc => instance != self.subject,
            _ => {
                self.nature(instance) == Nature::Calc
                    && element.is_definition
                    && declaration != self.declaration(self.subject)
            }
        };
        if !is_call {
            return Ok(result);
        }
        let result = self.unless_broken(instance, result)?;
        self.unless_arguments_break(instance, result)
    }

    fn stated_result(&mut self, instance: ObjectId) -> Lowered<Term> {
        let declaration = self.declaration(instance);
        self.note_callee(instance);
        if self.nature(instance) == Nature::Check {
            return self.satisfaction(instance).map(Term::boolean);
        }
        let result = self
            .model
            .with_role(declaration, Role::Return)
            .next()
            .map(|feature| Location { instance, feature });
        let returned_by = result.and_then(|at| self.model.owner(self.model.value(at.feature)?.0));
        for owner in self
            .model
            .ancestry(declaration)
            .into_iter()
            .take_while(|&owner| Some(owner) != returned_by)
        {
            if let Some(closing) = self
                .model
                .0
                .details(owner)
                .result
                .as_ref()
                .filter(|_| self.model.is_computable(owner))
            {
                let value = self.term(Scope { instance, lexical: Some(owner) }, closing)?;
                return result
                    .map_or(Ok(value.clone()), |at| self.conform_value(at, value, closing.place));
            }
        }
        let features = self.model.0.features(declaration).iter().copied();
        let outputs: Vec<_> = features.filter(|&feature| self.model.is_output(feature)).collect();
        let only_output = (outputs.len() == 1).then(|| outputs[0]);
        let feature = result
            .map(|at| at.feature)
            .or(only_output)
            .or(self.model.member(declaration, "result"));
        let value = feature.map(|feature| self.read_value(Location { instance, feature }));
        match value {
            Some(Ok(term)) if returned_by.is_some() || !matches!(term.expr, Expr::Fail(_)) => {
                Ok(term)
            }
            Some(Err(refusal)) if result.is_some() || only_output.is_some() => Err(refusal),
            _ => {
                let construct = format!(
                    "`{}`, which does not say how its result is computed",
                    self.model.label(declaration)
                );
                Err(Refusal::unsupported(construct, self.place(instance)))
            }
        }
    }

    /// Runs a calc usage with the inputs that it binds.
    fn invoke_as_declared(&mut self, instance: ObjectId, wanted: Vec<ElementId>) -> Lowered<Term> {
        let mut arguments = Vec::new();
        for &feature in self.model.0.features(self.declaration(instance)) {
            let at = Location { instance, feature };
            if self.model.is_input(feature) || self.given.contains_key(&at) {
                let argument = self.read(at)?;
                if !matches!(&argument, Denoted::Value(Term { expr: Expr::Fail(_), .. })) {
                    arguments.push((feature, argument));
                }
            }
        }
        self.invoke(instance, arguments, wanted, self.place(instance))
    }

    /// A feature of a calc usage, or of one of its steps, that has its value only once the statements have run.
    pub(super) fn computed_by_statements(&mut self, at: Location) -> Lowered<Option<Term>> {
        let nature = self.model.nature(at.feature);
        if !nature.is_value() && !self.model.is_output(at.feature) {
            return Ok(None);
        }
        let mut wanted = vec![at.feature];
        let mut owner = at.instance;
        while self.nature(owner) == Nature::Action {
            wanted.insert(0, self.declaration(owner));
            owner = self.instances.parent(owner);
        }
        let is_at_rest = self.nature(owner).is_callable()
            && matches!(self.instances.origin(owner), Origin::Member | Origin::Numbered(_));
        let is_passed = owner == at.instance
            && (self.model.is_input(at.feature) || self.given.contains_key(&at));
        if !is_at_rest || is_passed || !self.model.has_statements(self.declaration(owner)) {
            return Ok(None);
        }
        self.invoke_as_declared(owner, wanted).map(Some)
    }
}
