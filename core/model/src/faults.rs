//! Keeps each problem with the element whose text it is in.

use std::cell::RefCell;
use std::collections::BTreeMap;

use assay_report::{Place, Problem, Severity, Span};
use elsa::FrozenVec;
use rustc_hash::FxHashSet;

use crate::lenient::ONCE_PER_NAME;
use crate::{ElementId, Model};

/// The code of an error that only follows from another. It explains a refusal, and is never listed.
const ECHO: &str = "depends-on-error";

#[derive(Default)]
pub(crate) struct Faults {
    all: FrozenVec<Box<Problem>>,
    by_place: RefCell<BTreeMap<(Place, &'static str), usize>>,
}

impl Faults {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn since(&self, count: usize) -> impl Iterator<Item = &Problem> {
        (count..self.count()).map(|index| &self.all[index])
    }
}

pub(crate) fn echo(message: String, place: Place) -> Problem {
    Problem::error(ECHO, message, place)
}

impl Model {
    /// An error inside this place.
    pub fn problem_at(&self, place: Place) -> Option<&Problem> {
        let span = Span { start: place.span.start, end: 0 };
        let by_place = self.faults.by_place.borrow();
        by_place
            .range((Place { span, ..place }, "")..)
            .take_while(|((at, _), _)| at.file == place.file && at.span.start <= place.span.end)
            .map(|(_, &index)| &self.faults.all[index])
            .find(|problem| problem.severity == Severity::Error)
    }

    /// An error in this declaration's own text, not counting its members' declarations.
    pub fn flaw(&self, id: ElementId) -> Option<&Problem> {
        self.details(id);
        Some(&self.faults.all[self.node(id).flaw.get()?])
    }

    /// Records a problem in the text of `id`.
    pub(crate) fn report(&self, id: ElementId, problem: Problem) {
        if problem.lenient && self.is_library_file(problem.place.file) {
            return;
        }
        if let Some(index) = self.record(problem) {
            self.blame(id, index);
        }
    }

    /// Records a problem once, and gives its index if it is an error.
    pub(crate) fn record(&self, mut problem: Problem) -> Option<usize> {
        if self.agenda.is_unwinding() {
            return None;
        }
        if problem.lenient && self.is_strict {
            problem.severity = Severity::Error;
        }
        let is_error = problem.severity == Severity::Error;
        let mut by_place = self.faults.by_place.borrow_mut();
        let index = *by_place.entry((problem.place, problem.code)).or_insert_with(|| {
            self.faults.all.push(Box::new(problem));
            self.faults.count() - 1
        });
        is_error.then_some(index)
    }

    pub(crate) fn blame(&self, id: ElementId, index: usize) {
        let node = self.node(id);
        let is_echo = |index: usize| self.faults.all[index].code == ECHO;
        if node.flaw.get().is_none_or(|first| is_echo(first) && !is_echo(index)) {
            node.flaw.set(Some(index));
        }
        // A `#tag` is part of its owner's own text.
        if let Some(owner) = node.scope.filter(|_| self.is_tag(id)) {
            self.blame(owner, index);
        }
    }

    /// The problems of the user's files by place, with a lenient name listed once in each file.
    pub(crate) fn listed_problems(&self) -> Vec<Problem> {
        let mut seen = FxHashSet::default();
        let by_place = self.faults.by_place.borrow();
        let problems = by_place.values().map(|&index| &self.faults.all[index]);
        problems
            .filter(|problem| problem.code != ECHO && !self.is_library_file(problem.place.file))
            .filter(|problem| {
                !ONCE_PER_NAME.contains(&problem.code)
                    || seen.insert((problem.place.file, &problem.message))
            })
            .cloned()
            .collect()
    }
}
