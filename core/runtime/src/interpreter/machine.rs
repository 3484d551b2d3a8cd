//! The interpreter's memory: the loaded state, what a path has changed, and how to undo that.

use std::borrow::Cow;

use super::paths::{Fork, Offer};
use super::{Branching, Toolbox};
use crate::code::{Address, Code, Slot};
use crate::ir::{Fault, NoteId, Tool};
use crate::reduction::Lifetime;
use crate::state::{self, Message, Reader, WIDE};
use crate::word::{Boxed, Heap, Word};
use crate::{Limits, Value};

pub(super) struct Machine<'s> {
    pub code: &'s Code,
    pub limits: Limits,
    /// The globals, then the frames.
    pub slots: Vec<Word>,
    pub queues: Vec<Vec<Message>>,
    pub heap: Heap,
    /// What takes the place of some variables' initial values.
    pub inputs: Vec<(Slot, Value)>,
    pub tools: Option<(&'s [Tool], &'s dyn Toolbox)>,
    pub lifetimes: &'s [Lifetime],

    /// The bytes of the loaded state, and where its wide values start.
    loaded: Vec<u8>,
    wide_start: usize,
    /// How many states it has loaded.
    pub loads: u64,
    /// The heap up to here holds the constants and the loaded state.
    pub heap_floor: usize,
    /// The bytes of the state that the path has reached.
    pub next: Vec<u8>,
    /// Why the path has stopped, if it has.
    pub fault: Option<Cow<'s, Fault>>,

    /// The earlier word of each global slot that the path has written.
    pub trail: Vec<(u32, Word)>,
    pub queue_trail: Vec<QueueChange>,
    pub notes: Vec<NoteId>,
    /// By position in `notes`. Kept only for a `Step`.
    pub note_values: Vec<(usize, Value)>,
    pub keeps_note_values: bool,
    pub is_rounded: bool,
    pub has_rounded: bool,
    /// A bit for each queue, modulo 64, in which a message was looked for and not found.
    pub missed: u64,

    pub forks: Vec<Fork>,
    /// The alternatives of each fork, and from `first_offer` on, those of the choice being made.
    pub offers: Vec<Offer>,
    pub first_offer: usize,
    pub picks: Vec<u32>,
    pub choices: Vec<Branching>,
    /// The paths taken from the loaded state.
    pub branches: u32,

    pub frames: Vec<Frame>,
    pub meter: Meter<'s>,
    /// The sequences that iterations are building, each with its size.
    pub gathering: Vec<(Vec<Value>, u64)>,
    pub operands: Vec<Value>,
    /// By function, the value of a constant one.
    pub remembered: Vec<Option<Remembered>>,
    /// For each constant function being evaluated, its caller's steps and `is_rounded`.
    pub suspended: Vec<(u64, bool)>,
}

/// How to go on in the caller.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub back: Address,
    pub to: Slot,
    pub base: u32,
    pub top: u32,
}

#[derive(Clone, Copy)]
pub(super) struct QueueChange {
    pub queue: u32,
    /// `None` if the message was added.
    pub removed_at: Option<u32>,
    pub message: Message,
    /// How many of the path's notes came before.
    pub notes: u32,
}

#[derive(Clone)]
pub(super) struct Remembered {
    pub value: Result<Word, Boxed>,
    pub is_rounded: bool,
    /// The last of `Machine::loads` at which it holds.
    pub until: u64,
}

/// Counts steps, so that one comparison serves the limit, the host's poll and the collector.
#[derive(Default)]
pub(super) struct Meter<'s> {
    /// Every step ever taken.
    pub clock: u64,
    /// The clock less the steps of the current path.
    origin: u64,
    /// The earlier of the next poll and the end of the path's steps.
    pub alarm: u64,
    pub next_poll: u64,
    pub should_stop: Option<&'s dyn Fn() -> bool>,
    pub was_interrupted: bool,
}

impl Meter<'_> {
    #[inline]
    pub fn steps(&self) -> u64 {
        self.clock - self.origin
    }

    #[inline]
    pub fn set_steps(&mut self, steps: u64, limit: u64) {
        self.origin = self.clock - steps;
        self.alarm = self.next_poll.min(self.origin.saturating_add(limit));
    }
}

impl<'s> Machine<'s> {
    pub fn new(code: &'s Code, limits: Limits) -> Self {
        let mut slots = code.globals.clone();
        slots.resize(slots.len() + code.frame_size as usize, Word::UNSET);
        let mut machine = Machine {
            code,
            limits,
            slots,
            queues: vec![Vec::new(); code.capacities.len()],
            heap: code.heap.clone(),
            inputs: Vec::new(),
            tools: None,
            lifetimes: &[],
            loaded: Vec::new(),
            wide_start: 0,
            loads: 0,
            heap_floor: 0,
            next: Vec::new(),
            fault: None,
            trail: Vec::new(),
            queue_trail: Vec::new(),
            notes: Vec::new(),
            note_values: Vec::new(),
            keeps_note_values: false,
            is_rounded: false,
            has_rounded: false,
            missed: 0,
            forks: Vec::new(),
            offers: Vec::new(),
            first_offer: 0,
            picks: Vec::new(),
            choices: Vec::new(),
            branches: 0,
            frames: Vec::new(),
            meter: Meter::default(),
            gathering: Vec::new(),
            operands: Vec::new(),
            remembered: vec![None; code.functions.len()],
            suspended: Vec::new(),
        };
        machine.load_initial();
        machine
    }

    pub fn loaded(&self) -> &[u8] {
        &self.loaded
    }

