//! Reads what a solver prints. Whatever it cannot read is a failure, and so is any `(error …)`.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::Failure;

/// Replies are walked by recursion, which this keeps shallow.
const DEEPEST: usize = 64;
const LONGEST_QUOTE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'t> {
    Word(&'t str),
    Text(&'t str),
    List(Vec<Reply<'t>>),
}

pub fn parse(whole: &str) -> Result<Vec<Reply<'_>>, Failure> {
    if let Some((_, error)) = whole.split_once("(error") {
        let message = error.lines().next().unwrap_or_default();
        return Err(Failure::Error(excerpt(message.trim_matches([' ', '"', ')', '\r']))));
    }
    let (mut outer, mut items, mut rest) = (Vec::new(), Vec::new(), whole.trim_start());
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '(' if outer.len() == DEEPEST => return Err(unreadable(whole)),
            '(' => {
                outer.push(std::mem::take(&mut items));
                after
            }
            ')' => {
                let around = outer.pop().ok_or_else(|| unreadable(whole))?;
                let list = std::mem::replace(&mut items, around);
                items.push(Reply::List(list));
                after
            }
            '"' | '|' => {
                let (text, after) = after.split_once(first).ok_or_else(|| unreadable(whole))?;
                items.push(Reply::Text(text));
                after
            }
            _ => {
                let ends_word = |it: char| it.is_whitespace() || "()\"|".contains(it);
                let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
                items.push(Reply::Word(word));
                after
            }
        }
        .trim_start();
    }
    if outer.is_empty() { Ok(items) } else { Err(unreadable(whole)) }
}

pub fn unreadable(reply: &str) -> Failure {
    Failure::Unreadable(excerpt(reply.trim()))
}

fn excerpt(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).map(|it| if it.is_control() { ' ' } else { it }).collect()
}

impl<'t> Reply<'t> {
    pub fn items(&self) -> Option<&[Reply<'t>]> {
        match self {
            Reply::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn is_irrational(&self) -> bool {
        self.items().is_some_and(|items| items.first() == Some(&Reply::Word("root-obj")))
    }

    pub fn number(&self) -> Option<BigRational> {
        self.number_with(&|_| None)
    }

    /// `named` gives the value of a word such as `epsilon`. A decimal that was cut off ends in `?`.
    pub fn number_with(&self, named: &dyn Fn(&str) -> Option<i8>) -> Option<BigRational> {
        let (operator, operands) = match self {
            Reply::Word(word) => {
                let named = named(word).map(|it| BigRational::from_integer(it.into()));
                return named.or_else(|| decimal(word.strip_suffix('?').unwrap_or(word)));
            }
            _ => self.items()?.split_first()?,
        };
        let operands: Option<Vec<_>> = operands.iter().map(|it| it.number_with(named)).collect();
        match (operator, operands?.as_slice()) {
            (Reply::Word("-"), [number]) => Some(-number),
            (Reply::Word("-"), [left, right]) => Some(left - right),
            (Reply::Word("/"), [top, bottom]) if !bottom.is_zero() => Some(top / bottom),
            (Reply::Word("+" | "to_real"), all @ [_, ..]) => Some(all.iter().sum()),
            (Reply::Word("*"), all @ [_, ..]) => Some(all.iter().product()),
            _ => None,
        }
    }
}

fn decimal(word: &str) -> Option<BigRational> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = format!("{whole}{fraction}");
    let top: BigInt =
        digits.parse().ok().filter(|_| digits.bytes().all(|it| it.is_ascii_digit()))?;
    Some(BigRational::new(top, fraction.bytes().fold(BigInt::one(), |scale, _| scale * 10)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn number(text: &str) -> Option<String> {
        Some(parse(text).ok()?.first()?.number()?.to_string())
    }

    #[test]
    fn numbers_are_exact() {
        assert_eq!(number("(- (/ 24494.0 24525.0))").unwrap(), "-24494/24525");
        assert_eq!(number("0.10").unwrap(), "1/10");
        assert_eq!(number("1.25?").unwrap(), "5/4");
        assert_eq!(number("18446744073709551617").unwrap(), "18446744073709551617");
    }

    #[test]
    fn other_replies_are_no_numbers() {
        for text in ["(/ 1 0)", "1_0", "-1", "oo", "(+)", "()", ".", "(root-obj (^ x 2) 1)"] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    #[test]
    fn an_error_is_a_failure_whatever_follows() {
        let reply = parse("(error \"line 1: unknown constant y\")\nsat\n");
        assert_eq!(reply, Err(Failure::Error("line 1: unknown constant y".to_owned())));
    }

    #[test]
    fn a_reply_that_is_torn_or_too_deep_is_unreadable() {
        let deep = "(".repeat(100_000) + &")".repeat(100_000);
        for text in ["((x1 2)", "sat)", "\"open", &deep] {
            assert!(matches!(parse(text), Err(Failure::Unreadable(_))));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_read_is_balanced(text in "[()/*+ 0-9.?é\u{a0}-]{0,24}") {
            if let Ok(replies) = parse(&text) {
                replies.iter().for_each(|reply| drop(reply.number()));
                prop_assert_eq!(text.matches('(').count(), text.matches(')').count());
            }
        }
    }
}
