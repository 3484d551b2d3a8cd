//! The states that two machines share, and their graphs as labelled by those.
//!
//! A machine that leaves a shared state for one of its own is taken to be still in it, until it
//! enters a shared state that cannot be active with it. So the states that only one has stutter.

use assay_runtime::ir::{Program, State, StateId, StateKind};
use rustc_hash::FxHashMap;

use crate::design::simulation::Labelled;
use crate::walk::BreadthFirst;

#[derive(Clone, Copy)]
pub enum Side {
    Child,
    Parent,
}

pub struct Sharing<'p> {
    charts: [&'p [State]; 2],
    /// Each shared state, by `Side`.
    shared: Vec<[StateId; 2]>,
}

/// A graph whose nodes are a configuration and the shared states that it is taken to be in.
#[derive(Default)]
pub struct Unfolding {
    pub graph: Labelled,
    configurations: Vec<Option<u32>>,
}

impl Unfolding {
    /// `None` before the start.
    pub fn configuration(&self, node: u32) -> Option<u32> {
        self.configurations[node as usize]
    }
}

/// Each set of shared states that has been seen, by its number.
#[derive(Default)]
struct Labels {
    sets: Vec<Vec<usize>>,
    numbers: FxHashMap<Vec<usize>, u32>,
}

impl Labels {
    fn number(&mut self, set: Vec<usize>) -> u32 {
        *self.numbers.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as u32 - 1
        })
    }
}

impl<'p> Sharing<'p> {
    /// States go by their paths within their machines, and else by a name that only one has.
    pub fn between(child: &'p Program, parent: &'p Program) -> Self {
        let charts = [child, parent].map(|it| it.chart.states.as_slice());
        let mut shared: Vec<[StateId; 2]> = Vec::new();
        for depth in [usize::MAX, 1] {
            let [own, other] = charts.map(|chart| by_name(chart, depth));
            let unique =
                own.iter().filter_map(|(name, &state)| Some([state?, (*other.get(name)?)?]));
            let is_new =
                |pair: &[StateId; 2]| shared.iter().all(|it| it[0] != pair[0] && it[1] != pair[1]);
            shared.extend(Vec::from_iter(unique.filter(is_new)));
        }
        shared.sort_unstable();
        Sharing { charts, shared }
    }

    pub fn states(&self, side: Side) -> Vec<StateId> {
        self.shared.iter().map(|it| it[side as usize]).collect()
    }

    /// `None` if one has more nodes than `most`.
    pub fn unfold(&self, walks: [&BreadthFirst; 2], most: u32) -> Option<[Unfolding; 2]> {
        let mut labels = Labels::default();
        let child = self.unfolding(walks[0], Side::Child, &mut labels, most)?;
        Some([child, self.unfolding(walks[1], Side::Parent, &mut labels, most)?])
    }

    fn unfolding(
        &self,
        walk: &BreadthFirst,
        side: Side,
        labels: &mut Labels,
        most: u32,
    ) -> Option<Unfolding> {
        let (states, mut reader) = (self.states(side), walk.reader());
        let mut label_of = |configuration| {
            let interpreter = reader.load(configuration);
            labels
                .number((0..states.len()).filter(|&it| interpreter.is_active(states[it])).collect())
        };
        let own = Vec::from_iter((0..walk.graph().count()).map(&mut label_of));
        let mut nodes = vec![(None, labels.number(Vec::new()))];
        let (mut numbers, mut sequels) = (FxHashMap::default(), FxHashMap::default());
        let mut unfolding = Unfolding::default();
        while let Some(&(configuration, label)) = nodes.get(unfolding.configurations.len()) {
            let targets = match configuration {
                None => Vec::from_iter(walk.initial_states()),
                Some(source) => walk.graph().edges(source).map(|it| it.target).collect(),
            };
            let mut successors = Vec::new();
            for target in targets {
                let entered = own[target as usize];
                let label = *sequels
                    .entry((label, entered))
                    .or_insert_with(|| self.sequel(labels, label, entered));
                successors.push(*numbers.entry((target, label)).or_insert_with(|| {
                    nodes.push((Some(target), label));
                    nodes.len() as u32 - 1
                }));
            }
            (nodes.len() - 1 <= most as usize).then_some(())?;
            successors.sort_unstable();
            successors.dedup();
            unfolding.configurations.push(configuration);
            unfolding.graph.labels.push(label);
            unfolding.graph.successors.push(successors);
        }
        Some(unfolding)
    }

    /// The label after a step into a configuration in which these shared states are active.
    fn sequel(&self, labels: &mut Labels, before: u32, active: u32) -> u32 {
        let (before, active) = (&labels.sets[before as usize], &labels.sets[active as usize]);
        let lingers = |&&old: &&usize| {
            !active.contains(&old) && !active.iter().any(|&new| self.excludes(old, new))
        };
        let mut set = Vec::from_iter(before.iter().filter(lingers).chain(active).copied());
        set.sort_unstable();
        labels.number(set)
    }

    /// Whether, in either machine, they are in different children of a state that is not parallel.
    fn excludes(&self, one: usize, other: usize) -> bool {
        self.charts.iter().enumerate().any(|(side, chart)| {
            let [one, other] = [one, other].map(|it| self.shared[it][side]);
            let common =
                upwards(chart, one).find(|&it| upwards(chart, other).any(|outer| outer == it));
            common.is_some_and(|it| {
                it != one && it != other && chart[it.index()].kind != StateKind::Parallel
            })
        })
    }
}

fn upwards(chart: &[State], state: StateId) -> impl Iterator<Item = StateId> {
    std::iter::successors(Some(state), |it| chart[it.index()].parent)
}

/// By so many of the last names of their paths. `None` where several states have those.
fn by_name(chart: &[State], depth: usize) -> FxHashMap<Vec<&str>, Option<StateId>> {
    let mut found = FxHashMap::default();
    for state in (0..chart.len()).map(StateId::new) {
        let inner =
            upwards(chart, state).map(|it| &chart[it.index()]).filter(|it| it.parent.is_some());
        let mut names = Vec::from_iter(inner.take(depth).map(|it| it.name.as_str()));
        // The endings of different states are not one state.
        if !names.is_empty() && (depth > 1 || chart[state.index()].kind != StateKind::Done) {
            names.extend((depth > 1).then_some(chart[state.index()].object.as_str()));
            found.entry(names).and_modify(|it| *it = None).or_insert(Some(state));
        }
    }
    found
}
