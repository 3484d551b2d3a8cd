//! The step of k-induction: no run gets to something bad after k states with nothing bad.
//!
//! Such a run may start anywhere, and from a state with stray tokens it would seldom behave. So it
//! starts in one of the outlines that the program can reach, whatever its data's numbers are.

use std::collections::BTreeSet;

use assay_runtime::Value;
use assay_runtime::ir::{Mover, VariableRole};
use rustc_hash::FxHashMap;

use crate::footprint::Footprint;
use crate::outline::Outline;
use crate::symbolic::Form;
use crate::{Evaluator, Failure, Frame, Moves, Session, Sort, State, Symbolic, Term, Terms};

/// With more outlines than this, induction is not tried.
const MOST_OUTLINES: usize = 256;
/// A run is kept from coming back to a state within this many moves.
const LONGEST_DETOUR: usize = 16;

/// An outline of a whole state, and the outlines to which it may move.
struct Node {
    /// One for each cell that can change.
    outlines: Vec<Outline>,
    edges: Vec<(Mover, usize)>,
}

pub struct Induction<'p> {
    pub evaluator: Evaluator<'p>,
    session: Session<'p>,
    /// An initial state, from which the cells that no rule writes keep their values.
    initial: State,
    /// The program has that state.
    is_started: Term,
    /// The positions of the other cells.
    changing: Vec<usize>,
    nodes: Vec<Node>,
    /// For each cell, the symbol of its first number, its second, and so on.
    numbers: FxHashMap<(usize, usize, Sort), Term>,
    frames: Vec<Frame>,
}

impl<'p> Induction<'p> {
    /// Only runs count in which `given` holds. `None` if there are too many outlines.
    pub fn new(
        mut evaluator: Evaluator<'p>,
        session: Session<'p>,
        before: &State,
        given: Term,
    ) -> Result<Option<Self>, Failure> {
        let starts = evaluator.starts(before);
        let program = evaluator.program();
        let footprints = program.rules.iter().map(|rule| Footprint::of_rule(program, rule));
        let mut induction = Induction {
            is_started: evaluator.terms.and([given, starts.goes_on]),
            changing: BTreeSet::from_iter(footprints.flat_map(|it| it.writes))
                .into_iter()
                .collect(),
            initial: starts.next.clone(),
            evaluator,
            session,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            frames: Vec::new(),
        };
        induction.successors(&starts)?;
        for index in 0..MOST_OUTLINES {
            if index == induction.nodes.len() {
                return Ok(Some(induction));
            }
            let state = induction.filled(index);
            let moves = induction.evaluator.moves(&state, &[]);
            induction.nodes[index].edges = induction.successors(&moves)?;
        }
        Ok(None)
    }

