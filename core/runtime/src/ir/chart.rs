//! The model's words for what a program does: its states, its transitions and its trace.

use assay_report::Place;
use assay_report::stepping::{FlowEdge, FlowKind};

use super::{Acceptance, ActionStep, ObjectId, StateId, TransitionId, Type, VariableId};

#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Each state comes after its parent.
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    /// Each comes after the steps inside it.
    pub steps: Vec<ActionStep>,
    pub acceptances: Vec<Acceptance>,
    /// The actions that take moves of their own, to be drawn. Each node comes after its parent.
    pub flow_nodes: Vec<FlowNode>,
    pub flow_edges: Vec<FlowEdge>,
}

#[derive(Clone, Debug)]
pub struct FlowNode {
    pub label: String,
    pub kind: FlowKind,
    pub parent: Option<u32>,
    /// Those of the nodes inside it are among them.
    pub places: Vec<VariableId>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    /// The object that exhibits the machine, relative to the subject. Empty for the subject's own.
    pub object: String,
    /// For a `done`, that of the state which it ends.
    pub instance: ObjectId,
    /// `None` for a machine. The children of a parallel state are its regions.
    pub parent: Option<StateId>,
    pub kind: StateKind,
    /// The state is active exactly while this variable has this value.
    pub active_when: (VariableId, u32),
    /// Its parent may enter it by default.
    pub is_initial: bool,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateKind {
    Simple,
    Composite,
    Parallel,
    /// The ending of its parent.
    Done,
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub name: Option<String>,
    pub source: StateId,
    pub target: StateId,
    /// As written, without `accept`. `None` for a completion transition.
    pub trigger: Option<String>,
    pub guard: Option<String>,
    pub place: Place,
}

/// Something that a move did.
#[derive(Clone, Debug)]
pub struct Note {
    pub kind: NoteKind,
    /// A whole phrase, such as `ground sends Command via link`. The value of the `Stmt::Note` takes
    /// the place of `Note::VALUE` in it.
    pub text: String,
    pub value_type: Type,
    pub place: Option<Place>,
    /// The part that sends a message, or that takes one straight from the environment.
    pub party: Option<String>,
}

impl Note {
    /// Stands for the note's value in its text. No model text that reaches a note holds it.
    pub const VALUE: char = '\u{0}';
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// A statement, test or control node ran.
    Step,
    Entered(StateId),
    Exited(StateId),
    Fired(TransitionId),
    /// Its trigger occurred, and an inner transition took it.
    Outranked(TransitionId),
    Sent,
    Accepted,
    /// The environment sent this signal.
    FromOutside(String),
    /// No active state accepted the message.
    Discarded,
    /// A message stayed queued only because of `--unaccepted keep`.
    KeptMessage,
    /// A timer or a completion occurred while its guard was false.
    Spent,
    /// A timer fired late, only because of `--expired keep`.
    KeptTimer,
    /// The message went through a port that leads nowhere.
    LeftSystem,
    /// The clock moved by the note's value, in seconds.
    Elapsed,
}
