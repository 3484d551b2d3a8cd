//! KerML's classifiers, features, connectors and relationships.

use super::{Body, Parse, Parser};
use crate::{Declaration, Endpoint, Form, Guard, Kind, Relationship, Role};

impl Parser<'_> {
    pub(super) fn kerml_member(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        if self.eat("return") {
            declaration.role = Role::Return;
        } else {
            self.eat("member");
        }
        self.kerml_prefixed(body, declaration)
    }

    fn kerml_prefixed(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        self.prefixes(declaration)?;
        let word = self.word();
        if let Some(kind) = classifier_kind(word) {
            self.keyword(kind, declaration);
            declaration.is_definition = true;
            self.check_definition_prefixes(declaration)?;
            if word == "assoc" {
                self.eat("struct");
            }
            self.eat("all");
            self.feature_declaration(declaration)?;
            return self.end(declaration);
        }
        if let Some(kind) = feature_kind(word) {
            self.keyword(kind, declaration);
            return self.kerml_feature(word, body, declaration);
        }
        match word {
            "package" | "library" | "standard" | "namespace" => self.package(declaration),
            "dependency" => self.dependency(declaration),
            "@" | "metadata" => {
                self.keyword(Kind::Metadata, declaration);
                self.metadata_usage(declaration)
            }
            "specialization" | "subtype" | "subclassifier" | "typing" | "subset"
            | "redefinition" | "conjugation" | "conjugate" | "disjoining" | "disjoint"
            | "inverting" | "inverse" | "featuring" => self.relationship(declaration),
            _ => self.kerml_without_keyword(body, declaration),
        }
    }

    fn kerml_without_keyword(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        let starts =
            self.at_name() || self.specializes_at(0) || matches!(self.word(), "<" | "[" | "all");
        if self.position == self.member_start && !starts {
            return Err(self.expected_name("a declaration"));
        }
        if body == Body::Metadata {
            return self.metadata_feature(declaration);
        }
        self.eat("all");
        self.feature_declaration(declaration)?;
        let at_keyword = feature_kind(self.word()).is_some() || self.at("#");
        if declaration.role == Role::End && declaration.members.is_empty() && at_keyword {
            self.set_cross_feature_aside(declaration);
            return self.kerml_prefixed(body, declaration);
        }
        self.value(declaration)?;
        self.end(declaration)
    }

    /// What follows the `keyword` of a feature.
    fn kerml_feature(&mut self, keyword: &str, body: Body, declaration: &mut Declaration) -> Parse {
        if keyword == "inv" {
            declaration.modifiers.is_asserted = true;
            declaration.modifiers.is_negated = !self.eat("true") && self.eat("false");
        }
        if keyword == "succession" && self.eat("flow") {
            declaration.kind = Kind::Flow;
            return self.flow(true, declaration);
        }
        self.eat("all");
        match keyword {
            "feature" if body == Body::Metadata => return self.metadata_feature(declaration),
            "flow" => return self.flow(false, declaration),
            "connector" => {
                if self.reaches_ends("from", "to", declaration)? || self.at("(") {
                    declaration.form = Form::Connect(self.ends()?);
                } else {
                    self.value(declaration)?;
                }
            }
            "binding" => {
                if self.reaches_ends("of", "=", declaration)? {
                    declaration.form = Form::Connect(self.two_ends("=")?);
                }
            }
            "succession" => {
                if self.reaches_ends("first", "then", declaration)? {
                    let source = Endpoint::Node(self.connector_end()?.target);
                    self.expect("then")?;
                    return self.succession_target(body, source, Guard::None, declaration);
                }
            }
            _ => return self.feature(declaration),
        }
        self.end(declaration)
    }

    /// Reads a connector's declaration, if it has one, and returns whether two ends come next.
    fn reaches_ends(
        &mut self,
        lead: &str,
        link: &str,
        declaration: &mut Declaration,
    ) -> Parse<bool> {
        if self.at_end_before(link) {
            return Ok(true);
        }
        self.feature_declaration(declaration)?;
        Ok(self.eat(lead))
    }

    fn relationship(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.kind = Kind::Other;
        if matches!(self.word(), "specialization" | "conjugation" | "disjoining" | "inverting") {
            self.bump();
            self.identification(declaration)?;
        }
        let (kind, symbol, word) = match self.word() {
            "subtype" | "subclassifier" => (Relationship::Specialization, ":>", "specializes"),
            "typing" => (Relationship::Specialization, ":", "typed"),
            "subset" => (Relationship::Specialization, ":>", "subsets"),
            "redefinition" => (Relationship::Specialization, ":>>", "redefines"),
            "conjugate" => (Relationship::Conjugation, "~", "conjugates"),
            "disjoint" => (Relationship::Disjoining, "from", "from"),
            "inverse" => (Relationship::Inverting, "of", "of"),
            "featuring" => (Relationship::Featuring, "by", "by"),
            _ => return Err(self.expected("the kind of relationship, such as `subtype`")),
        };
        self.bump();
        if kind == Relationship::Featuring && !self.at_end_before("by") {
            self.identification(declaration)?;
            self.expect("of")?;
        }
        let sources = vec![self.reference()?];
        if !self.eat(symbol) {
            self.expect(word)?;
            if word == "typed" {
                self.expect("by")?;
            }
        }
        declaration.form = Form::Relationship { kind, sources, targets: vec![self.reference()?] };
        self.end(declaration)
    }
}

fn classifier_kind(word: &str) -> Option<Kind> {
    Some(match word {
        "type" | "classifier" => Kind::Other,
        "datatype" => Kind::Attribute,
        "class" => Kind::Occurrence,
        "struct" => Kind::Item,
        "assoc" => Kind::Connection,
        "behavior" => Kind::Action,
        "function" => Kind::Calc,
        "predicate" => Kind::Constraint,
        "interaction" => Kind::Flow,
        "metaclass" => Kind::Metadata,
        _ => return None,
    })
}

fn feature_kind(word: &str) -> Option<Kind> {
    Some(match word {
        "feature" => Kind::Reference,
        "step" => Kind::Action,
        "expr" => Kind::Calc,
        "bool" | "inv" => Kind::Constraint,
        "connector" => Kind::Connection,
        "binding" => Kind::Binding,
        "succession" => Kind::Succession,
        "flow" => Kind::Flow,
        "multiplicity" => Kind::Other,
        _ => return None,
    })
}
