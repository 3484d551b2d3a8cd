//! Boolean terms.

use super::{Operator, Sort, Term, Terms};

/// A longer conjunction or disjunction stays whole inside another, so that chains take linear room.
const LONGEST_FLATTENED: usize = 32;

impl Terms {
    pub fn not(&mut self, term: Term) -> Term {
        match self.operands_of(Operator::Not, term) {
            Some(inner) => inner[0],
            None => self.apply(Operator::Not, &[term]),
        }
    }

    pub fn and(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        self.connect(Operator::And, Term::TRUE, Term::FALSE, terms)
    }

    pub fn or(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        self.connect(Operator::Or, Term::FALSE, Term::TRUE, terms)
    }

    /// `term`, and not `exception`.
    pub fn unless(&mut self, term: Term, exception: Term) -> Term {
        let is_usual = self.not(exception);
        self.and([term, is_usual])
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let is_moot = self.not(premise);
        self.or([is_moot, conclusion])
    }

    pub fn ite(&mut self, test: Term, then: Term, otherwise: Term) -> Term {
        match test.as_truth() {
            Some(false) => otherwise,
            Some(true) => then,
            None if then == otherwise => then,
            None if self.sort(then) == Sort::Bool => {
                let ways = [self.and([test, then]), self.unless(otherwise, test)];
                self.or(ways)
            }
            None => self.apply(Operator::If, &[test, then, otherwise]),
        }
    }

    pub fn equal(&mut self, left: Term, right: Term) -> Term {
        match (left.min(right), left.max(right)) {
            _ if left == right => Term::TRUE,
            (Term::TRUE, other) => other,
            (Term::FALSE, other) => self.not(other),
            (first, second) => self.apply(Operator::Equal, &[first, second]),
        }
    }

    /// Takes exactly one of the options that are true, any of them, and none if none is.
    /// Gives whether each is taken, and the new symbols that decide.
    pub fn pick(&mut self, options: &[Term]) -> (Vec<Term>, Vec<Term>) {
        let mut later = vec![Term::FALSE; options.len()];
        for index in (1..options.len()).rev() {
            later[index - 1] = self.or([options[index], later[index]]);
        }
        let (mut taken, mut symbols, mut is_open) = (Vec::new(), Vec::new(), Term::TRUE);
        for (&option, later) in options.iter().zip(later) {
            let mut wins = option;
            if option != Term::FALSE && later != Term::FALSE {
                let is_wanted = self.symbol(Sort::Bool, "a choice");
                symbols.push(is_wanted);
                let gets_its_way = self.implies(later, is_wanted);
                wins = self.and([option, gets_its_way]);
            }
            taken.push(self.and([is_open, wins]));
            is_open = self.unless(is_open, wins);
        }
        (taken, symbols)
    }

    /// What `term` is wherever `given` holds, if their form alone shows it.
    pub(crate) fn decided(&self, given: Term, term: Term) -> Option<bool> {
        let facts = self.operands_of(Operator::And, given).unwrap_or(std::slice::from_ref(&given));
        let all_stated = |term: Term| {
            let parts = self.operands_of(Operator::And, term);
            let parts = parts.unwrap_or(std::slice::from_ref(&term));
            parts.iter().all(|part| facts.binary_search(part).is_ok())
        };
        let opposite = |term| self.operands_of(Operator::Not, term).map(|inner| inner[0]);
        let parts = self.operands_of(Operator::And, term).unwrap_or_default();
        let is_denied = |part: &Term| {
            opposite(*part).is_some_and(all_stated)
                || facts.iter().any(|&fact| opposite(fact) == Some(*part))
        };
        match all_stated(term) {
            true => Some(true),
            false => (is_denied(&term) || parts.iter().any(is_denied)).then_some(false),
        }
    }

    fn connect(
        &mut self,
        operator: Operator,
        neutral: Term,
        decisive: Term,
        terms: impl IntoIterator<Item = Term>,
    ) -> Term {
        let mut parts = Vec::new();
        for term in terms.into_iter().filter(|&term| term != neutral) {
            match self.operands_of(operator, term) {
                _ if term == decisive => return decisive,
                Some(inner) if inner.len() <= LONGEST_FLATTENED => parts.extend(inner),
                _ => parts.push(term),
            }
        }
        parts.sort_unstable();
        parts.dedup();
        let is_part = |term: &Term| parts.binary_search(term).is_ok();
        let is_opposed = |&part: &Term| {
            self.operands_of(Operator::Not, part).is_some_and(|inner| {
                self.operands_of(operator, inner[0]).unwrap_or(inner).iter().all(is_part)
            })
        };
        match parts[..] {
            [] => neutral,
            [only] => only,
            _ if parts.iter().any(is_opposed) => decisive,
            _ => self.apply(operator, &parts),
        }
    }
}
