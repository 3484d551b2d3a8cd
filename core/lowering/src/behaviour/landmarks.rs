//! Puts in the chart what a property can name in an action: its steps, and the signals that it accepts.

use assay_model::ElementId;
use assay_runtime::ir::{Acceptance, ActionStep, NoteId, ObjectId, VariableId};

use super::System;
use super::net::Net;
use crate::facts::Listener;

impl Net<'_, '_, '_> {
    /// A step that has just been lowered. One inside a firing is over before anything can see it.
    pub fn chart_step(
        &mut self,
        owner: ObjectId,
        step: ElementId,
        places: &[VariableId],
        first_note: usize,
    ) {
        let structure = &mut *self.system.structure;
        let Some(name) = structure.model.0.name(step).filter(|_| self.inbox.is_some()) else {
            return;
        };
        let name = match structure.path(owner).as_str() {
            "" => name.to_owned(),
            path => format!("{path}.{name}"),
        };
        let notes = NoteId::new(first_note)..NoteId::new(structure.program.notes.len());
        let (places, place) = (places.to_vec(), structure.model.place(step));
        structure.program.chart.steps.push(ActionStep { name, owner, places, notes, place });
    }
}

impl System<'_, '_> {
    /// What a sequence chart calls the part that a behaviour belongs to.
    pub(super) fn party(&self, behaviour: ObjectId) -> String {
        self.structure.shown(self.home(behaviour))
    }

    /// The latest note is of a message that this behaviour sends, or takes from outside.
    pub(super) fn chart_party(&mut self, behaviour: ObjectId) {
        let party = self.party(behaviour);
        if let Some(note) = self.structure.program.notes.last_mut() {
            note.party = Some(party);
        }
    }

    /// The latest note says that this accept took its signal.
    pub(super) fn chart_acceptance(&mut self, listener: Listener) {
        let step = listener.payload.instance;
        let acceptance = Acceptance {
            signal: self.signal_name(listener.payload.feature),
            object: self.structure.path(self.home(step)),
            step,
            note: NoteId::new(self.structure.program.notes.len() - 1),
        };
        self.structure.program.chart.acceptances.push(acceptance);
    }
}
