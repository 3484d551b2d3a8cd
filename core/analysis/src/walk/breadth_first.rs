//! Every state once, nearest first, so that the first witness is a shortest one.

mod batch;
mod desk;
mod intake;
mod reader;
mod recording;
mod supply;
mod zeal;

use std::ops::Range;
use std::sync::Arc;

use assay_runtime::ir::{Choice, NoteId, Program};
use assay_runtime::{Interpreter, Reduction, Slice, System};

use self::batch::{Batch, Expander};
use self::desk::Desk;
pub use self::reader::Reader;
use self::recording::{Labeller, Recording};
use self::supply::{Help, Supply};
use super::store::Store;
use super::{
    ClosedGraph, Coverage, Cursor, Cut, Graph, Label, Method, Rest, Route, Starvation, Timers, Walk,
};
use crate::Task;

/// A stored state, or `None` for the time before the start.
pub type Stored = Option<u32>;

pub struct BreadthFirst<'a> {
    task: Task<'a>,
    /// The task's, or a slice of it.
    system: &'a System,
    reduction: Option<&'a Reduction>,
    cursor: Cursor<'a>,
    supply: Supply<'a>,
    /// It holds the state that the walk is at, and often some that follow.
    batch: Batch,
    store: Store,
    /// The state from which each was first reached. An initial state is its own.
    parents: Vec<u32>,
    at: Stored,
    has_begun: bool,
    depth: u32,
    /// The first state that is deeper than `depth`.
    level_end: u32,
    initial_states: u32,
    most_visits: u32,
    /// Its graph stays empty unless the walk `is_recorded`.
    recording: Recording,
    /// What the question will need for each state, beside the walk's own.
    charge: u64,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(task: Task<'a>, slice: Option<&'a Slice>) -> Self {
        BreadthFirst::reduced(task, slice, None)
    }

    /// Lends `ask` a walk that may use the host's spare threads.
    pub fn with_help<T>(
        task: Task,
        slice: Option<&Slice>,
        reduction: Option<&Reduction>,
        mut ask: impl for<'w> FnMut(Task<'w>, &mut BreadthFirst<'w>) -> T,
    ) -> T {
        let (system, limits) = (task.system_of(slice), task.limits());
        let (desk, mut answer) = (&Desk::default(), None);
        let help = || {
            let is_closed = || desk.is_closed();
            let mut interpreter =
                Interpreter::new(system, limits).forgetting_dead_values(reduction);
            interpreter.stop_when(&is_closed);
            let mut expander = Expander::new(system.program(), reduction);
            desk.serve(|batch| expander.expand(&mut interpreter, batch));
        };
        task.crew.together(&help, &mut |recruit| {
            let _shift = desk.shift();
            let mut walk = BreadthFirst::reduced(task, slice, reduction);
            // Only this thread can call a tool.
            walk.supply.help = system.program().tools.is_empty().then_some(Help { desk, recruit });
            answer = Some(ask(task, &mut walk));
        });
        answer.expect("a crew runs its lead")
    }

    fn reduced(task: Task<'a>, slice: Option<&'a Slice>, reduction: Option<&'a Reduction>) -> Self {
        let mut coverage = Coverage::new(Method::States, task.program());
        let program = task.program();
        let monitors = program.properties.iter().filter_map(|it| it.pattern()?.variable);
        let monitors = Vec::from_iter(monitors.map(|it| &program.variables[it.index()].name));
        let left_out = slice.iter().flat_map(|slice| &slice.left_out);
        coverage.left_out = left_out.filter(|name| !monitors.contains(name)).cloned().collect();
        coverage.forgets = reduction.is_some_and(Reduction::has_dead_values);
        let system = task.system_of(slice);
        let interpreter = task.interpreter(system).forgetting_dead_values(reduction);
        BreadthFirst {
            task,
            system,
            reduction,
            cursor: Cursor::new(interpreter, coverage),
            supply: Supply::new(Expander::new(program, reduction)),
            batch: Batch::default(),
            store: Store::new(),
            parents: Vec::new(),
            at: None,
            has_begun: false,
            depth: 0,
            level_end: 0,
            initial_states: 0,
            most_visits: u32::MAX,
            recording: Recording::new(),
            charge: 0,
        }
    }

    /// Keeps the moves too.
    pub fn recorded(mut self) -> Self {
        self.record();
        self
    }

    /// As `recorded`, before the first visit.
    pub fn record(&mut self) -> &mut Labeller {
        let program = self.task.program();
        Arc::make_mut(self.supply.labeller.get_or_insert_with(|| Labeller::new(program).into()))
    }

    pub fn give_up_after(&mut self, visits: u32) {
        self.most_visits = visits;
    }

    /// Has each edge say which of these notes its move passed.
    pub fn watch(&mut self, notes: impl Iterator<Item = NoteId>) {
        let labeller = self.record();
        notes.for_each(|note| labeller.watch(note));
    }

    /// Keeps so many bytes of the budget free for each state.
    pub fn charge(&mut self, bytes: u64) {
        self.charge += bytes;
    }

    #[inline]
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

    /// Of a reduced graph: whether the whole one may have a timelock. Each cycle that the whole one
    /// cannot leave holds one that this cannot, with only some of its moves.
    fn may_hide_timelock(&self) -> bool {
        let (program, graph) = (self.task.program(), self.graph());
        let has_timers = !Timers::of(program).is_empty();
        Starvation::of(program).is_possible()
            && graph.cycles(|_| true).sealed().map(|states| graph.union(states)).any(|moves| {
                !moves.has(Label::CLOCK) && (has_timers || !moves.has(Label::ENVIRONMENT))
            })
    }

    #[inline]
    fn is_recorded(&self) -> bool {
        self.supply.labeller.is_some()
    }

    fn begin(&mut self) -> Rest {
        self.supply.start(&mut self.cursor.interpreter, &mut self.batch);
        if self.cursor.interpreter.was_interrupted() {
            self.batch.clear();
        }
        let rest = self.take_in(0);
        self.batch.clear();
        self.initial_states = self.store.count();
        self.level_end = self.initial_states;
        rest
    }

    fn refill(&mut self, first: u32) {
        let interpreter = &mut self.cursor.interpreter;
        self.cursor.coverage.is_rounded |= interpreter.take_rounded();
        self.supply.next(&self.task, &self.store, first, interpreter, &mut self.batch);
        self.batch.first = first;
        self.store.prefetch(self.batch.successors.iter().map(|it| it.hash));
    }
}

impl<'a> Walk<'a> for BreadthFirst<'a> {
    type Spot = Stored;

    #[inline]
    fn visit(&mut self) -> Option<Rest> {
        self.cursor.errors.clear();
        if !std::mem::replace(&mut self.has_begun, true) {
            return Some(self.begin());
        }
        let state = self.at.map_or(0, |state| state + 1);
        if state == self.store.count() {
            return None;
        }
        if state == self.level_end {
            self.depth += 1;
            self.level_end = self.store.count();
        }
        if state == self.most_visits {
            self.cursor.coverage.cut(Cut::States, self.depth.checked_sub(1));
            return None;
        }
        if !(self.cursor.coverage).may_visit(&self.task, self.depth.checked_sub(1)) {
            return None;
        }
        self.cursor.coverage.stats.depth = self.depth.into();
        self.at = Some(state);
        if (state - self.batch.first) as usize == self.batch.visits.len() {
            self.refill(state);
        }
        self.cursor.interpreter.load(self.store.get(state));
        Some(self.take_in((state - self.batch.first) as usize))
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
        if self.coverage().is_reduced {
            self.cursor.coverage.needs_every_order |= self.may_hide_timelock();
            return false;
        }
        self.has_timelock()
    }
}
