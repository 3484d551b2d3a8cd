//! `sensitive`: two copies of the program share their inputs, and the solver tries to part them.

use assay_report::Sensitivity;
use assay_runtime::Value;
use assay_smt::{Evaluator, Model, Symbolic, Term, Terms, Unrolling};

use super::scene::{Scene, leave_unknown, leaves};
use super::search::{Search, Stop, confirmed};
use crate::walk::Excursion;
use crate::{Ruling, Task, questions};

/// What is compared: these of the program's values and, if it says so, how and where a run rests.
struct Features {
    values: Vec<usize>,
    has_states: bool,
}

/// A frame at which a run can end well.
struct End {
    frame: usize,
    is_here: Term,
    /// For each feature, whether it can be read, and the values that make it up.
    features: Vec<(Term, Vec<Symbolic>)>,
}

#[derive(Default)]
struct Spread {
    /// Those of each copy.
    ends: [Vec<End>; 2],
    /// Each feature that has been seen to differ.
    parted: Vec<usize>,
    /// The pairs of runs that show it, all with the same inputs.
    pairs: Vec<Excursion>,
    /// Any run that ends well.
    example: Option<Excursion>,
    defect: Option<Excursion>,
}

pub fn sensitive(task: Task) -> Ruling {
    let named = &task.question.options.features;
    let has_states = named.is_empty() || named.iter().any(|it| it == Sensitivity::STATES);
    let features = match task.features() {
        Ok(values) => Features { values, has_states },
        Err(reason) => return Ruling::not_covered(reason),
    };
    let read = Vec::from_iter(task.program().values.iter().map(|it| it.read));
    let mut search = match Search::new(task, task.system, &read) {
        Ok(search) => search,
        Err(refusal) => return *refusal,
    };
    let mut spread = Spread::default();
    let searched = spread.seek(&mut search, &features);
    let Spread { pairs, example, defect, .. } = spread;
    let is_against = defect.is_some() || !pairs.is_empty();
    let inputs = pairs.first().map_or(task.inputs.to_vec(), |run| run.inputs.clone());
    let excursions = match defect {
        // Runs with other inputs would differ for no fault of the schedule.
        Some(defect) if pairs.is_empty() || defect.inputs != inputs => vec![defect],
        None if pairs.is_empty() => Vec::from_iter(example),
        defect => pairs.into_iter().chain(defect).collect(),
    };
    let task = Task { inputs: &inputs, ..task };
    search.conclude(searched, excursions, |mut tour| {
        confirmed(questions::sensitive(task, &mut tour), is_against)
    })
}

impl Spread {
    fn seek(&mut self, search: &mut Search, features: &Features) -> Result<(), Stop> {
        search.insist()?;
        let encoding = &mut search.encoding;
        let mut twin =
            Unrolling::new(&mut encoding.evaluator, &encoding.before, encoding.is_admitted);
        let count = features.values.len() + usize::from(features.has_states);
        loop {
            let (scene, end) = features.at(&mut search.encoding.evaluator, &search.unrolling);
            search.survey(&scene)?;
            if self.defect.is_none() {
                let is_defective = scene.is_defective(&mut search.encoding.evaluator.terms);
                self.defect = search.find(is_defective)?;
            }
            if search.is_possible(&[end.is_here])? {
                if self.example.is_none() {
                    self.example = search.find(end.is_here)?;
                }
                while twin.frames().len() <= end.frame {
                    if !twin.deepen(&mut search.encoding.evaluator, &mut search.session)? {
                        return Err(search.mismatch(false));
                    }
                }
                self.ends[0].push(end);
                self.ends[1].push(features.at(&mut search.encoding.evaluator, &twin).1);
                self.part(search, &twin, count)?;
            }
            if !search.deepen()? {
                return Ok(());
            }
        }
    }

