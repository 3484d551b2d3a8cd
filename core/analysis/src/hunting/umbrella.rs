//! `hunt` and `prove` side by side: what their rulings come to together.

use assay_report::hunting::Hunting;
use assay_report::solving::Edge;
use assay_report::{FindingCode, Witness};

use crate::Ruling;

/// A bisected edge this near to an exact one, for its size, is the same edge.
const SAME_EDGE: f64 = 1e-6;

/// Gives the strongest ruling the simplest catch, the exact edges, and all else that a search saw.
pub fn gather(best: Ruling, rulings: &[(&str, Ruling)]) -> Ruling {
    let rulings = || rulings.iter().map(|(_, ruling)| ruling);
    let searches = rulings().filter(|it| it.evidence.hunting != Hunting::default());
    // Other engines' catches are individuals too, and that is all that they add.
    let has_searched =
        |Hunting { samples, census, .. }: &Hunting| samples.is_some() || census.is_some();
    let Some(search) = searches.min_by_key(|it| !has_searched(&it.evidence.hunting)) else {
        return best;
    };
    let length = |it: &Ruling| it.evidence.witness.as_ref().map(Witness::length);
    let is_as_good = search.verdict() == best.verdict() && length(search) <= length(&best);
    let mut gathered = match best.verdict().is_witnessed() && is_as_good {
        true => search.clone(),
        false => best.clone(),
    };
    let (evidence, seen) = (&mut gathered.evidence, &search.evidence);
    let individual = evidence.hunting.individual.take();
    evidence.hunting = Hunting { individual, ..seen.hunting.clone() };
    evidence.temporal = best.evidence.temporal.clone();
    if !seen.rows.is_empty() {
        (evidence.columns, evidence.rows) = (seen.columns.clone(), seen.rows.clone());
    }
    let missing = seen.findings.iter().filter(|it| it.code == FindingCode::MissingAssumption);
    evidence.findings.retain(|it| it.code != FindingCode::MissingAssumption);
    evidence.findings.extend(missing.cloned());

    let solved = rulings().find(|it| {
        it.evidence.hunting.samples.is_none() && it.evidence.solving != Default::default()
    });
    evidence.solving = solved.unwrap_or(&best).evidence.solving.clone();
    let exact = solved.map_or(&[][..], |it| &it.evidence.solving.edges);
    let edges = &mut evidence.solving.edges;
    *edges = exact.to_vec();
    let is_new = |edge: &&Edge| !exact.iter().any(|it| is_same(it, edge));
    edges.extend(seen.solving.edges.iter().filter(is_new).cloned());
    let input = |edge: &Edge| seen.hunting.domains.iter().position(|it| it.feature == edge.feature);
    let number = |edge: &Edge| edge.value.number.unwrap_or_default();
    edges.sort_by(|a, b| {
        (input(a), &a.constraint)
            .cmp(&(input(b), &b.constraint))
            .then(number(a).total_cmp(&number(b)))
    });
    gathered
}

fn is_same(one: &Edge, other: &Edge) -> bool {
    let numbers = one.value.number.zip(other.value.number);
    (&one.feature, &one.constraint) == (&other.feature, &other.constraint)
        && numbers.is_some_and(|(a, b)| (a - b).abs() <= SAME_EDGE * a.abs().max(SAME_EDGE))
}
