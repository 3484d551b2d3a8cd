//! Takes one state's share of a batch into the walk.

use std::ops::Range;

use super::BreadthFirst;
use super::batch::{Remark, Visit};
use crate::walk::{Cut, Label, Rest};

impl BreadthFirst<'_> {
    /// Of the state that the walk is at, which is the batch's visit at this position.
    #[inline]
    pub(super) fn take_in(&mut self, position: usize) -> Rest {
        let (from, depth) = (self.at, self.at.map(|_| self.depth));
        let Some(&visit) = self.batch.visits.get(position) else { return self.interrupt() };
        let before =
            position.checked_sub(1).map_or(Visit::new(Rest::Stuck), |it| self.batch.visits[it]);
        let barred = self.barrier();
        if before.remarks_end < visit.remarks_end {
            self.heed(before.remarks_end as usize..visit.remarks_end as usize);
        }
        let successors = before.successors_end as usize..visit.successors_end as usize;
        let is_reduced = visit.is_reducible && self.leads_on(successors.clone());
        self.cursor.coverage.is_reduced |= is_reduced;
        let (mut union, moves, mut left_out) = (visit.lost, successors.len() as u32, 0);
        for index in successors {
            let successor = self.batch.successors[index];
            if is_reduced && !successor.is_stubborn {
                left_out += 1;
                continue;
            }
            self.cursor.coverage.stats.moves += u64::from(from.is_some());
            let target = self.reach(index, barred);
            if self.is_recorded() && from.is_some() {
                // Once memory is spent, moves are no longer kept either.
                let target = target.filter(|_| barred != Some(Cut::Memory));
                let passed =
                    index.checked_sub(1).map_or(0, |it| self.batch.successors[it].passed_end);
                let passed = &self.batch.passed[passed as usize..successor.passed_end as usize];
                union = union | self.recording.add(successor.label, passed, target);
            }
        }
        if self.is_recorded() && from.is_some() {
            self.recording.graph.end_state(union);
            if barred == Some(Cut::Memory) {
                self.cursor.coverage.cut(Cut::Memory, depth);
            }
        }
        if let (Some(state), Some(_)) = (from, self.reduction) {
            self.supply.zeal.count(state, moves, left_out);
        }
        self.cursor.coverage.stats.states = self.store.count().into();
        visit.rest
    }

    /// What keeps this state from adding any.
    #[inline]
    fn barrier(&self) -> Option<Cut> {
        if self.at.is_some() && self.depth >= self.task.budget.depth {
            return Some(Cut::Depth);
        }
        let charged = self.charge * u64::from(self.store.count());
        (self.footprint() + charged > self.task.memory_bytes()).then_some(Cut::Memory)
    }

    /// The cycle condition: some stubborn move leads to a state that is yet to be visited. So no
    /// cycle of reduced states can put the other moves off for ever.
    fn leads_on(&self, mut successors: Range<usize>) -> bool {
        successors.any(|index| {
            let successor = self.batch.successors[index];
            let known =
                || self.store.find_hashed(self.batch.targets.get(index), successor.hash).ok();
            successor.is_stubborn && known().is_none_or(|known| Some(known) > self.at)
        })
    }

    /// The number of one of the batch's successors, which is stored if it is new and may be.
    #[inline]
    fn reach(&mut self, index: usize, barred: Option<Cut>) -> Option<u32> {
        let state = self.batch.targets.get(index);
        let absent = match self.store.find_hashed(state, self.batch.successors[index].hash) {
            Ok(known) => return Some(known),
            Err(absent) => absent,
        };
        let cut = barred.or((self.store.count() >= self.task.budget.states).then_some(Cut::States));
        let has_room = cut.is_none() && self.parents.try_reserve(1).is_ok();
        let added = has_room.then(|| self.store.add(state, absent)).flatten();
        match added {
            Some(state) => self.parents.push(self.at.unwrap_or(state)),
            None => {
                self.cursor.coverage.cut(cut.unwrap_or(Cut::Memory), self.at.map(|_| self.depth))
            }
        }
        added
    }

    #[cold]
    fn heed(&mut self, remarks: Range<usize>) {
        let (coverage, depth) = (&mut self.cursor.coverage, self.at.map(|_| self.depth));
        for remark in &self.batch.remarks[remarks] {
            match remark {
                Remark::Passed(note) => coverage.pass(*note),
                Remark::Chose(choice) => self.recording.add_choice(*choice, self.at),
                Remark::Rounded => coverage.is_rounded = true,
                Remark::Error(turn, fault) => {
                    // What an error leaves behind depends on which moves came before it.
                    coverage.needs_every_order = true;
                    self.cursor.errors.push((turn.clone(), fault.clone()));
                }
                Remark::Stop(fault) => coverage.stop_at(fault, depth),
                Remark::OutOfMemory => coverage.cut(Cut::Memory, depth),
            }
        }
    }

    #[cold]
    fn interrupt(&mut self) -> Rest {
        self.cursor.coverage.interrupt(self.at.and_then(|_| self.depth.checked_sub(1)));
        if self.is_recorded() && self.at.is_some() {
            self.recording.graph.end_state(Label::LOST);
        }
        self.at.map_or(Rest::BeforeStart, |_| Rest::Moving)
    }
}
