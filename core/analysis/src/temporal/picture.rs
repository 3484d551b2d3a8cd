//! The graph of configurations, cut down to what a page can draw.

use std::collections::{BTreeMap, BTreeSet};

use assay_report::temporal::{
    Component, ComponentKind, Configuration, ConfigurationGraph, GraphEdge, GraphView,
};
use assay_report::{Location, Value, Values};
use assay_runtime::ir::{NoteKind, QueueId, StateId, VariableId, VariableRole};
use assay_runtime::{End, Interpreter};

use crate::Task;
use crate::evidence::shown;
use crate::walk::{BreadthFirst, Edge, Graph, Label, Reader, Route, Turn};

const MOST_BOXES: usize = ConfigurationGraph::MOST_BOXES;
/// Of an opened component.
const MOST_NEIGHBOURS: usize = MOST_BOXES / 5;
/// A closed component is named after the states of its first configurations.
const SAMPLED: usize = 256;
const MOST_NAMES: usize = 8;
const MOST_STEPS_ON_AN_EDGE: usize = 5;

/// `traps` holds the first configuration of each.
pub fn picture(
    task: Task,
    walk: &BreadthFirst,
    traps: &[u32],
    opened: Option<u32>,
    run: Option<Route>,
) -> ConfigurationGraph {
    let graph = walk.graph();
    let mut run = run.map_or_else(Vec::new, |route| walk.follow(&route));
    run.truncate(run.iter().take_while(|(_, state)| *state < graph.count()).count());
    let mut picture = Picture {
        task,
        walk,
        graph,
        reader: walk.reader(),
        components: graph.components(),
        traps,
        run,
        boxes: vec![None; graph.count() as usize],
    };
    let view = match opened.and_then(|id| picture.components.get(id as usize)) {
        Some(&component) => picture.open(component),
        None if graph.count() as usize <= MOST_BOXES => picture.open_all(),
        None => picture.condense(),
    };
    picture.draw(view)
}

struct Picture<'p, 'a> {
    task: Task<'p>,
    walk: &'p BreadthFirst<'a>,
    graph: &'p Graph,
    reader: Reader<'p, 'a>,
    /// For each configuration, the first of its component.
    components: Vec<u32>,
    traps: &'p [u32],
    /// Each turn, with the configuration that it leads to.
    run: Vec<(Turn, u32)>,
    /// For each configuration, the box in which it is drawn.
    boxes: Vec<Option<Drawn>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Drawn {
    Itself,
    InComponent,
}

/// All the moves between two boxes.
struct Bundle {
    source: u32,
    /// One of them.
    edge: Edge,
    moves: u64,
    steps: Vec<u32>,
}

/// The first of the ids, each once.
fn first(most: usize, ids: impl IntoIterator<Item = u32>) -> BTreeSet<u32> {
    let (mut chosen, mut ids) = (BTreeSet::new(), ids.into_iter());
    while chosen.len() < most
        && let Some(id) = ids.next()
    {
        chosen.insert(id);
    }
    chosen
}

impl Picture<'_, '_> {
    fn component(&self, state: u32) -> u32 {
        self.components[state as usize]
    }

    fn states(&self) -> std::ops::Range<u32> {
        0..self.graph.count()
    }

    fn open_all(&mut self) -> GraphView {
        self.boxes.fill(Some(Drawn::Itself));
        GraphView::Whole
    }

    /// Of a long run, the two ends.
    fn of_run(&self, most: usize, id: impl Fn(u32) -> Option<u32>) -> Vec<u32> {
        let ids = || self.run.iter().filter_map(|(_, state)| id(*state));
        first(most / 2, ids()).into_iter().chain(first(most / 2, ids().rev())).collect()
    }

    fn condense(&mut self) -> GraphView {
        let of_run = self.of_run(MOST_BOXES / 2, |state| Some(self.component(state)));
        let traps = self.traps.iter().copied().take(MOST_BOXES / 4);
        self.close(&first(
            MOST_BOXES,
            of_run.into_iter().chain(traps).chain(self.components.iter().copied()),
        ));
        GraphView::Condensation
    }

    fn open(&mut self, component: u32) -> GraphView {
        let is_member = |state: &u32| self.component(*state) == component;
        let of_run = self.of_run(MOST_BOXES / 2, |state| Some(state).filter(is_member));
        let members = first(
            MOST_BOXES - MOST_NEIGHBOURS,
            of_run.into_iter().chain(self.states().filter(is_member)),
        );
        let ends = |source| self.graph.edges(source).map(move |edge| [source, edge.target]);
        let touching =
            self.states().flat_map(ends).filter(|ends| ends.iter().any(|it| members.contains(it)));
        let others =
            touching.flatten().filter_map(|state| self.components.get(state as usize).copied());
        self.close(&first(MOST_NEIGHBOURS, others.filter(|&other| other != component)));
        members.into_iter().for_each(|state| self.boxes[state as usize] = Some(Drawn::Itself));
        GraphView::Component
    }

