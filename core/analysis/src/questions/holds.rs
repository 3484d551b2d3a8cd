//! `holds`: whether each property is true at every observation.

use assay_report::{Extent, Verdict};

use super::vigil::{Vigil, Watch};
use crate::evidence::Basis;
use crate::walk::{Coverage, Cut, Walk};
use crate::{Ruling, Task};

/// One ruling for each of the task's properties. With none, one about errors and deadlocks.
pub fn holds<'a>(task: Task<'a>, walk: &mut impl Walk<'a>) -> Vec<Ruling> {
    let mut vigil = Vigil::new(task.properties);
    while !vigil.is_over()
        && let Some(rest) = walk.visit()
    {
        vigil.observe(walk, rest);
    }
    conclude(task, walk, &vigil)
}

/// The rulings, once the vigil is over or the walk has ended.
pub fn conclude<'a, W: Walk<'a>>(
    task: Task<'a>,
    walk: &mut W,
    vigil: &Vigil<W::Spot>,
) -> Vec<Ruling> {
    let defect = (vigil.defect.as_ref()).map(|it| it.rule(task, walk, None));
    if task.properties.is_empty() {
        return vec![defect.unwrap_or_else(|| nothing_to_judge(task, &walk.finish()))];
    }
    let is_timelocked =
        !vigil.is_over() && walk.cursor().coverage.is_closed() && walk.is_timelocked();
    let coverage = walk.finish();
    let rule = |watch: &Watch<_>| match (&watch.sighting, &defect) {
        (Some(sighting), _) => sighting.rule(task, walk, Some(watch.property)),
        (None, Some(defect)) => defect.clone(),
        (None, None) => unrefuted(task, &coverage, watch, is_timelocked),
    };
    vigil.watches.iter().map(rule).collect()
}

pub fn nothing_to_judge(task: Task, coverage: &Coverage) -> Ruling {
    let reason = "it has no property to judge; name one with --property".to_owned();
    Ruling::earned(&Basis { task, coverage }, Verdict::NotCovered, reason)
}

/// The ruling on a property that was false nowhere on the walk.
pub fn unrefuted<Spot>(
    task: Task,
    coverage: &Coverage,
    watch: &Watch<Spot>,
    is_timelocked: bool,
) -> Ruling {
    let mut coverage = coverage.clone();
    if let Some(fault) = &watch.unknown
        && !coverage.cuts.contains_key(&Cut::Time)
    {
        coverage.stop_at(fault, None);
    }
    let (property, extent) = (watch.property, coverage.extent());
    let about = task.about(&property.name);
    let never_applies = "its assumptions are never true";
    let (verdict, summary) = if watch.unknown.is_some() || coverage.unknown.is_some() {
        (Verdict::NotCovered, String::new())
    } else if !watch.has_applied && !coverage.is_closed() {
        (Verdict::NotCovered, format!("in what was searched, {never_applies}"))
    } else if !watch.has_applied {
        (Verdict::Vacuous(extent), format!("{about} says nothing: {never_applies}"))
    } else if is_timelocked {
        let summary = format!(
            "{about} is never false, but time stood still: a run can enter a cycle that it \
             cannot leave, where a timer or a signal never gets its turn (see `reach`)"
        );
        (Verdict::Vacuous(extent), summary)
    } else {
        (Verdict::Holds(extent), format!("{about} {}", truth(&task, extent)))
    };
    let coverage = &coverage;
    Ruling::earned(&Basis { task, coverage }, verdict, summary)
}

fn truth(task: &Task, extent: Extent) -> &'static str {
    match extent {
        _ if task.program().ending.is_none() => "is true",

        Extent::Proved => "is always true",
        Extent::Bounded => "is true as far as the search went",
        Extent::Observed => "was true wherever it was tested",
    }
}
