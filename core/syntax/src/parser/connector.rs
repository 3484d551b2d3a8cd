//! Connections, interfaces, allocations, bindings, flows and messages.

use super::{Parse, Parser};
use crate::{Declaration, End, Form, Kind, Role};

impl Parser<'_> {
    /// `connect`, `allocate`, `bind`, `binding` or `message`.
    pub(super) fn connector(&mut self, declaration: &mut Declaration) -> Parse {
        let word = self.word();
        let kind = match word {
            "connect" => Kind::Connection,
            "allocate" => Kind::Allocation,
            "message" => Kind::Message,
            _ => Kind::Binding,
        };
        self.keyword(kind, declaration);
        if word == "binding" {
            self.feature_declaration(declaration)?;
            self.expect("bind")?;
        }
        declaration.form = Form::Connect(match kind {
            Kind::Message => return self.flow(false, declaration),
            Kind::Binding => self.two_ends("=")?,
            _ => self.ends()?,
        });
        self.end(declaration)
    }

    /// What follows `connection`, `interface` or `allocation`.
    pub(super) fn connection(&mut self, declaration: &mut Declaration) -> Parse {
        let is_bare =
            declaration.kind == Kind::Interface && (self.at("(") || self.at_end_before("to"));
        if !is_bare {
            self.feature_declaration(declaration)?;
            self.value(declaration)?;
        }
        let verb = if declaration.kind == Kind::Allocation { "allocate" } else { "connect" };
        if is_bare || self.eat(verb) {
            declaration.form = Form::Connect(self.ends()?);
        }
        self.end(declaration)
    }

    /// `a to b` or `(a, b, c)`.
    pub(super) fn ends(&mut self) -> Parse<Vec<End>> {
        if !self.eat("(") {
            return self.two_ends("to");
        }
        let mut ends = vec![self.connector_end()?];
        self.expect(",")?;
        ends.extend(self.list(Self::connector_end)?);
        self.expect(")")?;
        Ok(ends)
    }

    pub(super) fn two_ends(&mut self, link: &str) -> Parse<Vec<End>> {
        let source = self.connector_end()?;
        self.expect(link)?;
        Ok(vec![source, self.connector_end()?])
    }

    pub(super) fn connector_end(&mut self) -> Parse<End> {
        let mut multiplicity = self.optional_multiplicity()?;
        let mut name = None;
        if self.names_end_at(0) {
            name = Some(self.name()?);
            self.bump();
        }
        let target = self.reference()?;
        if multiplicity.is_none() && self.at("[") && !self.current().starts_line {
            let start = self.current().span;
            multiplicity = Some(self.multiplicity()?);
            let message = "the multiplicity of an end goes before it";
            self.lenient(self.since(start), message, "write `[1] a`");
        }
        Ok(End { multiplicity, name, target })
    }

    fn names_end_at(&self, distance: usize) -> bool {
        self.ahead(distance).is_name()
            && matches!(self.ahead(distance + 1).word(), "::>" | "references")
    }

    /// Whether an end and then `link` come next, where a declaration might have.
    pub(super) fn at_end_before(&self, link: &str) -> bool {
        let mut start = self.past_brackets(0);
        if self.names_end_at(start) {
            start += 2;
        }
        let past = self.past_reference(start);
        past > start && self.ahead(past).word() == link
    }

    /// What follows `flow` or `message`.
    pub(super) fn flow(&mut self, is_succession: bool, declaration: &mut Declaration) -> Parse {
        self.eat("all");
        let is_bare = self.at_end_before("to") || self.past_reference(0) > 1;
        let (mut payload, mut from, mut to) = (None, None, None);
        if !is_bare {
            self.feature_declaration(declaration)?;
            self.value(declaration)?;
            payload = self.after("of", Self::payload)?;
        }
        if is_bare || self.eat("from") {
            from = Some(self.reference()?);
            self.expect("to")?;
            to = Some(self.reference()?);
        }
        declaration.form = Form::Flow { payload, from, to, is_succession };
        self.end(declaration)
    }

    /// What a flow carries or an `accept` receives: a type alone, or a declaration.
    pub(super) fn payload(&mut self) -> Parse<Box<Declaration>> {
        let mut payload = Declaration::starting_at(self.current().span);
        payload.role = Role::Payload;
        let after_name = self.past_brackets(usize::from(self.at_name()));
        let is_declared = self.at("<")
            || self.specializes_at(after_name)
            || matches!(
                self.ahead(after_name).word(),
                "=" | "ordered" | "nonunique" | "at" | "after" | "when"
            );
        if is_declared {
            self.feature_declaration(&mut payload)?;
            self.value(&mut payload)?;
        } else {
            payload.multiplicity = self.optional_multiplicity()?;
            payload.types.push(self.reference()?);
            if payload.multiplicity.is_none() {
                payload.multiplicity = self.optional_multiplicity()?;
            }
        }
        payload.span = self.since(payload.span);
        Ok(payload)
    }
}
