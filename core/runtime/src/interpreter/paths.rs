//! The paths through a rule, found by backtracking.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::execute::Stop;
use super::machine::Machine;
use super::schedule::Dice;
use super::{Branching, Move, Step, Traffic};
use crate::code::{Address, RuleEntry};
use crate::ir::{Choice, Fault, FaultKind, Limit, QueueId};

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub pick: u32,
    pub target: Address,
}

/// A choice that the current path has passed, and the machine as it was then.
pub(super) struct Fork {
    /// The offers that are yet to be taken are from `next` to `end`.
    next: usize,
    end: usize,
    pub writes: usize,
    queue_changes: usize,
    notes: usize,
    steps: u64,
    is_rounded: bool,
}

/// Which alternatives a walk takes, and in what order.
pub(super) enum Picker<'a> {
    InOrder,
    Shuffled(&'a mut Dice),
    Given(&'a [u32]),
}

impl Machine<'_> {
    /// Visits each move of the rule, and puts the loaded state back. Breaks if `visit` does, or if
    /// the search must stop.
    #[inline]
    pub fn walk(
        &mut self,
        rule: RuleEntry,
        picker: &mut Picker,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut entry = Some(rule.entry);
        let mut flow = ControlFlow::Continue(());
        self.meter.set_steps(0, self.limits.steps);
        while self.next_move(entry.take(), picker) {
            flow = visit(self);
            if self.fault.is_some() && self.recover() {
                flow = ControlFlow::Break(());
            }
            if flow.is_break() || self.forks.is_empty() {
                break;
            }
        }
        self.rewind();
        flow
    }

    /// Finds the first move from a rule's entry, or else the one after the current path.
    fn next_move(&mut self, mut entry: Option<Address>, picker: &mut Picker) -> bool {
        while let Some(address) = entry.take().or_else(|| self.backtrack()) {
            if self.finish_path(address, picker) {
                return true;
            }
        }
        false
    }

    /// Runs to the end of a path, and says whether that is a move.
    #[inline(always)]
    fn finish_path(&mut self, mut address: Address, picker: &mut Picker) -> bool {
        let stop = loop {
            match self.execute_rule(address) {
                Stop::Forked => match self.fork(picker) {
                    Some(target) => address = target,
                    None => break Stop::Disabled,
                },
                stop => break stop,
            }
        };
        if stop == Stop::Disabled && self.forks.is_empty() {
            return false;
        }
        self.branches = self.branches.saturating_add(1);
        if self.branches > self.limits.branches {
            self.cut_branches(address);
            return true;
        }
        if stop == Stop::Finished {
            self.pack();
        }
        stop != Stop::Disabled
    }

    #[cold]
    fn cut_branches(&mut self, address: Address) {
        let last_choice = self.choices.iter().rev().find_map(|branching| branching.choice);
        self.fault = Some(Cow::Owned(Fault {
            kind: FaultKind::Limit(Limit::Branches),
            message: format!("one state has more than {} ways to move", self.limits.branches),
            place: last_choice.map_or(self.code.places[address as usize], |choice| choice.place),
        }));
    }

    /// Drops what a fault left unfinished, and says whether the search must stop.
    #[cold]
    pub fn recover(&mut self) -> bool {
        self.fault = None;
        self.frames.clear();
        self.gathering.clear();
        self.suspended.clear();
        self.offers.truncate(self.first_offer);
        self.meter.was_interrupted || self.branches > self.limits.branches
    }

    /// Records the choice that the path has met, and takes its first alternative.
    #[inline(never)]
    fn fork(&mut self, picker: &mut Picker) -> Option<Address> {
        let first = self.first_offer;
        match picker {
            Picker::InOrder => {}
            Picker::Shuffled(dice) => dice.shuffle(&mut self.offers[first..]),
            Picker::Given(picks) => {
                let pick = *picks.get(self.picks.len())?;
                self.offers[first] =
                    *self.offers[first..].iter().find(|offer| offer.pick == pick)?;
                self.offers.truncate(first + 1);
            }
        }
        self.first_offer = self.offers.len();
        self.forks.push(Fork {
            next: first + 1,
            end: self.offers.len(),
            writes: self.trail.len(),
            queue_changes: self.queue_trail.len(),
            notes: self.notes.len(),
            steps: self.meter.steps(),
            is_rounded: self.is_rounded,
        });
        self.picks.push(self.offers[first].pick);
        Some(self.offers[first].target)
    }

    /// Goes back to the last choice that has an alternative left, and takes that.
    #[inline(always)]
    fn backtrack(&mut self) -> Option<Address> {
        let depth = self.forks.iter().rposition(|fork| fork.next < fork.end)?;
        self.forks.truncate(depth + 1);
        self.picks.truncate(depth + 1);
        self.choices.truncate(depth + 1);
        let fork = &mut self.forks[depth];
        let offer = self.offers[fork.next];
        fork.next += 1;
        self.picks[depth] = offer.pick;
        self.offers.truncate(fork.end);
        self.first_offer = fork.end;
        self.notes.truncate(fork.notes);
        while self.note_values.pop_if(|(at, _)| *at >= fork.notes).is_some() {}
        self.is_rounded = fork.is_rounded;
        self.meter.set_steps(fork.steps, self.limits.steps);
        let (writes, queue_changes) = (fork.writes, fork.queue_changes);
        self.undo(writes, queue_changes);
        Some(offer.target)
    }

    #[inline(always)]
    fn rewind(&mut self) {
        self.undo(0, 0);
        self.notes.clear();
        self.is_rounded = false;
        if !self.choices.is_empty() {
            self.forks.clear();
            self.picks.clear();
            self.choices.clear();
            self.offers.clear();
            self.first_offer = 0;
        }
        self.heap.truncate(self.heap_floor);
    }

    /// Notes a choice among the alternatives on offer.
    pub fn branch(&mut self, choice: Option<Choice>) -> Stop {
        self.choices.push(Branching { choice });
        Stop::Forked
    }

    #[inline]
    pub fn as_move(&self, rule: RuleEntry) -> Move<'_> {
        Move {
            rule: rule.rule,
            mover: rule.mover,
            next: self.fault.as_deref().map_or(Ok(&self.next), Err),
            picks: &self.picks,
            choices: &self.choices,
            notes: &self.notes,
            is_rounded: self.is_rounded,
        }
    }

    pub fn has_move(&mut self, rule: RuleEntry) -> bool {
        self.branches = 0;
        self.walk(rule, &mut Picker::InOrder, |_| ControlFlow::Break(())).is_break()
    }

    pub fn first_step(&mut self, rule: RuleEntry, picker: &mut Picker) -> Option<Step> {
        let mut step = None;
        self.branches = 0;
        self.keeps_note_values = true;
        let _ = self.walk(rule, picker, |path| {
            step = Some(path.to_step(rule));
            ControlFlow::Break(())
        });
        self.keeps_note_values = false;
        self.note_values.clear();
        step
    }

    fn to_step(&self, rule: RuleEntry) -> Step {
        let mut notes: Vec<_> = self.notes.iter().map(|&note| (note, None)).collect();
        for (at, value) in &self.note_values {
            notes[*at].1 = Some(value.clone());
        }
        let traffic = self.queue_trail.iter().map(|change| Traffic {
            queue: QueueId(change.queue),
            removed_at: change.removed_at.map(|at| at as usize),
            notes: change.notes as usize,
        });
        Step {
            rule: rule.rule,
            mover: rule.mover,
            next: self.as_move(rule).next.map(<[u8]>::to_vec).map_err(Fault::clone),
            picks: self.picks.clone(),
            choices: self.choices.clone(),
            notes,
            traffic: traffic.collect(),
            is_rounded: self.is_rounded,
            had_choice: !self.picks.is_empty(),
        }
    }
}
