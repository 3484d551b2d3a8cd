//! The moves of a witness file, found again in the model as it is now.

use std::collections::BTreeMap;

use assay_report::{Finding, FindingCode, SavedMove};
use assay_runtime::ir::{Monitored, Program, Property};

use crate::evidence::{Run, listed, named_moves, replay};
use crate::walk::{Route, Turn};
use crate::{Ruling, Task};

pub struct Script {
    /// As far as the model can follow.
    pub turns: Vec<Turn>,
    /// Where and why it can follow no further.
    pub divergence: Option<String>,
}

/// The program's one property, if no configuration decides it, but a saved run can.
pub fn pattern_of_whole_runs(program: &Program) -> Option<(&Property, &Monitored)> {
    let [property] = program.properties.as_slice() else { return None };
    let pattern = property.pattern().filter(|it| property.clauses.is_err() && !it.is_recovery())?;
    Some((property, pattern))
}

impl Script {
    /// `None` if the question brings no witness.
    pub fn of(task: Task) -> Option<Script> {
        let saved = &task.question.options.replay;
        (!saved.is_empty()).then(|| Script::follow(task, saved.iter().map(|it| &it.name)))
    }

    pub fn follow<'n>(task: Task, names: impl IntoIterator<Item = &'n String>) -> Script {
        let mut script = Script { turns: Vec::new(), divergence: None };
        let (mut interpreter, mut has_stopped) = (task.interpreter(task.system), false);
        for (number, name) in names.into_iter().enumerate() {
            let mut offered = Vec::new();
            let is_wanted = |_: &Turn, offer: &str| {
                offered.push(offer.to_owned());
                offer == name
            };
            let found = (!has_stopped)
                .then(|| named_moves(task.program(), &mut interpreter, number == 0, is_wanted));
            let Some((turn, _)) = found.flatten() else {
                let offered = if offered.is_empty() { "no move".into() } else { listed(&offered) };
                script.divergence = Some(format!(
                    "the replay diverges at step {number}: the witness has `{name}`, and the \
                     model offers {offered}"
                ));
                break;
            };
            match interpreter.replay(turn.rule, &turn.picks).map(|step| step.next) {
                Some(Ok(state)) => interpreter.load(&state),
                _ => has_stopped = true,
            }
            script.turns.push(turn);
        }
        script
    }

    /// What the saved run shows of a `cover` or of liveness.
    pub fn shows(&self, task: Task) -> Option<Ruling> {
        let (property, pattern) =
            pattern_of_whole_runs(task.program()).filter(|_| task.is_claim)?;
        let repeats_from = task.question.options.replay.iter().rposition(|it| it.starts_cycle);
        let run = Run {
            route: Route::Turns(self.turns.clone()),
            repeats_from: repeats_from.filter(|&it| it > 0),
        };
        Some(Ruling::shown_alone(task, property, pattern, &run))
    }

    /// The first step after which a value or a state is not what the witness says.
    pub fn difference(&self, task: Task) -> Option<Finding> {
        let actual =
            replay(task, &Route::Turns(self.turns.clone()), usize::MAX).ok()?.into_witness();
        let steps = [&actual.start].into_iter().chain(&actual.steps).take(self.turns.len());
        let (mut was, mut is) = (BTreeMap::new(), BTreeMap::new());
        for (saved, step) in task.question.options.replay.iter().zip(steps) {
            let now = SavedMove::of(step);
            was.extend(saved.values.clone());
            is.extend(now.values.clone());
            let changed = saved.values.keys().chain(now.values.keys()).find_map(|name| {
                let (was, is) = (was.get(name)?, is.get(name)?);
                (was != is).then(|| format!("`{name}` is {is}, and the witness has {was}"))
            });
            let moved = (saved.states != now.states).then(|| {
                let [is, was] = [&now, saved].map(|it| it.states.join(", "));
                format!("the states are ({is}), and the witness has ({was})")
            });
            if let Some(difference) = changed.or(moved) {
                return Some(Finding {
                    code: FindingCode::ReplayDiffers,
                    message: format!("after step {}, {difference}", step.number),
                    elements: Vec::new(),
                    location: step.location.clone(),
                    witness: None,
                });
            }
        }
        None
    }
}
