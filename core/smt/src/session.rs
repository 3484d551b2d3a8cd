//! A conversation with one context of a solver.

use std::cmp::Ordering;

use num_rational::BigRational;
use rustc_hash::FxHashSet;

use crate::reply::{Reply, parse, unreadable};
use crate::terms::{Constant, Node};
use crate::text::{definition, mention};
use crate::{Model, Solver, SolverError, Term, Terms};

/// The first keeps Z3 from starting a timer's thread, which it cannot do in a page.
const OPTIONS: &str = "(set-option :combined_solver.ignore_solver1 true)
(set-option :produce-models true)
(set-option :produce-unsat-cores true)
(set-option :pp.decimal_precision 30)
";

/// Why a query has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Solver(#[from] SolverError),
    /// The session can go on after this one alone.
    #[error("the solver could not decide: {0}")]
    Unknown(String),
    #[error("the solver reported an error: {0}")]
    Error(String),
    #[error("the solver's reply cannot be read: `{0}`")]
    Unreadable(String),
    #[error("the solver's values do not satisfy its query")]
    Inconsistent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Least,
    Greatest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    Attained(BigRational),
    Approached(BigRational),
    Unbounded,
}

/// What a `pop` takes back.
#[derive(Clone, Default)]
struct Scope {
    axioms: usize,
    defined: FxHashSet<Term>,
    /// The terms whose switch, the symbol that a query assumes, implies them.
    switched: FxHashSet<Term>,
}

/// Every call must be given the same `Terms`.
pub struct Session<'a> {
    solver: Box<dyn Solver>,
    limit_ms: Box<dyn Fn() -> u32 + 'a>,
    /// What the solver has not had yet.
    script: String,
    scope: Scope,
    outer: Vec<Scope>,
    /// Once a command is lost, no later answer can be trusted.
    failure: Option<Failure>,
    queries: u64,
}

impl<'a> Session<'a> {
    /// `limit_ms` says how long the next query may take.
    pub fn new(solver: Box<dyn Solver>, limit_ms: impl Fn() -> u32 + 'a) -> Self {
        Session {
            solver,
            limit_ms: Box::new(limit_ms),
            script: OPTIONS.to_owned(),
            scope: Scope::default(),
            outer: Vec::new(),
            failure: None,
            queries: 0,
        }
    }

    pub fn queries(&self) -> u64 {
        self.queries
    }

    pub fn assert(&mut self, terms: &Terms, truth: Term) {
        let name = self.define(terms, truth);
        self.script += &format!("(assert {name})\n");
    }

    pub fn push(&mut self) {
        self.outer.push(self.scope.clone());
        self.script += "(push 1)\n";
    }

    pub fn pop(&mut self) {
        self.scope = self.outer.pop().unwrap_or_default();
        self.script += "(pop 1)\n";
    }

    /// Whether the assertions, the axioms and the assumptions can all be true.
    pub fn check(&mut self, terms: &Terms, assumptions: &[Term]) -> Result<bool, Failure> {
        self.assert_axioms(terms);
        let switches = Vec::from_iter(assumptions.iter().map(|&it| self.switch(terms, it)));
        self.decide(&format!("(check-sat-assuming ({}))", switches.join(" ")))
    }

    /// Values under which all the assumptions are true. Where they are constants, nothing is asked,
    /// so whatever has been asserted must be possible.
    pub fn find(
        &mut self,
        terms: &Terms,
        assumptions: &[Term],
        wanted: &[Term],
    ) -> Result<Option<Model>, Failure> {
        let open = Vec::from_iter(assumptions.iter().copied().filter(|&it| it != Term::TRUE));
        if open.is_empty() && terms.symbols_in(wanted).is_empty() {
            return Ok(Some(Model::new(terms, &terms.within(wanted, |_| true), Vec::new())));
        }
        match !open.contains(&Term::FALSE) && self.check(terms, &open)? {
            true => self.model(terms, wanted).map(Some),
            false => Ok(None),
        }
    }

    /// After a check that said no: assumptions that are enough for that, though maybe not minimal.
    pub fn core(&mut self) -> Result<Vec<Term>, Failure> {
        let assumption = |reply: &Reply| match reply {
            Reply::Word(word) => Some(Term(word.strip_prefix('a')?.parse().ok()?)),
            _ => None,
        };
        let mut core: Vec<Term> =
            self.ask("(get-unsat-core)", |reply| reply.items()?.iter().map(assumption).collect())?;
        core.sort_unstable();
        match core.iter().all(|term| self.scope.switched.contains(term)) {
            true => Ok(core),
            false => Err(unreadable("a core with something that was not assumed")),
        }
    }

    /// After a check that said yes.
    pub fn model(&mut self, terms: &Terms, wanted: &[Term]) -> Result<Model, Failure> {
        let wanted = terms.within(wanted, |_| true);
        let is_declared = |it: &Term| {
            matches!(terms.node(*it), Node::Symbol(_)) && self.scope.defined.contains(it)
        };
        let symbols = Vec::from_iter(wanted.iter().copied().filter(is_declared));
        let mut values = self.values(terms, &symbols)?;
        let is_approximate = values.contains(&None);
        if is_approximate {
            self.script += "(set-option :pp.decimal true)\n";
            let decimals = self.values(terms, &symbols)?;
            self.script += "(set-option :pp.decimal false)\n";
            values = values.into_iter().zip(decimals).map(|(exact, near)| exact.or(near)).collect();
        }
        let values: Option<Vec<_>> = values.into_iter().collect();
        let values = values.ok_or_else(|| unreadable("root-obj"))?;
        let mut model = Model::new(terms, &wanted, symbols.into_iter().zip(values).collect());
        model.is_approximate = is_approximate;
        Ok(model)
    }

