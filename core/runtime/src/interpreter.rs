//! The transition system: the initial states, the moves of a state, and one move applied.

mod execute;
mod freedom;
mod machine;
mod operate;
mod paths;
mod schedule;
mod tools;

use std::ops::ControlFlow;

use machine::Machine;
use paths::Picker;
pub use schedule::{Policy, Schedule};
pub use tools::{ToolCall, Toolbox};

use crate::code::RuleEntry;
use crate::ir::{
    Choice, Fault, FunctionId, Mover, NoteId, Program, QueueId, RuleId, StateId, Tag, VariableId,
};
use crate::word::Word;
use crate::{Limits, Reduction, Stubborn, System, Value};

/// One path through a rule, lent to a callback.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    /// `None` for a path to an initial state.
    pub rule: Option<RuleId>,
    pub mover: Mover,
    pub next: Result<&'a [u8], &'a Fault>,
    /// The alternative taken at each of `choices`. With the rule, this names the move.
    pub picks: &'a [u32],
    pub choices: &'a [Branching],
    pub notes: &'a [NoteId],
    /// The move computed with a rounded number.
    pub is_rounded: bool,
}

/// A move that was applied on its own, with the values of its notes.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub rule: Option<RuleId>,
    pub mover: Mover,
    pub next: Result<Vec<u8>, Fault>,
    pub picks: Vec<u32>,
    pub choices: Vec<Branching>,
    pub notes: Vec<(NoteId, Option<Value>)>,
    pub traffic: Vec<Traffic>,
    pub is_rounded: bool,
    /// There was another alternative inside the move or, under a schedule, another rule with a move.
    pub had_choice: bool,
}

/// A message that a move added to a queue, or took from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    pub queue: QueueId,
    /// `None` if it was added, at the end.
    pub removed_at: Option<usize>,
    /// How many of the move's notes came before.
    pub notes: usize,
}

/// A point in a move at which more than one alternative was enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branching {
    /// `None` for the order of the pieces of an `Interleave`.
    pub choice: Option<Choice>,
}

/// What a state with no move means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    Completed,
    Waiting,
    Deadlock,
}

/// Answers questions about one loaded state, and leaves it loaded. Until the first `load`, and
/// after any start, that is the state of the variables' initial values.
pub struct Interpreter<'s> {
    program: &'s Program,
    machine: Machine<'s>,
}

impl<'s> Interpreter<'s> {
    pub fn new(system: &'s System, limits: Limits) -> Self {
        Interpreter { program: system.program(), machine: Machine::new(&system.code, limits) }
    }

    /// Polled during long work. Once it is true, that work ends with a fault of `Limit::Steps`.
    pub fn stop_when(&mut self, should_stop: &'s dyn Fn() -> bool) {
        self.machine.meter.should_stop = Some(should_stop);
    }

    pub fn was_interrupted(&self) -> bool {
        self.machine.meter.was_interrupted
    }

    /// Whether any move or evaluation so far has computed with a rounded number.
    pub fn has_rounded(&self) -> bool {
        self.machine.has_rounded
    }

    /// As `has_rounded`, since it was last called.
    #[inline]
    pub fn take_rounded(&mut self) -> bool {
        std::mem::take(&mut self.machine.has_rounded)
    }

    /// Every step that it has ever taken.
    #[inline]
    pub fn steps_taken(&self) -> u64 {
        self.machine.meter.clock
    }

    /// Under a reduction, a value that is never read again is put back to its initial one.
    pub fn forgetting_dead_values(mut self, reduction: Option<&'s Reduction>) -> Self {
        if let Some(reduction) = reduction {
            self.machine.lifetimes = &reduction.lifetimes;
        }
        self
    }

    /// The values of the program's inputs in each start from now on. Each must have its input's type.
    pub fn give(&mut self, values: impl IntoIterator<Item = Value>) {
        let slots = self.program.inputs.iter().map(|it| self.machine.code.variables[it.index()]);
        self.machine.inputs.clear();
        // A slice keeps no place for an input that cannot matter.
        let width = self.machine.code.width;
        self.machine.inputs.extend(slots.zip(values).filter(|(slot, _)| slot.index(0) < width));
    }

    /// Takes only states that an interpreter of the same system gave.
    #[inline]
    pub fn load(&mut self, state: &[u8]) {
        self.machine.load(state);
    }

    /// Visits each path to an initial state.
    pub fn starts(&mut self, mut visit: impl FnMut(&Move) -> ControlFlow<()>) {
        let start = self.begin();
        let _ = self.machine.walk(start, &mut Picker::InOrder, |path| visit(&path.as_move(start)));
    }

    /// Visits each move, by rule and then by picks, with the clock's last. Past the limit on
    /// branches, the last one is a fault of `Limit::Branches` that does not replay.
    pub fn moves(&mut self, mut visit: impl FnMut(&Move) -> ControlFlow<()>) {
        self.each_in_turn(|machine, rule| {
            let mut has_moved = false;
            machine.walk(rule, &mut Picker::InOrder, |path| {
                has_moved = true;
                visit(&path.as_move(rule))
            })?;
            ControlFlow::Continue(has_moved)
        });
    }

