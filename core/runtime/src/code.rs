//! The compiled form of a program: register instructions over slots of words.

use assay_report::Place;

use crate::ir::{Choice, Fault, Mover, NoteId, Op, RuleId};
use crate::word::{Heap, Word};

/// Where a word is kept. A global slot holds a variable, a constant or a local of a rule, and each
/// write to it can be undone. Any other is counted from the start of the current frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u32);

impl Slot {
    const IN_FRAME: u32 = 1 << 31;

    pub fn global(index: usize) -> Slot {
        Slot(index as u32)
    }

    pub fn in_frame(offset: u32) -> Slot {
        Slot(offset | Slot::IN_FRAME)
    }

    pub fn is_global(self) -> bool {
        self.0 < Slot::IN_FRAME
    }

    /// Takes no branch, so that any operand can be of either kind at no cost.
    pub fn index(self, base: u32) -> usize {
        let mask = (self.0 as i32 >> 31) as u32;
        self.0.wrapping_add(base.wrapping_sub(Slot::IN_FRAME) & mask) as usize
    }
}

/// The position of an instruction.
pub(crate) type Address = u32;

/// A run of entries in one of the side tables of `Code`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    pub fn append<T>(table: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> Run {
        let start = table.len() as u32;
        table.extend(entries);
        let end = table.len() as u32;
        Run { start, end }
    }

    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arithmetic {
    pub to: Slot,
    pub left: Slot,
    pub right: Slot,
}

/// Jumps if the comparison comes out as `when`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub left: Slot,
    pub right: Slot,
    pub when: bool,
    pub target: Address,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    /// Ends a path or an evaluation.
    Finish,
    Disable,
    Fail {
        fault: u32,
    },
    Require {
        value: Slot,
        fault: u32,
    },
    Copy {
        to: Slot,
        from: Slot,
    },

    /// Adds a constant to a global slot. `by` is its word, negated for a subtraction.
    Count {
        counter: u32,
        by: i32,
        amount: Slot,
        subtracts: bool,
    },
    Add(Arithmetic),
    Subtract(Arithmetic),
    Multiply(Arithmetic),
    Remainder(Arithmetic),
    /// Any operation, by its position in `Code::ops`.
    Apply {
        to: Slot,
        op: u32,
        operands: Run,
    },

    Jump {
        target: Address,
    },
    JumpIf {
        value: Slot,
        when: bool,
        target: Address,
    },
    JumpLess(Comparison),
    JumpLessOrEqual(Comparison),
    JumpEqual(Comparison),
    /// Jumps to the entry of `Code::targets` that the value numbers, if there is one.
    Switch {
        value: Slot,
        targets: Run,
    },
    /// Counts a turn of a loop, and jumps.
    Turn {
        target: Address,
    },
    /// Steps to the next element, or jumps if there is none.
    Next {
        sequence: Slot,
        cursor: Slot,
        element: Slot,
        target: Address,
    },
    BeginGathering,
    Gather {
        value: Slot,
    },
    EndGathering {
        to: Slot,
    },

    Call {
        to: Slot,
        function: u32,
        arguments: Run,
    },
    /// Runs the definition of a lazy local in the current frame, unless it has run.
    Force {
        local: Slot,
        target: Address,
    },
    Return {
        value: Slot,
    },
    /// Jumps with the value of a constant function, if that is known.
    Recall {
        to: Slot,
        function: u32,
        target: Address,
    },
    Remember {
        value: Slot,
        function: u32,
        /// Then it is kept only for the loaded state.
        reads_inputs: bool,
    },

    /// Adds an alternative for the next `Choose`.
    Offer {
        pick: u32,
        target: Address,
    },
    OfferIfLess {
        left: Slot,
        right: Slot,
        when: bool,
        pick: u32,
        target: Address,
    },
    /// Takes the alternatives on offer. With none, it goes on.
    Choose {
        choice: u32,
    },
    /// Turns to one of the blocks of an `Interleave`. Each of these global slots holds zero, the
    /// negated address at which its block starts, or the address of the piece that it waits to run.
    Turnstile {
        blocks: Run,
    },

    Enqueue {
        queue: u32,
        tag: u32,
        payload: Slot,
        fault: u32,
    },
    Dequeue {
        queue: u32,
        position: Slot,
    },
    /// The tags are sorted.
    Oldest {
        to: Slot,
        queue: u32,
        tags: Run,
    },
    TagAt {
        to: Slot,
        queue: u32,
        position: Slot,
    },
    PayloadAt {
        to: Slot,
        queue: u32,
        position: Slot,
    },

    Note(NoteId),
    Notes(Run),
    NoteValue {
        note: NoteId,
        value: Slot,
    },
}

impl Instruction {
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Instruction::Jump { target }
            | Instruction::JumpIf { target, .. }
            | Instruction::JumpLess(Comparison { target, .. })
            | Instruction::JumpLessOrEqual(Comparison { target, .. })
            | Instruction::JumpEqual(Comparison { target, .. })
            | Instruction::Turn { target }
            | Instruction::Next { target, .. }
            | Instruction::Force { target, .. }
            | Instruction::Recall { target, .. }
            | Instruction::Offer { target, .. }
            | Instruction::OfferIfLess { target, .. } => Some(target),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Routine {
    pub entry: Address,
    /// What each parameter holds if a call passes nothing for it.
    pub defaults: Run,
    pub frame_size: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleEntry {
    /// `None` for the start.
    pub rule: Option<RuleId>,
    pub mover: Mover,
    pub entry: Address,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    /// The first is `Finish`, to which an evaluation returns.
    pub instructions: Vec<Instruction>,
    /// Where each instruction's faults are reported.
    pub places: Vec<Place>,
    pub start: Address,
    pub rules: Vec<RuleEntry>,
    /// For each rule, the global slot that must not be zero.
    pub needs: Vec<u32>,
    pub functions: Vec<Routine>,
    /// Of the frame in which all rules run.
    pub frame_size: u32,

    /// The first values of the global slots. The first `width` of them are the state's variables.
    pub globals: Vec<Word>,
    pub width: usize,
    /// From here on, those are places, which seldom hold more than one token.
    pub first_place: usize,
    pub heap: Heap,
    pub variables: Vec<Slot>,
    pub capacities: Vec<u32>,

    pub operands: Vec<Slot>,
    pub defaults: Vec<Word>,
    pub ops: Vec<Op>,
    pub targets: Vec<Address>,
    pub tags: Vec<u32>,
    pub notes: Vec<NoteId>,
    pub choices: Vec<Choice>,
    pub faults: Vec<Fault>,
}

impl Code {
    pub const FINISH: Address = 0;

    /// How many bytes of a state hold the bits of the places.
    pub fn place_bytes(&self) -> usize {
        (self.width - self.first_place).div_ceil(8)
    }
}
