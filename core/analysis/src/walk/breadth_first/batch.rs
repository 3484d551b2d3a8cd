//! The moves of many states, worked out apart from the walk that takes them in.
//!
//! So the walk can look up many states at once, and another thread can do this half of its work.

use std::ops::ControlFlow;
use std::sync::Arc;

use assay_runtime::ir::{Choice, Fault, FaultKind, NoteId, Program, RuleId};
use assay_runtime::{Interpreter, Move, Reduction, Stubborn};

use super::recording::Labeller;
use super::zeal::Zeal;
use crate::walk::coverage::is_costly;
use crate::walk::store::{Arena, hash};
use crate::walk::{Label, Rest, Turn};

/// A batch ends early once it has taken so many steps, or holds so many bytes.
const MOST_STEPS: u64 = 1 << 18;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Batch {
    /// The number of the first of `sources`.
    pub first: u32,
    pub sources: Arena,
    /// Where the walk keeps its moves.
    pub labeller: Option<Arc<Labeller>>,
    pub zeal: Zeal,
    /// One for each of the first few sources.
    pub visits: Vec<Visit>,
    /// One for each of `targets`.
    pub successors: Vec<Successor>,
    pub targets: Arena,
    /// The watched notes of each successor, end to end.
    pub passed: Vec<NoteId>,
    pub remarks: Vec<Remark>,
}

/// One state's share of a batch, which follows that of the state before.
#[derive(Clone, Copy)]
pub struct Visit {
    pub rest: Rest,
    pub successors_end: u32,
    pub remarks_end: u32,
    /// Of the moves that have no successor.
    pub lost: Label,
    /// The stubborn successors can stand for all.
    pub is_reducible: bool,
}

#[derive(Clone, Copy)]
pub struct Successor {
    pub hash: u32,
    pub passed_end: u32,
    rule: Option<RuleId>,
    pub label: Label,
    pub is_stubborn: bool,
}

/// What a move showed. Where only the first of a kind matters, most of the others are left out.
pub enum Remark {
    Passed(NoteId),
    Chose(Choice),
    Rounded,
    Error(Turn, Fault),
    Stop(Fault),
    OutOfMemory,
}

pub struct Expander<'a> {
    stubborn: Option<Stubborn<'a>>,
    remarked: Remarked,
    /// The state after the last that it has expanded.
    reached: u32,
}

#[derive(Default)]
struct Remarked {
    /// By `NoteId`.
    notes: Vec<bool>,
    choices: Vec<Choice>,
    stops: Vec<FaultKind>,
    has_costly_stop: bool,
}

impl<'a> Expander<'a> {
    pub fn new(program: &Program, reduction: Option<&'a Reduction>) -> Self {
        let remarked = Remarked { notes: vec![false; program.notes.len()], ..Remarked::default() };
        Expander { stubborn: reduction.map(Stubborn::new), remarked, reached: 0 }
    }

    /// Makes the batch's one visit that to the time before any state.
    pub fn start(&mut self, interpreter: &mut Interpreter, batch: &mut Batch) {
        batch.clear();
        let mut visit = Visit::new(Rest::BeforeStart);
        interpreter.starts(|step| {
            batch.add(step, &mut visit, &mut self.remarked);
            ControlFlow::Continue(())
        });
        batch.close(visit, interpreter);
    }

    /// Visits at least one of the sources, unless time is up.
    pub fn expand(&mut self, interpreter: &mut Interpreter, batch: &mut Batch) {
        batch.clear();
        if batch.first < self.reached {
            // The walk has yet to take in what was remarked of later states.
            self.remarked.notes.fill(false);
            self.remarked.choices.clear();
            self.remarked.stops.clear();
        }
        self.remarked.has_costly_stop = false;
        let last_step = interpreter.steps_taken() + MOST_STEPS;
        for source in 0..batch.sources.count() {
            interpreter.load(batch.sources.get(source));
            self.visit(interpreter, batch);
            if self.remarked.has_costly_stop
                || interpreter.steps_taken() > last_step
                || batch.targets.size() > MOST_BYTES
            {
                break;
            }
        }
        self.reached = batch.first + batch.visits.len() as u32;
        if interpreter.was_interrupted() {
            batch.clear();
        }
    }

