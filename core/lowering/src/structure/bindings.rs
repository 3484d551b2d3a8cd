//! Features that bindings and flows tie to one another.

use std::rc::Rc;

use assay_model::{ElementId, Expr, ExprKind, Form, Kind, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};
use rustc_hash::FxHashMap;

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
            let redefines = &model.details(feature).redefines;
            if redefines.iter().any(|chain| matches!(chain.kind, ExprKind::Member(..))) {
                relations.redefining_chains.push(feature);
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

/// How firmly a feature holds to its own value when it is bound to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Given,
    Bound,
    Flowing,
    Default,
    Composite,
    None,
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
        if class.len() == 1 {
            return Ok(at);
        }
        let mut ranked = Vec::new();
        for each in class {
            ranked.push((self.hold_of(each)?, self.instances.depth(each.instance), each));
        }
        ranked.sort_unstable();
        if let [(Hold::Bound, _, first), (Hold::Bound, _, second), ..] = ranked[..] {
            self.check_same_value(first, second)?;
        }
        Ok(ranked[0].2)
    }

    fn hold_of(&mut self, at: Location) -> Lowered<Hold> {
        Ok(match self.model.value(at.feature) {
            _ if self.given.contains_key(&at) => Hold::Given,
            Some((_, value))
                if !value.is_default && !value.is_initial && !self.is_design_value(at)? =>
            {
                Hold::Bound
            }
            _ if self.flow_source(at)?.is_some() => Hold::Flowing,
            Some(_) => Hold::Default,
            None if self.model.is_reference(at.feature)
                || self.model.direction(at.feature).is_some() =>
            {
                Hold::None
            }
            None if self.model.nature(at.feature) == Nature::Scalar => Hold::None,
            None => Hold::Composite,
        })
    }

    fn check_same_value(&mut self, first: Location, second: Location) -> Lowered<()> {
        let place = self.model.place(second.feature);
        let (left, right) = (self.declared_value(first)?, self.declared_value(second)?);
        let same = self.equality(left, right, place)?;
        let names = format!("`{}` and `{}`", self.feature_path(first), self.feature_path(second));
        match same.constant().and_then(assay_runtime::Value::as_bool) {
            Some(true) => Ok(()),
            Some(false) => {
                let message = format!("{names} are bound to each other, and have different values");
                Err(Refusal::invalid("binding-conflict", message, place))
            }
            None => Err(Refusal::unsupported(
                format!("a binding of {names}, which both have a value"),
                place,
            )),
        }
    }

    fn bound_to(&mut self, at: Location) -> Lowered<Vec<Location>> {
        let mut others = Vec::new();
        for owner in self.surroundings(at.instance) {
            for &binding in &self.relations_of(owner).bindings {
                let (declaration, Form::Connect(ends)) = self.model.form(binding) else {
                    continue;
                };
                let scope = self.scope(owner, declaration);
                for (near, far) in ends.iter().zip(ends.iter().rev()) {
                    if self.means(scope, near, at)? {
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

    /// The same feature of each port that is bound to the port that has this one.
    fn across_bound_ports(&mut self, at: Location) -> Lowered<Vec<Location>> {
        if self.nature(at.instance) != Nature::Port {
            return Ok(Vec::new());
        }
        let port = Location {
            instance: self.instances.parent(at.instance),
            feature: self.declaration(at.instance),
        };
        let mut others = Vec::new();
        for other in self.bound_to(port)? {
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
        let flows = self.flows_around(at.instance)?;
        let is_source = |&(_, flow): &(ObjectId, ElementId)| matches!(self.model.form(flow).1, Form::Flow { from: Some(from), .. } if from.target().and_then(|it| self.location(at.instance, it)) == Some(at));
        if is_connected && !flows.iter().any(is_source) && self.bound_to(at)?.is_empty() {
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
        let is_pin = nature == Nature::Object && self.model.direction(at.feature).is_some();
        if !nature.is_value() && !is_pin {
            return Ok(None);
        }
        let mut found = None;
        for (owner, flow) in self.flows_around(at.instance)? {
            let (declaration, Form::Flow { from: Some(from), to: Some(to), .. }) =
                self.model.form(flow)
            else {
                continue;
            };
            let scope = self.scope(owner, declaration);
            if self.means(scope, to, at)? && found.replace((scope, from)).is_some() {
                let construct = format!("several flows into `{}`", self.feature_path(at));
                return Err(Refusal::unsupported(construct, self.model.place(flow)));
            }
        }
        Ok(found)
    }

    /// The flows of the instance's owners, and of their interfaces.
    fn flows_around(&mut self, instance: ObjectId) -> Lowered<Vec<(ObjectId, ElementId)>> {
        let is_in_port = self.nature(instance) == Nature::Port;
        let mut flows = Vec::new();
        for owner in self.surroundings(instance) {
            let relations = self.relations_of(owner);
            flows.extend(relations.flows.iter().map(|&flow| (owner, flow)));
            for &feature in relations.connections.iter().filter(|_| is_in_port) {
                if let Denoted::Instances(connections) =
                    self.read(Location { instance: owner, feature })?
                {
                    for connection in connections {
                        flows.extend(
                            self.relations_of(connection)
                                .flows
                                .iter()
                                .map(|&flow| (connection, flow)),
                        );
                    }
                }
            }
        }
        Ok(flows)
    }
}
