//! `outcomes`: every way in which a run can end.

use std::cmp::Reverse;

use assay_lowering::{Setup, lower};
use assay_report::{End, Extent, Finding, FindingCode, Outcome, Verdict, counted};
use assay_runtime::{Observed, Reduction, System};
use rustc_hash::FxHashMap;

use super::Ending;
use super::vigil::Sighting;
use crate::evidence::{Basis, diagram, listed, replay};
use crate::walk::{BreadthFirst, Coverage, Cut, Method, Turn, Walk};
use crate::{Ruling, Task};

/// There may be many outcomes, so each one's witness lists this many times fewer steps than others.
const BREVITY: usize = 5;

struct Tally<Spot> {
    /// With how many runs end so.
    endings: FxHashMap<Ending, u64>,
    /// The first few to be found, and the first few bad ones, each with the way to it.
    examples: Vec<(Ending, Spot, Option<Turn>)>,
    bad_examples: u32,
    first_bad: Option<Sighting<Spot>>,
}

pub fn outcomes<'a>(task: Task<'a>, walk: &mut impl Walk<'a>) -> Ruling {
    let tally = Tally::of(&task, walk);
    let mut coverage = walk.finish();
    let count = tally.endings.len();
    coverage.stats.outcomes = count as u64;
    let table = match tally.table(task, walk, &coverage) {
        Ok(table) => table,
        Err(reason) => return Ruling::not_covered(reason),
    };

    let extent = coverage.extent();
    let differing = tally.differences(&task);
    let summary = summary(&task, extent, count, table.len(), &differing);
    let verdict = match count {
        0 if extent != Extent::Proved => Verdict::NotCovered,
        _ => Verdict::Outcomes(extent),
    };
    let basis = Basis { task, coverage: &coverage };
    let mut ruling = Ruling::earned(&basis, verdict, summary);
    if let Some(sighting) = &tally.first_bad {
        let listing = ruling;
        ruling = sighting.rule(task, walk, None);
        ruling.evidence.summary += &format!("; in all, {}", listing.evidence.summary);
        ruling.evidence.standing += &format!("; {}", listing.evidence.standing);
        ruling.evidence.bounds = listing.evidence.bounds;
        ruling.evidence.stats = listing.evidence.stats;
        ruling.is_exhaustive = listing.is_exhaustive;
    } else {
        ruling.evidence.diagram = diagram(&task);
    }
    ruling.evidence.outcomes = table;
    ruling.evidence.findings = Vec::from_iter(dependence(task, &coverage, count, differing));
    ruling
}

impl<Spot> Tally<Spot> {
    fn of<'a>(task: &Task, walk: &mut impl Walk<'a, Spot = Spot>) -> Self {
        let mut tally = Tally {
            endings: FxHashMap::default(),
            examples: Vec::new(),
            bad_examples: 0,
            first_bad: None,
        };
        let each = Ending::bytes(task);
        while let Some(rest) = walk.visit() {
            for (ending, turn) in Ending::all_at(task, walk, rest) {
                tally.add(task, walk, ending, turn);
            }
            if tally.endings.len() as u64 * each > task.memory_bytes() {
                walk.cursor().coverage.cut(Cut::Memory, None);
                break;
            }
        }
        tally
    }

    fn add<'a>(
        &mut self,
        task: &Task,
        walk: &mut impl Walk<'a, Spot = Spot>,
        ending: Ending,
        turn: Option<Turn>,
    ) {
        if let Some(runs) = self.endings.get_mut(&ending) {
            *runs += walk.weight();
            return;
        }
        if ending.is_bad() {
            self.bad_examples += 1;
            (self.first_bad).get_or_insert_with(|| Sighting::here(walk, turn.clone()));
        }
        let room = task.budget.listed;
        if self.examples.len() < room as usize || ending.is_bad() && self.bad_examples <= room {
            self.examples.push((ending.clone(), walk.spot(), turn));
        }
        self.endings.insert(ending, walk.weight());
    }

    /// The worst first, and then in order of value, so that engines list one set alike.
    fn table<'a>(
        &self,
        task: Task,
        walk: &mut impl Walk<'a, Spot = Spot>,
        coverage: &Coverage,
    ) -> Result<Vec<Outcome>, String> {
        let mut examples: Vec<_> = self.examples.iter().collect();
        examples.sort_by_cached_key(|(ending, ..)| {
            let values: Vec<_> = ending.readings.iter().map(|it| it.as_ref().ok()).collect();
            let fault = ending.fault.as_ref().map(|it| (it.place, &it.message));
            (Reverse(ending.end), values, &ending.states, fault)
        });
        examples.truncate(task.budget.listed as usize);
        let is_counted =
            coverage.method == Method::Runs && !coverage.cuts.contains_key(&Cut::Cycle);
        let outcome = |(ending, spot, turn): &(Ending, Spot, Option<Turn>)| {
            let (route, inputs) = (walk.route(spot).then(turn.as_ref()), walk.inputs(spot));
            let task = Task { inputs: inputs.as_deref().unwrap_or(task.inputs), ..task };
            let mut replayed = replay(task, &route, task.listed_steps() / BREVITY)?;
            // An error with no move of its own is in the result of a run that completed.
            let end = if ending.end == End::Error { End::Completed } else { ending.end };
            if replayed.ending(end) != *ending {
                return Err("an outcome's witness replays to another outcome".to_owned());
            }
            Ok(Outcome {
                values: ending.values(&task),
                states: task.names.all(&ending.states),
                end: ending.end,
                error: ending.fault.as_ref().map(|fault| fault.message.clone()),
                runs: is_counted.then(|| self.endings[ending]),
                witness: replayed.into_witness(),
            })
        };
        examples.into_iter().map(outcome).collect()
    }

    /// The names of the values that are not the same in every outcome.
    fn differences(&self, task: &Task) -> Vec<String> {
        let Some((first, ..)) = self.examples.first() else {
            return Vec::new();
        };
        let differs = |index| {
            (self.endings.keys()).any(|it| it.readings.get(index) != first.readings.get(index))
        };
        let observables = task.program().values.iter().enumerate();
        (observables.filter(|&(index, _)| differs(index)))
            .map(|(_, observable)| observable.name.clone())
            .collect()
    }
}

