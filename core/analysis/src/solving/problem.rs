//! What `solve` must make true: the question's assumptions, and each constraint.

use assay_report::solving::Fact;
use assay_runtime::ir::{Clause, Fault, FaultKind, FunctionId, Property};
use assay_runtime::{Interpreter, Value};
use assay_smt::{Raised, Term};

use super::contract::{Condition, Contract, Obligation};
use super::encoding::Encoding;
use crate::Task;
use crate::questions::Judged;

/// One thing that a solution must meet, and that a conflict can name.
#[derive(Clone, Copy)]
pub enum Demand<'a> {
    Assumed(&'a str, FunctionId),
    /// A requirement that the question names may not be met by escaping its assumptions.
    Applies(&'a Property),
    Met(&'a Property, &'a Clause),
}

impl<'a> Demand<'a> {
    pub fn all(task: &Task<'a>) -> Vec<Self> {
        let assumptions = task.program().freedom.assumptions.iter();
        let mut demands = Vec::from_iter(assumptions.map(|it| Demand::Assumed(&it.text, it.test)));
        for &property in task.properties {
            let clauses = || property.clauses.iter().flatten();
            let must_apply = task.is_claim && clauses().all(|it| it.assumption.is_some());
            demands.extend(must_apply.then_some(Demand::Applies(property)));
            demands.extend(clauses().map(|clause| Demand::Met(property, clause)));
        }
        demands
    }

    fn condition(self, encoding: &mut Encoding) -> Condition {
        match self {
            Demand::Assumed(_, test) => encoding.condition(test),
            Demand::Met(_, clause) => Obligation::new(encoding, clause).is_met,
            Demand::Applies(property) => {
                let obligations = Contract::new(encoding, property).obligations.into_iter();
                let lapses = obligations.map(|it| it.assumption.negated());
                lapses.fold(Condition::TRUE, |all, it| all.and_then(encoding.terms(), it)).negated()
            }
        }
    }

    /// At the loaded state. What runs into an error is not met.
    pub fn is_met(self, interpreter: &mut Interpreter) -> Result<bool, Fault> {
        let truth = match self {
            Demand::Assumed(_, test) => interpreter.test(test),
            Demand::Met(_, clause) => match Judged::of(interpreter, clause) {
                Judged::Fault(fault) => Err(fault),
                judged => Ok(judged != Judged::False),
            },
            Demand::Applies(property) => {
                let assumptions = property.clauses.iter().flatten().filter_map(|it| it.assumption);
                assumptions
                    .map(|it| interpreter.test(it))
                    .find(|it| *it != Ok(false))
                    .unwrap_or(Ok(false))
            }
        };
        truth.or_else(|fault| if fault.kind == FaultKind::Error { Ok(false) } else { Err(fault) })
    }

    pub fn fact(self, task: &Task) -> Fact {
        let (name, text, place) = match self {
            Demand::Assumed(text, _) => ("assumed".to_owned(), text, None),
            Demand::Applies(it) => (it.name.clone(), "its assumptions", Some(it.place)),
            Demand::Met(property, clause) => {
                let is_whole = property.clauses.as_ref().is_ok_and(|all| all.len() == 1);
                let name = match is_whole || property.name.ends_with(&clause.name) {
                    true => property.name.clone(),
                    false => format!("{}::{}", property.name, clause.name),
                };
                (name, clause.text.as_str(), Some(clause.place))
            }
        };
        Fact { name, text: text.to_owned(), location: place.map(|it| task.locate(it)) }
    }
}

/// The demands, over terms.
pub struct Problem {
    /// In the order of `Demand::all`.
    pub conditions: Vec<Condition>,
    pub is_solved: Term,
    /// Also true where a demand is not known. Only if this is impossible is there no solution.
    pub may_be_solved: Term,
}

impl Problem {
    pub fn new(encoding: &mut Encoding) -> Self {
        let demands = Demand::all(&encoding.task).into_iter();
        let conditions = Vec::from_iter(demands.map(|it| it.condition(encoding)));
        let terms = encoding.terms();
        let allowed = Vec::from_iter(conditions.iter().map(|it| it.may_be_true(terms)));
        Problem {
            is_solved: terms.and(conditions.iter().map(|it| it.is_true)),
            may_be_solved: terms.and(allowed),
            conditions,
        }
    }

    pub fn unknowns(&self) -> Vec<Raised> {
        self.conditions.iter().flat_map(|it| it.unknowns.iter().cloned()).collect()
    }
}

/// Whether the interpreter finds that the values solve the task's problem. It is left at them.
pub fn is_solution(task: &Task, interpreter: &mut Interpreter, values: &[Value]) -> bool {
    interpreter.admit(values) == Ok(true)
        && Demand::all(task).into_iter().all(|it| it.is_met(interpreter) == Ok(true))
}
