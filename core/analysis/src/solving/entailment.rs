//! `refine` and `fault-tree` for contracts: whether some design meets them and breaks their parent.

use assay_report::design::Refinement;
use assay_report::solving::Fact;
use assay_report::{Extent, Verdict, counted};
use assay_runtime::ir::{Clause, Decomposition, Duty, FaultKind, Input, Property};
use assay_runtime::{Interpreter, Value};
use assay_smt::{Raised, Term};

use super::contract::Condition;
use super::encoding::Encoding;
use super::fractions::plainest;
use super::obstacle::{Decided, Obstacle};
use super::proof::refutation;
use super::{proved, solver_bound};
use crate::design::{Enumeration, Trial};
use crate::evidence::listed;
use crate::{Ruling, Task};

/// For each clause, its premises and what they must give.
struct Clauses(Vec<(Condition, Condition)>);

impl Clauses {
    fn new(encoding: &mut Encoding, property: &Property) -> Self {
        let encode = |clause: &Clause| {
            let own = clause.assumption.map_or(Condition::TRUE, |it| encoding.condition(it));
            let premises = encoding.admitted.clone().and_then(encoding.terms(), own);
            (premises, encoding.condition(clause.test))
        };
        Clauses(property.clauses.iter().flatten().map(encode).collect())
    }

    /// Some clause's premises may be true, and it is not known to be.
    fn is_in_doubt(&self, encoding: &mut Encoding) -> Term {
        let terms = encoding.terms();
        let doubt = |(premises, goal): &(Condition, Condition)| {
            let may_apply = premises.may_be_true(terms);
            terms.unless(may_apply, goal.is_true)
        };
        let doubts = Vec::from_iter(self.0.iter().map(doubt));
        terms.or(doubts)
    }
}

struct Entailment<'a> {
    task: Task<'a>,
    encoding: Encoding<'a>,
    property: &'a Property,
    decomposition: &'a Decomposition,
    clauses: Clauses,
}

/// A design that the interpreter finds to break a clause.
struct Breach {
    ruling: Ruling,
    clause: usize,
}

impl<'a> Entailment<'a> {
    fn new(task: Task<'a>, decomposition: &'a Decomposition) -> Self {
        let (mut encoding, property) = (Encoding::new(task), task.properties[0]);
        let clauses = Clauses::new(&mut encoding, property);
        Entailment { task, encoding, property, decomposition, clauses }
    }

    /// With the contracts at these positions withdrawn. A design at which a premise runs into an
    /// error does not meet that premise, and so is no breach.
    fn breach(&mut self, withdrawn: &[usize]) -> Decided<Option<Breach>> {
        let (task, property) = (self.task, self.property);
        let flags = self.flags(withdrawn);
        let mut usual = Vec::from_iter(task.program().freedom.inputs.iter().map(Input::usual));
        flags.iter().for_each(|(input, value)| usual[*input] = value.clone());
        let mut interpreter = task.interpreter(task.system);
        let mut broken = |values: &[Value]| broken_clause(&mut interpreter, property, values);
        let found = match broken(&usual) {
            Some(_) => Some(usual.clone()),
            None => self.search(&flags, |values| broken(values).map(|_| values.to_vec()))?,
        };
        let Some(mut values) = found else { return Ok(None) };
        // The plainest witness differs from the model's own design only where it must.
        let clause = broken(&values).ok_or(Obstacle::Unconfirmed)?;
        for (input, written) in usual.into_iter().enumerate() {
            let chosen = std::mem::replace(&mut values[input], written);
            if broken(&values) != Some(clause) {
                values[input] = chosen;
            }
        }
        let ruling = refutation(task, &values).ok_or(Obstacle::Unconfirmed)?;
        Ok(Some(Breach { ruling, clause }))
    }

