//! Declarations as they are written. No name in them is resolved.

use assay_report::Span;

use crate::{Control, Direction, Expr, Kind, Modifiers, Name, QualifiedName, Role, Visibility};

/// The top level of a file.
#[derive(Clone, Debug, Default)]
pub struct File {
    pub members: Vec<Member>,
    /// A syntax error lies outside every declaration, so a top-level member may be missing.
    pub is_damaged: bool,
}

#[derive(Clone, Debug)]
pub enum Member {
    Declaration(Box<Declaration>),
    Import(Import),
    Alias(Alias),
    /// `filter c;`.
    Filter(Expr),
    Annotation(Annotation),
}

impl Member {
    /// The whole member, but for a filter, which has only the span of its condition.
    pub fn span(&self) -> Span {
        match self {
            Member::Declaration(declaration) => declaration.span,
            Member::Import(import) => import.span,
            Member::Alias(alias) => alias.span,
            Member::Filter(condition) => condition.span,
            Member::Annotation(annotation) => annotation.span,
        }
    }
}

/// A package, definition, usage, statement or connector.
///
/// Where a field holds references, each is an `ExprKind::Name` or a chain of `ExprKind::Member`.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: Kind,
    /// A definition or classifier.
    pub is_definition: bool,
    pub role: Role,
    pub visibility: Visibility,
    pub direction: Option<Direction>,
    pub modifiers: Modifiers,
    /// References after `#`.
    pub prefixes: Vec<Expr>,
    pub name: Option<Name>,
    pub short_name: Option<Name>,
    /// References after `:`, and the `M` of `@M`.
    pub types: Vec<Expr>,
    /// References after `:>`.
    pub specializes: Vec<Expr>,
    /// References after `:>>`, and the `x` of `x = 1;` in the body of a metadata usage.
    pub redefines: Vec<Expr>,
    /// The reference after `::>`, and the `a.b` of `perform a.b`, `exhibit`, `include`, `event`,
    /// `entry`, `do`, `exit`, `assert`, `assume`, `require`, `satisfy`, `verify`, `frame`,
    /// `render` and `variant`.
    pub references: Option<Expr>,
    pub relations: Vec<(Relation, Expr)>,
    pub multiplicity: Option<Multiplicity>,
    pub value: Option<FeatureValue>,
    pub form: Form,
    pub members: Vec<Member>,
    /// The closing expression of a calc, constraint, case or expression body.
    pub result: Option<Expr>,
    /// This is the innermost declaration around a syntax error: a part of it, or a whole member,
    /// may be missing. A damaged block, effect or expression body also marks what holds it.
    pub is_damaged: bool,
    /// From the first prefix to the closing `;` or `}`.
    pub span: Span,
    /// The word that declares it, or else its first token.
    pub keyword_span: Span,
}

impl Declaration {
    /// A usage of which nothing is known but where it starts.
    pub fn starting_at(span: Span) -> Box<Declaration> {
        Box::new(Declaration {
            kind: Kind::Reference,
            is_definition: false,
            role: Role::Member,
            visibility: Visibility::Public,
            direction: None,
            modifiers: Modifiers::default(),
            prefixes: Vec::new(),
            name: None,
            short_name: None,
            types: Vec::new(),
            specializes: Vec::new(),
            redefines: Vec::new(),
            references: None,
            relations: Vec::new(),
            multiplicity: None,
            value: None,
            form: Form::Plain,
            members: Vec::new(),
            result: None,
            is_damaged: false,
            span,
            keyword_span: span,
        })
    }
}

/// The rarer ways in which a declaration names another element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// What a metadata usage annotates.
    About,
    Crosses,
    Conjugates,
    Chains,
    InverseOf,
    FeaturedBy,
    DisjointFrom,
    Unions,
    Intersects,
    Differences,
}

#[derive(Clone, Debug)]
pub struct Multiplicity {
    /// `None` for `[n]` and `[*]`.
    pub lower: Option<Expr>,
    pub upper: Expr,
}

#[derive(Clone, Debug)]
pub struct FeatureValue {
    pub expr: Expr,
    /// `:=`, against a binding with `=`.
    pub is_initial: bool,
    pub is_default: bool,
}

