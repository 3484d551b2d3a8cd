//! Features that bindings and flows tie to one another.

use std::rc::Rc;

use assay_model::{ElementId, Expr, ExprKind, Form, Kind, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Scope, Structure};
use crate::declared::{Declared, Nature};
use crate::instances::{Location, WORLD};
use crate::term::Denoted;

/// The features of one declaration that say something about its other features.
#[derive(Default)]
pub struct Relations {
    pub connections: Vec<ElementId>,
    pub bindings: Vec<ElementId>,
    pub flows: Vec<ElementId>,
    pub(super) redefining_chains: Vec<ElementId>,
    /// For each feature, those that subset it.
    pub(super) subsetting: FxHashMap<ElementId, Vec<ElementId>>,
    /// For each inherited feature, those that take its place.
    pub(super) redefining: FxHashMap<ElementId, Vec<ElementId>>,
}

impl Relations {
    fn new(model: Declared, owner: Option<ElementId>) -> Self {
        let features =
            owner.map_or_else(|| model.package_members(), |owner| model.features(owner).to_vec());
        let mut relations = Relations::default();
        for feature in features {
            let element = model.element(feature);
            if element.is_definition || element.role == Role::Variant {
                continue;
            }
            match element.kind {
                Kind::Binding => relations.bindings.push(feature),
                Kind::Flow => relations.flows.push(feature),
                _ if model.nature(feature) == Nature::Connector => {
                    relations.connections.push(feature)
                }
                _ => {}
            }
            let Some(owner) = owner else { continue };
            if model.redefined_chains(feature).next().is_some() {
                relations.redefining_chains.push(feature);
            } else {
                for general in model.lineage(feature).into_iter().skip(1) {
                    relations.redefining.entry(general).or_default().push(feature);
                }
            }
            let subsetted = (model.lineage(feature).into_iter())
                .flat_map(|each| &model.0.details(each).specializes)
                .filter(|each| matches!(each.kind, ExprKind::Name(_)))
                .filter_map(|each| model.feature_in(owner, each.target()?));
            for collection in subsetted.filter(|&collection| collection != feature) {
                let members = relations.subsetting.entry(collection).or_default();
                if members.last() != Some(&feature) {
                    members.push(feature);
                }
            }
        }
        relations
    }
}

impl Declared<'_> {
    /// All that the user's packages declare directly, in written order.
    pub fn package_members(self) -> Vec<ElementId> {
        let mut pending: Vec<_> = self.roots().iter().rev().copied().collect();
        let mut members = Vec::new();
        while let Some(element) = pending.pop() {
            match self.element(element).kind {
                Kind::Package => pending.extend(self.members(element).iter().rev()),
                _ => members.push(element),
            }
        }
        members
    }
}

impl<'a> Structure<'a> {
    pub fn relations_of(&mut self, instance: ObjectId) -> Rc<Relations> {
        let (model, owner) = (self.model, (instance != WORLD).then(|| self.declaration(instance)));
        let relations = self.relations.entry(owner);
        relations.or_insert_with(|| Rc::new(Relations::new(model, owner))).clone()
    }

    /// The instances whose connectors may reach this one.
    pub fn surroundings(&self, instance: ObjectId) -> Vec<ObjectId> {
        self.instances.upwards(instance).chain([WORLD]).collect()
    }

    /// Whether a name or a chain stands for this feature.
    pub(super) fn means(&mut self, scope: Scope, expr: &Expr, at: Location) -> Lowered<bool> {
        if expr.target().and_then(|feature| self.location(at.instance, feature)) != Some(at) {
            return Ok(false);
        }
        Ok(self.end_locations(scope, expr)?.contains(&at))
    }

    fn end_locations(&mut self, scope: Scope, end: &Expr) -> Lowered<Vec<Location>> {
        match self.end_by_type(scope, end)? {
            Some(at) => Ok(vec![at]),
            None => self.locations(scope, end),
        }
    }

    /// Of the features that are bound to this one, the one that holds their common value.
    pub(super) fn representative(&mut self, at: Location) -> Lowered<Location> {
        // Bound ports stay apart, because a message must know on which side of a boundary it is.
        if self.model.nature(at.feature) == Nature::Port {
            return Ok(at);
        }
        let mut class = vec![at];
        let mut position = 0;
        while let Some(&each) = class.get(position) {
            for other in self.bound_to(each)?.into_iter().chain(self.across_bound_ports(each)?) {
                if !class.contains(&other) {
                    class.push(other);
                }
            }
            position += 1;
        }
        match class.len() {
            1 => Ok(at),
            _ => self.firmest(class),
        }
    }

    fn bound_to(&mut self, at: Location) -> Lowered<Vec<Location>> {
        let mut others = Vec::new();
        for owner in self.connector_owners(at.instance) {
            for &binding in &self.relations_of(owner).bindings {
                let (declaration, Form::Connect(ends)) = self.model.form(binding) else {
                    continue;
                };
                let scope = self.scope(owner, declaration);
                for (near, far) in ends.iter().zip(ends.iter().rev()) {
                    if self.means(scope, near, at)? {
                        self.check_is_there(owner, binding, at)?;
                        others.push(self.one_location(scope, far)?);
                    }
                }
            }
        }
        Ok(others)
    }

