//! Whether a witness that came with a request, as in a link, is a true one.

use assay_report::{QuestionKind, Step, Verdict, Witness};

use super::{Basis, read_inputs, replay};
use crate::walk::{Coverage, Method, Route};
use crate::{Ruling, Task, temporal};

/// Replays the witness, and gives the verdict that it witnesses.
pub fn confirm(task: &Task, claimed: &Witness) -> Result<Option<Verdict>, String> {
    let route: Route = claimed.schedule.parse()?;
    if route.turns() > task.budget.depth as usize + 2 {
        return Err("the witness is longer than the depth bound".to_owned());
    }
    let inputs = &read_inputs(task.program(), &claimed.input_texts())?;
    let task = &Task { inputs, ..*task };
    let mut verdict = None;
    let properties = task.properties.iter().copied().map(Some).chain([None]);
    for property in properties {
        let replayed = replay(*task, &route, task.listed_steps())?;
        compare(claimed, replayed.witness())?;
        if matches!(task.question.kind, QuestionKind::Solve | QuestionKind::Consistency) {
            return Ok(Some(Ruling::satisfied(*task, Vec::new()).verdict()));
        }
        let coverage = &Coverage::new(Method::Runs, task.program());
        let basis = Basis { task: *task, coverage };
        let shown = Ruling::witnessed(&basis, replayed.counterexample(property)).verdict();
        let of_runs =
            || temporal::confirm(*task, property.filter(|it| !it.is_invariant())?, claimed);
        verdict = verdict.or_else(of_runs).or(shown.is_witnessed().then_some(shown));
    }
    Ok(verdict)
}

/// Wording and places may change from one version to the next. What a step does may not.
fn compare(claimed: &Witness, actual: &Witness) -> Result<(), String> {
    if claimed.length() != actual.length() || claimed.events != actual.events {
        return Err("the witness's steps are not those of its schedule".to_owned());
    }
    let is_true = |step: &Step| {
        let mut steps = [&actual.start].into_iter().chain(&actual.steps);
        steps.any(|it| {
            (it.number, &it.states, &it.values) == (step.number, &step.states, &step.values)
        })
    };
    let mut steps = [&claimed.start].into_iter().chain(&claimed.steps);
    match steps.find(|step| !is_true(step)) {
        Some(step) => Err(format!("step {} of the witness replays differently", step.number)),
        None => Ok(()),
    }
}
