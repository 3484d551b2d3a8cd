//! One value for several, each under its own guard.

use std::collections::BTreeMap;

use assay_runtime::Value;
use assay_runtime::ir::ShapeId;

use super::{Form, Symbolic};
use crate::{Term, Terms};

/// Past this many cases of one kind, they become one case with terms in it.
const MOST_KNOWN: usize = 32;

/// Forms of one kind can be one form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Apart,
    Number,
    Record(ShapeId),
    Sequence(usize),
}

impl Kind {
    fn of(form: &Form) -> Kind {
        let is_rounded = form.as_known().is_some_and(Value::is_rounded);
        match (form.shape(), form.length()) {
            (Some(shape), _) => Kind::Record(shape),
            (_, Some(length)) => Kind::Sequence(length),
            _ if form.is_number() && !is_rounded => Kind::Number,
            _ => Kind::Apart,
        }
    }
}

#[derive(Default)]
struct Group<'v> {
    known: BTreeMap<&'v Value, Vec<Term>>,
    others: Vec<(Term, Form)>,
}

impl Symbolic {
    /// Exactly one of the guards must be true wherever the result is used.
    pub fn merge(terms: &mut Terms, ways: &[(Term, Symbolic)]) -> Symbolic {
        let mut groups = BTreeMap::<Kind, Group>::new();
        let distinct = distinct(terms, ways);
        if let [(_, only)] = distinct[..] {
            return only.clone();
        }
        for (outer, value) in distinct {
            for (inner, form) in value.cases() {
                let guard = terms.and([outer, *inner]);
                if guard != Term::FALSE {
                    let group = groups.entry(Kind::of(form)).or_default();
                    match form {
                        Form::Known(value) => group.known.entry(value).or_default().push(guard),
                        _ => group.others.push((guard, form.clone())),
                    }
                }
            }
        }
        let mut cases = Vec::new();
        for (kind, Group { known, mut others }) in groups {
            let is_joined = kind != Kind::Apart && (!others.is_empty() || known.len() > MOST_KNOWN);
            let known = known.into_iter().map(|(it, by)| (terms.or(by), Form::Known(it.clone())));
            others.extend(known);
            match is_joined && others.len() > 1 {
                true => cases.push(join(terms, kind, &others)),
                false => cases.extend(others),
            }
        }
        Symbolic::of_cases(terms, cases)
    }
}

/// Each value once. The first is often what most ways leave alone, so it gets the shortest guard.
fn distinct<'v>(terms: &mut Terms, ways: &'v [(Term, Symbolic)]) -> Vec<(Term, &'v Symbolic)> {
    let mut open = ways.iter().filter(|(guard, _)| *guard != Term::FALSE);
    let Some((guard, first)) = open.next() else {
        return Vec::new();
    };
    let (same, others): (Vec<_>, Vec<_>) = open.partition(|(_, value)| value == first);
    let guard = match same.len() {
        0 => *guard,
        _ => {
            let is_other = terms.or(others.iter().map(|(guard, _)| *guard));
            terms.not(is_other)
        }
    };
    [(guard, first)].into_iter().chain(others.into_iter().map(|(guard, it)| (*guard, it))).collect()
}

fn join(terms: &mut Terms, kind: Kind, cases: &[(Term, Form)]) -> (Term, Form) {
    let guard = terms.or(cases.iter().map(|(guard, _)| *guard));
    let numbers = cases.iter().filter_map(|(guard, form)| Some((*guard, form.exact(terms)?)));
    let numbers = Vec::from_iter(numbers);
    if let Some(number) = chain(terms, &numbers) {
        return (guard, Form::Number(number));
    }
    let rows = Vec::from_iter(cases.iter().map(|(guard, form)| (*guard, form.parts())));
    let width = rows.iter().map(|(_, parts)| parts.len()).min().unwrap_or(0);
    let column = |index: usize| {
        let ways = Vec::from_iter(rows.iter().map(|(guard, parts)| (*guard, parts[index].clone())));
        Symbolic::merge(terms, &ways)
    };
    let parts = (0..width).map(column).collect();
    match kind {
        Kind::Record(shape) => (guard, Form::Record(shape, parts)),
        _ => (guard, Form::Sequence(parts)),
    }
}

/// The number whose guard is true.
pub fn chain(terms: &mut Terms, ways: &[(Term, Term)]) -> Option<Term> {
    let ((_, first), rest) = ways.split_first()?;
    Some(rest.iter().fold(*first, |otherwise, &(guard, then)| terms.ite(guard, then, otherwise)))
}
