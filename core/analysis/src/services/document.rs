//! One of the user's files as tokens, and the edits that add to its bodies.

use assay_model::{Dialect, ElementId, Kind, Model};
use assay_report::editing::Edit;
use assay_report::{FileId, Lines, Location, Place, Span};
use assay_syntax::{Token, TokenKind, tokens};

const INDENT: &str = "    ";

pub struct Document<'a> {
    pub model: &'a Model,
    pub text: &'a str,
    pub dialect: Dialect,
    pub lines: Lines<'a>,
    pub tokens: Vec<Token>,
    file: FileId,
}

pub fn gap(at: u32) -> Span {
    Span { start: at, end: at }
}

impl<'a> Document<'a> {
    pub fn named(model: &'a Model, name: &str) -> Option<Self> {
        let position = model.sources().iter().position(|source| source.name == name)?;
        Document::of(model, FileId(position as u32))
    }

    /// `None` for a file of the library.
    pub fn of(model: &'a Model, file: FileId) -> Option<Self> {
        let source = model.sources().get(file.0 as usize)?;
        let (text, dialect) = (source.text.as_str(), Dialect::of_file(&source.name));
        let (lines, tokens) = (Lines::new(text), tokens(text, dialect));
        Some(Document { model, text, dialect, lines, tokens, file })
    }

    pub fn place(&self, span: Span) -> Place {
        Place { file: self.file, span }
    }

    pub fn locate(&self, span: Span) -> Location {
        self.lines.locate(self.model.file_name(self.file), span)
    }

    pub fn span_of(&self, location: &Location) -> Option<Span> {
        let start = self.lines.offset(location.line, location.column)?;
        let end = self.lines.offset(location.end_line, location.end_column)?;
        (start <= end).then_some(Span { start, end })
    }

    pub fn written(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// The tokens that end at or before a byte, nearest first, without notes.
    pub fn before(&self, at: u32) -> impl Iterator<Item = Token> {
        let earlier = &self.tokens[..self.tokens.partition_point(|it| it.span.end <= at)];
        earlier.iter().rev().copied().filter(|it| it.kind != TokenKind::Note)
    }

    /// The tokens that start at or after a byte, without notes.
    pub fn after(&self, at: u32) -> impl Iterator<Item = Token> {
        let later = &self.tokens[self.tokens.partition_point(|it| it.span.start < at)..];
        later.iter().copied().filter(|it| it.kind != TokenKind::Note)
    }

    /// The text of a token, which is empty if there is none.
    pub fn word(&self, token: Option<Token>) -> &'a str {
        token.map_or("", |it| self.written(it.span))
    }

    pub fn scope_at(&self, at: u32) -> ElementId {
        self.model.innermost(self.place(gap(at)))
    }

    pub fn edit(&self, span: Span, text: impl Into<String>) -> Edit {
        Edit { location: self.locate(span), text: text.into() }
    }

    /// Adds a line to the outermost package around a byte, or else to the top of the file.
    pub fn add_to_package(&self, at: u32, line: &str) -> Edit {
        let element = |id| self.model.element(id);
        let around = std::iter::successors(Some(self.scope_at(at)), |&it| element(it).owner);
        let package = around.last().filter(|&it| element(it).kind == Kind::Package);
        package.and_then(|it| self.prepend(it, line)).unwrap_or_else(|| {
            let start = self.lines.offset(1, 1).unwrap_or_default();
            self.edit(gap(start), format!("{line}\n"))
        })
    }

    /// Adds a line near the top of a body: after its `doc` and its imports.
    pub fn prepend(&self, owner: ElementId, line: &str) -> Option<Edit> {
        let mut end = self.opening_brace(owner)?.end;
        loop {
            let mut next = self.after(end);
            let words = [next.next(), next.next()];
            let last = match words.map(|it| self.word(it)) {
                ["import", _] | [_, "import"] => {
                    self.after(end).find(|it| self.written(it.span) == ";")
                }
                ["doc", _] => words[1],
                _ => break,
            };
            end = last?.span.end;
        }
        let indent = self.member_indent(owner);
        let rest = self.text[end as usize..].split(['\n', '\r']).next()?;
        let ends_line = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        Some(match ends_line && !rest.contains("//*") {
            true => self.edit(gap(end + rest.len() as u32), format!("\n{indent}{line}")),
            false => self.edit(gap(end), format!(" {line}")),
        })
    }

    /// Adds lines to the end of a body, though before its result. It makes a body if there is none.
    pub fn append(&self, owner: ElementId, text: &str) -> Option<Edit> {
        let whole = self.model.element(owner).place.span;
        let (outer, inner) = (self.indent_at(whole.start), self.member_indent(owner));
        let lines: String = text.lines().map(|line| format!("\n{inner}{line}")).collect();
        let last = self.before(whole.end).next()?;
        let (next, indent) = match (self.written(last.span), &self.model.details(owner).result) {
            (";", _) => return Some(self.edit(last.span, format!(" {{{lines}\n{outer}}}"))),
            ("}", Some(result)) => (result.place.span.start, inner.as_str()),
            ("}", None) => (last.span.start, outer),
            _ => return None,
        };
        let start = self.text[..next as usize].trim_end().len() as u32;
        Some(self.edit(Span { start, end: next }, format!("{lines}\n{indent}")))
    }

    /// Sought from the start, since the closing one is often still to be typed.
    fn opening_brace(&self, owner: ElementId) -> Option<Span> {
        let whole = self.model.element(owner).place.span;
        let spans = self.after(whole.start).map(|token| token.span);
        spans.take_while(|it| it.end <= whole.end).find(|&it| self.written(it) == "{")
    }

    /// That of its first member if this starts a line, so that a file keeps its own habit.
    fn member_indent(&self, owner: ElementId) -> String {
        let outer = self.indent_at(self.model.element(owner).place.span.start);
        let first = self.opening_brace(owner).and_then(|brace| self.after(brace.end).next());
        match first.map(|it| self.indent_at(it.span.start)) {
            Some(inner) if inner.len() > outer.len() => inner.to_owned(),
            _ => format!("{outer}{INDENT}"),
        }
    }

    fn indent_at(&self, at: u32) -> &'a str {
        let line = self.lines.line(self.locate(gap(at)).line).unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
