//! What the model keeps for each element: its text as a tree, and whatever has been worked out.

use std::cell::{Cell, OnceCell};

use assay_syntax::{self as syntax, Declaration, QualifiedName, Visibility};
use rustc_hash::FxHashMap;

use crate::features::Features;
use crate::heritage::Heritage;
use crate::imports::{Import, Nested};
use crate::library::EntryId;
use crate::measurement::Measure;
use crate::shorthand::ImpliedEnds;
use crate::{Details, Element, ElementId, Kind, Role};

pub(crate) struct Node {
    pub element: Element,
    /// Without the declarations inside it, which are nodes of their own.
    pub syntax: Declaration,
    /// The owner, or for a top-level element of the user's the unnamed namespace of its file.
    pub scope: Option<ElementId>,
    pub is_file: bool,
    pub is_kerml: bool,
    /// Part of the library that kinds of element specialise without saying so.
    pub is_foundation: bool,
    pub borrowed_name: Option<BorrowedName>,
    pub alias_for: Option<QualifiedName>,
    /// Set on a library package, whose members are in the index.
    pub entry: Cell<Option<EntryId>>,
    pub body: OnceCell<Body>,
    pub implied_ends: OnceCell<ImpliedEnds>,
    /// Its position among its owner's parameters, ends, actors or stakeholders.
    pub position: Cell<usize>,
    /// On a parameter of an expression body, what the collection that feeds it is made of.
    pub drawn_from: OnceCell<Vec<ElementId>>,
    /// An index into the model's faults.
    pub flaw: Cell<Option<usize>>,
    pub memos: Memos,
}

#[derive(Default)]
pub(crate) struct Memos {
    pub alias: OnceCell<Option<ElementId>>,
    pub imports: OnceCell<()>,
    /// For all recursive imports of it: those without `all`, and those with.
    pub nested: [OnceCell<Box<Nested>>; 2],
    pub heritage: OnceCell<Box<Heritage>>,
    pub supertypes: OnceCell<Vec<ElementId>>,
    pub features: OnceCell<Box<Features>>,
    pub details: OnceCell<Box<Details>>,
    pub measure: OnceCell<Box<Result<Measure, String>>>,
    pub library_members: OnceCell<Vec<ElementId>>,
}

/// The name that a feature without one takes from what it redefines or refers to.
pub(crate) struct BorrowedName {
    pub text: String,
    pub is_from_reference: bool,
}

/// What an element holds.
#[derive(Default)]
pub(crate) struct Body {
    pub members: Vec<ElementId>,
    /// The members that its form holds, in the order of the form's fields.
    pub parts: Vec<ElementId>,
    /// Members and aliases by name and short name. Declared names come before borrowed ones.
    pub names: FxHashMap<String, Vec<ElementId>>,
    /// What the accepts inside it receive, by name.
    pub payloads: FxHashMap<String, Vec<ElementId>>,
    /// Its return, subject and objective.
    pub singular: Vec<ElementId>,
    /// The metadata usages after `#`.
    pub tags: Vec<ElementId>,
    pub imports: Vec<Import>,
    pub filters: Vec<syntax::Expr>,
    /// What its comments say that they are about.
    pub commented: Vec<QualifiedName>,
    pub prose: Option<String>,
    pub language: Option<String>,
}

impl Node {
    pub fn body(&self) -> &Body {
        self.body.get_or_init(Body::default)
    }

    pub fn visibility(&self) -> Visibility {
        self.syntax.visibility
    }

    pub fn is_usage(&self) -> bool {
        let is_relationship = matches!(self.syntax.form, syntax::Form::Relationship { .. });
        !self.element.is_definition && self.element.kind != Kind::Package && !is_relationship
    }

    /// A usage that instances of its owner have. Variants and annotations are only held by it.
    pub fn is_feature(&self) -> bool {
        self.is_usage() && self.element.role != Role::Variant && self.element.kind != Kind::Metadata
    }

    /// A directed feature that is matched by position.
    pub fn is_parameter(&self) -> bool {
        self.element.direction.is_some() && self.element.role == Role::Member
    }

    pub fn is_behaviour(&self) -> bool {
        use Kind::*;
        matches!(
            self.element.kind,
            Action
                | State
                | Transition
                | Calc
                | Constraint
                | Requirement
                | Concern
                | Viewpoint
                | Case
                | Analysis
                | Verification
                | UseCase
        )
    }

    /// Its name as far as its own text tells.
    pub fn written_name(&self) -> Option<&str> {
        let borrowed = self.borrowed_name.as_ref().map(|name| &name.text);
        let name = self.element.declared_name.as_ref().or(borrowed);
        name.or(self.element.short_name.as_ref()).map(String::as_str)
    }

    pub fn is_named_by_reference(&self) -> bool {
        self.borrowed_name.as_ref().is_some_and(|name| name.is_from_reference)
    }
}
