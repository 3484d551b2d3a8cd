//! `run`: one execution, with its values and its trace.

use assay_report::{Conclusion, End, Finding, FindingCode, Verdict, Witness, counted};

use super::holds::{nothing_to_judge, unrefuted};
use super::script::Script;
use super::vigil::{Sighting, Vigil};
use super::{Ending, sensitive_to_policy};
use crate::evidence::{Basis, diagram, listed, mark_way_in, replay};
use crate::walk::{Coverage, OneRun, Rest, Walk};
use crate::{Ruling, Task};

pub fn run(task: Task) -> Ruling {
    let Some(script) = Script::of(task) else {
        let mut walk = OneRun::new(task);
        let mut ruling = follow(task, &mut walk);
        if walk.coverage().choices > 0 && ruling.evidence.end.is_some() {
            ruling.evidence.findings.extend(dependence(task));
        }
        return ruling;
    };
    let mut ruling = follow(task, &mut OneRun::along(task, script.turns.clone()));
    let diverged = script.divergence.as_ref().map(Ruling::not_covered);
    let other = diverged.or_else(|| script.shows(task));
    let stands = |it: &Ruling| it.verdict().is_witnessed() || !ruling.verdict().is_against();
    if let Some(mut other) = other.filter(stands) {
        if other.evidence.witness.is_none() {
            let Conclusion { witness, diagram, bounds, .. } = ruling.evidence;
            other.evidence = Conclusion { witness, diagram, bounds, ..other.evidence };
        }
        ruling = other;
    }
    ruling.evidence.findings.extend(script.difference(task));
    ruling
}

/// Says so if another policy gives another result.
fn dependence(task: Task) -> Option<Finding> {
    let found = sensitive_to_policy(task, task.question.options.schedule).evidence.sensitivities;
    let [_, other] = &found.first()?.runs;
    Some(Finding {
        code: FindingCode::ScheduleDependent,
        message: format!(
            "the result depends on a choice: another run leaves `{}` at {} (see `sensitive`)",
            found[0].feature, other.value,
        ),
        elements: found.iter().map(|it| it.feature.clone()).collect(),
        location: None,
        witness: None,
    })
}

fn follow<'a>(task: Task<'a>, walk: &mut OneRun<'a>) -> Ruling {
    let mut vigil = Vigil::new(task.properties);
    let mut last = Rest::BeforeStart;
    while let Some(rest) = walk.visit() {
        vigil.observe(walk, rest);
        last = rest;
    }
    let ending = Ending::at(&task, walk, last);
    if vigil.defect.is_none() && ending.as_ref().is_some_and(Ending::is_bad) {
        vigil.defect = Some(Sighting::here(walk, None));
    }
    let coverage = walk.finish();
    let has_ended = ending.as_ref().is_some_and(|it| !it.is_unknown());

    let mut refuted = (vigil.watches.iter())
        .filter_map(|watch| Some((watch.sighting.as_ref()?, Some(watch.property))))
        .chain(vigil.defect.iter().map(|defect| (defect, None)))
        .map(|(sighting, property)| sighting.rule(task, walk, property));
    let mut ruling = match refuted.next() {
        Some(first) => refuted.fold(first, join),
        None if task.is_claim => claim(task, &coverage, &vigil),
        None => value(task, &coverage, ending.as_ref().filter(|_| has_ended), walk),
    };

    if ruling.evidence.witness.is_none() && task.program().ending.is_some() {
        ruling.evidence.witness = trace(task, walk);
        ruling.evidence.diagram = diagram(&task);
        if let Some(witness) = &ruling.evidence.witness
            && let Some(diagram) = &mut ruling.evidence.diagram
        {
            mark_way_in(diagram, witness);
        }
    }
    ruling.evidence.end =
        ending.as_ref().filter(|_| has_ended).map(|it| it.end).or(ruling.evidence.end);
    let loaded = (last != Rest::BeforeStart).then(|| walk.interpreter());
    let ending = ending.unwrap_or_else(|| Ending::read(&task, loaded, End::Waiting));
    ruling.evidence.values = ending.values(&task);
    ruling.evidence.states = task.names.all(&ending.states);
    ruling
}

/// One run can falsify several properties. The first gives the witness.
fn join(mut first: Ruling, other: Ruling) -> Ruling {
    first.evidence.summary += &format!("; {}", other.evidence.summary);
    first.evidence.violated.extend(other.evidence.violated);
    first.evidence.clauses.extend(other.evidence.clauses);
    first
}

fn claim(task: Task, coverage: &Coverage, vigil: &Vigil<u32>) -> Ruling {
    let rulings = (vigil.watches.iter()).map(|watch| unrefuted(task, coverage, watch, false));
    let weakest = rulings.min_by_key(|ruling| ruling.conclusion().is_decided());
    weakest.unwrap_or_else(|| nothing_to_judge(task, coverage))
}

fn value(task: Task, coverage: &Coverage, ending: Option<&Ending>, walk: &OneRun) -> Ruling {
    let (subject, moves) = (task.subject(), coverage.stats.moves);
    let basis = Basis { task, coverage };
    let Some(ending) = ending else {
        if !task.question.options.replay.is_empty() && basis.reason().is_none() {
            let summary = format!("{subject} replays {}, and could go on", counted(moves, "step"));
            return Ruling::earned(&basis, Verdict::Value, summary);
        }
        let mut ruling = Ruling::earned(&basis, Verdict::NotCovered, "it cannot start".to_owned());
        if let Some(before) = walk.repeats_from() {
            let reason = format!(
                "the run never ends: after {} it repeats the same {} for ever",
                counted(before, "step"),
                counted(moves - u64::from(before), "step"),
            );
            ruling.evidence = Conclusion {
                bounds: ruling.evidence.bounds,
                stats: ruling.evidence.stats,
                ..Conclusion::not_covered(reason)
            };
        }
        return ruling;
    };
    let values = ending.values(&task);
    let results: Vec<_> = (task.program().values.iter())
        .filter(|observable| observable.is_result)
        .filter_map(|it| Some(format!("{} = {}", it.name, values.get(&it.name)?)))
        .collect();
    let steps = counted(moves, "step");
    let summary = match (ending.end, task.names.all(&ending.states).as_slice()) {
        _ if !results.is_empty() => format!("{subject} gives {}", results.join(", ")),
        _ if task.program().ending.is_none() && values.is_empty() => {
            format!("{subject} runs without an error, and has no value to show")
        }
        _ if task.program().ending.is_none() => {
            format!("{subject} has {}", counted(values.len(), "value"))
        }
        (End::Completed, _) => format!("{subject} completes in {steps}"),
        (_, []) => format!("{subject} is waiting after {steps}"),
        (_, states) => format!("{subject} is waiting in {} after {steps}", listed(states)),
    };
    Ruling::earned(&basis, Verdict::Value, summary)
}

fn trace(task: Task, walk: &mut OneRun) -> Option<Witness> {
    let turns = walk.spot() + u32::from(walk.repeats_from().is_some());
    let route = walk.route(&turns);
    let mut witness = replay(task, &route, task.listed_steps()).ok()?.into_witness();
    witness.loop_start = walk.repeats_from().and_then(|before| {
        let first = witness.steps.iter().position(|it| it.number == before + 1);
        first.map(|index| index as u32)
    });
    (turns > 0).then_some(witness)
}
