//! Every run, depth first. No two runs are merged, so each is counted.

use std::ops::ControlFlow;
use std::rc::Rc;

use assay_runtime::Move;
use rustc_hash::FxHashSet;

use super::{Coverage, Cursor, Cut, Method, Rest, Route, Turn, Walk, is_horizon};
use crate::Task;

/// What a pending branch costs beside its state.
const BYTES_BESIDE_A_BRANCH: u64 = 96;

pub struct EveryRun<'a> {
    task: Task<'a>,
    cursor: Cursor<'a>,
    /// The branches still to take, the next one last.
    pending: Vec<Branch>,
    /// The run so far.
    path: Vec<Branch>,
    on_path: FxHashSet<Rc<[u8]>>,
    footprint: u64,
    visits: u32,
}

struct Branch {
    /// How many turns come before it.
    position: usize,
    turn: Turn,
    state: Rc<[u8]>,
}

impl Branch {
    fn footprint(&self) -> u64 {
        self.state.len() as u64 + BYTES_BESIDE_A_BRANCH
    }
}

impl<'a> EveryRun<'a> {
    pub fn new(task: Task<'a>) -> Self {
        EveryRun {
            task,
            cursor: Cursor::new(
                task.interpreter(task.system),
                Coverage::new(Method::Runs, task.program()),
            ),
            pending: Vec::new(),
            path: Vec::new(),
            on_path: FxHashSet::default(),
            footprint: 0,
            visits: 0,
        }
    }

    fn expand(&mut self) -> Rest {
        let position = self.path.len();
        let depth = (position as u32).checked_sub(1);
        let first = self.pending.len();
        let mut rest = depth.map_or(Rest::BeforeStart, |_| Rest::Stuck);
        let mut ended = 0;

        let mut take = |step: &Move| {
            rest = rest.after(step);
            let Some(next) = self.cursor.coverage.follow(step, depth, &mut self.cursor.errors)
            else {
                ended += u64::from(!step.next.is_err_and(is_horizon));
                return ControlFlow::Continue(());
            };
            let cut = if self.on_path.contains(next) {
                Cut::Cycle
            } else if depth.is_some_and(|depth| depth >= self.task.budget.depth) {
                Cut::Depth
            } else {
                let (turn, state) = (Turn::of(step), next.into());
                let branch = Branch { position, turn, state };
                self.footprint += branch.footprint();
                self.pending.push(branch);
                return ControlFlow::Continue(());
            };
            self.cursor.coverage.cut(cut, depth);
            ended += 1;
            ControlFlow::Continue(())
        };
        match depth {
            None => self.cursor.interpreter.starts(&mut take),
            Some(_) => self.cursor.interpreter.moves(&mut take),
        };

        self.pending[first..].reverse();
        if self.cursor.interpreter.was_interrupted() {
            self.cursor.coverage.interrupt(None);
            rest = depth.map_or(Rest::BeforeStart, |_| Rest::Moving);
        }
        let stats = &mut self.cursor.coverage.stats;
        stats.runs += ended + u64::from(matches!(rest, Rest::Waiting | Rest::Stuck));
        stats.depth = stats.depth.max(depth.unwrap_or(0).into());
        rest
    }

    fn spent(&self) -> Option<Cut> {
        let budget = &self.task.budget;
        [
            (self.cursor.coverage.stats.runs >= budget.runs.into(), Cut::Runs),
            (self.visits > budget.states, Cut::States),
            (self.footprint > self.task.memory_bytes(), Cut::Memory),
        ]
        .into_iter()
        .find_map(|(is_spent, cut)| is_spent.then_some(cut))
    }
}

impl<'a> Walk<'a> for EveryRun<'a> {
    type Spot = Vec<Turn>;

    fn visit(&mut self) -> Option<Rest> {
        self.cursor.errors.clear();
        if self.visits > 0 {
            let branch = self.pending.pop()?;
            if let Some(cut) = self.spent() {
                self.cursor.coverage.cut(cut, None);
                return None;
            }
            if !self.cursor.coverage.may_visit(&self.task, None) {
                return None;
            }
            for left in self.path.drain(branch.position..) {
                self.on_path.remove(&left.state);
                self.footprint -= left.footprint();
            }
            self.cursor.interpreter.load(&branch.state);
            self.on_path.insert(Rc::clone(&branch.state));
            self.path.push(branch);
        }
        self.visits = self.visits.saturating_add(1);
        Some(self.expand())
    }

    fn spot(&self) -> Vec<Turn> {
        self.path.iter().map(|it| it.turn.clone()).collect()
    }

    fn route(&mut self, spot: &Vec<Turn>) -> Route {
        Route::Turns(spot.clone())
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }
}
