//! Replays a run under a property of whole runs, and rules on what it shows.
//!
//! Nothing that the search believed is taken on trust: the monitor is run again, and a cycle must
//! close, keep the fairness that is assumed, and let time pass.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use assay_report::temporal::{Fairness, Pattern, Role};
use assay_report::{Conclusion, End, FalseClause, Values, Verdict, Witness, counted};
use assay_runtime::ir::{
    Fair, Fault, FaultKind, Formula, FunctionId, Monitor, Monitored, Mover, NoteId, Property,
};
use assay_runtime::{Interpreter, Step, System};

use super::{Basis, diagram, mark_way_in, replay};
use crate::walk::{ClosedGraph, Coverage, Method, Route, Timers};
use crate::{Ruling, Task};

const NOT_SHOWN: &str = "the witness replays, and does not show the verdict";

/// A run that may go on for ever.
pub struct Run {
    pub route: Route,
    /// The number of the first step of its cycle, which ends with the route.
    pub repeats_from: Option<usize>,
}

/// How a replayed run goes on, and its monitor then.
enum Fate {
    Breached,
    Failed(Fault),
    Loops(Monitor),
    Rests(Monitor, End),
}

/// What a cycle, or a rest, could do and does.
#[derive(Default)]
struct Conduct {
    /// For each configuration, the notes of all its moves.
    offers: BTreeSet<BTreeSet<NoteId>>,
    done: BTreeSet<NoteId>,
    has_timer: bool,
    has_clock: bool,
    has_own_move: bool,
}

impl Conduct {
    fn visit(&mut self, interpreter: &mut Interpreter, timers: &Timers) {
        let mut notes = BTreeSet::new();
        interpreter.moves(|step| {
            notes.extend(step.notes);
            self.has_own_move |= step.mover != Mover::Environment;
            ControlFlow::Continue(())
        });
        self.offers.insert(notes);
        self.has_timer |= timers.is_pending(interpreter);
    }

    fn is_fair(&self, fairness: &[Fair]) -> bool {
        let is_kept = |duty: &Vec<NoteId>, fairness| {
            let is_among = |notes: &BTreeSet<NoteId>| duty.iter().any(|it| notes.contains(it));
            let is_owed = match fairness {
                Fairness::Weak => self.offers.iter().all(is_among),
                Fairness::Strong => self.offers.iter().any(is_among),
            };
            !is_owed || is_among(&self.done)
        };
        (self.has_clock || !self.has_timer)
            && fairness
                .iter()
                .all(|it| it.duties.iter().all(|duty| is_kept(duty, it.assumption.fairness)))
    }
}

/// Makes each move of a route, and visits the configuration after it.
fn rerun<'a>(
    task: Task<'a>,
    system: &'a System,
    route: &Route,
    mut visit: impl FnMut(usize, &Step, &mut Interpreter<'a>),
) -> Option<Interpreter<'a>> {
    let Route::Turns(turns) = route else { return None };
    let mut interpreter = task.untimed_interpreter(system);
    for (number, turn) in turns.iter().enumerate() {
        let step = interpreter.replay(turn.rule, &turn.picks)?;
        interpreter.load(step.next.as_ref().ok()?);
        visit(number, &step, &mut interpreter);
    }
    Some(interpreter)
}

impl Run {
    fn fate(&self, task: Task, property: &Property, pattern: &Monitored) -> Option<Fate> {
        let (timers, mut conduct) = (Timers::of(task.program()), Conduct::default());
        let (mut monitor, mut at_cycle) = (Ok(Monitor::new(&pattern.written)), None);
        let mut interpreter =
            rerun(task, task.system, &self.route, |number, step, interpreter| {
                let Ok(before) = monitor else { return };
                let passed = || step.notes.iter().map(|(note, _)| *note);
                let mut atom = |atom: &Formula| match atom {
                    Formula::Test(test) => interpreter.test(*test),
                    _ => Ok(atom.notes().any(|wanted| passed().any(|note| note == wanted))),
                };
                let observed = before
                    .observe(&pattern.written, &mut |it| pattern.condition(it).holds(&mut atom));
                monitor = observed.map(|(next, _)| next);
                if self.repeats_from.is_some_and(|first| number >= first) {
                    // A debt that is paid on the way round is none.
                    let is_in_debt = before.is_in_debt(&pattern.written);
                    let (_, stays_in_debt) = at_cycle.get_or_insert((before, true));
                    *stays_in_debt &= is_in_debt;
                    conduct.visit(interpreter, &timers);
                    conduct.done.extend(passed());
                    conduct.has_clock |= step.mover == Mover::Clock;
                }
            })?;
        let monitor = match monitor {
            Err(fault) => return (fault.kind == FaultKind::Error).then_some(Fate::Failed(fault)),
            Ok(monitor) if monitor.is_breached() => return Some(Fate::Breached),
            Ok(monitor) => monitor,
        };
        let fate = match at_cycle {
            Some(start) => (start == (monitor, monitor.is_in_debt(&pattern.written))
                && self.closes(task, property))
            .then_some(Fate::Loops(monitor))?,
            None => {
                conduct.visit(&mut interpreter, &timers);
                let has_ended = interpreter.end().ok()? == assay_runtime::End::Completed;
                let end = if has_ended { End::Completed } else { End::Waiting };
                (!conduct.has_own_move).then_some(Fate::Rests(monitor, end))?
            }
        };
        conduct.is_fair(&pattern.fairness).then_some(fate)
    }