    pub fn load_initial(&mut self) {
        let variables = &mut self.slots[..self.code.width];
        variables.copy_from_slice(&self.code.globals[..self.code.width]);
        for (slot, value) in &self.inputs {
            variables[slot.index(0)] = self.heap.store(value.clone());
        }
        let (variables, places) = variables.split_at(self.code.first_place);
        let mut bytes: Vec<u8> = variables.iter().map(|&word| state::narrow(word)).collect();
        let bits = |byte: u8, &tokens| byte << 1 | u8::from(tokens != Word::ZERO);
        bytes.extend(places.chunks(8).map(|eight| eight.iter().rev().fold(0, bits)));
        self.queues.iter_mut().for_each(Vec::clear);
        state::write_queues(&mut bytes, &self.queues, &self.heap);
        state::write_wide(&mut bytes, variables, places, &self.heap);
        self.load(&bytes);
    }

    pub fn load(&mut self, bytes: &[u8]) {
        self.loads += 1;
        self.loaded.clear();
        self.loaded.extend_from_slice(bytes);
        self.heap.truncate(self.code.heap.len());
        let (narrow, rest) = bytes.split_at(self.code.first_place);
        let (bits, rest) = rest.split_at(self.code.place_bytes());
        let (variables, places) = self.slots[..self.code.width].split_at_mut(narrow.len());
        for (slot, &byte) in variables.iter_mut().zip(narrow) {
            *slot = state::widen(byte);
        }
        if !places.is_empty() {
            places.fill(Word::ZERO);
            for (index, mut byte) in bits.iter().copied().enumerate() {
                while byte != 0 {
                    places[8 * index + byte.trailing_zeros() as usize] = Word::small(1);
                    byte &= byte - 1;
                }
            }
        }
        let mut reader = Reader(rest);
        for queue in &mut self.queues {
            reader.queue(queue, &mut self.heap);
        }
        self.wide_start = bytes.len() - reader.0.len();
        if !reader.0.is_empty() {
            for (slot, _) in variables.iter_mut().zip(narrow).filter(|(_, byte)| **byte == WIDE) {
                *slot = reader.word(&mut self.heap);
            }
            while !reader.0.is_empty() {
                let place = reader.natural() as usize;
                places[place] = reader.word(&mut self.heap);
            }
        }
        self.heap_floor = self.heap.len();
    }

    /// Writes the state that the path has reached into `next`.
    #[inline(always)]
    pub fn pack(&mut self) {
        let Code { width, first_place, .. } = *self.code;
        let head = first_place + self.code.place_bytes();
        self.next.clear();
        self.next.extend_from_slice(&self.loaded);
        let mut wide_changed = false;
        let (narrow, bits) = self.next[..head].split_at_mut(first_place);
        for &(slot, old) in &self.trail {
            let (slot, word) = (slot as usize, self.slots[slot as usize]);
            if let Some(byte) = narrow.get_mut(slot) {
                let new = state::narrow(word);
                wide_changed |= new.max(*byte) == WIDE;
                *byte = new;
            } else if slot < width {
                let (index, bit) = state::bit(slot - first_place);
                wide_changed |= state::is_crowded(Word(word.0 | old.0));
                bits[index] = bits[index] & !bit | if word == Word::ZERO { 0 } else { bit };
            }
        }
        self.lifetimes.iter().for_each(|it| it.forget_if_dead(narrow, bits));
        if wide_changed || !self.queue_trail.is_empty() {
            self.next.truncate(head);
            state::write_queues(&mut self.next, &self.queues, &self.heap);
            if wide_changed {
                let (variables, places) = self.slots[..width].split_at(first_place);
                state::write_wide(&mut self.next, variables, places, &self.heap);
            } else if self.wide_start < self.loaded.len() {
                self.next.extend_from_slice(&self.loaded[self.wide_start..]);
            }
        }
    }

    #[inline(always)]
    pub fn read(&self, slot: Slot, base: u32) -> Word {
        self.slots[slot.index(base)]
    }

    #[inline(always)]
    pub fn write(&mut self, slot: Slot, base: u32, word: Word) {
        let index = slot.index(base);
        let old = std::mem::replace(&mut self.slots[index], word);
        if slot.is_global() {
            self.trail.push((index as u32, old));
        }
    }

    /// Takes back all but the first changes to slots and to queues.
    #[inline(always)]
    pub fn undo(&mut self, writes: usize, queue_changes: usize) {
        for &(slot, old) in self.trail[writes..].iter().rev() {
            self.slots[slot as usize] = old;
        }
        self.trail.truncate(writes);
        while self.queue_trail.len() > queue_changes
            && let Some(change) = self.queue_trail.pop()
        {
            let queue = &mut self.queues[change.queue as usize];
            match change.removed_at {
                Some(position) => queue.insert(position as usize, change.message),
                None => drop(queue.pop()),
            }
        }
    }

    /// Frees what a long path no longer needs. Every live word must be in a slot or a queue.
    pub fn tidy(&mut self, top: u32) {
        // Since the last fork, only the first write to each slot matters.
        let kept = self.forks.last().map_or(0, |fork| fork.writes);
        if self.trail.len() - kept > self.code.globals.len() {
            let mut recent = self.trail.split_off(kept);
            recent.sort_by_key(|&(slot, _)| slot);
            recent.dedup_by_key(|&mut (slot, _)| slot);
            self.trail.append(&mut recent);
        }
        if self.heap.len() > self.heap_floor {
            let queued = self.queues.iter_mut().flatten();
            let removed = self.queue_trail.iter_mut().map(|change| &mut change.message);
            let roots = (self.slots[..top as usize].iter_mut())
                .chain(self.trail.iter_mut().map(|(_, old)| old))
                .chain(queued.chain(removed).map(|message| &mut message.payload));
            self.heap.collect(self.heap_floor, roots);
        }
    }
}
