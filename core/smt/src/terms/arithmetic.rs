//! Terms over numbers.

use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Operator, Sort, Term, Terms};

impl Terms {
    pub fn less(&mut self, left: Term, right: Term) -> Term {
        match left == right {
            true => Term::FALSE,
            false => self.apply(Operator::Less, &[left, right]),
        }
    }

    pub fn less_or_equal(&mut self, left: Term, right: Term) -> Term {
        let is_greater = self.less(right, left);
        self.not(is_greater)
    }

    pub fn add(&mut self, left: Term, right: Term) -> Term {
        self.combine(Operator::Add, BigRational::is_zero, left, right)
    }

    pub fn subtract(&mut self, left: Term, right: Term) -> Term {
        if left == right {
            return self.integer(0);
        }
        let opposite = self.negate(right);
        self.add(left, opposite)
    }

    pub fn negate(&mut self, term: Term) -> Term {
        let minus_one = self.integer(-1);
        self.multiply(minus_one, term)
    }

    pub fn multiply(&mut self, left: Term, right: Term) -> Term {
        let is_zero = |term: &Term| self.as_number(*term).is_some_and(Zero::is_zero);
        let zero = [left, right].into_iter().find(is_zero);
        zero.unwrap_or_else(|| self.combine(Operator::Multiply, BigRational::is_one, left, right))
    }

    /// Exact. It may be anything where the divisor is zero.
    pub fn divide(&mut self, left: Term, right: Term) -> Term {
        match self.as_number(right).filter(|it| !it.is_zero()).map(BigRational::recip) {
            Some(reciprocal) => {
                let factor = self.number(reciprocal);
                self.multiply(factor, left)
            }
            None => self.apply(Operator::Divide, &[left, right]),
        }
    }

    /// Takes the sign of the dividend.
    pub fn remainder(&mut self, left: Term, right: Term) -> Term {
        self.by_magnitude(left, |terms, magnitude| {
            if terms.widest(&[left, right]) == Sort::Int {
                return terms.apply(Operator::Modulo, &[magnitude, right]);
            }
            let divisor = terms.abs(right);
            let quotient = terms.divide(magnitude, divisor);
            let times = terms.floor(quotient);
            let whole = terms.multiply(times, divisor);
            terms.subtract(magnitude, whole)
        })
    }

    pub fn floor(&mut self, term: Term) -> Term {
        match self.sort(term) {
            Sort::Int => term,
            _ => self.apply(Operator::Floor, &[term]),
        }
    }

    pub fn is_integer(&mut self, term: Term) -> Term {
        let floor = self.floor(term);
        self.equal(floor, term)
    }

    /// Halves go away from zero.
    pub fn round(&mut self, term: Term) -> Term {
        self.by_magnitude(term, |terms, magnitude| {
            let half = terms.number(BigRational::new(1.into(), 2.into()));
            let raised = terms.add(magnitude, half);
            terms.floor(raised)
        })
    }

    pub fn abs(&mut self, term: Term) -> Term {
        self.with_sign_of(term, term)
    }

    /// An odd function, given by what it does to numbers that are not negative.
    fn by_magnitude(&mut self, term: Term, of: impl FnOnce(&mut Self, Term) -> Term) -> Term {
        let magnitude = self.abs(term);
        let result = of(self, magnitude);
        self.with_sign_of(term, result)
    }

    fn with_sign_of(&mut self, signed: Term, term: Term) -> Term {
        let zero = self.integer(0);
        let (is_negative, opposite) = (self.less(signed, zero), self.negate(term));
        self.ite(is_negative, opposite, term)
    }

    /// A sum or a product. A constant goes first, where it meets the next: `n - 1 - 1` is `n - 2`.
    fn combine(
        &mut self,
        operator: Operator,
        is_neutral: fn(&BigRational) -> bool,
        left: Term,
        right: Term,
    ) -> Term {
        let mut pair = [left, right];
        pair.sort_by_key(|&term| (self.as_number(term).is_none(), term));
        if self.as_number(pair[0]).is_some()
            && let Some(&[inner, rest]) = self.operands_of(operator, pair[1])
            && self.as_number(inner).is_some()
        {
            pair = [self.apply(operator, &[pair[0], inner]), rest];
        }
        match self.as_number(pair[0]).is_some_and(is_neutral) {
            true => pair[1],
            false => self.apply(operator, &pair),
        }
    }
}
