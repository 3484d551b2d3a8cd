//! Which features of an assembly may influence which others.

use std::rc::Rc;

use assay_model::{ElementId, Kind};
use assay_report::design::PortDirection;
use assay_runtime::ir::{Lowered, Refusal};
use rustc_hash::{FxHashMap, FxHashSet};

use super::assembly::{Assembly, Site};
use super::mentions::{Access, Mentions};
use crate::declared::Nature;

pub struct Influence<'a, 'm> {
    assembly: &'a Assembly<'m>,
    pub connections: u64,
    /// What each site influences, and the smallest part within which it does so.
    edges: FxHashMap<Site, Vec<(Site, usize)>>,
    connected: FxHashSet<Site>,
    /// By part, whether something inside it names one of its ports.
    has_interior: Vec<bool>,
    /// The parts that have been named as a whole, each with the part within which that was.
    wholes: FxHashSet<(usize, usize)>,
    mentions: FxHashMap<ElementId, Rc<Mentions<'m>>>,
}

impl<'a, 'm> Influence<'a, 'm> {
    pub fn within(assembly: &'a Assembly<'m>) -> Lowered<Self> {
        let model = assembly.model;
        let mut influence = Influence {
            assembly,
            connections: 0,
            edges: FxHashMap::default(),
            connected: FxHashSet::default(),
            has_interior: vec![false; assembly.parts.len()],
            wholes: FxHashSet::default(),
            mentions: FxHashMap::default(),
        };
        for (number, part) in assembly.parts.iter().enumerate() {
            if let Some(flaw) = model.flaw_beneath(part.declaration) {
                return Err(Refusal::from_error(flaw));
            }
            for feature in influence.features(number) {
                let site = match part.children.get(&feature) {
                    Some(&child) => Site { part: child, feature: None },
                    None => Site { part: number, feature: Some(feature) },
                };
                influence.read(number, feature, site)?;
            }
        }
        influence.connect_from_packages()?;
        for (number, part) in assembly.parts.iter().enumerate() {
            // An action that is only named may use any port.
            let is_only_named =
                |&it: &ElementId| model.nature(it) == Nature::Action && model.is_inert(it);
            influence.has_interior[number] &=
                !model.features(part.declaration).iter().any(is_only_named);
            if influence.is_opaque(number) {
                influence.pass_through(number);
            }
        }
        Ok(influence)
    }

    pub fn is_opaque(&self, part: usize) -> bool {
        !self.has_interior[part]
    }

    pub fn is_connected(&self, port: Site) -> bool {
        self.connected.contains(&port)
    }

