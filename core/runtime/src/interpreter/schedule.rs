//! One move at a time, chosen by a policy.

use std::ops::ControlFlow;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::paths::Picker;
use super::{Interpreter, Step};
use crate::code::RuleEntry;
use crate::ir::{Mover, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Policy {
    /// Takes the rules in turn, forwards, and the first alternative inside a move.
    Declared,
    /// As `Declared`, with the rules taken backwards.
    Reverse,
    /// Takes rules and alternatives at random, in the same way on every host.
    Seed(u64),
}

/// A policy, and how far it has got in one run.
#[derive(Clone, Debug)]
pub struct Schedule {
    is_reverse: bool,
    dice: Option<Dice>,
    last: Option<RuleId>,
}

impl Schedule {
    pub fn new(policy: Policy) -> Self {
        Schedule {
            is_reverse: policy == Policy::Reverse,
            dice: match policy {
                Policy::Seed(seed) => Some(Dice(Pcg64::seed_from_u64(seed))),
                _ => None,
            },
            last: None,
        }
    }

    /// Puts rules that are in the program's order into the order in which to try them.
    fn arrange(&mut self, rules: &mut [RuleEntry]) {
        if let Some(dice) = &mut self.dice {
            return dice.shuffle(rules);
        }
        if self.is_reverse {
            rules.reverse();
        }
        let has_had_turn = |entry: &RuleEntry| match self.is_reverse {
            true => self.last.is_some() && entry.rule >= self.last,
            false => entry.rule <= self.last,
        };
        rules.rotate_left(rules.partition_point(has_had_turn));
    }

    fn picker(&mut self) -> Picker<'_> {
        self.dice.as_mut().map_or(Picker::InOrder, Picker::Shuffled)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Dice(Pcg64);

impl Dice {
    /// Draws only 64-bit words, whose stream is fixed, so that a seed means the same everywhere.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, (self.0.next_u64() % (last as u64 + 1)) as usize);
        }
    }
}

impl Interpreter<'_> {
    /// One path to an initial state.
    pub fn start(&mut self, schedule: &mut Schedule) -> Option<Step> {
        let start = self.begin();
        self.machine.first_step(start, &mut schedule.picker())
    }

    /// One move of the loaded state, if it has any.
    pub fn step(&mut self, schedule: &mut Schedule) -> Option<Step> {
        let mut rules = Vec::new();
        let _ = self.each_ready(|_, rule| {
            rules.push(rule);
            ControlFlow::Continue(())
        });
        if let Some(&clock) = rules.iter().find(|rule| rule.mover == Mover::Clock)
            && self.is_held_back(clock)
        {
            rules.retain(|rule| rule.mover != Mover::Clock);
        }
        schedule.arrange(&mut rules);
        let honours_order = schedule.dice.is_none();
        let mut deferred = Vec::new();
        for (index, &rule) in rules.iter().enumerate() {
            if honours_order && self.defers(rule, &rules) {
                deferred.push(rule);
            } else if let Some(step) = self.machine.first_step(rule, &mut schedule.picker()) {
                deferred.extend(&rules[index + 1..]);
                return Some(self.taken(step, &deferred, schedule));
            }
        }
        // Only rules that defer to each other are left, and one of them must still move.
        let step = (deferred.iter())
            .find_map(|&rule| self.machine.first_step(rule, &mut Picker::InOrder))?;
        Some(self.taken(step, &deferred, schedule))
    }

    /// Whether a statement written before this one can move.
    fn defers(&mut self, rule: RuleEntry, ready: &[RuleEntry]) -> bool {
        let earlier = rule.rule.map_or(&[][..], |id| &self.program.rules[id.index()].defers_to);
        ready.iter().any(|&other| {
            other.rule.is_some_and(|id| earlier.iter().any(|range| range.contains(&id)))
                && self.machine.has_move(other)
        })
    }

    fn taken(&mut self, mut step: Step, untried: &[RuleEntry], schedule: &mut Schedule) -> Step {
        schedule.last = step.rule;
        let mut others = untried.iter().filter(|other| other.rule != step.rule);
        step.had_choice = step.had_choice || others.any(|&other| self.machine.has_move(other));
        step
    }
}
