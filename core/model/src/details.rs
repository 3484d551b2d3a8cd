//! What a declaration says once its names are resolved.

use assay_syntax::{Control, Relationship};

use crate::{ElementId, Expr};

/// Names in these expressions are looked up from the element that `Model::details` was asked about.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// After `:`.
    pub types: Vec<ElementId>,
    /// After `:>`: a definition's supertypes, or the features that a usage subsets, as names or chains.
    pub specializes: Vec<Expr>,
    /// After `:>>`, as names or chains.
    pub redefines: Vec<Expr>,
    /// After `::>`, and the `a.b` of `perform a.b`, `exhibit`, `entry`, `do`, `assert`, `require`,
    /// `satisfy`, `verify`, `variant` and their kin.
    pub references: Option<Expr>,
    pub multiplicity: Option<Multiplicity>,
    pub value: Option<FeatureValue>,
    /// The closing expression of a calc, constraint or case.
    pub result: Option<Expr>,
    pub form: Form,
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

/// What a statement, node or connector does.
#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Plain,
    Control(Control),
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
    /// An `else if` is an `otherwise` whose own form is `If`.
    If {
        condition: Expr,
        then: ElementId,
        otherwise: Option<ElementId>,
    },
    /// `while` and `loop`.
    Loop {
        condition: Option<Expr>,
        body: ElementId,
        until: Option<Expr>,
    },
    For {
        variable: ElementId,
        collection: Expr,
        body: ElementId,
    },
    Terminate(Option<Expr>),
    /// Every spelling of a succession, `first a;`, `then b;` and `if g then b;` among them.
    Succession {
        source: Endpoint,
        guard: Guard,
        target: Endpoint,
    },
    /// Every spelling of a transition. Each succession in the body of a state is one too.
    Transition(Box<Transition>),
    /// The ends of a connection, interface, allocation or binding, in order.
    Connect(Vec<Expr>),
    /// A flow or message.
    Flow {
        from: Option<Expr>,
        to: Option<Expr>,
        is_succession: bool,
    },
    /// `satisfy … by`.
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

#[derive(Clone, Debug)]
pub enum Trigger {
    /// `payload` is the feature that receives the message, and its type is the signal. An undeclared
    /// signal is a definition that the model makes up, one for each name.
    Message {
        payload: ElementId,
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
    /// `start`, or in a state its entry action or an `initial` node.
    Start,
    /// `done`, or a node declared with `done`.
    Done,
    /// A name or chain. The implied end of a shorthand is a name, even of an anonymous element.
    Node(Expr),
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub source: Endpoint,
    pub trigger: Option<Trigger>,
    pub guard: Option<Expr>,
    pub effect: Option<ElementId>,
    pub target: Endpoint,
}