    /// All that a site influences without leaving a part.
    pub fn spread(&self, part: usize, from: Site) -> FxHashSet<Site> {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![from]);
        while let Some(site) = pending.pop() {
            let edges = self.edges.get(&site).into_iter().flatten();
            let inner = edges.filter(|&&(_, owner)| self.assembly.is_within(owner, part));
            pending.extend(inner.map(|&(next, _)| next).filter(|&next| reached.insert(next)));
        }
        reached
    }

    /// A requirement or a case says what should be, and makes nothing so.
    fn features(&self, part: usize) -> Vec<ElementId> {
        let model = self.assembly.model;
        let takes_part = |&it: &ElementId| match model.nature(it) {
            Nature::Check => !model.is_requirement(it) && model.is_asserted(it),
            Nature::Calc => model.element(it).kind == Kind::Calc,
            nature => nature != Nature::Inert,
        };
        model
            .features(self.assembly.parts[part].declaration)
            .iter()
            .copied()
            .filter(takes_part)
            .collect()
    }

    fn mentions_of(&mut self, feature: ElementId) -> Lowered<Rc<Mentions<'m>>> {
        if !self.mentions.contains_key(&feature) {
            self.mentions.insert(feature, Mentions::of(self.assembly.model, feature)?.into());
        }
        Ok(Rc::clone(&self.mentions[&feature]))
    }

    /// Joins a feature of a part, which is the site `own`, to all that it names.
    fn read(&mut self, part: usize, feature: ElementId, own: Site) -> Lowered<()> {
        let (assembly, model) = (self.assembly, self.assembly.model);
        let mentions = self.mentions_of(feature)?;
        let is_connector = model.nature(feature) == Nature::Connector;
        let is_own_port = assembly.direction(own).is_some();
        self.connections += u64::from(is_connector);
        for &(name, access) in &mentions.names {
            for named in assembly.sites(part, name).into_iter().filter(|&it| it != own) {
                let owner = assembly.upwards(part).find(|&it| assembly.is_within(named.part, it));
                let owner = owner.unwrap_or_default();
                let direction = assembly.direction(named);
                let is_wire = is_connector || is_own_port && direction.is_some();
                for port in [own, named].into_iter().filter(|&it| assembly.direction(it).is_some())
                {
                    self.has_interior[owner] |= port.part == owner;
                    self.connected.extend((is_wire && port.part != owner).then_some(port));
                }
                let is_directed = is_connector && model.element(feature).kind != Kind::Binding;
                let access = match direction.filter(|_| is_directed && access == Access::Both) {
                    Some(way @ (PortDirection::In | PortDirection::Out)) => {
                        let is_source = (way == PortDirection::In) == (named.part == owner);
                        if is_source { Access::Reads } else { Access::Writes }
                    }
                    _ => access,
                };
                self.join(owner, own, named, access);
            }
        }
        for &(port, _) in &assembly.parts[part].ports {
            let port = Site { part, feature: Some(port) };
            self.link(part, port, own, mentions.hears_any_port);
            self.link(part, own, port, mentions.tells_any_port);
        }
        Ok(())
    }

    /// A package may join a subject's ports to others.
    fn connect_from_packages(&mut self) -> Lowered<()> {
        let (assembly, model) = (self.assembly, self.assembly.model);
        let is_usage = |&it: &ElementId| {
            model.nature(it) == Nature::Connector && !model.element(it).is_definition
        };
        for connector in model.package_members().into_iter().filter(is_usage) {
            let names = self.mentions_of(connector)?;
            let sites =
                Vec::from_iter(names.names.iter().flat_map(|(name, _)| assembly.sites(0, name)));
            self.connections += u64::from(!sites.is_empty());
            self.connected.extend(&sites);
            let own = Site { part: 0, feature: Some(connector) };
            for inner in sites.into_iter().filter(|it| it.part != 0) {
                self.join(0, own, inner, Access::Both);
            }
        }
        Ok(())
    }

    /// In an opaque part, anything that comes in may influence anything else.
    fn pass_through(&mut self, part: usize) {
        let hub = Site { part, feature: None };
        for feature in self.features(part) {
            let site = match self.assembly.parts[part].children.get(&feature) {
                Some(&child) => self.whole(part, child),
                None => Site { part, feature: Some(feature) },
            };
            let direction = self.assembly.direction(site);
            self.link(part, site, hub, direction != Some(PortDirection::Out));
            self.link(part, hub, site, direction != Some(PortDirection::In));
        }
    }

    fn join(&mut self, owner: usize, own: Site, named: Site, access: Access) {
        for site in [own, named].into_iter().filter(|it| it.feature.is_none()) {
            self.whole(owner, site.part);
        }
        self.link(owner, named, own, access != Access::Writes);
        self.link(owner, own, named, access != Access::Reads);
    }

    /// What names a whole part may use any feature of it.
    fn whole(&mut self, owner: usize, part: usize) -> Site {
        let whole = Site { part, feature: None };
        if self.wholes.insert((part, owner)) {
            for feature in self.features(part) {
                let site = Site { part, feature: Some(feature) };
                self.link(owner, site, whole, true);
                self.link(owner, whole, site, true);
            }
        }
        whole
    }

    fn link(&mut self, owner: usize, from: Site, to: Site, exists: bool) {
        if exists {
            self.edges.entry(from).or_default().push((to, owner));
        }
    }
}