    /// As `moves`, and says whether those of a stubborn set can stand for them all.
    pub fn reducible_moves(
        &mut self,
        stubborn: &mut Stubborn,
        mut visit: impl FnMut(&Move),
    ) -> bool {
        let (width, mut has_faulted) = (self.machine.code.width as u32, false);
        stubborn.begin();
        self.each_in_turn(|machine, rule| {
            let mut has_moved = false;
            machine.missed = 0;
            machine.walk(rule, &mut Picker::InOrder, |path| {
                has_moved = true;
                has_faulted |= path.fault.is_some();
                stubborn.touch(path.trail.iter().map(|it| it.0).filter(|&slot| slot < width));
                stubborn.touch(path.queue_trail.iter().map(|it| width + it.queue));
                visit(&path.as_move(rule));
                ControlFlow::Continue(())
            })?;
            if let Some(id) = rule.rule.filter(|_| has_moved) {
                stubborn.add(id, machine.missed);
            }
            ControlFlow::Continue(has_moved)
        });
        !has_faulted && stubborn.find(&self.machine.slots)
    }

    /// Visits the rules that may move, with the clock's last. `walk` says whether one has moved.
    #[inline]
    fn each_in_turn(
        &mut self,
        mut walk: impl FnMut(&mut Machine<'s>, RuleEntry) -> ControlFlow<(), bool>,
    ) {
        self.machine.branches = 0;
        let mut has_clock = false;
        let mut system_moved = false;
        let flow = self.each_ready(|machine, rule| {
            if rule.mover == Mover::Clock {
                has_clock = true;
                return ControlFlow::Continue(());
            }
            system_moved |= walk(machine, rule)? && rule.mover == Mover::System;
            ControlFlow::Continue(())
        });
        if flow.is_continue() && has_clock && !system_moved {
            let _ = self.each_ready(|machine, rule| match rule.mover {
                Mover::Clock => walk(machine, rule).map_continue(drop),
                _ => ControlFlow::Continue(()),
            });
        }
    }

    /// Visits the rules whose `needs` is met.
    #[inline]
    fn each_ready(
        &mut self,
        mut visit: impl FnMut(&mut Machine<'s>, RuleEntry) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let code = self.machine.code;
        for (needs, rules) in code.needs.chunks(64).zip(code.rules.chunks(64)) {
            // A mask, because a branch for each rule would often be mispredicted.
            let slots = &self.machine.slots;
            let mut ready = (needs.iter().rev()).fold(0_u64, |mask, &slot| {
                mask << 1 | u64::from(slots[slot as usize] != Word::ZERO)
            });
            while ready != 0 {
                visit(&mut self.machine, rules[ready.trailing_zeros() as usize])?;
                ready &= ready - 1;
            }
        }
        ControlFlow::Continue(())
    }

    /// The move with this rule and these picks, if there is one. With no rule, a start.
    pub fn replay(&mut self, rule: Option<RuleId>, picks: &[u32]) -> Option<Step> {
        let rule = match rule {
            None => self.begin(),
            Some(id) => {
                let rule = *self.machine.code.rules.get(id.index())?;
                let needs = self.machine.code.needs[id.index()];
                let is_ready = self.machine.slots[needs as usize] != Word::ZERO;
                (is_ready && !self.is_held_back(rule)).then_some(rule)?
            }
        };
        let step = self.machine.first_step(rule, &mut Picker::Given(picks))?;
        (step.picks == picks).then_some(step)
    }

    /// The clock waits for the system.
    fn is_held_back(&mut self, rule: RuleEntry) -> bool {
        let system_move = |machine: &mut Machine, other: RuleEntry| match other.mover
            == Mover::System
            && machine.has_move(other)
        {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        rule.mover == Mover::Clock && self.each_ready(system_move).is_break()
    }

    /// Loads the variables' initial values, and gives the way from there to the initial states.
    fn begin(&mut self) -> RuleEntry {
        self.machine.load_initial();
        self.machine.branches = 0;
        RuleEntry { rule: None, mover: Mover::System, entry: self.machine.code.start }
    }

    pub fn evaluate(&mut self, function: FunctionId) -> Result<Value, Fault> {
        self.call(function, &[])
    }

    pub fn call(&mut self, function: FunctionId, arguments: &[Value]) -> Result<Value, Fault> {
        self.machine.evaluate(function, arguments, |machine, word| Ok(machine.heap.value(word)))
    }

    /// Evaluates a function that must give a Boolean.
    #[inline]
    pub fn test(&mut self, function: FunctionId) -> Result<bool, Fault> {
        self.machine.evaluate(function, &[], |machine, word| match word {
            Word::TRUE => Ok(true),
            Word::FALSE => Ok(false),
            _ => Err(machine.not_boolean(word, machine.code.functions[function.index()].entry)),
        })
    }

    /// What the state means if it has no move.
    pub fn end(&mut self) -> Result<End, Fault> {
        let Some(ending) = self.program.ending else {
            return Ok(End::Completed);
        };
        Ok(if self.test(ending.completed)? {
            End::Completed
        } else if self.test(ending.deadlocked)? {
            End::Deadlock
        } else {
            End::Waiting
        })
    }

    /// Parents come before their children.
    pub fn active_states(&self) -> impl Iterator<Item = StateId> {
        let states = (0..self.program.chart.states.len()).map(StateId::new);
        states.filter(|&state| self.is_active(state))
    }

    pub fn is_active(&self, state: StateId) -> bool {
        let (variable, number) = self.program.chart.states[state.index()].active_when;
        self.word(variable) == Word::small(number.into())
    }

    pub fn variable(&self, variable: VariableId) -> Value {
        self.machine.heap.value(self.word(variable))
    }

    fn word(&self, variable: VariableId) -> Word {
        self.machine.read(self.machine.code.variables[variable.index()], 0)
    }

    /// Oldest first.
    pub fn messages(&self, queue: QueueId) -> Vec<(Tag, Value)> {
        let messages = self.machine.queues[queue.index()].iter();
        messages
            .map(|message| (Tag(message.tag), self.machine.heap.value(message.payload)))
            .collect()
    }
}
