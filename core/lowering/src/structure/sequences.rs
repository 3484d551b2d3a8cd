//! Sequences, and the library's functions over them.

use assay_model::BinaryOp;
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Block, Expr, Iteration, LocalId, Lowered, Op, Refusal, Stmt};
use num_traits::Zero;

use super::Structure;
use crate::build::{self, number};
use crate::term::{Denoted, Term};

fn size(sequence: Expr) -> Expr {
    build::total(Op::Size, [sequence])
}

fn is_empty(sequence: Expr) -> Expr {
    build::equal(size(sequence), number(0))
}

fn iterate(kind: Iteration, element: LocalId, sequence: Expr, body: Expr) -> Expr {
    Expr::Iterate(kind, element, sequence.into(), body.into())
}

impl Structure<'_> {
    pub(super) fn concatenate(
        &mut self,
        mut parts: Vec<Denoted>,
        place: Place,
    ) -> Lowered<Denoted> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let fixed = parts.iter().map(|part| match part {
            Denoted::Instances(instances) => Some(instances.as_slice()),
            Denoted::Value(_) => None,
        });
        if let Some(instances) = fixed.collect::<Option<Vec<_>>>() {
            return Ok(Denoted::Instances(instances.concat()));
        }
        let terms =
            parts.into_iter().map(|part| self.value_of(part, place)).collect::<Lowered<_>>()?;
        Ok(Denoted::Value(self.sequence(terms, place)?))
    }

    pub(super) fn sequence(&mut self, mut terms: Vec<Term>, place: Place) -> Lowered<Term> {
        if terms.len() == 1 {
            return Ok(terms.remove(0));
        }
        let (ty, elements) = self.unify(terms, place)?;
        Ok(Term::many(ty.base, build::apply(Op::Concat, elements, place)))
    }

    pub(super) fn index(
        &mut self,
        sequence: Denoted,
        position: Term,
        place: Place,
    ) -> Lowered<Denoted> {
        if let Denoted::Instances(instances) = &sequence
            && !instances.iter().any(|&each| self.nature(each).is_callable())
            && let Some(position) = position.constant().and_then(Value::as_i64)
            && let Some(&instance) = usize::try_from(position)
                .ok()
                .and_then(|from_one| instances.get(from_one.checked_sub(1)?))
        {
            return Ok(Denoted::Instances(vec![instance]));
        }
        if position.ty.many && position.constant().is_some() {
            return Err(Refusal::unsupported("an index with several dimensions", place));
        }
        let sequence = self.value_of(sequence, place)?;
        let operands = vec![sequence.expr, self.bare(position, place)?];
        Ok(Term::one(sequence.ty.base, build::apply(Op::Index, operands, place)).into())
    }

    /// A local for each element of the sequence in turn, and that local as a term.
    fn element_of(&mut self, sequence: &Term) -> (LocalId, Term) {
        let element = self.local();
        (element, Term::one(sequence.ty.base.clone(), Expr::Local(element)))
    }

    /// The functions that take a body.
    pub(super) fn control_function(
        &mut self,
        name: &str,
        operands: &[Denoted],
        place: Place,
    ) -> Lowered<Option<Term>> {
        let takes_body = [
            "collect",
            "select",
            "selectOne",
            "reject",
            "forAll",
            "exists",
            "minimize",
            "maximize",
            "reduce",
        ];
        let ([sequence, body], true) = (operands, takes_body.contains(&name)) else {
            return Ok(None);
        };
        let sequence = self.value_of(sequence.clone(), place)?;
        if name == "reduce" {
            return self
                .reduce(sequence, place, |this, so_far, next| {
                    this.apply(body, vec![so_far, next], place)
                })
                .map(Some);
        }
        let (element, each) = self.element_of(&sequence);
        let result = self.apply(body, vec![each], place)?;
        let over = |kind, body| iterate(kind, element, sequence.expr.clone(), body);
        if matches!(name, "collect" | "minimize" | "maximize") {
            let collected = Term::many(result.ty.base, over(Iteration::Collect, result.expr));
            return match name {
                "collect" => Ok(Some(collected)),
                _ => self.sequence_function(&name[..3], &[collected], place),
            };
        }
        let test = self.truth(result, place)?;
        let kept = |test| Term::many(sequence.ty.base.clone(), over(Iteration::Select, test));
        Ok(Some(match name {
            "select" => kept(test),
            "reject" => kept(build::not(test)),
            "selectOne" => return self.sequence_function("head", &[kept(test)], place),
            "forAll" => Term::boolean(over(Iteration::ForAll, test)),
            _ => Term::boolean(build::not(over(Iteration::ForAll, build::not(test)))),
        }))
    }

    /// Folds from the first element. No elements give `null`.
    fn reduce(
        &mut self,
        sequence: Term,
        place: Place,
        mut step: impl FnMut(&mut Self, Term, Term) -> Lowered<Term>,
    ) -> Lowered<Term> {
        let (total, (element, each)) = (self.local(), self.element_of(&sequence));
        let mut base = sequence.ty.base.clone();
        let mut next = step(self, Term::one(base.clone(), Expr::Local(total)), each.clone())?;
        let wider = each.ty.join(&next.ty, place)?.base;
        if wider != base {
            base = wider;
            next = step(self, Term::one(base.clone(), Expr::Local(total)), each.clone())?;
        }
        let is_first = build::equal(Expr::Local(total), build::null());
        let next = build::choose(is_first, each.expr, self.convert(next, &base, place)?);
        let statements = vec![
            Stmt::SetLocal(total, build::null()),
            Stmt::ForEach(element, sequence.expr, vec![Stmt::SetLocal(total, next)]),
        ];
        Ok(Term::many(base, build::after(statements, Expr::Local(total))))
    }

    pub(super) fn sequence_function(
        &mut self,
        name: &str,
        operands: &[Term],
        place: Place,
    ) -> Lowered<Option<Term>> {
        let Some((sequence, rest)) = operands.split_first() else {
            return Ok(None);
        };
        let of = |base, op| Term::one(base, build::apply(op, vec![sequence.expr.clone()], place));
        let base = sequence.ty.base.clone();
        Ok(Some(match (name, rest) {
            ("size", []) => of(Base::Integer, Op::Size),
            ("isEmpty", []) => Term::boolean(is_empty(sequence.expr.clone())),
            ("notEmpty", []) => Term::boolean(build::not(is_empty(sequence.expr.clone()))),
            ("sum", []) | ("sum0", [_]) if base.unit().is_none_or(|unit| unit.offset.is_zero()) => {
                of(base, Op::Sum)
            }
            ("product", []) | ("product1", [_]) if base.unit().is_none() => {
                of(if base == Base::Nothing { Base::Integer } else { base }, Op::Product)
            }
            ("sum" | "product", []) => {
                return Err(Refusal::unsupported(
                    format!("`{name}` of {}", base.describe()),
                    place,
                ));
            }
            ("min" | "max", []) => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                self.reduce(sequence.clone(), place, |this, so_far, next| {
                    this.combine(op, so_far, next, place)
                })?
            }
            ("allTrue" | "anyTrue", []) => {
                let (element, each) = self.element_of(sequence);
                let truth = self.truth(each, place)?;
                let every = |test| iterate(Iteration::ForAll, element, sequence.expr.clone(), test);
                Term::boolean(if name == "allTrue" {
                    every(truth)
                } else {
                    build::not(every(build::not(truth)))
                })
            }
            ("union" | "including" | ",", [more]) => {
                self.sequence(vec![sequence.clone(), more.clone()], place)?
            }
            ("#", [position]) => {
                let element = self.index(sequence.clone().into(), position.clone(), place)?;
                self.value_of(element, place)?
            }
            _ => match self.membership(name, sequence, rest, place)? {
                Some(term) => term,
                None => return self.slice(name, sequence, rest, place),
            },
        }))
    }

    fn membership(
        &mut self,
        name: &str,
        sequence: &Term,
        rest: &[Term],
        place: Place,
    ) -> Lowered<Option<Term>> {
        let names = [
            "includes",
            "contains",
            "containsAll",
            "includesOnly",
            "excludes",
            "intersection",
            "excluding",
        ];
        let ([other], true) = (rest, names.contains(&name)) else {
            return Ok(None);
        };
        let (ty, both) = self.unify_pair(sequence.clone(), other.clone(), place)?;
        let mut statements = Block::new();
        let [first, second] = both.map(|each| self.hold(each, &mut statements));
        let element = self.local();
        let within =
            |sequence: &Expr| build::total(Op::Contains, [sequence.clone(), Expr::Local(element)]);
        let every =
            |sequence: &Expr, test| iterate(Iteration::ForAll, element, sequence.clone(), test);
        let kept = |test| {
            Term::many(ty.base.clone(), iterate(Iteration::Select, element, first.clone(), test))
        };
        let term = match name {
            "intersection" => kept(within(&second)),
            "excluding" => kept(build::not(within(&second))),
            "excludes" => Term::boolean(every(&second, build::not(within(&first)))),
            "includesOnly" => Term::boolean(build::and(
                every(&second, within(&first)),
                every(&first, within(&second)),
            )),
            _ => Term::boolean(every(&second, within(&first))),
        };
        Ok(Some(term.map(|expr| build::after(statements, expr))))
    }

    fn slice(
        &mut self,
        name: &str,
        sequence: &Term,
        rest: &[Term],
        place: Place,
    ) -> Lowered<Option<Term>> {
        if !["head", "tail", "last", "subsequence", "includingAt", "excludingAt"].contains(&name) {
            return Ok(None);
        }
        let (mut base, mut operands) = (sequence.ty.base.clone(), vec![sequence.expr.clone()]);
        operands.extend(rest.iter().map(|term| term.expr.clone()));
        if let ("includingAt", [values, _]) = (name, rest) {
            let (ty, [whole, values]) = self.unify_pair(sequence.clone(), values.clone(), place)?;
            (base, operands[0], operands[1]) = (ty.base, whole, values);
        }
        let mut statements = Block::new();
        let operands: Vec<_> =
            operands.into_iter().map(|each| self.hold(each, &mut statements)).collect();
        let (whole, end) = (operands[0].clone(), size(operands[0].clone()));
        let between = |from: &Expr, to: &Expr| {
            build::apply(Op::Subsequence, vec![whole.clone(), from.clone(), to.clone()], place)
        };
        let shifted = |position: &Expr, by: i64| {
            build::apply(Op::Add, vec![position.clone(), number(by)], place)
        };
        let unless_empty = |part| build::choose(is_empty(whole.clone()), build::null(), part);
        let one = number(1);
        let expr = match (name, &operands[1..]) {
            ("head", []) => unless_empty(between(&one, &one)),
            ("last", []) => unless_empty(between(&end, &end)),
            ("tail", []) => unless_empty(between(&number(2), &end)),
            ("subsequence", [from]) => between(from, &end),
            ("subsequence", [from, to]) => between(from, to),
            ("includingAt", [values, at]) => build::apply(
                Op::Concat,
                vec![between(&one, &shifted(at, -1)), values.clone(), between(at, &end)],
                place,
            ),
            ("excludingAt", [from, to @ ..]) => {
                let after = between(&shifted(to.first().unwrap_or(from), 1), &end);
                build::apply(Op::Concat, vec![between(&one, &shifted(from, -1)), after], place)
            }
            _ => return Ok(None),
        };
        Ok(Some(Term::many(base, build::after(statements, expr))))
    }

    /// Combines the elements of two sequences of one length, position by position.
    pub(super) fn pairwise(
        &mut self,
        op: BinaryOp,
        left: &Term,
        right: &Term,
        place: Place,
    ) -> Lowered<Term> {
        let (mut statements, position) = (Block::new(), self.local());
        let [left, right] =
            [left, right].map(|each| each.clone().map(|expr| self.hold(expr, &mut statements)));
        let at = |each: &Term| {
            Term::one(
                each.ty.base.clone(),
                build::apply(Op::Index, vec![each.expr.clone(), Expr::Local(position)], place),
            )
        };
        let combined = self.arithmetic(op, at(&left), at(&right), place)?;
        let positions = build::total(Op::Range, [number(1), size(left.expr.clone())]);
        let all = iterate(Iteration::Collect, position, positions, combined.expr);
        let unequal = Expr::Fail(build::error("the two vectors differ in length", place));
        let checked = build::choose(build::equal(size(left.expr), size(right.expr)), all, unequal);
        Ok(Term::many(combined.ty.base, build::after(statements, checked)))
    }

    pub(super) fn scaled(
        &mut self,
        op: BinaryOp,
        vector: &Term,
        factor: &Term,
        place: Place,
    ) -> Lowered<Term> {
        let (element, each) = self.element_of(vector);
        let scaled = self.arithmetic(op, each, factor.clone(), place)?;
        Ok(Term::many(
            scaled.ty.base,
            iterate(Iteration::Collect, element, vector.expr.clone(), scaled.expr),
        ))
    }
}
