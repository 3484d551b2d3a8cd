//! Solves by trying every mix, where the inputs have few values and the solver has not settled it.
//!
//! The interpreter needs no term for a power or a sine, and has no doubt about its own rounding.

use assay_report::solving::{Conflict, Optimum, Sense};
use assay_runtime::ir::{FaultKind, Freedom, Objective};
use assay_runtime::{Interpreter, Value};

use super::Effort;
use super::fractions::as_fraction;
use super::mixes::{listing, mix_of};
use super::obstacle::{Decided, Obstacle};
use super::problem::Demand;
use super::solution::Found;
use crate::Task;

/// `None` unless the inputs have at most `Budget::runs` mixes.
pub fn try_every_mix(task: Task) -> Option<Decided<(Found, Effort)>> {
    // What a tool gave once proves nothing.
    task.program().tools.is_empty().then_some(())?;
    let mixes = every_mix(&task.program().freedom, task.budget.runs as usize)?;
    let (count, mut interpreter) = (mixes.len(), task.interpreter(task.system));
    let found = judge(task, &mut interpreter, mixes);
    Some(found.map(|found| (found, Effort::of_trials(count, interpreter.has_rounded()))))
}

/// An input within a variant that is not chosen keeps its first value.
fn every_mix(freedom: &Freedom, most: usize) -> Option<Vec<Vec<Value>>> {
    let choices = freedom.inputs.iter().map(|it| it.range.choices()).collect::<Option<Vec<_>>>()?;
    choices
        .iter()
        .try_fold(1, |count: usize, it| count.checked_mul(it.len()))
        .filter(|&it| it <= most)?;
    let mut mixes = vec![Vec::new()];
    for choices in &choices {
        let longer = |mix: Vec<Value>| {
            choices.iter().map(move |it| [&mix[..], std::slice::from_ref(it)].concat())
        };
        mixes = mixes.into_iter().flat_map(longer).collect();
    }
    mixes.retain(|mix| {
        (0..mix.len())
            .all(|it| mix[it] == choices[it][0] || freedom.counts(&freedom.inputs[it], mix))
    });
    Some(mixes)
}

fn judge(task: Task, interpreter: &mut Interpreter, mixes: Vec<Vec<Value>>) -> Decided<Found> {
    let demands = Demand::all(&task);
    let (mut solutions, mut unmet) = (Vec::new(), Vec::new());
    for mix in mixes {
        Obstacle::check_time(&task)?;
        // The assumptions are among the demands.
        _ = interpreter.admit(&mix);
        let met = demands.iter().map(|it| it.is_met(interpreter).map_err(Obstacle::Fault));
        match met.collect::<Decided<Vec<_>>>()? {
            met if met.contains(&false) => unmet.push(met),
            _ => solutions.push(mix),
        }
    }
    let freedom = &task.program().freedom;
    if solutions.is_empty() {
        let mut kept = Vec::from_iter(0..demands.len());
        for candidate in (0..demands.len()).rev() {
            if unmet.iter().all(|met| kept.iter().any(|&it| it != candidate && !met[it])) {
                kept.retain(|&it| it != candidate);
            }
        }
        let conditions = kept.into_iter().map(|it| demands[it].fact(&task)).collect();
        return Ok(Found::Conflict(Conflict { conditions, minimal: true }));
    }
    if freedom.objectives.is_empty() {
        let mixes = solutions.iter().map(|it| mix_of(freedom, it)).collect();
        return Ok(Found::Solution(solutions.swap_remove(0), listing(&task, mixes, true)));
    }
    let optima =
        freedom.objectives.iter().map(|it| keep_best(task, interpreter, &mut solutions, it));
    let optima = optima.collect::<Decided<_>>()?;
    Ok(Found::Best(solutions.swap_remove(0), Ok(optima)))
}

fn keep_best(
    task: Task,
    interpreter: &mut Interpreter,
    solutions: &mut Vec<Vec<Value>>,
    objective: &Objective,
) -> Decided<Optimum> {
    let mut scored = Vec::new();
    for mix in std::mem::take(solutions) {
        _ = interpreter.admit(&mix);
        match interpreter.evaluate(objective.value.read) {
            Ok(Value::Number(number)) => scored.push((number, mix)),
            Err(fault) if fault.kind != FaultKind::Error => return Err(Obstacle::Fault(fault)),
            _ => {}
        }
    }
    let numbers = scored.iter().map(|(number, _)| number.clone());
    let best = match objective.sense {
        Sense::Minimise => numbers.min_by(|one, other| one.compare(other)),
        Sense::Maximise => numbers.max_by(|one, other| one.compare(other)),
    };
    let name = objective.value.name.clone();
    let best =
        best.ok_or_else(|| Obstacle::Other(format!("`{name}` has a value in no solution")))?;
    solutions
        .extend(scored.into_iter().filter(|it| it.0.compare(&best).is_eq()).map(|(_, mix)| mix));
    let value = as_fraction(task.program(), &Value::Number(best), &objective.value.ty);
    Ok(Optimum { objective: name, sense: objective.sense, value: Some(value), attained: true })
}