    fn close(&mut self, closed: &BTreeSet<u32>) {
        for (drawn, component) in self.boxes.iter_mut().zip(&self.components) {
            *drawn = closed.contains(component).then_some(Drawn::InComponent);
        }
    }

    fn box_of(&self, state: u32) -> Option<u32> {
        Some(match (*self.boxes.get(state as usize)?)? {
            Drawn::Itself => state,
            Drawn::InComponent => self.component(state),
        })
    }

    /// Also gives the boxes from which some move leads to nothing that is drawn.
    fn bundles(&self) -> (BTreeMap<(u32, u32), Bundle>, BTreeSet<u32>) {
        let (mut bundles, mut continuing) = (BTreeMap::new(), BTreeSet::new());
        for (source, from) in self.states().filter_map(|it| Some((it, self.box_of(it)?))) {
            let is_closed = self.boxes[source as usize] == Some(Drawn::InComponent);
            continuing.extend(self.graph.label(source).has(Label::LOST).then_some(from));
            for edge in self.graph.edges(source) {
                match self.box_of(edge.target) {
                    Some(to) if to == from && is_closed => {}
                    Some(to) => {
                        let bundle = Bundle { source, edge, moves: 0, steps: Vec::new() };
                        bundles.entry((from, to)).or_insert(bundle).moves += 1;
                    }
                    None => drop(continuing.insert(from)),
                }
            }
        }
        for (number, pair) in (1..).zip(self.run.windows(2)) {
            let ends = self.box_of(pair[0].1).zip(self.box_of(pair[1].1));
            if let Some(bundle) = ends.and_then(|ends| bundles.get_mut(&ends))
                && bundle.steps.len() < MOST_STEPS_ON_AN_EDGE
            {
                bundle.steps.push(number);
            }
        }
        (bundles, continuing)
    }

    fn draw(mut self, view: GraphView) -> ConfigurationGraph {
        let (bundles, continuing) = self.bundles();
        let mut bundles = Vec::from_iter(bundles);
        bundles.sort_by_key(|(_, bundle)| bundle.steps.is_empty());
        let omitted_edges = bundles.len().saturating_sub(ConfigurationGraph::MOST_EDGES) as u64;
        bundles.truncate(ConfigurationGraph::MOST_EDGES);

        let drawn = self.states().filter(|&state| self.box_of(state).is_some());
        let mut members = BTreeMap::from_iter(
            BTreeSet::from_iter(drawn.map(|it| self.component(it)))
                .into_iter()
                .map(|id| (id, Vec::new())),
        );
        for (state, component) in self.states().zip(&self.components) {
            members.get_mut(component).into_iter().for_each(|members| members.push(state));
        }
        let on_run = BTreeSet::from_iter(self.run.iter().map(|(_, state)| *state));
        let opened = Vec::from_iter(
            self.states().filter(|&it| self.boxes[it as usize] == Some(Drawn::Itself)),
        );
        let configurations =
            opened.into_iter().map(|it| self.configuration(it, &on_run, &continuing));
        let configurations = without_constants(configurations.collect());
        let is_closed = |id: u32| configurations.iter().all(|it| it.component != id);
        let component = |(id, members): (u32, Vec<u32>)| {
            let (states, location) = self.whereabouts(&members[..members.len().min(SAMPLED)]);
            Component {
                id,
                kind: self.kind(&members),
                size: members.len() as u64,
                states: states.into_iter().take(MOST_NAMES).collect(),
                location,
                initial: self.walk.is_initial(id),
                on_run: on_run.iter().any(|&state| self.component(state) == id),
                continues: is_closed(id) && continuing.contains(&id),
            }
        };
        ConfigurationGraph {
            view,
            components: members.into_iter().map(component).collect(),
            total_configurations: self.graph.count().into(),
            total_components: self.states().filter(|&it| self.component(it) == it).count() as u64,
            is_closed: self.walk.closed_graph().is_some(),
            configurations,
            edges: bundles.into_iter().map(|(ends, bundle)| self.edge(ends, bundle)).collect(),
            omitted_edges,
        }
    }

    fn kind(&mut self, members: &[u32]) -> ComponentKind {
        let state = members[0];
        if self.traps.contains(&state) {
            return ComponentKind::Trap;
        }
        if members.len() > 1 || self.graph.edges(state).any(|edge| edge.target == state) {
            return ComponentKind::Cycle;
        }
        let is_stuck = self.graph.label(state) == Label::default();
        match is_stuck.then(|| self.reader.load(state).end()) {
            Some(Ok(End::Completed)) => ComponentKind::Ending,
            Some(Ok(End::Deadlock)) => ComponentKind::Deadlock,
            Some(Ok(End::Waiting)) if self.walk.coverage().is_exact() => ComponentKind::Deadlock,
            _ => ComponentKind::Passing,
        }
    }

