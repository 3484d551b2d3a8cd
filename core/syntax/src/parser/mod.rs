//! Recursive descent over the tokens. It looks ahead and never goes back, so time is linear.

mod action;
mod body;
mod connector;
mod expression;
mod fault;
mod feature;
mod kerml;
mod member;
mod namespace;
mod placement;
mod prefix;
mod primary;
mod recovery;
mod requirement;
mod state;
mod usage;

use assay_report::{FileId, Problem, Severity, Span};

use crate::braces::Braces;
use crate::layout::{Layout, Lexeme};
use crate::{Declaration, Dialect, File, MAX_DEPTH, MAX_NESTING, MAX_TEXT_BYTES, Parsed, stray};
use placement::Body;

/// The levels of `MAX_DEPTH` that a declaration within another takes.
const DECLARATION_LEVELS: u32 = 4;

/// Why a member could not be read to its end. The problem has been reported.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// All is there but the `;`, or the `{` of this body.
    Unfinished(Body),
    Broken,
}

pub(crate) type Parse<T = ()> = Result<T, Stop>;

pub(crate) struct Parser<'a> {
    file: FileId,
    dialect: Dialect,
    lexemes: Vec<Lexeme<'a>>,
    position: usize,
    /// Those not yet passed, with the next one last.
    comments: Vec<Lexeme<'a>>,
    braces: Braces,
    problems: Vec<Problem>,
    errors: usize,
    /// Reading has gone on past an error in this member, so that a further one may be its fault.
    is_suspect: bool,
    /// An error has said why bodies are still open at the end of the text.
    is_end_explained: bool,
    /// Where the member being read starts.
    member_start: usize,
    nesting: u32,
    /// The level of the tree at which the next node goes.
    depth: u32,
    /// The level of the deepest node under the operand being read.
    deepest: u32,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, offset: u32, file: FileId, dialect: Dialect) -> Self {
        let is_too_long = text.len() > MAX_TEXT_BYTES;
        let mut layout = Layout::of(if is_too_long { "" } else { text }, offset, dialect);
        layout.comments.reverse();
        let mut parser = Parser {
            file,
            dialect,
            braces: Braces::of(&layout.lexemes),
            lexemes: layout.lexemes,
            position: 0,
            comments: layout.comments,
            problems: Vec::new(),
            errors: 0,
            is_suspect: false,
            is_end_explained: false,
            member_start: 0,
            nesting: 0,
            depth: 0,
            deepest: 0,
        };
        for (space, span) in layout.odd_spaces {
            parser.report(stray::odd_space(space, parser.place(span)));
        }
        for opener in layout.runaway_comments {
            parser.report(stray::runaway_comment(parser.place(opener)));
        }
        for (separator, span) in layout.false_line_ends {
            parser.report(stray::false_line_end(separator, parser.place(span)));
        }
        if is_too_long {
            let message = format!("this text is longer than {} MiB", MAX_TEXT_BYTES >> 20);
            parser.past_limit(message, "split it into several files");
            parser.is_suspect = true;
        }
        parser
    }

    pub fn file(mut self) -> Parsed<File> {
        let mut root = Declaration::starting_at(self.current().span);
        root.is_damaged = self.errors > 0;
        self.top_level(&mut root);
        self.finish(File { members: root.members, is_damaged: root.is_damaged })
    }

    /// Reads a text that holds one thing and nothing else.
    pub fn whole<T>(mut self, read: fn(&mut Self) -> Parse<T>) -> Parsed<Option<T>> {
        let tree = read(&mut self).ok();
        if tree.is_some() && !self.current().is_end() {
            self.expected("nothing more");
        }
        let tree = tree.filter(|_| self.errors == 0);
        self.finish(tree)
    }

    fn finish<T>(mut self, tree: T) -> Parsed<T> {
        self.problems
            .sort_by_key(|problem| (problem.place.span.start, problem.severity != Severity::Error));
        Parsed { tree, problems: self.problems }
    }

    fn ahead(&self, distance: usize) -> &Lexeme<'a> {
        &self.lexemes[(self.position + distance).min(self.lexemes.len() - 1)]
    }

    fn current(&self) -> &Lexeme<'a> {
        &self.lexemes[self.position]
    }

    fn previous(&self) -> &Lexeme<'a> {
        &self.lexemes[self.position.saturating_sub(1)]
    }

    /// The keyword or symbol that comes next, or else nothing.
    fn word(&self) -> &'a str {
        self.current().word()
    }

    fn at(&self, word: &str) -> bool {
        self.word() == word
    }

    fn at_name(&self) -> bool {
        self.current().is_name()
    }

    fn at_reference(&self) -> bool {
        self.at_name() || self.at("$")
    }

    /// From the start of `first` to the end of the last token read.
    fn since(&self, first: Span) -> Span {
        Span { start: first.start, end: self.previous().span.end.max(first.start) }
    }

    /// The comment that stands before the next token, if one does.
    fn take_comment(&mut self) -> Option<Lexeme<'a>> {
        if self.at_comment() { self.comments.pop() } else { None }
    }

    fn at_comment(&self) -> bool {
        let next = self.current().span.start;
        self.comments.last().is_some_and(|comment| comment.span.start < next)
    }

    fn bump(&mut self) -> Span {
        while let Some(comment) = self.take_comment() {
            self.lenient(
                comment.span,
                "a `/* */` comment is a member of its own, and cannot stand inside another",
                "write a note, `//* like this */`",
            );
        }
        self.skip()
    }

    /// Passes a token, and the comments before it, without a word.
    fn skip(&mut self) -> Span {
        while self.take_comment().is_some() {}
        let span = self.current().span;
        self.position = (self.position + 1).min(self.lexemes.len() - 1);
        span
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.at(word);
        if is_there {
            self.bump();
        }
        is_there
    }

    fn expect(&mut self, word: &str) -> Parse {
        if self.eat(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    /// Reads what follows `word`, if `word` is there.
    fn after<T>(&mut self, word: &str, read: fn(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        if self.eat(word) { read(self).map(Some) } else { Ok(None) }
    }

    /// One or more, between commas.
    fn list<T>(&mut self, read: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Reads something that goes `levels` further down the tree.
    fn below<T>(&mut self, levels: u32, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.reach(self.depth + levels)?;
        self.depth += levels;
        let result = read(self);
        self.depth -= levels;
        result
    }

    /// Reads something that stands between brackets or braces.
    fn nested<T>(&mut self, levels: u32, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("brackets and braces nest more than {MAX_NESTING} deep here");
            return Err(self.past_limit(message, "give an inner part a declaration of its own"));
        }
        self.nesting += 1;
        let result = self.below(levels, read);
        self.nesting -= 1;
        result
    }

    /// Records that the tree has a node at `level`.
    fn reach(&mut self, level: u32) -> Parse {
        if level > MAX_DEPTH {
            let message = format!("this chain is too long: it goes past {MAX_DEPTH} levels");
            return Err(self.past_limit(message, "split it, and give each part a name"));
        }
        self.deepest = self.deepest.max(level);
        Ok(())
    }
}
