//! Operations on numbers of which one at least is not known.

use assay_runtime::ir::Op;
use assay_runtime::{Number, Value};
use num_rational::BigRational;
use num_traits::{One, Signed};
use rustc_hash::FxHashMap;

use super::operations::Operation;
use crate::symbolic::Form;
use crate::{Sort, Symbolic, Term};

pub const ROUNDED_ARITHMETIC: &str = "arithmetic on a rounded number and one that is not known";

const HIGHEST_POWER: u64 = 32;
/// A widened number may be off by one part in this many, which is some thousand roundings.
const WIDENING: i64 = 1_000_000_000_000;

/// What to do where the interpreter would round the result of an operation on an unknown: in
/// arithmetic with a rounded number, and in a square root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Refuse. Every term then means exactly what the interpreter does.
    Refused,
    /// Take a rounded number for the fraction that it is, and round nothing.
    Ignored,
    /// Let each rounded number and each root be anything very near to it.
    Widened,
}

pub struct Arithmetic {
    rounding: Rounding,
    pub has_rounded: bool,
    pub has_approximated: bool,
    widened: FxHashMap<Number, Term>,
    roots: FxHashMap<Term, Term>,
}

impl Arithmetic {
    pub fn new(rounding: Rounding) -> Self {
        Arithmetic {
            rounding,
            has_rounded: false,
            has_approximated: false,
            widened: FxHashMap::default(),
            roots: FxHashMap::default(),
        }
    }

    pub fn notice(&mut self, value: &Symbolic) {
        let is_rounded = |(_, form): &(Term, Form)| form.as_known().is_some_and(Value::is_rounded);
        self.has_rounded |= value.cases().iter().any(is_rounded);
    }
}

