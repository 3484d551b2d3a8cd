//! The values that a solver proposes.

use num_rational::BigRational;
use rustc_hash::FxHashMap;

use crate::terms::{Constant, Node};
use crate::{Sort, Term, Terms};

/// Knows the terms that it was asked for, and all within them.
#[derive(Clone, Debug)]
pub struct Model {
    values: FxHashMap<Term, Constant>,
    /// An irrational number was read as a decimal near it.
    pub is_approximate: bool,
}

impl Model {
    /// `wanted` has operands first. A symbol with no value is one on which nothing depends.
    pub(crate) fn new(terms: &Terms, wanted: &[Term], symbols: Vec<(Term, Constant)>) -> Self {
        let mut values = FxHashMap::from_iter(symbols);
        values.insert(Term::TRUE, Constant::Truth(true));
        for &term in wanted {
            let value = match terms.node(term) {
                Node::Constant(constant) => constant.clone(),
                Node::Symbol(_) if terms.sort(term) == Sort::Bool => Constant::Truth(false),
                Node::Symbol(_) => Constant::Number(BigRational::default()),
                Node::Apply(operator, operands) => {
                    operator.compute(&Vec::from_iter(operands.iter().map(|it| &values[it])))
                }
            };
            values.entry(term).or_insert(value);
        }
        Model { values, is_approximate: false }
    }

    pub fn truth(&self, term: Term) -> bool {
        self.values.get(&term) == Some(&Constant::Truth(true))
    }

    pub fn number(&self, term: Term) -> BigRational {
        match self.values.get(&term) {
            Some(Constant::Number(number)) => number.clone(),
            _ => BigRational::default(),
        }
    }
}
