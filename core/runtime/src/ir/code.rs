//! Expressions and statements of the lowered form.

use assay_report::Place;

use super::{
    Class, FunctionId, LocalId, NoteId, QueueId, ShapeId, StateId, Tag, ToolId, VariableId,
};
use crate::Value;

pub type Block = Vec<Stmt>;

/// No local is live across a `Choose` or a `Piece`: what must outlast one is in a variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    Set(VariableId, Expr),
    SetLocal(LocalId, Expr),
    If(Expr, Block, Block),
    /// Runs the arm that lists the value of a small natural number, if one does.
    Switch(Expr, Vec<(Vec<u32>, Block)>),
    /// Each turn counts against the limit on steps.
    While(Expr, Block, Place),
    ForEach(LocalId, Expr, Block),
    /// Evaluates every guard, then takes each true one as a path of its own; `otherwise` if none is.
    Choose {
        choice: Choice,
        alternatives: Vec<Alternative>,
        otherwise: Block,
    },
    /// Runs all the blocks. Each order of their pieces is a path of its own.
    Interleave(Vec<Block>),
    /// Runs whole. Before it, the enclosing `Interleave`s may turn to another of their blocks.
    Piece(Block),
    /// Faults with `Limit::Queue` if the queue is full.
    Enqueue(QueueId, Tag, Expr, Place),
    /// Removes the message at a position.
    Dequeue(QueueId, Expr),
    Note(NoteId, Option<Expr>),
    /// This path is no move, and leaves no trace.
    Disabled,
    Fail(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub guard: Expr,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub kind: ChoiceKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoiceKind {
    /// Several transitions from this state take one event.
    Transition(StateId),
    Decision,
    /// The order of steps inside one firing.
    StatementOrder,
    /// What the environment sends.
    Signal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(Value),
    /// May give `Value::Unset`, as a local or a field may.
    Variable(VariableId),
    Local(LocalId),
    /// Raises the fault if the value is unset.
    Require(Box<Expr>, Box<Fault>),
    /// An error in the operation is a fault at this place.
    Apply(Op, Vec<Expr>, Place),
    /// Evaluates one branch. `and`, `or` and `implies` lower to this.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Calls nest as deep as the limit on calls allows, and each counts as a step.
    Call(FunctionId, Vec<Expr>, Place),
    /// Statements that write only locals, and then a value.
    Block(Block, Box<Expr>),
    /// Binds the local to each element of the first expression, and evaluates the second.
    Iterate(Iteration, LocalId, Box<Expr>, Box<Expr>),
    /// The position, from 0, of the oldest message with one of these tags, or -1.
    Oldest(QueueId, Vec<Tag>),
    /// The number of the tag of the message at a position.
    TagAt(QueueId, Box<Expr>),
    PayloadAt(QueueId, Box<Expr>),
    Fail(Box<Fault>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iteration {
    /// Flattens what the body gives.
    Collect,
    Select,
    /// Stops at the first false.
    ForAll,
}

/// An operand of the wrong kind, such as a sequence where a number is needed, is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Also joins two texts.
    Add,
    Subtract,
    Multiply,
    /// Exact: `1 / 3` is a fraction, and `6 / 2` is the integer 3.
    Divide,
    /// Takes the sign of the dividend.
    Remainder,
    /// Exact for an integer exponent.
    Power,
    Negate,
    /// Also orders texts.
    Less,
    LessOrEqual,
    /// Of any two values, unset among them. Numbers compare by value, rounded or not.
    Equal,
    Not,
    Abs,
    Min,
    Max,
    Floor,
    Ceiling,
    /// Halves go away from zero.
    Round,
    /// Exact where the root is rational.
    Sqrt,
    Exp,
    Ln,
    Log10,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Numerator,
    Denominator,
    IsInteger,
    IsNumber,
    IsBoolean,
    IsText,
    /// Whether the operand is this object, or a record of this shape.
    Is(Class),
    /// The operands, flattened into one sequence.
    Concat,
    /// The integers from the first operand to the second.
    Range,
    Size,
    /// The element of the first operand at a position, from 1. Out of range is an error.
    Index,
    /// The elements from one position to another, from 1 and inclusive. `to = from - 1` gives none.
    Subsequence,
    /// Whether the first operand has the second among its elements.
    Contains,
    /// 0 for no elements.
    Sum,
    /// 1 for no elements.
    Product,
    /// The number of characters.
    Length,
    /// As `Subsequence`, of characters.
    Substring,
    /// Of a number, a Boolean or a text.
    ToText,
    /// The number that a text spells.
    ParseNumber,
    /// A record of the operands, which may be unset.
    Record(ShapeId),
    Field(u32),
    /// The outputs of an external tool, as a record. Only an interpreter can apply it.
    Tool(ToolId),
}

/// Why a path has no next state, or an expression no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    /// The model goes wrong here, as in a division by zero.
    Error,
    /// The feature with this name has no value. What follows is unknown.
    Unvalued(String),
    /// Assay cannot execute what comes next. What follows is unknown.
    Unsupported,
    /// The search is cut here.
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Limit {
    /// Loop turns and calls in one move or evaluation.
    Steps,
    /// The nesting of calls.
    Calls,
    /// The size of one number, text or sequence.
    Size,
    /// The paths through the rules from one state.
    Branches,
    Queue,
    Horizon,
    /// A second token entered an action that holds state for one performance only.
    Performances,
}