    /// Whether the cycle ends where it began, in all that can affect control or the property.
    fn closes(&self, task: Task, property: &Property) -> bool {
        let slice = task.system.sliced(&property.functions());
        let system = task.system_of(slice.as_ref());
        let mut ends = Vec::new();
        rerun(task, system, &self.route, |number, step, _| {
            if Some(number + 1) == self.repeats_from || number + 1 == self.route.turns() {
                ends.push(step.next.clone());
            }
        });
        matches!(&ends[..], [first, last] if first == last)
    }

    /// The run in the model's words, with the values and states at its end.
    fn told(&self, task: Task) -> Result<Conclusion, String> {
        // The first step of the cycle must be among those that are listed.
        let (listed, turns) = (task.listed_steps(), self.route.turns());
        let needed = self.repeats_from.map_or(0, |first| 2 * first.min(turns - first));
        let mut replayed = replay(task, &self.route, listed.max(needed))?;
        let ending = replayed.ending(End::Waiting);
        let mut witness = replayed.into_witness();
        let is_first_repeated =
            |it: &assay_report::Step| Some(it.number as usize) == self.repeats_from;
        witness.steps.retain(|step| {
            let number = step.number as usize;
            number <= listed / 2 || number + listed / 2 >= turns || is_first_repeated(step)
        });
        witness.omitted = (turns - 1 - witness.steps.len()) as u32;
        witness.loop_start = witness.steps.iter().position(is_first_repeated).map(|it| it as u32);
        let mut diagram = diagram(&task);
        diagram.iter_mut().for_each(|it| mark_way_in(it, &witness));
        Ok(Conclusion {
            values: ending.values(&task),
            states: task.names.all(&ending.states),
            witness: Some(witness),
            diagram,
            ..Conclusion::default()
        })
    }

    fn when(&self) -> String {
        match self.route.turns() - 1 {
            0 => " at the start".to_owned(),
            steps => format!(", {} from the start", counted(steps, "step")),
        }
    }
}

/// The run in words, if it is a whole one and has no breach.
pub fn avoiding_run(
    task: Task,
    property: &Property,
    pattern: &Monitored,
    run: &Run,
) -> Option<Witness> {
    let is_whole = matches!(run.fate(task, property, pattern)?, Fate::Loops(_) | Fate::Rests(..));
    run.told(task).ok()?.witness.filter(|_| is_whole)
}

impl Ruling {
    /// What a run shows by itself, with no search behind it.
    pub(crate) fn shown_alone(
        task: Task,
        property: &Property,
        pattern: &Monitored,
        run: &Run,
    ) -> Self {
        let coverage = &Coverage::new(Method::Runs, task.program());
        Ruling::shown(&Basis { task, coverage }, property, pattern, run)
    }

    /// What a run shows of a pattern: a violation, a cover or an error.
    pub(crate) fn shown(
        basis: &Basis,
        property: &Property,
        pattern: &Monitored,
        run: &Run,
    ) -> Self {
        let (task, written) = (basis.task, &pattern.written);
        let (about, when) = (task.about(&property.name), run.when());
        let owed =
            written.phrase(if written.pattern == Pattern::Response { Role::S } else { Role::P });
        let (verdict, summary, end) = match run.fate(task, property, pattern) {
            Some(Fate::Failed(fault)) => return Ruling::failing(basis, run, fault),
            Some(Fate::Breached) if written.pattern == Pattern::Cover => {
                (Verdict::Covered, format!("a run shows {about}{when}"), None)
            }
            Some(Fate::Breached) => (Verdict::Violated, format!("{about} is false{when}"), None),
            Some(Fate::Loops(monitor)) if monitor.is_in_debt(written) => {
                let first = run.repeats_from.unwrap_or_default();
                let (before, cycle) =
                    (counted(first - 1, "step"), counted(run.route.turns() - first, "step"));
                let summary = format!(
                    "{about} is false: after {before} a run repeats {cycle} for ever, and it does not happen that {owed}"
                );
                (Verdict::Violated, summary, None)
            }
            Some(Fate::Rests(monitor, end)) if monitor.is_in_debt(written) => {
                let how = if end == End::Completed { "ends" } else { "waits for ever" };
                let summary = format!(
                    "{about} is false: a run {how}{when}, and it does not happen that {owed}"
                );
                (Verdict::Violated, summary, Some(end))
            }
            _ => return Ruling::not_covered(NOT_SHOWN),
        };
        let is_shortest = run.repeats_from.is_none() && end.is_none();
        let mut ruling = Ruling::retold(basis, run, verdict, summary, is_shortest);
        ruling.evidence.end = end;
        ruling.blaming(task, property)
    }

