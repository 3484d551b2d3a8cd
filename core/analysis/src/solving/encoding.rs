//! A structure with a symbol for each free input, and the queries that can be made of it.

use assay_runtime::Value;
use assay_runtime::ir::FunctionId;
use assay_smt::{
    Evaluation, Evaluator, Failure, Goal, Model, Optimum, Raised, Rounding, Session, State,
    Symbolic, Term, Terms,
};
use num_rational::BigRational;
use num_traits::Signed;

use super::Effort;
use super::contract::Condition;
use super::obstacle::{Decided, Obstacle};
use crate::Task;

/// How often the solver may propose values that the interpreter then rejects.
const PROPOSALS: usize = 4;

pub struct Encoding<'a> {
    pub task: Task<'a>,
    /// One for each of the program's inputs.
    pub inputs: Vec<Symbolic>,
    /// The question's assumptions, all together.
    pub admitted: Condition,
    evaluator: Evaluator<'a>,
    state: State,
    /// Opened at the first query, and again after one that it did not survive.
    session: Option<Session<'a>>,
    /// The same with each rounded number let go a little, once a claim has needed it.
    widened: Option<Box<Encoding<'a>>>,
    queries: u64,
}

impl<'a> Encoding<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Encoding::with(task, Rounding::Ignored, |_| None)
    }

    /// With only one input left free, and the others at these values.
    pub fn along(task: Task<'a>, free: usize, values: &[Value]) -> Self {
        Encoding::with(task, Rounding::Ignored, |it| (it != free).then(|| values[it].clone()))
    }

    fn with(task: Task<'a>, rounding: Rounding, held: impl Fn(usize) -> Option<Value>) -> Self {
        let program = task.program();
        let mut evaluator = Evaluator::new(task.system, task.interpreter(task.system), rounding);
        let (mut state, mut inputs) = evaluator.free_inputs();
        for (position, input) in program.freedom.inputs.iter().enumerate() {
            if let Some(value) = held(position) {
                inputs[position] = Symbolic::known(value);
                state.set(input.variable, inputs[position].clone());
            }
        }
        let mut admitted = Condition::TRUE;
        for assumption in &program.freedom.assumptions {
            let assumed = evaluator.test(&state, assumption.test);
            let assumed = Condition::of(&mut evaluator.terms, assumed);
            admitted = admitted.and_then(&mut evaluator.terms, assumed);
        }
        Encoding {
            task,
            inputs,
            admitted,
            evaluator,
            state,
            session: None,
            widened: None,
            queries: 0,
        }
    }

    pub fn terms(&mut self) -> &mut Terms {
        &mut self.evaluator.terms
    }

    pub fn condition(&mut self, function: FunctionId) -> Condition {
        let evaluation = self.evaluator.test(&self.state, function);
        Condition::of(self.terms(), evaluation)
    }

    pub fn number(&mut self, function: FunctionId) -> Evaluation<Term> {
        self.evaluator.number(&self.state, function)
    }

    /// Whether the terms only come near to what the interpreter computes.
    pub fn is_approximate(&self) -> bool {
        self.evaluator.has_approximated()
    }

    pub(super) fn effort(&self) -> Effort {
        let queries = self.queries + self.widened.as_ref().map_or(0, |it| it.queries);
        Effort::of_queries(queries, self.evaluator.has_rounded() || self.is_approximate())
    }

    /// Whether the truths can all hold together.
    pub fn is_possible(&mut self, truths: &[Term]) -> Decided<bool> {
        match self.terms().and(truths.iter().copied()).as_truth() {
            Some(truth) => Ok(truth),
            None => self.check(truths),
        }
    }

    /// After `is_possible` said no: some of its truths that are enough for that.
    pub fn core(&mut self, truths: &[Term]) -> Decided<Vec<Term>> {
        match self.terms().and(truths.iter().copied()).as_truth() {
            Some(_) => Ok(truths.to_vec()),
            None => self.ask(|session, _| session.core()),
        }
    }

    /// Values of the inputs, and of the wanted terms, at which the truths all hold.
    pub fn model(&mut self, truths: &[Term], wanted: &[Term]) -> Decided<Option<Model>> {
        let is_absurd = self.terms().and(truths.iter().copied()) == Term::FALSE;
        if is_absurd || !self.check(truths)? {
            return Ok(None);
        }
        let wanted =
            Vec::from_iter(self.inputs.iter().flat_map(Symbolic::terms).chain(wanted.to_vec()));
        self.ask(|session, terms| session.model(terms, &wanted)).map(Some)
    }

    pub fn values(&self, model: &Model) -> Vec<Value> {
        self.inputs.iter().map(|input| model.value(input)).collect()
    }

    /// What `confirm` makes of values at which the truths all hold. `None` if there are no such values.
    pub fn find<T>(
        &mut self,
        truths: &[Term],
        mut confirm: impl FnMut(&[Value]) -> Option<T>,
    ) -> Decided<Option<T>> {
        let mut truths = truths.to_vec();
        for proposal in 0..PROPOSALS {
            let Some(model) = self.model(&truths, &[])? else {
                return if proposal == 0 { Ok(None) } else { Err(Obstacle::Unconfirmed) };
            };
            let values = self.values(&model);
            if let Some(confirmed) = confirm(&values) {
                return Ok(Some(confirmed));
            }
            // The solver likes the very edge of a region, where rounding decides.
            truths.push(self.is_away_from(&values));
        }
        Err(Obstacle::Unconfirmed)
    }

    pub fn is_at(&mut self, values: &[Value]) -> Term {
        let terms = &mut self.evaluator.terms;
        let each =
            Vec::from_iter(self.inputs.iter().zip(values).map(|(it, value)| it.is(terms, value)));
        terms.and(each)
    }

    fn is_away_from(&mut self, values: &[Value]) -> Term {
        let terms = &mut self.evaluator.terms;
        let differs = |(input, value): (&Symbolic, &Value)| {
            let (Some(symbol), Some(number)) = (input.as_number(terms), value.as_exact()) else {
                let is_same = input.is(terms, value);
                return terms.not(is_same);
            };
            let margin = (number.abs() + BigRational::from_integer(1.into()))
                / BigRational::from_integer(1000.into());
            let (below, above) = (terms.number(&number - &margin), terms.number(number + margin));
            let sides = [terms.less(symbol, below), terms.less(above, symbol)];
            terms.or(sides)
        };
        let ways = Vec::from_iter(self.inputs.iter().zip(values).map(differs));
        terms.or(ways)
    }

    /// Checks that something which the solver found impossible stays so, wherever each rounded
    /// number lies within its rounding.
    pub fn check_widened(&mut self, truth: impl FnOnce(&mut Encoding<'a>) -> Term) -> Decided<()> {
        if !self.is_approximate() {
            return Ok(());
        }
        let task = self.task;
        let widened = (self.widened)
            .get_or_insert_with(|| Encoding::with(task, Rounding::Widened, |_| None).into());
        let truth = truth(widened);
        if widened.is_possible(&[truth])? { Err(Obstacle::TooClose) } else { Ok(()) }
    }

    /// Fails with the first of the faults that can be raised where `given` holds.
    pub fn check_clear_of(&mut self, given: Term, faults: &[Raised]) -> Decided<()> {
        let any = self.terms().or(faults.iter().map(|it| it.when));
        let whens = Vec::from_iter(faults.iter().map(|it| it.when));
        let Some(model) = self.model(&[given, any], &whens)? else {
            return Ok(());
        };
        let raised = faults.iter().find(|it| model.truth(it.when)).unwrap_or(&faults[0]);
        Err(Obstacle::Fault(raised.fault.clone()))
    }

    /// What the solver takes for the best value of a linear objective where `given` holds.
    pub fn optimise(&mut self, given: Term, objective: Term) -> Decided<Option<Optimum>> {
        self.queries += 1;
        self.ask(|session, terms| {
            session.push();
            session.assert(terms, given);
            let found = session.optimise(terms, objective, Goal::Greatest);
            session.pop();
            found
        })
    }

    fn check(&mut self, truths: &[Term]) -> Decided<bool> {
        self.queries += 1;
        self.ask(|session, terms| session.check(terms, truths))
    }

    fn ask<T>(
        &mut self,
        query: impl FnOnce(&mut Session<'a>, &Terms) -> Result<T, Failure>,
    ) -> Decided<T> {
        let task = self.task;
        Obstacle::check_time(&task)?;
        let mut session = match self.session.take() {
            Some(session) => session,
            None => task.session().map_err(Obstacle::Other)?,
        };
        let answer = query(&mut session, &self.evaluator.terms);
        if matches!(answer, Ok(_) | Err(Failure::Unknown(_))) {
            self.session = Some(session);
        }
        Ok(answer?)
    }
}
