//! Names for moves that outlast an edit: the model's words, with no number of ours in them.

use std::ops::ControlFlow;

use assay_runtime::ir::{Note, NoteId, NoteKind, Program};
use assay_runtime::{Interpreter, Move};
use rustc_hash::FxHashMap;

use crate::walk::Turn;

pub const PHRASES_PER_STEP: usize = 12;

/// Whether a step's text has the note's phrase. States are named only where no transition is.
pub fn is_told(note: &Note, names_states: bool) -> bool {
    match note.kind {
        NoteKind::Outranked(_) => false,
        NoteKind::Entered(_) | NoteKind::Exited(_) => names_states,
        _ => !note.text.is_empty(),
    }
}

/// Visits the moves of the loaded state, or else the starts, until `is_wanted` takes one.
pub fn named_moves(
    program: &Program,
    interpreter: &mut Interpreter,
    is_start: bool,
    mut is_wanted: impl FnMut(&Turn, &str) -> bool,
) -> Option<(Turn, String)> {
    let (mut uses, mut found) = (FxHashMap::<String, u32>::default(), None);
    let mut visit = |step: &Move| {
        let mut name = name(program, step.notes, is_start);
        let count = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            name += &format!(" #{count}");
        }
        let turn = Turn::of(step);
        if !is_wanted(&turn, &name) {
            return ControlFlow::Continue(());
        }
        found = Some((turn, name));
        ControlFlow::Break(())
    };
    match is_start {
        true => interpreter.starts(&mut visit),
        false => interpreter.moves(&mut visit),
    }
    found
}

fn name(program: &Program, notes: &[NoteId], is_start: bool) -> String {
    let note = |id: &NoteId| &program.notes[id.index()];
    let fires = notes.iter().any(|id| matches!(note(id).kind, NoteKind::Fired(_)));
    let told = notes.iter().filter(|id| is_told(note(id), !fires && !is_start));
    let phrases = told.take(PHRASES_PER_STEP).map(|&id| program.phrase(id, None));
    let phrases = Vec::from_iter(is_start.then(|| "start".to_owned()).into_iter().chain(phrases));
    if phrases.is_empty() { "a silent move".to_owned() } else { phrases.join("; ") }
}
