//! Questions about a structure's constraints, put to a solver.
//!
//! An `encoding` gives the free inputs their symbols, and a `contract` is a property over those.
//! The solver only proposes values: each is confirmed by the interpreter before anything rests on it.

mod alone;
mod conflict;
mod consistency;
mod contract;
mod edges;
mod encoding;
mod entailment;
mod fractions;
mod mixes;
mod obstacle;
mod optimum;
mod problem;
mod proof;
mod ranking;
mod solution;
mod trial;
mod why;

use assay_report::{Bound, Conclusion, Verdict, counted};
use assay_runtime::ir::Program;

pub(crate) use self::consistency::consistency;
pub(crate) use self::entailment::{contract_tree, refine};
pub(crate) use self::proof::prove;
pub(crate) use self::solution::solve;
use crate::evidence::Basis;
use crate::walk::{Coverage, Method};
use crate::{Ruling, Task};

/// Both engines read one state, so they take only a subject that has no other.
pub(crate) fn check_is_structure(program: &Program) -> Result<(), String> {
    match program.ending.is_none() && program.start.is_empty() {
        true => Ok(()),
        false => Err("the subject has behaviour".to_owned()),
    }
}

/// What a universal claim rests on, beside the question's own freedom.
struct Effort {
    phrase: String,
    is_rounded: bool,
}

impl Effort {
    fn of_queries(count: u64, is_rounded: bool) -> Self {
        let phrase = match count {
            0 => "it folds to a constant".to_owned(),
            _ => counted(count, "solver call"),
        };
        Effort { phrase, is_rounded }
    }

    fn of_trials(count: usize, is_rounded: bool) -> Self {
        Effort {
            phrase: format!("every mix tried, in {}", counted(count, "evaluation")),
            is_rounded,
        }
    }
}

/// A claim about every value of the free inputs. `remarks` join its standing.
fn proved(
    task: Task,
    verdict: Verdict,
    summary: String,
    effort: Effort,
    remarks: Vec<String>,
) -> Ruling {
    let program = task.program();
    if let Some(least_size) = program.freedom.least_sizes.first() {
        return Ruling::not_covered(format!("{least_size}, so other sizes are not covered"));
    }
    let mut coverage = Coverage::new(Method::Runs, program);
    coverage.is_rounded = effort.is_rounded;
    let mut parts = vec![effort.phrase];
    parts.extend(Basis { task, coverage: &coverage }.assumptions(&coverage));
    if program.unexecuted.is_some() {
        parts.push("its behaviour was not run, and changes nothing that is read".to_owned());
    }
    parts.extend(remarks);
    let scope = if program.freedom.inputs.is_empty() { "" } else { " over inputs" };
    let standing = format!("{} (proved{scope}: {})", verdict.claim(), parts.join("; "));
    let bounds = vec![solver_bound(&task, false)];
    Ruling::claimed(verdict, Conclusion { summary, standing, bounds, ..Conclusion::default() })
}

fn solver_bound(task: &Task, reached: bool) -> Bound {
    let limit = Some(task.budget.solver_timeout_ms.into());
    Bound { name: "solver-timeout".to_owned(), limit, reached }
}
