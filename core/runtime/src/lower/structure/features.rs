//! The value of a feature of an instance.

use assay_model::{Direction, ElementId, ExprKind, Form, Role};
use assay_report::Place;

use super::{Frame, Given, Structure};
use crate::ir::{Base, Expr, Fault, FaultKind, ObjectId, Refusal, Stmt};
use crate::lower::build;
use crate::lower::declared::Nature;
use crate::lower::instances::{Location, Origin, WORLD};
use crate::lower::refusal::Lowered;
use crate::lower::term::{Denoted, Term};

const MOST_OF_ONE_FEATURE: u32 = 10_000;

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
        self.touch(at.instance);
        if let Some(computed) = self.computed_by_statements(at)? {
            return Ok(computed.into());
        }
        let shared = self.representative(at)?;
        if shared != at {
            return self.read(shared);
        }
        if self.facts.stored.contains_key(&at) {
            return self.read_stored(at).map(Denoted::Value);
        }
        let term = match self.declared_value(at)? {
            Denoted::Value(term) => term,
            instances => return Ok(instances),
        };
        if self.is_taken_once(at) && self.reads_state(&term.expr) {
            self.facts.stored.insert(at, term.weak_type());
        }
        Ok(Denoted::Value(self.share(at, term)))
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

    /// An initial value, or a value of a step, is taken at one moment. Any other always follows its sources.
    fn is_taken_once(&self, at: Location) -> bool {
        let is_initial =
            || (self.model.value(at.feature)).is_some_and(|(_, value)| value.is_initial);
        !self.instances.in_frame(at.instance)
            && self.parameter_target(at).is_none()
            && (self.step_of(at.instance).is_some() || is_initial())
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
        if build::is_atom(&term.expr) && !may_change {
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
        match self.stated_value(at)? {
            Some((denoted, place)) => self.conform(at, denoted, place),
            None => self.implied_value(at),
        }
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
        if let Some((scope, expr)) = self.redefining_chain(at)? {
            return Ok(Some((self.denote(scope, expr)?, expr.place)));
        }
        let value = self.model.value(at.feature);
        if value.is_none_or(|(_, value)| value.is_default || value.is_initial)
            && let Some(source) = self.flow_into(at)?
        {
            return Ok(Some(source));
        }
        let Some((declaration, value)) = value else {
            return Ok(None);
        };
        self.check_one_value(at, declaration)?;
        if self.model.body_gives_values(declaration)
            && !self.model.nature(declaration).is_callable()
        {
            return Err(Refusal::unsupported(
                "a feature with both a value and a body that gives values",
                own_place,
            ));
        }
        let denoted = self.denote(self.scope(at.instance, declaration), &value.expr)?;
        Ok(Some((self.own_copy_of_variant(at, denoted)?, value.expr.place)))
    }

    /// Two supertypes may each redefine a feature, but they may not each bind it.
    fn check_one_value(&self, at: Location, chosen: ElementId) -> Lowered<()> {
        if at.instance == WORLD {
            return Ok(());
        }
        let merged = self.model.declarations_in(self.declaration(at.instance), at.feature);
        let is_rival = |&(other, value): &(ElementId, &assay_model::FeatureValue)| {
            !value.is_default
                && !self.model.specializes(chosen, other)
                && !self.model.specializes(other, chosen)
        };
        match merged.iter().filter_map(|&each| self.model.value(each)).find(is_rival) {
            Some((other, _)) => {
                let names = [chosen, other].map(|each| self.model.qualified_name(each));
                let message = format!(
                    "`{}` inherits a value from both `{}` and `{}`",
                    self.feature_path(at),
                    names[0],
                    names[1]
                );
                Err(Refusal::invalid("binding-conflict", message, self.place(at.instance)))
            }
            None => Ok(()),
        }
    }

    /// Two parts that choose the same variant of a definition are still two parts.
    fn own_copy_of_variant(&mut self, at: Location, denoted: Denoted) -> Lowered<Denoted> {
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

    fn implied_value(&mut self, at: Location) -> Lowered<Denoted> {
        let (feature, nature) = (at.feature, self.model.nature(at.feature));
        if let Some(referred) = self.referred(at, nature)? {
            return Ok(referred);
        }
        if let Some(implied) = self.requirement_binding(at)? {
            return Ok(implied);
        }
        let place = self.model.place(feature);
        let role = self.model.role(feature);
        if role == Role::Variant {
            return Ok(Denoted::Instances(vec![self.child(at.instance, feature)?]));
        }
        let subsets = self.subsets(at)?;
        let is_unknown = nature == Nature::Scalar
            || role == Role::Payload
            || self.model.is_variation(feature)
            || (self.model.is_reference(feature) && !self.model.is_input(feature));
        if is_unknown && subsets.is_empty() {
            return self.unknown(at);
        }
        let mut instances = match self.concatenate(subsets, place)? {
            Denoted::Instances(instances) if !is_unknown => instances,
            values => return Ok(values),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        instances.retain(|&instance| seen.insert(instance));
        let least = self.least_instances(at, nature)?;
        for number in instances.len() as u32 + 1..=least {
            let origin = if least == 1 { Origin::Member } else { Origin::Numbered(number) };
            instances.push(self.instantiate(at.instance, feature, origin)?);
        }
        Ok(Denoted::Instances(instances))
    }

    fn least_instances(&mut self, at: Location, nature: Nature) -> Lowered<u32> {
        if nature.is_callable() {
            return Ok(1);
        }
        let Some(bounds) = self.bounds(at)? else {
            return Ok(1);
        };
        if bounds.lower > MOST_OF_ONE_FEATURE {
            let construct = format!("a feature with over {MOST_OF_ONE_FEATURE} instances");
            return Err(Refusal::unsupported(construct, self.model.place(at.feature)));
        }
        // An action or a state that is declared at all is meant to happen.
        Ok(bounds.lower.max(u32::from(nature.is_behaviour() && bounds.upper != Some(0))))
    }

    /// What the feature is another name for: the target of `::>`, the end of a connector, or the one
    /// part that a reference subsets.
    fn referred(&mut self, at: Location, nature: Nature) -> Lowered<Option<Denoted>> {
        if nature.is_behaviour() || nature.is_callable() {
            return Ok(None);
        }
        if let Some((declaration, reference)) = self.model.reference(at.feature) {
            return self.denote(self.scope(at.instance, declaration), reference).map(Some);
        }
        if self.model.inherited_role(at.feature) == Role::End {
            return self.connector_end(at);
        }
        let element = self.model.element(at.feature);
        let only_points = self.model.is_reference(at.feature) || element.role == Role::Subject;
        let subsetted = self.model.0.details(at.feature).specializes.first();
        let Some(subsetted) = subsetted.filter(|_| only_points && nature == Nature::Object) else {
            return Ok(None);
        };
        let is_collection = |target| {
            self.model.multiplicity(target).is_some() || self.model.element(target).in_library
        };
        if subsetted.target().is_none_or(is_collection) {
            return Ok(None);
        }
        self.denote(self.scope(at.instance, at.feature), subsetted).map(Some)
    }

    fn connector_end(&mut self, at: Location) -> Lowered<Option<Denoted>> {
        let connector = self.declaration(at.instance);
        let (declaration, Form::Connect(ends)) = self.model.form(connector) else {
            return Ok(None);
        };
        let by_name =
            ["source", "target"].iter().position(|&name| self.model.name(at.feature) == Some(name));
        let position = self.model.with_role(connector, Role::End).position(|end| end == at.feature);
        let Some(end) = position.or(by_name).and_then(|position| ends.get(position)) else {
            return Ok(None);
        };
        let scope = self.scope(self.instances.parent(at.instance), declaration);
        self.denote(scope, end).map(Some)
    }

    /// The values of the sibling features that subset this one.
    fn subsets(&mut self, at: Location) -> Lowered<Vec<Denoted>> {
        if at.instance == WORLD {
            return Ok(Vec::new());
        }
        let relations = self.relations_of(at.instance);
        let subsetting = relations.subsetting.get(&at.feature).map_or(&[][..], Vec::as_slice);
        let instance = at.instance;
        (subsetting.iter()).map(|&feature| self.read(Location { instance, feature })).collect()
    }

    fn unknown(&mut self, at: Location) -> Lowered<Denoted> {
        let place = self.model.place(at.feature);
        if self.model.element(at.feature).in_library && !self.is_listed_feature(at) {
            let name = self.model.qualified_name(at.feature);
            return Err(Refusal::unsupported(format!("the library's `{name}`"), place));
        }
        Ok(Denoted::Value(Term::one(Base::Nothing, Expr::Fail(self.unvalued(at)))))
    }

    fn is_listed_feature(&self, at: Location) -> bool {
        at.instance != WORLD
            && self.model.features(self.declaration(at.instance)).contains(&at.feature)
    }

    pub fn unvalued(&self, at: Location) -> Box<Fault> {
        let name = self.feature_path(at);
        let is_choice = (self.model.ancestry(at.feature).into_iter())
            .any(|each| self.model.element(each).modifiers.is_variation);
        let message = match is_choice {
            true => format!("no variant of `{name}` is chosen"),
            false => format!("`{name}` has no value"),
        };
        build::fault(FaultKind::Unvalued(name), message, self.model.place(at.feature))
    }

    /// A redefinition from further out, as in `:>> engine.power = 90`. The outermost counts.
    fn redefining_chain(
        &mut self,
        at: Location,
    ) -> Lowered<Option<(super::Scope, &'a assay_model::Expr)>> {
        let mut found = None;
        let owners: Vec<_> = self.instances.upwards(at.instance).skip(1).collect();
        for owner in owners {
            for &feature in &self.relations_of(owner).redefining_chains {
                let details = self.model.0.details(feature);
                let scope = self.scope(owner, feature);
                let chains = (details.redefines.iter())
                    .filter(|chain| matches!(chain.kind, ExprKind::Member(..)));
                for chain in chains {
                    if !self.means(scope, chain, at)? {
                        continue;
                    }
                    let construct = "a redefinition of a chain that gives no value";
                    let refusal = || Refusal::unsupported(construct, self.model.place(feature));
                    found = Some((scope, &details.value.as_ref().ok_or_else(refusal)?.expr));
                }
            }
        }
        Ok(found)
    }
}
