//! `consistency`: whether some design meets all of a subject's requirements.

use assay_report::{Finding, FindingCode, Verdict};
use assay_runtime::ir::Property;

use super::contract::Contract;
use super::encoding::Encoding;
use super::obstacle::Decided;
use super::problem::Problem;
use super::solve;
use crate::evidence::listed;
use crate::{Ruling, Task};

pub fn consistency(task: Task) -> Ruling {
    if task.properties.is_empty() {
        let prose = task.program().properties.iter().find_map(|it| it.clauses.as_ref().err());
        return prose.map_or_else(
            || Ruling::not_covered("it has no requirement"),
            |it| Ruling::refused(it, task.locate),
        );
    }
    let (mut ruling, subject) = (solve(task), task.subject());
    match (ruling.verdict(), &ruling.evidence.solving.conflict) {
        (Verdict::Satisfiable, _) => {
            ruling.evidence.summary = format!("the requirements of {subject} can hold together");
            let names = Vec::from_iter(task.properties.iter().map(|it| it.name.clone()));
            ruling.add_ground(&format!(
                "it meets {}, with the model's own values let go",
                listed(&names)
            ));
            match never_applying(task) {
                Ok(findings) => ruling.evidence.findings = findings,
                Err(obstacle) => ruling.add_ground(&format!(
                    "whether each can apply is not known: {}",
                    obstacle.reason()
                )),
            }
        }
        (Verdict::Unsatisfiable, Some(conflict)) => {
            let mut names = Vec::from_iter(conflict.conditions.iter().map(|it| it.name.clone()));
            let is_one = names.len() == 1;
            names.dedup();
            let cause = if is_one {
                "is never true"
            } else if names.len() == 1 {
                "conflicts with itself"
            } else {
                "conflict"
            };
            ruling.evidence.summary = format!(
                "the requirements of {subject} cannot hold together: {} {cause}",
                listed(&names)
            );
        }
        _ => {}
    }
    let inheritances = task
        .properties
        .iter()
        .filter_map(|it| Some(format!("`{}` {}", it.name, it.inheritance()?)));
    inheritances.for_each(|ground| ruling.add_ground(&ground));
    ruling
}

/// Two requirements that contradict each other can still be met, by escaping their assumptions.
fn never_applying(task: Task) -> Decided<Vec<Finding>> {
    let encoding = &mut Encoding::new(task);
    let applies = |encoding: &mut Encoding, property: &Property| {
        let (problem, contract) = (Problem::new(encoding), Contract::new(encoding, property));
        let terms = encoding.terms();
        let ways =
            Vec::from_iter(contract.obligations.iter().map(|it| it.assumption.may_be_true(terms)));
        let applies = terms.or(ways);
        terms.and([problem.may_be_solved, applies])
    };
    let mut findings = Vec::new();
    let is_conditional =
        |it: &&&Property| it.clauses.iter().flatten().all(|it| it.assumption.is_some());
    for &property in task.properties.iter().filter(is_conditional) {
        let truth = applies(encoding, property);
        if !encoding.is_possible(&[truth])? {
            encoding.check_widened(|widened| applies(widened, property))?;
            findings.push(Finding {
                code: FindingCode::NeverApplies,
                message: format!("the assumptions of `{}` are false in every design that meets all the requirements", property.name),
                elements: vec![property.name.clone()],
                location: Some(task.locate(property.place)),
                witness: None,
            });
        }
    }
    Ok(findings)
}
