//! Every run of a program up to some length, as one formula that grows by a move at a time.

use assay_runtime::ir::RuleId;
use rustc_hash::FxHashSet;

use crate::footprint::Footprint;
use crate::symbolic::Form;
use crate::{Evaluator, Failure, Model, Moves, Session, State, Symbolic, Term, Terms};

/// Where a run is after some number of moves.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The run is that long. Elsewhere the rest means nothing.
    pub is_reached: Term,
    pub state: State,
    pub moves: Moves,
    /// This is the time before the start, whose moves lead to the initial states.
    pub is_before_start: bool,
}

impl Frame {
    pub(crate) fn new(
        evaluator: &mut Evaluator,
        is_reached: Term,
        state: &State,
        shunned: &[Term],
    ) -> Self {
        // With names, the solver meets each move once, and not again inside every later one.
        let terms = &mut evaluator.terms;
        let state = state.cells().iter().map(|cell| cell.mapped(terms, &Terms::name)).collect();
        let is_reached = terms.name(is_reached);
        Frame { is_reached, moves: evaluator.moves(&state, shunned), state, is_before_start: false }
    }
}

pub struct Unrolling {
    /// The first is before the start.
    frames: Vec<Frame>,
    /// By rule.
    footprints: Vec<Footprint>,
}

impl Unrolling {
    /// Only runs count in which `given` holds.
    pub fn new(evaluator: &mut Evaluator, before: &State, given: Term) -> Self {
        let (state, moves) = (before.clone(), evaluator.starts(before));
        let program = evaluator.program();
        Unrolling {
            frames: vec![Frame { is_reached: given, state, moves, is_before_start: true }],
            footprints: program.rules.iter().map(|it| Footprint::of_rule(program, it)).collect(),
        }
    }

    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// The moves that lead to the last frame, not counting the start.
    pub fn depth(&self) -> Option<u32> {
        (self.frames.len() as u32).checked_sub(2)
    }

    /// Adds a frame, unless no run is that long.
    ///
    /// The new state keeps only the cases that some run has. Without that, every count of tokens
    /// would gain a case with each move, and nothing would fold to a constant after a join.
    pub fn deepen(
        &mut self,
        evaluator: &mut Evaluator,
        session: &mut Session,
    ) -> Result<bool, Failure> {
        let (last, terms) = (self.last(), &mut evaluator.terms);
        let is_reached = terms.and([last.is_reached, last.moves.goes_on]);
        let cells = last.moves.next.cells();
        let guards = cells.iter().flat_map(Symbolic::cases).map(|(guard, _)| *guard);
        let possible = possible(terms, session, is_reached, guards.chain([Term::TRUE]).collect())?;
        if possible.is_empty() {
            return Ok(false);
        }
        let is_possible = |_: &Terms, guard, _: &Form| possible.contains(&guard);
        let pruned = |cell: &Symbolic| cell.keeping(terms, is_possible).unwrap_or(cell.clone());
        let state = cells.iter().map(pruned).collect();
        let shunned = self.out_of_order(terms);
        self.frames.push(Frame::new(evaluator, is_reached, &state, &shunned));
        Ok(true)
    }

    /// By rule, whether it comes before the last frame's move in the program, and commutes with it.
    ///
    /// No run need take such a rule next. The run that takes the two in order is as long and ends
    /// alike, so every state is still reached as early as it can be.
    fn out_of_order(&self, terms: &mut Terms) -> Vec<Term> {
        let taken = self.last().moves.taken.iter().filter(|(_, is_taken)| *is_taken != Term::FALSE);
        let taken =
            Vec::from_iter(taken.filter_map(|&(rule, it)| Some((rule?.index(), terms.name(it)))));
        let is_overtaken = |(rule, footprint): (usize, &Footprint)| {
            let overtakes = |(other, _): &&(usize, Term)| {
                *other > rule && footprint.commutes_with(&self.footprints[*other])
            };
            terms.or(taken.iter().filter(overtakes).map(|(_, is_taken)| *is_taken))
        };
        self.footprints.iter().enumerate().map(is_overtaken).collect()
    }

    /// All that a model must know to give a run.
    pub fn terms(&self) -> Vec<Term> {
        let of_frame = |frame: &Frame| {
            let cells = frame.state.cells().iter().flat_map(Symbolic::terms);
            Vec::from_iter(cells.chain(frame.moves.taken.iter().map(|(_, is_taken)| *is_taken)))
        };
        self.frames.iter().flat_map(of_frame).collect()
    }

    /// The run to a frame: the rule of each move, and the state that it leads to.
    pub fn run(&self, model: &Model, frame: usize) -> Vec<(Option<RuleId>, State)> {
        let step = |pair: &[Frame]| {
            let taken = pair[0].moves.taken.iter().find(|(_, is_taken)| model.truth(*is_taken));
            let cells = pair[1].state.cells().iter().map(|cell| Symbolic::known(model.value(cell)));
            (taken.and_then(|(rule, _)| *rule), cells.collect())
        };
        self.frames[..=frame].windows(2).map(step).collect()
    }
}

/// Those of the conditions that can be true together with `given`.
fn possible(
    terms: &mut Terms,
    session: &mut Session,
    given: Term,
    mut open: Vec<Term>,
) -> Result<FxHashSet<Term>, Failure> {
    let mut possible = FxHashSet::default();
    loop {
        let is_any = terms.or(open.iter().copied());
        let Some(model) = session.find(terms, &[given, is_any], &open)? else {
            return Ok(possible);
        };
        let known = open.len();
        possible.extend(open.extract_if(.., |condition| model.truth(*condition)));
        if open.len() == known {
            return Err(Failure::Inconsistent);
        }
    }
}
