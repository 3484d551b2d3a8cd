//! SysML v2 and KerML text to a typed tree.
//!
//! Parsing never fails: it gives a tree and the problems found. Whatever an error cost the tree
//! is marked with `is_damaged`, so that nothing runs with a piece missing.

mod braces;
mod expr;
mod keywords;
mod kinds;
mod layout;
mod lexer;
mod literal;
mod parser;
mod stray;
mod tree;

use assay_report::{FileId, Problem};

pub use expr::*;
pub use keywords::{is_reserved, reserved};
pub use kinds::*;
pub use lexer::{Token, TokenKind, tokens};
pub use tree::*;

use parser::Parser;

/// The longest text that is read, in bytes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// How many brackets and braces may be open at once.
pub const MAX_NESTING: u32 = 64;
/// How deep a tree may be. An operator is one level. A body or an `else if` statement is four,
/// because it takes more of the stack of whoever walks the tree.
pub const MAX_DEPTH: u32 = 500;
/// The most digits in a number.
pub const MAX_DIGITS: usize = 1000;
/// The largest exponent that a number may be written with, of either sign.
pub const MAX_EXPONENT: u32 = 5000;

#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub tree: T,
    /// In the order of the text.
    pub problems: Vec<Problem>,
}

pub fn parse_file(text: &str, file: FileId, dialect: Dialect) -> Parsed<File> {
    Parser::new(text, 0, file, dialect).file()
}

/// Parses the member of a package that `text` holds, where `text` lies `offset` bytes into its file.
pub fn parse_member(
    text: &str,
    offset: u32,
    file: FileId,
    dialect: Dialect,
) -> Parsed<Option<Member>> {
    let Parsed { tree, problems } = Parser::new(text, offset, file, dialect).file();
    Parsed { tree: tree.members.into_iter().next(), problems }
}

/// Parses a text that is one SysML expression. There is no tree if there is an error.
pub fn parse_expression(text: &str, file: FileId) -> Parsed<Option<Expr>> {
    Parser::new(text, 0, file, Dialect::SysMl).whole(Parser::expression)
}

/// Parses a text that is one qualified name. There is no tree if there is an error.
pub fn parse_name(text: &str, file: FileId) -> Parsed<Option<QualifiedName>> {
    Parser::new(text, 0, file, Dialect::SysMl).whole(Parser::qualified_name)
}
