//! Takes apart a constraint that uses `eventually` or `mustAlways`.
//!
//! What comes to "always" stays an invariant, what comes to "on some run" is a cover, and anything
//! else reads as in CTL.

use assay_report::Place;
use assay_report::temporal::Pattern;
use assay_runtime::ir::{
    Clause, Expr, Formula, FunctionId, Lowered, Monitored, Property, Refusal, Temporal,
};
use rustc_hash::FxHashSet;

use super::Properties;
use super::formulas::{self, Draft};
use super::patterns::needs_graph;
use crate::build::{self, FALSE, TRUE};
use crate::structure::Structure;

/// A quantifier that lies deeper is not found, and then has no value.
const DEEPEST: u32 = 200;
/// The most cases into which the quantifiers of one constraint may split it.
const MOST_CASES: u32 = 128;

/// A quantifier, and what an expression comes to where that is true and where it is false.
type Split = (FunctionId, [Expr; 2]);

impl Properties<'_, '_> {
    pub(super) fn quantified(
        &mut self,
        name: String,
        place: Place,
        is_asserted: bool,
        clauses: Lowered<Vec<Clause>>,
    ) -> Property {
        let mut property =
            Property { name, place, is_asserted, clauses, temporal: None, inherited: Vec::new() };
        if let Ok(clauses) = &property.clauses
            && !self.structure.possibilities.is_empty()
        {
            match self.structure.take_apart(clauses) {
                Ok(Ok(invariants)) => property.clauses = Ok(invariants),
                Ok(Err(temporal)) => {
                    property.clauses = Err(needs_graph("what some run can do", property.place));
                    property.temporal = Some(temporal);
                }
                Err(refusal) => property.clauses = Err(refusal),
            }
        }
        property
    }
}

/// What no configuration may satisfy, if the formula says just that.
fn forbidden(formula: &Draft) -> Option<Expr> {
    match formula {
        Formula::All(parts) => {
            parts.iter().map(forbidden).collect::<Option<Vec<_>>>().map(build::any)
        }
        Formula::Not(inner) => possible(inner).cloned(),
        _ => None,
    }
}

fn possible(formula: &Draft) -> Option<&Expr> {
    let Formula::Possibly(inner) = formula else { return None };
    if let Formula::Test(test) = &**inner { Some(test) } else { None }
}

fn possibly(formula: Draft) -> Draft {
    Formula::Possibly(formula.into())
}

impl Structure<'_> {
    fn take_apart(&mut self, clauses: &[Clause]) -> Lowered<Result<Vec<Clause>, Temporal>> {
        let (mut invariants, mut demands, mut assumptions) = (Vec::new(), Vec::new(), Vec::new());
        for clause in clauses {
            let call = |function| Expr::Call(function, Vec::new(), clause.place);
            let (barren, supposed) = Default::default();
            let mut read = Reading { structure: self, barren, supposed, cases: 0 };
            let assumption = read.formula(clause.assumption.map_or(TRUE, call), clause)?;
            let test = read.formula(call(clause.test), clause)?;
            let mut plain = clause.clone();
            plain.operands.retain(|it| read.split(&call(it.read), 0).is_none());
            let quantifier = read.split(&call(clause.test), 0).map(|(quantifier, _)| quantifier);

            let is_unconditional = clause.assumption.is_none();
            if let (Formula::Test(_), Formula::Test(_)) = (&assumption, &test) {
                invariants.push(plain);
                let broken = formulas::all([assumption.clone(), formulas::not(test)]);
                demands.push(formulas::not(possibly(broken)));
                assumptions.push(possibly(assumption));
                continue;
            }
            if let (Some(p), Some(quantifier), [_], true) =
                (possible(&test), quantifier, clauses, is_unconditional)
            {
                let text = self.program.functions[quantifier.index()].name.clone();
                let p = self.formula(&text, Formula::Test(p.clone()));
                let cover = Monitored::globally(Pattern::Cover, text, p);
                return Ok(Err(Temporal::Pattern(cover.into())));
            }
            if let Some(broken) = forbidden(&test).filter(|_| is_unconditional) {
                plain.test = self.function(plain.name.clone(), build::not(broken));
                invariants.push(plain);
            }
            demands.push(formulas::implies(assumption.clone(), test));
            assumptions.push(assumption);
        }
        if invariants.len() == clauses.len() {
            return Ok(Ok(invariants));
        }
        let formula = self.formula("demand", formulas::all(demands));
        let applies = self.formula("assumption", formulas::any(assumptions));
        Ok(Err(Temporal::Branching { formula, applies }))
    }
}