    /// `None` once it is proved that no design breaks a clause.
    fn search(
        &mut self,
        flags: &[(usize, Value)],
        mut confirm: impl FnMut(&[Value]) -> Option<Vec<Value>>,
    ) -> Decided<Option<Vec<Value>>> {
        let (task, property) = (self.task, self.property);
        let (encoding, clauses) = (&mut self.encoding, &self.clauses);
        let given = are_at(encoding, flags);
        let mut threats = [Vec::new(), Vec::new(), Vec::new()];
        for ((premises, goal), duty) in clauses.0.iter().zip(&self.decomposition.duties) {
            let rank = usize::from(matches!(duty, Duty::Guarantee { .. }));
            threats[rank].push(encoding.terms().and([premises.is_true, goal.is_false]));
            threats[2].push(encoding.terms().and([premises.is_true, goal.errs]));
        }
        for threat in threats {
            let threat = encoding.terms().or(threat);
            if let Some(values) =
                encoding.find(&[given, threat], |it| plainest(it, &mut confirm))?
            {
                return Ok(Some(values));
            }
        }
        let unknowns = clauses
            .0
            .iter()
            .flat_map(|(premises, goal)| premises.unknowns.iter().chain(&goal.unknowns));
        let unknowns: Vec<Raised> = unknowns.cloned().collect();
        let doubt = clauses.is_in_doubt(encoding);
        let doubt = encoding.terms().and([given, doubt]);
        encoding.check_clear_of(doubt, &unknowns)?;
        encoding.check_widened(|widened| {
            let truths =
                [Clauses::new(widened, property).is_in_doubt(widened), are_at(widened, flags)];
            widened.terms().and(truths)
        })?;
        match task.program().freedom.least_sizes.first() {
            Some(size) => Err(Obstacle::Other(format!("{size}, so other sizes are not covered"))),
            None => Ok(None),
        }
    }

    fn flags(&self, withdrawn: &[usize]) -> Vec<(usize, Value)> {
        let inputs = self.decomposition.withdrawals.iter().enumerate();
        inputs
            .map(|(contract, &input)| (input, Value::Boolean(withdrawn.contains(&contract))))
            .collect()
    }

    /// The ruling that nothing is shown, if no design meets the contracts where the parent applies.
    fn vacuity(&mut self) -> Decided<Option<Ruling>> {
        let (flags, duties) = (self.flags(&[]), &self.decomposition.duties);
        let applies = |encoding: &mut Encoding, Clauses(clauses): &Clauses| {
            let guarantees =
                clauses.iter().zip(duties).filter(|(_, it)| matches!(it, Duty::Guarantee { .. }));
            let ways = Vec::from_iter(
                guarantees.map(|((premises, _), _)| premises.may_be_true(encoding.terms())),
            );
            let truths = [encoding.terms().or(ways), are_at(encoding, &flags)];
            encoding.terms().and(truths)
        };
        let truth = applies(&mut self.encoding, &self.clauses);
        if self.encoding.is_possible(&[truth])? {
            return Ok(None);
        }
        self.encoding.check_widened(|widened| {
            let clauses = Clauses::new(widened, self.property);
            applies(widened, &clauses)
        })?;
        let summary = format!(
            "nothing is shown of `{}`: where its assumptions are true, no design meets {}",
            self.decomposition.parent,
            self.names(),
        );
        Ok(Some(proved(
            self.task,
            Verdict::Vacuous(Extent::Proved),
            summary,
            self.encoding.effort(),
            Vec::new(),
        )))
    }

    fn names(&self) -> String {
        listed(&Vec::from_iter(self.decomposition.contracts.iter().map(|it| it.name.clone())))
    }

    fn weighed(&self) -> Refinement {
        let (task, Decomposition { contracts, duties, not_encoded, .. }) =
            (self.task, self.decomposition);
        let mut weighed = Refinement {
            contracts: contracts.iter().map(|it| task.fact(it)).collect(),
            not_encoded: not_encoded.iter().map(|it| task.fact(it)).collect(),
            ..Refinement::default()
        };
        for (clause, duty) in self.property.clauses.iter().flatten().zip(duties) {
            let (list, name) = match duty {
                Duty::Assumption(contract) => {
                    (&mut weighed.assumptions, &contracts[*contract].name)
                }
                Duty::Guarantee { .. } => (&mut weighed.guarantees, &clause.name),
            };
            list.push(Fact {
                name: name.clone(),
                text: clause.text.clone(),
                location: Some(task.locate(clause.place)),
            });
        }
        weighed
    }

    fn remarks(&self) -> Vec<String> {
        let Decomposition { not_encoded, .. } = self.decomposition;
        let names = Vec::from_iter(not_encoded.iter().map(|it| it.name.clone()));
        let may_err = self.clauses.0.iter().any(|(premises, _)| premises.errs != Term::FALSE);
        let remarks = [
            (!names.is_empty()).then(|| {
                format!("not encoding {}, since a `connect` is no equality", listed(&names))
            }),
            may_err
                .then(|| "a design at which a contract has no value does not meet it".to_owned()),
        ];
        remarks.into_iter().flatten().chain(self.property.inheritance()).collect()
    }

