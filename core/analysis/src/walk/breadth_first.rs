//! Every state once, nearest first, so that the first witness is a shortest one.

use std::ops::ControlFlow;

use assay_runtime::ir::{Choice, ChoiceKind, Mover, NoteKind, Program};
use assay_runtime::{Interpreter, Move, Slice, System};

use super::store::Store;
use super::{Coverage, Cursor, Cut, Graph, Label, Method, Rest, Route, Starvation, Turn, Walk};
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
    recording: Option<Recording>,
}

/// What questions about the shape of the graph need.
struct Recording {
    graph: Graph,
    /// By `NoteId`.
    labels: Vec<Label>,
    /// Each choice of the model's own that was open, with the nearest state where it was.
    choices: Vec<(Choice, Stored)>,
}

impl<'a> BreadthFirst<'a> {
    pub fn new(task: Task<'a>, slice: Option<&'a Slice>) -> Self {
        let mut coverage = Coverage::new(Method::States, task.program());
        coverage.left_out = slice.map_or_else(Vec::new, |slice| slice.left_out.clone());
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
            recording: None,
        }
    }

    /// Keeps the moves too.
    pub fn recorded(mut self) -> Self {
        self.recording = Some(Recording::new(self.task.program()));
        self
    }

    pub fn take_graph(&mut self) -> (Graph, Vec<(Choice, Stored)>) {
        let recording = self.recording.take();
        recording.map_or_else(|| (Graph::new(), Vec::new()), |it| (it.graph, it.choices))
    }

    pub fn load(&mut self, state: u32) -> &mut Interpreter<'a> {
        self.cursor.interpreter.load(self.store.get(state));
        &mut self.cursor.interpreter
    }

    pub fn is_initial(&self, state: u32) -> bool {
        self.parents[state as usize] == state
    }

    fn expand(&mut self) -> Rest {
        let (from, budget) = (self.at, &self.task.budget);
        let depth = from.map(|_| self.depth);
        let recorded = self.recording.as_ref().map_or(0, |it| it.graph.footprint());
        let barred = if depth.is_some_and(|depth| depth >= budget.depth) {
            Some(Cut::Depth)
        } else {
            (self.store.footprint() + recorded > self.task.memory_bytes()).then_some(Cut::Memory)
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
            if let Some(recording) = &mut self.recording {
                // Once memory is spent, moves are no longer kept either.
                let target = target.filter(|_| barred != Some(Cut::Memory));
                union = union | recording.add(from, step, target);
            }
            ControlFlow::Continue(())
        };
        match from {
            None => self.cursor.interpreter.starts(&mut take),
            Some(_) => self.cursor.interpreter.moves(&mut take),
        };

        if let Some(recording) = &mut self.recording
            && from.is_some()
        {
            recording.graph.end_state(union);
            if barred == Some(Cut::Memory) {
                self.cursor.coverage.cut(Cut::Memory, depth);
            }
        }
        if self.cursor.interpreter.was_interrupted() {
            self.cursor.coverage.interrupt(depth.and_then(|it| it.checked_sub(1)));
            rest = from.map_or(Rest::BeforeStart, |_| Rest::Moving);
        }
        self.cursor.coverage.stats.states = self.store.count().into();
        rest
    }

    /// The first move that leads from one stored state to another.
    fn turn(&self, interpreter: &mut Interpreter, from: Stored, to: u32) -> Option<Turn> {
        let mut found = None;
        let mut look = |step: &Move| {
            if step.next != Ok(self.store.get(to)) {
                return ControlFlow::Continue(());
            }
            found = Some(Turn::of(step));
            ControlFlow::Break(())
        };
        match from {
            None => interpreter.starts(&mut look),
            Some(from) => {
                interpreter.load(self.store.get(from));
                interpreter.moves(&mut look)
            }
        };
        found
    }
}

impl<'a> Walk<'a> for BreadthFirst<'a> {
    type Spot = Stored;

    #[inline]
    fn visit(&mut self) -> Option<Rest> {
        self.cursor.errors.clear();
        if !std::mem::replace(&mut self.has_begun, true) {
            let rest = self.expand();
            self.level_end = self.store.count();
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
        self.load(state);
        Some(self.expand())
    }

    fn spot(&self) -> Stored {
        self.at
    }

    fn route(&mut self, spot: &Stored) -> Route {
        // One with no deadline, since what was found before the deadline still counts.
        let mut interpreter = self.task.untimed_interpreter(self.system);
        let mut turns = Vec::new();
        let mut at = *spot;
        while let Some(state) = at {
            at = (!self.is_initial(state)).then(|| self.parents[state as usize]);
            turns.extend(self.turn(&mut interpreter, at, state));
        }
        turns.reverse();
        Route::Turns(turns)
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn is_timelocked(&mut self) -> bool {
        let starvation = Starvation::of(self.task.program());
        let (graph, _) = self.take_graph();
        let cycles = graph.cycles(|_| true);
        (cycles.sealed()).any(|states| {
            !graph.union(states).has(Label::CLOCK)
                && starvation.victim(self, &graph, states).is_some()
        })
    }
}

impl Recording {
    fn new(program: &Program) -> Self {
        let label = |kind: &NoteKind| match kind {
            NoteKind::Fired(fired) => match program.chart.transitions[fired.index()].trigger {
                None => Label::COMPLETION,
                Some(_) => Label::TRIGGERED,
            },
            _ => Label::default(),
        };
        Recording {
            graph: Graph::new(),
            labels: program.notes.iter().map(|note| label(&note.kind)).collect(),
            choices: Vec::new(),
        }
    }

    fn add(&mut self, from: Stored, step: &Move, target: Option<u32>) -> Label {
        for choice in step.choices.iter().filter_map(|it| it.choice) {
            if matches!(choice.kind, ChoiceKind::Transition(_) | ChoiceKind::Decision)
                && !self.choices.iter().any(|(known, _)| *known == choice)
            {
                self.choices.push((choice, from));
            }
        }
        let mover = match step.mover {
            Mover::System => Label::SYSTEM,
            Mover::Environment => Label::ENVIRONMENT,
            Mover::Clock => Label::CLOCK,
        };
        let label = (step.notes.iter()).fold(mover, |all, note| all | self.labels[note.index()]);
        match from.and(target) {
            Some(target) => self.graph.add_move(target, label),
            None => return label | Label::LOST,
        }
        label
    }
}
