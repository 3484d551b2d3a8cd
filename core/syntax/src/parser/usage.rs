//! SysML's definitions and usages, from their prefixes on.

use assay_report::Problem;

use super::{Body, Parse, Parser};
use crate::keywords::slips;
use crate::{Declaration, Kind, Role};

impl Parser<'_> {
    pub(super) fn prefixed(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        self.prefixes(declaration)?;
        if let Some(kind) = kind_of(self.word()) {
            return self.with_kind(kind, body, declaration);
        }
        match self.word() {
            "package" | "library" | "standard" => self.package(declaration),
            "dependency" => self.dependency(declaration),
            "@" => {
                self.keyword(Kind::Metadata, declaration);
                self.metadata_usage(declaration)
            }
            "def" if declaration.modifiers.is_individual => {
                declaration.kind = Kind::Occurrence;
                self.definition(declaration)
            }
            "def" if !declaration.prefixes.is_empty() => {
                declaration.kind = Kind::Other;
                self.definition(declaration)
            }
            "connect" | "allocate" | "bind" | "binding" | "message" => self.connector(declaration),
            "succession" | "first" => self.succession(body, declaration),
            "perform" | "exhibit" | "include" | "event" => self.performance(declaration),
            "assert" | "satisfy" | "not" => self.assertion(declaration),
            _ if self.at_node() => self.node(declaration),
            _ => self.without_keyword(body, declaration),
        }
    }

    fn with_kind(&mut self, kind: Kind, body: Body, declaration: &mut Declaration) -> Parse {
        self.keyword(kind, declaration);
        if kind == Kind::UseCase {
            self.expect("case")?;
        }
        if self.at("def") {
            return self.definition(declaration);
        }
        match kind {
            Kind::Connection | Kind::Interface | Kind::Allocation => self.connection(declaration),
            Kind::Flow => self.flow(false, declaration),
            Kind::Metadata => self.metadata_usage(declaration),
            Kind::Action => self.action(declaration),
            Kind::State => {
                self.feature_declaration(declaration)?;
                self.value(declaration)?;
                self.state_end(declaration)
            }
            Kind::Enumeration if body == Body::Enumeration => {
                declaration.role = Role::Variant;
                self.feature(declaration)
            }
            _ => self.feature(declaration),
        }
    }

    /// From `def` on.
    fn definition(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.is_definition = true;
        self.bump();
        self.check_definition_prefixes(declaration)?;
        self.identification(declaration)?;
        if self.eat(":>") || self.eat("specializes") {
            declaration.specializes = self.list(Self::reference)?;
        } else if self.specializes_at(0) || self.current().text == "extends" {
            let help = "a definition specializes another with `:>`".to_owned();
            return Err(self.expected_with("`:>`, `{` or `;`", Some(help)));
        }
        if declaration.kind == Kind::State {
            self.state_end(declaration)
        } else {
            self.end(declaration)
        }
    }

    fn without_keyword(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        let has_prefix = self.position > self.member_start;
        let is_literal = body == Body::Enumeration;
        let starts = self.at_name()
            || self.specializes_at(0)
            || matches!(self.word(), "<" | "[")
            || (is_literal && matches!(self.word(), "=" | ":=" | "default"));
        if !has_prefix && !starts {
            return Err(self.expected_name("a declaration"));
        }
        if body == Body::Metadata {
            return self.metadata_feature(declaration);
        }
        if is_literal {
            (declaration.kind, declaration.role) = (Kind::Enumeration, Role::Variant);
        } else if declaration.modifiers.is_individual || declaration.modifiers.is_portion {
            declaration.kind = Kind::Occurrence;
        }
        self.feature_declaration(declaration)?;
        let at_keyword = kind_of(self.word()).is_some() || matches!(self.word(), "ref" | "#");
        if declaration.role == Role::End && declaration.members.is_empty() && at_keyword {
            self.set_cross_feature_aside(declaration);
            return self.prefixed(body, declaration);
        }
        self.value(declaration)?;
        self.refuse_foreign_habit(body, declaration)?;
        if body == Body::State && self.position == self.member_start + 1 {
            self.doubt_lone_name();
        }
        self.end(declaration)
    }

    /// `entyr;` is standard text that declares a feature, and leaves its machine with no start.
    fn doubt_lone_name(&mut self) {
        let name = *self.previous();
        if slips(name.text, "entry").is_some() {
            let message = format!("this declares a feature named `{}`", name.text);
            let problem = Problem::warning("doubtful-name", message, self.place(name.span));
            self.report(problem.with_help("did you mean `entry`?"));
        }
    }

    /// Names the slips of someone who is used to other languages.
    fn refuse_foreign_habit(&mut self, body: Body, usage: &Declaration) -> Parse {
        let is_plain = usage.role == Role::Member && usage.direction.is_none();
        let is_equation = is_plain && usage.types.is_empty() && usage.value.is_some();
        let help = match self.word() {
            "," if body == Body::Enumeration => "end each value of an enumeration with `;`",
            "}" if body.has_result() && is_equation => "to compare two values, write `==`",
            _ => return Ok(()),
        };
        Err(self.expected_with("`;`", Some(help.to_owned())))
    }

    /// `perform`, `exhibit`, `include` or `event`.
    fn performance(&mut self, declaration: &mut Declaration) -> Parse {
        let (kind, keyword) = match self.word() {
            "perform" => (Kind::Action, "action"),
            "exhibit" => (Kind::State, "state"),
            "include" => (Kind::UseCase, "use"),
            _ => (Kind::Occurrence, "occurrence"),
        };
        self.keyword(kind, declaration);
        declaration.modifiers.is_event = kind == Kind::Occurrence;
        declaration.modifiers.is_performed = kind != Kind::Occurrence;
        self.reference_or(keyword, declaration)?;
        if kind == Kind::State { self.state_end(declaration) } else { self.end(declaration) }
    }

    pub(super) fn variant(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        declaration.role = Role::Variant;
        self.bump();
        self.mend_keyword();
        if !self.at_reference() {
            return self.prefixed(body, declaration);
        }
        declaration.references = Some(self.reference()?);
        self.specializations(declaration)?;
        self.end(declaration)
    }

    pub(super) fn return_parameter(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        declaration.role = Role::Return;
        let keyword = self.bump();
        self.mend_keyword();
        if self.at_result() && !self.at("{") && !self.ahead(self.past_brackets(1)).starts_line {
            let message = "`return` declares the result, and takes no expression";
            let help = "write `return : Real = a + b;`, or end the body with the expression alone";
            return Err(self.error(keyword, message, help));
        }
        self.prefixed(body, declaration)?;
        declaration.keyword_span = keyword;
        Ok(())
    }
}

/// The keywords that declare a definition with `def` after them, and a usage without.
pub(super) fn kind_of(word: &str) -> Option<Kind> {
    Some(match word {
        "attribute" => Kind::Attribute,
        "enum" => Kind::Enumeration,
        "occurrence" => Kind::Occurrence,
        "item" => Kind::Item,
        "part" => Kind::Part,
        "port" => Kind::Port,
        "connection" => Kind::Connection,
        "interface" => Kind::Interface,
        "allocation" => Kind::Allocation,
        "flow" => Kind::Flow,
        "action" => Kind::Action,
        "state" => Kind::State,
        "calc" => Kind::Calc,
        "constraint" => Kind::Constraint,
        "requirement" => Kind::Requirement,
        "concern" => Kind::Concern,
        "case" => Kind::Case,
        "analysis" => Kind::Analysis,
        "verification" => Kind::Verification,
        "use" => Kind::UseCase,
        "view" => Kind::View,
        "viewpoint" => Kind::Viewpoint,
        "rendering" => Kind::Rendering,
        "metadata" => Kind::Metadata,
        _ => return None,
    })
}
