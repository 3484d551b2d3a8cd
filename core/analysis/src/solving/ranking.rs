//! Several objectives, in order of priority.

use assay_report::solving::{self, Sense};
use assay_runtime::Value;
use assay_runtime::ir::Objective;
use assay_smt::{Optimum, Term};
use num_rational::BigRational;
use num_traits::Signed;

use super::encoding::Encoding;
use super::fractions::{as_fraction, rounded, tolerance};
use super::obstacle::{Decided, Obstacle};
use super::optimum::{Gain, greatest};
use super::problem::{Problem, is_solution};
use super::solution::Found;

/// Improves on a solution, as far as the first objective whose optimum is not attained.
pub fn best(encoding: &mut Encoding, problem: &Problem, values: Vec<Value>) -> Found {
    let mut ranking =
        Ranking { given: problem.is_solved, values, settled: Vec::new(), optima: Vec::new() };
    for objective in &encoding.task.program().freedom.objectives {
        match ranking.settle(encoding, problem, objective) {
            Ok(()) if ranking.optima.iter().all(|it| it.attained) => {}
            Ok(()) => break,
            Err(Obstacle::Other(reason)) => {
                let best = if objective.sense == Sense::Minimise { "least" } else { "greatest" };
                let reason =
                    format!("the {best} `{}` is not established: {reason}", objective.value.name);
                return Found::Best(ranking.values, Err(Obstacle::Other(reason)));
            }
            Err(obstacle) => return Found::Best(ranking.values, Err(obstacle)),
        }
    }
    Found::Best(ranking.values, Ok(ranking.optima))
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
