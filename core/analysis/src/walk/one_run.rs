//! One run, under a policy.

use std::ops::ControlFlow;

use assay_report::Schedule;
use assay_runtime::ir::RuleId;
use assay_runtime::{Move, Policy, Step, Value};

use super::store::Store;
use super::{Coverage, Cursor, Cut, Method, Rest, Route, Turn, Walk, is_horizon};
use crate::Task;

pub struct OneRun<'a> {
    task: Task<'a>,
    cursor: Cursor<'a>,
    policy: Schedule,
    schedule: assay_runtime::Schedule,
    /// The turns to take, in place of the policy's.
    script: Option<Vec<Turn>>,
    /// The states so far, each with the rule that led to it, after which a fixed policy takes up
    /// the rules. If one comes again, the run goes round for ever.
    store: Store,
    /// The turns that led to the loaded state.
    turns: u32,
    next: Next,
    repeats_from: Option<u32>,
}

enum Next {
    Start,
    State(Vec<u8>),
    Nothing,
}

pub fn scheduler(schedule: Schedule) -> assay_runtime::Schedule {
    assay_runtime::Schedule::new(match schedule {
        Schedule::Reverse => Policy::Reverse,
        Schedule::Declared => Policy::Declared,
        Schedule::Seed(seed) => Policy::Seed(seed),
    })
}

impl<'a> OneRun<'a> {
    pub fn new(task: Task<'a>) -> Self {
        OneRun::under(task, task.question.options.schedule)
    }

    pub fn along(task: Task<'a>, script: Vec<Turn>) -> Self {
        let mut walk = OneRun { script: Some(script), ..OneRun::new(task) };
        // Someone else chose, so the run says nothing of any other.
        walk.cursor.coverage.choices = 1;
        walk
    }

    pub fn under(task: Task<'a>, policy: Schedule) -> Self {
        let mut coverage = Coverage::new(Method::OneRun(policy), task.program());
        coverage.stats.runs = 1;
        OneRun {
            task,
            cursor: Cursor::new(task.interpreter(task.system), coverage),
            policy,
            schedule: scheduler(policy),
            script: None,
            store: Store::new(),
            turns: 0,
            next: Next::Start,
            repeats_from: None,
        }
    }

    /// Begins again, with these values for the program's inputs.
    pub fn restart(&mut self, inputs: impl IntoIterator<Item = Value>) {
        self.cursor.interpreter.give(inputs);
        self.cursor.coverage.restart();
        self.cursor.errors.clear();
        self.store.clear();
        self.schedule = scheduler(self.policy);
        (self.turns, self.next, self.repeats_from) = (0, Next::Start, None);
    }

    pub fn coverage(&self) -> &Coverage {
        &self.cursor.coverage
    }

    /// The next move, or else how the run rests.
    fn choose(&mut self) -> Result<Step, Rest> {
        let interpreter = &mut self.cursor.interpreter;
        let step = match self.script.as_ref().map(|script| script.get(self.turns as usize)) {
            None if self.turns == 0 => interpreter.start(&mut self.schedule),
            None => interpreter.step(&mut self.schedule),
            Some(Some(turn)) => interpreter.replay(turn.rule, &turn.picks),
            Some(None) => {
                let mut rest = Rest::Stuck;
                interpreter.moves(|step| {
                    rest = rest.after(step);
                    ControlFlow::Continue(())
                });
                return Err(rest);
            }
        };
        step.ok_or(Rest::Stuck)
    }

    /// The number of moves before the part that the run repeats for ever.
    pub fn repeats_from(&self) -> Option<u32> {
        self.repeats_from
    }

    fn take(&mut self, step: Step) -> Rest {
        let depth = self.turns.checked_sub(1);
        let notes: Vec<_> = step.notes.iter().map(|(note, _)| *note).collect();
        let taken = Move {
            rule: step.rule,
            mover: step.mover,
            next: step.next.as_deref(),
            picks: &step.picks,
            choices: &step.choices,
            notes: &notes,
            is_rounded: step.is_rounded,
        };
        self.cursor.coverage.choices += u64::from(step.had_choice);
        self.cursor.coverage.follow(&taken, depth, &mut self.cursor.errors);
        if self.cursor.interpreter.was_interrupted() {
            self.cursor.coverage.interrupt(None);
        }
        match step.next {
            Err(fault) if is_horizon(&fault) => return Rest::Waiting,
            Err(_) => {}
            Ok(state) => match self.admit(&state, step.rule, depth) {
                Ok(()) => self.next = Next::State(state),
                Err(cut) => self.cursor.coverage.cut(cut, depth),
            },
        }
        depth.map_or(Rest::BeforeStart, |_| Rest::Moving)
    }

    fn admit(&mut self, state: &[u8], rule: Option<RuleId>, depth: Option<u32>) -> Result<(), Cut> {
        if depth.is_some_and(|depth| depth >= self.task.budget.depth) {
            return Err(Cut::Depth);
        }
        // A random policy may choose otherwise next time, and so may a script.
        let may_differ = matches!(self.policy, Schedule::Seed(_)) || self.script.is_some();
        if may_differ || self.task.program().rules.is_empty() {
            return Ok(());
        }
        let position = [state, &rule.map_or(u32::MAX, |it| it.0).to_le_bytes()].concat();
        match self.store.find(&position) {
            Ok(earlier) => {
                self.repeats_from = Some(earlier);
                Err(Cut::Cycle)
            }
            Err(_) if self.store.footprint() > self.task.memory_bytes() => Err(Cut::Memory),
            Err(absent) => self.store.add(&position, absent).map(drop).ok_or(Cut::Memory),
        }
    }
}

impl<'a> Walk<'a> for OneRun<'a> {
    type Spot = u32;

    fn visit(&mut self) -> Option<Rest> {
        match std::mem::replace(&mut self.next, Next::Nothing) {
            Next::Nothing => return None,
            Next::Start => {}
            Next::State(_) if !self.cursor.coverage.may_visit(&self.task, None) => return None,
            Next::State(state) => {
                self.cursor.coverage.stats.depth = self.turns.into();
                self.turns += 1;
                self.cursor.interpreter.load(&state);
            }
        }
        match self.choose() {
            Ok(step) => Some(self.take(step)),
            Err(rest) => (self.turns > 0).then_some(rest),
        }
    }

    fn spot(&self) -> u32 {
        self.turns
    }

    fn route(&mut self, turns: &u32) -> Route {
        match &self.script {
            Some(script) => Route::Turns(script.iter().take(*turns as usize).cloned().collect()),
            None => Route::Policy(self.policy, *turns),
        }
    }

    fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }
}
