//! A requirement or a constraint as assumptions and guarantees over terms.

use assay_runtime::ir::{Clause, Property};
use assay_smt::{Evaluation, Raised, Term, Terms};

use super::encoding::Encoding;

/// What a Boolean expression comes to. Wherever it is neither true nor false, it raises one fault.
#[derive(Clone, Debug)]
pub struct Condition {
    pub is_true: Term,
    pub is_false: Term,
    /// The model goes wrong, as in a division by zero.
    pub errs: Term,
    /// Where one of these is raised nothing is known: a value is missing, or has no term.
    pub unknowns: Vec<Raised>,
}

impl Condition {
    pub const TRUE: Condition = Condition {
        is_true: Term::TRUE,
        is_false: Term::FALSE,
        errs: Term::FALSE,
        unknowns: Vec::new(),
    };

    pub fn of(terms: &mut Terms, evaluation: Evaluation<Term>) -> Self {
        let is_defined = evaluation.is_defined(terms);
        Condition {
            is_true: terms.and([is_defined, evaluation.value]),
            is_false: terms.unless(is_defined, evaluation.value),
            errs: evaluation.raises(terms, Raised::is_error),
            unknowns: evaluation.faults.into_iter().filter(|it| !it.is_error()).collect(),
        }
    }

    pub fn is_unknown(&self, terms: &mut Terms) -> Term {
        terms.or(self.unknowns.iter().map(|it| it.when))
    }

    /// True, for all that is known.
    pub fn may_be_true(&self, terms: &mut Terms) -> Term {
        let is_unknown = self.is_unknown(terms);
        terms.or([self.is_true, is_unknown])
    }

    /// As `and`, which reads `next` only where this is true.
    pub fn and_then(mut self, terms: &mut Terms, next: Condition) -> Self {
        let [is_true, is_false, errs] =
            [next.is_true, next.is_false, next.errs].map(|it| terms.and([self.is_true, it]));
        let reached = |it: Raised| Raised { when: terms.and([self.is_true, it.when]), ..it };
        let unknowns = Vec::from_iter(next.unknowns.into_iter().map(reached));
        self.unknowns.extend(unknowns);
        Condition {
            is_true,
            is_false: terms.or([self.is_false, is_false]),
            errs: terms.or([self.errs, errs]),
            unknowns: self.unknowns,
        }
    }

    pub fn negated(self) -> Self {
        Condition { is_true: self.is_false, is_false: self.is_true, ..self }
    }
}

/// One clause of a property. It is judged alone: no other clause is ever assumed.
#[derive(Clone, Debug)]
pub struct Obligation<'p> {
    pub clause: &'p Clause,
    pub assumption: Condition,
    /// The assumption implies the guarantee.
    pub is_met: Condition,
}

impl<'p> Obligation<'p> {
    pub fn new(encoding: &mut Encoding, clause: &'p Clause) -> Self {
        let assumption = clause.assumption.map_or(Condition::TRUE, |it| encoding.condition(it));
        let guarantee = encoding.condition(clause.test);
        let is_met = assumption.clone().and_then(encoding.terms(), guarantee.negated()).negated();
        Obligation { clause, assumption, is_met }
    }
}

#[derive(Clone, Debug)]
pub struct Contract<'p> {
    pub obligations: Vec<Obligation<'p>>,
}

impl<'p> Contract<'p> {
    pub fn new(encoding: &mut Encoding, property: &'p Property) -> Self {
        let clauses = property.clauses.iter().flatten();
        Contract { obligations: clauses.map(|it| Obligation::new(encoding, it)).collect() }
    }

    /// The assumption of some clause is true.
    pub fn applies(&self, terms: &mut Terms) -> Term {
        terms.or(self.obligations.iter().map(|it| it.assumption.is_true))
    }

    pub fn is_violated(&self, terms: &mut Terms) -> Term {
        terms.or(self.obligations.iter().map(|it| it.is_met.is_false))
    }

    pub fn errs(&self, terms: &mut Terms) -> Term {
        terms.or(self.obligations.iter().map(|it| it.is_met.errs))
    }

    pub fn unknowns(&self) -> impl Iterator<Item = &Raised> {
        self.obligations.iter().flat_map(|it| &it.is_met.unknowns)
    }
}
