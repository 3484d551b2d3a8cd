//! Says what is wrong, at the place where a person would look.

use assay_report::{Place, Problem, Severity, Span};

use super::{Body, Parser, Stop};
use crate::keywords::{nearest, slips, starts_member};
use crate::layout::Lexeme;
use crate::{TokenKind, stray};

/// A text with more errors than this is not a model, and each costs memory.
const MAX_REPORTED: usize = 1000;

impl Parser<'_> {
    pub(super) fn place(&self, span: Span) -> Place {
        Place { file: self.file, span }
    }

    pub(super) fn report(&mut self, problem: Problem) -> Stop {
        let is_error = problem.severity == Severity::Error;
        let alike = if is_error { self.errors } else { self.problems.len() - self.errors };
        if !self.is_suspect && alike < MAX_REPORTED {
            self.errors += usize::from(is_error);
            self.problems.push(problem);
        }
        Stop::Broken
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>, help: &str) -> Stop {
        self.report(Problem::error("syntax", message, self.place(span)).with_help(help))
    }

    pub(super) fn lenient(&mut self, span: Span, message: impl Into<String>, help: &str) {
        let place = self.place(span);
        self.report(Problem::lenient("non-standard-syntax", message, place).with_help(help));
    }

    pub(super) fn past_limit(&mut self, message: String, help: &str) -> Stop {
        let place = self.place(self.current().span);
        self.report(Problem::error("syntax-limit", message, place).with_help(help))
    }

    /// Reports that `what` should come next.
    pub(super) fn expected(&mut self, what: &str) -> Stop {
        self.expected_with(what, self.hint())
    }

    pub(super) fn expected_word(&mut self, word: &str) -> Stop {
        let is_misspelt = self.at_name() && slips(self.current().text, word).is_some();
        let help = match (word, self.word()) {
            _ if is_misspelt && word.len() > 1 => Some(format!("did you mean `{word}`?")),
            (":=", "=") => Some("an assignment is written `assign x := 1;`".into()),
            ("?", _) | ("else", ":") => Some(CONDITIONAL.into()),
            ("then", "accept" | "if") => Some(
                "the parts of a transition go in the order `accept`, `if`, `do`, `then`".into(),
            ),
            _ => self.hint(),
        };
        self.expected_with(&format!("`{word}`"), help)
    }

    /// Reports that a name or a value should come next, where a keyword may have been meant as one.
    pub(super) fn expected_name(&mut self, what: &str) -> Stop {
        let (found, next) = (*self.current(), self.ahead(1));
        let stands_alone = next.is_end()
            || next.kind == TokenKind::Symbol
            || matches!(next.word(), "then" | "to" | "and" | "or" | "accept" | "if");
        if found.kind == TokenKind::Keyword && stands_alone && !self.is_next_member() {
            return self.reserved(found);
        }
        self.expected(what)
    }

    pub(super) fn expected_with(&mut self, what: &str, help: Option<String>) -> Stop {
        let (previous, found) = (*self.previous(), *self.current());
        if found.kind == TokenKind::Invalid && !found.is_end() {
            self.is_end_explained |= found.text.starts_with("/*");
            return self.report(stray::explain(found.text, self.place(found.span)));
        }
        if self.named_by_previous_keyword() {
            return self.reserved(previous);
        }
        let (span, message) = if self.position == self.member_start {
            (found.span, format!("expected {what}, but found {}", shown(&found)))
        } else if found.is_end() || self.is_next_member() {
            (previous.span, format!("expected {what} after {}", shown(&previous)))
        } else {
            let (previous, shown) = (shown(&previous), shown(&found));
            (found.span, format!("expected {what} after {previous}, but found {shown}"))
        };
        self.report(Problem { help, ..Problem::error("syntax", message, self.place(span)) })
    }

    /// Reports that a declaration has neither its `;` nor its body.
    pub(super) fn unfinished(&mut self, body: Body) -> Stop {
        let (previous, found) = (*self.previous(), *self.current());
        let declares =
            matches!(self.ahead(1).word(), ";" | ":" | "[" | "=" | ":=" | "{" | ":>" | ":>>");
        let is_nameless = previous.kind == TokenKind::Keyword;
        if found.kind == TokenKind::Keyword && !found.starts_line && is_nameless && declares {
            return self.reserved(found);
        }
        let is_spelt_def = found.is_name() && !found.starts_line && previous.is_name();
        if is_spelt_def && slips(previous.text, "def").is_some() {
            return self.misspelt(previous, "def");
        }
        if self.lacks_opening_brace() {
            self.expected_with("`{`", None);
        } else if self.is_next_member() || self.at("}") {
            self.expected_with("`;`", None);
        } else {
            self.expected("`;`");
        }
        Stop::Unfinished(body)
    }

    pub(super) fn misspelt(&mut self, found: Lexeme, keyword: &str) -> Stop {
        let message = format!("{} is not a keyword", shown(&found));
        self.error(found.span, message, &format!("did you mean `{keyword}`?"))
    }

    fn reserved(&mut self, keyword: Lexeme) -> Stop {
        let word = keyword.text;
        let message = format!("`{word}` is a reserved word, and a name is needed here");
        let problem = Problem::error("reserved-word", message, self.place(keyword.span));
        self.report(problem.with_help(format!("to use it as a name, put it in quotes: '{word}'")))
    }

    /// In `action send : T` the keyword is read as one, and only the `:` is out of place.
    fn named_by_previous_keyword(&self) -> bool {
        self.position >= self.member_start + 2
            && matches!(self.word(), ":" | ";")
            && self.previous().kind == TokenKind::Keyword
            && matches!(
                self.lexemes[self.position - 2].word(),
                "action" | "attribute" | "part" | "item" | "port" | "state" | "in" | "out"
            )
    }

    /// Whether the next token starts a line that looks like the next member, or the end of the body.
    pub(super) fn is_next_member(&self) -> bool {
        let (first, next) = (&self.lexemes[self.member_start], self.current());
        self.position > self.member_start
            && next.starts_line
            && next.indent <= first.indent
            && (next.is_name() || next.word() == "}" || starts_member(next.word()))
    }

    /// A `}` is left over, and what follows is indented as a body is.
    pub(super) fn lacks_opening_brace(&self) -> bool {
        let (first, next) = (&self.lexemes[self.member_start], self.current());
        self.braces.surplus > 0 && next.starts_line && next.indent > first.indent
    }

    /// What the writer probably meant by the next token.
    fn hint(&self) -> Option<String> {
        let (previous, found) = (self.previous(), self.current());
        let hint = match found.word() {
            "=" => "to compare two values, write `==`",
            "=>" => "write `>=` to compare, or `implies`",
            "?" => CONDITIONAL,
            _ if !found.is_name() || self.is_next_member() => return None,
            _ if previous.kind == TokenKind::Number && found.text.len() < 4 => {
                return Some(format!(
                    "a unit goes in brackets: `{} [{}]`",
                    previous.text, found.text
                ));
            }
            _ => {
                let keyword = nearest(found.text, self.dialect, |keyword| keyword.len() > 2);
                match keyword {
                    Some(keyword) => return Some(format!("did you mean `{keyword}`?")),
                    None if previous.is_name() => {
                        "a type follows a `:`, and a name with a space in it needs single quotes"
                    }
                    None => return None,
                }
            }
        };
        Some(hint.into())
    }
}

const CONDITIONAL: &str = "a conditional value is written `if c ? a else b`";

/// A token as a message quotes it.
fn shown(lexeme: &Lexeme) -> String {
    const LONGEST: usize = 40;
    match lexeme.text.char_indices().nth(LONGEST) {
        _ if lexeme.is_end() => "the end of the text".into(),
        _ if lexeme.kind == TokenKind::String => "a string".into(),
        Some((cut, _)) => format!("`{}…`", &lexeme.text[..cut]),
        None => format!("`{}`", lexeme.text),
    }
}
