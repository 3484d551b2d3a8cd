//! Searches with partial-order reduction first, and again without it where that could say more.

use assay_report::End;
use assay_runtime::{Observed, Reduction, Slice};

use crate::walk::{BreadthFirst, Coverage, Method, Walk};
use crate::{Ruling, Task};

/// A search for a shorter witness may visit this many states, and a few times the first search's.
const STATES_FOR_A_SHORTEST: u64 = 1 << 16;
const TIMES_THE_FIRST: u64 = 4;

const STATES_NEAR_THE_START: u32 = 256;

/// `ask` may read of the states only what is `observed`.
pub fn reduced_first(
    task: Task,
    slice: Option<&Slice>,
    observed: Observed,
    ask: &dyn for<'w> Fn(Task<'w>, &mut BreadthFirst<'w>) -> Vec<Ruling>,
) -> Vec<Ruling> {
    let program = task.program();
    let is_exact = Method::States.is_exact_on(program);
    let system = task.system_of(slice);
    let may_reduce = is_exact && program.ending.is_some() && !task.question.options.no_reduction;
    let reduction = may_reduce.then(|| Reduction::new(system, observed));
    let search = |reduction, most_visits| -> (Vec<Ruling>, Coverage) {
        BreadthFirst::with_help(task, slice, reduction, |task, walk| {
            walk.give_up_after(most_visits);
            (ask(task, walk), walk.finish())
        })
    };

    let is_witnessed = |ruling: &Ruling| ruling.verdict().is_witnessed();
    let is_invariant = matches!(observed, Observed::Always(_));
    // Reduction may put off for long what is near the start, and a deadline leaves no second chance.
    let has_deadline = task.budget.timeout_ms.is_some();
    let near =
        (may_reduce && is_invariant && has_deadline).then(|| search(None, STATES_NEAR_THE_START).0);
    if let Some(near) = &near
        && near.iter().all(|it| is_witnessed(it) && it.evidence.end.is_none())
    {
        return near.clone();
    }

    let (reduced, coverage) = search(reduction.as_ref(), u32::MAX);
    if coverage.is_late() {
        return prefer(near.unwrap_or_default(), reduced, |near, reduced| {
            is_witnessed(near) && !is_witnessed(reduced)
        });
    }
    if coverage.may_have_hidden_runs() {
        let (plain, _) = search(None, u32::MAX);
        return prefer(plain, reduced, |plain, reduced| {
            is_witnessed(plain) || !is_witnessed(reduced)
        });
    }
    let may_be_shorter = |it: &Ruling| is_witnessed(it) && it.evidence.end != Some(End::Deadlock);
    if !(coverage.is_reduced && is_invariant && reduced.iter().any(may_be_shorter)) {
        return reduced;
    }
    let most_visits = STATES_FOR_A_SHORTEST + TIMES_THE_FIRST * coverage.stats.states;
    let (plain, _) = search(None, most_visits.try_into().unwrap_or(u32::MAX));
    let kind = |ruling: &Ruling| (ruling.verdict(), ruling.evidence.end);
    prefer(plain, reduced, |plain, reduced| is_witnessed(plain) && kind(plain) == kind(reduced))
}

/// Each reduced ruling, unless there is a plain one that is better.
fn prefer(
    plain: Vec<Ruling>,
    mut reduced: Vec<Ruling>,
    is_better: impl Fn(&Ruling, &Ruling) -> bool,
) -> Vec<Ruling> {
    for (plain, reduced) in plain.into_iter().zip(&mut reduced) {
        if is_better(&plain, reduced) {
            *reduced = plain;
        }
    }
    reduced
}