fn summary(
    task: &Task,
    extent: Extent,
    count: usize,
    shown: usize,
    differing: &[String],
) -> String {
    let (subject, outcomes) = (task.subject(), counted(count, "outcome"));
    let mut summary = match (extent, count) {
        (Extent::Proved, 0) => format!("no run of {subject} ever ends"),
        (_, 0) => "no run ended within the bounds".to_owned(),
        (Extent::Proved, 1) => format!("{subject} always ends in the same way"),
        (Extent::Proved, _) => format!("{subject} has {outcomes}"),
        (Extent::Bounded, _) => format!("{subject} has {outcomes} within the bounds"),
        (Extent::Observed, _) => format!("{subject} has at least {outcomes}"),
    };
    if !differing.is_empty() {
        summary += &format!(", which differ in {}", listed(differing));
    }
    if shown < count {
        summary += &format!(" ({shown} listed; raise --listed for more)");
    }
    summary
}

fn dependence(
    task: Task,
    coverage: &Coverage,
    count: usize,
    differing: Vec<String>,
) -> Option<Finding> {
    if count < 2 {
        return None;
    }
    let written =
        coverage.is_exhaustive().then(|| count_as_written(task, coverage.is_reduced)).flatten();
    let (code, message) = match written.filter(|&written| written < count) {
        Some(written) => (
            FindingCode::StatementOrder,
            format!(
                "statements with no succession between them run in any order, and the order \
                 matters here: as written they give {}. Join them with `then`, or use \
                 --statements written",
                counted(written, "outcome"),
            ),
        ),
        None => (
            FindingCode::ScheduleDependent,
            "how it ends depends on the order of moves, or on a choice that the model leaves open"
                .to_owned(),
        ),
    };
    Some(Finding { code, message, elements: differing, location: None, witness: None })
}

/// The number of outcomes with statements in written order, if that is another program and a search can tell.
fn count_as_written(task: Task, is_reduced: bool) -> Option<usize> {
    let setup = Setup { statements_as_written: true, ..task.setup.clone() };
    let system = &System::new(lower(task.model, &setup).ok()?);
    let (written, unordered) = (system.program(), task.program());
    if written.start == unordered.start && written.rules == unordered.rules {
        return None;
    }
    let task = Task { system, ..task };
    let reduction = is_reduced.then(|| Reduction::new(system, Observed::AtRest));
    let (count, coverage) =
        BreadthFirst::with_help(task, None, reduction.as_ref(), |task, walk| {
            (Tally::of(&task, walk).endings.len(), walk.finish())
        });
    let is_known = coverage.shortfall().is_none() && coverage.unknown.is_none();
    (is_known && !coverage.may_have_hidden_runs()).then_some(count)
}
