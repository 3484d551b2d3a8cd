//! When a variable's value can never be read again. States that differ only in such values are one.

use super::uses::{Actor, Use, number};
use crate::System;
use crate::ir::{VariableId, VariableRole};
use crate::passes::Cell;
use crate::state::{self, WIDE};

/// A variable whose value is dead unless one of some places holds a token.
pub(crate) struct Lifetime {
    slot: usize,
    initial: u8,
    /// The places, as they lie in a state.
    places: Vec<u8>,
}

impl Lifetime {
    /// Takes the variables' bytes and the places' bits of one state. A wide value is left as it is.
    #[inline]
    pub fn forget_if_dead(&self, bytes: &mut [u8], bits: &[u8]) {
        let byte = &mut bytes[self.slot];
        if *byte != self.initial
            && *byte != WIDE
            && bits.iter().zip(&self.places).all(|(marked, place)| marked & place == 0)
        {
            *byte = self.initial;
        }
    }
}

/// `is_kept` says, by cell, what the question reads.
pub(super) fn of(system: &System, actors: &[Actor], is_kept: &[bool]) -> Vec<Lifetime> {
    let code = &system.code;
    let (mut readers, mut feeders) =
        (vec![Vec::new(); is_kept.len()], vec![Vec::new(); is_kept.len()]);
    for actor in actors {
        actor.exposes.iter().for_each(|&cell| readers[cell as usize].push(actor));
        let fed = actor.uses.iter().filter(|(_, how)| matches!(how, Use::Give | Use::Write));
        fed.for_each(|&(cell, _)| feeders[cell as usize].push(actor));
    }
    // Goes back from each reader, along the tokens that it needs, as far as a write.
    let lifetime = |slot: usize| {
        let initial = state::narrow(code.globals[slot]);
        let mut places = vec![0; code.place_bytes()];
        let mut pending = readers[slot].clone();
        while let Some(actor) = pending.pop() {
            let place = *actor.needs.first()? as usize;
            let (byte, bit) = state::bit(place.checked_sub(code.first_place)?);
            if places[byte] & bit == 0 {
                places[byte] |= bit;
                pending.extend(
                    feeders[place].iter().filter(|it| !it.overwrites.contains(&(slot as u32))),
                );
            }
        }
        (initial != WIDE).then_some(Lifetime { slot, initial, places })
    };
    let data = (system.program().variables.iter().enumerate())
        .filter(|(_, variable)| variable.role == VariableRole::Data)
        .filter_map(|(index, _)| number(code, Cell::Variable(VariableId::new(index))));
    let changing =
        data.map(|cell| cell as usize).filter(|&it| !is_kept[it] && !feeders[it].is_empty());
    changing.filter_map(lifetime).collect()
}