    #[inline]
    fn visit(&mut self, interpreter: &mut Interpreter, batch: &mut Batch) {
        let (mut visit, first) = (Visit::new(Rest::Stuck), batch.successors.len());
        let looks = batch.zeal.looks_in(batch.first + batch.visits.len() as u32);
        let mut add = |step: &Move| batch.add(step, &mut visit, &mut self.remarked);
        match self.stubborn.as_mut().filter(|_| looks) {
            None => interpreter.moves(|step| {
                add(step);
                ControlFlow::Continue(())
            }),
            Some(stubborn) => {
                if interpreter.reducible_moves(stubborn, add) {
                    visit.is_reducible = true;
                    for successor in &mut batch.successors[first..] {
                        successor.is_stubborn = successor.rule.is_some_and(|it| stubborn.has(it));
                    }
                }
            }
        }
        batch.close(visit, interpreter);
    }
}

impl Visit {
    pub fn new(rest: Rest) -> Self {
        Visit {
            rest,
            successors_end: 0,
            remarks_end: 0,
            lost: Label::default(),
            is_reducible: false,
        }
    }
}

impl Batch {
    pub fn clear(&mut self) {
        self.visits.clear();
        self.successors.clear();
        self.targets.clear();
        self.passed.clear();
        self.remarks.clear();
    }

    #[inline(always)]
    fn add(&mut self, step: &Move, visit: &mut Visit, remarked: &mut Remarked) {
        visit.rest = visit.rest.after(step);
        for &note in step.notes {
            if !std::mem::replace(&mut remarked.notes[note.index()], true) {
                self.remarks.push(Remark::Passed(note));
            }
        }
        for choice in step.choices.iter().filter_map(|it| it.choice.as_ref()) {
            if !remarked.choices.contains(choice) {
                remarked.choices.push(*choice);
                self.remarks.push(Remark::Chose(*choice));
            }
        }
        if step.is_rounded {
            self.remarks.push(Remark::Rounded);
        }
        let label = self.labeller.as_ref().map_or(Label::default(), |it| it.label(step));
        if step.next.is_ok_and(|next| self.targets.push(next).is_some())
            && let Ok(next) = step.next
        {
            if let Some(labeller) = &self.labeller {
                labeller.gather(step, &mut self.passed);
            }
            let (passed_end, rule) = (self.passed.len() as u32, step.rule);
            self.successors.push(Successor {
                hash: hash(next),
                passed_end,
                rule,
                label,
                is_stubborn: false,
            });
        } else {
            visit.lost = visit.lost | label | Label::LOST;
            self.remarks.extend(remarked.loss(step));
        }
    }

    #[inline]
    fn close(&mut self, visit: Visit, interpreter: &mut Interpreter) {
        if interpreter.take_rounded() {
            self.remarks.push(Remark::Rounded);
        }
        let (successors_end, remarks_end) =
            (self.successors.len() as u32, self.remarks.len() as u32);
        self.visits.push(Visit { successors_end, remarks_end, ..visit });
    }
}

impl Remarked {
    #[cold]
    fn loss(&mut self, step: &Move) -> Option<Remark> {
        let Err(fault) = step.next else { return Some(Remark::OutOfMemory) };
        match &fault.kind {
            FaultKind::Error => return Some(Remark::Error(Turn::of(step), fault.clone())),
            FaultKind::Limit(limit) if is_costly(*limit) => self.has_costly_stop = true,
            kind if self.stops.contains(kind) => return None,
            kind => self.stops.push(kind.clone()),
        }
        Some(Remark::Stop(fault.clone()))
    }
}
