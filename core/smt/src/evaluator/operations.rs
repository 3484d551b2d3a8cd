//! Operations on symbolic values. Where the operands are known, the interpreter's own does the work.

use assay_report::Place;
use assay_runtime::ir::{Class, Op};
use assay_runtime::{Value, apply};

use super::arithmetic::Arithmetic;
use super::{Raised, nothing};
use crate::symbolic::Form;
use crate::{Symbolic, Term, Terms};

/// Past this many pairs of cases, numbers are left to the solver.
const MOST_PAIRS: usize = 256;
/// The combinations of cases that one operation may go through.
const MOST_COMBINATIONS: usize = 1 << 16;

pub struct Operation<'a> {
    pub terms: &'a mut Terms,
    pub arithmetic: &'a mut Arithmetic,
    place: Place,
    /// The guards of the cases at hand.
    given: Term,
    /// In the order in which they are met. They may overlap.
    faults: Vec<Raised>,
}

impl<'a> Operation<'a> {
    pub fn new(terms: &'a mut Terms, arithmetic: &'a mut Arithmetic, place: Place) -> Self {
        Operation { terms, arithmetic, place, given: Term::TRUE, faults: Vec::new() }
    }

    pub fn into_faults(self) -> Vec<Raised> {
        self.faults
    }

    pub fn error(&mut self, when: Term, message: &str) {
        let when = self.terms.and([self.given, when]);
        self.faults.push(Raised::error(when, message, self.place));
    }

    /// `None`, for the case has no value.
    pub fn refuse<T>(&mut self, what: &str) -> Option<T> {
        self.faults.push(Raised::refusal(self.given, what, self.place));
        None
    }

    pub fn mistyped<T>(&mut self) -> Option<T> {
        self.error(Term::TRUE, "an operand is of the wrong kind");
        None
    }

    pub fn apply(&mut self, op: Op, operands: &[Symbolic]) -> Symbolic {
        operands.iter().for_each(|it| self.arithmetic.notice(it));
        let is_known = operands.iter().all(|it| it.as_known().is_some());
        let result = match (op, operands) {
            _ if is_known => self.by_cases(op, operands),
            (Op::Record(shape), _) => Symbolic::record(shape, operands.to_vec()),
            (Op::Equal, [left, right]) => {
                let truth = self.equal(left, right);
                Symbolic::boolean(self.terms, truth)
            }
            (Op::Concat, _) => self.concat(operands),
            (_, [left, right]) if left.cases().len() * right.cases().len() > MOST_PAIRS => {
                let joined = [left, right].map(|operand| match operand.as_number(self.terms) {
                    Some(number) => Symbolic::number(self.terms, number),
                    None => operand.clone(),
                });
                self.by_cases(op, &joined)
            }
            _ => self.by_cases(op, operands),
        };
        self.arithmetic.notice(&result);
        result
    }

    /// Each way is worked out under its guard. One that gives `None` has raised a fault.
    pub fn each<W>(
        &mut self,
        ways: impl IntoIterator<Item = (Term, W)>,
        mut work: impl FnMut(&mut Self, W) -> Option<Symbolic>,
    ) -> Symbolic {
        let (outer, mut results) = (self.given, Vec::new());
        for (guard, way) in ways {
            self.given = self.terms.and([outer, guard]);
            if self.given != Term::FALSE {
                results.extend(work(self, way).map(|value| (guard, value)));
            }
        }
        self.given = outer;
        Symbolic::merge(self.terms, &results)
    }

    fn by_cases(&mut self, op: Op, operands: &[Symbolic]) -> Symbolic {
        let mut combinations = vec![(Term::TRUE, Vec::new())];
        for operand in operands {
            if combinations.len() * operand.cases().len() > MOST_COMBINATIONS {
                return self.refuse("an operation on so many cases").unwrap_or_else(nothing);
            }
            for (outer, earlier) in std::mem::take(&mut combinations) {
                for (guard, form) in operand.cases() {
                    let forms = [&earlier[..], &[form]].concat();
                    combinations.push((self.terms.and([outer, *guard]), forms));
                }
            }
        }
        self.each(combinations, |this, forms| this.on_forms(op, &forms))
    }

    fn on_forms(&mut self, op: Op, forms: &[&Form]) -> Option<Symbolic> {
        let known: Option<Vec<_>> = forms.iter().map(|it| it.as_known().cloned()).collect();
        if let Some(known) = known {
            let (when, place) = (self.given, self.place);
            let raised = |fault| self.faults.push(Raised::new(when, fault));
            return apply(op, &known)
                .map(Symbolic::known)
                .map_err(|it| it.at(place))
                .map_err(raised)
                .ok();
        }
        let truth = |truth| Some(Symbolic::known(Value::Boolean(truth)));
        match (op, forms) {
            (Op::IsNumber, [form]) => truth(form.is_number()),
            (Op::IsBoolean | Op::IsText, [_]) => truth(false),
            (Op::IsInteger, [form]) if !form.is_number() => truth(false),
            (Op::Is(class), [form]) => truth(form.shape().map(Class::Record) == Some(class)),
            (Op::Field(field), [form @ Form::Record(..)]) => {
                form.parts().into_iter().nth(field as usize).or_else(|| self.mistyped())
            }
            (Op::Field(_) | Op::Not | Op::Length | Op::ParseNumber, _) => self.mistyped(),
            (Op::Min | Op::Max, _) => self.extreme(op, forms.iter().flat_map(|it| it.elements())),
            (Op::Size | Op::Sum | Op::Product | Op::Contains | Op::Index | Op::Subsequence, _) => {
                match forms {
                    [] | [Form::Known(Value::Unset), ..] => self.mistyped(),
                    [sequence, rest @ ..] => self.on_elements(op, sequence.elements(), rest),
                }
            }
            (Op::Substring, _) => self.refuse("`Substring` at a position that is not known"),
            _ => self.on_numbers(op, forms),
        }
    }

