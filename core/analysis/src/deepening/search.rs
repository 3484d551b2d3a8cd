//! What every question shares: the unrolling, its bounds, and the runs that the solver proposes.

use std::ops::ControlFlow;

use assay_report::Verdict;
use assay_runtime::ir::{Fault, FaultKind, FunctionId, NoteKind, RuleId};
use assay_runtime::{Interpreter, Move, System, Value};
use assay_smt::{
    Evaluator, Failure, Frame, Model, Rounding, Session, State, Symbolic, Term, Unrolling, screen,
};

use super::scene::{Scene, is_new_hazard};
use crate::walk::{Coverage, Cut, Excursion, Method, Tour, Turn};
use crate::{Ruling, Task};

pub const MISMATCH: &str =
    "the solver's run does not replay in the interpreter, which is a fault in Assay";

/// Why the search cannot go on.
pub struct Stop(pub String);

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Stop(failure.to_string())
    }
}

/// A program before its start, with its inputs free.
pub struct Encoding<'a> {
    pub evaluator: Evaluator<'a>,
    pub before: State,
    pub inputs: Vec<Symbolic>,
    /// The question's assumptions are true.
    pub is_admitted: Term,
    /// The faults that leave it unknown whether they are.
    doubts: Scene,
}

impl<'a> Encoding<'a> {
    pub fn new(task: Task<'a>, system: &'a System) -> Self {
        let mut evaluator = Evaluator::new(system, task.interpreter(system), Rounding::Refused);
        let (mut before, mut inputs) = evaluator.free_inputs();
        let freedom = &system.program().freedom;
        for ((input, symbolic), given) in freedom.inputs.iter().zip(&mut inputs).zip(task.inputs) {
            *symbolic = Symbolic::known(given.clone());
            before.set(input.variable, symbolic.clone());
        }
        let (mut doubts, mut is_admitted) = (Scene::default(), Term::TRUE);
        for assumption in &freedom.assumptions {
            let test = evaluator.test(&before, assumption.test);
            [is_admitted, _] = doubts.split(&mut evaluator.terms, is_admitted, &test);
        }
        Encoding { evaluator, before, inputs, is_admitted, doubts }
    }
}

pub struct Search<'a> {
    pub task: Task<'a>,
    /// The task's, or a slice of it.
    pub system: &'a System,
    pub encoding: Encoding<'a>,
    pub session: Session<'a>,
    pub unrolling: Unrolling,
    pub coverage: Coverage,
}

impl<'a> Search<'a> {
    /// `read` has all that the question evaluates. What has no encoding is refused here.
    pub fn new(
        task: Task<'a>,
        system: &'a System,
        read: &[FunctionId],
    ) -> Result<Self, Box<Ruling>> {
        let program = system.program();
        let assumptions = program.freedom.assumptions.iter().map(|it| it.test);
        if let Err(fault) = screen(program, &Vec::from_iter(assumptions.chain(read.to_vec()))) {
            let mut ruling = Ruling::not_covered(fault.message);
            ruling.evidence.cause = Some(task.locate(fault.place));
            return Err(ruling.into());
        }
        let session = task.session().map_err(Ruling::not_covered)?;
        let mut encoding = Encoding::new(task, system);
        let Encoding { evaluator, before, is_admitted, .. } = &mut encoding;
        let unrolling = Unrolling::new(evaluator, before, *is_admitted);
        let coverage = Coverage::new(Method::Symbolic { induction: None }, program);
        Ok(Search { task, system, encoding, session, unrolling, coverage })
    }

    /// Whether any inputs satisfy the assumptions.
    pub fn admit(&mut self) -> Result<bool, Stop> {
        let doubts = std::mem::take(&mut self.encoding.doubts);
        self.heed(Term::TRUE, &doubts)?;
        self.is_possible(&[self.encoding.is_admitted])
    }

