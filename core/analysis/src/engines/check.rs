//! `check`: every reachable state once, breadth first.

mod reduced;

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::{Program, Property};
use assay_runtime::{Observed, Slice};

use self::reduced::reduced_first;
use crate::walk::Starvation;
use crate::{Description, Engine, Ruling, Task, design, questions, temporal};

pub struct Check;

impl Engine for Check {
    fn describe(&self) -> Description {
        Description {
            name: "check",
            summary: "visits every reachable state once, and gives shortest witnesses",
            questions: &[
                QuestionKind::Outcomes,
                QuestionKind::Holds,
                QuestionKind::Reach,
                QuestionKind::Sensitive,
                QuestionKind::Refine,
                QuestionKind::FaultTree,
            ],
            authority: Strength::Proved,
            bounds: &["states", "depth", "steps", "queue", "memory", "timeout", "horizon"],
        }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Holds => program.ending.map(|_| 0),
            QuestionKind::Reach | QuestionKind::Sensitive => Some(0),
            QuestionKind::Outcomes => Some(1),
            QuestionKind::Refine | QuestionKind::FaultTree => {
                program.design.decomposition.is_none().then_some(0)
            }
            _ => None,
        }
    }

    fn covers(&self, kind: QuestionKind, program: &Program) -> Result<(), String> {
        if (kind == QuestionKind::Reach || kind.is_of_design()) && program.ending.is_none() {
            return Err("the subject has no behaviour".to_owned());
        }
        Ok(())
    }

    fn judges_runs(&self) -> bool {
        true
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        match task.question.kind {
            QuestionKind::Holds => holds(*task),
            QuestionKind::Reach => vec![questions::reach(*task)],
            QuestionKind::Refine => vec![design::refine_machine(*task)],
            QuestionKind::FaultTree => vec![design::behavioural_tree(*task)],
            QuestionKind::Sensitive => {
                reduced_first(*task, None, Observed::AtRest, &|task, walk| {
                    vec![questions::sensitive(task, walk)]
                })
            }
            _ => reduced_first(*task, None, Observed::AtRest, &|task, walk| {
                vec![questions::outcomes(task, walk)]
            }),
        }
    }
}

/// Properties share a search only if they need the same variables, so that none changes another's
/// verdict by keeping the graph from closing.
fn holds(task: Task) -> Vec<Ruling> {
    if task.properties.is_empty() {
        return search(task, task.system.sliced(&[]).as_ref());
    }
    let mut searches: Vec<(Vec<String>, Vec<usize>)> = Vec::new();
    for (index, &property) in task.properties.iter().enumerate() {
        let left_out = slice(&task, &[property]).map_or_else(Vec::new, |slice| slice.left_out);
        match searches.iter_mut().find(|(known, _)| *known == left_out) {
            Some((_, members)) => members.push(index),
            None => searches.push((left_out, vec![index])),
        }
    }
    let mut rulings = Vec::new();
    for (_, members) in searches {
        let properties = &Vec::from_iter(members.iter().map(|&index| task.properties[index]));
        let found = search(Task { properties, ..task }, slice(&task, properties).as_ref());
        rulings.extend(members.into_iter().zip(found));
    }
    rulings.sort_by_key(|(index, _)| *index);
    rulings.into_iter().map(|(_, ruling)| ruling).collect()
}

fn slice(task: &Task, properties: &[&Property]) -> Option<Slice> {
    task.system.sliced(&Vec::from_iter(properties.iter().flat_map(|it| it.functions())))
}

fn search<'a>(task: Task<'a>, slice: Option<&'a Slice>) -> Vec<Ruling> {
    let mut rulings = if task.properties.iter().all(|property| property.is_invariant()) {
        let read = Vec::from_iter(task.properties.iter().flat_map(|it| it.functions()));
        reduced_first(task, slice, Observed::Always(&read), &|task, walk| {
            // Only the graph can show that time stands still.
            if Starvation::of(task.program()).is_possible() {
                walk.record();
            }
            questions::holds(task, walk)
        })
    } else {
        temporal::holds(task, slice)
    };
    temporal::add_modality(task, slice, &mut rulings);
    for (ruling, property) in rulings.iter_mut().zip(task.properties) {
        ruling.evidence.temporal.sentence = property.pattern().map(|it| it.written.sentence());
    }
    rulings
}
