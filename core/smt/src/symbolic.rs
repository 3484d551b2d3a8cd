//! Values that depend on symbols.
//!
//! A value is a list of cases, each under a guard. Most cases are plain values, on which the
//! interpreter's own operations work, so tokens, states, texts and enumerations reach the solver
//! as nothing but Booleans.

mod free;
mod merge;

use std::rc::Rc;

use assay_runtime::Value;
use assay_runtime::ir::ShapeId;

use crate::{Model, Term, Terms};

/// Exactly one guard is true wherever the value is in use. Elsewhere it means nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbolic(Rc<[(Term, Form)]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Known(Value),
    Number(Term),
    Record(ShapeId, Rc<[Symbolic]>),
    /// As in `Value`: flat, and never of length one.
    Sequence(Rc<[Symbolic]>),
}

impl From<Form> for Symbolic {
    fn from(form: Form) -> Self {
        Symbolic(Rc::new([(Term::TRUE, form)]))
    }
}

impl Symbolic {
    pub fn known(value: Value) -> Self {
        Form::Known(value).into()
    }

    pub fn integer(integer: i64) -> Self {
        Symbolic::known(Value::integer(integer))
    }

    pub fn boolean(terms: &mut Terms, truth: Term) -> Self {
        let known = |truth| Form::Known(Value::Boolean(truth));
        match truth.as_truth() {
            Some(truth) => known(truth).into(),
            None => Symbolic(Rc::new([(terms.not(truth), known(false)), (truth, known(true))])),
        }
    }

    pub fn number(terms: &Terms, number: Term) -> Self {
        match terms.as_number(number) {
            Some(constant) => Symbolic::known(Value::exact(constant.clone())),
            None => Form::Number(number).into(),
        }
    }

    pub(crate) fn record(shape: ShapeId, fields: Vec<Symbolic>) -> Self {
        match all_known(&fields) {
            Some(fields) => Symbolic::known(Value::record(shape, fields)),
            None => Form::Record(shape, fields.into()).into(),
        }
    }

    /// None of the elements may be a sequence.
    pub(crate) fn sequence(elements: Vec<Symbolic>) -> Self {
        match (all_known(&elements), elements.as_slice()) {
            (Some(elements), _) => Symbolic::known(Value::sequence(elements)),
            (None, [only]) => only.clone(),
            (None, _) => Form::Sequence(elements.into()).into(),
        }
    }

    pub fn as_known(&self) -> Option<&Value> {
        match self.cases() {
            [(_, Form::Known(value))] => Some(value),
            _ => None,
        }
    }

    /// `None` unless every case is a number that is not rounded. See also `Evaluator::number`.
    pub fn as_number(&self, terms: &mut Terms) -> Option<Term> {
        let ways = self.cases().iter().map(|(guard, form)| Some((*guard, form.exact(terms)?)));
        let ways = ways.collect::<Option<Vec<_>>>()?;
        merge::chain(terms, &ways)
    }

    /// Whether it is this very value.
    pub fn is(&self, terms: &mut Terms, value: &Value) -> Term {
        self.is_same(terms, &Symbolic::known(value.clone()))
    }

    pub(crate) fn is_among(&self, terms: &mut Terms, numbers: impl Iterator<Item = u32>) -> Term {
        let ways = Vec::from_iter(numbers.map(|it| self.is(terms, &Value::integer(it.into()))));
        terms.or(ways)
    }

    /// As `==` on `Value`, which tells a rounded number from an exact one.
    pub fn is_same(&self, terms: &mut Terms, other: &Symbolic) -> Term {
        if self == other {
            return Term::TRUE;
        }
        let mut ways = Vec::new();
        for (guard, form) in self.cases() {
            for (other_guard, other) in other.cases() {
                let is_same = form.is_same(terms, other);
                ways.push(terms.and([is_same, *guard, *other_guard]));
            }
        }
        terms.or(ways)
    }

    /// All that a model must know to give its value.
    pub fn terms(&self) -> Vec<Term> {
        let mut found = Vec::new();
        self.each_case(&mut |guard, form| {
            found.push(guard);
            if let Form::Number(number) = form {
                found.push(*number);
            }
        });
        found
    }

    pub(crate) fn cases(&self) -> &[(Term, Form)] {
        &self.0
    }

    /// Its elements, each list under its own guard. What is never a sequence stays whole.
    pub(crate) fn lists(&self) -> Vec<(Term, Vec<Symbolic>)> {
        match self.cases().iter().all(|(_, form)| form.length().is_none()) {
            true => vec![(Term::TRUE, vec![self.clone()])],
            false => self.cases().iter().map(|(guard, form)| (*guard, form.elements())).collect(),
        }
    }

    /// Visits the cases of its parts too.
    pub(crate) fn each_case(&self, visit: &mut impl FnMut(Term, &Form)) {
        for (guard, form) in self.cases() {
            visit(*guard, form);
            if let Form::Record(_, parts) | Form::Sequence(parts) = form {
                parts.iter().for_each(|part| part.each_case(visit));
            }
        }
    }

    /// Whether it is in one of the cases that pass the test.
    pub(crate) fn is_in(&self, terms: &mut Terms, test: impl Fn(&Form) -> bool) -> Term {
        let passing = self.cases().iter().filter(|(_, form)| test(form));
        match self.cases().iter().all(|(_, form)| test(form)) {
            true => Term::TRUE,
            false => terms.or(passing.map(|(guard, _)| *guard)),
        }
    }