    /// As `admit`, for a question that has no answer without such inputs.
    pub fn insist(&mut self) -> Result<(), Stop> {
        match self.admit()? || self.coverage.unknown.is_some() {
            true => Ok(()),
            false => Err(Stop("no inputs satisfy the assumptions".to_owned())),
        }
    }

    pub fn frame(&self) -> Frame {
        self.unrolling.last().clone()
    }

    pub fn is_possible(&mut self, conditions: &[Term]) -> Result<bool, Stop> {
        Ok(self.session.find(&self.encoding.evaluator.terms, conditions, &[])?.is_some())
    }

    /// Takes in what the last frame adds to a standing: its cuts, its unknowns and its notes.
    pub fn survey(&mut self, scene: &Scene) -> Result<(), Stop> {
        let Frame { is_reached, moves, .. } = self.frame();
        self.heed(is_reached, scene)?;
        for (note, passes) in moves.notes {
            let program = self.system.program();
            let kind = &program.notes[note.index()].kind;
            let is_told = [
                NoteKind::Discarded,
                NoteKind::KeptMessage,
                NoteKind::KeptTimer,
                NoteKind::LeftSystem,
            ]
            .contains(kind);
            if is_told && self.coverage.notes_seen(program).all(|seen| seen != kind) {
                self.coverage.notes[note.index()] = self.is_possible(&[is_reached, passes])?;
            }
        }
        Ok(())
    }

    fn heed(&mut self, given: Term, scene: &Scene) -> Result<(), Stop> {
        let terms = &mut self.encoding.evaluator.terms;
        let wanted = Vec::from_iter(scene.faults.iter().map(|it| it.when));
        loop {
            let is_hazardous = scene.is_hazardous(terms, &self.coverage);
            let Some(model) = self.session.find(terms, &[given, is_hazardous], &wanted)? else {
                return Ok(());
            };
            let mut new = scene.faults.iter().filter(|it| is_new_hazard(it, &self.coverage));
            let met = new.find(|it| model.truth(it.when)).ok_or(Failure::Inconsistent)?;
            self.coverage.stop_at(&met.fault, self.unrolling.depth());
        }
    }

    /// Goes one move further, unless no run does or a bound forbids it.
    pub fn deepen(&mut self) -> Result<bool, Stop> {
        let (depth, budget) = (self.unrolling.depth(), self.task.budget);
        (self.task.progress)(self.coverage.stats);
        if (self.task.is_late)() {
            self.coverage.cut(Cut::Time, depth);
            return Ok(false);
        }
        if self.is_at_bound() {
            let last = self.unrolling.last();
            if self.is_possible(&[last.is_reached, last.moves.goes_on])? {
                let cut = if depth >= Some(budget.depth) { Cut::Depth } else { Cut::Unroll };
                self.coverage.cut(cut, depth);
            }
            return Ok(false);
        }
        let goes_on = self.unrolling.deepen(&mut self.encoding.evaluator, &mut self.session)?;
        self.coverage.stats.depth = self.unrolling.depth().unwrap_or(0).into();
        Ok(goes_on)
    }

    pub fn is_at_bound(&self) -> bool {
        self.unrolling.depth() >= Some(self.task.budget.unroll.min(self.task.budget.depth))
    }

    /// A run to the last frame that meets the condition there.
    pub fn find(&mut self, condition: Term) -> Result<Option<Excursion>, Stop> {
        let (frames, conditions) =
            (self.unrolling.frames(), [self.unrolling.last().is_reached, condition]);
        if condition == Term::FALSE {
            return Ok(None);
        }
        let (last, wanted) = (frames.len() - 1, self.unrolling.terms());
        let model = self.session.find(&self.encoding.evaluator.terms, &conditions, &wanted)?;
        model.map(|model| self.retrace(&model, &self.unrolling, last)).transpose()
    }

