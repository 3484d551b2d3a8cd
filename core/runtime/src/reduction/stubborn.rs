//! Stubborn sets. A set of rules is stubborn in a state if no run of the other rules from there can
//! enable, disable or change a move of the set. Each run then has a twin that starts with such a move.
//!
//! What a rule that can move writes, sends and misses is taken from its moves. Of any other rule,
//! all that it might do counts.

use std::ops::Range;

use super::Reduction;
use super::uses::Actor;
use super::uses::Use::{self, Give, Read, Take, Write};
use crate::ir::{Mover, RuleId, Urgency};
use crate::word::Word;

/// A rule that has a move in the state at hand.
struct Moving {
    rule: u32,
    /// In `Stubborn::touched`, the cells that its moves change.
    touched: Range<usize>,
    /// As `Machine::missed`.
    missed: u64,
    /// No set with it is of use: it moves visibly, or its own set is known already.
    is_barred: bool,
}

/// Room for finding the set of one state after another.
pub struct Stubborn<'r> {
    reduction: &'r Reduction,
    moving: Vec<Moving>,
    touched: Vec<u32>,
    /// By actor, its position in `moving`, if it is there.
    positions: Vec<u32>,
    /// Numbers the sets, so that none needs clearing.
    stamp: u64,
    /// By actor, and by cell and use, the last set that took it in.
    members: Vec<u64>,
    lists: Vec<[u64; Use::COUNT]>,
    /// Those of the set being built that cannot move, and are yet to be weighed.
    pending: Vec<u32>,
    /// Those of the set being built that can move, and of the least set so far.
    movers: Vec<u32>,
    least: Vec<u32>,
    /// A set is of use only with fewer rules that can move than this.
    bound: usize,
}

impl<'r> Stubborn<'r> {
    pub fn new(reduction: &'r Reduction) -> Self {
        let (moving, touched, pending, movers, least) = Default::default();
        Stubborn {
            reduction,
            moving,
            touched,
            positions: vec![0; reduction.actors.len()],
            stamp: 0,
            members: vec![0; reduction.actors.len()],
            lists: vec![[0; Use::COUNT]; reduction.users.len()],
            pending,
            movers,
            least,
            bound: 0,
        }
    }

    /// Whether the rule is in the set that was last found.
    #[inline]
    pub fn has(&self, rule: RuleId) -> bool {
        self.least.contains(&rule.0)
    }

    pub(crate) fn begin(&mut self) {
        self.moving.clear();
        self.touched.clear();
    }

    /// Notes the cells that a move of the rule at hand changes.
    #[inline]
    pub(crate) fn touch(&mut self, cells: impl Iterator<Item = u32>) {
        self.touched.extend(cells);
    }

    /// Notes that a rule has had all its moves, which were not none.
    #[inline]
    pub(crate) fn add(&mut self, rule: RuleId, missed: u64) {
        let touched = self.moving.last().map_or(0, |it| it.touched.end)..self.touched.len();
        self.positions[rule.index()] = self.moving.len() as u32;
        self.moving.push(Moving { rule: rule.0, touched, missed, is_barred: false });
    }

    /// Finds the set with the fewest rules that can move. False if none has fewer than all.
    pub(crate) fn find(&mut self, slots: &[Word]) -> bool {
        let reduction = self.reduction;
        self.bound = self.moving.len();
        if self.bound < 2 {
            return false;
        }
        for moving in &mut self.moving {
            let joins = reduction.actors[moving.rule as usize].joins.iter();
            let joined =
                joins.flat_map(|&join| &reduction.actors[join as usize].uses).map(|it| it.0);
            let mut cells = self.touched[moving.touched.clone()].iter().copied().chain(joined);
            moving.is_barred = cells.any(|cell| reduction.is_observed[cell as usize]);
        }
        for seed in 0..self.moving.len() {
            if self.bound > 1 && self.close(self.moving[seed].rule, slots).is_some() {
                self.bound = self.movers.len();
                std::mem::swap(&mut self.least, &mut self.movers);
            }
            self.moving[seed].is_barred = true;
        }
        self.bound < self.moving.len()
    }

