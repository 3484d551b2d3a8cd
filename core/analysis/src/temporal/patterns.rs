//! What a pattern's product says of it: safety, cover and liveness.

use assay_report::temporal::{Fairness, Pattern, Role, Scope};
use assay_report::{Extent, Verdict};
use assay_runtime::ir::{Bearing, Monitored, Property};

use super::endless::Runs;
use super::product::{Aim, Product};
use super::search::Search;
use super::suggestions::suggestions;
use crate::Ruling;
use crate::evidence::{Basis, listed};
use crate::walk::Coverage;

/// A lasso in a smaller graph waits for that to close, when its suggestions can be put to the test.
const PATIENCE: u32 = 1 << 16;

/// `None` if the search must go on first.
pub fn settle(search: &Search, property: &Property, pattern: &Monitored) -> Option<Ruling> {
    let is_liveness = pattern.written.pattern.is_liveness();
    let mut ruling = judge(search, property, pattern, is_liveness)?;
    if is_liveness && ruling.verdict() != Verdict::NotCovered {
        let assumptions = pattern.fairness.iter().map(|it| it.assumption.clone());
        ruling.evidence.temporal.fairness = assumptions.collect();
        let assumed = assumed(pattern);
        if !pattern.fairness.is_empty() {
            ruling.evidence.summary += &format!(", under {assumed}");
        }
        let is_acyclic = || search.is_closed() && search.walk.graph().cycles(|_| true).is_empty();
        ruling.add_ground(&match (pattern.fairness.is_empty(), ruling.verdict()) {
            (true, Verdict::Holds(_)) if is_acyclic() => {
                "the graph has no cycle, so no fairness is needed".to_owned()
            }
            (true, _) => "no fairness is assumed".to_owned(),
            (false, Verdict::Holds(_)) => {
                format!("assuming {assumed}, which a run from any configuration can keep")
            }
            (false, _) => format!("assuming {assumed}"),
        });
    }
    Some(ruling)
}

/// Such as ``strong fairness to `state a` and weak fairness to `trigger t` ``.
fn assumed(pattern: &Monitored) -> String {
    let phrase = |&fairness: &Fairness| {
        let assumptions = pattern.fairness.iter().map(|it| &it.assumption);
        let members = assumptions.filter(|it| it.fairness == fairness);
        let members = Vec::from_iter(members.map(|it| format!("`{}`", it.fair)));
        (!members.is_empty()).then(|| format!("{fairness} fairness to {}", members.join(", ")))
    };
    Vec::from_iter(Fairness::ALL.iter().rev().filter_map(phrase)).join(" and ")
}

fn judge(
    search: &Search,
    property: &Property,
    pattern: &Monitored,
    is_liveness: bool,
) -> Option<Ruling> {
    let seeks_lasso = is_liveness && (search.is_finished || search.visited() >= PATIENCE);
    let product =
        Product::of(search, pattern, if seeks_lasso { Aim::BreachOrCycle } else { Aim::Breach });
    let basis = Basis { task: search.task, coverage: &search.coverage };
    if let Some(node) = product.sighting {
        // A shorter run may pass through what has not been visited yet.
        let is_shortest =
            search.is_finished || product.depth(node) as u64 <= search.coverage.stats.depth;
        return is_shortest
            .then(|| Ruling::shown(&basis, property, pattern, &product.run(node, &[])));
    }
    let is_in_debt = |node: u32| product.nodes[node as usize].monitor.is_in_debt(&pattern.written);
    if seeks_lasso
        && let Some(lasso) = Runs::new(search, Some(&product), &pattern.fairness).within(is_in_debt)
    {
        let mut ruling =
            Ruling::shown(&basis, property, pattern, &product.run(lasso.node, &lasso.cycle));
        ruling.evidence.temporal.suggestions = suggestions(search, pattern, &product, &lasso);
        return Some(ruling);
    }
    search.is_finished.then(|| unbreached(search, property, pattern, &product))
}

fn unbreached(
    search: &Search,
    property: &Property,
    pattern: &Monitored,
    product: &Product,
) -> Ruling {
    let mut coverage = match product.is_unknown {
        true => search.with_obstacle(&property.formulas()),
        false => search.coverage.clone(),
    };
    if let Some((cut, depth)) = product.cut {
        coverage.cut(cut, Some(depth));
    }
    let (about, extent) = (search.task.about(&property.name), coverage.extent());
    let is_decidable = coverage.is_closed() || pattern.is_safety();
    if product.is_unknown || coverage.unknown.is_some() || !is_decidable {
        return search.unclosed(&coverage);
    }
    let (verdict, summary) = match (vacuity(pattern, product.bearing), pattern.written.pattern) {
        (Some(why), _) if !coverage.is_closed() => {
            (Verdict::NotCovered, format!("in what was searched, {why}"))
        }
        (Some(why), _) => {
            return search.earned(
                &coverage,
                Verdict::Vacuous(extent),
                format!("{about} says nothing: {why}"),
            );
        }
        (None, Pattern::Cover) => (Verdict::Uncovered, format!("no run shows {about}")),
        (None, Pattern::Existence | Pattern::Response) => {
            return lively(search, &coverage, &about, pattern);
        }
        (None, _) => (Verdict::Holds(extent), format!("{about} {}", truth(extent))),
    };
    search.unless_timelocked(&about, search.earned(&coverage, verdict, summary))
}

/// No fair run violates it, which says nothing where there is no fair run.
fn lively(search: &Search, coverage: &Coverage, about: &str, pattern: &Monitored) -> Ruling {
    let Some(graph) = search.walk.closed_graph() else {
        return search.unclosed(coverage);
    };
    let can_be_fair = graph.can_reach(Runs::new(search, None, &pattern.fairness).fair_nodes());
    let Some(state) = can_be_fair.iter().position(|it| !it) else {
        let summary = format!("{about} {}", truth(Extent::Proved));
        return search.earned(coverage, Verdict::Holds(Extent::Proved), summary);
    };
    let names = search.task.names;
    let leaves = names.all(&names.leaves(search.walk.reader().load(state as u32)));
    let place = if leaves.is_empty() { "some configuration".to_owned() } else { listed(&leaves) };
    let summary = format!(
        "{about} says nothing: from {place} no run is fair, since time stands still (see `reach`)"
    );
    search.earned(coverage, Verdict::Vacuous(Extent::Proved), summary)
}

fn truth(extent: Extent) -> &'static str {
    match extent {
        Extent::Proved => "is true of every run",
        Extent::Bounded => "is true as far as the search went",
        Extent::Observed => "was true wherever it was tested",
    }
}

/// Why the pattern was never put to the test.
fn vacuity(pattern: &Monitored, bearing: Bearing) -> Option<String> {
    let [p, q, r] = [Role::P, Role::Q, Role::R].map(|role| pattern.written.phrase(role));
    Some(match (bearing, pattern.written.scope) {
        (Bearing::Judged, _) => return None,
        (Bearing::NoTrigger, Scope::Globally) => format!("it never happens that {p}"),
        (Bearing::NoTrigger, _) => format!("inside its scope, it never happens that {p}"),
        (_, Scope::Globally) => "no run starts".to_owned(),
        (_, Scope::Before) => format!("its scope never closes, as it never happens that {r}"),
        (_, Scope::After) => format!("its scope never opens, as it never happens that {q}"),
        (_, Scope::Between) => {
            format!("its scope is empty, as it never happens that {q} and only later {r}")
        }
        (_, Scope::AfterUntil) => {
            format!("its scope never opens, as it never happens that {q} unless {r}")
        }
    })
}
