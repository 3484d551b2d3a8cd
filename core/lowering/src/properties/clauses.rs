//! A property as clauses that can be tested on a state, each with the values that explain it.

use assay_model::{ElementId, ExprKind, Role};
use assay_report::Place;
use assay_runtime::ir::{
    Base, Clause, Expr, Lowered, ObjectId, Observable, Property, Refusal, RefusalKind,
};

use super::{Candidate, Properties, Sort};
use crate::build::{self, TRUE, UNSET};
use crate::declared::{Declared, walk};
use crate::instances::{Location, WORLD};
use crate::structure::{Obligation, Scope, Structure};
use crate::term::Term;

/// The most values that are shown with a false clause.
const MOST_OPERANDS: usize = 12;

impl Properties<'_, '_> {
    pub(super) fn expression(&mut self, text: &str) -> Lowered<Property> {
        let place = self.structure.place(self.structure.subject);
        if let Some(pattern) = self.asked_pattern(text) {
            return Ok(pattern);
        }
        let (scope, written) = self.structure.typed_in(text)?;
        let test = self.structure.condition(scope, &written)?;
        let clause = self.clause(text.to_owned(), TRUE, test, Some((scope, &written)), place);
        Ok(self.quantified(text.to_owned(), place, true, Ok(vec![clause])))
    }

    pub(super) fn property(&mut self, candidate: Candidate) -> Property {
        let place = self.structure.model.place(candidate.declaration);
        let clauses = match candidate.kind {
            Sort::Check(_, UNSET) => Err(Refusal::unsupported(
                "a constraint in an entry, an exit or a transition",
                place,
            )),
            Sort::Check(check, applies) => self.clauses(check, &applies),
            Sort::Verdict(case) => self.passes(case, place).map(|clause| vec![clause]),
            Sort::Pattern(instance, written) => {
                let pattern = self.pattern(candidate.name, Ok(*written), Some(instance), place);
                return Property { is_asserted: candidate.is_asserted, ..pattern };
            }
            Sort::Refused(refusal) => Err(refusal),
        };
        let inherited = self.structure.model.inherited_clauses(candidate.declaration);
        Property {
            inherited,
            ..self.quantified(candidate.name, place, candidate.is_asserted, clauses)
        }
    }

    fn clauses(&mut self, check: ObjectId, applies: &Expr) -> Lowered<Vec<Clause>> {
        let obligations = self.structure.obligations(check)?;
        // What is left of a requirement with a part in prose can still be violated, but never shown to hold.
        let refusals = || obligations.iter().filter_map(|each| each.test.as_ref().err());
        let invalid = refusals().find(|refusal| refusal.kind == RefusalKind::Invalid);
        if let Some(refusal) =
            invalid.or(refusals().next().filter(|_| refusals().count() == obligations.len()))
        {
            return Err(refusal.clone());
        }
        let lower = |Obligation { constraint, assumption, test, written, place }| {
            let test = Term::deferred(test.map(Term::boolean)).expr;
            self.clause(
                self.structure.check_name(constraint),
                build::all([applies.clone(), assumption]),
                test,
                written,
                place,
            )
        };
        Ok(obligations.into_iter().map(lower).collect())
    }

    fn passes(&mut self, case: ObjectId, place: Place) -> Lowered<Clause> {
        let structure = &mut *self.structure;
        let verdict = structure.result(case)?;
        let is = |structure: &mut Structure, name: &str| {
            let feature =
                structure.model.library(&format!("VerificationCases::VerdictKind::{name}"));
            let feature = feature.ok_or_else(|| Refusal::unsupported("a verdict", place))?;
            Ok(build::equal(
                verdict.expr.clone(),
                structure.read_value(Location { instance: WORLD, feature })?.expr,
            ))
        };
        let undecided =
            Refusal::not_performed("the verdict is neither `pass` nor `fail`", place).into_fault();
        let test = match verdict.ty.base {
            Base::Boolean => verdict.expr.clone(),
            _ => build::or(
                is(structure, "pass")?,
                build::choose(is(structure, "fail")?, build::FALSE, Expr::Fail(undecided.into())),
            ),
        };
        let mut clause = self.clause("verdict".into(), TRUE, test, None, place);
        clause.text = "verdict == VerdictKind::pass".into();
        clause.operands.push(self.structure.observable("verdict".into(), Ok(verdict), false));
        Ok(clause)
    }

    pub fn clause(
        &mut self,
        name: String,
        assumption: Expr,
        test: Expr,
        written: Option<(Scope, &assay_model::Expr)>,
        place: Place,
    ) -> Clause {
        let structure = &mut *self.structure;
        let model = structure.model;
        let [first, second] = [&assumption, &test].map(|each| structure.has_its_outputs(each));
        let assumption = build::all([first, second, assumption]);
        let (mut operands, mut covered) = (Vec::new(), Vec::<Place>::new());
        if let Some((scope, written)) = written {
            walk(written, &mut |each| {
                let is_inside = |outer: &Place| {
                    outer.span.start <= each.place.span.start
                        && each.place.span.end <= outer.span.end
                };
                let is_operand = matches!(each.kind, ExprKind::Call(..))
                    || each.target().is_some_and(|target| model.is_worth_showing(target));
                if !is_operand || covered.iter().any(is_inside) || operands.len() >= MOST_OPERANDS {
                    return;
                }
                covered.extend(each.target().map(|_| each.place));
                let text = model.excerpt(each.place);
                if !operands.iter().any(|known: &Observable| known.name == text) {
                    let value = structure.term(scope, each);
                    operands.push(structure.observable(text, value, false));
                }
            });
        }
        Clause {
            text: model.excerpt(written.map_or(place, |(_, written)| written.place)),
            place,
            assumption: (assumption != TRUE)
                .then(|| structure.function(format!("{name} applies"), assumption)),
            test: structure.function(name.clone(), test),
            name,
            operands,
        }
    }
}

impl Declared<'_> {
    fn is_worth_showing(self, feature: ElementId) -> bool {
        !self.element(feature).in_library
            && !self.element(feature).is_definition
            && self.role(feature) != Role::Variant
    }
}