    fn on_elements(&mut self, op: Op, elements: Vec<Symbolic>, rest: &[&Form]) -> Option<Symbolic> {
        let rest = Vec::from_iter(rest.iter().map(|&form| Symbolic::from(form.clone())));
        let length = elements.len() as i64;
        Some(match (op, &rest[..]) {
            (Op::Size, []) => Symbolic::integer(length),
            (Op::Sum, []) => self.fold(Op::Add, 0, elements),
            (Op::Product, []) => self.fold(Op::Multiply, 1, elements),
            (Op::Contains, [sought]) => {
                let ways = Vec::from_iter(elements.iter().map(|it| self.equal(it, sought)));
                let truth = self.terms.or(ways);
                Symbolic::boolean(self.terms, truth)
            }
            (Op::Index, [position]) => {
                let ways = self.positions(position, 1..=length);
                self.each(ways, |_, at| Some(elements[at - 1].clone()))
            }
            (Op::Subsequence, [from, to]) => {
                let ways = self.positions(from, 1..=length + 1);
                self.each(ways, |this, from| {
                    let ways = this.positions(to, from as i64 - 1..=length);
                    let part = |to| Symbolic::sequence(elements[from - 1..to].to_vec());
                    Some(this.each(ways, |_, to| Some(part(to))))
                })
            }
            _ => self.mistyped()?,
        })
    }

    /// Whether the position is each of these. It is an error for it to be none.
    fn positions(
        &mut self,
        position: &Symbolic,
        all: impl Iterator<Item = i64>,
    ) -> Vec<(Term, usize)> {
        let ways = all.map(|it| (self.equal(position, &Symbolic::integer(it)), it as usize));
        let ways = Vec::from_iter(ways);
        let is_within = self.terms.or(ways.iter().map(|(guard, _)| *guard));
        let is_outside = self.terms.not(is_within);
        self.error(is_outside, "a position is out of range");
        ways
    }

    fn fold(&mut self, op: Op, identity: i64, elements: Vec<Symbolic>) -> Symbolic {
        let combine = |total, element| self.apply(op, &[total, element]);
        elements.into_iter().fold(Symbolic::integer(identity), combine)
    }

    /// Of equal numbers, the first.
    fn extreme(&mut self, op: Op, mut all: impl Iterator<Item = Symbolic>) -> Option<Symbolic> {
        let first = all.next().or_else(|| self.mistyped())?;
        let is_other = first.is_in(self.terms, |form| !form.is_number());
        self.error(is_other, "an operand is of the wrong kind");
        Some(all.fold(first, |best, next| {
            let pair = if op == Op::Min {
                [next.clone(), best.clone()]
            } else {
                [best.clone(), next.clone()]
            };
            let is_better = self.apply(Op::Less, &pair).is(self.terms, &Value::Boolean(true));
            let ways = [(self.terms.not(is_better), best), (is_better, next)];
            Symbolic::merge(self.terms, &ways)
        }))
    }

    fn concat(&mut self, operands: &[Symbolic]) -> Symbolic {
        let mut lists = vec![(Term::TRUE, Vec::new())];
        for operand in operands {
            let more = operand.lists();
            if let ([(_, so_far)], [(_, more)]) = (&mut lists[..], &more[..]) {
                so_far.extend_from_slice(more);
                continue;
            }
            let mut ways = Vec::new();
            for ((outer, first), (inner, second)) in
                lists.iter().flat_map(|first| more.iter().map(move |second| (first, second)))
            {
                let both = Symbolic::sequence([&first[..], second].concat());
                ways.push((self.terms.and([*outer, *inner]), both));
            }
            lists = Symbolic::merge(self.terms, &ways).lists();
        }
        self.each(lists, |_, elements| Some(Symbolic::sequence(elements)))
    }

    /// As `Op::Equal`.
    pub fn equal(&mut self, left: &Symbolic, right: &Symbolic) -> Term {
        if left == right {
            return Term::TRUE;
        }
        let mut ways = Vec::new();
        for (guard, form) in left.cases() {
            for (other_guard, other) in right.cases() {
                let is_equal = self.equal_forms(form, other);
                ways.push(self.terms.and([is_equal, *guard, *other_guard]));
            }
        }
        self.terms.or(ways)
    }

    fn equal_forms(&mut self, left: &Form, right: &Form) -> Term {
        if let (Form::Known(left), Form::Known(right)) = (left, right) {
            let is_equal = apply(Op::Equal, &[left.clone(), right.clone()]);
            return Term::truth(is_equal == Ok(Value::Boolean(true)));
        }
        if left.is_built_like(right) {
            let pairs = left.parts().into_iter().zip(right.parts());
            let all = Vec::from_iter(pairs.map(|(left, right)| self.equal(&left, &right)));
            return self.terms.and(all);
        }
        let numbers = self.compared(left).zip(self.compared(right));
        numbers.map_or(Term::FALSE, |(left, right)| self.terms.equal(left, right))
    }
}
