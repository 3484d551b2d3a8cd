//! One job's share of `explore`: it counts a stretch of runs, and notes what it sees first.

use assay_report::{Budget, QuestionKind};
use assay_runtime::ir::Limit;
use rustc_hash::FxHashMap;

use super::Ending;
use super::vigil::Vigil;
use crate::Task;
use crate::split::{Digest, Sight, Stretch};
use crate::walk::{Course, Cut, EveryRun, Landmark, Walk};

/// The most stretches into which a job cuts what it leaves.
const MOST_STRETCHES: usize = 32;

/// Below this depth, finding a prefix again would cost more than sharing the work saves.
const DEEPEST: u64 = 4096;

/// Of one job's landmarks.
const MOST_BYTES: u64 = 8 << 20;

pub fn digest(task: Task, stretch: &Stretch, slice: u32) -> Digest {
    let task = Task { budget: Budget { runs: u32::MAX, states: u32::MAX, ..task.budget }, ..task };
    let course = Course { from: Some(stretch.from.clone()), ..Course::default() };
    let mut walk = EveryRun::along(task, course);
    let mut vigil = Vigil::new(task.properties);
    let mut sights: Vec<Sight> = Vec::new();
    let mut known: FxHashMap<Vec<Ending>, usize> = FxHashMap::default();
    let (until, slice) = (stretch.until.as_deref(), u64::from(slice));
    let (mut learned, mut bytes, mut is_irregular) = (0, 0, (task.is_late)());
    loop {
        let before = walk.count();
        let is_over = before.visits.max(before.runs) >= slice
            || until.is_some_and(|until| walk.is_before(until));
        let Some(rest) = (!is_over && !is_irregular).then(|| walk.visit()).flatten() else {
            break;
        };
        let mut endings = Vec::new();
        if task.question.kind == QuestionKind::Holds {
            vigil.observe(&mut walk, rest);
        } else {
            endings.extend(Ending::all_at(&task, &mut walk, rest).into_iter().map(|it| it.0));
        }
        if let Some(&index) = (!endings.is_empty()).then(|| known.get(&endings)).flatten() {
            sights[index].landmark.weight += 1;
            endings.clear();
        }
        let judgements = || {
            let watches = vigil.watches.iter();
            (watches.flat_map(|it| [it.has_applied, it.sighting.is_some(), it.unknown.is_some()]))
                .chain([vigil.defect.is_some()])
        };
        let coverage = &walk.cursor().coverage;
        let now = coverage.cuts.len() + judgements().filter(|&it| it).count();
        is_irregular = coverage.unknown.is_some() || before.depth > DEEPEST || bytes > MOST_BYTES;
        if now == learned && endings.is_empty() {
            continue;
        }
        is_irregular |= !coverage.cuts.keys().all(is_local)
            || vigil.watches.iter().any(|it| it.unknown.is_some())
            || vigil.is_over();
        let news = (now != learned)
            .then(|| format!("{:?}", (coverage.cuts.keys(), Vec::from_iter(judgements()))));
        let name = (!endings.is_empty()).then(|| format!("{endings:?}"));
        let landmark = Landmark { prefix: walk.prefix(), before, weight: name.is_some().into() };
        let size = 4 * landmark.prefix.len() + name.as_ref().map_or(0, String::len);
        let size = size as u64 + endings.len() as u64 * Ending::bytes(&task);
        known.insert(endings, sights.len());
        sights.push(Sight { landmark, endings: name, news, bytes: size });
        (learned, bytes) = (now, bytes + size);
    }
    (task.progress)(walk.cursor().coverage.stats);
    if is_irregular || !walk.cursor().coverage.cuts.keys().all(is_local) {
        return Digest { is_irregular: true, ..Digest::default() };
    }
    Digest {
        count: walk.count(),
        sights,
        traces: walk.traces(),
        refuted: vigil.watches.iter().map(|it| it.sighting.is_some()).collect(),
        rest: walk.remainder(until, MOST_STRETCHES),
        is_irregular,
    }
}

/// Whether the cut ends one branch, and has no bearing on any other.
fn is_local(cut: &Cut) -> bool {
    matches!(
        cut,
        Cut::Cycle | Cut::Depth | Cut::Move(Limit::Queue | Limit::Horizon | Limit::Performances)
    )
}
