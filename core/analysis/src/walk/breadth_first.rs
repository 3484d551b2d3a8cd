//! Every state once, nearest first, so that the first witness is a shortest one.

mod reader;
mod recording;

use std::ops::{ControlFlow, Range};

use assay_runtime::ir::{Choice, NoteId, Program};
use assay_runtime::{Move, Slice, System};

pub use self::reader::Reader;
use self::recording::Recording;
use super::store::Store;
use super::{
    ClosedGraph, Coverage, Cursor, Cut, Graph, Label, Method, Rest, Route, Starvation, Walk,
};
use crate::Task;

/// A stored state, or `None` for the time before the start.
pub type Stored = Option<u32>;

pub struct BreadthFirst<'a> {
    task: Task<'a>,
    /// The task's, or a slice of it.
    system: &'a System,
    cursor: Cursor<'a>,
    store: Store,
    /// The state from which each was first reached. An initial state is its own.
    parents: Vec<u32>,
    at: Stored,
    has_begun: bool,
    depth: u32,
    /// The first state that is deeper than `depth`.
    level_end: u32,
    initial_states: u32,
    /// It stays empty unless the walk `is_recorded`.
    recording: Recording,
    is_recorded: bool,
    /// What the question will need for each state, beside the walk's own.
    charge: u64,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(task: Task<'a>, slice: Option<&'a Slice>) -> Self {
        let mut coverage = Coverage::new(Method::States, task.program());
        let program = task.program();
        let monitors = program.properties.iter().filter_map(|it| it.pattern()?.variable);
        let monitors = Vec::from_iter(monitors.map(|it| &program.variables[it.index()].name));
        let left_out = slice.iter().flat_map(|slice| &slice.left_out);
        coverage.left_out = left_out.filter(|name| !monitors.contains(name)).cloned().collect();
        let system = slice.map_or(task.system, |slice| &slice.system);
        BreadthFirst {
            task,
            system,
            cursor: Cursor::new(task.interpreter(system), coverage),
            store: Store::new(),
            parents: Vec::new(),
            at: None,
            has_begun: false,
            depth: 0,
            level_end: 0,
            initial_states: 0,
            recording: Recording::new(program),
            is_recorded: false,
            charge: 0,
        }
    }

    /// Keeps the moves too.
    pub fn recorded(self) -> Self {
        BreadthFirst { is_recorded: true, ..self }
    }

    /// Has each edge say which of these notes its move passed.
    pub fn watch(&mut self, notes: impl Iterator<Item = NoteId>) {
        notes.for_each(|note| self.recording.watch(note));
    }

    /// Keeps so many bytes of the budget free for each state.
    pub fn charge(&mut self, bytes: u64) {
        self.charge += bytes;
    }

    pub fn footprint(&self) -> u64 {
        self.store.footprint() + self.recording.footprint()
    }

    /// That of the slice, if it walks one.
    pub fn program(&self) -> &'a Program {
        self.system.program()
    }

    pub fn coverage(&self) -> &Coverage {
        &self.cursor.coverage
    }

    pub fn graph(&self) -> &Graph {
        &self.recording.graph
    }

    pub fn closed_graph(&self) -> Option<ClosedGraph<'_>> {
        let is_whole = self.has_begun && self.graph().count() == self.store.count();
        (is_whole && self.coverage().is_closed()).then(|| ClosedGraph(self.graph()))
    }

    /// By `Edge::deed`, the watched notes that a move passed.
    pub fn deeds(&self) -> &[Vec<NoteId>] {
        &self.recording.deeds
    }

    /// Each choice of the model's own that was open, with the nearest state where it was.
    pub fn choices(&self) -> &[(Choice, Stored)] {
        &self.recording.choices
    }

    pub fn initial_states(&self) -> Range<u32> {
        0..self.initial_states
    }

    pub fn is_initial(&self, state: u32) -> bool {
        state < self.initial_states
    }

    /// Whether some run gets into a cycle that it cannot leave, and in which time stands still.
    pub fn has_timelock(&self) -> bool {
        let (starvation, graph) = (Starvation::of(self.task.program()), self.graph());
        let mut reader = self.reader();
        starvation.is_possible()
            && graph.cycles(|_| true).sealed().any(|states| {
                !graph.union(states).has(Label::CLOCK)
                    && starvation.victim(&mut reader, graph, states).is_some()
            })
    }

    fn expand(&mut self) -> Rest {
        let (from, budget) = (self.at, &self.task.budget);
        let depth = from.map(|_| self.depth);
        let barred = if depth.is_some_and(|depth| depth >= budget.depth) {
            Some(Cut::Depth)
        } else {
            let charged = self.charge * u64::from(self.store.count());
            (self.footprint() + charged > self.task.memory_bytes()).then_some(Cut::Memory)
        };
        let mut rest = from.map_or(Rest::BeforeStart, |_| Rest::Stuck);
        let mut union = Label::default();

        let mut take = |step: &Move| {
            rest = rest.after(step);
            let next = self.cursor.coverage.follow(step, depth, &mut self.cursor.errors);
            let target = next.and_then(|next| {
                let absent = match self.store.find(next) {
                    Ok(known) => return Some(known),
                    Err(absent) => absent,
                };
                let cut = barred.or((self.store.count() >= budget.states).then_some(Cut::States));
                let added = cut.is_none().then(|| self.store.add(next, absent)).flatten();
                match added {
                    Some(state) => self.parents.push(from.unwrap_or(state)),
                    None => self.cursor.coverage.cut(cut.unwrap_or(Cut::Memory), depth),
                }
                added
            });
            if self.is_recorded {
                // Once memory is spent, moves are no longer kept either.
                let target = target.filter(|_| barred != Some(Cut::Memory));
                union = union | self.recording.add(from, step, target);
            }
            ControlFlow::Continue(())
        };
        match from {
            None => self.cursor.interpreter.starts(&mut take),
            Some(_) => self.cursor.interpreter.moves(&mut take),
        };

        if self.cursor.interpreter.was_interrupted() {
            self.cursor.coverage.interrupt(depth.and_then(|it| it.checked_sub(1)));
            rest = from.map_or(Rest::BeforeStart, |_| Rest::Moving);
            union = union | Label::LOST;
        }
        if self.is_recorded && from.is_some() {
            self.recording.graph.end_state(union);
            if barred == Some(Cut::Memory) {
                self.cursor.coverage.cut(Cut::Memory, depth);
            }
        }
        self.cursor.coverage.stats.states = self.store.count().into();
        rest
    }
}

impl<'a> Walk<'a> for BreadthFirst<'a> {
    type Spot = Stored;

    #[inline]
    fn visit(&mut self) -> Option<Rest> {
        self.cursor.errors.clear();
        if !std::mem::replace(&mut self.has_begun, true) {
            let rest = self.expand();
            self.initial_states = self.store.count();
            self.level_end = self.initial_states;
            return Some(rest);
        }
        let state = self.at.map_or(0, |state| state + 1);
        if state == self.store.count() {
            return None;
        }
        if state == self.level_end {
            self.depth += 1;
            self.level_end = self.store.count();
        }
        if !(self.cursor.coverage).may_visit(&self.task, self.depth.checked_sub(1)) {
            return None;
        }
        self.cursor.coverage.stats.depth = self.depth.into();
        self.at = Some(state);
        self.cursor.interpreter.load(self.store.get(state));
        Some(self.expand())
    }

    fn spot(&self) -> Stored {
        self.at
    }

    fn route(&mut self, spot: &Stored) -> Route {
        self.route_to(*spot)
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn is_timelocked(&mut self) -> bool {
        self.has_timelock()
    }
}
