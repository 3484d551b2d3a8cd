//! `holds`: a run to where the property is false, or else to an error or a deadlock.

use assay_report::Verdict;
use assay_runtime::ir::Property;
use assay_smt::{Evaluator, Frame, Term};

use super::proof::Prover;
use super::scene::{Judgement, Scene};
use super::search::{MISMATCH, Search, Stop, confirmed};
use crate::walk::{Coverage, Excursion};
use crate::{Ruling, Task, questions};

/// The first run of each kind.
#[derive(Default)]
struct Sightings {
    broken: Option<Excursion>,
    defect: Option<Excursion>,
    /// The property says something there, so it is not vacuous.
    applied: Option<Excursion>,
}

/// Of the task's one property. With none, of errors and deadlocks.
pub fn holds(task: Task) -> Ruling {
    let property = task.properties.first().copied();
    let clauses = property.iter().flat_map(|it| it.clauses.iter().flatten());
    let read = clauses.flat_map(|clause| clause.assumption.into_iter().chain([clause.test]));
    let assumptions = task.program().freedom.assumptions.iter().map(|it| it.test);
    let read = Vec::from_iter(read.chain(assumptions));
    let slice = task.system.sliced(&read);
    let system = task.system_of(slice.as_ref());
    let mut search = match Search::new(task, system, &read) {
        Ok(search) => search,
        Err(refusal) => return *refusal,
    };
    search.coverage.left_out = slice.iter().flat_map(|slice| slice.left_out.clone()).collect();
    let mut sightings = Sightings::default();
    let searched = sightings.seek(&mut search, property);
    let Sightings { broken, defect, applied } = sightings;
    let (against, has_applied) = (broken.or(defect), applied.is_some());
    let is_against = against.is_some();
    search.conclude(searched, Vec::from_iter(against.or(applied)), |mut tour| {
        let ruling = questions::holds(task, &mut tour).remove(0);
        match ruling.verdict() {
            Verdict::Vacuous(_) if has_applied => Ruling::not_covered(MISMATCH),
            _ => confirmed(ruling, is_against),
        }
    })
}

impl Sightings {
    fn seek(&mut self, search: &mut Search, property: Option<&Property>) -> Result<(), Stop> {
        search.admit()?;
        let mut prover = Prover::default();
        loop {
            let frame = search.frame();
            let (scene, [is_broken, is_defective, applies]) =
                self.sought(&mut search.encoding.evaluator, &frame, property);
            self.broken = search.find(is_broken)?;
            if self.broken.is_some() {
                return Ok(());
            }
            self.defect = search.find(is_defective)?.or(self.defect.take());
            self.applied = search.find(applies)?.or(self.applied.take());
            search.survey(&scene)?;
            let is_new = |evaluator: &mut Evaluator, frame: &Frame, coverage: &Coverage| {
                let (scene, sought) = self.sought(evaluator, frame, property);
                let is_hazardous = scene.is_hazardous(&mut evaluator.terms, coverage);
                evaluator.terms.or(sought.into_iter().chain([is_hazardous]))
            };
            let is_over = property.is_none() && self.defect.is_some();
            if is_over || prover.closes(search, is_new) || !search.deepen()? {
                return Ok(());
            }
        }
    }

    /// The condition for each kind of run, in order, and false for one that has been seen.
    fn sought(
        &self,
        evaluator: &mut Evaluator,
        frame: &Frame,
        property: Option<&Property>,
    ) -> (Scene, [Term; 3]) {
        let mut scene = Scene::of(evaluator, frame);
        let is_defective = scene.is_defective(&mut evaluator.terms);
        let Judgement { is_broken, applies } =
            property.map(|it| scene.judge(evaluator, frame, it)).unwrap_or_default();
        let unless =
            |seen: &Option<_>, condition| if seen.is_some() { Term::FALSE } else { condition };
        (scene, [is_broken, unless(&self.defect, is_defective), unless(&self.applied, applies)])
    }
}
