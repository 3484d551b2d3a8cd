//! Whole runs that stay inside a region: round a fair cycle, or at rest.
//!
//! A component is fair if a cycle through all of it would be. Where it is not, the configurations
//! that offer what it never does are removed, and what is left is searched again.

use std::collections::BTreeMap;

use assay_report::temporal::Fairness;
use assay_runtime::ir::Fair;

use super::product::Product;
use super::search::Search;
use crate::walk::{Edge, Graph, Label};

/// While timers are pending again and again, time passes. This is always assumed.
const CLOCK: Duty = 0;

type Duty = usize;

/// A node, and the cycle from there and back. With no cycle, the run rests at the node.
pub struct Endless {
    pub node: u32,
    pub cycle: Vec<Edge>,
}

/// The runs of a product, or of the search itself, under some fairness.
pub struct Runs<'r, 'a> {
    search: &'r Search<'a>,
    product: Option<&'r Product<'r, 'a>>,
    /// By `Duty`.
    strengths: Vec<Fairness>,
    /// For each deed, the duties that it does.
    done: Vec<Vec<Duty>>,
}

impl<'r, 'a> Runs<'r, 'a> {
    pub fn new(
        search: &'r Search<'a>,
        product: Option<&'r Product<'r, 'a>>,
        fair: &[Fair],
    ) -> Self {
        let mut strengths = vec![Fairness::Strong];
        let mut by_note = vec![Vec::new(); search.task.program().notes.len()];
        for Fair { assumption, duties, .. } in fair {
            for notes in duties {
                notes.iter().for_each(|note| by_note[note.index()].push(strengths.len()));
                strengths.push(assumption.fairness);
            }
        }
        let deeds = search.walk.deeds().iter();
        let done =
            deeds.map(|notes| notes.iter().flat_map(|it| &by_note[it.index()]).copied().collect());
        Runs { search, product, strengths, done: done.collect() }
    }

    fn graph(&self) -> &'r Graph {
        self.product.map_or(self.search.walk.graph(), |product| &product.graph)
    }

    fn state(&self, node: u32) -> u32 {
        self.product.map_or(node, |product| product.nodes[node as usize].state)
    }

    fn done_by(&self, edge: Edge) -> impl Iterator<Item = Duty> {
        let clock = edge.label.has(Label::CLOCK).then_some(CLOCK);
        self.done[edge.deed as usize].iter().copied().chain(clock)
    }

    /// Sorted, and each once.
    fn offered(&self, node: u32) -> Vec<Duty> {
        let state = self.state(node);
        let edges = self.search.walk.graph().edges(state);
        let mut duties = Vec::from_iter(edges.flat_map(|it| &self.done[it.deed as usize]).copied());
        duties.extend(self.search.is_timer_pending(state).then_some(CLOCK));
        duties.sort_unstable();
        duties.dedup();
        duties
    }

    /// What a run puts off unfairly, if it passes just these nodes and edges again and again.
    fn neglected(&self, nodes: &[u32], edges: impl Iterator<Item = Edge>) -> Vec<Duty> {
        let mut offers = BTreeMap::<Duty, usize>::new();
        for duty in nodes.iter().flat_map(|&node| self.offered(node)) {
            *offers.entry(duty).or_default() += 1;
        }
        offers.retain(|&duty, count| {
            self.strengths[duty] == Fairness::Strong || *count == nodes.len()
        });
        for duty in edges.flat_map(|edge| self.done_by(edge)) {
            offers.remove(&duty);
        }
        offers.into_keys().collect()
    }

    fn neglected_by(&self, Endless { node, cycle }: &Endless) -> Vec<Duty> {
        let nodes = Vec::from_iter(cycle.iter().map(|edge| edge.target).chain([*node]));
        self.neglected(&nodes, cycle.iter().copied())
    }

    pub fn is_fair(&self, run: &Endless) -> bool {
        self.neglected_by(run).is_empty()
    }

    fn may_rest(&self, node: u32) -> bool {
        self.search.may_rest(self.state(node)) && self.offered(node).is_empty()
    }

    /// Visits each largest set of nodes in the region that a fair run can go round.
    fn fair_components(&self, mut region: Vec<bool>, mut visit: impl FnMut(&[u32])) {
        let graph = self.graph();
        while region.contains(&true) {
            let cycles = graph.cycles_within(&region);
            region.fill(false);
            for (members, _) in cycles.iter() {
                let edges = members.iter().flat_map(|&node| graph.edges(node));
                let inner = edges.filter(|edge| members.binary_search(&edge.target).is_ok());
                let neglected = self.neglected(members, inner);
                if neglected.is_empty() {
                    visit(members);
                    continue;
                }
                for &node in members {
                    region[node as usize] =
                        !self.offered(node).iter().any(|it| neglected.contains(it));
                }
            }
        }
    }

    /// The fair run that gets soonest to where it stays.
    pub fn within(&self, is_inside: impl Fn(u32) -> bool) -> Option<Endless> {
        // A move that was cut, or never sampled, may be one that fairness calls for.
        let assumes_fairness = self.strengths.len() > 1;
        if assumes_fairness && !self.search.coverage.is_exact() {
            return None;
        }
        let is_known = |node| !self.search.walk.graph().label(self.state(node)).has(Label::LOST);
        let nodes = 0..self.graph().count();
        let region = Vec::from_iter(
            nodes.clone().map(|it| is_inside(it) && (is_known(it) || !assumes_fairness)),
        );
        let rest = nodes.into_iter().find(|&node| region[node as usize] && self.may_rest(node));
        let mut nearest: Vec<u32> = Vec::new();
        self.fair_components(region, |members| {
            if nearest.first().is_none_or(|known| members[0] < *known) {
                nearest = members.to_vec();
            }
        });
        match (rest, nearest.first()) {
            (Some(node), first) if first.is_none_or(|it| node <= *it) => {
                Some(Endless { node, cycle: Vec::new() })
            }
            _ => self.cycle_in(&nearest),
        }
    }

    /// A short cycle from a fair component's first node, with a detour for each duty that it would neglect.
    fn cycle_in(&self, members: &[u32]) -> Option<Endless> {
        let (graph, node) = (self.graph(), *members.first()?);
        let is_inside = |edge: Edge| members.binary_search(&edge.target).is_ok();
        let mut path: Vec<Edge> = Vec::new();
        loop {
            let end = path.last().map_or(node, |edge| edge.target);
            let way = |is_goal: &dyn Fn(Edge) -> bool| {
                Some(graph.shortest_way([end], is_inside, is_goal)?.1)
            };
            let mut run = Endless { node, cycle: path.clone() };
            if path.is_empty() || end != node {
                run.cycle.extend(way(&|edge| edge.target == node)?);
            }
            let Some(&duty) = self.neglected_by(&run).first() else {
                return Some(run);
            };
            let is_weak = self.strengths[duty] == Fairness::Weak;
            path.extend(way(&|edge| {
                self.done_by(edge).any(|it| it == duty)
                    || is_weak && !self.offered(edge.target).contains(&duty)
            })?);
        }
    }

    /// The nodes at which a fair run can stay, or go round.
    pub fn fair_nodes(&self) -> Vec<bool> {
        let count = self.graph().count();
        let mut is_fair = Vec::from_iter((0..count).map(|node| self.may_rest(node)));
        self.fair_components(vec![true; count as usize], |members| {
            members.iter().for_each(|&node| is_fair[node as usize] = true);
        });
        is_fair
    }
}