    /// Builds the set around one rule. Here and below, `None` says that it is of no use.
    fn close(&mut self, seed: u32, slots: &[Word]) -> Option<()> {
        let actors = &self.reduction.actors;
        let Actor { mover, urgency, .. } = actors[seed as usize];
        self.stamp += 1;
        self.movers.clear();
        self.pending.clear();
        self.admit(seed).filter(|()| mover == Mover::System)?;
        // The rules that can move go first, as they show soonest that a set is too large.
        let mut weighed = 0;
        loop {
            if let Some(&rule) = self.movers.get(weighed) {
                weighed += 1;
                self.add_rivals(self.positions[rule as usize] as usize)?;
            } else if let Some(actor) = self.pending.pop() {
                // The seed keeps its move until the set has moved, and that holds these back.
                if (urgency, actors[actor as usize].urgency) != (Urgency::Due, Urgency::Patient) {
                    self.add_enablers(actor, slots)?;
                }
            } else {
                return Some(());
            }
        }
    }

    #[inline]
    fn admit(&mut self, actor: u32) -> Option<()> {
        if std::mem::replace(&mut self.members[actor as usize], self.stamp) == self.stamp {
            return Some(());
        }
        let position = self.positions[actor as usize] as usize;
        match self.moving.get(position).filter(|it| it.rule == actor) {
            Some(moving) if moving.is_barred || self.movers.len() + 1 >= self.bound => return None,
            Some(_) => self.movers.push(actor),
            None => self.pending.push(actor),
        }
        Some(())
    }

    /// Adds all that might not commute with the moves of a rule.
    fn add_rivals(&mut self, position: usize) -> Option<()> {
        let Reduction { actors, first_queue, .. } = self.reduction;
        let Moving { rule, ref touched, missed, .. } = self.moving[position];
        let (actor, touched) = (&actors[rule as usize], touched.clone());
        for &(cell, how) in &actor.uses {
            if matches!(how, Write | Give) && !self.touched[touched.clone()].contains(&cell) {
                continue;
            }
            let rivals: &[Use] = match (cell.checked_sub(*first_queue), how) {
                (None, _) => rivals_at_a_variable(how),
                // A later message goes behind the one that was found.
                (Some(queue), Read) if missed >> (queue % 64) & 1 == 0 => &[Write],
                (Some(_), Read) => &[Write, Give],
                (Some(_), Write) => &[Read, Write],
                (Some(_), _) => &[Read, Write, Give],
            };
            self.add_users(cell, rivals)?;
        }
        // An arrival may wait or complete its join, whichever it did here.
        let mut joined = actor.joins.iter().flat_map(|&join| &actors[join as usize].uses);
        joined.try_for_each(|&(cell, how)| self.add_users(cell, rivals_at_a_variable(how)))
    }

    /// Adds some rules of which one must move before this actor can.
    fn add_enablers(&mut self, actor: u32, slots: &[Word]) -> Option<()> {
        let actor = &self.reduction.actors[actor as usize];
        let mut empty = actor.needs.iter().filter(|&&place| slots[place as usize] == Word::ZERO);
        let newcomers = |place: &&u32| {
            let givers = &self.reduction.users[**place as usize][Give as usize];
            givers.iter().filter(|&&it| self.members[it as usize] != self.stamp).count()
        };
        let place = if actor.needs.len() > 1 { empty.min_by_key(newcomers) } else { empty.next() };
        if let Some(&place) = place {
            return self.add_users(place, &[Write, Give]);
        }
        let mut reads = actor.uses.iter().filter(|(_, how)| *how == Read);
        reads.try_for_each(|&(cell, _)| self.add_users(cell, &[Write, Take, Give]))
    }

    #[inline]
    fn add_users(&mut self, cell: u32, uses: &[Use]) -> Option<()> {
        for &how in uses {
            let users = &self.reduction.users[cell as usize][how as usize];
            let taken_in = &mut self.lists[cell as usize][how as usize];
            if !users.is_empty() && std::mem::replace(taken_in, self.stamp) != self.stamp {
                users.iter().try_for_each(|&actor| self.admit(actor))?;
            }
        }
        Some(())
    }
}

fn rivals_at_a_variable(how: Use) -> &'static [Use] {
    match how {
        Read => &[Write, Take, Give],
        Write => &[Read, Write, Take, Give],
        Take => &[Read, Write, Take],
        Give => &[Read, Write],
    }
}
