//! `solve`: values that make the constraints true, the best of them, or the conflict.

use assay_report::solving::{Configurations, Conflict, Optimum};
use assay_report::{Verdict, counted};
use assay_runtime::Value;
use assay_runtime::ir::{Input, RefusalKind};

use super::conflict::conflict;
use super::encoding::Encoding;
use super::fractions::plainest;
use super::mixes::configurations;
use super::obstacle::{Decided, Obstacle};
use super::problem::{Demand, Problem, is_solution};
use super::ranking::best;
use super::trial::try_every_mix;
use super::{Effort, proved};
use crate::evidence::listed;
use crate::{Ruling, Task};

pub enum Found {
    Conflict(Conflict),
    Solution(Vec<Value>, Option<Configurations>),
    /// The best solution that was confirmed, even where no optimum was.
    Best(Vec<Value>, Decided<Vec<Optimum>>),
}

pub fn solve(task: Task) -> Ruling {
    let encoding = &mut Encoding::new(task);
    let found = search(encoding).map(|found| (found, encoding.effort()));
    let is_settled = match &found {
        Ok((Found::Solution(_, Some(it)), _)) => {
            it.complete || it.mixes.len() == task.budget.listed as usize
        }
        Ok((Found::Best(_, Err(_)), _)) | Err(_) => false,
        Ok(_) => true,
    };
    let tried = (!is_settled).then(|| try_every_mix(task)).flatten().filter(Result::is_ok);
    let ruling = tried.unwrap_or(found).and_then(|(found, effort)| rule(task, found, effort));
    ruling.unwrap_or_else(|obstacle| obstacle.ruling(&task))
}

fn search(encoding: &mut Encoding) -> Decided<Found> {
    let (task, problem) = (encoding.task, Problem::new(encoding));
    let freedom = &task.program().freedom;
    let mut interpreter = task.interpreter(task.system);
    let mut confirm = |it: &[Value]| is_solution(&task, &mut interpreter, it).then(|| it.to_vec());
    let values = match confirm(&Vec::from_iter(freedom.inputs.iter().map(Input::usual))) {
        None => encoding.find(&[problem.is_solved], |it| plainest(it, &mut confirm))?,
        usual => usual,
    };
    Ok(match values {
        None => Found::Conflict(conflict(encoding, &problem)?),
        Some(values) if freedom.objectives.is_empty() => {
            Found::Solution(values, configurations(encoding, &problem))
        }
        Some(values) => best(encoding, &problem, values),
    })
}

fn rule(task: Task, found: Found, effort: Effort) -> Decided<Ruling> {
    match found {
        Found::Conflict(conflict) => Ok(unsatisfiable(task, conflict, effort)),
        Found::Solution(values, mixes) => {
            let remarks = left_out(task)?;
            if Demand::all(&task).is_empty() {
                return Err(Obstacle::Other(
                    "it has no constraint; name one with --property".to_owned(),
                ));
            }
            let mut ruling = Ruling::satisfied(Task { inputs: &values, ..task }, remarks);
            ruling.evidence.summary.extend(mixes.iter().map(|mixes| format!(", with {mixes}")));
            ruling.evidence.solving.configurations = mixes;
            Ok(ruling)
        }
        Found::Best(values, optima) => {
            let remarks = left_out(task)?;
            let mut ruling = match optima {
                Ok(optima) => optimal(task, optima, effort, remarks),
                Err(obstacle) => obstacle.ruling(&task),
            };
            let solution = Ruling::satisfied(Task { inputs: &values, ..task }, Vec::new()).evidence;
            (ruling.evidence.witness, ruling.evidence.values) = (solution.witness, solution.values);
            Ok(ruling)
        }
    }
}

/// What a standing says of the properties in prose. Any other that was not lowered rules out a solution.
fn left_out(task: Task) -> Decided<Vec<String>> {
    let mut in_prose = Vec::new();
    for property in &task.program().properties {
        match &property.clauses {
            Ok(_) => {}
            Err(it) if it.kind == RefusalKind::NotPerformed => in_prose.push(property.name.clone()),
            Err(it) => {
                let reason =
                    format!("`{}` cannot be judged: {}", property.name, it.problem.message);
                return Err(Obstacle::Other(reason));
            }
        }
    }
    let remark =
        (!in_prose.is_empty()).then(|| format!("leaving out {}, in prose", listed(&in_prose)));
    Ok(remark.into_iter().collect())
}

fn unsatisfiable(task: Task, conflict: Conflict, effort: Effort) -> Ruling {
    let cause = match conflict.conditions.as_slice() {
        [only] => format!("`{}` is never true", only.text),
        several => format!("{} conflict", counted(several.len(), "condition")),
    };
    let summary = match task.program().freedom.inputs.is_empty() {
        true => {
            format!("{} has no solution with nothing free: {cause}; see --free", task.subject())
        }
        false => format!("{} has no solution: {cause}", task.subject()),
    };
    let mut ruling = proved(task, Verdict::Unsatisfiable, summary, effort, Vec::new());
    if ruling.verdict() != Verdict::NotCovered {
        ruling.evidence.cause = conflict.conditions.iter().find_map(|it| it.location.clone());
        ruling.evidence.solving.conflict = Some(conflict);
    }
    ruling
}

fn optimal(task: Task, optima: Vec<Optimum>, effort: Effort, remarks: Vec<String>) -> Ruling {
    let is_bounded = optima.iter().all(|it| it.value.is_some());
    let verdict = if is_bounded { Verdict::Optimum } else { Verdict::Unbounded };
    let sentences = Vec::from_iter(optima.iter().map(ToString::to_string));
    let summary = format!("in {}, {}", task.subject(), sentences.join("; then "));
    let mut ruling = proved(task, verdict, summary, effort, remarks);
    if ruling.verdict() != Verdict::NotCovered {
        ruling.evidence.solving.optima = optima;
    }
    ruling
}
