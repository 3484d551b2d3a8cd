//! The names and keywords that could stand at the cursor.

use assay_model::{ElementId, Kind, Model, Sighted, quoted};
use assay_report::Span;
use assay_report::editing::{Completion, Completions, Cursor};
use assay_syntax::{Token, TokenKind, reserved};
use rustc_hash::FxHashSet;

use super::describe::typing;
use super::document::{Document, gap};
use super::kind_of;

/// Each library name that is offered has to be parsed, and `ISQ` alone has thousands.
const MOST_NAMES: usize = 100;

/// What the tokens before a word call for.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// After `a.`.
    Feature(ElementId),
    /// After `A::`.
    Member(ElementId),
    Type,
    Unit,
    Namespace,
    /// After `then` or `accept`, where only the model's own names make sense.
    Own,
    /// The start of a member, which may be the result of a calc.
    Start,
    Operand,
    /// After a name, or where a new one is made up.
    Keyword,
}

pub fn complete(model: &Model, cursor: &Cursor) -> Option<Completions> {
    let document = Document::named(model, &cursor.file)?;
    let at = document.lines.offset(cursor.line, cursor.column)?;
    let word = word_ending_at(&document, at)?;
    let scope = document.scope_at(word.start);
    let slot = slot_at(&document, scope, word.start)?;
    let typed = document.written(word).to_lowercase();
    let is_begun = |name: &str| name.to_lowercase().starts_with(&typed);

    // These two packages are offered even without their import, which comes with the name.
    let stock = match slot {
        Slot::Type => Some("ScalarValues"),
        Slot::Unit => Some("SI"),
        _ => None,
    };
    let import = stock.map(|it| document.add_to_package(at, &format!("private import {it}::*;")));
    let stock = stock.and_then(|it| model.library(it));
    let mut names = match slot {
        Slot::Feature(owner) | Slot::Member(owner) => model.names_through(vec![owner]),
        Slot::Keyword => Vec::new(),
        _ => [model.names_around(scope), model.names_through(Vec::from_iter(stock))].concat(),
    };
    let takes_library = !matches!(slot, Slot::Own | Slot::Start);
    names.retain(|it| is_begun(it.name) && (takes_library || !it.in_library));
    names.sort_by_key(|it| (it.in_library, it.name.len(), it.name));
    let mut seen = FxHashSet::default();
    names.retain(|it| seen.insert(it.name));

    let offer = |Sighted { name, .. }| {
        let meant = match slot {
            Slot::Feature(owner) | Slot::Member(owner) => model.public_member(owner, name),
            _ => model.meaning(scope, name),
        };
        let id = meant.or_else(|| model.public_member(stock?, name))?;
        let element = model.element(id);
        let is_being_typed = element.name_place == document.place(word);
        (slot.takes(model, id) && !is_being_typed).then(|| Completion {
            text: quoted(name).into_owned(),
            detail: match slot {
                Slot::Unit if element.kind != Kind::Package => {
                    model.name(id).unwrap_or(name).into()
                }
                _ => kind_of(element) + &typing(model, id),
            },
            is_own: !element.in_library,
            import: import.clone().filter(|_| meant.is_none()),
        })
    };
    let mut options: Vec<_> = names.into_iter().filter_map(offer).take(MOST_NAMES).collect();
    let is_partial = options.len() == MOST_NAMES;
    let keywords = reserved(document.dialect).iter().filter(|it| slot.takes_keyword(it));
    options.extend(keywords.filter(|it| is_begun(it)).map(|&keyword| Completion {
        text: keyword.to_owned(),
        detail: "keyword".to_owned(),
        is_own: false,
        import: None,
    }));
    Some(Completions { from: document.locate(word).column, options, is_partial })
}

/// The part of a word that lies before the cursor. `None` in prose, a string or a number.
fn word_ending_at(document: &Document, at: u32) -> Option<Span> {
    let earlier = &document.tokens[..document.tokens.partition_point(|it| it.span.start < at)];
    match earlier.last().filter(|it| at <= it.span.end) {
        None | Some(Token { kind: TokenKind::Symbol, .. }) => Some(gap(at)),
        Some(&Token { kind: TokenKind::Name | TokenKind::Keyword, span }) => {
            (!document.written(span).starts_with('\'')).then_some(Span { end: at, ..span })
        }
        Some(_) => None,
    }
}

fn slot_at(document: &Document, scope: ElementId, at: u32) -> Option<Slot> {
    let mut before = document.before(at);
    let (Some(last), earlier) = (before.next(), before.next()) else {
        return Some(Slot::Start);
    };
    let is_quantity = earlier.is_some_and(|it| it.kind == TokenKind::Number);
    Some(match document.written(last.span) {
        "." => Slot::Feature(chain_before(document, scope, last.span.start)?),
        "::" => Slot::Member(chain_before(document, scope, last.span.start)?),
        ":" | "~" | "new" | "istype" | "hastype" | "as" => Slot::Type,
        "[" if is_quantity || document.word(earlier) == ")" => Slot::Unit,
        "*" | "/" if is_in_unit(document, at) => Slot::Unit,
        "import" => Slot::Namespace,
        "def" | "package" => return None,
        ";" | "{" | "}" => Slot::Start,
        "then" | "first" | "accept" | "assign" | "send" | "to" | "from" | "via" | "by" | "of"
        | "connect" | "bind" | "perform" | "exhibit" | "satisfy" | "verify" | "require"
        | "assume" | "assert" | "entry" | "do" | "exit" | "transition" | ":>>" | "redefines" => {
            Slot::Own
        }
        "if" | "else" | "while" | "until" | "after" | "at" | "when" | "and" | "or" | "xor"
        | "not" | "implies" | "default" | "specializes" | "subsets" | "references" => Slot::Operand,
        ")" | "]" => Slot::Keyword,
        _ => match last.kind {
            TokenKind::Comment => Slot::Start,
            TokenKind::Symbol => Slot::Operand,
            _ => Slot::Keyword,
        },
    })
}

/// The element that the names, dots and `::` before a byte lead to.
fn chain_before(document: &Document, scope: ElementId, end: u32) -> Option<ElementId> {
    let links =
        document.before(end).enumerate().take_while(|(position, token)| match position % 2 {
            0 => token.kind == TokenKind::Name,
            _ => matches!(document.written(token.span), "." | "::"),
        });
    let chain = Span { start: links.last()?.1.span.start, end };
    document.model.expression(Some(scope), document.written(chain)).ok()?.target()
}

fn is_in_unit(document: &Document, at: u32) -> bool {
    let is_edge = |it: &Token| matches!(document.written(it.span), "[" | "]" | ";" | "{" | "}");
    document.word(document.before(at).find(is_edge)) == "["
}

impl Slot {
    fn takes(self, model: &Model, id: ElementId) -> bool {
        let element = model.element(id);
        let is_package = element.kind == Kind::Package;
        match self {
            Slot::Feature(_) => !is_package && !element.is_definition,
            Slot::Type => is_package || element.is_definition,
            Slot::Unit => model.is_unit(id) || is_package && !element.in_library,
            Slot::Namespace => is_package || element.is_definition && !element.in_library,
            Slot::Own | Slot::Start => !is_package,
            Slot::Member(_) | Slot::Operand | Slot::Keyword => true,
        }
    }

    fn takes_keyword(self, keyword: &str) -> bool {
        match self {
            Slot::Start | Slot::Keyword | Slot::Own => true,
            Slot::Operand => matches!(keyword, "true" | "false" | "null" | "not" | "if" | "all"),
            _ => false,
        }
    }
}
