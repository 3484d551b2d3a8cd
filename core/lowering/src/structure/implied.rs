//! What a feature holds when nothing gives it a value: parts of its own, its subsets, or nothing known.

use assay_model::{ElementId, Form, Kind, Role};
use assay_report::Problem;
use assay_runtime::ir::{Base, Expr, Fault, FaultKind, Lowered, ObjectId, Refusal};

use super::Structure;
use crate::build;
use crate::declared::Nature;
use crate::facts::intern;
use crate::instances::{Location, Origin, WORLD};
use crate::term::{Denoted, Term};

const MOST_OF_ONE_FEATURE: u32 = 10_000;

impl Structure<'_> {
    pub(super) fn implied_value(&mut self, at: Location) -> Lowered<Denoted> {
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
        let is_left_out = self.model.is_input(feature)
            && matches!(
                self.instances.origin(at.instance),
                Origin::Call { .. } | Origin::Inline(..)
            );
        if is_left_out
            && self.declaration(at.instance) != self.declaration(self.subject)
            && self.bounds(at)?.is_some_and(|bounds| bounds.lower == 0)
        {
            return Ok(Denoted::Instances(Vec::new()));
        }
        let subsets = self.subsets(at)?;
        let points_elsewhere = self.model.is_reference(feature)
            && !self.model.is_input(feature)
            && !self.model.body_gives_values(feature);
        let contains_itself =
            self.instances.upwards(at.instance).any(|each| self.declaration(each) == feature);
        let never_ends = contains_itself && self.least_instances(at, nature)? > 0;
        if never_ends && (nature.is_behaviour() || nature.is_callable()) {
            return Err(Refusal::unsupported(
                format!("`{}`, which contains itself", self.model.label(feature)),
                place,
            ));
        }
        let is_unknown = nature == Nature::Scalar
            || role == Role::Payload
            || self.model.is_variation(feature)
            || points_elsewhere
            || self.is_missing_argument(at);

        if subsets.is_empty()
            && (is_unknown
                || never_ends
                || (!nature.is_behaviour() && self.is_of_unknown_size(at)?))
        {
            return Ok(self.free_unvalued(at).unwrap_or_else(|| self.unknown(at)));
        }
        let mut instances = match self.concatenate(subsets, place)? {
            Denoted::Instances(instances) if !is_unknown => instances,
            values => return self.if_enough(at, values),
        };
        self.check_one_body(at)?;
        self.warn_of_unbound_subject(at);
        let mut seen = rustc_hash::FxHashSet::default();
        instances.retain(|&instance| seen.insert(instance));
        let least = self.least_instances(at, nature)?;
        if least > 1 {
            self.note_copies_of(feature);
        }
        for number in instances.len() as u32 + 1..=least {
            let origin = if least == 1 { Origin::Member } else { Origin::Numbered(number) };
            instances.push(self.instantiate(at.instance, feature, origin)?);
        }
        if nature == Nature::Object {
            self.check_count(at, instances.len(), place)?;
        }
        Ok(Denoted::Instances(instances))
    }

    fn unknown(&self, at: Location) -> Denoted {
        Term::one(Base::Nothing, Expr::Fail(self.unvalued(at))).into()
    }

    /// A part that a calc or a constraint takes, and is not given, is not one with its type's defaults.
    fn is_missing_argument(&self, at: Location) -> bool {
        let model = self.model;
        self.nature(at.instance).is_callable()
            && self.declaration(at.instance) != self.declaration(self.subject)
            && model.nature(at.feature) == Nature::Object
            && model.inherited_role(at.feature) == Role::Member
            && model.is_input(at.feature)
            && !model.body_gives_values(at.feature)
    }

    /// A requirement that the question did not name is seldom meant to be about a mere type.
    fn warn_of_unbound_subject(&mut self, at: Location) {
        let model = self.model;
        if model.inherited_role(at.feature) == Role::Subject
            && self.nature(at.instance) == Nature::Check
            && self.nature(self.subject) != Nature::Check
            && !model.body_gives_values(at.feature)
            && !self.program.freedom.is_open
        {
            let name = self.check_name(at.instance);
            let message = format!(
                "nothing is the subject of `{name}`, so it is judged on its type's own values"
            );
            let problem = Problem::warning("unbound-subject", message, self.place(at.instance));
            self.warn(problem.with_help("bind the subject, or write `satisfy … by …`"));
        }
    }

    /// The values of a feature's subsets are all of its own, unless it must have more.
    fn if_enough(&mut self, at: Location, values: Denoted) -> Lowered<Denoted> {
        let least = self.bounds(at)?.map_or(0, |bounds| bounds.lower as usize);
        let count = match &values {
            Denoted::Instances(instances) => instances.len(),
            Denoted::Value(term) => match term.constant() {
                Some(value) => value.elements().len(),
                None => self.least_in_subsets(at)?,
            },
        };
        Ok(if count < least { self.unknown(at) } else { values })
    }

    fn least_in_subsets(&mut self, at: Location) -> Lowered<usize> {
        let relations = self.relations_of(at.instance);
        let subsets = relations.subsetting.get(&at.feature).into_iter().flatten();
        let bounds = subsets.map(|&feature| self.bounds(Location { feature, ..at }));
        bounds.map(|bounds| Ok(bounds?.map_or(1, |it| it.lower.max(1) as usize))).sum()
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
        let is_collection_of_its_own_kind = self.model.features(at.feature).contains(&at.feature);
        let is_meant =
            nature.is_behaviour() && bounds.upper != Some(0) && !is_collection_of_its_own_kind;
        Ok(bounds.lower.max(u32::from(is_meant)))
    }

    /// What the feature is another name for: the target of `::>`, the end of a connector, or the one
    /// part that a reference subsets.
    fn referred(&mut self, at: Location, nature: Nature) -> Lowered<Option<Denoted>> {
        if nature.is_behaviour() || nature.is_callable() {
            return Ok(None);
        }
        if let Some((declaration, reference)) = self.model.reference(at.feature) {
            let redefines = |&it: &ElementId| !self.model.redefined(it).is_empty();
            if self.model.members(at.feature).iter().any(redefines) {
                self.check_body_is_idle(at.feature, self.model.place(at.feature))?;
            }
            return self.denote(self.scope(at.instance, declaration), reference).map(Some);
        }
        if self.model.inherited_role(at.feature) == Role::End {
            return self.connector_end(at);
        }
        let element = self.model.element(at.feature);
        let only_points = self.model.is_reference(at.feature)
            || element.role == Role::Subject
            || self.is_missing_argument(at);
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
        let mut values = Vec::new();
        for (position, &feature) in (1..).zip(subsetting) {
            if self.model.position_in_collection(feature).is_some_and(|stated| stated != position) {
                let construct =
                    "names for the elements of a collection that are not declared in its order";
                return Err(Refusal::unsupported(construct, self.model.place(feature)));
            }
            values.push(self.read(Location { instance: at.instance, feature })?);
        }
        Ok(values)
    }

    /// A feature that everything of its kind has from the library, such as `startShot`. Few can be run.
    pub(super) fn foundation_feature(&mut self, at: Location) -> Option<Lowered<Denoted>> {
        let model = self.model;
        let is_listed = || {
            at.instance == WORLD
                || model.features(self.declaration(at.instance)).contains(&at.feature)
        };
        if !model.element(at.feature).in_library
            || is_listed()
            || model.inherited_role(at.feature) == Role::End
        {
            return None;
        }
        let place = self.place(at.instance);
        let kinds: &[Kind] = match model.name(at.feature) {
            Some("result") if model.states_result(self.declaration(at.instance)) => {
                return Some(self.result(at.instance).map(Denoted::from));
            }
            Some("subparts") => &[Kind::Part],
            Some("subitems") => &[Kind::Part, Kind::Item],
            _ => {
                return Some(Err(Refusal::unsupported(
                    format!("the library's `{}`", model.qualified_name(at.feature)),
                    place,
                )));
            }
        };
        let mut parts = Vec::new();
        for &feature in model.0.features(self.declaration(at.instance)) {
            if kinds.contains(&model.element(feature).kind)
                && !model.is_reference(feature)
                && model.direction(feature).is_none()
            {
                match self.read(Location { feature, ..at }) {
                    Ok(Denoted::Instances(instances)) => {
                        instances.into_iter().for_each(|part| _ = intern(&mut parts, part))
                    }
                    unknown => return Some(unknown),
                }
            }
        }
        Some(Ok(Denoted::Instances(parts)))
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

    /// The multiplicity of a collection whose size nothing fixes, so that it has as few elements as it may.
    fn open_size(&mut self, at: Location, instances: &[ObjectId]) -> Lowered<Option<String>> {
        let is_unnamed = instances.iter().all(|&each| self.declaration(each) == at.feature);
        if !is_unnamed || self.model.value(at.feature).is_some() || self.given.contains_key(&at) {
            return Ok(None);
        }
        let open = self.bounds(at)?.filter(|bounds| bounds.upper != Some(bounds.lower));
        let (name, count) = (self.model.label(at.feature), instances.len());
        Ok(open.map(|bounds| {
            format!("`{name}` has multiplicity {bounds}, and is taken to have {count}")
        }))
    }

    pub(super) fn warn_of_open_size(
        &mut self,
        at: Location,
        instances: &[ObjectId],
    ) -> Lowered<()> {
        if self.model.nature(at.feature) == Nature::Object
            && let Some(message) = self.open_size(at, instances)?
        {
            let problem = Problem::warning("least-size", message, self.model.place(at.feature));
            self.warn(problem.with_help("fix the number, or declare the parts that subset it"));
        }
        Ok(())
    }

    /// The parts or steps of a feature that are to run. If there could be more or fewer, nothing is proved.
    pub fn running_instances(&mut self, at: Location) -> Lowered<Vec<ObjectId>> {
        let instances = self.instances_at(at)?;
        if let Some(reason) =
            self.open_size(at, &instances)?.filter(|_| !self.model.is_inert(at.feature))
        {
            intern(&mut self.program.approximations, reason);
        }
        Ok(instances)
    }

    /// Whether the instance only stands in for an input that nothing binds.
    fn is_stand_in(&self, instance: ObjectId) -> bool {
        let is_input = |each| self.model.is_input(self.declaration(each)) && each != self.subject;
        self.instances.upwards(instance).any(is_input)
    }

    /// How many of a collection there are is not known in something that only stands in for an input.
    fn is_of_unknown_size(&mut self, at: Location) -> Lowered<bool> {
        let is_open = self.bounds(at)?.is_some_and(|bounds| bounds.upper != Some(bounds.lower));
        Ok(is_open && (self.model.is_input(at.feature) || self.is_stand_in(at.instance)))
    }
}
