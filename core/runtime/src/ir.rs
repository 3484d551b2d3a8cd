//! The lowered form of a question's subject: guarded commands over variables and queues.
//!
//! All that is particular to SysML (tokens, run to completion, routing, timers, units) has been
//! spelled out by the time a `Program` exists. What is left is plain data that one small
//! interpreter runs and that an encoder can read.

mod chart;
mod code;
mod design;
mod problem;
mod property;
mod refusal;
mod tool;
mod ty;

use std::ops::Range;

use assay_report::Problem;

pub use chart::{Chart, FlowNode, Note, NoteKind, State, StateKind, Transition};
pub use code::{
    Alternative, Block, Choice, ChoiceKind, Expr, Fault, FaultKind, Iteration, Limit, Op, Stmt,
};
pub use design::*;
pub use problem::*;
pub use property::*;
pub use refusal::{Lowered, Refusal, RefusalKind};
pub use tool::*;
pub use ty::{Base, Class, Shape, Type};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    VariableId,
    LocalId,
    QueueId,
    FunctionId,
    RuleId,
    NoteId,
    StateId,
    TransitionId,
    /// The identity of a part, item, port, enumeration literal or variant.
    ObjectId,
    ShapeId,
    ToolId,
    /// A kind of message: what it carries, and where it arrives.
    Tag,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    /// Those that stand for `Setup::varied`, in its order. Nothing writes them.
    pub inputs: Vec<VariableId>,
    pub freedom: Freedom,
    pub tools: Vec<Tool>,
    pub queues: Vec<Queue>,
    /// Numbered across the program. Each belongs to the one function or rule that mentions it.
    pub locals: Vec<Local>,
    pub functions: Vec<Function>,
    /// Runs from the variables' initial values. Each path through it ends in an initial state.
    pub start: Block,
    pub rules: Vec<Rule>,
    /// What a state with no move means. `None` where the subject has no behaviour.
    pub ending: Option<Ending>,
    /// What a run or an outcome reports.
    pub values: Vec<Observable>,
    /// One for each of `Setup::watches`.
    pub watches: Vec<Result<Observable, Refusal>>,
    pub properties: Vec<Property>,
    pub chart: Chart,
    pub design: Design,
    pub notes: Vec<Note>,
    /// How each object is shown.
    pub objects: Vec<String>,
    pub shapes: Vec<Shape>,
    /// The signals that an open environment may send.
    pub offered: Vec<String>,
    /// Why the rules stand for only some of the subject's behaviour, such as sampled payloads.
    /// With any of these, a universal claim is at most observed.
    pub approximations: Vec<String>,
    /// Why the subject's behaviours were left out. Only `holds` can then be answered, and only of
    /// what no behaviour changes.
    pub unexecuted: Option<Refusal>,
    /// Lenient readings that lowering took, and errors in values that the question can do without.
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Relative to the subject, dotted.
    pub name: String,
    pub ty: Type,
    pub role: VariableRole,
    pub initial: crate::Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableRole {
    /// A feature of the model.
    Data,
    /// A count of tokens, a region's active state or a flag: always a small natural number.
    Control,
    /// The seconds that remain, or unset while the timer is not running. Also the clock.
    Time,
    /// No part of a state. Each move writes it before reading it.
    Scratch,
}

/// Messages in order of arrival, each a tag and a payload.
#[derive(Clone, Debug)]
pub struct Queue {
    pub name: String,
    /// The part that reads it.
    pub party: String,
    pub capacity: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Local {
    /// Evaluated at the first read in a call, and kept. Only a function's locals have one.
    pub definition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<LocalId>,
    /// Reads variables and queues, and writes only locals.
    pub body: Expr,
}

/// Each path through `body` that does not meet `Stmt::Disabled` is one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub mover: Mover,
    /// A control variable. While it is zero, the rule has no move.
    pub needs: Option<VariableId>,
    pub urgency: Urgency,
    pub body: Block,
    /// The statements written before this one in the same body. A fixed policy lets them go first.
    pub defers_to: Vec<Range<RuleId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    System,
    Environment,
    /// Moves only from a state in which no `System` rule has a move or a fault.
    Clock,
}

/// What the guards of the rules imply: while a `Due` one has a move, no `Patient` one has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Plain,
    Due,
    Patient,
}

/// Tests of a state with no move. If neither holds, the run is waiting.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// Every behaviour has ended.
    pub completed: FunctionId,
    /// Some action cannot move or end, and nothing from outside could help it.
    pub deadlocked: FunctionId,
}

/// A named value that can be read from any state. It may be unset, or fault on its own.
#[derive(Clone, Debug)]
pub struct Observable {
    pub name: String,
    pub ty: Type,
    pub read: FunctionId,
    /// A fault in reading it fails the run, as it does for the result of a calc.
    pub is_result: bool,
}
