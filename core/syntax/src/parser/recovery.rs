//! Finds where the next member starts after an error, and marks what the error may have cost.

use super::prefix::{follows_prefix, is_prefix};
use super::{Body, DECLARATION_LEVELS, Parser, Stop};
use crate::keywords::{nearest, starts_member};
use crate::{Declaration, Kind, MAX_DEPTH, MAX_NESTING, Member, Role, TokenKind};

impl Parser<'_> {
    /// Passes the rest of a broken member, and keeps what is known of it in `owner`.
    pub(super) fn recover(
        &mut self,
        stop: Stop,
        body: Body,
        mut broken: Box<Declaration>,
        owner: &mut Declaration,
    ) {
        let first = self.lexemes[self.member_start];
        // A missing word lets a member run on into the next line, and take what stands there.
        let mut may_hold_another = self.previous().line > first.line;
        match stop {
            Stop::Unfinished(inner) if self.lacks_opening_brace() && self.has_room() => {
                self.braces.surplus -= 1;
                self.body_after_opener(inner, &mut broken, None);
            }
            Stop::Unfinished(_) if self.at_certain_member() => {}
            _ => may_hold_another |= self.skip_member(&mut broken),
        }
        may_hold_another |= body.has_result() && self.previous().word() != ";" && self.at("}");

        let has_keyword = broken.kind != Kind::Reference
            || broken.role != Role::Member
            || broken.direction.is_some();
        // In `part def P; { }` and `part def P; Q, R;` the `;` cut a declaration in two.
        if let Some(Member::Declaration(before)) = owner.members.last_mut() {
            let is_bare = before.is_definition && before.members.is_empty();
            before.is_damaged |= first.word() == "{" || (is_bare && !has_keyword);
        }
        // Nothing refers to a statement, so only its owner can tell that it is needed.
        let is_statement =
            broken.name.is_none() || matches!(broken.kind, Kind::Transition | Kind::Succession);
        owner.is_damaged |= may_hold_another || is_statement || !has_keyword;
        if has_keyword || !broken.types.is_empty() {
            broken.is_damaged = true;
            broken.span = self.since(first.span);
            owner.members.push(Member::Declaration(broken));
        }
    }

    /// At a word that starts a member, and that seldom stands in the middle of one.
    fn at_certain_member(&self) -> bool {
        let is_ambiguous =
            matches!(self.word(), "if" | "else" | "for" | "do" | "first" | "#" | ":>" | ":>>");
        starts_member(self.word()) && (self.current().starts_line || !is_ambiguous)
    }

    /// Returns whether what was skipped may have held another member.
    fn skip_member(&mut self, broken: &mut Declaration) -> bool {
        let mut may_hold_another = false;
        loop {
            let next = *self.current();
            let continues = self.previous().word() == "}" && self.at("else");
            if next.is_end() || self.at("}") || (self.is_next_member() && !continues) {
                return may_hold_another;
            }
            if self.at("{") {
                self.salvage_body(broken);
                if self.at_certain_member() && !self.at("else") {
                    return may_hold_another;
                }
                continue;
            }
            // An unclosed quote or comment takes the text after it.
            let swallows = next.kind == TokenKind::Invalid && next.text.contains([';', '\n']);
            may_hold_another |= next.starts_line || starts_member(next.word()) || swallows;
            self.skip();
            if next.word() == ";" {
                return may_hold_another;
            }
        }
    }

    /// Reads the body of a broken declaration, so that the names in it are still found.
    fn salvage_body(&mut self, broken: &mut Declaration) {
        if self.has_room() {
            let opener = self.position;
            self.skip();
            let inner = match Body::of(broken) {
                inner @ (Body::State | Body::Enumeration | Body::Metadata) => inner,
                _ => Body::Any,
            };
            return self.body_after_opener(inner, broken, Some(opener));
        }
        let mut open = 0_usize;
        while !self.current().is_end() {
            match self.word() {
                "{" => open += 1,
                "}" => open -= 1,
                _ => {}
            }
            self.skip();
            if open == 0 {
                return;
            }
        }
    }

    fn has_room(&self) -> bool {
        self.nesting < MAX_NESTING && self.depth + DECLARATION_LEVELS <= MAX_DEPTH
    }

    /// Reports a name that can only be a misspelt keyword, and reads on as if it were that keyword.
    pub(super) fn mend_keyword(&mut self) {
        let (found, next) = (*self.current(), self.ahead(1));
        let cannot_follow_name = match next.kind {
            TokenKind::Name | TokenKind::Number => true,
            TokenKind::Keyword => {
                let is_link = next.text == "then" || self.specializes_at(1);
                next.text == "def" || (starts_member(next.text) && !is_link)
            }
            _ => false,
        };
        if !found.is_name() || found.text == "new" || next.starts_line || !cannot_follow_name {
            return;
        }
        // So that `in factor Real` is taken for a missing colon, and not for an actor.
        let has_prefix = self.position > self.member_start && is_prefix(self.previous().word());
        let fits = |keyword: &str| {
            if has_prefix { follows_prefix(keyword) } else { starts_member(keyword) }
        };
        if let Some(keyword) = nearest(found.text, self.dialect, fits) {
            self.misspelt(found, keyword);
            self.is_suspect = true;
            self.lexemes[self.position].kind = TokenKind::Keyword;
            self.lexemes[self.position].text = keyword;
        }
    }
}
