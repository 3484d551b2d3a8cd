//! Formulas whose tests are still expressions. Connectives between tests fold into one test.

use assay_runtime::ir::{Expr, Formula};

use crate::build::{self, FALSE, TRUE};
use crate::structure::Structure;

pub type Draft = Formula<Expr>;

pub fn not(formula: Draft) -> Draft {
    match formula {
        Formula::Test(test) => Formula::Test(build::not(test)),
        Formula::Not(inner) => *inner,
        other => Formula::Not(other.into()),
    }
}

pub fn all(parts: impl IntoIterator<Item = Draft>) -> Draft {
    let flattened = parts.into_iter().flat_map(|part| match part {
        Formula::All(inner) => inner,
        other => vec![other],
    });
    joined(flattened.collect(), TRUE, build::all, Formula::All)
}

pub fn any(parts: impl IntoIterator<Item = Draft>) -> Draft {
    joined(parts.into_iter().collect(), FALSE, build::any, Formula::Any)
}

pub fn implies(condition: Draft, consequence: Draft) -> Draft {
    any([not(condition), consequence])
}

fn joined(
    mut parts: Vec<Draft>,
    neutral: Expr,
    of_tests: fn(Vec<Expr>) -> Expr,
    of_formulas: fn(Vec<Draft>) -> Draft,
) -> Draft {
    parts.retain(|part| !matches!(part, Formula::Test(test) if *test == neutral));
    let test = |part: &Draft| match part {
        Formula::Test(test) => Some(test.clone()),
        _ => None,
    };
    match parts.iter().map(test).collect() {
        Some(tests) => Formula::Test(of_tests(tests)),
        None if parts.len() == 1 => parts.remove(0),
        None => of_formulas(parts),
    }
}

impl Structure<'_> {
    /// Whether each output that the formula reads has been given its value.
    pub(super) fn can_read(&self, formula: &Draft) -> Draft {
        all(formula.parts().filter_map(|part| match part {
            Formula::Test(test) => Some(Formula::Test(self.has_its_outputs(test))),
            _ => None,
        }))
    }

    /// Gives each test a function.
    pub(super) fn formula(&mut self, name: &str, draft: Draft) -> Formula {
        let mut each =
            |parts: Vec<Draft>| parts.into_iter().map(|part| self.formula(name, part)).collect();
        match draft {
            Formula::All(parts) => Formula::All(each(parts)),
            Formula::Any(parts) => Formula::Any(each(parts)),
            Formula::Test(test) => Formula::Test(self.function(name.to_owned(), test)),
            Formula::Step(notes) => Formula::Step(notes),
            Formula::Not(inner) => Formula::Not(self.formula(name, *inner).into()),
            Formula::Possibly(inner) => Formula::Possibly(self.formula(name, *inner).into()),
        }
    }
}
