//! Numbers and tests: small ones that keep a behaviour finite, and any for a constraint set.

use super::Draw;
use crate::Kind;
use crate::model::Connective::{And, Implies, Or, Xor};
use crate::model::Number::{self, Constant};
use crate::model::Operator::{self, Greatest, Least, Minus, Plus, Remainder, Times};
use crate::model::Test;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

fn arithmetic(left: Number, operator: Operator, right: Number) -> Number {
    Number::Arithmetic(Box::new(left), operator, Box::new(right))
}

impl Draw {
    pub(super) fn variable(&mut self) -> usize {
        let strays = !self.kind.has_behaviour() || self.dice.one_in(3);
        if strays { self.dice.below(self.variables) } else { self.own }
    }

    pub(super) fn operand(&mut self) -> Number {
        match self.derived > 0 && self.sometimes(6, "derived attribute") {
            true => Number::Derived(self.dice.below(self.derived)),
            false => Number::Variable(self.variable()),
        }
    }

    /// From 0 to 2, where the variables are.
    pub(super) fn small_number(&mut self) -> Number {
        let (first, second) = (self.operand(), self.operand());
        let wrapped = |sum| arithmetic(sum, Remainder, Constant(3));
        match self.dice.below(12) {
            0..3 => Constant(self.dice.one_of(&[0, 1, 1, 2])),
            3 => first,
            4 => self.noted("calc", Number::Next(Box::new(first))),
            5 => wrapped(arithmetic(arithmetic(first, Plus, second), Plus, Constant(1))),
            6 => {
                let choice =
                    Number::Choice(Box::new(self.small_test()), Box::new([first, Constant(1)]));
                self.noted("conditional expression", choice)
            }
            _ => wrapped(arithmetic(first, Plus, Constant(self.dice.one_of(&[1, 2])))),
        }
    }

    /// Now and then one that can fail.
    pub(super) fn assigned(&mut self) -> Number {
        let operand = self.operand();
        if self.sometimes(70, "remainder by a variable") {
            arithmetic(Constant(2), Remainder, arithmetic(Constant(2), Minus, operand))
        } else if self.sometimes(70, "`Natural` that may go negative") {
            arithmetic(Constant(1), Minus, operand)
        } else {
            self.small_number()
        }
    }

    pub(super) fn small_test(&mut self) -> Test {
        let (left, comparison) = (self.operand(), self.dice.one_of(&["==", "!=", "<", "<", ">="]));
        let right = if self.dice.one_in(6) {
            self.operand()
        } else {
            Constant(self.dice.one_of(&[1, 1, 2]))
        };
        let test = Test::Compare(left, comparison, right);
        match self.dice.one_in(10) {
            true => Test::Logic(
                Box::new(test),
                self.dice.one_of(&[And, Or]),
                Box::new(self.small_test()),
            ),
            false => test,
        }
    }

    /// One that cannot fail.
    pub(super) fn number(&mut self, depth: usize) -> Number {
        if depth == 0 || self.dice.one_in(4) {
            return if self.dice.one_in(4) { self.constant() } else { self.operand() };
        }
        let (left, right) = (self.number(depth - 1), self.number(depth - 1));
        let is_whole = self.kind == Kind::Constraints;
        match self.dice.below(10) {
            0 if is_whole => self.noted("product of inputs", arithmetic(left, Times, right)),
            1 if is_whole => {
                let divisor = Constant(self.dice.one_of(&[2, 3, -2]));
                self.noted("remainder", arithmetic(left, Remainder, divisor))
            }
            2 => {
                let operator = self.dice.one_of(&[Least, Greatest]);
                self.noted("`min` and `max`", arithmetic(left, operator, right))
            }
            3 => {
                let choice = Number::Choice(Box::new(self.test(0)), Box::new([left, right]));
                self.noted("conditional expression", choice)
            }
            4 | 5 => Number::Scaled(self.dice.one_of(&[2, 3, -1, -2]), Box::new(left)),
            _ => arithmetic(left, self.dice.one_of(&[Plus, Minus]), right),
        }
    }

    fn constant(&mut self) -> Number {
        Constant(self.dice.below(9) as i32 - 4)
    }

    pub(super) fn test(&mut self, depth: usize) -> Test {
        if depth == 0 || self.dice.one_in(3) {
            let (left, right) = (self.operand(), self.number(depth.min(1)));
            return Test::Compare(left, self.dice.one_of(&COMPARISONS), right);
        }
        let left = Box::new(self.test(depth - 1));
        match self.dice.one_of(&[Some(And), Some(Or), Some(Implies), Some(Xor), None]) {
            Some(connective) => Test::Logic(left, connective, Box::new(self.test(depth - 1))),
            None => Test::Not(left),
        }
    }

    /// One that few inputs break, if any.
    pub(super) fn likely_test(&mut self) -> Test {
        let mut number = self.number(2);
        if self.kind == Kind::Constraints && self.sometimes(6, "remainder by a variable") {
            number = arithmetic(number, Remainder, self.number(1));
        }
        let bound = self.dice.below(12) as i32;
        let (comparison, bound) =
            self.dice.one_of(&[("<", bound), ("<=", bound), (">", -bound), ("!=", bound)]);
        let bounded = Box::new(Test::Compare(number, comparison, Constant(bound)));
        match self.dice.below(3) {
            0 => *bounded,
            1 => Test::Logic(Box::new(self.test(2)), Implies, bounded),
            _ => Test::Logic(Box::new(self.test(1)), Or, bounded),
        }
    }
}