    fn one_location(&mut self, scope: Scope, end: &Expr) -> Lowered<Location> {
        match self.end_locations(scope, end)?[..] {
            [location] => Ok(location),
            _ => {
                let text = self.model.excerpt(end.place);
                Err(Refusal::unsupported(
                    format!("a binding to `{text}`, which is not one feature"),
                    end.place,
                ))
            }
        }
    }

    /// The same feature of each port that is bound to the port that has this one, or lies in such a port.
    fn across_bound_ports(&mut self, at: Location) -> Lowered<Vec<Location>> {
        if self.nature(at.instance) != Nature::Port {
            return Ok(Vec::new());
        }
        let port = Location {
            instance: self.instances.parent(at.instance),
            feature: self.declaration(at.instance),
        };
        let mut others = Vec::new();
        for other in self.bound_to(port)?.into_iter().chain(self.across_bound_ports(port)?) {
            if let Denoted::Instances(ports) = self.read(other)? {
                others.extend(ports.into_iter().filter_map(|port| self.location(port, at.feature)));
            }
        }
        Ok(others)
    }

    /// People expect a connection to carry what is assigned in a port, and it does not.
    pub(super) fn check_carried(&mut self, at: Location, place: Place) -> Lowered<()> {
        if self.nature(at.instance) != Nature::Port || self.model.direction(at.feature).is_none() {
            return Ok(());
        }
        let is_connected = self
            .surroundings(at.instance)
            .into_iter()
            .any(|owner| !self.relations_of(owner).connections.is_empty());
        if is_connected && !self.is_carried(at)? {
            let message = format!(
                "`{}` stays in its port: a connection carries only messages",
                self.feature_path(at)
            );
            self.warn(
                Problem::warning("not-carried", message, place)
                    .with_help("add a `flow` or a `bind` from it"),
            );
        }
        Ok(())
    }

    /// Whether a flow or a binding takes the feature's value elsewhere.
    pub(super) fn is_carried(&mut self, at: Location) -> Lowered<bool> {
        let flows = self.flows_around(at.instance)?;
        let is_source = |&(_, flow): &(ObjectId, ElementId)| match self.model.form(flow).1 {
            Form::Flow { from: Some(from), .. } => {
                from.target().and_then(|it| self.location(at.instance, it)) == Some(at)
            }
            _ => false,
        };
        Ok(flows.iter().any(is_source) || !self.bound_to(at)?.is_empty())
    }

    /// What a flow brings to this feature.
    pub(super) fn flow_into(&mut self, at: Location) -> Lowered<Option<(Denoted, Place)>> {
        let Some((scope, source)) = self.flow_source(at)? else {
            return Ok(None);
        };
        let brought = match self.end_by_type(scope, source)? {
            Some(from) => self.read(from)?,
            None => self.denote(scope, source)?,
        };
        Ok(Some((brought, source.place)))
    }

    pub(super) fn flow_source(&mut self, at: Location) -> Lowered<Option<(Scope, &'a Expr)>> {
        let nature = self.model.nature(at.feature);
        let is_item = self.model.element(at.feature).kind == Kind::Item
            || nature == Nature::Object && self.model.direction(at.feature).is_some();
        if !nature.is_value() && !is_item {
            return Ok(None);
        }
        let mut found = None;
        for (owner, flow) in self.flows_around(at.instance)? {
            let (declaration, Form::Flow { from: Some(from), to: Some(to), .. }) =
                self.model.form(flow)
            else {
                self.check_ends_in_body(owner, flow, at)?;
                continue;
            };
            let scope = self.scope(owner, declaration);
            if !self.means(scope, to, at)? {
                continue;
            }
            self.check_is_there(owner, flow, at)?;
            if found.replace((scope, from)).is_some() {
                let construct = format!("several flows into `{}`", self.feature_path(at));
                return Err(Refusal::unsupported(construct, self.model.place(flow)));
            }
        }
        Ok(found)
    }

    /// Refuses a flow to the feature that names its ends with `end … ::>`.
    fn check_ends_in_body(
        &mut self,
        owner: ObjectId,
        flow: ElementId,
        at: Location,
    ) -> Lowered<()> {
        let model = self.model;
        let target = model.with_role(flow, Role::End).nth(1).and_then(|end| model.reference(end));
        match target {
            Some((_, target)) if self.means(self.scope(owner, flow), target, at)? => {
                let construct = "a flow whose ends are declared in its body";
                Err(Refusal::unsupported(construct, model.place(flow))
                    .with_help("write `flow from … to …`"))
            }
            _ => Ok(()),
        }
    }

    /// The flows that may reach the instance, each with its owner.
    fn flows_around(&mut self, instance: ObjectId) -> Lowered<Vec<(ObjectId, ElementId)>> {
        let mut owners = self.connector_owners(instance);
        if self.nature(instance) == Nature::Port {
            for owner in self.surroundings(instance) {
                for &feature in &self.relations_of(owner).connections {
                    if let Denoted::Instances(connections) =
                        self.read(Location { instance: owner, feature })?
                    {
                        owners.extend(connections);
                    }
                }
            }
        }
        let (mut seen, mut flows) = (FxHashSet::default(), Vec::new());
        for owner in owners.into_iter().filter(|&owner| seen.insert(owner)) {
            flows.extend(self.relations_of(owner).flows.iter().map(|&flow| (owner, flow)));
        }
        Ok(flows)
    }
}
