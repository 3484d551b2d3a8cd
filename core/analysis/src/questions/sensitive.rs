//! `sensitive`: which final values depend on the schedule. Two runs that differ show it.

use assay_report::{Contrast, End, Extent, Schedule, Sensitivity, Value, Verdict, Witness};
use assay_runtime::ir::Op;
use assay_runtime::{Value as Reading, apply};

use super::Ending;
use super::vigil::Sighting;
use crate::evidence::{Basis, diagram, listed, replay, show};
use crate::walk::{Coverage, OneRun, Route, Walk};
use crate::{Ruling, Task};

/// The most features whose runs an answer shows.
const MOST_CONTRASTS: usize = 50;

/// The index of a value, or `None` for the active states.
type Feature = Option<usize>;

/// For each feature, the first run to end and the first to end otherwise.
struct Spread<'a> {
    task: Task<'a>,
    features: Vec<Feature>,
    /// The first ending, and each that was the first to differ from it in some feature.
    runs: Vec<(Ending, Route)>,
    /// By feature, the run that differs.
    others: Vec<Option<usize>>,
    defect: Option<Ruling>,
    /// Why some feature's last value is not known.
    doubt: Option<String>,
}

pub fn sensitive<'a>(task: Task<'a>, walk: &mut impl Walk<'a>) -> Ruling {
    Spread::new(task).map_or_else(Ruling::not_covered, |mut spread| {
        let coverage = spread.gather(walk);
        spread.rule(&coverage)
    })
}

/// Compares a run with those of the fixed policies only, so it can show a sensitivity and never rule one out.
pub fn sensitive_to_policy(task: Task, policy: Schedule) -> Ruling {
    let others = [Schedule::Declared, Schedule::Reverse].into_iter().filter(|it| *it != policy);
    Spread::new(task).map_or_else(Ruling::not_covered, |mut spread| {
        let coverage = spread.gather(&mut OneRun::under(task, policy));
        for other in others {
            spread.gather(&mut OneRun::under(task, other));
        }
        spread.rule(&coverage)
    })
}

impl<'a> Spread<'a> {
    fn new(task: Task<'a>) -> Result<Self, String> {
        let mut features = Vec::from_iter(task.features()?.into_iter().map(Some));
        let named = &task.question.options.features;
        if named.is_empty() || named.iter().any(|it| it == Sensitivity::STATES) {
            features.push(None);
        }
        let others = vec![None; features.len()];
        Ok(Spread { task, features, runs: Vec::new(), others, defect: None, doubt: None })
    }

    fn gather(&mut self, walk: &mut impl Walk<'a>) -> Coverage {
        let (mut found, mut sighting) = (Vec::<(Ending, _)>::new(), None);
        while let Some(rest) = walk.visit() {
            for (ending, turn) in Ending::all_at(&self.task, walk, rest) {
                if ending.is_bad() {
                    sighting.get_or_insert_with(|| Sighting::here(walk, turn));
                    continue;
                }
                let first = self.runs.first().map(|it| &it.0).or(found.first().map(|it| &it.0));
                let (index, mut is_new) = (self.runs.len() + found.len(), first.is_none());
                for (&feature, other) in self.features.iter().zip(&mut self.others) {
                    if self.doubt.is_none() {
                        self.doubt = doubt(&self.task, &ending, feature);
                    }
                    if other.is_none() && first.is_some_and(|it| differs(it, &ending, feature)) {
                        (*other, is_new) = (Some(index), true);
                    }
                }
                if is_new {
                    found.push((ending, walk.spot()));
                }
            }
        }
        let coverage = walk.finish();
        self.runs.extend(found.into_iter().map(|(ending, spot)| (ending, walk.route(&spot))));
        if self.defect.is_none() {
            self.defect = sighting.map(|it| it.rule(self.task, walk, None));
        }
        coverage
    }

    fn name(&self, feature: Feature) -> String {
        let values = &self.task.program().values;
        feature.map_or(Sensitivity::STATES, |index| &values[index].name).to_owned()
    }