/// What a statement, node or connector does. Declarations held here are not among `members`.
#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Plain,
    Control(Control),
    /// The non-standard `initial a;`: a name for `start`.
    Initial,
    /// The non-standard `done a;`: a name for `done`.
    Final,
    Assign {
        target: Expr,
        value: Expr,
    },
    Send {
        payload: Option<Expr>,
        via: Option<Expr>,
        to: Option<Expr>,
    },
    Accept(Trigger),
    /// An `else if` is an `otherwise` whose own form is `If`. Blocks have `Role::Body`.
    If {
        condition: Expr,
        then: Box<Declaration>,
        otherwise: Option<Box<Declaration>>,
    },
    /// `while` and `loop`.
    Loop {
        condition: Option<Expr>,
        body: Box<Declaration>,
        until: Option<Expr>,
    },
    For {
        variable: Box<Declaration>,
        collection: Expr,
        body: Box<Declaration>,
    },
    Terminate(Option<Expr>),
    /// `first a;`, which the shorthands after it take as their source.
    First(Expr),
    /// Every succession outside the body of a state. `then action b;` is two members: a
    /// succession from `Implied` to `Implied`, and then `action b;`.
    Succession {
        source: Endpoint,
        guard: Guard,
        target: Endpoint,
    },
    /// Every transition, and every succession in the body of a state.
    Transition(Box<Transition>),
    /// The ends of a connection, interface, allocation or binding, in order.
    Connect(Vec<End>),
    /// A flow or message.
    Flow {
        payload: Option<Box<Declaration>>,
        from: Option<Expr>,
        to: Option<Expr>,
        is_succession: bool,
    },
    /// `satisfy r by x`, and the non-standard `verify r by x`, which has `Role::Verify`.
    Satisfy {
        by: Option<Expr>,
    },
    /// A dependency, or a relationship that stands alone.
    Relationship {
        kind: Relationship,
        sources: Vec<Expr>,
        targets: Vec<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relationship {
    Dependency,
    /// The non-standard `trace source to target;`.
    Trace,
    /// The non-standard `refine target by source;`: the target is the parent.
    Refine,
    /// The non-standard `derive source from target;`: the target is the parent.
    Derive,
    /// KerML's `subtype`, `subclassifier`, `typing`, `subset` and `redefinition`.
    Specialization,
    Conjugation,
    Disjoining,
    Inverting,
    Featuring,
}

#[derive(Clone, Debug)]
pub enum Trigger {
    /// The payload has `Role::Payload`. In `accept S`, `S` is its type and it has no name.
    Message {
        payload: Box<Declaration>,
        via: Option<Expr>,
    },
    After(Expr),
    At(Expr),
    When(Expr),
}

#[derive(Clone, Debug)]
pub enum Guard {
    None,
    If(Expr),
    Else,
}

#[derive(Clone, Debug)]
pub enum Endpoint {
    /// Left out by a shorthand. A source is a member before it; a target is the very next member.
    Implied,
    /// A reference. `start` and `done` are ordinary names here.
    Node(Expr),
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub source: Endpoint,
    pub trigger: Option<Trigger>,
    pub guard: Option<Expr>,
    /// Has `Role::Effect`.
    pub effect: Option<Box<Declaration>>,
    pub target: Endpoint,
}

/// One end of a connector: `[1] name ::> a.b`.
#[derive(Clone, Debug)]
pub struct End {
    pub multiplicity: Option<Multiplicity>,
    pub name: Option<Name>,
    pub target: Expr,
}

/// `import` or `expose`.
#[derive(Clone, Debug)]
pub struct Import {
    /// `Private` when none is written, and `Protected` for `expose`.
    pub visibility: Visibility,
    pub target: QualifiedName,
    /// `::*`.
    pub is_wildcard: bool,
    /// `::**`.
    pub is_recursive: bool,
    /// `import all`, and every `expose`: visibility is ignored.
    pub is_all: bool,
    pub is_expose: bool,
    pub filters: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Alias {
    pub visibility: Visibility,
    pub name: Option<Name>,
    pub short_name: Option<Name>,
    pub target: QualifiedName,
    pub span: Span,
}

/// Prose, or text in another language. `//` notes are not part of the tree.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub kind: AnnotationKind,
    pub name: Option<Name>,
    pub short_name: Option<Name>,
    /// Without the comment marks, and without the margin of each line.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AnnotationKind {
    Doc,
    Comment { about: Vec<QualifiedName> },
    Representation { language: String },
}
