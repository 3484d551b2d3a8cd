//! What properties come to at one choice of the inputs, by the interpreter's word.

use assay_report::hunting::Truth;
use assay_runtime::ir::{Fault, FaultKind, Property};
use assay_runtime::{End, Interpreter, Value};

use crate::questions::{self, Judged};
use crate::walk::{BreadthFirst, Coverage, Cut, Method, OneRun, Rest, Walk};
use crate::{Ruling, Task};

/// Trials between two reports to the host.
const TRIALS_PER_REPORT: u64 = 256;

/// A property, or else the subject's own freedom from errors and deadlocks.
pub type Target<'a> = Option<&'a Property>;

/// One for each ruling that the task wants.
pub fn targets<'a>(task: &Task<'a>) -> Vec<Target<'a>> {
    match task.properties {
        [] => vec![None],
        properties => properties.iter().copied().map(Some).collect(),
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub truth: Truth,
    /// The gravest that each clause came to.
    pub clauses: Vec<Truth>,
    /// What first hid the truth.
    pub obstacle: Option<Fault>,
}

impl Judgement {
    pub fn vacuous(target: Target) -> Self {
        let clauses = target.iter().flat_map(|it| it.clauses.iter().flatten());
        let clauses = clauses.map(|_| Truth::Vacuous).collect();
        Judgement { truth: Truth::Vacuous, clauses, obstacle: None }
    }

    /// Takes in the loaded state.
    pub fn observe(&mut self, interpreter: &mut Interpreter, target: Target) {
        let Some(property) = target else {
            return self.truth = self.truth.max(Truth::True);
        };
        for (index, clause) in property.clauses.iter().flatten().enumerate() {
            let truth = match Judged::of(interpreter, clause) {
                Judged::Inapplicable => Truth::Vacuous,
                Judged::True => Truth::True,
                Judged::False => Truth::False,
                Judged::Fault(fault) => self.meet(&fault),
            };
            self.clauses[index] = self.clauses[index].max(truth);
            self.truth = self.truth.max(truth);
        }
    }

    fn meet(&mut self, fault: &Fault) -> Truth {
        if fault.kind == FaultKind::Error {
            return Truth::Error;
        }
        self.obstacle.get_or_insert_with(|| fault.clone());
        Truth::Unknown
    }
}

/// Judges the targets over a whole walk. `look` sees each state. As in `holds`, an error or a
/// deadlock counts against each target that has no fault of its own.
pub fn judge_along<'a>(
    walk: &mut impl Walk<'a>,
    targets: &[Target],
    mut look: impl FnMut(&mut Interpreter),
) -> Vec<Judgement> {
    let mut judgements = Vec::from_iter(targets.iter().map(|&it| Judgement::vacuous(it)));
    let mut behaviour = Judgement::vacuous(None);
    while let Some(rest) = walk.visit() {
        let defect = match (rest == Rest::Stuck).then(|| walk.interpreter().end()) {
            _ if !walk.cursor().errors.is_empty() => Truth::Error,
            Some(Ok(End::Deadlock)) => Truth::False,
            Some(Err(fault)) => behaviour.meet(&fault),
            _ => Truth::Vacuous,
        };
        behaviour.truth = behaviour.truth.max(defect);
        if rest != Rest::BeforeStart {
            for (judgement, &target) in judgements.iter_mut().zip(targets) {
                judgement.observe(walk.interpreter(), target);
            }
            look(walk.interpreter());
        }
    }
    let coverage = &walk.cursor().coverage;
    let cut = coverage.shortfall().and_then(|cut| coverage.cuts[&cut].as_ref());
    if let Some(fault) = coverage.unknown.as_ref().or(cut) {
        let truth = behaviour.meet(fault);
        behaviour.truth = behaviour.truth.max(truth);
    }
    for judgement in judgements.iter_mut().filter(|it| !it.truth.is_against()) {
        judgement.truth = judgement.truth.max(behaviour.truth);
        judgement.obstacle = judgement.obstacle.take().or_else(|| behaviour.obstacle.clone());
    }
    judgements
}

/// The rulings at the task's inputs: by one evaluation, or by a search of the behaviour.
pub fn settle(task: Task) -> Vec<Ruling> {
    match task.program().ending {
        None => questions::holds(task, &mut OneRun::new(task)),
        Some(_) => questions::holds(task, &mut BreadthFirst::new(task, None)),
    }
}

/// Tries one choice of the inputs after another.
pub struct Bench<'a> {
    task: Task<'a>,
    run: OneRun<'a>,
    /// Of all the trials, each of which counts as a run.
    pub coverage: Coverage,
}

impl<'a> Bench<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let coverage = Coverage::new(Method::Runs, task.program());
        Bench { task, run: OneRun::new(task), coverage }
    }

    /// Whether the question's assumptions allow the inputs. It leaves them loaded.
    pub fn admits(&mut self, inputs: &[Value]) -> Result<bool, Fault> {
        self.interpreter().admit(inputs)
    }

    pub fn interpreter(&mut self) -> &mut Interpreter<'a> {
        self.run.interpreter()
    }

    pub fn judge(
        &mut self,
        inputs: &[Value],
        targets: &[Target],
        look: impl FnMut(&mut Interpreter),
    ) -> Vec<Judgement> {
        if self.task.program().ending.is_none() {
            self.run.restart(inputs.iter().cloned());
            let judgements = judge_along(&mut self.run, targets, look);
            self.coverage.is_rounded |= self.run.interpreter().has_rounded();
            return judgements;
        }
        let mut walk = BreadthFirst::new(Task { inputs, ..self.task }, None);
        let judgements = judge_along(&mut walk, targets, look);
        let seen = walk.finish();
        self.coverage.notes.iter_mut().zip(seen.notes).for_each(|(all, also)| *all |= also);
        self.coverage.is_rounded |= seen.is_rounded;
        self.coverage.stats.states += seen.stats.states;
        self.coverage.stats.moves += seen.stats.moves;
        judgements
    }

    /// Counts a trial, unless time is up.
    pub fn start_trial(&mut self) -> bool {
        if self.coverage.cuts.contains_key(&Cut::Time) || (self.task.is_late)() {
            self.coverage.cut(Cut::Time, None);
            return false;
        }
        self.coverage.stats.runs += 1;
        if self.coverage.stats.runs.is_multiple_of(TRIALS_PER_REPORT) {
            (self.task.progress)(self.coverage.stats);
        }
        true
    }
}
