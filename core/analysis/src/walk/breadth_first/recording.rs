//! What questions about the shape of the graph need a walk to keep.

use assay_runtime::Move;
use assay_runtime::ir::{Choice, ChoiceKind, Mover, NoteId, NoteKind, Program};
use rustc_hash::FxHashMap;

use super::Stored;
use crate::walk::{Edge, Graph, Label};

/// What a deed costs, beside its notes.
const BYTES_PER_DEED: u64 = 64;

/// Says what of a move is kept.
#[derive(Clone)]
pub struct Labeller {
    /// By `NoteId`.
    labels: Vec<Label>,
    /// By `NoteId`, and empty while none is.
    is_watched: Vec<bool>,
}

impl Labeller {
    pub fn new(program: &Program) -> Self {
        let label = |kind: &NoteKind| match kind {
            NoteKind::Fired(fired) => match program.chart.transitions[fired.index()].trigger {
                None => Label::COMPLETION,
                Some(_) => Label::TRIGGERED,
            },
            _ => Label::default(),
        };
        Labeller {
            labels: program.notes.iter().map(|note| label(&note.kind)).collect(),
            is_watched: Vec::new(),
        }
    }

    pub fn watch(&mut self, note: NoteId) {
        self.is_watched.resize(self.labels.len(), false);
        self.is_watched[note.index()] = true;
    }

    pub fn label(&self, step: &Move) -> Label {
        let mover = match step.mover {
            Mover::System => Label::SYSTEM,
            Mover::Environment => Label::ENVIRONMENT,
            Mover::Clock => Label::CLOCK,
        };
        (step.notes.iter()).fold(mover, |all, note| all | self.labels[note.index()])
    }

    /// Adds the watched notes that the move passed, sorted, and each once.
    pub fn gather(&self, step: &Move, passed: &mut Vec<NoteId>) {
        let first = passed.len();
        for &note in step.notes.iter().filter(|it| self.is_watched.get(it.index()) == Some(&true)) {
            if let Err(position) = passed[first..].binary_search(&note) {
                passed.insert(first + position, note);
            }
        }
    }
}

pub struct Recording {
    pub graph: Graph,
    /// Each choice of the model's own that was open, with the nearest state where it was.
    pub choices: Vec<(Choice, Stored)>,
    /// Each set of watched notes that a move has passed, sorted. The first is the empty one.
    pub deeds: Vec<Vec<NoteId>>,
    numbers: FxHashMap<Vec<NoteId>, u32>,
    deed_bytes: u64,
}

impl Recording {
    pub fn new() -> Self {
        let (choices, numbers) = Default::default();
        Recording { graph: Graph::new(), choices, deeds: vec![Vec::new()], numbers, deed_bytes: 0 }
    }

    #[inline]
    pub fn footprint(&self) -> u64 {
        self.graph.footprint() + self.deed_bytes
    }

    pub fn add_choice(&mut self, choice: Choice, at: Stored) {
        if matches!(choice.kind, ChoiceKind::Transition(_) | ChoiceKind::Decision)
            && !self.choices.iter().any(|(known, _)| *known == choice)
        {
            self.choices.push((choice, at));
        }
    }

    /// Gives the move's label, which says if it has no target.
    #[inline]
    pub fn add(&mut self, label: Label, passed: &[NoteId], target: Option<u32>) -> Label {
        let Some(target) = target else {
            return label | Label::LOST;
        };
        let deed = if passed.is_empty() { 0 } else { self.deed(passed) };
        self.graph.add_move(Edge { target, label, deed });
        label
    }

    fn deed(&mut self, passed: &[NoteId]) -> u32 {
        self.numbers.get(passed).copied().unwrap_or_else(|| {
            let deed = self.deeds.len() as u32;
            self.deed_bytes += BYTES_PER_DEED + 8 * passed.len() as u64;
            self.numbers.insert(passed.to_vec(), deed);
            self.deeds.push(passed.to_vec());
            deed
        })
    }

    /// Whether the move would be kept as this edge, its target apart.
    pub fn is_like(&self, labeller: &Labeller, step: &Move, edge: Edge) -> bool {
        let mut passed = Vec::new();
        labeller.gather(step, &mut passed);
        labeller.label(step) == edge.label && passed == self.deeds[edge.deed as usize]
    }
}
