//! The moves between stored states, and their strongly connected components.

use std::collections::VecDeque;
use std::ops::{BitOr, Deref, Range};

/// What a move was, as a set of flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label(u8);

impl Label {
    pub const SYSTEM: Label = Label(1);
    pub const ENVIRONMENT: Label = Label(2);
    pub const CLOCK: Label = Label(4);
    /// It fired transitions, none of which has a trigger.
    pub const COMPLETION: Label = Label(8);
    /// It fired a transition that has a trigger.
    pub const TRIGGERED: Label = Label(16);
    /// It ended in a fault or was cut, so it has no target.
    pub const LOST: Label = Label(32);

    pub fn has(self, flag: Label) -> bool {
        self.0 & flag.0 != 0
    }
}

impl BitOr for Label {
    type Output = Label;

    fn bitor(self, other: Label) -> Label {
        Label(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: u32,
    pub label: Label,
    /// Stands for the watched notes that the move passed, and is 0 for none.
    pub deed: u32,
}

/// Each state's moves follow those of the state before it.
pub struct Graph {
    offsets: Vec<u32>,
    targets: Vec<u32>,
    labels: Vec<Label>,
    /// It ends with the last that is not 0.
    deeds: Vec<u32>,
    /// For each state, the union of the labels of all its moves, lost ones included.
    unions: Vec<Label>,
}

impl Graph {
    /// What a state costs here and in finding components, and what a move costs.
    const BYTES: (u64, u64) = (25, 5);

    pub fn new() -> Self {
        let (targets, labels, deeds, unions) = Default::default();
        Graph { offsets: vec![0], targets, labels, deeds, unions }
    }

    #[inline]
    pub fn add_move(&mut self, Edge { target, label, deed }: Edge) {
        if deed != 0 {
            self.deeds.resize(self.targets.len(), 0);
            self.deeds.push(deed);
        }
        self.targets.push(target);
        self.labels.push(label);
    }

    pub fn end_state(&mut self, union: Label) {
        self.offsets.push(self.targets.len() as u32);
        self.unions.push(union);
    }

    pub fn footprint(&self) -> u64 {
        self.unions.len() as u64 * Self::BYTES.0
            + self.targets.len() as u64 * Self::BYTES.1
            + self.deeds.len() as u64 * 4
    }

    /// How many states have their moves here. An edge may lead to a later one.
    pub fn count(&self) -> u32 {
        self.unions.len() as u32
    }

    /// Of all the state's moves, lost ones included.
    pub fn label(&self, state: u32) -> Label {
        self.unions[state as usize]
    }

    pub fn union(&self, states: &[u32]) -> Label {
        let labels = states.iter().map(|&state| self.unions[state as usize]);
        labels.fold(Label::default(), BitOr::bitor)
    }

    pub fn has_move(&self, keep: impl Fn(Label) -> bool) -> bool {
        self.labels.iter().any(|&label| keep(label))
    }

    fn moves(&self, state: u32) -> Range<u32> {
        self.offsets[state as usize]..self.offsets[state as usize + 1]
    }

    fn edge(&self, at: u32) -> Edge {
        let at = at as usize;
        let deed = self.deeds.get(at).copied().unwrap_or(0);
        Edge { target: self.targets[at], label: self.labels[at], deed }
    }

    pub fn edges(&self, state: u32) -> impl Iterator<Item = Edge> + use<'_> {
        self.moves(state).map(|at| self.edge(at))
    }

    /// A shortest way of kept edges that ends with a goal, and the source from which it starts.
    pub fn shortest_way(
        &self,
        sources: impl IntoIterator<Item = u32>,
        keep: impl Fn(Edge) -> bool,
        is_goal: impl Fn(Edge) -> bool,
    ) -> Option<(u32, Vec<Edge>)> {
        const UNSEEN: u32 = u32::MAX;
        // The state from which each was reached, and the move. A source is its own.
        let mut arrivals = vec![(UNSEEN, 0); self.unions.len()];
        let mut pending = VecDeque::from_iter(sources);
        pending.iter().for_each(|&source| arrivals[source as usize].0 = source);
        while let Some(mut state) = pending.pop_front() {
            for at in self.moves(state).filter(|&at| keep(self.edge(at))) {
                let edge = self.edge(at);
                if is_goal(edge) {
                    let mut way = vec![edge];
                    while let (parent, at) = arrivals[state as usize]
                        && parent != state
                    {
                        way.push(self.edge(at));
                        state = parent;
                    }
                    way.reverse();
                    return Some((state, way));
                }
                if let Some(arrival @ (UNSEEN, _)) = arrivals.get_mut(edge.target as usize) {
                    *arrival = (state, at);
                    pending.push_back(edge.target);
                }
            }
        }
        None
    }

    /// The components that hold a cycle of kept moves.
    pub fn cycles(&self, keep: impl Fn(Label) -> bool) -> Components {
        self.cycles_of(|_, edge| keep(edge.label))
    }

    /// The components of the graph of just these states that hold a cycle.
    pub fn cycles_within(&self, region: &[bool]) -> Components {
        self.cycles_of(|source, _| region[source as usize])
    }

    fn cycles_of(&self, keep: impl Fn(u32, Edge) -> bool) -> Components {
        let mut found = Components::default();
        self.each_component(&keep, |members, is_member| {
            let is_loop = |edge: Edge| edge.target == members[0] && keep(members[0], edge);
            if members.len() > 1 || self.edges(members[0]).any(is_loop) {
                let mut edges = members.iter().flat_map(|&member| self.edges(member));
                let is_lost = self.union(members).has(Label::LOST);
                found.add(members, !is_lost && edges.all(|edge| is_member(edge.target)));
            }
        });
        let Components { members, spans } = &mut found;
        spans.sort_unstable_by_key(|(span, _)| members[span.start as usize]);
        found
    }

    /// For each state, the first state of its component.
    pub fn components(&self) -> Vec<u32> {
        let mut firsts = vec![0; self.unions.len()];
        self.each_component(
            |_, _| true,
            |members, _| {
                let first = members.iter().copied().min().unwrap_or_default();
                members.iter().for_each(|&member| firsts[member as usize] = first);
            },
        );
        firsts
    }

    /// Tarjan's algorithm on an explicit stack. A component comes after all those that it can reach,
    /// and with a test of whether a state is in it.
    fn each_component(
        &self,
        keep: impl Fn(u32, Edge) -> bool,
        mut visit: impl FnMut(&[u32], &dyn Fn(u32) -> bool),
    ) {
        const UNSEEN: u32 = 0;
        const PLACED: u32 = u32::MAX;
        let count = self.unions.len();
        // A state's position in `open`, from 1, while it is there.
        let mut positions = vec![UNSEEN; count];
        let mut open: Vec<u32> = Vec::new();
        let mut path: Vec<Frame> = Vec::new();

        for root in 0..count as u32 {
            let mut arriving = (positions[root as usize] == UNSEEN).then_some(root);
            loop {
                if let Some(state) = arriving.take() {
                    open.push(state);
                    positions[state as usize] = open.len() as u32;
                    path.push(Frame {
                        state,
                        next_move: self.moves(state).start,
                        lowest: open.len() as u32,
                    });
                }
                let Some(frame) = path.last_mut() else { break };
                if frame.next_move < self.moves(frame.state).end {
                    let edge = self.edge(frame.next_move);
                    frame.next_move += 1;
                    // A state that was stored and never visited is on no known cycle.
                    match positions.get(edge.target as usize) {
                        Some(_) if !keep(frame.state, edge) => {}
                        Some(&UNSEEN) => arriving = Some(edge.target),
                        Some(&position) => frame.lowest = frame.lowest.min(position),
                        None => {}
                    }
                    continue;
                }
                let Frame { state, lowest, .. } = *frame;
                path.pop();
                if lowest == positions[state as usize] {
                    visit(&open[lowest as usize - 1..], &|state| {
                        positions
                            .get(state as usize)
                            .is_some_and(|at| (lowest..PLACED).contains(at))
                    });
                    for member in open.drain(lowest as usize - 1..) {
                        positions[member as usize] = PLACED;
                    }
                } else if let Some(parent) = path.last_mut() {
                    parent.lowest = parent.lowest.min(lowest);
                }
            }
        }
    }
}

/// A graph with every state and every move, and so one in which "there is no way" is true of the model.
pub struct ClosedGraph<'g>(pub(super) &'g Graph);

