//! `solve`: values that make the constraints true, the best of them, or the conflict.

use assay_report::solving::{self, Sense};
use assay_report::{Verdict, counted};
use assay_runtime::Value;
use assay_runtime::ir::{Input, Objective, RefusalKind};
use assay_smt::{Optimum, Term};
use num_rational::BigRational;
use num_traits::Signed;

use super::conflict::conflict;
use super::encoding::Encoding;
use super::fractions::{as_fraction, plainest, rounded, tolerance};
use super::mixes::configurations;
use super::obstacle::{Decided, Obstacle};
use super::optimum::{Gain, greatest};
use super::problem::{Problem, is_solution};
use super::proved;
use crate::evidence::listed;
use crate::{Ruling, Task};

pub fn solve(task: Task) -> Ruling {
    decide(task).unwrap_or_else(|obstacle| obstacle.ruling(&task))
}

fn decide(task: Task) -> Decided<Ruling> {
    let freedom = &task.program().freedom;
    let encoding = &mut Encoding::new(task);
    let problem = Problem::new(encoding);
    let mut interpreter = task.interpreter(task.system);
    let mut confirm = |it: &[Value]| is_solution(&task, &mut interpreter, it).then(|| it.to_vec());
    let found = match confirm(&Vec::from_iter(freedom.inputs.iter().map(Input::usual))) {
        None => encoding.find(&[problem.is_solved], |it| plainest(it, &mut confirm))?,
        usual => usual,
    };
    let Some(values) = found else {
        return unsatisfiable(encoding, &problem);
    };
    let remarks = left_out(task)?;
    if !freedom.objectives.is_empty() {
        return Ok(optimise(encoding, &problem, values, remarks));
    }
    if problem.demands.is_empty() {
        return Err(Obstacle::Other("it has no constraint; name one with --property".to_owned()));
    }
    let mut ruling = Ruling::satisfied(Task { inputs: &values, ..task }, remarks);
    // A count would take in mixes that only some other tool allows.
    let mixes =
        task.program().tools.is_empty().then(|| configurations(encoding, &problem)).flatten();
    ruling.evidence.summary.extend(mixes.iter().map(|mixes| format!(", with {mixes}")));
    ruling.evidence.solving.configurations = mixes;
    Ok(ruling)
}

/// What a standing says of the properties in prose. Any other that was not lowered rules out a solution.
fn left_out(task: Task) -> Decided<Vec<String>> {
    let mut in_prose = Vec::new();
    for property in &task.program().properties {
        match &property.clauses {
            Ok(_) => {}
            Err(it) if it.kind == RefusalKind::NotPerformed => in_prose.push(property.name.clone()),
            Err(it) => {
                let reason =
                    format!("`{}` cannot be judged: {}", property.name, it.problem.message);
                return Err(Obstacle::Other(reason));
            }
        }
    }
    let remark =
        (!in_prose.is_empty()).then(|| format!("leaving out {}, in prose", listed(&in_prose)));
    Ok(remark.into_iter().collect())
}

fn unsatisfiable(encoding: &mut Encoding, problem: &Problem) -> Decided<Ruling> {
    let (task, conflict) = (encoding.task, conflict(encoding, problem)?);
    let names = Vec::from_iter(conflict.conditions.iter().map(|it| it.text.clone()));
    let cause = match names.as_slice() {
        [only] => format!("`{only}` is never true"),
        several => format!("{} conflict", counted(several.len(), "condition")),
    };
    let summary = format!("{} has no solution: {cause}", task.subject());
    let mut ruling = proved(task, Verdict::Unsatisfiable, summary, encoding.effort(), Vec::new());
    if ruling.verdict() == Verdict::Unsatisfiable {
        ruling.evidence.cause = conflict.conditions.iter().find_map(|it| it.location.clone());
        ruling.evidence.solving.conflict = Some(conflict);
    }
    Ok(ruling)
}

