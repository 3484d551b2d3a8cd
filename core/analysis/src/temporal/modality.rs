//! Whether every run violates a safety property, or some run avoids that.

use assay_report::temporal::{Modality, Pattern};
use assay_report::{Verdict, Witness};
use assay_runtime::Slice;
use assay_runtime::ir::{Clause, Formula, Monitored, Property};

use super::endless::Runs;
use super::product::{Aim, Product};
use super::search::Search;
use crate::evidence::avoiding_run;
use crate::walk::Label;
use crate::{Ruling, Task};

/// The verdict is known by then, so a second search gives up after this many configurations.
const MOST_FOR_A_CONSTRAINT: u32 = 1 << 12;
const MOST_FOR_A_PATTERN: u32 = 1 << 18;

/// Adds it to the violations among the rulings, which are those of the task's properties.
pub fn add_modality<'a>(task: Task<'a>, slice: Option<&'a Slice>, rulings: &mut [Ruling]) {
    let is_violated =
        |ruling: &Ruling| ruling.verdict() == Verdict::Violated && ruling.evidence.end.is_none();
    let violations = task.properties.iter().zip(rulings).filter(|(_, ruling)| is_violated(ruling));
    let mut open = Vec::from_iter(violations.filter_map(|(property, ruling)| {
        let most = property.pattern().map_or(MOST_FOR_A_CONSTRAINT, |_| MOST_FOR_A_PATTERN);
        Some((*property, as_safety(property)?, most, ruling))
    }));
    // A second search would call an external tool for runs that the verdict does not need.
    if open.is_empty() || task.program().ending.is_none() || !task.program().tools.is_empty() {
        return;
    }
    let quiet = Task { progress: &|_| {}, ..task };
    let mut search = Search::new(quiet, slice, open.iter().flat_map(|(_, it, ..)| &it.conditions));
    while !open.is_empty() {
        search.go_on(|_, _| {});
        open.retain_mut(|(property, pattern, most, ruling)| {
            let is_cut = ruling.evidence.bounds.iter().any(|bound| bound.reached);
            let temporal = &mut ruling.evidence.temporal;
            match avoidance(&search, property, pattern) {
                Some(Some(contrast)) => {
                    (temporal.modality, temporal.contrast) =
                        (Some(Modality::Potential), Some(contrast.into()));
                }
                Some(None) => temporal.modality = (!is_cut).then_some(Modality::Guaranteed),
                None => return !search.is_finished && search.visited() < *most,
            }
            false
        });
    }
}

fn as_safety(property: &Property) -> Option<Monitored> {
    if property.temporal.is_some() {
        return property.pattern().filter(|it| it.is_safety()).cloned();
    }
    let is_false = |clause: &Clause| {
        let fails = Formula::Not(Formula::Test(clause.test).into());
        Formula::All(clause.assumption.map(Formula::Test).into_iter().chain([fails]).collect())
    };
    let broken = Formula::Any(property.clauses.iter().flatten().map(is_false).collect());
    Some(Monitored::globally(Pattern::Absence, String::new(), broken))
}

/// A whole run with no breach, or that there is none. `None` if the search so far cannot tell.
fn avoidance(search: &Search, property: &Property, pattern: &Monitored) -> Option<Option<Witness>> {
    let product = Product::of(search, pattern, Aim::Avoidance);
    let is_unbreached = |node: u32| !product.nodes[node as usize].monitor.is_breached();
    if let Some(run) = Runs::new(search, Some(&product), &[]).within(is_unbreached) {
        return avoiding_run(search.task, property, pattern, &product.run(run.node, &run.cycle))
            .map(Some);
    }
    // A run that is cut, that ends in an error, or in which time stands still, reaches no breach.
    let graph = &product.graph;
    let is_whole = search.coverage.is_closed()
        && search.walk.initial_states().end <= search.visited()
        && !search.has_failed_start
        && !product.is_unknown
        && product.cut.is_none()
        && (0..graph.count()).all(|node| !graph.label(node).has(Label::LOST))
        && graph.cycles(|_| true).sealed().next().is_none();
    is_whole.then_some(None)
}
