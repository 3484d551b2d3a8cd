//! Tells from its first tokens what kind of member comes next.

use super::{Body, Parse, Parser};
use crate::{Declaration, Dialect, Expr, Member, TokenKind, Visibility};

/// What a member turned out to be.
pub(super) enum Item {
    /// The declaration that was filled in.
    Declaration,
    Other(Box<Member>),
    Result(Box<Expr>),
    Nothing,
}

impl Parser<'_> {
    pub(super) fn item(&mut self, body: Body, declaration: &mut Declaration) -> Parse<Item> {
        if self.at_non_standard(&["trace", "refine", "derive"]) {
            return self.traceability(declaration).map(|()| Item::Declaration);
        }
        if self.at_non_standard(&["initial", "done"]) {
            return self.named_node(declaration).map(|()| Item::Declaration);
        }
        self.mend_keyword();
        let visibility = self.visibility();
        declaration.visibility = visibility.unwrap_or_default();
        declaration.keyword_span = self.current().span;
        match self.word() {
            "import" | "expose" | "alias" | "filter" | "doc" | "comment" | "locale" | "rep"
            | "language" => {
                let member = self.namespace_member(body, visibility, declaration)?;
                return Ok(Item::Other(member));
            }
            ";" if visibility.is_none() => {
                let span = self.bump();
                self.lenient(span, "this `;` ends nothing", "delete it");
                return Ok(Item::Nothing);
            }
            "if" if self.dialect == Dialect::SysMl && body != Body::State => {
                return self.if_member(body, declaration);
            }
            _ if body.has_result() && self.at_result() => {
                let result = self.expression()?;
                return self.result(result);
            }
            _ if self.dialect == Dialect::KerMl => self.kerml_member(body, declaration)?,
            _ => self.sysml_member(body, declaration)?,
        }
        Ok(Item::Declaration)
    }

    fn visibility(&mut self) -> Option<Visibility> {
        let visibility = match self.word() {
            "public" => Visibility::Public,
            "protected" => Visibility::Protected,
            "private" => Visibility::Private,
            _ => return None,
        };
        self.bump();
        self.mend_keyword();
        Some(visibility)
    }

    fn sysml_member(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        match self.word() {
            "transition" => self.transition(declaration),
            "accept" | "if" if body == Body::State => self.transition(declaration),
            "entry" | "do" | "exit" => self.state_action(declaration),
            "then" | "else" => self.target_succession(body, declaration),
            "[" if self.ahead(self.past_brackets(0)).word() == "then" => {
                self.multiplicity()?;
                self.target_succession(body, declaration)
            }
            "subject" | "actor" | "stakeholder" | "objective" | "assume" | "require" | "frame"
            | "verify" | "render" => self.member_with_role(declaration),
            "variant" => self.variant(body, declaration),
            "return" => self.return_parameter(body, declaration),
            _ => self.prefixed(body, declaration),
        }
    }

    /// Whether an expression comes next, and not a declaration.
    pub(super) fn at_result(&self) -> bool {
        match self.current().kind {
            TokenKind::Number | TokenKind::String => true,
            TokenKind::Name => !self.declares_at(self.past_brackets(1)),
            _ => match self.word() {
                "not" => self.ahead(1).word() != "satisfy",
                "@" => {
                    let after = self.ahead(self.past_reference(1));
                    !matches!(after.text, ";" | "{" | ":" | "about" | "typed" | "defined")
                        && self.ahead(1).word() != "<"
                }
                "(" | "{" | "+" | "-" | "~" | "*" | "$" | "if" | "all" | "null" | "true"
                | "false" | "istype" | "hastype" | "as" => true,
                _ => false,
            },
        }
    }

    /// Whether the token `distance` ahead can follow the name in a declaration.
    pub(super) fn declares_at(&self, distance: usize) -> bool {
        self.specializes_at(distance)
            || matches!(
                self.ahead(distance).word(),
                ";" | "{" | "=" | ":=" | "default" | "ordered" | "nonunique"
            )
    }

    /// What must follow the expression that closes a body.
    pub(super) fn result(&mut self, result: Expr) -> Parse<Item> {
        if self.at(";") && self.ahead(1).word() == "}" {
            let span = self.bump();
            self.lenient(span, "the result of a body has no `;` after it", "delete it");
        }
        if self.at("}") || self.current().is_end() || self.lacks_closing_brace() {
            return Ok(Item::Result(Box::new(result)));
        }
        if self.at(";") {
            let message = "an expression can only be the last thing in a body";
            let help = "join conditions with `and`, and set a value with `assign x := 1;`";
            return Err(self.error(result.span, message, help));
        }
        let is_lone_name = self.position == self.member_start + 1 && self.is_next_member();
        Err(self.expected(if is_lone_name { "`;`" } else { "an operator or `}`" }))
    }

    /// Whether the body ends here, in a text that is reported to lack a `}`.
    fn lacks_closing_brace(&self) -> bool {
        self.braces.are_unbalanced && self.braces.surplus == 0 && self.is_next_member()
    }
}