    fn refine(&mut self) -> Decided<Ruling> {
        let Decomposition { parent, contracts, duties, .. } = self.decomposition;
        let is_one = contracts.len() == 1;
        let Some(Breach { mut ruling, clause }) = self.breach(&[])? else {
            if let Some(vacuous) = self.vacuity()? {
                return Ok(vacuous);
            }
            let assumptions = duties.iter().filter(|it| matches!(it, Duty::Assumption(_))).count();
            let how = match (is_one, assumptions) {
                (true, _) => format!(
                    "refines `{parent}`: it assumes no more, and guarantees at least as much"
                ),
                (false, 0) => {
                    format!("together refine `{parent}`: they guarantee at least as much")
                }
                (false, _) => format!(
                    "together refine `{parent}`: they guarantee at least as much, with {} discharged",
                    counted(assumptions, "assumption")
                ),
            };
            let summary = format!("{} {how}", self.names());
            return Ok(proved(
                self.task,
                Verdict::Holds(Extent::Proved),
                summary,
                self.encoding.effort(),
                self.remarks(),
            ));
        };
        let broken = self.property.clauses.iter().flatten().nth(clause).map_or("", |it| &it.name);
        let cause = match duties[clause] {
            Duty::Assumption(_) if is_one => "it assumes more".to_owned(),
            Duty::Assumption(contract) => {
                format!("an assumption of `{}` is not discharged", contracts[contract].name)
            }
            Duty::Guarantee { is_redefined: true } => {
                format!("it redefines the guarantee `{broken}`, and weakens it")
            }
            Duty::Guarantee { .. } if is_one => "it guarantees less".to_owned(),
            Duty::Guarantee { .. } => "together they guarantee less".to_owned(),
        };
        if ruling.verdict() == Verdict::Violated {
            let verb = if is_one { "does" } else { "do" };
            ruling.evidence.summary =
                format!("{} {verb} not refine `{parent}`: {cause}", self.names());
        }
        self.remarks().iter().for_each(|remark| ruling.add_ground(remark));
        Ok(ruling)
    }

    fn fault_tree(&mut self) -> Decided<Ruling> {
        if let Some(vacuous) = self.vacuity()? {
            return Ok(vacuous);
        }
        let task = self.task;
        let events = self.decomposition.contracts.iter().map(|it| task.fact(it)).collect();
        let mut enumeration = Enumeration::new(task, events, |set| match self.breach(set) {
            Ok(breach) => match breach.and_then(|it| it.ruling.evidence.witness) {
                Some(witness) => Trial::Breaks(witness.into()),
                None => Trial::Withstands,
            },
            Err(obstacle) => Trial::Undecided(obstacle.ruling(&task).into()),
        });
        let freedom = &task.program().freedom;
        let mut grounds = vec![
            "a failed contract promises nothing".to_owned(),
            "over every design, each witness confirmed by the interpreter".to_owned(),
        ];
        grounds.extend(freedom.assumptions.iter().map(|it| format!("assuming `{}`", it.text)));
        grounds
            .extend((!task.setup.settings.is_empty()).then(|| "some values as given".to_owned()));
        grounds.extend(
            self.encoding.effort().is_rounded.then(|| "it rests on rounded values".to_owned()),
        );
        grounds.extend(freedom.readings.iter().cloned().chain(self.remarks()));
        let top = format!("`{}` can be broken", self.decomposition.parent);
        enumeration.count_query();
        Ok(enumeration.rule(top, Extent::Proved, grounds, vec![solver_bound(&task, false)]))
    }
}

/// The position of the first clause whose premises are true at these values, and which is not.
fn broken_clause(
    interpreter: &mut Interpreter,
    property: &Property,
    values: &[Value],
) -> Option<usize> {
    (interpreter.admit(values) == Ok(true)).then_some(())?;
    property.clauses.iter().flatten().position(|clause| {
        clause.assumption.is_none_or(|it| interpreter.test(it) == Ok(true))
            && interpreter.test(clause.test).map_or_else(|it| it.kind == FaultKind::Error, |it| !it)
    })
}

fn are_at(encoding: &mut Encoding, values: &[(usize, Value)]) -> Term {
    let is_at = |(input, value): &(usize, Value)| {
        encoding.inputs[*input].clone().is(encoding.terms(), value)
    };
    let each = Vec::from_iter(values.iter().map(is_at));
    encoding.terms().and(each)
}

pub fn refine(task: Task, decomposition: &Decomposition) -> Ruling {
    let mut entailment = Entailment::new(task, decomposition);
    let mut ruling = entailment.refine().unwrap_or_else(|obstacle| obstacle.ruling(&task));
    ruling.evidence.design.refinement = Some(entailment.weighed().into());
    ruling
}

pub fn contract_tree(task: Task, decomposition: &Decomposition) -> Ruling {
    let tree = Entailment::new(task, decomposition).fault_tree();
    tree.unwrap_or_else(|obstacle| obstacle.ruling(&task))
}