    /// Looks for a run that ends at the last frame, and one no longer that ends otherwise.
    fn part(&mut self, search: &mut Search, twin: &Unrolling, count: usize) -> Result<(), Stop> {
        for feature in (0..count).filter(|it| !self.parted.contains(it)).collect::<Vec<_>>() {
            let (evaluator, ours) =
                (&mut search.encoding.evaluator, &self.ends[0][self.ends[0].len() - 1]);
            let ways =
                Vec::from_iter(self.ends[1].iter().map(|it| ours.differs(evaluator, it, feature)));
            let differs = evaluator.terms.or(ways.iter().copied());
            let shared = self.pairs.first().map_or(&[][..], |run| &run.inputs);
            let is_shared = has_values(&mut evaluator.terms, &search.encoding.inputs, shared);
            let wanted = [search.unrolling.terms(), twin.terms(), ways.clone()].concat();
            let found = search.session.find(&evaluator.terms, &[differs, is_shared], &wanted)?;
            match found {
                Some(model) => {
                    let pair = self.pair(search, twin, &model, &ways)?;
                    self.pairs.extend(pair);
                    self.parted.push(feature);
                }
                None if is_shared != Term::TRUE && search.is_possible(&[differs])? => {
                    search.give_up("other inputs make other features sensitive".to_owned());
                }
                None => {}
            }
        }
        Ok(())
    }

    fn pair(
        &self,
        search: &Search,
        twin: &Unrolling,
        model: &Model,
        ways: &[Term],
    ) -> Result<[Excursion; 2], Stop> {
        let theirs = ways.iter().position(|&way| model.truth(way));
        let theirs = &self.ends[1][theirs.ok_or_else(|| search.mismatch(false))?];
        let last = search.unrolling.frames().len() - 1;
        Ok([
            search.retrace(model, twin, theirs.frame)?,
            search.retrace(model, &search.unrolling, last)?,
        ])
    }
}

impl Features {
    /// At the last frame. A feature that cannot be read there leaves the question open.
    fn at(&self, evaluator: &mut Evaluator, unrolling: &Unrolling) -> (Scene, End) {
        let frame = unrolling.last();
        let mut scene = Scene::of(evaluator, frame);
        let readings = scene.readings(evaluator, frame);
        let leaves = leaves(evaluator, frame).into_iter().map(|(_, is_active)| is_active);
        let (terms, first) = (&mut evaluator.terms, scene.faults.len());
        let rests = terms.or([scene.completes, scene.waits]);
        let mut features = Vec::new();
        for reading in self.values.iter().filter_map(|&index| readings.get(index)) {
            scene.meet(terms, rests, &reading.faults, |_| true);
            features.push((reading.is_defined(terms), vec![reading.value.clone()]));
        }
        scene.faults[first..].iter_mut().for_each(|it| leave_unknown(&mut it.fault.kind));
        if self.has_states {
            let truths = [scene.completes].into_iter().chain(leaves);
            features.push((Term::TRUE, truths.map(|it| Symbolic::boolean(terms, it)).collect()));
        }
        let is_here = terms.and([frame.is_reached, rests]);
        (scene, End { frame: unrolling.frames().len() - 1, is_here, features })
    }
}

impl End {
    fn differs(&self, evaluator: &mut Evaluator, other: &End, feature: usize) -> Term {
        let [(one, ours), (two, theirs)] = [self, other].map(|end| &end.features[feature]);
        let same = Vec::from_iter(ours.iter().zip(theirs).map(|(a, b)| evaluator.equal(a, b)));
        let terms = &mut evaluator.terms;
        let (are_read, is_same) =
            (terms.and([self.is_here, other.is_here, *one, *two]), terms.and(same));
        terms.unless(are_read, is_same)
    }
}

fn has_values(terms: &mut Terms, inputs: &[Symbolic], values: &[Value]) -> Term {
    let all =
        Vec::from_iter(inputs.iter().zip(values).map(|(input, value)| input.is(terms, value)));
    terms.and(all)
}
