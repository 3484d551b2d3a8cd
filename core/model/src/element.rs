//! Elements: what a declaration says, before any name in it is resolved.

use assay_report::Place;

/// An element of the user's files or of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementId(pub(crate) u32);

#[derive(Clone, Debug)]
pub struct Element {
    pub kind: Kind,
    /// A definition or classifier. Anything else but a package is a usage or feature.
    pub is_definition: bool,
    /// As declared, without quotes. `Model::name` also knows the name taken from a redefinition.
    pub declared_name: Option<String>,
    pub short_name: Option<String>,
    /// `None` at the top level of a file.
    pub owner: Option<ElementId>,
    pub role: Role,
    pub direction: Option<Direction>,
    pub modifiers: Modifiers,
    pub in_library: bool,
    /// The whole declaration.
    pub place: Place,
    /// The name, or the leading keyword of an anonymous element.
    pub name_place: Place,
}

/// The keyword that declares an element. A KerML keyword maps to its nearest SysML kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Package,
    /// A usage with `ref` alone, or with no keyword.
    Reference,
    Attribute,
    Enumeration,
    Occurrence,
    Item,
    Part,
    Port,
    Connection,
    Interface,
    Allocation,
    Binding,
    Flow,
    Message,
    Succession,
    /// Also every statement and control node: `Form` tells them apart.
    Action,
    State,
    Transition,
    /// Also the body of an expression, `{ in x; x > 0 }`.
    Calc,
    Constraint,
    Requirement,
    Concern,
    Case,
    Analysis,
    Verification,
    UseCase,
    View,
    Viewpoint,
    Rendering,
    Metadata,
    /// Relationships and KerML types that nothing executes.
    Other,
}

/// What an element is to its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Member,
    /// `variant`, and each literal of an enumeration.
    Variant,
    End,
    Return,
    Subject,
    Actor,
    Stakeholder,
    Objective,
    Assume,
    Require,
    Frame,
    Verify,
    Entry,
    Do,
    Exit,
    /// The `do` of a transition.
    Effect,
    /// What an `accept` receives or a flow carries.
    Payload,
    LoopVariable,
    /// The body of an `if`, a loop or an expression.
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub is_abstract: bool,
    pub is_variation: bool,
    /// `ref`.
    pub is_reference: bool,
    pub is_constant: bool,
    pub is_derived: bool,
    pub is_individual: bool,
    /// `snapshot` or `timeslice`.
    pub is_portion: bool,
    pub is_parallel: bool,
    /// `perform`, `exhibit` or `include`.
    pub is_performed: bool,
    /// `assert`, and every `satisfy`.
    pub is_asserted: bool,
    /// The `not` of an assertion.
    pub is_negated: bool,
    /// Typed by `~P`.
    pub is_conjugated: bool,
}
