//! What the questions look for in a state, as conditions on a frame.

use assay_runtime::Value;
use assay_runtime::ir::{FaultKind, Property, StateId};
use assay_smt::{Evaluation, Evaluator, Frame, Raised, Symbolic, Term, Terms};

use crate::walk::{Coverage, Cut};

/// How a run may end at a frame.
#[derive(Default)]
pub struct Scene {
    pub completes: Term,
    pub waits: Term,
    pub deadlocks: Term,
    /// Of the moves, and of whatever else the question has read.
    pub faults: Vec<Raised>,
}

/// A property at a frame.
#[derive(Clone, Copy, Default)]
pub struct Judgement {
    /// Some clause is false, or in error.
    pub is_broken: Term,
    pub applies: Term,
}

impl Scene {
    pub fn of(evaluator: &mut Evaluator, frame: &Frame) -> Self {
        let mut scene = Scene { faults: frame.moves.faults.clone(), ..Scene::default() };
        let Some(ending) = evaluator.program().ending.filter(|_| !frame.is_before_start) else {
            return scene;
        };
        let [completed, deadlocked] =
            [ending.completed, ending.deadlocked].map(|test| evaluator.test(&frame.state, test));
        let terms = &mut evaluator.terms;
        let is_stuck = terms.not(frame.moves.has_move);
        let [completes, is_unfinished] = scene.split(terms, is_stuck, &completed);
        let [deadlocks, expects] = scene.split(terms, is_unfinished, &deadlocked);
        let is_idle = terms.unless(frame.moves.has_move, frame.moves.is_busy);
        Scene { completes, deadlocks, waits: terms.or([expects, is_idle]), ..scene }
    }

    /// Where a test is true and where it is false, if it is made where `given` holds.
    pub fn split(&mut self, terms: &mut Terms, given: Term, test: &Evaluation<Term>) -> [Term; 2] {
        self.meet(terms, given, &test.faults, |_| true);
        let is_defined = test.is_defined(terms);
        let given = terms.and([given, is_defined]);
        [terms.and([given, test.value]), terms.unless(given, test.value)]
    }

    /// Takes in those faults of a reading that pass the test, if it is made where `given` holds.
    pub fn meet(
        &mut self,
        terms: &mut Terms,
        given: Term,
        faults: &[Raised],
        test: impl Fn(&Raised) -> bool,
    ) {
        let guarded = |it: &Raised| Raised { when: terms.and([given, it.when]), ..it.clone() };
        self.faults.extend(faults.iter().filter(|it| test(it)).map(guarded));
    }

    pub fn raises(&self, terms: &mut Terms, test: impl Fn(&Raised) -> bool) -> Term {
        terms.or(self.faults.iter().filter(|it| test(it)).map(|it| it.when))
    }

    /// An error or a deadlock.
    pub fn is_defective(&self, terms: &mut Terms) -> Term {
        let fails = self.raises(terms, Raised::is_error);
        terms.or([fails, self.deadlocks])
    }

    /// A fault that would weaken a claim more than it has been weakened.
    pub fn is_hazardous(&self, terms: &mut Terms, coverage: &Coverage) -> Term {
        self.raises(terms, |it| is_new_hazard(it, coverage))
    }

    /// As `questions::judge`. A fault that leaves the property unjudged joins the scene's.
    pub fn judge(
        &mut self,
        evaluator: &mut Evaluator,
        frame: &Frame,
        property: &Property,
    ) -> Judgement {
        let (mut broken, mut applying, first) = (Vec::new(), Vec::new(), self.faults.len());
        for clause in property.clauses.iter().flatten().filter(|_| !frame.is_before_start) {
            let assumption = clause.assumption.map(|it| evaluator.test(&frame.state, it));
            let test = evaluator.test(&frame.state, clause.test);
            let terms = &mut evaluator.terms;
            let applies = assumption.map_or(Term::TRUE, |it| self.split(terms, Term::TRUE, &it)[0]);
            let [is_true, is_false] = self.split(terms, applies, &test);
            applying.push(is_true);
            broken.push(is_false);
        }
        broken.extend(self.faults.extract_if(first.., |it| it.is_error()).map(|it| it.when));
        // A limit here cuts no run short: it leaves the property unknown.
        self.faults[first..].iter_mut().for_each(|it| leave_unknown(&mut it.fault.kind));
        Judgement { is_broken: evaluator.terms.or(broken), applies: evaluator.terms.or(applying) }
    }

    /// The program's values, where a run ends. A fault in a result is one of the scene.
    pub fn readings(
        &mut self,
        evaluator: &mut Evaluator,
        frame: &Frame,
    ) -> Vec<Evaluation<Symbolic>> {
        let terms = &mut evaluator.terms;
        let is_defective = self.is_defective(terms);
        let ends = terms.or([self.completes, self.waits, is_defective]);
        if frame.is_before_start || ends == Term::FALSE {
            return Vec::new();
        }
        let (mut readings, mut failures) = (Vec::new(), Vec::new());
        for observable in &evaluator.program().values {
            let reading = evaluator.evaluate(&frame.state, observable.read);
            let terms = &mut evaluator.terms;
            self.meet(terms, ends, &reading.faults, |it| it.is_refusal);
            if observable.is_result {
                self.meet(terms, self.completes, &reading.faults, |it| !it.is_refusal);
                failures.push(reading.raises(terms, |_| true));
            }
            readings.push(reading);
        }
        let fails = evaluator.terms.or(failures);
        self.completes = evaluator.terms.unless(self.completes, fails);
        readings
    }
}

pub fn leave_unknown(kind: &mut FaultKind) {
    if matches!(kind, FaultKind::Limit(_) | FaultKind::Error) {
        *kind = FaultKind::Unsupported;
    }
}

pub fn is_new_hazard(raised: &Raised, coverage: &Coverage) -> bool {
    match raised.fault.kind {
        FaultKind::Error => false,
        FaultKind::Limit(limit) => !coverage.cuts.contains_key(&Cut::Move(limit)),
        FaultKind::Unvalued(_) | FaultKind::Unsupported => coverage.unknown.is_none(),
    }
}

/// Whether each state that has no states inside it is active.
pub fn leaves(evaluator: &mut Evaluator, frame: &Frame) -> Vec<(StateId, Term)> {
    let states = &evaluator.program().chart.states;
    let mut leaves = Vec::from_iter(states.iter().map(|state| Some(state.active_when)));
    states.iter().filter_map(|state| state.parent).for_each(|it| leaves[it.index()] = None);
    let leaf = |(index, active_when): (usize, Option<(_, u32)>)| {
        let (variable, number) = active_when?;
        let is_active =
            frame.state.get(variable).is(&mut evaluator.terms, &Value::integer(number.into()));
        Some((StateId::new(index), is_active))
    };
    leaves.into_iter().enumerate().filter_map(leaf).collect()
}
