//! Names, literals, and what binds tighter than any operator: chains, calls, indices and units.

use super::{Body, Parse, Parser};
use crate::{
    Argument, Declaration, Expr, ExprKind, Kind, MAX_DIGITS, MAX_EXPONENT, Name, QualifiedName,
    Role, TokenKind, literal,
};

impl Parser<'_> {
    pub(super) fn name(&mut self) -> Parse<Name> {
        if !self.at_name() {
            return Err(self.expected_name("a name"));
        }
        let text = match self.current().text {
            quoted if quoted.starts_with('\'') => self.unquoted(),
            plain => plain.to_owned(),
        };
        let span = self.bump();
        Ok(Name { text, span })
    }

    pub(super) fn string(&mut self) -> Parse<String> {
        if self.current().kind != TokenKind::String {
            return Err(self.expected("a string"));
        }
        let text = self.unquoted();
        self.bump();
        Ok(text)
    }

    fn unquoted(&mut self) -> String {
        let (text, has_lone_backslash) = literal::unquote(self.current().text);
        if has_lone_backslash {
            let message = "a backslash here escapes nothing, and is kept";
            self.lenient(self.current().span, message, "write `\\\\` for a backslash");
        }
        text
    }

    pub(crate) fn qualified_name(&mut self) -> Parse<QualifiedName> {
        let start = self.current().span;
        let is_global = self.eat("$");
        if is_global {
            self.expect("::")?;
        }
        let mut segments = vec![self.name()?];
        while !matches!(self.ahead(1).word(), "*" | "**") && self.eat("::") {
            segments.push(self.name()?);
        }
        Ok(QualifiedName { is_global, segments, span: self.since(start) })
    }

    /// A name, or a chain of names such as `a.b`.
    pub(super) fn reference(&mut self) -> Parse<Expr> {
        let name = self.qualified_name()?;
        let start = name.span;
        let mut chain = self.spanning(start, ExprKind::Name(name));
        let mut level = self.depth;
        while self.eat(".") {
            level += 1;
            self.reach(level)?;
            let member = self.qualified_name()?;
            chain = self.spanning(start, ExprKind::Member(Box::new(chain), member));
        }
        Ok(chain)
    }

    pub(super) fn primary(&mut self) -> Parse<Expr> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let start = self.current().span;
        let kind = self.base()?;
        let mut primary = self.spanning(start, kind);
        while self.at_suffix(&primary) {
            self.reach(self.deepest + 1)?;
            let kind = self.suffix(Box::new(primary))?;
            primary = self.spanning(start, kind);
        }
        self.deepest = self.deepest.max(outer);
        Ok(primary)
    }

    fn base(&mut self) -> Parse<ExprKind> {
        let token = *self.current();
        let literal = match (token.kind, token.word()) {
            (TokenKind::Name, _) if token.text == "new" && self.past_reference(1) > 1 => {
                self.bump();
                let constructed = self.below(1, Self::reference)?;
                return Ok(ExprKind::New(Box::new(constructed), self.arguments()?));
            }
            (TokenKind::Name, _) | (_, "$") => return self.qualified_name().map(ExprKind::Name),
            (TokenKind::String, _) => return self.string().map(ExprKind::String),
            (_, "{") => return self.expression_body().map(|body| body.kind),
            (_, "(") if self.ahead(1).word() != ")" => {
                return self.enclosed("(", ")").map(|inner| inner.kind);
            }
            (_, "(") => {
                self.bump();
                ExprKind::Null
            }
            (TokenKind::Number, _) => literal::number(token.text).ok_or_else(|| {
                let message = format!(
                    "a number can have at most {MAX_DIGITS} digits, and an exponent between \
                     -{MAX_EXPONENT} and {MAX_EXPONENT}"
                );
                self.past_limit(message, "choose a unit or a scale that brings it within these")
            })?,
            (_, "true") => ExprKind::Boolean(true),
            (_, "false") => ExprKind::Boolean(false),
            (_, "null") => ExprKind::Null,
            (_, "*") if !self.operand_follows() => ExprKind::Infinity,
            _ => return Err(self.expected_name("a value")),
        };
        self.bump();
        Ok(literal)
    }

    /// In `a + * b` the star is a slip, and not infinity.
    fn operand_follows(&self) -> bool {
        let next = self.ahead(1);
        !next.starts_line && matches!(next.kind, TokenKind::Name | TokenKind::Number)
    }

    fn at_suffix(&self, operand: &Expr) -> bool {
        match self.word() {
            "." | ".?" | "->" | "[" => true,
            "#" => self.ahead(1).word() == "(",
            "(" => matches!(operand.kind, ExprKind::Name(_) | ExprKind::Member(..)),
            _ => false,
        }
    }

    fn suffix(&mut self, operand: Box<Expr>) -> Parse<ExprKind> {
        let word = self.word();
        if !matches!(word, "[" | "(") {
            self.bump();
        }
        Ok(match word {
            "[" => ExprKind::Quantity(operand, self.enclosed("[", "]")?),
            "#" => ExprKind::Index(operand, self.enclosed("(", ")")?),
            "(" => ExprKind::Call(operand, self.arguments()?),
            "->" => self.arrow(operand)?,
            ".?" => ExprKind::Select(operand, self.expression_body()?),
            _ if self.at("{") => ExprKind::Collect(operand, self.expression_body()?),
            _ => match operand.kind {
                ExprKind::Name(name) if self.eat("metadata") => ExprKind::Metadata(name),
                _ => ExprKind::Member(operand, self.qualified_name()?),
            },
        })
    }

    fn arrow(&mut self, operand: Box<Expr>) -> Parse<ExprKind> {
        let function = Box::new(self.below(1, Self::reference)?);
        let value = match self.word() {
            "(" => return Ok(ExprKind::Arrow(operand, function, self.arguments()?)),
            "{" => *self.expression_body()?,
            _ if self.at_reference() => {
                let name = self.qualified_name()?;
                self.spanning(name.span, ExprKind::Name(name))
            }
            _ => return Err(self.expected("`(` or `{`")),
        };
        let parameter = None;
        Ok(ExprKind::Arrow(operand, function, vec![Argument { parameter, value }]))
    }

    /// One expression, or a sequence of them, between brackets.
    fn enclosed(&mut self, open: &str, close: &str) -> Parse<Box<Expr>> {
        self.nested(1, |parser| {
            parser.expect(open)?;
            let first = parser.expression()?;
            let mut rest = Vec::new();
            while parser.eat(",") && !parser.at(close) {
                rest.push(parser.expression()?);
            }
            let inner = if rest.is_empty() {
                first
            } else {
                let start = first.span;
                rest.insert(0, first);
                parser.spanning(start, ExprKind::Sequence(rest))
            };
            parser.expect(close)?;
            Ok(Box::new(inner))
        })
    }

    fn arguments(&mut self) -> Parse<Vec<Argument>> {
        self.nested(1, |parser| {
            parser.expect("(")?;
            let arguments =
                if parser.at(")") { Vec::new() } else { parser.list(Self::argument)? };
            let is_named = |argument: &Argument| argument.parameter.is_some();
            if let Some(odd) = arguments.iter().find(|a| is_named(a) != is_named(&arguments[0])) {
                let message = "arguments are either all named or all in order";
                return Err(parser.error(
                    odd.value.span,
                    message,
                    "write `f(1, 2)` or `f(a = 1, b = 2)`",
                ));
            }
            parser.expect(")")?;
            Ok(arguments)
        })
    }

    fn argument(&mut self) -> Parse<Argument> {
        let mut parameter = None;
        if self.ahead(self.past_reference(0)).word() == "=" {
            parameter = Some(self.qualified_name()?);
            self.expect("=")?;
        }
        let value = self.expression()?;
        Ok(Argument { parameter, value })
    }

    fn expression_body(&mut self) -> Parse<Box<Expr>> {
        let start = self.current().span;
        let mut body = Declaration::starting_at(start);
        (body.kind, body.role) = (Kind::Calc, Role::Body);
        self.braced(Body::Calculation, &mut body)?;
        body.span = self.since(start);
        self.is_suspect |= body.is_damaged;
        Ok(Box::new(self.spanning(start, ExprKind::Body(body))))
    }
}
