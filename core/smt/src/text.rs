//! Terms as SMT-LIB. Every name is a letter and a number, so no user's text is ever a token.

use num_rational::BigRational;
use num_traits::Signed;

use crate::terms::{Constant, Node, Operator};
use crate::{Sort, Term, Terms};

const LONGEST_LABEL: usize = 200;

/// The command that introduces a term whose operands are known. A constant needs none.
pub fn definition(terms: &Terms, term: Term) -> String {
    let (name, sort) = (mention(terms, term), terms.sort(term));
    match terms.node(term) {
        Node::Constant(_) => String::new(),
        Node::Symbol(label) => format!("(declare-const {name} {sort:?}){}\n", comment(label)),
        Node::Apply(operator, operands) => {
            let is_real = *operator == Operator::Divide || terms.widest(operands) == Sort::Real;
            let operand = |&operand: &Term| match is_real {
                true => as_real(terms, operand),
                false => mention(terms, operand),
            };
            let operands = Vec::from_iter(operands.iter().map(operand)).join(" ");
            format!("(define-fun {name} () {sort:?} ({} {operands}))\n", operator.spelling())
        }
    }
}

pub fn mention(terms: &Terms, term: Term) -> String {
    match terms.node(term) {
        Node::Constant(Constant::Truth(truth)) => truth.to_string(),
        Node::Constant(Constant::Number(number)) => numeral(number, terms.sort(term)),
        Node::Symbol(_) => format!("x{}", term.0),
        Node::Apply(..) => format!("t{}", term.0),
    }
}

fn as_real(terms: &Terms, term: Term) -> String {
    match terms.as_number(term) {
        Some(number) => numeral(number, Sort::Real),
        None if terms.sort(term) == Sort::Int => format!("(to_real {})", mention(terms, term)),
        None => mention(terms, term),
    }
}

fn numeral(number: &BigRational, sort: Sort) -> String {
    let (top, bottom) = (number.numer().abs(), number.denom());
    let magnitude = match sort {
        Sort::Real if number.is_integer() => format!("{top}.0"),
        Sort::Real => format!("(/ {top}.0 {bottom}.0)"),
        _ => top.to_string(),
    };
    if number.is_negative() { format!("(- {magnitude})") } else { magnitude }
}

/// Keeps only what can neither end a comment nor start a command.
fn comment(label: &str) -> String {
    let plain = |it: char| if it.is_ascii_alphanumeric() || " .:".contains(it) { it } else { '_' };
    match label {
        "" => String::new(),
        _ => format!(" ; {}", String::from_iter(label.chars().take(LONGEST_LABEL).map(plain))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_inside_its_comment() {
        let mut terms = Terms::default();
        let symbol = terms.symbol(Sort::Int, "a.b|\n(assert false)\r\u{2028}\0\"");
        let expected = "(declare-const x2 Int) ; a.b___assert false_____\n";
        assert_eq!(definition(&terms, symbol), expected);
    }

    #[test]
    fn an_integer_among_reals_is_converted() {
        let mut terms = Terms::default();
        let count = terms.symbol(Sort::Int, "");
        let divisor = terms.integer(-3);
        let third = terms.divide(count, divisor);
        let expected = "(define-fun t5 () Real (* (- (/ 1.0 3.0)) (to_real x2)))\n";
        assert_eq!(definition(&terms, third), expected);
    }
}
