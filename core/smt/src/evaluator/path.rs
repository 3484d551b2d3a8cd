//! The way taken so far: where it is taken, and what it has written. Ways part, and join again.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use assay_runtime::Value;
use assay_runtime::ir::{LocalId, VariableRole};

use super::{Evaluator, State, nothing};
use crate::symbolic::Form;
use crate::{Symbolic, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    /// A variable or a queue, by its position in a `State`.
    Shared(usize),
    Local(LocalId),
    /// Whether a lazy local has its value yet.
    Forced(LocalId),
}

#[derive(Clone, Debug)]
pub struct Path {
    pub guard: Term,
    pub writes: Rc<BTreeMap<Cell, Symbolic>>,
}

pub type Losses = (usize, usize, Option<Term>);

impl Default for Path {
    fn default() -> Self {
        Path { guard: Term::TRUE, writes: Rc::default() }
    }
}

impl Path {
    pub fn has_ended(&self) -> bool {
        self.guard == Term::FALSE
    }
}

impl Evaluator<'_> {
    fn blank(&self, cell: Cell) -> Symbolic {
        match cell {
            Cell::Shared(index) => self.state.cells()[index].clone(),
            Cell::Local(_) => nothing(),
            Cell::Forced(_) => Symbolic::known(Value::Boolean(false)),
        }
    }

    fn held(&self, path: &Path, cell: Cell) -> Symbolic {
        path.writes.get(&cell).cloned().unwrap_or_else(|| self.blank(cell))
    }

    /// Without the cases that the path has plainly ruled out.
    pub(super) fn read(&mut self, cell: Cell) -> Symbolic {
        let (value, given) = (self.held(&self.path, cell), self.path.guard);
        if value.cases().len() == 1 || given == Term::TRUE {
            return value;
        }
        let is = |truth| move |terms: &Terms, guard, _: &Form| terms.decided(given, guard) == truth;
        (value.keeping(&mut self.terms, is(Some(true))))
            .or_else(|| value.keeping(&mut self.terms, is(None)))
            .unwrap_or(value)
    }

    pub(super) fn write(&mut self, cell: Cell, value: Symbolic) {
        match value == self.blank(cell) {
            true => Rc::make_mut(&mut self.path.writes).remove(&cell),
            false => Rc::make_mut(&mut self.path.writes).insert(cell, value),
        };
    }

    pub(super) fn is_scratch(&self, index: usize) -> bool {
        self.program.variables.get(index).is_some_and(|it| it.role == VariableRole::Scratch)
    }

    pub(super) fn written_state(&self) -> State {
        let cell = |index| match self.is_scratch(index) {
            true => self.blank(Cell::Shared(index)),
            false => self.held(&self.path, Cell::Shared(index)),
        };
        match self.path.has_ended() {
            true => self.state.clone(),
            false => (0..self.state.cells().len()).map(cell).collect(),
        }
    }

    /// The condition, or its truth where the path plainly decides it.
    pub(super) fn simplified(&self, condition: Term) -> Term {
        match condition.as_truth() {
            Some(_) => condition,
            None => self.terms.decided(self.path.guard, condition).map_or(condition, Term::truth),
        }
    }

    /// The path, where the condition holds too.
    pub(super) fn narrowed(&mut self, condition: Term) -> Path {
        let condition = self.simplified(condition);
        Path { guard: self.terms.and([self.path.guard, condition]), ..self.path.clone() }
    }

    /// Follows each way under its condition, of which exactly one is true, and joins them.
    pub(super) fn branch<W>(
        &mut self,
        ways: impl IntoIterator<Item = (Term, W)>,
        mut follow: impl FnMut(&mut Self, W) -> Symbolic,
    ) -> Symbolic {
        let (before, losses) = (self.path.clone(), self.losses());
        let (mut paths, mut values) = (Vec::new(), Vec::new());
        for (condition, way) in ways {
            self.path = before.clone();
            self.path = self.narrowed(condition);
            if !self.path.has_ended() {
                let value = follow(self, way);
                if !self.path.has_ended() {
                    paths.push((condition, self.path.clone()));
                    values.push((condition, value));
                }
            }
        }
        self.join(paths, before.guard);
        if self.losses() == losses && !self.path.has_ended() {
            self.path.guard = before.guard;
        }
        Symbolic::merge(&mut self.terms, &values)
    }

    /// Makes one path of several that lie within `outer`. Their conditions tell them apart.
    pub(super) fn join(&mut self, paths: Vec<(Term, Path)>, outer: Term) {
        let guard = self.terms.or(paths.iter().map(|(_, path)| path.guard));
        let guard = self.terms.and([outer, guard]);
        let first = paths.first().map(|(_, path)| path.writes.clone()).unwrap_or_default();
        if paths.iter().all(|(_, path)| Rc::ptr_eq(&path.writes, &first)) {
            self.path = Path { guard, writes: first };
            return;
        }
        self.path = Path { guard, writes: Rc::default() };
        for &cell in BTreeSet::from_iter(paths.iter().flat_map(|(_, path)| path.writes.keys())) {
            let ways = paths.iter().map(|(condition, path)| (*condition, self.held(path, cell)));
            let ways = Vec::from_iter(ways);
            let merged = Symbolic::merge(&mut self.terms, &ways);
            self.write(cell, merged);
        }
    }

    /// As `join`, where only their guards tell them apart.
    pub(super) fn gather(&mut self, paths: Vec<Path>, outer: Term) {
        let live = paths.into_iter().filter(|path| !path.has_ended());
        self.join(live.map(|path| (path.guard, path)).collect(), outer);
    }

    /// Changes whenever a fault or a `Disabled` takes something from a path.
    pub(super) fn losses(&self) -> Losses {
        (self.disabled.len(), self.faults.len(), self.faults.last().map(|it| it.when))
    }

    /// Gathers all that became of one path. If nothing was lost, its guard is as short as it was.
    pub(super) fn rejoin(&mut self, paths: Vec<Path>, outer: Term, before: Losses) {
        self.gather(paths, outer);
        if self.losses() == before && !self.path.has_ended() {
            self.path.guard = outer;
        }
    }
}
