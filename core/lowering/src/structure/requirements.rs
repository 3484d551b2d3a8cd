//! What a constraint or a requirement demands, and of what.

use assay_model::{ElementId, Expr as Written, Form, Kind, Role};
use assay_report::Place;
use assay_runtime::ir::{Expr, Lowered, ObjectId, Refusal};

use super::{Given, Scope, Structure};
use crate::build::{self, TRUE};
use crate::declared::Nature;
use crate::design::GUARANTEEING;
use crate::instances::{Location, Origin, WORLD};
use crate::term::{Denoted, Term};

/// One condition that must hold wherever its assumptions do.
pub struct Obligation<'m> {
    /// The constraint that states it.
    pub constraint: ObjectId,
    pub assumption: Expr,
    pub test: Lowered<Expr>,
    /// The condition as written, unless it is in prose or negated as a whole.
    pub written: Option<(Scope, &'m Written)>,
    pub place: Place,
}

impl<'a> Structure<'a> {
    /// Whether the constraint or requirement is met.
    pub(super) fn satisfaction(&mut self, check: ObjectId) -> Lowered<Expr> {
        let obligations = self.obligations(check)?;
        let met = obligations
            .into_iter()
            .map(|each| Ok(build::choose(each.assumption, each.test?, TRUE)));
        Ok(build::all(met.collect::<Lowered<Vec<_>>>()?))
    }

    /// Each constraint that the instance asserts, other than in prose, and whether it holds.
    pub(super) fn assertions(&mut self, instance: ObjectId) -> Lowered<Vec<(ObjectId, Expr)>> {
        let mut checks = self.checks(instance, &[Role::Member])?;
        checks.retain(|&check| {
            self.model.is_formal(self.declaration(check))
                && self.model.is_property(self.declaration(check))
        });
        checks.into_iter().map(|check| Ok((check, self.satisfaction(check)?))).collect()
    }

    /// The value, or an error where the instance breaks a constraint that it asserts.
    pub fn unless_broken(&mut self, instance: ObjectId, mut value: Term) -> Lowered<Term> {
        for (check, holds) in self.assertions(instance)? {
            let text = self.model.excerpt(self.model.element(self.declaration(check)).place);
            let broken = Expr::Fail(build::error(format!("`{text}` is false"), self.place(check)));
            value = value.map(|value| build::choose(holds, value, broken));
        }
        Ok(value)
    }

    /// The value, or an error where a scalar argument breaks a constraint of its parameter or its type.
    pub(super) fn unless_arguments_break(
        &mut self,
        call: ObjectId,
        mut value: Term,
    ) -> Lowered<Term> {
        let model = self.model;
        for feature in model.inputs(self.declaration(call)) {
            if model.nature(feature) != Nature::Scalar
                || model.multiplicity(feature).is_some()
                || model.is_variation(feature)
                || !model.has_properties(feature)
            {
                continue;
            }
            let argument = self.read_value(Location { instance: call, feature })?;
            if !argument.ty.many && !matches!(argument.expr, Expr::Fail(_)) {
                let parameter = self.child(call, feature)?;
                value = self.unless_broken(parameter, value)?;
            }
        }
        Ok(value)
    }

