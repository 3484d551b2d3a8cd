//! `outcomes`: the solver is asked for a run that ends in a new way, until there is none.

use assay_report::{End, counted};
use assay_runtime::ir::{Fault, StateId};
use assay_smt::{Evaluation, Evaluator, Frame, Raised, Symbolic, Term, Terms};

use super::proof::Prover;
use super::scene::{Scene, leaves};
use super::search::{Search, Stop};
use crate::questions::Ending;
use crate::walk::{Coverage, Excursion, Tour, Walk};
use crate::{Ruling, Task, questions};

#[derive(Default)]
struct Found {
    endings: Vec<Ending>,
    excursions: Vec<Excursion>,
}

pub fn outcomes(task: Task) -> Ruling {
    let read = Vec::from_iter(task.program().values.iter().map(|it| it.read));
    let mut search = match Search::new(task, task.system, &read) {
        Ok(search) => search,
        Err(refusal) => return *refusal,
    };
    let mut found = Found::default();
    let searched = found.seek(&mut search);
    let mut ruling = search
        .conclude(searched, found.excursions, |mut tour| questions::outcomes(task, &mut tour));
    // It may be the inputs, and not the schedule, that tell the outcomes apart.
    if !task.program().freedom.inputs.is_empty() {
        ruling.evidence.findings.clear();
    }
    ruling
}

impl Found {
    fn seek(&mut self, search: &mut Search) -> Result<(), Stop> {
        search.insist()?;
        let mut prover = Prover::default();
        loop {
            let frame = search.frame();
            let view = View::of(&mut search.encoding.evaluator, &frame);
            search.survey(&view.scene)?;
            loop {
                let is_new = view.is_new(&mut search.encoding.evaluator.terms, &self.endings);
                let Some(excursion) = search.find(is_new)? else {
                    break;
                };
                if self.endings.len() >= search.task.budget.listed as usize {
                    let count = counted(self.endings.len(), "outcome");
                    search.give_up(format!("the search stopped at {count}; raise --listed"));
                    return Ok(());
                }
                self.add(search, excursion)?;
            }
            if view.may_confuse(&self.endings) {
                search.give_up("errors that differ only in their values count as one".to_owned());
            }
            let is_new = |evaluator: &mut Evaluator, frame: &Frame, coverage: &Coverage| {
                let (view, terms) = (View::of(evaluator, frame), &mut evaluator.terms);
                let ways =
                    [view.is_new(terms, &self.endings), view.scene.is_hazardous(terms, coverage)];
                terms.or(ways)
            };
            if prover.closes(search, is_new) || !search.deepen()? {
                return Ok(());
            }
        }
    }

    /// It is the interpreter that says how the run ends.
    fn add(&mut self, search: &Search, excursion: Excursion) -> Result<(), Stop> {
        let mut tour = Tour::new(search.task, vec![excursion.clone()], search.coverage.clone());
        let endings = tour.visit().map(|rest| Ending::all_at(&search.task, &mut tour, rest));
        let known = self.endings.len();
        for (ending, _) in endings.unwrap_or_default() {
            if !self.endings.contains(&ending) {
                self.endings.push(ending);
            }
        }
        if self.endings.len() == known {
            return Err(search.mismatch(false));
        }
        self.excursions.push(excursion);
        Ok(())
    }
}

/// An `Ending` at a frame.
struct View {
    scene: Scene,
    readings: Vec<Evaluation<Symbolic>>,
    leaves: Vec<(StateId, Term)>,
}

impl View {
    fn of(evaluator: &mut Evaluator, frame: &Frame) -> Self {
        let mut scene = Scene::of(evaluator, frame);
        let readings = scene.readings(evaluator, frame);
        let leaves = if frame.is_before_start { Vec::new() } else { leaves(evaluator, frame) };
        View { scene, readings, leaves }
    }

    /// Whether a run ends here in a way that is not among these.
    fn is_new(&self, terms: &mut Terms, endings: &[Ending]) -> Term {
        let Scene { completes, waits, deadlocks, faults } = &self.scene;
        let rests =
            [(End::Completed, *completes), (End::Waiting, *waits), (End::Deadlock, *deadlocks)];
        let rests = rests.into_iter().map(|(end, when)| (end, None, when));
        let errors =
            faults.iter().filter(|it| it.is_error()).map(|it| (End::Error, Some(it), it.when));
        let mut ways = Vec::new();
        for (end, raised, when) in rests.chain(errors).filter(|(.., when)| *when != Term::FALSE) {
            let is_alike = |ending: &&Ending| {
                ending.end == end
                    && raised.zip(ending.fault.as_ref()).is_none_or(|(a, b)| is_met(a, b))
            };
            let known =
                Vec::from_iter(endings.iter().filter(is_alike).map(|it| self.shows(terms, it)));
            let is_known = terms.or(known);
            ways.push(terms.unless(when, is_known));
        }
        // What cannot be read here has already left the question open.
        let (is_new, is_refused) = (terms.or(ways), self.scene.raises(terms, |it| it.is_refusal));
        terms.unless(is_new, is_refused)
    }

    /// Whether the values and the states are those of the ending.
    fn shows(&self, terms: &mut Terms, ending: &Ending) -> Term {
        let mut all = vec![Term::truth(self.readings.len() == ending.readings.len())];
        for (reading, expected) in self.readings.iter().zip(&ending.readings) {
            match expected {
                Ok(value) => {
                    all.extend([reading.is_defined(terms), reading.value.is(terms, value)])
                }
                Err(fault) => all.push(reading.raises(terms, |it| is_met(it, fault))),
            }
        }
        for &(state, is_active) in &self.leaves {
            all.push(terms.equal(is_active, Term::truth(ending.states.contains(&state))));
        }
        terms.and(all)
    }

    /// Whether one of the endings has an error that could stand for others with other messages.
    fn may_confuse(&self, endings: &[Ending]) -> bool {
        let raised = self.readings.iter().flat_map(|it| &it.faults).chain(&self.scene.faults);
        let met = endings.iter().flat_map(|ending| {
            ending.readings.iter().filter_map(|it| it.as_ref().err()).chain(&ending.fault)
        });
        raised.filter(|it| it.is_paraphrased).any(|it| met.clone().any(|fault| is_met(it, fault)))
    }
}

fn is_met(raised: &Raised, fault: &Fault) -> bool {
    raised.fault == *fault || raised.is_paraphrased && raised.fault.kind == fault.kind
}