    pub(crate) fn is_unset(&self, terms: &mut Terms) -> Term {
        self.is_in(terms, |form| *form == Form::Known(Value::Unset))
    }

    /// Without the cases that fail the test. `None` if that is all of them.
    pub(crate) fn keeping(
        &self,
        terms: &mut Terms,
        test: impl Fn(&Terms, Term, &Form) -> bool,
    ) -> Option<Symbolic> {
        let passes = |(guard, form): &&(Term, Form)| test(terms, *guard, form);
        match self.cases().iter().filter(passes).count() {
            0 => None,
            count if count == self.cases().len() => Some(self.clone()),
            _ => {
                let kept = self.cases().iter().filter(passes).cloned().collect();
                Some(Symbolic::of_cases(terms, kept))
            }
        }
    }

    /// With each guard and number replaced, in its parts too. A case whose guard turns false goes.
    pub(crate) fn mapped(
        &self,
        terms: &mut Terms,
        map: &impl Fn(&mut Terms, Term) -> Term,
    ) -> Symbolic {
        if self.as_known().is_some() {
            return self.clone();
        }
        let mut cases = Vec::new();
        for (guard, form) in self.cases() {
            let mut all =
                |parts: &[Symbolic]| parts.iter().map(|it| it.mapped(terms, map)).collect();
            let value = match form {
                Form::Known(_) => form.clone().into(),
                Form::Record(shape, fields) => Symbolic::record(*shape, all(fields)),
                Form::Sequence(elements) => Symbolic::sequence(all(elements)),
                Form::Number(number) => {
                    let number = map(terms, *number);
                    Symbolic::number(terms, number)
                }
            };
            cases.push((map(terms, *guard), value));
        }
        Symbolic::merge(terms, &cases)
    }

    /// The guards must differ in form.
    fn of_cases(terms: &mut Terms, mut cases: Vec<(Term, Form)>) -> Symbolic {
        match cases.as_mut_slice() {
            [] => return Symbolic::known(Value::Unset),
            [(guard, _)] => *guard = Term::TRUE,
            [(first, _), (second, _)] => *first = terms.not(*second),
            _ => {}
        }
        Symbolic(cases.into())
    }
}

impl Form {
    pub fn exact(&self, terms: &mut Terms) -> Option<Term> {
        match self {
            Form::Number(number) => Some(*number),
            Form::Known(value) => Some(terms.number(value.as_exact()?)),
            _ => None,
        }
    }

    pub fn as_known(&self) -> Option<&Value> {
        match self {
            Form::Known(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Form::Number(_) | Form::Known(Value::Number(_)))
    }

    pub fn shape(&self) -> Option<ShapeId> {
        match self {
            Form::Record(shape, _) | Form::Known(Value::Record(shape, _)) => Some(*shape),
            _ => None,
        }
    }

    /// Of a sequence.
    pub fn length(&self) -> Option<usize> {
        match self {
            Form::Sequence(elements) => Some(elements.len()),
            Form::Known(Value::Sequence(elements)) => Some(elements.len()),
            _ => None,
        }
    }

    /// The fields of a record, or the elements of a sequence.
    pub fn parts(&self) -> Vec<Symbolic> {
        match self {
            Form::Record(_, parts) | Form::Sequence(parts) => parts.to_vec(),
            Form::Known(Value::Record(_, parts) | Value::Sequence(parts)) => {
                parts.iter().cloned().map(Symbolic::known).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Anything but a sequence is its own only element.
    pub fn elements(&self) -> Vec<Symbolic> {
        self.length().map_or_else(|| vec![self.clone().into()], |_| self.parts())
    }

    /// Whether both are records of one shape, or sequences of one length.
    pub fn is_built_like(&self, other: &Form) -> bool {
        let build = (self.shape(), self.length());
        build != (None, None) && build == (other.shape(), other.length())
    }

    fn is_same(&self, terms: &mut Terms, other: &Form) -> Term {
        if let (Form::Known(left), Form::Known(right)) = (self, other) {
            return Term::truth(left == right);
        }
        if self.is_built_like(other) {
            let pairs = self.parts().into_iter().zip(other.parts());
            let all = Vec::from_iter(pairs.map(|(left, right)| left.is_same(terms, &right)));
            return terms.and(all);
        }
        let numbers = self.exact(terms).zip(other.exact(terms));
        numbers.map_or(Term::FALSE, |(left, right)| terms.equal(left, right))
    }
}

fn all_known(values: &[Symbolic]) -> Option<Vec<Value>> {
    values.iter().map(|value| value.as_known().cloned()).collect()
}

impl Model {
    /// The model must have been asked for `Symbolic::terms`.
    pub fn value(&self, symbolic: &Symbolic) -> Value {
        let all = |parts: &[Symbolic]| Vec::from_iter(parts.iter().map(|part| self.value(part)));
        match self.form(symbolic) {
            Form::Known(value) => value.clone(),
            Form::Number(number) => Value::exact(self.number(*number)),
            Form::Record(shape, fields) => Value::record(*shape, all(fields)),
            Form::Sequence(elements) => Value::sequence(all(elements)),
        }
    }

    pub(crate) fn form<'s>(&self, symbolic: &'s Symbolic) -> &'s Form {
        let cases = symbolic.cases();
        &cases.iter().find(|(guard, _)| self.truth(*guard)).unwrap_or(&cases[0]).1
    }
}
