//! Bodies: the members between two braces, or at the top level of a file.

use assay_report::Problem;

use super::member::Item;
use super::{Body, DECLARATION_LEVELS, Parse, Parser};
use crate::{Declaration, Endpoint, Expr, Form, Kind, Member};

impl Parser<'_> {
    pub(super) fn top_level(&mut self, root: &mut Declaration) {
        self.members(Body::Package, root, None);
        while self.at("}") {
            // After another error, a brace left over is most likely that error's doing.
            if self.errors == 0 {
                let help = "delete it, or look above for a `}` too many or a missing `{`";
                self.error(self.current().span, "this `}` closes nothing", help);
            }
            root.is_damaged = true;
            self.skip();
            self.members(Body::Package, root, None);
        }
    }

    /// `;`, or the body that a declaration of this kind has.
    pub(super) fn end(&mut self, declaration: &mut Declaration) -> Parse {
        self.end_with(Body::of(declaration), declaration)
    }

    pub(super) fn end_with(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        if self.at("{") {
            self.braced(body, declaration)
        } else if self.eat(";") {
            // With a `}` left over, this `;` may stand where a `{` was meant.
            let shares_line = self.braces.surplus > 0 && !self.current().starts_line;
            declaration.is_damaged |= self.lacks_opening_brace() || shares_line;
            Ok(())
        } else {
            Err(self.unfinished(body))
        }
    }

    pub(super) fn braced(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        if !self.at("{") {
            return Err(self.expected("`{`"));
        }
        // Checked before the brace is passed, so that recovery skips the body whole.
        self.nested(DECLARATION_LEVELS, |_| Ok(()))?;
        let opener = self.position;
        self.bump();
        self.body_after_opener(body, declaration, Some(opener));
        Ok(())
    }

    /// The members and the `}` of a body. `opener` is the position of its `{`, if that was written.
    pub(super) fn body_after_opener(
        &mut self,
        body: Body,
        declaration: &mut Declaration,
        opener: Option<usize>,
    ) {
        let outer = (self.member_start, std::mem::take(&mut self.is_suspect));
        let (head, first) = (self.lexemes[self.member_start], *self.current());
        let is_unclosed = opener.is_some_and(|opener| self.braces.is_unclosed(opener));
        self.nesting += 1;
        self.depth += DECLARATION_LEVELS;
        self.members(body, declaration, is_unclosed.then_some(head.indent));
        self.nesting -= 1;
        self.depth -= DECLARATION_LEVELS;

        let closer = *self.current();
        if is_unclosed || closer.is_end() {
            declaration.is_damaged = true;
            self.report_unclosed(opener);
        } else {
            self.bump();
            // With a brace missing somewhere, only the layout can vouch that this one is ours.
            let is_one_line =
                closer.line == head.line && head.starts_line && self.current().starts_line;
            let is_aligned =
                closer.starts_line && closer.indent == head.indent && first.indent > head.indent;
            declaration.is_damaged |= self.braces.are_unbalanced && !is_one_line && !is_aligned;
        }
        (self.member_start, self.is_suspect) = outer;
    }

    fn report_unclosed(&mut self, opener: Option<usize>) {
        let is_explained = self.current().is_end() && self.is_end_explained;
        self.is_end_explained |= self.current().is_end();
        if let Some(opener) = opener.filter(|_| !is_explained) {
            let place = self.place(self.lexemes[opener].span);
            let problem = Problem::error("unclosed", "this `{` is never closed", place);
            self.report(problem.with_help("add a `}` after its last member"));
        }
    }

    /// Reads up to a `}`, or in a body that lacks one, up to a line no deeper than `margin`.
    fn members(&mut self, body: Body, owner: &mut Declaration, margin: Option<u32>) {
        loop {
            while let Some(comment) = self.take_comment() {
                owner.members.push(Self::bare_comment(comment));
            }
            let next = self.current();
            let is_outside = next.starts_line && margin.is_some_and(|margin| next.indent <= margin);
            if next.is_end() || self.at("}") || is_outside {
                // Most bodies have one member, and a long model has very many bodies.
                return owner.members.shrink_to_fit();
            }
            self.member(body, owner);
            if awaits_target(owner.members.last()) {
                self.target_member(body, owner);
            }
        }
    }

    fn member(&mut self, body: Body, owner: &mut Declaration) {
        self.member_start = self.position;
        let first = self.current().span;
        let mut declaration = Declaration::starting_at(first);
        let deepest = self.deepest;
        let item = self.item(body, &mut declaration);
        self.deepest = self.deepest.max(deepest);
        let was_suspect = std::mem::take(&mut self.is_suspect);
        declaration.is_damaged |= was_suspect;
        owner.is_damaged |= was_suspect;
        match item {
            Ok(Item::Declaration) => {
                declaration.span = self.since(first);
                let is_misplaced = !was_suspect && !self.check_placement(body, &declaration);
                declaration.is_damaged |= is_misplaced;
                // Where a body lacks its `}`, a member may have gone to the wrong side of it.
                let is_open = self.braces.are_unbalanced && declaration.is_damaged;
                owner.is_damaged |= is_misplaced || is_open;
                owner.members.push(Member::Declaration(declaration));
            }
            Ok(Item::Other(member)) => {
                owner.is_damaged |= declaration.is_damaged;
                owner.members.push(*member);
            }
            Ok(Item::Result(result)) => self.keep_result(*result, owner),
            Ok(Item::Nothing) => {}
            Err(stop) => self.recover(stop, body, declaration, owner),
        }
    }

    fn keep_result(&mut self, result: Expr, owner: &mut Declaration) {
        if owner.result.is_some() {
            owner.is_damaged = true;
            let help = "join the two with an operator such as `and`, or give each its own body";
            self.error(result.span, "a body has only one result expression", help);
        } else {
            owner.result = Some(result);
        }
    }

    /// The member after a `then` that names no target.
    fn target_member(&mut self, body: Body, owner: &mut Declaration) {
        let (count, errors, span) = (owner.members.len(), self.errors, self.current().span);
        self.member(body, owner);
        if owner.members.get(count).is_some_and(can_follow_then) {
            return;
        }
        owner.is_damaged = true;
        if self.errors == errors {
            let help = "follow it with a name, or declare an action, a state or another occurrence";
            self.error(span, "`then` must lead to something that happens", help);
        }
        owner.members.remove(count - 1);
    }
}

fn awaits_target(member: Option<&Member>) -> bool {
    let Some(Member::Declaration(declaration)) = member else {
        return false;
    };
    match &declaration.form {
        Form::Succession { target, .. } => matches!(target, Endpoint::Implied),
        Form::Transition(transition) => matches!(transition.target, Endpoint::Implied),
        _ => false,
    }
}

fn can_follow_then(member: &Member) -> bool {
    use Kind::*;
    matches!(member, Member::Declaration(next) if !next.is_definition && !matches!(
        next.kind,
        Package | Attribute | Enumeration | Binding | Succession | Transition | Metadata | Other
    ))
}
