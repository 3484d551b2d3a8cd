//! Where a message goes from a port: along connections, interfaces, bindings and flows.

use assay_model::{ElementId, Expr as Written, Form, Kind};
use assay_runtime::ir::{Base, Lowered, ObjectId, Refusal};
use rustc_hash::FxHashSet;

use super::System;
use crate::declared::Nature;
use crate::instances::Location;
use crate::structure::Scope;

/// The links found so far. They are read only once something uses a port.
pub struct Wiring {
    unread: Vec<ObjectId>,
    read: FxHashSet<ObjectId>,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    from: ObjectId,
    to: ObjectId,
    /// The feature of the port that a flow is about.
    item: Option<ElementId>,
}

/// The side of its owner's boundary on which a link meets a port.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Inside,
    Outside,
}

#[derive(Clone, Copy)]
pub enum Heading<'t> {
    /// With a message of this kind.
    Along(&'t Base),
    Against,
}

impl Wiring {
    pub fn new(members: Vec<ObjectId>) -> Self {
        Wiring { unread: members, read: FxHashSet::default(), links: Vec::new() }
    }
}

impl System<'_, '_> {
    /// The part or behaviour on whose boundary a port lies.
    pub(super) fn port_owner(&self, port: ObjectId) -> ObjectId {
        let mut owners = self.structure.instances.upwards(port);
        owners.find(|&each| self.structure.nature(each) != Nature::Port).unwrap_or(port)
    }

    /// The ports and parts reached from a port, each with the side on which it is reached. A message
    /// crosses each boundary that it comes to, and never turns back.
    pub(super) fn route(
        &mut self,
        start: ObjectId,
        only: Option<Side>,
        heading: Heading,
    ) -> Lowered<Vec<(ObjectId, Side)>> {
        let mut reached = Vec::new();
        let mut pending = vec![(start, only)];
        while let Some((port, side)) = pending.pop() {
            for next in self.neighbours(port, heading)? {
                let arrival = (next, self.side(next, port));
                if side.is_some_and(|side| side != self.side(port, next))
                    || next == start
                    || reached.contains(&arrival)
                {
                    continue;
                }
                self.structure.touch(next);
                reached.push(arrival);
                if self.structure.nature(next) == Nature::Port {
                    pending.push((
                        next,
                        Some(if arrival.1 == Side::Inside { Side::Outside } else { Side::Inside }),
                    ));
                }
            }
        }
        Ok(reached)
    }

    fn side(&self, port: ObjectId, other: ObjectId) -> Side {
        let (owner, other) = (self.port_owner(port), self.port_owner(other));
        match other != owner && self.structure.instances.is_within(other, owner) {
            true => Side::Inside,
            false => Side::Outside,
        }
    }

    /// A link between two ports also links the ports within them that have the same name.
    fn neighbours(&mut self, port: ObjectId, heading: Heading) -> Lowered<Vec<ObjectId>> {
        self.wiring.unread.extend(self.structure.surroundings(port));
        while let Some(&owner) = self.wiring.unread.last() {
            if !self.wiring.read.contains(&owner) {
                self.read_links(owner)?;
                self.wiring.read.insert(owner);
            }
            self.wiring.unread.pop();
        }
        let is_port = |each: &ObjectId| self.structure.nature(*each) == Nature::Port;
        let nesting: Vec<_> = self.structure.instances.upwards(port).take_while(is_port).collect();
        let mut neighbours = Vec::new();
        for (depth, &outer) in nesting.iter().enumerate() {
            let far = |link: &Link| match heading {
                Heading::Along(base) => {
                    (link.from == outer && self.admits(link, base)).then_some(link.to)
                }
                Heading::Against => (link.to == outer).then_some(link.from),
            };
            let mut ends: Vec<_> = self.wiring.links.iter().filter_map(far).collect();
            for &inner in nesting[..depth].iter().rev() {
                let feature = self.structure.declaration(inner);
                let counterparts: Vec<_> = ends
                    .drain(..)
                    .filter_map(|end| self.structure.location(end, feature))
                    .collect();
                for at in counterparts {
                    ends.extend(self.structure.instances_at(at)?);
                }
            }
            neighbours.extend(ends);
        }
        Ok(neighbours)
    }

    fn admits(&self, link: &Link, base: &Base) -> bool {
        link.item.is_none_or(|item| self.fits(base, item))
    }

