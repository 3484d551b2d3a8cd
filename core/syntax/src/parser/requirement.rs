//! The members of requirements, cases and views, and the statements that assert or trace them.

use super::{Body, Parse, Parser};
use crate::{Declaration, Dialect, Form, Kind, Relationship, Role};

impl Parser<'_> {
    pub(super) fn member_with_role(&mut self, declaration: &mut Declaration) -> Parse {
        let (role, kind, keyword) = match self.word() {
            "subject" => (Role::Subject, Kind::Reference, None),
            "actor" => (Role::Actor, Kind::Part, None),
            "stakeholder" => (Role::Stakeholder, Kind::Part, None),
            "objective" => (Role::Objective, Kind::Requirement, None),
            "assume" => (Role::Assume, Kind::Constraint, Some("constraint")),
            "require" => (Role::Require, Kind::Constraint, Some("constraint")),
            "frame" => (Role::Frame, Kind::Concern, Some("concern")),
            "verify" => (Role::Verify, Kind::Requirement, Some("requirement")),
            _ => (Role::Render, Kind::Rendering, Some("rendering")),
        };
        declaration.role = role;
        self.keyword(kind, declaration);
        let Some(keyword) = keyword else {
            self.metadata_prefixes(declaration)?;
            return self.feature(declaration);
        };
        self.reference_or(keyword, declaration)?;
        if role == Role::Verify && self.eat("by") {
            let by = Some(self.reference()?);
            declaration.form = Form::Satisfy { by };
            let help = "write a verification case with a `subject` and `objective { verify r; }`";
            self.lenient(declaration.keyword_span, "`verify … by` is not standard", help);
        }
        let is_reference = kind == Kind::Constraint && declaration.references.is_some();
        if is_reference || role == Role::Frame {
            self.end_with(Body::Any, declaration)
        } else {
            self.end(declaration)
        }
    }

    /// `assert` or `satisfy`, either of which may be negated.
    pub(super) fn assertion(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.kind = Kind::Constraint;
        declaration.keyword_span = self.current().span;
        declaration.modifiers.is_asserted = true;
        let has_assert = self.eat("assert");
        declaration.modifiers.is_negated = self.eat("not");
        if has_assert && !self.at("satisfy") {
            self.reference_or("constraint", declaration)?;
        } else {
            declaration.kind = Kind::Requirement;
            self.expect("satisfy")?;
            self.reference_or("requirement", declaration)?;
            let by = self.after("by", Self::reference)?;
            declaration.form = Form::Satisfy { by };
        }
        self.end(declaration)
    }

    /// At one of `words` with a name after it. Standard text never has two names side by side.
    pub(super) fn at_non_standard(&self, words: &[&str]) -> bool {
        let next = self.ahead(1);
        self.dialect == Dialect::SysMl
            && self.at_name()
            && words.contains(&self.current().text)
            && !next.starts_line
            && (next.is_name() || next.word() == "requirement")
    }

    /// `trace a to b`, `refine a by b` or `derive a from b`.
    pub(super) fn traceability(&mut self, declaration: &mut Declaration) -> Parse {
        let word = self.current().text;
        let (kind, link, help) = match word {
            "trace" => (Relationship::Trace, "to", "write `dependency from a to b;`"),
            "refine" => (
                Relationship::Refine,
                "by",
                "write `#refinement dependency child to parent;`, and import `ModelingMetadata::*`",
            ),
            _ => (
                Relationship::Derive,
                "from",
                "write `#derivation connection { end #original ::> parent; end #derive ::> child; }`, \
                 and import `RequirementDerivation::*`",
            ),
        };
        self.keyword(Kind::Other, declaration);
        self.eat("requirement");
        let mut sources = self.list(Self::reference)?;
        self.expect(link)?;
        let mut targets = self.list(Self::reference)?;
        if kind == Relationship::Refine {
            std::mem::swap(&mut sources, &mut targets);
        }
        declaration.form = Form::Relationship { kind, sources, targets };
        self.lenient(declaration.keyword_span, format!("`{word} … {link}` is not standard"), help);
        self.end(declaration)
    }
}
