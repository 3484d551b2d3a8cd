//! Packages, imports, aliases, annotations, dependencies and metadata.

use super::{Body, Parse, Parser};
use crate::layout::Lexeme;
use crate::literal::comment_body;
use crate::{
    Alias, Annotation, AnnotationKind, Declaration, Expr, ExprKind, Form, Import, Kind, Member,
    Relation, Relationship, TokenKind, Visibility,
};

impl Parser<'_> {
    /// A member that is no declaration. `scratch` takes its names and its body.
    pub(super) fn namespace_member(
        &mut self,
        body: Body,
        visibility: Option<Visibility>,
        scratch: &mut Declaration,
    ) -> Parse<Box<Member>> {
        Ok(Box::new(match self.word() {
            "import" | "expose" => Member::Import(self.import(body, visibility, scratch)?),
            "alias" => Member::Alias(self.alias(scratch)?),
            "filter" => {
                self.only_in(body, &[Body::Package, Body::View], "a package or a view")?;
                self.bump();
                let condition = self.expression()?;
                if !self.eat(";") {
                    return Err(self.unfinished(Body::Definition));
                }
                Member::Filter(condition)
            }
            _ => Member::Annotation(self.annotation(scratch)?),
        }))
    }

    fn import(
        &mut self,
        body: Body,
        visibility: Option<Visibility>,
        scratch: &mut Declaration,
    ) -> Parse<Import> {
        let is_expose = self.at("expose");
        if is_expose {
            self.only_in(body, &[Body::View], "a view")?;
        }
        let keyword = self.bump();
        if visibility.is_none() && !is_expose {
            let help = "write `private import`, or `public import` to pass the names on";
            self.lenient(keyword, "an import should say its visibility", help);
        }
        let is_all = self.eat("all") || is_expose;
        let target = self.qualified_name()?;
        let is_wildcard = self.import_suffix("*");
        let is_recursive = self.import_suffix("**");
        if self.at(".") {
            let help = "write `import A::b;` or `import A::*;`".to_owned();
            return Err(self.expected_with("`::` or `;`", Some(help)));
        }
        let mut filters = Vec::new();
        while self.eat("[") {
            filters.push(self.nested(1, Self::expression)?);
            self.expect("]")?;
        }
        self.end(scratch)?;
        let unstated = if is_expose { Visibility::Protected } else { Visibility::Private };
        Ok(Import {
            visibility: visibility.unwrap_or(unstated),
            target,
            is_wildcard,
            is_recursive,
            is_all,
            is_expose,
            filters,
            span: self.since(scratch.span),
        })
    }

    fn import_suffix(&mut self, stars: &str) -> bool {
        self.ahead(1).word() == stars && self.eat("::") && self.eat(stars)
    }

    fn alias(&mut self, scratch: &mut Declaration) -> Parse<Alias> {
        self.bump();
        self.identification(scratch)?;
        self.expect("for")?;
        let target = self.qualified_name()?;
        self.end(scratch)?;
        Ok(Alias {
            visibility: scratch.visibility,
            name: scratch.name.take(),
            short_name: scratch.short_name.take(),
            target,
            span: self.since(scratch.span),
        })
    }

    /// Each part before the comment is optional, and what follows the comment is the next member.
    fn annotation(&mut self, scratch: &mut Declaration) -> Parse<Annotation> {
        let keyword = self.word();
        if matches!(keyword, "doc" | "comment" | "rep") {
            self.bump();
            if !self.at_comment() {
                self.identification(scratch)?;
            }
        }
        let kind = match keyword {
            "doc" => AnnotationKind::Doc,
            "rep" | "language" => {
                self.expect("language")?;
                let language = self.string()?;
                AnnotationKind::Representation { language }
            }
            _ if !self.at_comment() && self.eat("about") => {
                AnnotationKind::Comment { about: self.list(Self::qualified_name)? }
            }
            _ => AnnotationKind::Comment { about: Vec::new() },
        };
        if !self.at_comment() && self.eat("locale") {
            self.string()?;
        }
        let Some(comment) = self.take_comment() else {
            let help = (self.current().kind == TokenKind::String)
                .then(|| "the text goes between `/*` and `*/`, not between quotes".to_owned());
            return Err(self.expected_with("a `/* */` comment", help));
        };
        Ok(Annotation {
            kind,
            name: scratch.name.take(),
            short_name: scratch.short_name.take(),
            text: comment_body(comment.text),
            span: scratch.span.to(comment.span),
        })
    }

    pub(super) fn bare_comment(comment: Lexeme) -> Member {
        Member::Annotation(Annotation {
            kind: AnnotationKind::Comment { about: Vec::new() },
            name: None,
            short_name: None,
            text: comment_body(comment.text),
            span: comment.span,
        })
    }

    pub(super) fn package(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.kind = Kind::Package;
        if self.eat("standard") || self.at("library") {
            self.expect("library")?;
            declaration.modifiers.is_library = true;
            self.metadata_prefixes(declaration)?;
        }
        if !self.eat("namespace") {
            self.expect("package")?;
        }
        self.identification(declaration)?;
        self.end(declaration)
    }

    pub(super) fn dependency(&mut self, declaration: &mut Declaration) -> Parse {
        self.keyword(Kind::Other, declaration);
        if self.at("<") || self.at("from") || self.ahead(1).word() == "from" {
            self.identification(declaration)?;
            self.expect("from")?;
        }
        let sources = self.list(Self::reference)?;
        self.expect("to")?;
        declaration.form = Form::Relationship {
            kind: Relationship::Dependency,
            sources,
            targets: self.list(Self::reference)?,
        };
        self.end(declaration)
    }

    /// What follows `@` or `metadata`.
    pub(super) fn metadata_usage(&mut self, declaration: &mut Declaration) -> Parse {
        let is_typing = |lexeme: &Lexeme| matches!(lexeme.text, ":" | "typed" | "defined");
        if self.at("<") || self.at(":") || is_typing(self.ahead(1)) {
            self.identification(declaration)?;
            if !is_typing(self.current()) {
                return Err(self.expected("`:`"));
            }
            if !self.eat(":") {
                self.bump();
                self.expect("by")?;
            }
        }
        declaration.types.push(self.reference()?);
        for annotated in self.after("about", |p| p.list(Self::reference))?.unwrap_or_default() {
            declaration.relations.push((Relation::About, annotated));
        }
        self.end(declaration)
    }

    /// In the body of a metadata usage, a leading name is that of the feature redefined.
    pub(super) fn metadata_feature(&mut self, declaration: &mut Declaration) -> Parse {
        if self.at_reference() {
            declaration.redefines.push(self.reference()?);
        }
        self.specializations(declaration)?;
        self.value(declaration)?;
        self.end_with(Body::Metadata, declaration)
    }

    pub(super) fn metadata_prefixes(&mut self, declaration: &mut Declaration) -> Parse {
        while self.eat("#") {
            let name = self.qualified_name()?;
            declaration.prefixes.push(Expr { span: name.span, kind: ExprKind::Name(name) });
        }
        Ok(())
    }
}