    /// A property that is false for what can or cannot be reached from the end of a route.
    pub(crate) fn refuted_on(
        _: &ClosedGraph,
        basis: &Basis,
        property: &Property,
        route: &Route,
        why: &str,
    ) -> Self {
        let run = Run { route: route.clone(), repeats_from: None };
        let summary = format!("{} is false{}: {why}", basis.task.about(&property.name), run.when());
        let is_shortest = property.pattern().is_some();
        let mut ruling = Ruling::retold(basis, &run, Verdict::Violated, summary, is_shortest);
        let states = counted(basis.coverage.stats.states, "state");
        ruling
            .add_ground(&format!("what lies beyond it is known from the closed graph of {states}"));
        basis.environment().inspect(|environment| ruling.add_ground(environment));
        ruling.blaming(basis.task, property)
    }

    /// A test that runs into an error at the end of a route.
    pub(crate) fn failed_test(basis: &Basis, test: FunctionId, route: &Route) -> Self {
        let end = rerun(basis.task, basis.task.system, route, |_, _, _| {});
        match end.map(|mut interpreter| interpreter.test(test)) {
            Some(Err(fault)) if fault.kind == FaultKind::Error => {
                Ruling::failing(basis, &Run { route: route.clone(), repeats_from: None }, fault)
            }
            _ => Ruling::not_covered(NOT_SHOWN),
        }
    }

    /// Adds to what the standing says that the verdict rests on.
    pub(crate) fn add_ground(&mut self, ground: &str) {
        let standing = &mut self.evidence.standing;
        if standing.ends_with(')') && !standing.contains(ground) {
            standing.insert_str(standing.len() - 1, &format!("; {ground}"));
        }
    }

    fn failing(basis: &Basis, run: &Run, fault: Fault) -> Self {
        let summary =
            format!("{} runs into an error{}: {}", basis.task.subject(), run.when(), fault.message);
        let mut ruling = Ruling::retold(basis, run, Verdict::Failed, summary, true);
        ruling.evidence.cause = Some(basis.task.locate(fault.place));
        (ruling.evidence.reason, ruling.evidence.end) = (Some(fault.message), Some(End::Error));
        ruling
    }

    fn blaming(mut self, task: Task, property: &Property) -> Self {
        if self.verdict() == Verdict::Violated {
            self.evidence.violated = vec![property.name.clone()];
            self.evidence.cause = Some(task.locate(property.place));
            // As an engine that reads the pattern's monitor would have it.
            let safety = property.pattern().filter(|it| it.is_safety());
            self.evidence.clauses.extend(safety.map(|pattern| FalseClause {
                name: property.name.clone(),
                text: pattern.written.sentence(),
                inherited_from: None,
                values: Values::new(),
                location: self.evidence.cause.clone(),
            }));
        }
        self
    }

    fn retold(
        basis: &Basis,
        run: &Run,
        verdict: Verdict,
        summary: String,
        is_shortest: bool,
    ) -> Self {
        let task = basis.task;
        let mut evidence = match run.told(task) {
            Ok(evidence) => Conclusion { summary, ..evidence },
            Err(reason) => return Ruling::not_covered(reason),
        };
        let mut own = Coverage::new(Method::Runs, task.program());
        rerun(task, task.system, &run.route, |_, step, _| {
            step.notes.iter().for_each(|(note, _)| own.pass(*note));
        });
        own.is_rounded = basis.coverage.is_rounded;
        let coverage = if is_shortest { basis.coverage } else { &own };
        let standing =
            |witness| Basis { task, coverage }.witness_standing(verdict, None, &own, witness);
        evidence.standing = evidence.witness.as_ref().map(standing).unwrap_or_default();
        Ruling::new(verdict, evidence).resting_on(basis)
    }
}
