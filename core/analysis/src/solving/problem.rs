//! What `solve` must make true: the question's assumptions, and each constraint.

use assay_report::Place;
use assay_runtime::ir::Property;
use assay_runtime::{Interpreter, Value};
use assay_smt::{Raised, Term};

use super::contract::{Condition, Contract};
use super::encoding::Encoding;
use crate::Task;
use crate::questions::{Judged, judge};

/// One condition, as a conflict names it.
pub struct Demand {
    pub name: String,
    pub text: String,
    pub place: Option<Place>,
    pub condition: Condition,
}

pub struct Problem {
    pub demands: Vec<Demand>,
    pub is_solved: Term,
    /// Also true where a demand is not known. Only if this is impossible is there no solution.
    pub may_be_solved: Term,
}

impl Problem {
    pub fn new(encoding: &mut Encoding) -> Self {
        let (task, mut demands) = (encoding.task, Vec::new());
        for assumption in &task.program().freedom.assumptions {
            let condition = encoding.condition(assumption.test);
            let (name, text) = ("--assume".to_owned(), assumption.text.clone());
            demands.push(Demand { name, text, place: None, condition });
        }
        for property in task.properties {
            let contract = Contract::new(encoding, property);
            demands.extend(
                task.is_claim.then(|| application(encoding, property, &contract)).flatten(),
            );
            let is_whole = contract.obligations.len() == 1;
            demands.extend(contract.obligations.into_iter().map(|it| Demand {
                name: match is_whole || property.name.ends_with(&it.clause.name) {
                    true => property.name.clone(),
                    false => format!("{}::{}", property.name, it.clause.name),
                },
                text: it.clause.text.clone(),
                place: Some(it.clause.place),
                condition: it.is_met,
            }));
        }
        let terms = encoding.terms();
        let allowed = Vec::from_iter(demands.iter().map(|it| it.condition.may_be_true(terms)));
        Problem {
            is_solved: terms.and(demands.iter().map(|it| it.condition.is_true)),
            may_be_solved: terms.and(allowed),
            demands,
        }
    }

    pub fn unknowns(&self) -> Vec<Raised> {
        self.demands.iter().flat_map(|it| it.condition.unknowns.iter().cloned()).collect()
    }
}

/// A requirement that the question names may not be met by escaping its assumptions.
fn application(
    encoding: &mut Encoding,
    property: &Property,
    contract: &Contract,
) -> Option<Demand> {
    let terms = encoding.terms();
    let lapses = (contract.obligations.iter())
        .fold(Condition::TRUE, |all, it| all.and_then(terms, it.assumption.clone().negated()));
    (lapses.is_false != Term::TRUE).then(|| Demand {
        name: property.name.clone(),
        text: "its assumptions".to_owned(),
        place: Some(property.place),
        condition: lapses.negated(),
    })
}

/// Whether the interpreter finds that the values solve the task's problem. It is left at them.
pub fn is_solution(task: &Task, interpreter: &mut Interpreter, values: &[Value]) -> bool {
    interpreter.admit(values) == Ok(true)
        && task.properties.iter().all(|property| match judge(interpreter, property) {
            Judged::True => true,
            Judged::Inapplicable => !task.is_claim,
            Judged::False | Judged::Fault(_) => false,
        })
}
