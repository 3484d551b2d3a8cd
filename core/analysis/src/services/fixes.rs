//! The edits that do what a diagnostic's help says.
//!
//! Where the help quotes a name or a line, that is the text of the fix, so the two cannot disagree.
//! A spelling whose standard form takes a decision, such as `verify … by`, has no fix.

use std::collections::BTreeMap;

use assay_model::{Kind, Model, Role};
use assay_report::editing::{Edit, Fix};
use assay_report::{Diagnostic, Severity, Span};
use assay_syntax::TokenKind;

use super::document::{Document, gap};

pub fn fixes(model: &Model, diagnostics: &[Diagnostic]) -> Vec<Option<Fix>> {
    let mut documents = BTreeMap::new();
    let mut fixes = Vec::new();
    for diagnostic in diagnostics {
        fixes.push(diagnostic.location.as_ref().and_then(|location| {
            let document = documents.entry(&location.file);
            let document = document.or_insert_with(|| Document::named(model, &location.file));
            let document = document.as_ref()?;
            let fix = Fault { document, diagnostic, span: document.span_of(location)? }.fix()?;
            let is_lenient = diagnostic.severity == Severity::Warning;
            Some(Fix { is_safe: fix.is_safe && is_lenient, ..fix })
        }));
    }
    fixes
}

struct Fault<'a> {
    document: &'a Document<'a>,
    diagnostic: &'a Diagnostic,
    span: Span,
}

fn fix(title: String, edit: Edit) -> Option<Fix> {
    Some(Fix { title, edits: vec![edit], is_safe: true })
}