    /// Replays a run, to see that it ends as the search believed.
    fn contrast(&self, run: usize, feature: Feature) -> Result<Contrast, String> {
        let (task, (ending, route)) = (self.task, &self.runs[run]);
        let mut replayed = replay(task, route, task.listed_steps())?;
        if replayed.ending(ending.end) != *ending {
            return Err("a run that differs replays to another outcome".to_owned());
        }
        let plain = |text| Value { text, ..Value::default() };
        let value = match feature {
            Some(index) => {
                show(task.program(), &task.program().values[index], &ending.readings[index])
                    .unwrap_or_else(|| plain("unset".to_owned()))
            }
            None if ending.end == End::Completed => plain("completed".to_owned()),
            None if ending.states.is_empty() => plain("waiting".to_owned()),
            None => plain(task.names.all(&ending.states).join(", ")),
        };
        Ok(Contrast { value, witness: replayed.into_witness() })
    }

    fn rule(mut self, coverage: &Coverage) -> Ruling {
        let differing = self.features.iter().zip(&self.others);
        let differing = Vec::from_iter(differing.filter_map(|(&it, &other)| Some((it, other?))));
        let sensitivity = |&(feature, other): &(Feature, usize)| {
            let runs = [self.contrast(0, feature)?, self.contrast(other, feature)?];
            let parts_at = parting(&runs[0].witness, &runs[1].witness);
            Ok(Sensitivity { feature: self.name(feature), runs, parts_at })
        };
        let shown = differing.iter().take(MOST_CONTRASTS).map(sensitivity);
        let shown = match shown.collect::<Result<Vec<_>, String>>() {
            Ok(shown) => shown,
            Err(reason) => return Ruling::not_covered(reason),
        };
        let (task, subject) = (self.task, self.task.subject());
        let basis = Basis { task, coverage };
        let mut ruling = match self.defect.take() {
            // The search went on past the defect, and may have been cut since.
            Some(mut defect) => {
                if !coverage.cuts.is_empty() {
                    defect.evidence.bounds = basis.bounds();
                    defect.add_ground("other features may be sensitive too");
                }
                defect
            }
            None if shown.is_empty() => self.unshown(&basis),
            None => {
                let names = Vec::from_iter(differing.iter().map(|&(it, _)| self.name(it)));
                let summary = format!("in {subject}, the schedule decides {}", listed(&names));
                Ruling::contrasted(&basis, summary, self.doubt.is_none())
            }
        };
        ruling.evidence.sensitivities = shown;
        ruling.evidence.diagram = ruling.evidence.diagram.or_else(|| diagram(&task));
        ruling
    }

    /// No two runs differ. That is a claim of absence, which needs a closed graph.
    fn unshown(&self, basis: &Basis) -> Ruling {
        let subject = self.task.subject();
        let (verdict, summary) = match (&self.doubt, self.task.question.options.features.as_slice())
        {
            (Some(doubt), _) => (Verdict::NotCovered, doubt.clone()),
            _ if basis.coverage.extent() != Extent::Proved => (
                Verdict::NotCovered,
                "no two runs were seen to differ, and not every run was made".to_owned(),
            ),
            _ if self.runs.is_empty() => {
                (Verdict::Vacuous(Extent::Proved), format!("no run of {subject} ever ends"))
            }
            (_, []) => (
                Verdict::Holds(Extent::Proved),
                format!("{subject} is not sensitive: every run that ends does so in the same way"),
            ),
            (_, named) => (
                Verdict::Holds(Extent::Proved),
                format!("in {subject}, the schedule has no say in {}", listed(named)),
            ),
        };
        Ruling::earned(basis, verdict, summary)
    }
}

/// Numbers are compared as the model compares them, so a rounded 2 is an exact one.
fn differs(one: &Ending, other: &Ending, feature: Feature) -> bool {
    let Some(index) = feature else {
        return (one.end, &one.states) != (other.end, &other.states);
    };
    match (&one.readings[index], &other.readings[index]) {
        (Ok(a), Ok(b)) => {
            a != b && apply(Op::Equal, &[a.clone(), b.clone()]).ok() != Some(Reading::Boolean(true))
        }
        _ => false,
    }
}

fn doubt(task: &Task, ending: &Ending, feature: Feature) -> Option<String> {
    let fault = ending.readings[feature?].as_ref().err()?;
    let name = &task.program().values[feature?].name;
    Some(format!("`{name}` cannot be read where a run ends: {}", fault.message))
}

fn parting(one: &Witness, other: &Witness) -> u32 {
    let pairs = [(&one.start, &other.start)].into_iter().chain(one.steps.iter().zip(&other.steps));
    pairs.take_while(|(a, b)| a == b).last().map_or(0, |(step, _)| step.number + 1)
}
