//! Every run, depth first. No two runs are merged, so each is counted.

use std::ops::ControlFlow;
use std::rc::Rc;

use assay_runtime::Move;
use rustc_hash::FxHashSet;

use super::{
    Count, Course, Coverage, Cursor, Cut, Method, Prefix, Rest, Route, Traces, Turn, Walk,
    is_horizon,
};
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
    /// Whether the visit before any state has been made, or passed.
    has_begun: bool,
    course: Option<Course>,
    weight: u64,
    /// The shallowest position to which the walk has come back, and how often.
    retreat: (usize, u32),
}

struct Branch {
    /// How many turns come before it.
    position: usize,
    /// Its place among the branches of its visit.
    ordinal: u32,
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
            has_begun: false,
            course: None,
            weight: 1,
            retreat: (usize::MAX, 0),
        }
    }

    pub fn along(task: Task<'a>, course: Course) -> Self {
        EveryRun { course: Some(course), ..EveryRun::new(task) }
    }

    pub fn count(&self) -> Count {
        let stats = self.cursor.coverage.stats;
        Count {
            visits: self.visits.into(),
            runs: stats.runs,
            moves: stats.moves,
            depth: stats.depth,
        }
    }

    pub fn prefix(&self) -> Prefix {
        self.path.iter().map(|it| it.ordinal).collect()
    }

    pub fn traces(&mut self) -> Traces {
        let Coverage { notes, is_rounded, .. } = self.finish();
        Traces { notes, is_rounded }
    }

    /// Whether the next visit is to this prefix.
    pub fn is_before(&self, prefix: &[u32]) -> bool {
        self.pending.last().is_some_and(|next| self.leads_to(next, prefix))
    }

    fn leads_to(&self, branch: &Branch, prefix: &[u32]) -> bool {
        prefix.get(branch.position..) == Some(&[branch.ordinal])
            && (self.path.iter().zip(&prefix[..branch.position]).rev())
                .all(|(taken, &ordinal)| taken.ordinal == ordinal)
    }

    /// Cuts what is left before a prefix into stretches, each about as long as the walk so far or
    /// else a whole subtree, and gives the beginning of each.
    pub fn remainder(&self, until: Option<&[u32]>, most: usize) -> Vec<Prefix> {
        let is_inside = |branch: &&Branch| !until.is_some_and(|until| self.leads_to(branch, until));
        let (level, per_stretch) = self.retreat;
        let (mut starts, mut taken) = (Vec::new(), 0);
        for branch in self.pending.iter().rev().take_while(is_inside) {
            let is_due =
                branch.position < level || branch.position == level && taken >= per_stretch;
            if starts.is_empty() || is_due && starts.len() < most {
                let above = self.path[..branch.position].iter();
                starts.push(above.chain([branch]).map(|it| it.ordinal).collect());
                taken = 0;
            }
            taken += u32::from(branch.position == level);
        }
        starts
    }

    /// Follows the course to the next visit. False if there is none.
    #[cold]
    fn steer(&mut self, mut course: Course) -> bool {
        let (prefix, count) = match course.landmarks.pop_front() {
            Some(landmark) => {
                (self.weight, self.course) = (landmark.weight, Some(course));
                (Some(landmark.prefix), landmark.before)
            }
            None => {
                course.traces.join(&self.traces());
                let coverage = &mut self.cursor.coverage;
                coverage.notes = course.traces.notes;
                coverage.is_rounded = course.traces.is_rounded;
                self.weight = 1;
                (course.from, course.count)
            }
        };
        let stats = &mut self.cursor.coverage.stats;
        (stats.runs, stats.moves, stats.depth) = (count.runs, count.moves, count.depth);
        self.visits = count.visits as u32;
        let is_found = prefix.is_some_and(|prefix| self.seek(&prefix));
        if !is_found {
            (self.course, self.has_begun) = (None, true);
            self.pending.clear();
        }
        is_found
    }

    /// Makes a later prefix the next visit. What it passes on the way is not counted.
    fn seek(&mut self, prefix: &[u32]) -> bool {
        if prefix.is_empty() {
            return true;
        }
        let coverage = self.cursor.coverage.clone();
        if !self.has_begun {
            self.expand();
        }
        let shared =
            self.path.iter().zip(prefix).take_while(|(it, ordinal)| it.ordinal == **ordinal);
        let mut shared = shared.count();
        while !self.is_before(prefix)
            && let Some(branch) = self.pending.pop()
        {
            if branch.position == shared && prefix.get(shared) == Some(&branch.ordinal) {
                shared += 1;
                self.enter(branch);
                self.expand();
            } else {
                self.footprint -= branch.footprint();
            }
        }
        self.cursor.coverage = coverage;
        self.cursor.errors.clear();
        self.retreat = (usize::MAX, 0);
        // Only the end of time can hide a branch that another job took.
        let is_found = !self.pending.is_empty() && !self.cursor.interpreter.was_interrupted();
        if !is_found {
            self.cursor.coverage.interrupt(None);
        }
        is_found
    }

    fn enter(&mut self, branch: Branch) {
        if branch.position < self.path.len() && branch.position <= self.retreat.0 {
            let times = if branch.position == self.retreat.0 { self.retreat.1 } else { 0 };
            self.retreat = (branch.position, times + 1);
        }
        for left in self.path.drain(branch.position..) {
            self.on_path.remove(&left.state);
            self.footprint -= left.footprint();
        }
        self.cursor.interpreter.load(&branch.state);
        self.on_path.insert(Rc::clone(&branch.state));
        self.path.push(branch);
    }

    fn expand(&mut self) -> Rest {
        self.has_begun = true;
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
                let ordinal = (self.pending.len() - first) as u32;
                let branch = Branch { position, ordinal, turn, state };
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
        if self.course.is_some()
            && let Some(course) = self.course.take()
            && !self.steer(course)
        {
            return None;
        }
        if self.has_begun {
            let branch = self.pending.pop()?;
            if let Some(cut) = self.spent() {
                self.cursor.coverage.cut(cut, None);
                return None;
            }
            if !self.cursor.coverage.may_visit(&self.task, None) {
                return None;
            }
            self.enter(branch);
        }
        self.visits = self.visits.saturating_add(1);
        Some(self.expand())
    }

    fn weight(&self) -> u64 {
        self.weight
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
