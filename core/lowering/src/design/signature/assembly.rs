//! The tree of parts under a subject, as declared, and what a name means in it.

use assay_model::{Direction, ElementId, Expr, ExprKind, Kind, Role};
use assay_report::design::PortDirection;
use assay_runtime::ir::{Lowered, Refusal};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declared::{Declared, Nature};

const MOST_PARTS: usize = 20_000;

pub struct Assembly<'m> {
    pub model: Declared<'m>,
    /// The subject comes first, and each part before its own.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub declaration: ElementId,
    pub path: String,
    pub ports: Vec<(ElementId, PortDirection)>,
    pub children: FxHashMap<ElementId, usize>,
    parent: Option<usize>,
    /// Its parts, at any depth, come before this position.
    end: usize,
}

impl Part {
    pub fn path_to(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) }
    }
}

/// A feature of a part, with all that lies inside that feature, or else the part as a whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub part: usize,
    pub feature: Option<ElementId>,
}

impl<'m> Assembly<'m> {
    pub fn of(model: Declared<'m>, subject: ElementId) -> Lowered<Self> {
        if model.nature(subject) != Nature::Object {
            let message = format!("`{}` is no part, so it has no ports", model.label(subject));
            return Err(Refusal::invalid("not-a-subject", message, model.place(subject)));
        }
        let mut assembly = Assembly { model, parts: Vec::new() };
        let mut pending = vec![(subject, None::<usize>)];
        while let Some((declaration, parent)) = pending.pop() {
            let number = assembly.parts.len();
            if number == MOST_PARTS {
                let construct = format!("a subject of over {MOST_PARTS} parts");
                return Err(Refusal::unsupported(construct, model.place(subject)));
            }
            assembly.add(declaration, parent);
            let around = Vec::from_iter(assembly.upwards(number));
            around.iter().for_each(|&it| assembly.parts[it].end = number + 1);
            // A part that contains itself is laid out once.
            let is_new = |&it: &ElementId| {
                around.iter().all(|&outer| assembly.parts[outer].declaration != it)
            };
            let features = model.features(declaration).iter().copied();
            let parts = features.filter(|&it| model.is_composite_part(it)).filter(is_new);
            pending.extend(parts.rev().map(|it| (it, Some(number))));
        }
        Ok(assembly)
    }

    fn add(&mut self, declaration: ElementId, parent: Option<usize>) {
        let (model, number) = (self.model, self.parts.len());
        let features = model.features(declaration).iter().copied();
        let ports = features
            .filter(|&it| model.nature(it) == Nature::Port && !model.element(it).in_library);
        let path = parent.map(|parent| {
            self.parts[parent].children.insert(declaration, number);
            self.parts[parent].path_to(&model.label(declaration))
        });
        self.parts.push(Part {
            declaration,
            path: path.unwrap_or_default(),
            ports: ports.map(|it| (it, model.port_direction(it))).collect(),
            children: FxHashMap::default(),
            parent,
            end: number + 1,
        });
    }

    pub fn upwards(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&it| self.parts[it].parent)
    }

    pub fn is_within(&self, part: usize, whole: usize) -> bool {
        (whole..self.parts[whole].end).contains(&part)
    }

    pub fn direction(&self, site: Site) -> Option<PortDirection> {
        let mut ports = self.parts[site.part].ports.iter();
        ports.find(|(port, _)| Some(*port) == site.feature).map(|&(_, direction)| direction)
    }

    /// What a name or a chain that is written in a part stands for. Nothing, if it leads elsewhere.
    pub fn sites(&self, context: usize, chain: &Expr) -> Vec<Site> {
        let model = self.model;
        let mut names = self.names_of(chain).into_iter().peekable();
        let Some(&head) = names.peek() else { return Vec::new() };
        let is_head = |&it: &usize| model.specializes(self.parts[it].declaration, head);
        let has_head = |&it: &usize| model.counterpart(self.parts[it].declaration, head).is_some();
        let starts = match self.upwards(context).find(has_head) {
            Some(holder) => vec![holder],
            None => {
                names.next();
                match self.upwards(context).find(is_head) {
                    _ if matches!(model.name(head), Some("this" | "self")) => vec![context],
                    _ if model.element(head).in_library
                        || names.peek().is_none() && model.element(head).is_definition =>
                    {
                        Vec::new()
                    }
                    Some(enclosing) => vec![enclosing],
                    None if model.element(head).is_definition => {
                        (context..self.parts[context].end).filter(is_head).collect()
                    }
                    None => Vec::new(),
                }
            }
        };
        starts.into_iter().filter_map(|start| self.descend(start, names.clone())).collect()
    }

    fn descend(&self, mut part: usize, names: impl Iterator<Item = ElementId>) -> Option<Site> {
        for name in names {
            let feature = self.model.counterpart(self.parts[part].declaration, name)?;
            match self.parts[part].children.get(&feature) {
                Some(&child) => part = child,
                None => return Some(Site { part, feature: Some(feature) }),
            }
        }
        Some(Site { part, feature: None })
    }

    /// From the first to the last, without packages. Empty if it does not start from a name.
    fn names_of(&self, mut chain: &Expr) -> Vec<ElementId> {
        let mut names = Vec::new();
        loop {
            chain = match &chain.kind {
                ExprKind::Member(holder, feature) => {
                    names.push(*feature);
                    holder
                }
                ExprKind::Index(collection, _) => collection,
                ExprKind::Name(name) => {
                    names.push(name.target);
                    names.extend(name.qualifiers.iter().rev());
                    names.retain(|&it| self.model.element(it).kind != Kind::Package);
                    names.reverse();
                    return names;
                }
                _ => return Vec::new(),
            };
        }
    }
}

impl Declared<'_> {
    /// As declared, or else as the directed features inside it agree, through any conjugation.
    fn port_direction(self, port: ElementId) -> PortDirection {
        let (mut enters, mut leaves) = (false, false);
        let (mut pending, mut seen) = (vec![(port, false)], FxHashSet::default());
        while let Some((feature, is_flipped)) = pending.pop() {
            if let Some(direction) = self.direction(feature) {
                let (inward, outward) = (direction != Direction::Out, direction != Direction::In);
                enters |= if is_flipped { outward } else { inward };
                leaves |= if is_flipped { inward } else { outward };
            } else if self.nature(feature) == Nature::Port && seen.insert((feature, is_flipped)) {
                let typed = self
                    .lineage(feature)
                    .into_iter()
                    .find(|&it| !self.details(it).types.is_empty());
                let is_conjugated =
                    typed.is_some_and(|it| self.element(it).modifiers.is_conjugated);
                let inner =
                    self.features(feature).iter().filter(|&&it| self.role(it) == Role::Member);
                // Only what the type brings is turned round.
                let is_turned = |it| {
                    is_conjugated
                        && (self.owner(it) != Some(feature) || self.element(it).direction.is_none())
                };
                pending.extend(inner.map(|&it| (it, is_flipped != is_turned(it))));
            }
        }
        match (enters, leaves) {
            (true, true) => PortDirection::InOut,
            (true, false) => PortDirection::In,
            (false, true) => PortDirection::Out,
            (false, false) => PortDirection::Undirected,
        }
    }
}
