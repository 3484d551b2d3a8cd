//! What several engines' rulings on one question come to.

use std::cmp::Reverse;

use assay_report::{Extent, Outcome, Verdict};

use crate::Ruling;

/// The rulings are in plan order. One that another refutes is demoted in place.
pub(crate) fn compose(rulings: &mut [(&str, Ruling)]) -> Option<Ruling> {
    if let Some((engine, against)) =
        strongest(rulings).filter(|(_, it)| it.verdict().is_witnessed())
    {
        // The interpreter is normative, and it has replayed the witness.
        let reason = format!("it disagrees with `{engine}`, whose witness replays");
        for (_, ruling) in rulings.iter_mut().filter(|(_, it)| rules_out_any_witness(it)) {
            *ruling = Ruling::not_covered(&reason);
        }
        return Some(against);
    }
    let mut proofs =
        (rulings.iter()).filter(|(_, it)| it.verdict().extent() == Some(Extent::Proved));
    if let Some((first, proof)) = proofs.next()
        && let Some((second, _)) = proofs.find(|(_, other)| !agree(proof, other))
    {
        let reason = format!("`{first}` and `{second}` disagree, which is a fault in Assay");
        rulings.iter_mut().for_each(|(_, it)| *it = Ruling::not_covered(&reason));
    }
    let (_, mut best) = strongest(rulings)?;
    // One run that went well does not close a question that a wider search had to leave open.
    if best.verdict().extent() == Some(Extent::Observed) && best.evidence.reason.is_none() {
        best.evidence.reason = rulings.iter().find_map(|(_, it)| it.evidence.reason.clone());
    }
    Some(best)
}

/// A witness outranks every universal claim. Among equals, the earliest in the plan stands.
fn strongest<'e>(rulings: &[(&'e str, Ruling)]) -> Option<(&'e str, Ruling)> {
    let weight = |ruling: &Ruling| {
        let verdict = ruling.verdict();
        let witness = ruling.evidence.witness.as_ref().filter(|_| verdict.is_witnessed());
        (
            verdict.is_witnessed(),
            verdict.extent(),
            verdict != Verdict::NotCovered,
            ruling.evidence.stats.outcomes,
            ruling.evidence.sensitivities.len(),
            !ruling.evidence.clauses.is_empty(),
            ruling.is_exhaustive && ruling.evidence.stats.outcomes > 0,
            Reverse(witness.map(|witness| witness.length())),
        )
    };
    rulings.iter().min_by_key(|(_, it)| Reverse(weight(it))).cloned()
}

/// A search that stopped short does not contradict a witness that lies beyond it.
fn rules_out_any_witness(ruling: &Ruling) -> bool {
    let is_cut = ruling.evidence.bounds.iter().any(|bound| bound.reached);
    match ruling.verdict().extent() {
        Some(Extent::Proved) => true,
        Some(Extent::Bounded) => !is_cut,
        Some(Extent::Observed) | None => false,
    }
}

fn agree(one: &Ruling, other: &Ruling) -> bool {
    let is_same = |(a, b): (&Outcome, &Outcome)| {
        (a.end, &a.values, &a.states) == (b.end, &b.values, &b.states)
    };
    let (listed, count) = (&one.evidence.outcomes, one.evidence.stats.outcomes);
    // Two engines may list different parts of one large set.
    let is_partial = (listed.len() as u64) < count;
    one.verdict() == other.verdict()
        && count == other.evidence.stats.outcomes
        && (is_partial || listed.iter().zip(&other.evidence.outcomes).all(is_same))
}