impl Deref for ClosedGraph<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        self.0
    }
}

impl ClosedGraph<'_> {
    /// For each state, whether it is a goal or has a way to one.
    pub fn can_reach(&self, mut is_goal: Vec<bool>) -> Vec<bool> {
        self.each_component(
            |_, _| true,
            |members, _| {
                let targets = members.iter().flat_map(|&it| self.edges(it)).map(|edge| edge.target);
                if members.iter().copied().chain(targets).any(|state| is_goal[state as usize]) {
                    members.iter().for_each(|&member| is_goal[member as usize] = true);
                }
            },
        );
        is_goal
    }
}

#[derive(Clone, Copy)]
struct Frame {
    state: u32,
    next_move: u32,
    /// The lowest open position that it is known to reach.
    lowest: u32,
}

/// Nearest first, since states are numbered breadth first.
#[derive(Default)]
pub struct Components {
    members: Vec<u32>,
    spans: Vec<(Range<u32>, bool)>,
}

impl Components {
    fn add(&mut self, members: &[u32], is_sealed: bool) {
        let start = self.members.len();
        self.members.extend_from_slice(members);
        self.members[start..].sort_unstable();
        let span = start as u32..self.members.len() as u32;
        self.spans.push((span, is_sealed));
    }

    /// Each one's states in order, and whether no move of any kind leaves it.
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], bool)> {
        let members = |span: &Range<u32>| &self.members[span.start as usize..span.end as usize];
        (self.spans.iter()).map(move |(span, is_sealed)| (members(span), *is_sealed))
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn sealed(&self) -> impl Iterator<Item = &[u32]> {
        (self.iter()).filter_map(|(states, is_sealed)| is_sealed.then_some(states))
    }
}

#[cfg(test)]
mod tests;
