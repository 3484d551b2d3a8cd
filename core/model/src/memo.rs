//! Works each fact out once, on demand, whatever cycles or long chains the model holds.
//!
//! A goal that needs itself gets no answer. A goal that lies too deep is put off: everything above it
//! unwinds without keeping a result, the goal is reached from the top, and the work starts again.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashSet;

use crate::{ElementId, Model};

/// Depth is counted in levels of an expression, and a goal takes about this many.
const GOAL_DEPTH: usize = 8;
const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Alias,
    Imports,
    Heritage,
    Features,
    Details,
    Measure,
}

#[derive(Default)]
pub(crate) struct Agenda {
    open: RefCell<FxHashSet<(Goal, ElementId)>>,
    depth: Cell<usize>,
    put_off: Cell<Option<(Goal, ElementId)>>,
    unanswered: Cell<u64>,
}

impl Agenda {
    /// Whether whatever is worked out now will be thrown away.
    pub fn is_unwinding(&self) -> bool {
        self.put_off.get().is_some()
    }

    /// Does some work, and tells whether every goal that it asked for was answered.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let before = self.unanswered.get();
        let result = work();
        (result, self.unanswered.get() == before)
    }

    pub fn deeper<T>(&self, levels: usize, work: impl FnOnce() -> T) -> T {
        self.depth.set(self.depth.get() + levels);
        let result = work();
        self.depth.set(self.depth.get() - levels);
        result
    }

    fn no_answer<T>(&self) -> Option<T> {
        self.unanswered.set(self.unanswered.get() + 1);
        None
    }
}

impl Model {
    pub(crate) fn memo<'a, T>(
        &self,
        goal: (Goal, ElementId),
        cell: &'a OnceCell<T>,
        work: impl Fn() -> T,
    ) -> Option<&'a T> {
        if let Some(known) = cell.get() {
            return Some(known);
        }
        let agenda = &self.agenda;
        let is_outermost = agenda.open.borrow().is_empty();
        if agenda.is_unwinding() || agenda.open.borrow().contains(&goal) {
            return agenda.no_answer();
        }
        if !is_outermost && agenda.depth.get() > MAX_DEPTH {
            agenda.put_off.set(Some(goal));
            return agenda.no_answer();
        }
        agenda.open.borrow_mut().insert(goal);
        let mut result = agenda.deeper(GOAL_DEPTH, &work);
        while is_outermost && agenda.is_unwinding() {
            self.catch_up();
            result = agenda.deeper(GOAL_DEPTH, &work);
        }
        agenda.open.borrow_mut().remove(&goal);
        if agenda.is_unwinding() {
            return agenda.no_answer();
        }
        Some(cell.get_or_init(|| result))
    }

    /// Reaches the goal that was put off. Those that wait stay open, so that a long cycle is seen.
    fn catch_up(&self) {
        let agenda = &self.agenda;
        let depth = agenda.depth.replace(0);
        let mut waiting = Vec::from_iter(agenda.put_off.take());
        while let Some(goal) = waiting.pop() {
            agenda.open.borrow_mut().remove(&goal);
            self.pursue(goal);
            if let Some(deeper) = agenda.put_off.take() {
                agenda.open.borrow_mut().insert(goal);
                waiting.extend([goal, deeper]);
            }
        }
        agenda.depth.set(depth);
    }

    fn pursue(&self, (goal, id): (Goal, ElementId)) {
        match goal {
            Goal::Alias => _ = self.unaliased(id),
            Goal::Imports => _ = self.imports(id),
            Goal::Heritage => _ = self.heritage(id),
            Goal::Features => _ = self.features(id),
            Goal::Details => _ = self.details(id),
            Goal::Measure => _ = self.measure(id),
        }
    }
}
