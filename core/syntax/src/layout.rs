//! Tokens as the parser reads them: with their text, and with where they stand on the page.
//!
//! Lines and indentation never change what a correct text means. They guide recovery from errors.

use assay_report::Span;

use crate::{Dialect, TokenKind, tokens};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme<'a> {
    pub kind: TokenKind,
    /// Empty for the lexeme that stands for the end of the text.
    pub text: &'a str,
    pub span: Span,
    pub line: u32,
    /// How far its line is indented.
    pub indent: u32,
    pub starts_line: bool,
}

impl<'a> Lexeme<'a> {
    /// The text of a keyword or symbol, and otherwise nothing.
    pub fn word(&self) -> &'a str {
        match self.kind {
            TokenKind::Keyword | TokenKind::Symbol => self.text,
            _ => "",
        }
    }

    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Name
    }

    pub fn is_end(&self) -> bool {
        self.text.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct Layout<'a> {
    /// Without comments and notes, and closed by the end of the text.
    pub lexemes: Vec<Lexeme<'a>>,
    pub comments: Vec<Lexeme<'a>>,
    /// The first of each kind of white space that is not standard.
    pub odd_spaces: Vec<(char, Span)>,
    /// The openers of comments and notes that seem to end at the `*/` of a later one.
    pub runaway_comments: Vec<Span>,
    /// What shows as the end of a line inside a `//` note, and has text after it.
    pub false_line_ends: Vec<(char, Span)>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str, offset: u32, dialect: Dialect) -> Self {
        let shifted = |start: usize, end: usize| Span {
            start: offset.saturating_add(start as u32),
            end: offset.saturating_add(end as u32),
        };
        let mut layout = Layout::default();
        let mut pen = Pen::default();
        let mut read = text.len() - text.trim_start_matches('\u{feff}').len();
        let all = tokens(text, dialect).into_iter();
        let end = (TokenKind::Invalid, text.len()..text.len());
        for (kind, range) in all.map(|token| (token.kind, token.span.range())).chain([end]) {
            for (index, c) in text[read..range.start].char_indices() {
                pen.pass(c);
                if !c.is_ascii() && layout.odd_spaces.iter().all(|(seen, _)| *seen != c) {
                    let start = read + index;
                    layout.odd_spaces.push((c, shifted(start, start + c.len_utf8())));
                }
            }
            pen.is_past_margin = true;
            read = range.end;
            let lexeme = Lexeme {
                kind,
                span: shifted(range.start, range.end),
                text: &text[range],
                line: pen.line,
                indent: pen.indent,
                starts_line: layout.lexemes.last().is_none_or(|last| last.line < pen.line),
            };
            match kind {
                TokenKind::Comment => layout.comments.push(lexeme),
                TokenKind::Note => {}
                _ => layout.lexemes.push(lexeme),
            }
            if !matches!(kind, TokenKind::Comment | TokenKind::Note) {
                continue;
            }
            let start = read - lexeme.text.len();
            if let Some((_, later_lines)) = lexeme.text.split_once(['\n', '\r']) {
                pen.line += 1;
                if later_lines.contains("/*") {
                    layout.runaway_comments.push(shifted(start, start + 2));
                }
            } else if !lexeme.text.ends_with("*/") {
                let mut characters = lexeme.text.trim_end().char_indices();
                let found =
                    characters.find(|(_, c)| ['\u{85}', '\u{2028}', '\u{2029}'].contains(c));
                let spanned =
                    |(at, c): (usize, char)| (c, shifted(start + at, start + at + c.len_utf8()));
                layout.false_line_ends.extend(found.map(spanned));
            }
        }
        layout
    }
}

/// Follows white space down the page. Lines are numbered only to tell them apart.
#[derive(Default)]
struct Pen {
    line: u32,
    indent: u32,
    is_past_margin: bool,
}

impl Pen {
    fn pass(&mut self, space: char) {
        match space {
            '\n' | '\r' => *self = Pen { line: self.line + 1, ..Pen::default() },
            _ if self.is_past_margin => {}
            '\t' => self.indent += 4 - self.indent % 4,
            _ => self.indent += 1,
        }
    }
}
