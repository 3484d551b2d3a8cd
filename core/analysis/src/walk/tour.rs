//! The few states that a solver has picked out, each reached again by the interpreter.

use std::ops::ControlFlow;

use assay_runtime::{Move, Value};

use super::{Coverage, Cursor, Rest, Route, Turn, Walk};
use crate::Task;

/// A run that the interpreter has made. With no turns, it stops before the start.
#[derive(Clone, Debug, Default)]
pub struct Excursion {
    /// The values of the free inputs.
    pub inputs: Vec<Value>,
    pub turns: Vec<Turn>,
    /// Where it leads.
    pub state: Option<Vec<u8>>,
}

pub struct Tour<'a> {
    cursor: Cursor<'a>,
    excursions: Vec<Excursion>,
    visited: usize,
}

impl<'a> Tour<'a> {
    /// `coverage` speaks for all the states that the tour leaves out. What was found before the
    /// deadline still counts after it.
    pub fn new(task: Task<'a>, excursions: Vec<Excursion>, coverage: Coverage) -> Self {
        Tour {
            cursor: Cursor::new(task.untimed_interpreter(task.system), coverage),
            excursions,
            visited: 0,
        }
    }
}

impl<'a> Walk<'a> for Tour<'a> {
    type Spot = usize;

    fn visit(&mut self) -> Option<Rest> {
        let excursion = self.excursions.get(self.visited)?;
        self.visited += 1;
        let Cursor { interpreter, coverage, errors } = &mut self.cursor;
        let (stats, depth) = (coverage.stats, (excursion.turns.len() as u32).checked_sub(1));
        let mut rest = depth.map_or(Rest::BeforeStart, |_| Rest::Stuck);
        errors.clear();
        let take = |step: &Move| {
            rest = rest.after(step);
            coverage.follow(step, depth, errors);
            ControlFlow::Continue(())
        };
        interpreter.give(excursion.inputs.iter().cloned());
        match &excursion.state {
            None => interpreter.starts(take),
            Some(state) => {
                interpreter.load(state);
                interpreter.moves(take);
            }
        }
        coverage.stats = stats;
        Some(rest)
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    fn spot(&self) -> usize {
        self.visited - 1
    }

    fn route(&mut self, spot: &usize) -> Route {
        Route::Turns(self.excursions[*spot].turns.clone())
    }

    fn inputs(&self, spot: &usize) -> Option<Vec<Value>> {
        Some(self.excursions[*spot].inputs.clone())
    }
}
