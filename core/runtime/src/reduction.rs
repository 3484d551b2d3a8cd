//! Partial-order reduction: where moves do not affect one another, a search takes them in one order.
//!
//! A *cell* is a variable of the state or a queue. `uses` says what each rule may do to each cell.
//! In a state, `stubborn` finds some rules that nothing else can affect before one of them moves,
//! so that only their moves need be taken. `lifetimes` finds values that are never read again.

mod lifetimes;
mod stubborn;
mod uses;

pub(crate) use lifetimes::Lifetime;
pub use stubborn::Stubborn;
use uses::{Actor, Use};

use crate::System;
use crate::ir::{FunctionId, Mover};
use crate::passes::Survey;

/// What a question reads of the states that it visits.
#[derive(Clone, Copy)]
pub enum Observed<'a> {
    /// These functions, in every state.
    Always(&'a [FunctionId]),
    /// Everything, but only where a run ends.
    AtRest,
}

/// All that is known before a search. It never changes, so threads can share one.
pub struct Reduction {
    /// One for each rule, and then one for each join.
    actors: Vec<Actor>,
    /// By cell and by `Use`, the actors. The clock is not among them: it never moves while a
    /// rule of the system can, and only then is a state reduced.
    users: Vec<[Vec<u32>; Use::COUNT]>,
    /// By cell. A move that changes one of these is never put before the others.
    is_observed: Vec<bool>,
    first_queue: u32,
    pub(crate) lifetimes: Vec<Lifetime>,
}

impl Reduction {
    pub fn new(system: &System, observed: Observed) -> Self {
        let (program, code) = (system.program(), &system.code);
        let mut survey = Survey::new(program);
        let actors = uses::actors(system, &mut survey);
        let mut users =
            vec![<[Vec<u32>; Use::COUNT]>::default(); code.width + program.queues.len()];
        for (number, actor) in (0..).zip(&actors).filter(|(_, it)| it.mover != Mover::Clock) {
            actor
                .uses
                .iter()
                .for_each(|&(cell, how)| users[cell as usize][how as usize].push(number));
        }
        let cells_read = |functions: &mut dyn Iterator<Item = FunctionId>| {
            let mut is_read = vec![false; users.len()];
            let cells = functions.flat_map(|it| survey.reads_of(it.index()));
            cells
                .filter_map(|&it| uses::number(code, it))
                .for_each(|it| is_read[it as usize] = true);
            is_read
        };
        let (is_observed, lifetimes) = match observed {
            Observed::AtRest => (vec![false; users.len()], Vec::new()),
            Observed::Always(functions) => {
                let ending = program.ending.iter().flat_map(|it| [it.completed, it.deadlocked]);
                let is_kept = cells_read(&mut functions.iter().copied().chain(ending));
                let is_observed = cells_read(&mut functions.iter().copied());
                (is_observed, lifetimes::of(system, &actors, &is_kept))
            }
        };
        Reduction { actors, users, is_observed, first_queue: code.width as u32, lifetimes }
    }

    pub fn has_dead_values(&self) -> bool {
        !self.lifetimes.is_empty()
    }
}