/// Whatever the verdict, the ruling carries the best solution that was confirmed.
fn optimise(
    encoding: &mut Encoding,
    problem: &Problem,
    values: Vec<Value>,
    remarks: Vec<String>,
) -> Ruling {
    let task = encoding.task;
    let mut ranking =
        Ranking { given: problem.is_solved, values, settled: Vec::new(), optima: Vec::new() };
    let mut outcome = Ok(());
    for objective in &task.program().freedom.objectives {
        if outcome.is_ok() && ranking.optima.iter().all(|it| it.attained) {
            outcome = ranking.settle(encoding, problem, objective).map_err(|it| (objective, it));
        }
    }
    let Ranking { values, optima, .. } = ranking;
    let mut ruling = match outcome {
        Ok(()) => {
            let is_bounded = optima.iter().all(|it| it.value.is_some());
            let verdict = if is_bounded { Verdict::Optimum } else { Verdict::Unbounded };
            let sentences = Vec::from_iter(optima.iter().map(ToString::to_string));
            let summary = format!("in {}, {}", task.subject(), sentences.join("; then "));
            proved(task, verdict, summary, encoding.effort(), remarks)
        }
        Err((objective, Obstacle::Other(reason))) => {
            let best = if objective.sense == Sense::Minimise { "least" } else { "greatest" };
            let name = &objective.value.name;
            Obstacle::Other(format!("the {best} `{name}` is not established: {reason}"))
                .ruling(&task)
        }
        Err((_, obstacle)) => obstacle.ruling(&task),
    };
    let solution = Ruling::satisfied(Task { inputs: &values, ..task }, Vec::new()).evidence;
    (ruling.evidence.witness, ruling.evidence.values) = (solution.witness, solution.values);
    if ruling.verdict() != Verdict::NotCovered {
        ruling.evidence.solving.optima = optima;
    }
    ruling
}

/// The objectives so far, each decided among the best solutions of those before it.
struct Ranking<'p> {
    /// A solution that is best in all that is settled.
    given: Term,
    values: Vec<Value>,
    settled: Vec<(&'p Objective, BigRational)>,
    optima: Vec<solving::Optimum>,
}

impl<'p> Ranking<'p> {
    fn settle(
        &mut self,
        encoding: &mut Encoding,
        problem: &Problem,
        objective: &'p Objective,
    ) -> Decided<()> {
        let (program, gain) = (encoding.task.program(), Gain::new(encoding, objective));
        encoding.check_clear_of(
            problem.may_be_solved,
            &[problem.unknowns(), gain.unknowns.clone()].concat(),
        )?;
        self.given = encoding.terms().and([self.given, gain.is_defined]);
        if !encoding.is_possible(&[self.given])? {
            return Err(Obstacle::Other("it has a value in no solution".to_owned()));
        }
        let optimum = greatest(encoding, self.given, &gain)?;
        let value = match &optimum {
            // The solver lets a tool give anything, and only an attained value is put to the real one.
            Optimum::Unbounded | Optimum::Approached(_) if !program.tools.is_empty() => {
                return Err(Obstacle::Other("it may depend on what a tool gives".to_owned()));
            }
            Optimum::Unbounded => None,
            Optimum::Approached(limit) => Some(Value::exact(gain.turned(limit.clone()))),
            Optimum::Attained(best) => Some(self.attain(encoding, objective, &gain, best)?),
        };
        self.optima.push(solving::Optimum {
            objective: objective.value.name.clone(),
            sense: objective.sense,
            value: value.map(|value| as_fraction(program, &value, &objective.value.ty)),
            attained: matches!(optimum, Optimum::Attained(_)),
        });
        Ok(())
    }

    /// Keeps a solution with the best gain, and gives the objective as the interpreter has it there.
    fn attain(
        &mut self,
        encoding: &mut Encoding,
        objective: &'p Objective,
        gain: &Gain,
        best: &BigRational,
    ) -> Decided<Value> {
        let (task, wanted) = (encoding.task, gain.turned(best.clone()));
        let is_exact = !encoding.is_approximate();
        let mut interpreter = task.interpreter(task.system);
        let confirm = |values: &[Value]| {
            is_solution(&task, &mut interpreter, values).then_some(())?;
            let value = interpreter.evaluate(objective.value.read).ok()?;
            let error = (value.as_number()?.to_ratio() - &wanted).abs();
            let is_same =
                error == BigRational::default() || !is_exact && error < tolerance(&wanted);
            is_same.then(|| (values.to_vec(), value))
        };
        let reaches = gain.reaches(encoding, best);
        self.given = encoding.terms().and([self.given, reaches]);
        let (values, value) =
            encoding.find(&[self.given], confirm)?.ok_or(Obstacle::Unconfirmed)?;
        self.values = values;
        encoding.check_widened(|widened| {
            let mut truths = vec![Problem::new(widened).may_be_solved];
            for (earlier, best) in &self.settled {
                truths
                    .push(Gain::new(widened, earlier).reaches(widened, &(best - tolerance(best))));
            }
            let gain = Gain::new(widened, objective);
            truths.extend([gain.is_defined, gain.exceeds(widened, &(best + tolerance(best)))]);
            widened.terms().and(truths)
        })?;
        self.settled.push((objective, best.clone()));
        // An optimum that a rounded number bounds is rounded too.
        Ok(if is_exact { value } else { value.as_exact().map_or(value, |it| rounded(&it)) })
    }
}
