//! Values that the solver may choose.

use assay_runtime::Value;

use super::{Form, Symbolic};
use crate::{Sort, Term, Terms};

impl Symbolic {
    pub fn one_of(terms: &mut Terms, values: Vec<Value>) -> Symbolic {
        let (taken, _) = terms.pick(&vec![Term::TRUE; values.len()]);
        let ways = taken.into_iter().zip(values.into_iter().map(Symbolic::known));
        Symbolic::merge(terms, &Vec::from_iter(ways))
    }

    pub fn any_boolean(terms: &mut Terms, label: &str) -> Symbolic {
        let truth = terms.symbol(Sort::Bool, label);
        Symbolic::boolean(terms, truth)
    }

    pub fn any_number(terms: &mut Terms, sort: Sort, least: Option<i64>, label: &str) -> Symbolic {
        let symbol = terms.symbol(sort, label);
        if let Some(least) = least {
            let least = terms.integer(least);
            let is_within = terms.less_or_equal(least, symbol);
            terms.axiom(is_within);
        }
        Form::Number(symbol).into()
    }
}
