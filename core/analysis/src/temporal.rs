//! Properties of whole runs, judged on the graph of configurations.
//!
//! One `search` keeps the graph, and what each condition reads in each configuration. A pattern
//! runs its monitor over that (`product`), where `endless` finds the runs that go on for ever or
//! come to rest. Recovery and nested quantifiers ask what can be reached (`branching`).

mod atoms;
mod branching;
mod endless;
mod modality;
mod patterns;
mod picture;
mod product;
mod search;
mod suggestions;

use assay_report::{Verdict, Witness};
use assay_runtime::Slice;
use assay_runtime::ir::{Property, Temporal};

pub(crate) use self::atoms::atoms;
pub(crate) use self::modality::add_modality;
pub(crate) use self::picture::picture;
use self::search::Search;
use crate::evidence::{Basis, Run};
use crate::questions::{Vigil, conclude};
use crate::walk::{Coverage, Route};
use crate::{Ruling, Task};

/// One ruling for each of the task's properties, from one graph. It grows in rounds, so that a
/// witness near the start ends the search early.
pub(crate) fn holds<'a>(task: Task<'a>, slice: Option<&'a Slice>) -> Vec<Ruling> {
    let (invariants, others): (Vec<_>, Vec<_>) =
        task.properties.iter().copied().partition(|property| property.is_invariant());
    let mut vigil = Vigil::new(&invariants);
    let mut search = Search::new(task, slice, others.iter().flat_map(|it| it.formulas()));
    if others.iter().any(|it| it.pattern().is_some_and(|it| it.written.pattern.is_liveness())) {
        search.watch_every_move();
    }
    let mut rulings = vec![None; others.len()];
    while rulings.contains(&None) || !invariants.is_empty() && !vigil.is_over() {
        search.go_on(|walk, rest| {
            vigil.observe(walk, rest);
        });
        let defect = vigil.defect.as_ref().filter(|_| search.is_finished);
        search.defect = defect.map(|it| it.rule(task, &mut search.walk, None));
        for (ruling, property) in rulings.iter_mut().zip(&others).filter(|(it, _)| it.is_none()) {
            *ruling = settle(&search, property);
        }
        if search.is_finished {
            break;
        }
    }
    let mut of_invariants = match invariants.as_slice() {
        [] => Vec::new().into_iter(),
        properties => conclude(Task { properties, ..task }, &mut search.walk, &vigil).into_iter(),
    };
    let mut of_others = rulings.into_iter().flatten();
    let next =
        |it: &&Property| if it.is_invariant() { of_invariants.next() } else { of_others.next() };
    task.properties.iter().filter_map(next).collect()
}

/// `None` if the search must go on first.
fn settle(search: &Search, property: &Property) -> Option<Ruling> {
    match property.temporal.as_ref()? {
        Temporal::Pattern(pattern) if !pattern.is_recovery() => {
            patterns::settle(search, property, pattern)
        }
        _ if !search.is_finished => None,
        Temporal::Pattern(pattern) => Some(branching::recovery(search, property, pattern)),
        Temporal::Branching { formula, applies } => {
            Some(branching::from_the_start(search, property, formula, applies))
        }
    }
}

/// The verdict that a witness from elsewhere shows of a property that is no invariant.
pub(crate) fn confirm(task: Task, property: &Property, claimed: &Witness) -> Option<Verdict> {
    let Some(pattern) = property.pattern().filter(|it| !it.is_recovery()) else {
        // What cannot be reached from the end of a run shows only in the graph.
        let slice = task.system.sliced(&property.functions());
        let ruling = holds(Task { properties: &[property], ..task }, slice.as_ref()).pop()?;
        let witness = ruling.evidence.witness.as_ref()?;
        return (witness.schedule == claimed.schedule).then_some(ruling.verdict());
    };
    let first_repeated = claimed.loop_start.and_then(|index| claimed.steps.get(index as usize));
    let run = Run {
        route: claimed.schedule.parse::<Route>().ok()?,
        repeats_from: first_repeated.map(|step| step.number as usize),
    };
    let verdict = Ruling::shown_alone(task, property, pattern, &run).verdict();
    verdict.is_witnessed().then_some(verdict)
}

impl Search<'_> {
    /// A claim that rests on all that was searched. An error or a deadlock of the behaviour blocks it.
    fn earned(&self, coverage: &Coverage, verdict: Verdict, summary: String) -> Ruling {
        let earned = || Ruling::earned(&Basis { task: self.task, coverage }, verdict, summary);
        self.defect.clone().unwrap_or_else(earned)
    }

    /// For what only a closed graph can show.
    fn unclosed(&self, coverage: &Coverage) -> Ruling {
        let bounds = Basis { task: self.task, coverage }.bounds();
        let reason = match bounds.iter().find(|bound| bound.reached) {
            Some(bound) => {
                format!("it needs a complete search, and the {} bound was reached", bound.name)
            }
            None => "it needs a complete search, on exact states".to_owned(),
        };
        self.earned(coverage, Verdict::NotCovered, reason)
    }

    /// Where time can stand still, a claim that something never happens says nothing.
    fn unless_timelocked(&self, about: &str, ruling: Ruling) -> Ruling {
        let is_universal = ruling.verdict().extent().is_some();
        if !(is_universal && self.coverage.is_closed() && self.walk.has_timelock()) {
            return ruling;
        }
        let summary = format!(
            "{about} says nothing, since time stood still: a run can enter a cycle that it \
             cannot leave, where a timer or a signal never gets its turn (see `reach`)"
        );
        self.earned(&self.coverage, Verdict::Vacuous(self.coverage.extent()), summary)
    }
}