    fn read_links(&mut self, owner: ObjectId) -> Lowered<()> {
        // A reference can lead back to a connector that is around it.
        let (mut pending, mut seen) = (self.connectors_in(owner)?, FxHashSet::default());
        pending.reverse();
        while let Some(connector) = pending.pop() {
            if seen.insert(connector) {
                pending.extend(self.read_connection(connector)?.into_iter().rev());
            }
        }
        Ok(())
    }

    fn connectors_in(&mut self, owner: ObjectId) -> Lowered<Vec<ObjectId>> {
        let (relations, mut connectors) = (self.structure.relations_of(owner), Vec::new());
        for &feature in &relations.connections {
            connectors.extend(self.structure.instances_at(Location { instance: owner, feature })?);
        }
        for &feature in relations.bindings.iter().chain(&relations.flows) {
            connectors.push(self.structure.child(owner, feature)?);
        }
        Ok(connectors)
    }

    /// Adds its links, or else gives the connectors inside it that stand for it.
    fn read_connection(&mut self, connector: ObjectId) -> Lowered<Vec<ObjectId>> {
        let model = self.structure.model;
        let (declaration, form) = model.form(self.structure.declaration(connector));
        let scope = self.structure.scope(self.structure.instances.parent(connector), declaration);
        if let Form::Flow { from: Some(from), to: Some(to), .. } = form {
            // An item with no direction is what flows into it, and no way for a message.
            let is_filled = |it| model.element(it).kind == Kind::Item && !is_item(model, it);
            if to.target().is_some_and(is_filled) {
                return Ok(Vec::new());
            }
            let ends = [self.ends(scope, from)?, self.ends(scope, to)?];
            let item = from.target().filter(|&item| is_item(model, item));
            return self.add_links(connector, &ends[0], &ends[1], item).map(|()| Vec::new());
        }
        // An interface that says what flows or connects inside it passes only that.
        let inner = self.structure.relations_of(connector);
        if !inner.flows.is_empty() || !inner.connections.is_empty() {
            return self.connectors_in(connector);
        }
        let mut ends = Vec::new();
        match form {
            Form::Connect(written) if !written.is_empty() => {
                let is_binding = model.element(declaration).kind == Kind::Binding;
                let is_of_ports = |end: &Written| {
                    end.target().is_some_and(|end| model.nature(end) == Nature::Port)
                };
                for end in written.iter().filter(|end| !is_binding || is_of_ports(end)) {
                    ends.push(self.ends(scope, end)?);
                }
            }
            _ => {
                for feature in
                    model.with_role(self.structure.declaration(connector), assay_model::Role::End)
                {
                    ends.extend(
                        self.structure.instances_at(Location { instance: connector, feature }).ok(),
                    );
                }
            }
        }
        for (first, near) in ends.iter().enumerate() {
            for (_, far) in ends.iter().enumerate().filter(|(second, _)| *second != first) {
                self.add_links(connector, near, far, None)?;
            }
        }
        Ok(Vec::new())
    }

    fn add_links(
        &mut self,
        connector: ObjectId,
        from: &[ObjectId],
        to: &[ObjectId],
        item: Option<ElementId>,
    ) -> Lowered<()> {
        if from.len() > 1 && to.len() > 1 {
            let construct =
                "a connector between two collections, which does not say who meets whom";
            return Err(Refusal::unsupported(construct, self.structure.place(connector)));
        }
        self.wiring.links.extend(
            from.iter().flat_map(|&from| to.iter().map(move |&to| Link { from, to, item })),
        );
        Ok(())
    }

    /// The ports or parts at the end of a connector. An end such as `p.fuel` is at the port `p`.
    fn ends(&mut self, scope: Scope, end: &Written) -> Lowered<Vec<ObjectId>> {
        match end.target().is_some_and(|item| is_item(self.structure.model, item)) {
            true => Ok(self
                .structure
                .locations(scope, end)?
                .into_iter()
                .map(|at| at.instance)
                .collect()),
            false => self.structure.instances(scope, end),
        }
    }
}

fn is_item(model: crate::declared::Declared, feature: ElementId) -> bool {
    let nature = model.nature(feature);
    nature.is_value() || (nature != Nature::Port && model.direction(feature).is_some())
}