    /// The leaf states and the steps of actions that are active in any of them, and the place of the first.
    fn whereabouts(&mut self, states: &[u32]) -> (Vec<String>, Option<Location>) {
        let (task, chart) = (self.task, &self.task.program().chart);
        let leaf = |it: StateId| (task.names.get(it).to_owned(), chart.states[it.index()].place);
        let mut active = Vec::from_iter(self.reader.leaves(states).into_iter().map(leaf));
        let mut steps = BTreeSet::new();
        for &state in states {
            let loaded = self.reader.load(state);
            let is_marked = |place: &VariableId| loaded.variable(*place).as_i64() != Some(0);
            steps.extend(
                (0..chart.steps.len()).filter(|&it| chart.steps[it].places.iter().any(is_marked)),
            );
        }
        active.extend(
            steps.into_iter().map(|it| (chart.steps[it].name.clone(), chart.steps[it].place)),
        );
        let location = active.first().map(|(_, place)| task.locate(*place));
        (active.into_iter().map(|(name, _)| name).collect(), location)
    }

    fn configuration(
        &mut self,
        id: u32,
        on_run: &BTreeSet<u32>,
        continuing: &BTreeSet<u32>,
    ) -> Configuration {
        let (states, location) = self.whereabouts(&[id]);
        Configuration {
            id,
            component: self.component(id),
            states,
            values: values(self.walk, self.reader.load(id)),
            location,
            initial: self.walk.is_initial(id),
            on_run: on_run.contains(&id),
            continues: continuing.contains(&id),
        }
    }

    fn edge(&mut self, (source, target): (u32, u32), bundle: Bundle) -> GraphEdge {
        let (from, turn) = match bundle.steps.first().map(|&number| number as usize) {
            Some(number) => (self.run[number - 1].1, Some(self.run[number].0.clone())),
            None => (
                bundle.source,
                self.reader.turn(Some(bundle.source), bundle.edge.target, Some(bundle.edge)),
            ),
        };
        let step = turn.and_then(|turn| self.reader.load(from).replay(turn.rule, &turn.picks));
        let program = self.task.program();
        let notes = Vec::from_iter(
            step.iter().flat_map(|it| &it.notes).map(|(it, _)| (*it, &program.notes[it.index()])),
        );
        let fires = notes.iter().any(|(_, note)| matches!(note.kind, NoteKind::Fired(_)));
        let told = notes.iter().filter(|(_, note)| match note.kind {
            NoteKind::Fired(_) => true,
            NoteKind::Entered(_) | NoteKind::Exited(_) | NoteKind::Outranked(_) => false,
            _ => !fires,
        });
        let phrases = told.clone().take(3).map(|(id, note)| match &note.kind {
            NoteKind::Elapsed => "time passes".to_owned(),
            NoteKind::FromOutside(signal) => format!("{signal} arrives"),
            _ => program.phrase(*id, None),
        });
        GraphEdge {
            source,
            target,
            label: Vec::from_iter(phrases).join("; "),
            moves: bundle.moves,
            steps: bundle.steps,
            location: told.clone().find_map(|(_, note)| note.place).map(|it| self.task.locate(it)),
        }
    }
}

/// The data, timers and queues of the loaded configuration.
fn values(walk: &BreadthFirst, loaded: &mut Interpreter) -> Values {
    let program = walk.program();
    let readings = Vec::from_iter(program.values.iter().map(|it| loaded.evaluate(it.read)));
    let mut values = shown(program, &program.values, &readings);
    let mut add =
        |name: String, text: String| values.insert(name, Value { text, ..Value::default() });
    for (index, variable) in program.variables.iter().enumerate() {
        if variable.role == VariableRole::Time
            && let value @ assay_runtime::Value::Number(_) = loaded.variable(VariableId::new(index))
        {
            add(variable.name.clone(), program.show(&value, &variable.ty).text);
        }
    }
    for (index, queue) in program.queues.iter().enumerate() {
        let count = loaded.messages(QueueId::new(index)).len();
        if count > 0 {
            add(format!("{} (queued)", queue.name), count.to_string());
        }
    }
    values
}

/// A value that all have alike tells none from another.
fn without_constants(mut configurations: Vec<Configuration>) -> Vec<Configuration> {
    let mut shared = configurations.first().map(|it| it.values.clone()).unwrap_or_default();
    shared.retain(|name, value| configurations.iter().all(|it| it.values.get(name) == Some(value)));
    for configuration in &mut configurations {
        configuration.values.retain(|name, _| !shared.contains_key(name));
    }
    configurations
}
