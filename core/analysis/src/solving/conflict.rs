//! Why a problem has no solution: some demands that cannot all be met, with none to spare.

use assay_report::solving::Conflict;
use assay_smt::Term;

use super::encoding::Encoding;
use super::obstacle::Decided;
use super::problem::{Demand, Problem};

/// Fails if the problem may have a solution after all, where something is not known.
pub fn conflict(encoding: &mut Encoding, problem: &Problem) -> Decided<Conflict> {
    encoding.check_clear_of(problem.may_be_solved, &problem.unknowns())?;
    let demands = &problem.conditions;
    let allowed = Vec::from_iter(demands.iter().map(|it| it.may_be_true(encoding.terms())));
    // The rest may be met only where a tool gives what it never does.
    let (mut kept, mut minimal) =
        (Vec::from_iter(0..demands.len()), encoding.task.program().tools.is_empty());
    // The last goes first, so that what was written first is what stays.
    for candidate in (0..demands.len()).rev() {
        let rest = Vec::from_iter(kept.iter().copied().filter(|&it| it != candidate));
        if rest.len() == kept.len() {
            continue;
        }
        let truths = Vec::from_iter(rest.iter().map(|&it| allowed[it]));
        match core(encoding, &truths) {
            Ok(Some(core)) => {
                kept = rest.into_iter().filter(|&it| core.contains(&allowed[it])).collect()
            }
            Ok(None) => minimal &= rest.iter().all(|&it| demands[it].unknowns.is_empty()),
            Err(_) => {
                minimal = false;
                break;
            }
        }
    }
    encoding.check_widened(|widened| {
        let (demands, terms) = (Problem::new(widened).conditions, widened.terms());
        let truths = Vec::from_iter(kept.iter().map(|&it| demands[it].may_be_true(terms)));
        terms.and(truths)
    })?;
    let (task, demands) = (encoding.task, Demand::all(&encoding.task));
    Ok(Conflict {
        conditions: kept.into_iter().map(|it| demands[it].fact(&task)).collect(),
        minimal,
    })
}

/// `None` if the truths can all hold.
fn core(encoding: &mut Encoding, truths: &[Term]) -> Decided<Option<Vec<Term>>> {
    if encoding.is_possible(truths)? { Ok(None) } else { encoding.core(truths).map(Some) }
}