    /// `None` if the assertions cannot all be true. Z3 can be wrong about an objective that is not
    /// linear, so confirm what this gives.
    pub fn optimise(
        &mut self,
        terms: &Terms,
        objective: Term,
        goal: Goal,
    ) -> Result<Option<Optimum>, Failure> {
        self.assert_axioms(terms);
        let (value, sort) = (self.define(terms, objective), terms.sort(objective));
        // The reply repeats the objective, so it gets a short name.
        let name = format!("o{}", self.queries);
        let verb = if goal == Goal::Least { "minimize" } else { "maximize" };
        self.push();
        self.script += &format!("(declare-const {name} {sort:?})\n(assert (= {name} {value}))\n");
        let found = match self.decide(&format!("({verb} {name})\n(check-sat)")) {
            Ok(true) => self.ask("(get-objectives)", optimum).map(Some),
            other => other.map(|_| None),
        };
        self.pop();
        found
    }

    fn assert_axioms(&mut self, terms: &Terms) {
        let first = std::mem::replace(&mut self.scope.axioms, terms.axioms().len());
        terms.axioms()[first..].iter().for_each(|&axiom| self.assert(terms, axiom));
    }

    fn define(&mut self, terms: &Terms, root: Term) -> String {
        for term in terms.within(&[root], |term| !self.scope.defined.contains(&term)) {
            self.scope.defined.insert(term);
            self.script += &definition(terms, term);
        }
        mention(terms, root)
    }

    fn switch(&mut self, terms: &Terms, truth: Term) -> String {
        let switch = format!("a{}", truth.0);
        if self.scope.switched.insert(truth) {
            let name = self.define(terms, truth);
            self.script +=
                &format!("(declare-const {switch} Bool)\n(assert (=> {switch} {name}))\n");
        }
        switch
    }

    fn decide(&mut self, command: &str) -> Result<bool, Failure> {
        self.queries += 1;
        let answer = self.ask(command, |reply| match reply {
            Reply::Word("sat") => Some(Some(true)),
            Reply::Word("unsat") => Some(Some(false)),
            Reply::Word("unknown") => Some(None),
            _ => None,
        })?;
        let reason = |reply: &Reply| match reply.items()? {
            [_, Reply::Text(reason)] => Some(reason.replace(['(', ')'], "")),
            _ => Some("it gave no reason".to_owned()),
        };
        match answer {
            Some(answer) => Ok(answer),
            None => Err(Failure::Unknown(self.ask("(get-info :reason-unknown)", reason)?)),
        }
    }

    /// `None` stands for an irrational number.
    fn values(&mut self, terms: &Terms, of: &[Term]) -> Result<Vec<Option<Constant>>, Failure> {
        if of.is_empty() {
            return Ok(Vec::new());
        }
        let names = Vec::from_iter(of.iter().map(|&symbol| mention(terms, symbol)));
        let value = |(pair, name): (&Reply, &String)| match pair.items()? {
            [first, _] if *first != Reply::Word(name) => None,
            [_, Reply::Word(word @ ("true" | "false"))] => {
                Some(Some(Constant::Truth(*word == "true")))
            }
            [_, value] if value.is_irrational() => Some(None),
            [_, value] => Some(Some(Constant::Number(value.number()?))),
            _ => None,
        };
        self.ask(&format!("(get-value ({}))", names.join(" ")), |reply| {
            let pairs = reply.items().filter(|pairs| pairs.len() == names.len())?;
            pairs.iter().zip(&names).map(value).collect()
        })
    }

    /// Sends all that is pending and then the command, which must have the only reply.
    fn ask<T>(
        &mut self,
        command: &str,
        read: impl FnOnce(&Reply) -> Option<T>,
    ) -> Result<T, Failure> {
        self.failure.clone().map_or(Ok(()), Err)?;
        self.script.extend([command, "\n"]);
        let pending = &std::mem::take(&mut self.script);
        let text = self.solver.send(pending, (self.limit_ms)()).map_err(Failure::from);
        let answer = text.and_then(|text| match parse(&text)?.as_slice() {
            [reply] => read(reply).ok_or_else(|| unreadable(&text)),
            _ => Err(unreadable(&text)),
        });
        answer.inspect_err(|failure| self.failure = Some(failure.clone()))
    }
}

/// The value is linear in `oo` and `epsilon`, so trying 0 and 1 for each finds their factors.
fn optimum(reply: &Reply) -> Option<Optimum> {
    let [_, objective] = reply.items()? else {
        return None;
    };
    let with = |chosen: &str| {
        let named = |word: &str| ["oo", "epsilon"].contains(&word).then(|| (word == chosen).into());
        objective.items()?.get(1)?.number_with(&named)
    };
    let finite = with("")?;
    Some(match (with("oo")?.cmp(&finite), with("epsilon")?.cmp(&finite)) {
        (Ordering::Equal, Ordering::Equal) => Optimum::Attained(finite),
        (Ordering::Equal, _) => Optimum::Approached(finite),
        _ => Optimum::Unbounded,
    })
}