    pub fn obligations(&mut self, check: ObjectId) -> Lowered<Vec<Obligation<'a>>> {
        let mut obligations = Vec::new();
        for each in self.for_each_satisfier(check)? {
            self.gather(each, TRUE, &mut obligations)?;
        }
        Ok(obligations)
    }

    /// `satisfy r by wheels` speaks of each wheel at each time, unless the subject of `r` is a collection.
    fn for_each_satisfier(&mut self, check: ObjectId) -> Lowered<Vec<ObjectId>> {
        let (model, declaration) = (self.model, self.declaration(check));
        let mut subjects = model.with_role(declaration, Role::Subject);
        let mut parts = match self.satisfier(check) {
            _ if subjects.any(|it| model.multiplicity(it).is_some()) => return Ok(vec![check]),
            Ok(Some(Denoted::Instances(parts))) => parts,
            _ => return Ok(vec![check]),
        };
        // One with no `by` is a feature of the part, and so already one of each portion.
        if matches!(model.details(declaration).form, Form::Satisfy { by: Some(_) })
            && !model.is_denied(declaration)
            && !model.names_a_portion(declaration)
        {
            for part in parts.clone() {
                parts.extend(self.valued_portions(part)?);
            }
        }
        if parts.len() <= 1 {
            return Ok(vec![check]);
        }
        let mut copies = Vec::new();
        for (number, part) in (1..).zip(parts) {
            let owner = self.instances.parent(check);
            let copy = self.instantiate(owner, declaration, Origin::Numbered(number))?;
            self.satisfiers.insert(copy, part);
            self.pass_on_values(check, copy)?;
            copies.push(copy);
        }
        Ok(copies)
    }

    /// What a chain or a connector gives to a requirement by name, each copy of it has too.
    fn pass_on_values(&mut self, check: ObjectId, copy: ObjectId) -> Lowered<()> {
        for &feature in self.model.0.features(self.declaration(check)) {
            let at = Location { instance: check, feature };
            if self.model.nature(feature).is_value() && self.is_set_from_outside(at)? {
                let value = Given::Denoted(self.read(at)?);
                self.given.insert(Location { instance: copy, feature }, value);
            }
        }
        Ok(())
    }

    fn gather(
        &mut self,
        check: ObjectId,
        outer: Expr,
        obligations: &mut Vec<Obligation<'a>>,
    ) -> Lowered<()> {
        let declaration = self.declaration(check);
        let mut assumptions = vec![outer];
        for assumed in self.checks(check, &[Role::Assume])? {
            assumptions.push(Term::deferred(self.result(assumed)).expr);
        }
        let assumption = build::all(assumptions);
        let mut own = Vec::new();
        for (owner, written) in self.model.conditions(declaration) {
            let scope = Scope { instance: check, lexical: Some(owner) };
            own.push(Obligation {
                constraint: check,
                assumption: assumption.clone(),
                test: self.condition(scope, written),
                written: Some((scope, written)),
                place: written.place,
            });
        }
        for required in self.checks(check, GUARANTEEING)? {
            self.nested(self.place(required), |this| {
                this.gather(required, assumption.clone(), &mut own)
            })?;
        }
        if own.is_empty() {
            let message = format!("`{}` is stated in prose, or not at all", self.check_name(check));
            let refusal = Refusal::not_performed(message, self.place(check));
            own.push(self.whole(check, assumption.clone(), Err(refusal)));
        }
        if self.model.is_denied(declaration) {
            let broken =
                own.into_iter().map(|each| Ok(build::and(each.assumption, build::not(each.test?))));
            let test = broken.collect::<Lowered<Vec<_>>>().map(build::any);
            own = vec![self.whole(check, assumption, test)];
        }
        obligations.extend(own);
        Ok(())
    }

    fn whole(&self, constraint: ObjectId, assumption: Expr, test: Lowered<Expr>) -> Obligation<'a> {
        Obligation {
            constraint,
            assumption,
            test,
            written: None,
            place: self.model.element(self.declaration(constraint)).place,
        }
    }

    /// The name of a constraint, or of the nearest thing with a name that holds it.
    pub fn check_name(&self, check: ObjectId) -> String {
        let named = (self.instances.upwards(check))
            .find_map(|each| self.model.name(self.declaration(each)));
        named.map_or_else(|| self.model.label(self.declaration(check)), str::to_owned)
    }

    /// The constraints and requirements that play one of these roles in another.
    pub fn checks(&mut self, owner: ObjectId, roles: &[Role]) -> Lowered<Vec<ObjectId>> {
        let mut checks = Vec::new();
        for feature in self.model.clauses(self.declaration(owner), roles) {
            checks.extend(self.instances_at(Location { instance: owner, feature })?);
        }
        Ok(checks)
    }

    pub fn instances_at(&mut self, at: Location) -> Lowered<Vec<ObjectId>> {
        match self.read(at)? {
            Denoted::Instances(instances) => Ok(instances),
            Denoted::Value(term) => Err(self.not_fixed(&term.expr, self.model.place(at.feature))),
        }
    }

    /// What the model or the question says satisfies this requirement.
    pub fn satisfier(&mut self, requirement: ObjectId) -> Lowered<Option<Denoted>> {
        if let Some(&satisfier) = self.satisfiers.get(&requirement) {
            return Ok(Some(Denoted::Instances(vec![satisfier])));
        }
        let (declaration, owner) =
            (self.declaration(requirement), self.instances.parent(requirement));
        match &self.model.0.details(declaration).form {
            Form::Satisfy { by: Some(by) } => {
                self.denote(self.scope(owner, declaration), by).map(Some)
            }
            Form::Satisfy { by: None } if owner != WORLD && !self.has_own_subject(declaration) => {
                Ok(Some(Denoted::Instances(vec![owner])))
            }
            _ => Ok(None),
        }
    }

    fn has_own_subject(&self, requirement: ElementId) -> bool {
        (self.model.with_role(requirement, Role::Subject))
            .any(|subject| self.model.value(subject).is_some())
    }

    pub(super) fn stated_satisfier(&mut self, at: Location) -> Lowered<Option<Denoted>> {
        match self.nature(at.instance) == Nature::Check
            && self.model.inherited_role(at.feature) == Role::Subject
        {
            true => self.satisfier(at.instance),
            false => Ok(None),
        }
    }

    /// What a requirement takes from its surroundings: its subject, or with none, the features that
    /// share a name with its unvalued attributes.
    pub(super) fn requirement_binding(&mut self, at: Location) -> Lowered<Option<Denoted>> {
        if !self.nature(at.instance).is_callable() {
            return Ok(None);
        }
        if self.model.inherited_role(at.feature) == Role::Subject {
            return self.outer_subject(at.instance);
        }
        let has_subject =
            self.model.with_role(self.declaration(at.instance), Role::Subject).next().is_some();
        if self.nature(at.instance) != Nature::Check
            || has_subject
            || !self.model.nature(at.feature).is_value()
        {
            return Ok(None);
        }
        let satisfier = match self.satisfier(at.instance)? {
            Some(satisfier) => Some(satisfier),
            None => self.outer_subject(at.instance)?,
        };
        let (Some(Denoted::Instances(satisfiers)), Some(name)) =
            (satisfier, self.model.0.name(at.feature))
        else {
            return Ok(None);
        };
        let owners: Vec<_> = satisfiers
            .first()
            .into_iter()
            .flat_map(|&first| self.instances.upwards(first))
            .collect();
        let namesake = owners.into_iter().find_map(|instance| {
            let feature = self.model.member(self.declaration(instance), name)?;
            (!self.model.element(feature).in_library).then_some(Location { instance, feature })
        });
        namesake.map(|at| self.read(at)).transpose()
    }

    /// The subject of the requirement or case that holds this one.
    fn outer_subject(&mut self, inner: ObjectId) -> Lowered<Option<Denoted>> {
        let owner = self.instances.parent(inner);
        if !self.nature(owner).is_callable() {
            return Ok(None);
        }
        let declaration = self.declaration(owner);
        let is_objective = self.model.inherited_role(self.declaration(inner)) == Role::Objective;
        if is_objective
            && self.model.element(declaration).kind == Kind::Analysis
            && self.judges_result(inner, declaration)
        {
            return self.result(owner).map(|result| Some(result.into()));
        }
        match self.model.with_role(declaration, Role::Subject).next() {
            Some(feature) => self.read(Location { instance: owner, feature }).map(Some),
            None => match self.satisfier(owner)? {
                Some(satisfier) => Ok(Some(satisfier)),
                None => self.outer_subject(owner),
            },
        }
    }

    /// The objective of an analysis is about its result, unless its subject is typed as the case's own is.
    fn judges_result(&self, objective: ObjectId, case: ElementId) -> bool {
        let subject = |owner| self.model.with_role(owner, Role::Subject).next();
        let (Some(wanted), Some(offered)) = (subject(self.declaration(objective)), subject(case))
        else {
            return subject(self.declaration(objective)).is_some();
        };
        let types = self
            .model
            .lineage(wanted)
            .into_iter()
            .flat_map(|each| &self.model.0.details(each).types);
        let mut types = types.filter(|&&ty| !self.model.element(ty).in_library).peekable();
        types.peek().is_none() || !types.all(|&ty| self.model.specializes(offered, ty))
    }
}
