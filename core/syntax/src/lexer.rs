//! Text to tokens.

use assay_report::Span;
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::{Dialect, is_reserved};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Plain or in single quotes.
    Name,
    Keyword,
    Number,
    String,
    Symbol,
    /// `/* */`, which is an element of the model.
    Comment,
    /// `//` and `//* */`, which are not.
    Note,
    /// A character or operator that the language lacks, or a quote or comment that is never closed.
    Invalid,
}

/// Each comes before those that it starts with.
const SYMBOLS: [&str; 40] = [
    ";", "{", "}", ":>>", "::>", "::", ":>", ":=", ":", "===", "==", "=>", "=", "[", "]", "(", ")",
    ",", "..", ".?", ".", "->", "-", "+", "**", "*", "/", "%", "^", "<=", "<", ">=", ">", "!==",
    "!=", "??", "?", "@@", "@", "#",
];

/// Every token of `text`, in order. Only white space lies between them.
pub fn tokens(text: &str, dialect: Dialect) -> Vec<Token> {
    let mut lexer =
        Lexer { text, dialect, last_comment_end: text.rfind("*/"), searched_for_quote: 0 };
    let mut tokens = Vec::new();
    let mut start = 0;
    loop {
        start = text.len() - text[start..].trim_start_matches(is_space).len();
        let Some(first) = text[start..].chars().next() else {
            return tokens;
        };
        let (kind, length) = lexer.token(start, first);
        let span = Span { start: start as u32, end: (start + length) as u32 };
        tokens.push(Token { kind, span });
        start += length;
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

struct Lexer<'a> {
    text: &'a str,
    dialect: Dialect,
    /// These two keep unclosed notes and strings from each searching the rest of the text.
    last_comment_end: Option<usize>,
    searched_for_quote: usize,
}

impl Lexer<'_> {
    /// The kind and length of the token at `start`.
    fn token(&mut self, start: usize, first: char) -> (TokenKind, usize) {
        let rest = &self.text[start..];
        match rest.as_bytes() {
            [b'/', b'/', b'*', ..] if self.last_comment_end >= Some(start + 3) => {
                (TokenKind::Note, comment(rest, 3).unwrap_or(rest.len()))
            }
            [b'/', b'/', ..] => (TokenKind::Note, line(rest).len()),
            [b'/', b'*', ..] => match comment(rest, 2) {
                Some(length) => (TokenKind::Comment, length),
                None => (TokenKind::Invalid, rest.len()),
            },
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number(rest)),
            [b'"', ..] => self.string(start),
            [b'\'', ..] => match quoted(rest, false) {
                Some(length) => (TokenKind::Name, length),
                None => unclosed(rest),
            },
            [b'&', b'&', ..] | [b'|', b'|', ..] | [b'<', b'>', ..] | [b'+' | b'-', b'=', ..] => {
                (TokenKind::Invalid, 2)
            }
            [b'&' | b'|' | b'~' | b'$', ..] => (TokenKind::Symbol, 1),
            _ if first == '_' || is_xid_start(first) => {
                let length = rest.find(|c| !is_xid_continue(c)).unwrap_or(rest.len());
                if is_reserved(&rest[..length], self.dialect) {
                    (TokenKind::Keyword, length)
                } else {
                    (TokenKind::Name, length)
                }
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (TokenKind::Symbol, symbol.len()),
                None => (TokenKind::Invalid, first.len_utf8()),
            },
        }
    }

    /// A string may run over several lines, but only to a quote that looks like an end. Otherwise
    /// a forgotten quote would be blamed on the next string of the file.
    fn string(&mut self, start: usize) -> (TokenKind, usize) {
        let rest = &self.text[start..];
        if let Some(length) = quoted(rest, false) {
            return (TokenKind::String, length);
        }
        if start >= self.searched_for_quote {
            let length = quoted(rest, true).unwrap_or(rest.len());
            let after = rest[length..].trim_start();
            if after.starts_with([';', ',', ')', '+', '}', '{']) {
                return (TokenKind::String, length);
            }
            self.searched_for_quote = start + length - 1;
        }
        unclosed(rest)
    }
}

fn line(rest: &str) -> &str {
    &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())]
}

fn comment(rest: &str, opener: usize) -> Option<usize> {
    rest[opener..].find("*/").map(|end| opener + end + 2)
}

/// The length up to and including the quote that matches the first byte.
fn quoted(rest: &str, spans_lines: bool) -> Option<usize> {
    let bytes = rest.as_bytes();
    let mut is_escaped = false;
    for (index, &byte) in bytes.iter().enumerate().skip(1) {
        if matches!(byte, b'\n' | b'\r') && !spans_lines {
            return None;
        }
        if byte == bytes[0] && !is_escaped {
            return Some(index + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// Takes the rest of the line but for its closing punctuation, which the parser recovers at.
fn unclosed(rest: &str) -> (TokenKind, usize) {
    let text = line(rest).trim_end_matches([';', '{', '}', ' ', '\t']);
    (TokenKind::Invalid, text.len())
}

fn number(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let digits =
        |from: usize| from + bytes[from..].iter().take_while(|b| b.is_ascii_digit()).count();
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits(end + 1);
    }
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}
