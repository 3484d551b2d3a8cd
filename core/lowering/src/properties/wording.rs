//! Reads the text of a condition: atoms such as `state idle` and expressions, under connectives.

use std::ops::Range;

use assay_report::temporal::AtomKind;

const DEEPEST: u32 = 64;

#[derive(Debug, PartialEq)]
pub enum Wording<'t> {
    Atom(AtomKind, &'t str),
    /// It has no atom, and is the expression parser's to read.
    Expression(&'t str),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Implies(Vec<Self>),
}

pub fn read(text: &str) -> Result<Wording<'_>, String> {
    read_at(text.trim(), 0)
}

fn read_at(text: &str, depth: u32) -> Result<Wording<'_>, String> {
    if text.is_empty() {
        return Err("an operand is missing".to_owned());
    }
    if !has_atom(text) {
        return Ok(Wording::Expression(text));
    }
    if depth > DEEPEST {
        return Err(format!("it is nested over {DEEPEST} deep"));
    }
    let inner = |range: Range<usize>| read_at(text[range].trim(), depth + 1);
    let outer = outermost(text);
    let connectives: [(_, fn(_) -> _); 3] =
        [("implies", Wording::Implies), ("or", Wording::Or), ("and", Wording::And)];
    for (word, join) in connectives {
        let marks = Vec::from_iter(outer.iter().filter(|&it| text[it.clone()] == *word));
        if !marks.is_empty() {
            let starts = [0].into_iter().chain(marks.iter().map(|mark| mark.end));
            let ends = marks.iter().map(|mark| mark.start).chain([text.len()]);
            let operands = starts.zip(ends).map(|(start, end)| inner(start..end));
            return operands.collect::<Result<_, _>>().map(join);
        }
    }
    let first = outer[0].end;
    match (&text[..first], atom_kind(&text[..first])) {
        ("not", _) => Ok(Wording::Not(inner(first..text.len())?.into())),
        (_, Some(kind)) if !has_atom(&text[first..]) => {
            Ok(Wording::Atom(kind, text[first..].trim()))
        }
        _ if first == text.len() && text.starts_with('(') && text.ends_with(')') => {
            inner(1..first - 1)
        }
        _ => Err(format!("in `{text}`, only `not`, `and`, `or` and `implies` can join atoms")),
    }
}

fn atom_kind(word: &str) -> Option<AtomKind> {
    AtomKind::ALL.iter().copied().find(|kind| kind.word() == word)
}

/// A feature may be called `node` or `trigger`, so such a word begins an atom only before a name.
pub fn has_atom(text: &str) -> bool {
    const OPERATORS: [&str; 7] = ["and", "or", "xor", "implies", "istype", "hastype", "else"];
    let words = Vec::from_iter(tokens(text).map(|range| &text[range]));
    let is_name = |word: &str| {
        word.starts_with(|first| first == '\'' || is_in_word(first)) && !OPERATORS.contains(&word)
    };
    words.windows(2).any(|pair| atom_kind(pair[0]).is_some() && is_name(pair[1]))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words, quoted texts and single marks.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = rest.find(|(_, it)| !it.is_whitespace())?;
        if matches!(first, '\'' | '"') {
            while let Some((_, next)) = rest.next().filter(|(_, it)| *it != first) {
                rest.next_if(|_| next == '\\');
            }
        } else if is_in_word(first) {
            while rest.next_if(|(_, it)| is_in_word(*it)).is_some() {}
        }
        Some(start..rest.peek().map_or(text.len(), |(end, _)| *end))
    })
}

/// The tokens, with all that stands in brackets as one.
fn outermost(text: &str) -> Vec<Range<usize>> {
    let (mut outer, mut nesting) = (Vec::<Range<usize>>::new(), 0_u32);
    for token in tokens(text) {
        match outer.last_mut() {
            Some(open) if nesting > 0 => open.end = token.end,
            _ => outer.push(token.clone()),
        }
        match &text[token] {
            "(" | "[" | "{" => nesting += 1,
            ")" | "]" | "}" => nesting = nesting.saturating_sub(1),
            _ => {}
        }
    }
    outer
}

#[cfg(test)]
mod tests {
    use super::Wording::{And, Atom, Expression, Not, Or};
    use super::*;

    #[test]
    fn not_binds_tighter_than_and_and_that_tighter_than_or() {
        let left = And(vec![Not(Atom(AtomKind::State, "'a or b'").into()), Expression("(n or m)")]);
        assert_eq!(
            read("not(state 'a or b') and (n or m) or fires a -> b"),
            Ok(Or(vec![left, Atom(AtomKind::Fires, "a -> b")])),
        );
    }

    #[test]
    fn a_feature_may_have_the_name_of_an_atom() {
        for text in ["node > 1", "trigger and fires", "label == \"state a\""] {
            assert_eq!(read(text), Ok(Expression(text)));
        }
    }

    #[test]
    fn what_is_no_formula_is_refused() {
        let deep = format!("{}state a{}", "(".repeat(99), ")".repeat(99));
        for text in ["state a and", "state a xor state b", "(state a", "f(state a)", &deep] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