    /// Whether `is_bad` stays false after it has been false in `k` states in a row.
    pub fn holds(
        &mut self,
        k: usize,
        mut is_bad: impl FnMut(&mut Evaluator<'p>, &Frame) -> Term,
    ) -> Result<bool, Failure> {
        while self.frames.len() <= k {
            self.deepen();
        }
        let bad =
            Vec::from_iter(self.frames[..=k].iter().map(|it| is_bad(&mut self.evaluator, it)));
        let terms = &mut self.evaluator.terms;
        let was_bad = terms.or(bad[..k].iter().copied());
        let breaks = [self.frames[k].is_reached, terms.unless(bad[k], was_bad)];
        Ok(self.session.find(terms, &breaks, &[])?.is_none())
    }

    /// Whether, for all that the outlines show, a run could cycle for ever where the clock cannot
    /// move: by the system's moves alone, or while a timer is set.
    pub fn may_starve(&self) -> bool {
        let variables = &self.evaluator.program().variables;
        let is_set_timer = |(&cell, outline): (&usize, &Outline)| {
            let variable = variables.get(cell);
            variable.is_some_and(|it| it.role == VariableRole::Time && it.initial == Value::Unset)
                && *outline != Outline::Known(Value::Unset)
        };
        (0..self.nodes.len()).any(|node| {
            let is_timed = self.changing.iter().zip(&self.nodes[node].outlines).any(is_set_timer);
            self.returns(node, |mover| mover == Mover::System || is_timed)
        })
    }

    /// By moves that pass the test, and through no outline in which the clock is sure to move.
    fn returns(&self, home: usize, follows: impl Fn(Mover) -> bool) -> bool {
        let (mut is_seen, mut pending) = (vec![false; self.nodes.len()], vec![home]);
        while let Some(node) = pending.pop() {
            let edges = &self.nodes[node].edges;
            let has = |wanted| edges.iter().any(|(mover, _)| *mover == wanted);
            if has(Mover::System) || !has(Mover::Clock) {
                let targets = edges.iter().filter(|(mover, _)| follows(*mover)).map(|it| it.1);
                pending.extend(targets.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
            }
        }
        is_seen[home]
    }

    /// Finds the outlines that the moves lead to, and adds those that are new.
    fn successors(&mut self, moves: &Moves) -> Result<Vec<(Mover, usize)>, Failure> {
        let (program, terms) = (self.evaluator.program(), &mut self.evaluator.terms);
        let cells = Vec::from_iter(self.changing.iter().map(|&it| (it, &moves.next.cells()[it])));
        let wanted = Vec::from_iter(cells.iter().flat_map(|(_, cell)| cell.terms()));
        let mut edges = Vec::new();
        for &(rule, mut is_new) in &moves.taken {
            let mover = rule.map_or(Mover::System, |rule| program.rules[rule.index()].mover);
            while edges.len() <= MOST_OUTLINES * moves.taken.len() {
                let Some(model) = self.session.find(terms, &[self.is_started, is_new], &wanted)?
                else {
                    break;
                };
                let outline =
                    |&cell: &(usize, &Symbolic)| Outline::of_cell(program, terms, &model, cell);
                let outlines = Vec::from_iter(cells.iter().map(outline));
                let fits = outlines.iter().zip(&cells).map(|(it, (_, cell))| it.fits(terms, cell));
                let fits = Vec::from_iter(fits);
                let is_this = terms.and(fits);
                is_new = terms.unless(is_new, is_this);
                let known = self.nodes.iter().position(|node| node.outlines == outlines);
                let edge = (mover, known.unwrap_or(self.nodes.len()));
                self.nodes.extend(known.is_none().then_some(Node { outlines, edges: Vec::new() }));
                edges.push(edge);
            }
        }
        // So many edges lead to more outlines than are ever followed, unless the solver is wrong.
        match edges.len() > MOST_OUTLINES * moves.taken.len() && self.nodes.len() <= MOST_OUTLINES {
            true => Err(Failure::Inconsistent),
            false => Ok(edges),
        }
    }

    /// Any state with the outline of a node.
    fn filled(&mut self, node: usize) -> State {
        let mut cells = self.initial.cells().to_vec();
        for (&cell, outline) in self.changing.iter().zip(&self.nodes[node].outlines) {
            let label = self.evaluator.program().variables.get(cell).map_or("", |it| &it.name);
            let mut count = 0;
            cells[cell] = outline.filled(&mut |sort| {
                count += 1;
                let symbol = || self.evaluator.terms.symbol(sort, label);
                *self.numbers.entry((cell, count, sort)).or_insert_with(symbol)
            });
        }
        cells.into_iter().collect()
    }

    /// Any state with one of the outlines.
    fn anywhere(&mut self) -> State {
        let states = Vec::from_iter((0..self.nodes.len()).map(|node| self.filled(node)));
        let terms = &mut self.evaluator.terms;
        let (taken, _) = terms.pick(&vec![Term::TRUE; states.len()]);
        let cell = |index| {
            let values = states.iter().map(|state| Symbolic::clone(&state.cells()[index]));
            Symbolic::merge(terms, &Vec::from_iter(taken.iter().copied().zip(values)))
        };
        (0..self.initial.cells().len()).map(cell).collect()
    }

    fn deepen(&mut self) {
        let Some(last) = self.frames.last() else {
            let state = self.anywhere();
            return self.frames.push(Frame::new(&mut self.evaluator, self.is_started, &state, &[]));
        };
        let (terms, mut cells) = (&mut self.evaluator.terms, last.moves.next.cells().to_vec());
        // No move leaves the outlines, so a case that none of them has is never true.
        for (position, &cell) in self.changing.iter().enumerate() {
            let is_possible = |terms: &Terms, _, form: &Form| {
                form.as_known().is_none()
                    || self.nodes.iter().any(|node| node.outlines[position].admits(terms, form))
            };
            cells[cell] = cells[cell].keeping(terms, is_possible).unwrap_or(cells[cell].clone());
        }
        // The shortest way to something bad passes no state twice.
        let mut is_reached = vec![last.is_reached, last.moves.goes_on];
        for earlier in self.frames.iter().rev().take(LONGEST_DETOUR) {
            let is_same = |&cell: &usize| cells[cell].is_same(terms, &earlier.state.cells()[cell]);
            let all = Vec::from_iter(self.changing.iter().map(is_same));
            let is_again = terms.and(all);
            is_reached.push(terms.not(is_again));
        }
        let is_reached = terms.and(is_reached);
        self.frames.push(Frame::new(
            &mut self.evaluator,
            is_reached,
            &cells.into_iter().collect(),
            &[],
        ));
    }
}