impl Fault<'_> {
    fn fix(&self) -> Option<Fix> {
        let Fault { document, diagnostic, span } = *self;
        let (written, message) = (document.written(span), diagnostic.message.as_str());
        // This error is shown on the token before the fault.
        if message.starts_with("expected") && !message.contains("but found") {
            let edit = document.edit(gap(span.end), ";");
            return fix("Add `;`".to_owned(), edit).filter(|_| message.starts_with("expected `;`"));
        }
        if let Some(line) = self.advised("add `private ").map(|it| format!("private {it}")) {
            return fix(format!("Add `{line}`"), document.add_to_package(span.start, &line));
        }
        if let Some(line) = self.advised("declare it: `") {
            return fix(format!("Add `{line}`"), document.add_to_package(span.start, line));
        }
        if let Some(name) = self.advised("did you mean `") {
            return Some(Fix { is_safe: false, ..self.rewrite(span, name)? });
        }
        if diagnostic.help.as_deref() == Some("delete it") {
            return fix("Delete it".to_owned(), document.edit(span, ""));
        }
        match diagnostic.code.as_str() {
            "unknown-name" => self.rewrite(span, self.advised("write `")?),
            "reserved-word" => self.rewrite(span, &format!("'{written}'")),
            "implied-redefinition" => self.everywhere(|it| it.redefinition()),
            "missing-new" => self.rewrite(span, &format!("new {written}")),
            "send-definition" => self.rewrite(span, &format!("new {written}()")),
            "non-standard-syntax" => self.standard_syntax(),
            "nonstandard-unit" => self.everywhere(|it| it.declared_unit()),
            "not-a-type" => self.subsetting(),
            "time-without-unit" => self.in_seconds(),
            "no-entry-succession" => self.entry(),
            "implied-source" => self.explicit_source(),
            "stray-character" => self.plain_spaces(),
            _ => None,
        }
    }

    /// What the help quotes, if it starts with these words and that opening backtick.
    fn advised(&self, opening: &str) -> Option<&str> {
        let rest = self.diagnostic.help.as_ref()?.strip_prefix(opening)?;
        Some(rest.split_once('`')?.0)
    }

    fn rewrite(&self, span: Span, text: &str) -> Option<Fix> {
        fix(format!("Write `{}`", text.trim()), self.document.edit(span, text))
    }

    /// For a warning that is listed only where a name first has it.
    fn everywhere(&self, mend: fn(&Fault) -> Option<Fix>) -> Option<Fix> {
        let file = self.document.place(self.span).file;
        let spans = self.document.model.places_with(file, &self.diagnostic.message);
        let fixes = spans.into_iter().filter_map(|span| mend(&Fault { span, ..*self }));
        Some(Fix { edits: fixes.flat_map(|it| it.edits).collect(), ..mend(self)? })
    }

    fn redefinition(&self) -> Option<Fix> {
        self.rewrite(self.span, &format!(":>> {}", self.document.written(self.span)))
    }

    fn next_word(&self) -> &str {
        self.document.word(self.document.after(self.span.end).next())
    }

    fn standard_syntax(&self) -> Option<Fix> {
        let Fault { document, span, .. } = *self;
        match document.written(span) {
            "import" => self.rewrite(span, "private import"),
            "specializes" => self.rewrite(span, ":>"),
            "succession" => self.rewrite(span, "succession first"),
            word @ ("entry" | "do" | "exit") if self.next_word() == "{" => {
                self.rewrite(span, &format!("{word} action"))
            }
            "->" => {
                let (before, after) = document.text.split_at(span.start as usize);
                let pad = |is_spaced| if is_spaced { "" } else { " " };
                let left = pad(before.ends_with(char::is_whitespace));
                let right = pad(after["->".len()..].starts_with(char::is_whitespace));
                self.rewrite(span, &format!("{left}then{right}"))
            }
            comment if comment.starts_with("/*") => {
                fix("Make it a note".to_owned(), document.edit(gap(span.start), "/"))
            }
            prefix => {
                let earlier = document.before(span.start).next()?.span;
                let swapped = format!("{prefix} {}", document.written(earlier));
                self.rewrite(earlier.to(span), self.advised("write `").filter(|it| *it == swapped)?)
            }
        }
    }

    fn declared_unit(&self) -> Option<Fix> {
        let mut before = self.document.before(self.span.start);
        let span = match self.document.word(before.next()) {
            "::" => before.next()?.span.to(self.span),
            _ => self.span,
        };
        self.rewrite(span, self.advised("write `").filter(|it| it.starts_with("Assay::"))?)
    }

    fn subsetting(&self) -> Option<Fix> {
        let colon = self.document.before(self.span.start).next()?.span;
        let is_only_type = self.document.written(colon) == ":" && self.next_word() != ",";
        self.rewrite(colon.to(self.span), self.advised("write `").filter(|_| is_only_type)?)
    }

    fn in_seconds(&self) -> Option<Fix> {
        let Fault { document, span, .. } = *self;
        let model = document.model;
        let second = model.meaning(document.scope_at(span.start), "s");
        let unit = if second.is_some() && second == model.library("SI::s") { "s" } else { "SI::s" };
        let (amount, first) = (document.written(span), document.after(span.start).next()?);
        match first.span == span {
            true => self.rewrite(span, &format!("{amount} [{unit}]")),
            false => self.rewrite(span, &format!("({amount}) [{unit}]")),
        }
    }

    /// A state that has an entry action needs the `then` after that, which is left to the user.
    fn entry(&self) -> Option<Fix> {
        let (model, line) = (self.document.model, self.advised("write `")?);
        let state = self.document.scope_at(self.span.start);
        let mut members = model.members(state).iter().map(|&it| model.element(it));
        let has_entry = members.clone().any(|it| it.role == Role::Entry);
        let has_states = members.any(|it| it.kind == Kind::State);
        let edit = self.document.prepend(state, line).filter(|_| has_states && !has_entry)?;
        fix(format!("Add `{line}`"), edit)
    }

    fn explicit_source(&self) -> Option<Fix> {
        let Fault { document, span, .. } = *self;
        let is_named = document.after(span.end).next()?.kind == TokenKind::Name;
        let source =
            self.advised("write `").or(self.advised("begin it with `").filter(|_| is_named));
        let source = source.filter(|_| document.written(span) == "then")?;
        self.rewrite(span, &format!("{source} then"))
    }

    /// Mends the whole file, as only the first odd space is reported. Strings and prose keep theirs.
    fn plain_spaces(&self) -> Option<Fix> {
        let document = self.document;
        let is_odd = |it: char| !it.is_ascii() && (it.is_whitespace() || it == '\u{feff}');
        if !document.written(self.span).starts_with(is_odd) {
            return None;
        }
        let is_in_token = |at| {
            let next = document.tokens.partition_point(|it| it.span.end <= at);
            document.tokens.get(next).is_some_and(|it| it.span.start <= at)
        };
        let spans = (document.text.match_indices(is_odd))
            .map(|(at, odd)| Span { start: at as u32, end: (at + odd.len()) as u32 })
            .filter(|it| it.start >= self.span.start && !is_in_token(it.start));
        let edits = spans.map(|span| document.edit(span, " ")).collect();
        Some(Fix { title: "Use ordinary spaces".to_owned(), edits, is_safe: true })
    }
}
