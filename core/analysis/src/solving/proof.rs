//! Proves one property for every value of the free inputs, or finds values that break it.

use assay_report::{Extent, Verdict};
use assay_runtime::Value;
use assay_runtime::ir::{Input, Property};
use assay_smt::{Raised, Term};

use super::alone::Alone;
use super::contract::Contract;
use super::encoding::Encoding;
use super::fractions::plainest;
use super::obstacle::{Decided, Obstacle};
use super::{edges, proved, why};
use crate::evidence::listed;
use crate::questions::{self, Judged, judge};
use crate::walk::OneRun;
use crate::{Ruling, Task};

pub fn prove(task: Task, property: &Property) -> Ruling {
    // What only another property reads is no part of this one's answer.
    let (program, freedom) = (task.program(), &task.program().freedom);
    let is_shared = program.properties.len() > 1
        && (freedom.inputs.iter().any(|it| !it.is_named) || !freedom.least_sizes.is_empty());
    let alone = is_shared.then(|| Alone::lower(task, property, Vec::new()).ok()).flatten();
    let (system, property) =
        alone.as_ref().map_or((task.system, property), |it| (&it.system, it.property()));
    let task = Task { system, properties: &[property], ..task };
    let mut ruling = decide(task, property).unwrap_or_else(|obstacle| obstacle.ruling(&task));
    if task.setup.solving.why {
        let is_proved = ruling.verdict() == Verdict::Holds(Extent::Proved);
        ruling.evidence.solving.why = why::why(task, property, is_proved);
    }
    ruling
}

/// The ways in which a property can fall short, among the inputs that the question admits.
pub struct Threats {
    is_violated: Term,
    errs: Term,
    unknowns: Vec<Raised>,
}

impl Threats {
    pub fn to(encoding: &mut Encoding, contract: &Contract) -> Self {
        let (admitted, terms) = (encoding.admitted.clone(), encoding.terms());
        let [is_violated, errs] = [contract.is_violated(terms), contract.errs(terms)]
            .map(|threat| terms.and([admitted.is_true, threat]));
        let unknowns = contract
            .unknowns()
            .map(|it| Raised { when: terms.and([admitted.is_true, it.when]), ..it.clone() })
            .chain(admitted.unknowns.iter().cloned());
        Threats { is_violated, errs, unknowns: unknowns.collect() }
    }

    pub fn is_broken(&self, encoding: &mut Encoding) -> Term {
        encoding.terms().or([self.is_violated, self.errs])
    }

    /// Completes a proof, once the solver has found no values that break the property.
    pub fn check_rest(&self, encoding: &mut Encoding, property: &Property) -> Decided<()> {
        encoding.check_clear_of(Term::TRUE, &self.unknowns)?;
        encoding.check_widened(|widened| {
            let contract = Contract::new(widened, property);
            let Threats { is_violated, errs, unknowns } = Threats::to(widened, &contract);
            widened.terms().or(unknowns.iter().map(|it| it.when).chain([is_violated, errs]))
        })
    }
}

fn decide(task: Task, property: &Property) -> Decided<Ruling> {
    let usual = Vec::from_iter(task.program().freedom.inputs.iter().map(Input::usual));
    let encoding = &mut Encoding::new(task);
    let contract = Contract::new(encoding, property);
    let threats = Threats::to(encoding, &contract);
    let refute = |values: &[Value]| Some((refutation(task, values)?, values.to_vec()));
    // Values that the model itself states make the plainest counterexample.
    let is_written = task.program().freedom.inputs.iter().all(|it| it.written.is_some());
    let mut found = Ok(is_written.then(|| refute(&usual)).flatten());
    for threat in [threats.is_violated, threats.errs] {
        found = match found {
            Ok(None) => encoding.find(&[threat], |it| plainest(it, refute)),
            Err(Obstacle::Unconfirmed) => encoding
                .find(&[threat], |it| plainest(it, refute))?
                .map(Some)
                .ok_or(Obstacle::Unconfirmed),
            settled => settled,
        };
    }
    if let Some((mut ruling, values)) = found? {
        ruling.evidence.solving.edges = edges::edges(task, property, &values);
        if !values.is_empty() {
            crate::hunting::identify(Task { inputs: &values, ..task }, Some(property), &mut ruling);
        }
        return Ok(ruling);
    }
    threats.check_rest(encoding, property)?;
    let about = task.about(&property.name);
    if !can_apply(encoding, property, &contract, &usual)? {
        let admitted = encoding.admitted.is_true;
        let whose = if encoding.is_possible(&[admitted])? { "its" } else { "the question's" };
        let summary = format!("{about} says nothing: {whose} assumptions are never true");
        return Ok(proved(
            task,
            Verdict::Vacuous(Extent::Proved),
            summary,
            encoding.effort(),
            vec![],
        ));
    }
    let remarks = idle_clauses(encoding, &contract)?.into_iter().collect();
    let summary = format!("{about} is true{}", scope(task));
    Ok(proved(task, Verdict::Holds(Extent::Proved), summary, encoding.effort(), remarks))
}

/// The interpreter's own ruling at these values, if it is against the property.
pub fn refutation(task: Task, inputs: &[Value]) -> Option<Ruling> {
    let task = Task { inputs, ..task };
    let ruling = questions::holds(task, &mut OneRun::new(task)).pop()?;
    ruling.verdict().is_against().then_some(ruling)
}

/// Whether the assumptions are true for some inputs, at which the interpreter agrees.
fn can_apply(
    encoding: &mut Encoding,
    property: &Property,
    contract: &Contract,
    usual: &[Value],
) -> Decided<bool> {
    let mut interpreter = encoding.task.interpreter(encoding.task.system);
    let mut confirm = |values: &[Value]| {
        let is_admitted = interpreter.admit(values) == Ok(true);
        (is_admitted && judge(&mut interpreter, property) == Judged::True).then_some(())
    };
    let applies = |encoding: &mut Encoding, contract: &Contract| {
        let truths = [contract.applies(encoding.terms()), encoding.admitted.is_true];
        encoding.terms().and(truths)
    };
    let truth = applies(encoding, contract);
    if confirm(usual).is_some() || encoding.find(&[truth], confirm)?.is_some() {
        return Ok(true);
    }
    encoding.check_widened(|widened| {
        let contract = Contract::new(widened, property);
        applies(widened, &contract)
    })?;
    Ok(false)
}

/// Names the parts of a requirement that hold only because they never apply.
fn idle_clauses(encoding: &mut Encoding, contract: &Contract) -> Decided<Option<String>> {
    let (applies, mut idle) = (contract.applies(encoding.terms()), Vec::new());
    for obligation in contract.obligations.iter().filter(|it| it.assumption.is_true != applies) {
        if !encoding.is_possible(&[encoding.admitted.is_true, obligation.assumption.is_true])? {
            idle.push(obligation.clause.name.clone());
        }
    }
    Ok((!idle.is_empty()).then(|| format!("the assumptions of {} are never true", listed(&idle))))
}

fn scope(task: Task) -> String {
    let freedom = &task.program().freedom;
    let names = Vec::from_iter(freedom.inputs.iter().map(|it| it.name.clone()));
    match (names.is_empty(), freedom.assumptions.is_empty()) {
        (true, _) => String::new(),
        (false, true) => format!(" for every {}", listed(&names)),
        (false, false) => format!(" for every {} within the assumptions", listed(&names)),
    }
}
