//! Terms over Booleans, integers and reals. Equal terms are one term, and constants fold.

mod arithmetic;
mod logic;
mod operator;

use num_rational::BigRational;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use operator::{Constant, Operator};

/// A term comes after its operands, so ascending order is an order of evaluation.
/// The default is `FALSE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub(crate) u32);

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);

    pub fn truth(truth: bool) -> Term {
        if truth { Term::TRUE } else { Term::FALSE }
    }

    pub fn as_truth(self) -> Option<bool> {
        (self <= Term::TRUE).then_some(self == Term::TRUE)
    }
}

/// An `Int` may stand wherever a `Real` may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Bool,
    Int,
    Real,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(Constant),
    /// With a label for whoever reads the script. Two symbols are never one term.
    Symbol(Box<str>),
    Apply(Operator, Box<[Term]>),
}

#[derive(Clone, Debug)]
pub struct Terms {
    nodes: Vec<(Node, Sort)>,
    shared: FxHashMap<Node, Term>,
    names: FxHashMap<Term, Term>,
    axioms: Vec<Term>,
}

impl Default for Terms {
    fn default() -> Self {
        let truths = [false, true].map(|it| (Node::Constant(Constant::Truth(it)), Sort::Bool));
        Terms {
            nodes: truths.into(),
            shared: FxHashMap::default(),
            names: FxHashMap::default(),
            axioms: Vec::new(),
        }
    }
}

impl Terms {
    pub fn symbol(&mut self, sort: Sort, label: &str) -> Term {
        self.nodes.push((Node::Symbol(label.into()), sort));
        Term(self.nodes.len() as u32 - 1)
    }

    pub fn number(&mut self, number: BigRational) -> Term {
        let sort = if number.is_integer() { Sort::Int } else { Sort::Real };
        self.share(Node::Constant(Constant::Number(number)), sort)
    }

    pub fn integer(&mut self, integer: i64) -> Term {
        self.number(BigRational::from_integer(integer.into()))
    }

    /// Holds in every query. It may only narrow down a symbol that is new.
    pub fn axiom(&mut self, truth: Term) {
        self.axioms.push(truth);
    }

    /// A symbol that equals the term, so that what is built on it stays shallow.
    pub fn name(&mut self, term: Term) -> Term {
        match self.node(term) {
            Node::Constant(_) | Node::Symbol(_) => term,
            Node::Apply(Operator::Not, inner) => {
                let name = self.name(inner[0]);
                self.not(name)
            }
            Node::Apply(..) if self.names.contains_key(&term) => self.names[&term],
            Node::Apply(..) => {
                let name = self.symbol(self.sort(term), "");
                let definition = self.equal(name, term);
                self.axiom(definition);
                self.names.insert(term, name);
                name
            }
        }
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.nodes[term.0 as usize].1
    }

    pub fn as_number(&self, term: Term) -> Option<&BigRational> {
        match self.node(term) {
            Node::Constant(Constant::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// In order of creation.
    pub fn symbols_in(&self, roots: &[Term]) -> Vec<Term> {
        let mut all = self.within(roots, |_| true);
        all.retain(|&term| matches!(self.node(term), Node::Symbol(_)));
        all
    }

    /// Whether nothing in them multiplies two unknowns, or divides by one.
    pub fn is_linear(&self, roots: &[Term]) -> bool {
        let is_constant = |term: &Term| self.as_number(*term).is_some();
        self.within(roots, |_| true).into_iter().all(|term| match self.node(term) {
            Node::Apply(Operator::Multiply, factors) => factors.iter().any(is_constant),
            Node::Apply(Operator::Divide | Operator::Modulo, parts) => is_constant(&parts[1]),
            _ => true,
        })
    }

    pub fn substitute(&mut self, root: Term, replacements: &[(Term, Term)]) -> Term {
        let mut changed = FxHashMap::from_iter(replacements.iter().copied());
        let first = replacements.iter().map(|(old, _)| *old).min().unwrap_or(root);
        for term in self.within(&[root], |term| term > first) {
            if let Node::Apply(operator, operands) = self.node(term)
                && !changed.contains_key(&term)
                && operands.iter().any(|it| changed.contains_key(it))
            {
                let operands = operands.iter().map(|it| *changed.get(it).unwrap_or(it));
                let rebuilt = self.rebuild(*operator, &Vec::from_iter(operands));
                changed.insert(term, rebuilt);
            }
        }
        *changed.get(&root).unwrap_or(&root)
    }

    fn rebuild(&mut self, operator: Operator, operands: &[Term]) -> Term {
        match (operator, operands) {
            (Operator::And, _) => self.and(operands.iter().copied()),
            (Operator::Or, _) => self.or(operands.iter().copied()),
            (Operator::Not, &[a]) => self.not(a),
            (Operator::Floor, &[a]) => self.floor(a),
            (Operator::If, &[test, a, b]) => self.ite(test, a, b),
            (Operator::Equal, &[a, b]) => self.equal(a, b),
            (Operator::Add, &[a, b]) => self.add(a, b),
            (Operator::Multiply, &[a, b]) => self.multiply(a, b),
            (Operator::Divide, &[a, b]) => self.divide(a, b),
            _ => self.apply(operator, operands),
        }
    }

    /// The roots and all below them that `is_wanted` lets through, operands first.
    pub(crate) fn within(&self, roots: &[Term], is_wanted: impl Fn(Term) -> bool) -> Vec<Term> {
        let (mut seen, mut found, mut pending) = (FxHashSet::default(), Vec::new(), roots.to_vec());
        while let Some(term) = pending.pop() {
            if is_wanted(term) && seen.insert(term) {
                found.push(term);
                if let Node::Apply(_, operands) = self.node(term) {
                    pending.extend(operands);
                }
            }
        }
        found.sort_unstable();
        found
    }

    pub(crate) fn node(&self, term: Term) -> &Node {
        &self.nodes[term.0 as usize].0
    }

    pub(crate) fn axioms(&self) -> &[Term] {
        &self.axioms
    }

    pub(crate) fn count(&self) -> usize {
        self.nodes.len()
    }

    fn operands_of(&self, wanted: Operator, term: Term) -> Option<&[Term]> {
        match self.node(term) {
            Node::Apply(operator, operands) if *operator == wanted => Some(operands),
            _ => None,
        }
    }

    fn apply(&mut self, operator: Operator, operands: &[Term]) -> Term {
        let constant = |&term: &Term| match self.node(term) {
            Node::Constant(constant) => Some(constant),
            _ => None,
        };
        let constants: Option<Vec<_>> = operands.iter().map(constant).collect();
        match constants.map(|constants| operator.compute(&constants)) {
            Some(Constant::Truth(truth)) => Term::truth(truth),
            Some(Constant::Number(number)) => self.number(number),
            None => {
                let sort = operator.result(self.widest(operands));
                self.share(Node::Apply(operator, operands.into()), sort)
            }
        }
    }

    pub(crate) fn widest(&self, terms: &[Term]) -> Sort {
        terms.iter().map(|&term| self.sort(term)).max().unwrap_or(Sort::Bool)
    }

    fn share(&mut self, node: Node, sort: Sort) -> Term {
        *self.shared.entry(node).or_insert_with_key(|node| {
            self.nodes.push((node.clone(), sort));
            Term(self.nodes.len() as u32 - 1)
        })
    }
}
