//! The assumptions in the solver's terms: how far they let a number go, and which choices they allow.

use assay_runtime::ir::{FunctionId, Program};
use assay_runtime::passes::variables_read;
use assay_smt::{Evaluator, Goal, Optimum, Rounding, Session, Symbolic, Term, Terms};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::array::Level;
use super::bench::Target;
use crate::Task;

pub struct Symbols<'a> {
    program: &'a Program,
    terms: Terms,
    inputs: Vec<Symbolic>,
    assumed: Term,
    session: Session<'a>,
    /// By input, whether its choice can matter to an assumption.
    is_relevant: Vec<bool>,
    /// What the solver has said, by the choices that matter.
    known: FxHashMap<Vec<(usize, Level)>, bool>,
}

impl<'a> Symbols<'a> {
    /// Under the question's assumptions and, in a structure, those of some clause of the target.
    pub fn assuming(task: Task<'a>, target: Target) -> Result<Self, String> {
        let (program, mut session) = (task.program(), task.session()?);
        let mut evaluator =
            Evaluator::new(task.system, task.interpreter(task.system), Rounding::Ignored);
        let (state, inputs) = evaluator.free_inputs();
        let mut truth = |function: Option<FunctionId>| {
            let Some(tested) = function.map(|it| evaluator.test(&state, it)) else {
                return Ok(Term::TRUE);
            };
            if let Some(raised) = tested.faults.iter().find(|it| it.is_refusal) {
                return Err(raised.fault.message.clone());
            }
            let is_defined = tested.is_defined(&mut evaluator.terms);
            Ok(evaluator.terms.and([is_defined, tested.value]))
        };
        let asked = Vec::from_iter(program.freedom.assumptions.iter().map(|it| it.test));
        let mut all: Vec<_> = asked.iter().map(|&it| truth(Some(it))).collect::<Result<_, _>>()?;
        if let Some(property) = target.filter(|_| program.ending.is_none()) {
            let own = property.clauses.iter().flatten().map(|clause| truth(clause.assumption));
            let own = own.collect::<Result<Vec<_>, _>>()?;
            all.push(evaluator.terms.or(own));
        }
        let mut terms = evaluator.terms;
        let assumed = terms.and(all);
        session.assert(&terms, assumed);

        let bodies = asked.iter().map(|it| &program.functions[it.index()].body);
        let (read, freedom) = (variables_read(program, bodies), &program.freedom);
        let is_nested = freedom.inputs.iter().any(|it| it.within.is_some());
        let is_relevant = freedom.inputs.iter().map(|it| is_nested || read.contains(&it.variable));
        let (is_relevant, known) = (is_relevant.collect(), FxHashMap::default());
        Ok(Symbols { program, terms, inputs, assumed, session, is_relevant, known })
    }

    /// The least and the greatest value of a number. Either may be infinite.
    pub fn bounds(&mut self, input: usize) -> Result<[f64; 2], String> {
        if !self.terms.is_linear(&[self.assumed]) {
            return Err("the assumptions are not linear".to_owned());
        }
        let number = self.inputs[input].as_number(&mut self.terms).ok_or("it is no number")?;
        let mut bound = |goal, none: f64| match self.session.optimise(&self.terms, number, goal) {
            Ok(Some(Optimum::Attained(at) | Optimum::Approached(at))) => {
                Ok(at.to_f64().unwrap_or(none))
            }
            Ok(Some(Optimum::Unbounded)) => Ok(none),
            Ok(None) => Err("no value meets the assumptions".to_owned()),
            Err(failure) => Err(failure.to_string()),
        };
        Ok([bound(Goal::Least, f64::NEG_INFINITY)?, bound(Goal::Greatest, f64::INFINITY)?])
    }

    /// Whether the assumptions can be true with these choices.
    pub fn admits(&mut self, row: &[Option<Level>]) -> Result<bool, String> {
        let cells = row.iter().enumerate().filter(|(input, _)| self.is_relevant[*input]);
        let cells = Vec::from_iter(cells.filter_map(|(input, level)| Some((input, (*level)?))));
        if let Some(&known) = self.known.get(&cells) {
            return Ok(known);
        }
        let truths = Vec::from_iter(cells.iter().map(|&(input, level)| self.has(input, level)));
        let is_valid = self.session.check(&self.terms, &truths).map_err(|it| it.to_string())?;
        self.known.insert(cells, is_valid);
        Ok(is_valid)
    }

    /// The level after an input's last choice says that it lies within a variant that is not chosen.
    fn has(&mut self, input: usize, level: Level) -> Term {
        let inputs = &self.program.freedom.inputs;
        let outer = |(position, _): &&(usize, _)| inputs[*position].within.as_ref();
        let chosen = std::iter::successors(inputs[input].within.as_ref(), outer)
            .map(|(position, variant)| self.inputs[*position].is(&mut self.terms, variant));
        let chosen = Vec::from_iter(chosen);
        let is_present = self.terms.and(chosen);
        match inputs[input].range.choices().unwrap_or_default().get(level) {
            Some(value) => {
                let is_value = self.inputs[input].is(&mut self.terms, value);
                self.terms.and([is_present, is_value])
            }
            None => self.terms.not(is_present),
        }
    }
}
