//! Looks again at the states that a walk has stored, and at the ways between them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use assay_runtime::ir::StateId;
use assay_runtime::{Interpreter, Move};

use super::{BreadthFirst, Stored};
use crate::walk::{Edge, Route, Turn};

pub struct Reader<'w, 'a> {
    walk: &'w BreadthFirst<'a>,
    interpreter: Interpreter<'a>,
}

impl<'a> BreadthFirst<'a> {
    /// It has no deadline, since what was found before the deadline still counts.
    pub fn reader(&self) -> Reader<'_, 'a> {
        let interpreter = self.task.untimed_interpreter(self.system);
        Reader { walk: self, interpreter: interpreter.forgetting_dead_values(self.reduction) }
    }

    /// A shortest one, unless the walk is reduced.
    pub fn route_to(&self, mut at: Stored) -> Route {
        let (mut reader, mut turns) = (self.reader(), Vec::new());
        while let Some(state) = at {
            at = (!self.is_initial(state)).then(|| self.parents[state as usize]);
            turns.extend(reader.turn(at, state, None));
        }
        turns.reverse();
        Route::Turns(turns)
    }

    /// From an initial state, along edges of the graph.
    pub fn route_along(&self, first: u32, edges: &[Edge]) -> Route {
        let mut reader = self.reader();
        let mut turns = Vec::from_iter(reader.turn(None, first, None));
        let sources = [first].into_iter().chain(edges.iter().map(|edge| edge.target));
        for (source, &edge) in sources.zip(edges) {
            turns.extend(reader.turn(Some(source), edge.target, Some(edge)));
        }
        Route::Turns(turns)
    }

    /// Each turn of a route with the state that it leads to, for as long as that is a stored one.
    pub fn follow(&self, route: &Route) -> Vec<(Turn, u32)> {
        let Reader { mut interpreter, .. } = self.reader();
        let mut driver = route.driver();
        let take = |number: usize| {
            let step = driver(number, &mut interpreter)?;
            let next = step.next.ok()?;
            interpreter.load(&next);
            Some((Turn { rule: step.rule, picks: step.picks }, self.store.find(&next).ok()?))
        };
        (0..route.turns().min(self.task.budget.depth as usize + 2)).map_while(take).collect()
    }
}

impl<'a> Reader<'_, 'a> {
    pub fn load(&mut self, state: u32) -> &mut Interpreter<'a> {
        self.interpreter.load(self.walk.store.get(state));
        &mut self.interpreter
    }

    /// The leaf states that are active in any of these.
    pub fn leaves(&mut self, states: &[u32]) -> Vec<StateId> {
        let (names, mut distinct) = (self.walk.task.names, BTreeSet::new());
        distinct.extend(states.iter().flat_map(|&state| names.leaves(self.load(state))));
        Vec::from_iter(distinct)
    }

    /// The first move from one stored state to another, or the first that is like an edge.
    pub fn turn(&mut self, from: Stored, to: u32, like: Option<Edge>) -> Option<Turn> {
        let (walk, mut found) = (self.walk, None);
        let mut look = |step: &Move| {
            let is_like = |edge| {
                walk.supply
                    .labeller
                    .as_ref()
                    .is_some_and(|it| walk.recording.is_like(it, step, edge))
            };
            if step.next != Ok(walk.store.get(to)) || !like.is_none_or(is_like) {
                return ControlFlow::Continue(());
            }
            found = Some(Turn::of(step));
            ControlFlow::Break(())
        };
        match from {
            None => self.interpreter.starts(&mut look),
            Some(from) => self.load(from).moves(&mut look),
        };
        found
    }
}