    /// Makes the model's run in the interpreter, which must pass through the very same states.
    pub fn retrace(
        &self,
        model: &Model,
        unrolling: &Unrolling,
        frame: usize,
    ) -> Result<Excursion, Stop> {
        let inputs = Vec::from_iter(self.encoding.inputs.iter().map(|it| model.value(it)));
        let mut interpreter = self.interpreter(&inputs);
        let mut excursion = Excursion { inputs, ..Excursion::default() };
        for (rule, expected) in unrolling.run(model, frame) {
            let is_expected = |interpreter: &mut Interpreter, state: &[u8]| {
                interpreter.load(state);
                expected.is_loaded(self.system.program(), interpreter)
            };
            let mut candidates = steps(&mut interpreter, rule).into_iter();
            let found = candidates.find(|(_, state)| is_expected(&mut interpreter, state));
            let (turn, state) = found.ok_or_else(|| self.mismatch(model.is_approximate))?;
            excursion.turns.push(turn);
            excursion.state = Some(state);
        }
        Ok(excursion)
    }

    pub fn interpreter(&self, inputs: &[Value]) -> Interpreter<'a> {
        let mut interpreter = self.task.interpreter(self.task.system);
        interpreter.give(inputs.iter().cloned());
        interpreter
    }

    pub fn mismatch(&self, is_irrational: bool) -> Stop {
        let reason = match self.task.program().tools.first() {
            _ if is_irrational => "the solver's run needs an irrational input".to_owned(),
            Some(tool) => {
                format!("the solver's run needs outputs that `{}` does not give", tool.name)
            }
            None => MISMATCH.to_owned(),
        };
        Stop(reason)
    }

    /// Leaves the question open for a reason of the search's own.
    pub fn give_up(&mut self, reason: String) {
        let place = self.task.model.element(self.task.setup.subject).name_place;
        self.coverage
            .stop_at(&Fault { kind: FaultKind::Unsupported, message: reason, place }, None);
    }

    /// Has a question rule on the runs that were found. After a stop, only a witness stands.
    pub fn conclude(
        mut self,
        searched: Result<(), Stop>,
        excursions: Vec<Excursion>,
        rule: impl FnOnce(Tour<'a>) -> Ruling,
    ) -> Ruling {
        let mut stop = searched.err();
        // The last frame may not have been searched to its end.
        let depth = self.unrolling.depth().and_then(|depth| depth.checked_sub(1));
        if stop.take_if(|_| (self.task.is_late)()).is_some() {
            self.coverage.cut(Cut::Time, depth);
        }
        if let Some(Stop(reason)) = &stop {
            self.give_up(reason.clone());
        }
        self.coverage.is_rounded |= self.encoding.evaluator.has_rounded();
        let ruling = rule(Tour::new(self.task, excursions, self.coverage));
        match stop {
            Some(Stop(reason)) if !ruling.verdict().is_witnessed() => {
                let mut open = Ruling::not_covered(reason);
                open.evidence.stats = ruling.evidence.stats;
                open
            }
            _ => ruling,
        }
    }
}

/// What the solver saw, the interpreter must see too.
pub fn confirmed(ruling: Ruling, is_against: bool) -> Ruling {
    match is_against && !ruling.verdict().is_witnessed() && ruling.verdict() != Verdict::NotCovered
    {
        true => Ruling::not_covered(MISMATCH),
        false => ruling,
    }
}

/// The moves of one rule from the loaded state, or else the starts, each with where it leads.
fn steps(interpreter: &mut Interpreter, rule: Option<RuleId>) -> Vec<(Turn, Vec<u8>)> {
    let mut steps = Vec::new();
    let keep = |step: &Move| {
        let next = step.next.ok().filter(|_| step.rule == rule);
        steps.extend(next.map(|state| (Turn::of(step), state.to_vec())));
        ControlFlow::Continue(())
    };
    match rule {
        None => interpreter.starts(keep),
        Some(_) => interpreter.moves(keep),
    }
    steps
}
