//! The plain vocabulary of declarations and operators, shared with the resolved model.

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
    /// The `render` of a view.
    Render,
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
    /// `event`.
    pub is_event: bool,
    pub is_ordered: bool,
    pub is_nonunique: bool,
    /// `library package`.
    pub is_library: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Visibility {
    #[default]
    Public,
    Protected,
    Private,
}

/// The two languages reserve different words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    SysMl,
    KerMl,
}

impl Dialect {
    /// KerML for a name that ends in `.kerml`, and otherwise SysML.
    pub fn of_file(name: &str) -> Dialect {
        match name.rsplit_once('.') {
            Some((_, extension)) if extension.eq_ignore_ascii_case("kerml") => Dialect::KerMl,
            _ => Dialect::SysMl,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Fork,
    Join,
    Decide,
    Merge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

/// `&` is `And`, `|` is `Or` and `^` is `Power`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Same,
    NotSame,
    And,
    Or,
    Xor,
    Implies,
    Coalesce,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassifyOp {
    IsType,
    HasType,
    /// `@`.
    At,
    /// `@@`.
    MetaAt,
    As,
    Meta,
}
