//! The mixes of variants with which a problem has a solution.

use assay_report::solving::Configurations;
use assay_runtime::Value;
use assay_runtime::ir::{Freedom, InputRange};
use assay_smt::Term;

use super::encoding::Encoding;
use super::obstacle::Decided;
use super::problem::{Problem, is_solution};
use crate::Task;
use crate::evidence::shown_value;

/// For each variation point that counts, the position of its input and its variant.
pub type Mix = Vec<(usize, Value)>;

/// `None` if no variation point is free, or a count would take in what only some other tool allows.
pub fn configurations(encoding: &mut Encoding, problem: &Problem) -> Option<Configurations> {
    (has_variation(&encoding.task) && encoding.task.program().tools.is_empty()).then_some(())?;
    let mut mixes = Vec::new();
    let is_all = gather(encoding, problem, &mut mixes).unwrap_or(false);
    listing(&encoding.task, mixes, is_all)
}

fn has_variation(task: &Task) -> bool {
    task.program().freedom.inputs.iter().any(|it| matches!(it.range, InputRange::Variants(_)))
}

pub fn listing(task: &Task, mut mixes: Vec<Mix>, is_all: bool) -> Option<Configurations> {
    has_variation(task).then_some(())?;
    let (program, most) = (task.program(), task.budget.listed as usize);
    let inputs = &program.freedom.inputs;
    let declared = |(input, variant): &(usize, Value)| {
        inputs[*input].range.choices().into_iter().flatten().position(|it| it == *variant)
    };
    mixes.sort_by_cached_key(|mix: &Mix| Vec::from_iter(mix.iter().map(declared)));
    mixes.dedup();
    let complete = is_all && mixes.len() <= most && program.freedom.least_sizes.is_empty();
    mixes.truncate(most);
    let shown = |(input, variant): (usize, Value)| {
        (inputs[input].name.clone(), shown_value(program, &variant, &inputs[input].ty))
    };
    let mixes = mixes.into_iter().map(|mix| mix.into_iter().map(shown).collect()).collect();
    Some(Configurations { mixes, complete })
}

/// Says whether it found them all.
fn gather(encoding: &mut Encoding, problem: &Problem, mixes: &mut Vec<Mix>) -> Decided<bool> {
    let task = encoding.task;
    let mut interpreter = task.interpreter(task.system);
    let mut confirm = |values: &[Value]| {
        is_solution(&task, &mut interpreter, values)
            .then(|| mix_of(&task.program().freedom, values))
    };
    let mut truths = vec![problem.is_solved];
    while let Some(mix) = encoding.find(&truths, &mut confirm)? {
        if mixes.len() == task.budget.listed as usize {
            return Ok(false);
        }
        truths.push(is_none_of(encoding, std::slice::from_ref(&mix)));
        mixes.push(mix);
    }
    let may_be_new = |encoding: &mut Encoding, problem: &Problem| {
        let is_new = is_none_of(encoding, mixes);
        encoding.terms().and([problem.may_be_solved, is_new])
    };
    let truth = may_be_new(encoding, problem);
    encoding.check_clear_of(truth, &problem.unknowns())?;
    encoding.check_widened(|widened| {
        let problem = Problem::new(widened);
        may_be_new(widened, &problem)
    })?;
    Ok(true)
}

pub fn mix_of(freedom: &Freedom, values: &[Value]) -> Mix {
    let is_point = |&position: &usize| {
        let input = &freedom.inputs[position];
        matches!(input.range, InputRange::Variants(_)) && freedom.counts(input, values)
    };
    (0..values.len()).filter(is_point).map(|it| (it, values[it].clone())).collect()
}

fn is_none_of(encoding: &mut Encoding, mixes: &[Mix]) -> Term {
    let (inputs, terms) = (encoding.inputs.clone(), encoding.terms());
    let differs = |mix: &Mix| {
        let choices =
            Vec::from_iter(mix.iter().map(|(it, variant)| inputs[*it].is(terms, variant)));
        let is_same = terms.and(choices);
        terms.not(is_same)
    };
    let all = Vec::from_iter(mixes.iter().map(differs));
    terms.and(all)
}
