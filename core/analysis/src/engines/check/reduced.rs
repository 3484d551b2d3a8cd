//! Searches with partial-order reduction first, and again without it where that could say more.

use assay_report::End;
use assay_runtime::{Observed, Reduction, Slice};

use crate::walk::{BreadthFirst, Coverage, Walk};
use crate::{Ruling, Task};

/// A search for a shorter witness may visit this many states, and a few times the first search's.
const STATES_FOR_A_SHORTEST: u64 = 1 << 16;
const TIMES_THE_FIRST: u64 = 4;

/// `ask` may read of the states only what is `observed`.
pub fn reduced_first(
    task: Task,
    slice: Option<&Slice>,
    observed: Observed,
    ask: &dyn for<'w> Fn(Task<'w>, &mut BreadthFirst<'w>) -> Vec<Ruling>,
) -> Vec<Ruling> {
    let program = task.program();
    let is_exact = program.approximations.is_empty() && program.tools.is_empty();
    let system = slice.map_or(task.system, |slice| &slice.system);
    let may_reduce = is_exact && program.ending.is_some() && !task.question.options.no_reduction;
    let reduction = may_reduce.then(|| Reduction::new(system, observed));
    let search = |reduction, most_visits| -> (Vec<Ruling>, Coverage) {
        BreadthFirst::with_help(task, slice, reduction, |task, walk| {
            walk.give_up_after(most_visits);
            (ask(task, walk), walk.finish())
        })
    };

    let (reduced, coverage) = search(reduction.as_ref(), u32::MAX);
    let is_witnessed = |ruling: &Ruling| ruling.verdict().is_witnessed();
    let may_be_shorter = |ruling: &Ruling| {
        is_witnessed(ruling)
            && ruling.evidence.end != Some(End::Deadlock)
            && matches!(observed, Observed::Always(_))
    };
    let is_whole = !coverage.may_have_hidden_runs();
    if !coverage.is_reduced || coverage.is_late() || is_whole && !reduced.iter().any(may_be_shorter)
    {
        return reduced;
    }
    let for_a_shortest = STATES_FOR_A_SHORTEST + TIMES_THE_FIRST * coverage.stats.states;
    let most_visits = u32::try_from(for_a_shortest).ok().filter(|_| is_whole);
    let (plain, _) = search(None, most_visits.unwrap_or(u32::MAX));
    let better = |(reduced, plain): (Ruling, Ruling)| {
        let is_plain_better = match is_whole {
            true => {
                is_witnessed(&plain)
                    && (plain.verdict(), plain.evidence.end)
                        == (reduced.verdict(), reduced.evidence.end)
            }
            false => is_witnessed(&plain) || !is_witnessed(&reduced),
        };
        if is_plain_better { plain } else { reduced }
    };
    reduced.into_iter().zip(plain).map(better).collect()
}
