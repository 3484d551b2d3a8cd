//! What questions about the shape of the graph need a walk to keep.

use assay_runtime::Move;
use assay_runtime::ir::{Choice, ChoiceKind, Mover, NoteId, NoteKind, Program};
use rustc_hash::FxHashMap;

use super::Stored;
use crate::walk::{Edge, Graph, Label};

/// What a deed costs, beside its notes.
const BYTES_PER_DEED: u64 = 64;

pub struct Recording {
    pub graph: Graph,
    /// Each choice of the model's own that was open, with the nearest state where it was.
    pub choices: Vec<(Choice, Stored)>,
    /// By `NoteId`.
    labels: Vec<Label>,
    /// By `NoteId`, and empty while none is.
    is_watched: Vec<bool>,
    /// Each set of watched notes that a move has passed, sorted. The first is the empty one.
    pub deeds: Vec<Vec<NoteId>>,
    numbers: FxHashMap<Vec<NoteId>, u32>,
    deed_bytes: u64,
    passed: Vec<NoteId>,
}

impl Recording {
    pub fn new(program: &Program) -> Self {
        let label = |kind: &NoteKind| match kind {
            NoteKind::Fired(fired) => match program.chart.transitions[fired.index()].trigger {
                None => Label::COMPLETION,
                Some(_) => Label::TRIGGERED,
            },
            _ => Label::default(),
        };
        Recording {
            graph: Graph::new(),
            choices: Vec::new(),
            labels: program.notes.iter().map(|note| label(&note.kind)).collect(),
            is_watched: Vec::new(),
            deeds: vec![Vec::new()],
            numbers: FxHashMap::from_iter([(Vec::new(), 0)]),
            deed_bytes: 0,
            passed: Vec::new(),
        }
    }

    pub fn watch(&mut self, note: NoteId) {
        self.is_watched.resize(self.labels.len(), false);
        self.is_watched[note.index()] = true;
    }

    pub fn footprint(&self) -> u64 {
        self.graph.footprint() + self.deed_bytes
    }

    /// Gives the move's label, which says if it has no target.
    pub fn add(&mut self, from: Stored, step: &Move, target: Option<u32>) -> Label {
        for choice in step.choices.iter().filter_map(|it| it.choice) {
            if matches!(choice.kind, ChoiceKind::Transition(_) | ChoiceKind::Decision)
                && !self.choices.iter().any(|(known, _)| *known == choice)
            {
                self.choices.push((choice, from));
            }
        }
        let label = self.label(step);
        let Some(target) = from.and(target) else {
            return label | Label::LOST;
        };
        let deed = if self.is_watched.is_empty() { 0 } else { self.deed(step) };
        self.graph.add_move(Edge { target, label, deed });
        label
    }

    fn label(&self, step: &Move) -> Label {
        let mover = match step.mover {
            Mover::System => Label::SYSTEM,
            Mover::Environment => Label::ENVIRONMENT,
            Mover::Clock => Label::CLOCK,
        };
        (step.notes.iter()).fold(mover, |all, note| all | self.labels[note.index()])
    }

    fn gather(&self, step: &Move, passed: &mut Vec<NoteId>) {
        passed.clear();
        passed
            .extend(step.notes.iter().filter(|it| self.is_watched.get(it.index()) == Some(&true)));
        passed.sort_unstable();
        passed.dedup();
    }

    fn deed(&mut self, step: &Move) -> u32 {
        let mut passed = std::mem::take(&mut self.passed);
        self.gather(step, &mut passed);
        let deed = self.numbers.get(&passed).copied().unwrap_or_else(|| {
            let deed = self.deeds.len() as u32;
            self.deed_bytes += BYTES_PER_DEED + 8 * passed.len() as u64;
            self.numbers.insert(passed.clone(), deed);
            self.deeds.push(passed.clone());
            deed
        });
        self.passed = passed;
        deed
    }

    /// Whether the move would be kept as this edge, its target apart.
    pub fn is_like(&self, step: &Move, edge: Edge) -> bool {
        let mut passed = Vec::new();
        self.gather(step, &mut passed);
        self.label(step) == edge.label && passed == self.deeds[edge.deed as usize]
    }
}
