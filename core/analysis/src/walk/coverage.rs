//! How much a walk saw and what stopped it, and so how strong a claim it has earned.

use std::collections::BTreeMap;

use assay_report::{Extent, Schedule, Stats};
use assay_runtime::Move;
use assay_runtime::ir::{Fault, FaultKind, Limit, NoteId, NoteKind, Program};

use super::Turn;
use crate::Task;

/// A move that runs into one of the interpreter's limits is slow, so a walk gives up after a few.
const COSTLY_CUTS: u32 = 8;

pub fn is_costly(limit: Limit) -> bool {
    !matches!(limit, Limit::Queue | Limit::Horizon | Limit::Performances)
}

/// Visits between two looks at the host.
const VISITS_PER_REPORT: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Each state once, nearest first.
    States,
    /// Each run.
    Runs,
    OneRun(Schedule),
    /// All runs up to a length at once, and maybe all longer ones by induction over this many states.
    Symbolic {
        induction: Option<u32>,
    },
}

impl Method {
    pub fn is_symbolic(self) -> bool {
        matches!(self, Method::Symbolic { .. })
    }

    /// Whether the rules stand for all of the subject's behaviour. A solver leaves the answers of a
    /// tool free, and any other method sees only those that the tool happens to give.
    pub fn is_exact_on(self, program: &Program) -> bool {
        program.approximations.is_empty() && (program.tools.is_empty() || self.is_symbolic())
    }

    pub fn is_nearest_first(self) -> bool {
        matches!(self, Method::States | Method::Symbolic { .. })
    }
}

/// Why a branch was not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    Time,
    Memory,
    States,
    Runs,
    /// The run came back to a state of its own.
    Cycle,
    Depth,
    Unroll,
    Move(Limit),
}

#[derive(Clone, Debug)]
pub struct Coverage {
    pub method: Method,
    pub stats: Stats,
    /// With the first fault of each kind, where the interpreter made the cut.
    pub cuts: BTreeMap<Cut, Option<Fault>>,
    /// Every state this near the start was visited. `None` if an initial state was missed.
    pub searched_depth: Option<u32>,
    /// The first unvalued feature or unsupported construct.
    pub unknown: Option<Fault>,
    /// By `NoteId`, whether some move passed the note.
    pub notes: Vec<bool>,
    /// The choices that a policy made.
    pub choices: u64,
    pub is_rounded: bool,
    /// Variables that the walk did without.
    pub left_out: Vec<String>,
    /// Partial-order reduction left out some moves.
    pub is_reduced: bool,
    /// It put values that are never read again back to their initial ones.
    pub forgets: bool,
    /// It met something of which a reduced walk cannot tell all.
    pub needs_every_order: bool,
    is_approximate: bool,
    costly_cuts: u32,
    visits: u32,
}

impl Coverage {
    pub fn new(method: Method, program: &Program) -> Self {
        Coverage {
            method,
            stats: Stats::default(),
            cuts: BTreeMap::new(),
            searched_depth: Some(u32::MAX),
            unknown: None,
            notes: vec![false; program.notes.len()],
            choices: 0,
            is_rounded: false,
            left_out: Vec::new(),
            is_reduced: false,
            forgets: false,
            needs_every_order: false,
            is_approximate: !method.is_exact_on(program),
            costly_cuts: 0,
            visits: 0,
        }
    }

    /// For another run, which adds to the notes and the rounding of those before it.
    pub(super) fn restart(&mut self) {
        self.cuts.clear();
        (self.unknown, self.choices, self.costly_cuts) = (None, 0, 0);
    }

    /// Takes in another search of the same program, for a claim that rests on both.
    pub fn absorb(&mut self, other: &Coverage) {
        self.stats.states += other.stats.states;
        self.stats.moves += other.stats.moves;
        self.cuts.extend(other.cuts.clone());
        self.searched_depth = self.searched_depth.min(other.searched_depth);
        self.is_rounded |= other.is_rounded;
        self.notes.iter_mut().zip(&other.notes).for_each(|(seen, also)| *seen |= also);
    }

    /// Counts a visit, and says whether the walk may make it. `depth` is that of the states that
    /// have all been visited by now.
    #[inline]
    pub(super) fn may_visit(&mut self, task: &Task, depth: Option<u32>) -> bool {
        self.visits = self.visits.wrapping_add(1);
        if self.visits.is_multiple_of(VISITS_PER_REPORT) {
            (task.progress)(self.stats);
            if (task.is_late)() {
                self.cut(Cut::Time, depth);
                self.costly_cuts = COSTLY_CUTS;
            }
        }
        let gives_up = self.costly_cuts >= COSTLY_CUTS;
        if gives_up {
            self.searched_depth = self.searched_depth.min(depth);
        }
        !gives_up
    }