impl Operation<'_> {
    /// A number as an operand of a comparison, which rounds nothing.
    pub fn compared(&mut self, form: &Form) -> Option<Term> {
        let Form::Known(Value::Number(number)) = form else {
            return form.exact(self.terms);
        };
        let exact = self.terms.number(number.to_ratio());
        self.arithmetic.has_approximated |= number.is_rounded();
        if !number.is_rounded() || self.arithmetic.rounding != Rounding::Widened {
            return Some(exact);
        }
        if !self.arithmetic.widened.contains_key(number) {
            let symbol = self.terms.symbol(Sort::Real, &format!("about {number}"));
            let mut ends = self.surroundings(exact);
            if number.to_ratio().is_negative() {
                ends.reverse();
            }
            let is_near = self.is_between(symbol, ends);
            self.terms.axiom(is_near);
            self.arithmetic.widened.insert(number.clone(), symbol);
        }
        Some(self.arithmetic.widened[number])
    }

    /// One term for a value that must be a number.
    pub fn magnitude(&mut self, value: &Symbolic) -> Term {
        let cases = value.cases().iter().map(|(guard, form)| (*guard, form));
        let exact = self.each(cases, |this, form| {
            let number = this.compared(form).or_else(|| this.mistyped())?;
            Some(Symbolic::number(this.terms, number))
        });
        exact.as_number(self.terms).unwrap_or_else(|| self.terms.integer(0))
    }

    pub fn on_numbers(&mut self, op: Op, forms: &[&Form]) -> Option<Symbolic> {
        let numbers: Option<Vec<_>> = forms.iter().map(|form| self.compared(form)).collect();
        let numbers = numbers.or_else(|| self.mistyped())?;
        let truth = match (op, &numbers[..]) {
            (Op::Less, &[left, right]) => self.terms.less(left, right),
            (Op::LessOrEqual, &[left, right]) => self.terms.less_or_equal(left, right),
            (Op::IsInteger, &[number]) => self.terms.is_integer(number),
            _ => {
                let is_rounded =
                    forms.iter().any(|it| it.as_known().is_some_and(Value::is_rounded));
                if is_rounded && self.arithmetic.rounding == Rounding::Refused {
                    return self.refuse(ROUNDED_ARITHMETIC);
                }
                let number = self.calculate(op, &numbers)?;
                return Some(Symbolic::number(self.terms, number));
            }
        };
        Some(Symbolic::boolean(self.terms, truth))
    }

    fn calculate(&mut self, op: Op, numbers: &[Term]) -> Option<Term> {
        if let (Op::Divide | Op::Remainder, &[_, divisor]) = (op, numbers) {
            self.divides_by(divisor);
        }
        let terms = &mut *self.terms;
        Some(match (op, numbers) {
            (Op::Add, &[left, right]) => terms.add(left, right),
            (Op::Subtract, &[left, right]) => terms.subtract(left, right),
            (Op::Multiply, &[left, right]) => terms.multiply(left, right),
            (Op::Divide, &[left, right]) => terms.divide(left, right),
            (Op::Remainder, &[left, right]) => terms.remainder(left, right),
            (Op::Negate, &[number]) => terms.negate(number),
            (Op::Abs, &[number]) => terms.abs(number),
            (Op::Floor, &[number]) => terms.floor(number),
            (Op::Round, &[number]) => terms.round(number),
            (Op::Ceiling, &[number]) => {
                let opposite = terms.negate(number);
                let floor = terms.floor(opposite);
                terms.negate(floor)
            }
            (Op::Numerator, &[number]) if terms.sort(number) == Sort::Int => number,
            (Op::Denominator, &[number]) if terms.sort(number) == Sort::Int => terms.integer(1),
            (Op::Power, &[base, exponent]) => self.power(base, exponent)?,
            (Op::Sqrt, &[number]) => self.root(number)?,
            _ => self.refuse(&unencodable(op))?,
        })
    }

    fn divides_by(&mut self, divisor: Term) {
        let zero = self.terms.integer(0);
        let is_zero = self.terms.equal(divisor, zero);
        self.error(is_zero, "division by zero");
    }

    fn power(&mut self, base: Term, exponent: Term) -> Option<Term> {
        let exponent = self.terms.as_number(exponent).cloned();
        if exponent == Some(BigRational::new(1.into(), 2.into())) {
            return self.root(base);
        }
        let times = exponent.and_then(|it| Value::exact(it).as_i64());
        let times = times.filter(|it| it.unsigned_abs() <= HIGHEST_POWER).or_else(|| {
            self.refuse(&format!(
                "a power whose exponent is no known integer up to {HIGHEST_POWER}"
            ))
        })?;
        let one = self.terms.integer(1);
        let power = (0..times.abs()).fold(one, |product, _| self.terms.multiply(product, base));
        if times >= 0 {
            return Some(power);
        }
        self.divides_by(base);
        Some(self.terms.divide(one, power))
    }

    fn root(&mut self, number: Term) -> Option<Term> {
        if self.arithmetic.rounding == Rounding::Refused {
            return self.refuse(&unencodable(Op::Sqrt));
        }
        (self.arithmetic.has_rounded, self.arithmetic.has_approximated) = (true, true);
        let zero = self.terms.integer(0);
        let is_negative = self.terms.less(number, zero);
        self.error(is_negative, "the root of a negative number has no real value");
        if !self.arithmetic.roots.contains_key(&number) {
            let root = self.terms.symbol(Sort::Real, "a square root");
            let square = self.terms.multiply(root, root);
            let fits = match self.arithmetic.rounding {
                Rounding::Widened => {
                    let ends = self.surroundings(number);
                    self.is_between(square, ends)
                }
                _ => self.terms.equal(square, number),
            };
            let facts = [self.terms.or([is_negative, fits]), self.terms.less_or_equal(zero, root)];
            facts.into_iter().for_each(|fact| self.terms.axiom(fact));
            self.arithmetic.roots.insert(number, root);
        }
        Some(self.arithmetic.roots[&number])
    }

    /// A little nearer to zero, and a little further.
    fn surroundings(&mut self, number: Term) -> [Term; 2] {
        [-1, 1].map(|side: i64| {
            let factor = BigRational::one() + BigRational::new(side.into(), WIDENING.into());
            let factor = self.terms.number(factor);
            self.terms.multiply(factor, number)
        })
    }

    fn is_between(&mut self, number: Term, [least, most]: [Term; 2]) -> Term {
        let sides =
            [self.terms.less_or_equal(least, number), self.terms.less_or_equal(number, most)];
        self.terms.and(sides)
    }
}

/// Names an operation that has no term.
pub fn unencodable(op: Op) -> String {
    let name = match op {
        Op::Range => "..".to_owned(),
        Op::ToText => "ToString".to_owned(),
        Op::Log10 => "log".to_owned(),
        _ => format!("{op:?}").to_lowercase(),
    };
    format!("`{name}` of a number that is not known")
}
