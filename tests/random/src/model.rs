//! A model as a tree, which both printers read.

use std::collections::BTreeSet;

/// Each input of a constraint set ranges from minus this to this.
pub const REACH: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Action,
    Machine,
    /// Parts with machines, and perhaps an action of their owner.
    System,
    /// Of whole numbers.
    Constraints,
    /// Constraints on lengths.
    Measures,
}

impl Kind {
    pub fn has_behaviour(self) -> bool {
        matches!(self, Kind::Action | Kind::Machine | Kind::System)
    }
}

/// The options under which a behaviour is asked about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The environment may send `Go` whenever it likes, while the property is judged.
    pub is_open: bool,
    /// How many times a closed environment sends `Go`.
    pub events: usize,
    pub keeps_expired: bool,
}

pub struct Model {
    pub seed: u64,
    pub kind: Kind,
    /// How many there are. Those of a behaviour are naturals that start at 0 and stay below 3.
    pub variables: usize,
    pub reading: Reading,
    /// What the model uses, in words.
    pub constructs: BTreeSet<&'static str>,
    pub(crate) derived: Vec<Number>,
    pub(crate) assumption: Option<Test>,
    pub(crate) property: Test,
    pub(crate) action: Vec<Step>,
    pub(crate) machines: Vec<Machine>,
    /// Its machines talk through ports.
    pub(crate) is_ported: bool,
}

pub(crate) enum Number {
    Constant(i32),
    Variable(usize),
    Derived(usize),
    /// Of the message that the transition takes.
    Payload,
    Arithmetic(Box<Number>, Operator, Box<Number>),
    Scaled(i32, Box<Number>),
    Choice(Box<Test>, Box<[Number; 2]>),
    /// The model's own calc: the next number, modulo 3.
    Next(Box<Number>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Remainder,
    Least,
    Greatest,
}

pub(crate) enum Test {
    /// Both languages spell the comparisons alike.
    Compare(Number, &'static str, Number),
    Not(Box<Test>),
    Logic(Box<Test>, Connective, Box<Test>),
}

#[derive(Clone, Copy)]
pub(crate) enum Connective {
    And,
    Or,
    Implies,
    Xor,
}

/// One statement.
pub(crate) enum Effect {
    Assign(usize, Number),
    Send { signal: usize, payload: Number, to: Receiver },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Receiver {
    Action,
    Machine(usize),
}

pub(crate) enum Step {
    Do(Effect),
    /// A signal, and the variable that then gets its payload.
    Accept(usize, Option<usize>),
    /// In seconds.
    Wait(usize),
    Until(Test),
    If(Test, Vec<Step>, Vec<Step>),
    While(Test, Vec<Step>),
    /// A `for` loop.
    Twice(Vec<Step>),
    /// A loop of a merge and a decision, which goes round again if the test is true.
    Circuit(Vec<Step>, Test),
    /// Guarded branches, and perhaps an `else`.
    Decide(Vec<(Test, Vec<Step>)>, Option<Vec<Step>>),
    Fork {
        branches: Vec<Vec<Step>>,
        has_control_nodes: bool,
    },
    /// Branches that meet in a merge, so that the statement runs once for each.
    Funnel(Vec<Vec<Step>>, Effect),
    /// Statements with no succession between them.
    Unordered(Vec<Effect>),
    /// Concurrent performances that each read a number into a local, and then write it back.
    Latch {
        copies: usize,
        read: Number,
        to: usize,
    },
    /// An action definition advances the variable through an `inout` parameter.
    Call(usize),
    /// One step computes a number, and a flow takes it to the step that stores it.
    Pipe(Number, usize),
    Terminate(Test),
}

/// With several regions, it is parallel.
pub(crate) struct Machine {
    pub regions: Vec<Region>,
}

/// It starts in its first state. States, regions and transitions are numbered in one series.
pub(crate) struct Region {
    pub id: usize,
    pub states: Vec<State>,
}

pub(crate) struct State {
    pub id: usize,
    pub entry: Option<Effect>,
    pub exit: Option<Effect>,
    /// Its do behaviour, in order.
    pub activity: Vec<Effect>,
    pub inner: Option<Region>,
    pub transitions: Vec<Transition>,
}

pub(crate) struct Transition {
    pub id: usize,
    pub trigger: Trigger,
    pub guard: Option<Test>,
    pub effect: Option<Effect>,
    /// `None` is the `done` of its source's region.
    pub target: Option<usize>,
}

pub(crate) enum Trigger {
    Completion,
    Signal(usize),
    /// The one signal from outside.
    Go,
    After(usize),
    When(Test),
}

impl Region {
    /// The states from one of its own down to the one sought, each with its region.
    pub fn path(&self, id: usize) -> Option<Vec<(&Region, &State)>> {
        self.states.iter().find_map(|state| {
            let mut path =
                if state.id == id { Vec::new() } else { state.inner.as_ref()?.path(id)? };
            path.insert(0, (self, state));
            Some(path)
        })
    }

    /// At any depth, inner ones first.
    pub fn all_states(&self) -> Vec<(&Region, &State)> {
        let inner = self.states.iter().flat_map(|it| &it.inner).flat_map(Region::all_states);
        inner.chain(self.states.iter().map(|it| (self, it))).collect()
    }
}

impl Model {
    /// The numbers of its states.
    pub fn states(&self) -> Vec<usize> {
        let regions = self.machines.iter().flat_map(|it| &it.regions);
        regions.flat_map(Region::all_states).map(|(_, state)| state.id).collect()
    }
}