    #[inline]
    pub fn pass(&mut self, note: NoteId) {
        self.notes[note.index()] = true;
    }

    /// A branch out of a state at `depth` was not followed.
    #[cold]
    pub fn cut(&mut self, cut: Cut, depth: Option<u32>) {
        self.cuts.entry(cut).or_default();
        self.searched_depth = self.searched_depth.min(depth);
    }

    /// Takes in any fault but an error, which is the question's to judge.
    #[cold]
    pub fn stop_at(&mut self, fault: &Fault, depth: Option<u32>) {
        match fault.kind {
            FaultKind::Error => {}
            FaultKind::Unvalued(_) | FaultKind::Unsupported => {
                self.unknown.get_or_insert_with(|| fault.clone());
            }
            FaultKind::Limit(limit) => {
                let first = || Some(fault.clone());
                self.cuts.entry(Cut::Move(limit)).or_insert_with(first);
                self.searched_depth = self.searched_depth.min(depth);
                self.costly_cuts += u32::from(is_costly(limit));
            }
        }
    }

    /// The interpreter reports the end of time as the end of its steps.
    #[cold]
    pub fn interrupt(&mut self, depth: Option<u32>) {
        self.cuts.remove(&Cut::Move(Limit::Steps));
        self.cut(Cut::Time, depth);
        self.costly_cuts = COSTLY_CUTS;
    }

    /// Whether nothing was left unseen, which every claim of absence needs.
    pub fn is_closed(&self) -> bool {
        self.cuts.is_empty()
            && self.unknown.is_none()
            && !self.is_approximate
            && self.choices == 0
            && !self.may_have_hidden_runs()
    }

    /// A reduced walk puts moves off, and so stands for no set of runs unless it ends. The horizon
    /// does no harm, since the clock waits for every move that was put off.
    pub fn may_have_hidden_runs(&self) -> bool {
        let is_cut = || self.cuts.keys().any(|&cut| cut != Cut::Move(Limit::Horizon));
        self.is_reduced && (self.needs_every_order || self.unknown.is_some() || is_cut())
    }

    pub fn is_late(&self) -> bool {
        self.cuts.contains_key(&Cut::Time)
    }

    /// As `Method::is_exact_on`.
    pub fn is_exact(&self) -> bool {
        !self.is_approximate
    }

    /// The first cut that gave up on the question, as against one that only narrows it.
    pub fn shortfall(&self) -> Option<Cut> {
        self.cuts.keys().copied().find(|cut| match cut {
            Cut::Move(Limit::Horizon) => false,
            Cut::Move(Limit::Queue) => matches!(self.method, Method::OneRun(_)),
            Cut::Depth => !self.method.is_nearest_first(),
            _ => true,
        })
    }

    /// Whether it saw all that the interpreter can show within the question's bounds.
    pub fn is_exhaustive(&self) -> bool {
        let is_own = |cut: &Cut| match cut {
            Cut::Memory | Cut::States | Cut::Runs | Cut::Cycle | Cut::Unroll => true,
            Cut::Depth => self.method != Method::States,
            Cut::Time | Cut::Move(_) => false,
        };
        self.choices == 0
            && !self.method.is_symbolic()
            && !self.may_have_hidden_runs()
            && !self.cuts.keys().any(is_own)
    }

    pub fn extent(&self) -> Extent {
        let is_bounded = match self.method {
            Method::OneRun(_) => return Extent::Observed,
            Method::States | Method::Symbolic { .. } => {
                self.searched_depth.is_some() && !self.may_have_hidden_runs()
            }
            Method::Runs => self.shortfall().is_none(),
        };
        if self.is_closed() {
            Extent::Proved
        } else if is_bounded && self.unknown.is_none() && !self.is_approximate {
            Extent::Bounded
        } else {
            Extent::Observed
        }
    }

    pub fn notes_seen<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a NoteKind> {
        let notes = program.notes.iter().zip(&self.notes);
        notes.filter(|(_, seen)| **seen).map(|(note, _)| &note.kind)
    }

    /// Takes in a move out of a state at `depth`, and gives the state that it leads to.
    #[inline]
    pub(super) fn follow<'m>(
        &mut self,
        step: &Move<'m>,
        depth: Option<u32>,
        errors: &mut Vec<(Turn, Fault)>,
    ) -> Option<&'m [u8]> {
        step.notes.iter().for_each(|&note| self.pass(note));
        self.is_rounded |= step.is_rounded;
        match step.next {
            Ok(next) => {
                self.stats.moves += u64::from(step.rule.is_some());
                return Some(next);
            }
            Err(fault) if fault.kind == FaultKind::Error => {
                errors.push((Turn::of(step), fault.clone()));
            }
            Err(fault) => self.stop_at(fault, depth),
        }
        None
    }
}

#[cfg(test)]
mod tests;
