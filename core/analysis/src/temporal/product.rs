//! A pattern's monitor, run over the graph: each configuration with each past that matters to it.

use assay_runtime::ir::{Bearing, Monitor, Monitored};
use rustc_hash::FxHashMap;

use super::search::{Doubt, Search};
use crate::evidence::Run;
use crate::walk::{Cut, Edge, Graph, Label};

/// What a node costs, with its place in the index.
const BYTES_PER_NODE: u64 = 64;
/// Nodes between two looks at the clock.
const NODES_PER_LOOK: u32 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The nearest breach or error.
    Breach,
    /// That, and failing that the edges.
    BreachOrCycle,
    /// The edges of all that comes before a breach.
    Avoidance,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub state: u32,
    pub monitor: Monitor,
    /// The node from which it was first reached, and how. An initial node is its own.
    parent: u32,
    label: Label,
    deed: u32,
}

/// Its nodes are numbered breadth first.
pub struct Product<'s, 'a> {
    search: &'s Search<'a>,
    pattern: &'s Monitored,
    pub nodes: Vec<Node>,
    numbers: FxHashMap<(u32, Monitor), u32>,
    /// Of the nodes that were expanded. One with a move that was not followed is labelled `LOST`.
    pub graph: Graph,
    pub bearing: Bearing,
    /// The nearest node that is breached, or where a condition is in error.
    pub sighting: Option<u32>,
    /// Somewhere a condition has no known value.
    pub is_unknown: bool,
    /// What stopped it, and the depth to which all its nodes are known.
    pub cut: Option<(Cut, u32)>,
}

impl<'s, 'a> Product<'s, 'a> {
    pub fn of(search: &'s Search<'a>, pattern: &'s Monitored, aim: Aim) -> Self {
        let mut product = Product {
            search,
            pattern,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            graph: Graph::new(),
            bearing: Bearing::default(),
            sighting: None,
            is_unknown: false,
            cut: None,
        };
        for target in search.walk.initial_states() {
            product.follow(None, Edge { target, label: Label::default(), deed: 0 });
        }
        let (mut node, mut depth, mut level_end) = (0, 0, product.count());
        while node < product.count() && (aim == Aim::Avoidance || product.sighting.is_none()) {
            if node == level_end {
                (depth, level_end) = (depth + 1, product.count());
            }
            product.cut = product.barrier(node, depth).map(|cut| (cut, depth));
            if product.cut.is_some() {
                break;
            }
            product.expand(node, aim != Aim::Breach);
            node += 1;
        }
        product.numbers = FxHashMap::default();
        product
    }

    fn count(&self) -> u32 {
        self.nodes.len() as u32
    }

    fn barrier(&self, node: u32, depth: u32) -> Option<Cut> {
        let task = &self.search.task;
        let own = u64::from(self.count()) * BYTES_PER_NODE + self.graph.footprint();
        if depth > task.budget.depth {
            Some(Cut::Depth)
        } else if self.search.walk.footprint() + own > task.memory_bytes() {
            Some(Cut::Memory)
        } else {
            ((node + 1).is_multiple_of(NODES_PER_LOOK) && (task.is_late)()).then_some(Cut::Time)
        }
    }

    fn expand(&mut self, node: u32, keeps_edges: bool) {
        let (graph, Node { state, monitor, .. }) =
            (self.search.walk.graph(), self.nodes[node as usize]);
        let mut union = Label::default();
        if !monitor.is_breached() {
            union = graph.label(state);
            for edge in graph.edges(state) {
                match self.follow(Some(node), edge) {
                    Some(target) if keeps_edges => self.graph.add_move(Edge { target, ..edge }),
                    Some(_) => {}
                    None => union = union | Label::LOST,
                }
            }
        }
        if keeps_edges {
            self.graph.end_state(union);
        }
    }

    /// The node that an edge of the search leads to, if that is known.
    fn follow(&mut self, from: Option<u32>, Edge { target, label, deed }: Edge) -> Option<u32> {
        let (search, pattern) = (self.search, self.pattern);
        if target >= search.visited() {
            return None;
        }
        let before =
            from.map_or(Monitor::new(&pattern.written), |it| self.nodes[it as usize].monitor);
        let mut holds = |role| search.holds(pattern.condition(role), target, deed);
        let fresh = self.count();
        let node =
            |monitor| Node { state: target, monitor, parent: from.unwrap_or(fresh), label, deed };
        match before.observe(&pattern.written, &mut holds) {
            Ok((monitor, bearing)) => {
                self.bearing = self.bearing.max(bearing);
                let number = *self.numbers.entry((target, monitor)).or_insert(fresh);
                if number == fresh {
                    self.nodes.push(node(monitor));
                    self.sighting = self.sighting.or(monitor.is_breached().then_some(fresh));
                }
                return Some(number);
            }
            Err(Doubt::Error) if self.sighting.is_none() => {
                self.nodes.push(node(Monitor::BREACHED));
                self.sighting = Some(fresh);
            }
            Err(_) => {}
        }
        self.is_unknown = true;
        None
    }

    /// The nodes on the shortest way to one, the last first.
    fn way_back(&self, node: u32) -> impl Iterator<Item = &Node> {
        let parent = |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&it| it != node);
        std::iter::successors(Some(node), parent).map(|node| &self.nodes[node as usize])
    }

    pub fn depth(&self, node: u32) -> usize {
        self.way_back(node).count() - 1
    }

    /// The shortest way to a node, and then round a cycle for ever, if one is given.
    pub fn run(&self, node: u32, cycle: &[Edge]) -> Run {
        let arrival = |it: &Node| Edge { target: it.state, label: it.label, deed: it.deed };
        let mut edges = Vec::from_iter(self.way_back(node).map(arrival));
        edges.reverse();
        let repeats_from = (!cycle.is_empty()).then_some(edges.len());
        edges.extend(
            cycle.iter().map(|it| Edge { target: self.nodes[it.target as usize].state, ..*it }),
        );
        Run { route: self.search.walk.route_along(edges[0].target, &edges[1..]), repeats_from }
    }
}