struct Reading<'r, 'a> {
    structure: &'r Structure<'a>,
    /// Functions that are known to hold no quantifier, or are being searched.
    barren: FxHashSet<FunctionId>,
    /// The quantifiers that the present case takes to be true or false. One may occur twice.
    supposed: Vec<(FunctionId, bool)>,
    cases: u32,
}

impl Reading<'_, '_> {
    fn formula(&mut self, expr: Expr, clause: &Clause) -> Lowered<Draft> {
        let Some((quantifier, [then, otherwise])) = self.split(&expr, 0) else {
            return Ok(Formula::Test(expr));
        };
        self.cases += 1;
        if self.cases > MOST_CASES {
            return Err(Refusal::unsupported(
                "so many quantifiers in one constraint",
                clause.place,
            ));
        }
        if let Some(&(_, truth)) = self.supposed.iter().find(|(it, _)| *it == quantifier) {
            return self.formula(if truth { then } else { otherwise }, clause);
        }
        // The operand speaks of other configurations, where nothing is supposed.
        let supposed = std::mem::take(&mut self.supposed);
        let operand = self.formula(self.structure.possibilities[&quantifier].clone(), clause)?;
        self.supposed = supposed;
        let mut case = |truth, expr| {
            self.supposed.push((quantifier, truth));
            let formula = self.formula(expr, clause);
            self.supposed.pop();
            formula
        };
        let cases = (case(true, then)?, case(false, otherwise)?);
        let is_so = possibly(formulas::all([self.structure.can_read(&operand), operand]));
        let is_not_so = formulas::not(is_so.clone());
        Ok(match cases {
            (then, never) if never == Formula::Test(FALSE) => formulas::all([is_so, then]),
            (never, otherwise) if never == Formula::Test(FALSE) => {
                formulas::all([is_not_so, otherwise])
            }
            (then, always) if always == Formula::Test(TRUE) => formulas::any([is_not_so, then]),
            (then, otherwise) => {
                formulas::any([formulas::all([is_so, then]), formulas::all([is_not_so, otherwise])])
            }
        })
    }

    /// On the expression's first quantifier, if it has one.
    fn split(&mut self, expr: &Expr, depth: u32) -> Option<Split> {
        let structure = self.structure;
        match expr {
            _ if depth > DEEPEST => None,
            Expr::Call(function, ..) if structure.possibilities.contains_key(function) => {
                Some((*function, [TRUE, FALSE]))
            }
            Expr::Call(function, arguments, _) if arguments.is_empty() => {
                let body = &structure.program.functions[function.index()].body;
                let found =
                    self.barren.insert(*function).then(|| self.split(body, depth + 1))??;
                self.barren.remove(function);
                Some(found)
            }
            Expr::Call(function, arguments, place) => {
                self.split_among(arguments.iter(), depth, |it| Expr::Call(*function, it, *place))
            }
            Expr::Apply(op, operands, place) => {
                self.split_among(operands.iter(), depth, |it| build::apply(*op, it, *place))
            }
            Expr::If(condition, then, otherwise) => {
                let choose =
                    |it: Vec<Expr>| build::choose(it[0].clone(), it[1].clone(), it[2].clone());
                self.split_among([&**condition, then, otherwise].into_iter(), depth, choose)
            }
            _ => None,
        }
    }

    fn split_among<'e>(
        &mut self,
        operands: impl Iterator<Item = &'e Expr> + Clone,
        depth: u32,
        rebuild: impl Fn(Vec<Expr>) -> Expr,
    ) -> Option<Split> {
        let (position, (quantifier, cases)) = (operands.clone().enumerate())
            .find_map(|(position, operand)| Some((position, self.split(operand, depth + 1)?)))?;
        let with = |case| {
            let mut operands = Vec::from_iter(operands.clone().cloned());
            operands[position] = case;
            rebuild(operands)
        };
        Some((quantifier, cases.map(with)))
    }
}
