//! What the instruction loop leaves out of line: large values, limits and faults.
//!
//! Each `next` here is the address after the instruction at work.

use std::borrow::Cow;

use super::execute::Stop;
use super::machine::{Machine, Remembered};
use crate::Value;
use crate::code::{Address, Slot};
use crate::ir::{Fault, FaultKind, Limit, Op};
use crate::value::{LEAST, apply_to_numbers, apply_within, brief, effort};
use crate::word::Word;

/// The steps between two polls of the host.
const POLL_EVERY: u64 = 1 << 16;
/// The notes, choices and queue changes that one move may pile up.
const MOST_RECORDED: usize = 1 << 20;

impl Machine<'_> {
    #[cold]
    #[inline(never)]
    pub fn operate_on_two(
        &mut self,
        op: Op,
        left: Slot,
        right: Slot,
        base: u32,
        next: Address,
    ) -> Result<Word, Stop> {
        self.operate(op, &[left, right], base, next)
    }

    #[inline(never)]
    pub fn operate(
        &mut self,
        op: Op,
        slots: &[Slot],
        base: u32,
        next: Address,
    ) -> Result<Word, Stop> {
        if let Some(word) = self.operate_on_words(op, slots, base) {
            self.meter.clock += LEAST;
            return Ok(word);
        }
        let mut walked = 0;
        for &slot in slots {
            let word = self.read(slot, base);
            walked += self.touch(word);
            self.operands.push(self.heap.value(word));
        }
        if let Op::Tool(tool) = op {
            let outputs = self.call_tool(tool, self.code.places[next as usize - 1])?;
            return Ok(self.produce(outputs));
        }
        let result = apply_within(op, &self.operands, &self.limits);
        if let Ok(value) = &result {
            self.meter.clock += effort(op, &self.operands, walked, value);
        }
        self.operands.clear();
        match result {
            Ok(value) => Ok(self.produce(value)),
            Err(error) => Err(self.fail(error.at(self.code.places[next as usize - 1]))),
        }
    }

    /// `None` unless the operands are two numbers, and they and the result need no heap.
    #[inline]
    fn operate_on_words(&self, op: Op, slots: &[Slot], base: u32) -> Option<Word> {
        let &[left, right] = slots else { return None };
        let (x, y) = (self.read(left, base).as_number()?, self.read(right, base).as_number()?);
        Word::immediate(&apply_to_numbers(op, &x, &y, &self.limits)?)
    }

    /// Notes whether a value in use is rounded, and gives its size if it is on the heap.
    fn touch(&mut self, word: Word) -> u64 {
        self.heap.boxed(word).map_or(0, |boxed| {
            self.is_rounded |= boxed.is_rounded;
            self.has_rounded |= boxed.is_rounded;
            boxed.size
        })
    }

    /// Stores a new value, and counts its size as steps.
    fn produce(&mut self, value: Value) -> Word {
        let word = self.heap.store(value);
        self.meter.clock += self.touch(word) / 2;
        word
    }

    #[inline(never)]
    pub fn element(
        &mut self,
        of: Word,
        position: usize,
        next: Address,
    ) -> Result<Option<Word>, Stop> {
        if of == Word::UNSET {
            let message = "there is no value to iterate over".to_owned();
            return Err(self.fail_before(next, FaultKind::Error, message));
        }
        let element = self.heap.value(of).elements().get(position).cloned();
        Ok(element.map(|element| self.produce(element)))
    }

    #[inline(never)]
    pub fn gather(&mut self, word: Word, next: Address) -> Result<(), Stop> {
        let (value, limit) = (self.heap.value(word), self.limits.size);
        if let Some((parts, size)) = self.gathering.last_mut()
            && !value.elements().is_empty()
        {
            let added = value.size();
            self.meter.clock += added / 2;
            *size += added;
            parts.push(value);
            if *size > limit.into() {
                let message = format!("this would hold more than {limit} elements or bytes");
                return Err(self.fail_before(next, FaultKind::Limit(Limit::Size), message));
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn end_gathering(&mut self) -> Word {
        let (parts, _) = self.gathering.pop().unwrap_or_default();
        self.produce(Value::sequence(parts))
    }

    /// The value of a constant function, if it is known. If not, the function gets steps of its own,
    /// so that a move costs the same whether or not it is the first to call it.
    #[inline(never)]
    pub fn recall(&mut self, function: u32) -> Option<Word> {
        let known = self.remembered[function as usize].as_ref();
        let Some(known) = known.filter(|it| it.until >= self.loads) else {
            self.suspended.push((self.meter.steps(), self.is_rounded));
            self.meter.set_steps(0, self.limits.steps);
            self.is_rounded = false;
            return None;
        };
        self.is_rounded |= known.is_rounded;
        Some(known.value.clone().unwrap_or_else(|boxed| self.heap.push(boxed)))
    }

    #[inline(never)]
    pub fn remember(&mut self, function: u32, word: Word, reads_inputs: bool) {
        self.remembered[function as usize] = Some(Remembered {
            value: self.heap.boxed(word).cloned().map_or(Ok(word), Err),
            is_rounded: self.is_rounded,
            until: if reads_inputs { self.loads } else { u64::MAX },
        });
        let (steps, was_rounded) = self.suspended.pop().unwrap_or_default();
        self.meter.set_steps(steps, self.limits.steps);
        self.is_rounded |= was_rounded;
    }

    #[inline(never)]
    pub fn keep_note_value(&mut self, word: Word) {
        self.note_values.push((self.notes.len(), self.heap.value(word)));
    }

    /// Ends a path that has run too long, and now and then polls the host and frees memory.
    #[cold]
    pub fn answer_alarm(&mut self, top: u32, next: Address) -> Result<(), Stop> {
        let (steps, limit) = (self.meter.steps(), self.limits.steps);
        let recorded = self.notes.len() + self.forks.len() + self.queue_trail.len();
        if self.meter.clock > self.meter.next_poll {
            self.meter.next_poll = self.meter.clock + POLL_EVERY;
            self.meter.was_interrupted |= self.meter.should_stop.is_some_and(|stop| stop());
            self.tidy(top);
        }
        self.meter.set_steps(steps, limit);
        let message = if self.meter.was_interrupted {
            self.meter.next_poll = 0;
            "this was stopped before it ended".to_owned()
        } else if steps > limit {
            format!("this did not end within {limit} steps")
        } else if recorded > MOST_RECORDED {
            format!("this did not end within {MOST_RECORDED} statements of one move")
        } else {
            return Ok(());
        };
        Err(self.fail_before(next, FaultKind::Limit(Limit::Steps), message))
    }

    #[cold]
    pub fn too_deep(&mut self, next: Address) -> Stop {
        let message = format!("calls nest more than {} deep", self.frames.len());
        self.fail_before(next, FaultKind::Limit(Limit::Calls), message)
    }

    #[cold]
    pub fn circular(&mut self, next: Address) -> Stop {
        self.fail_before(next, FaultKind::Error, "a value here depends on itself".to_owned())
    }

    #[cold]
    pub fn no_message(&mut self, next: Address) -> Stop {
        let message = "the queue has no message at this position".to_owned();
        self.fail_before(next, FaultKind::Error, message)
    }

    #[cold]
    pub fn not_boolean(&self, word: Word, at: Address) -> Fault {
        Fault {
            kind: FaultKind::Error,
            message: format!("a Boolean is needed here, not `{}`", brief(&self.heap.value(word))),
            place: self.code.places[at as usize],
        }
    }

    /// Raises one of the program's own faults.
    #[cold]
    pub fn raise(&mut self, fault: u32) -> Stop {
        self.fault = Some(Cow::Borrowed(&self.code.faults[fault as usize]));
        Stop::Faulted
    }

    #[cold]
    pub fn fail(&mut self, fault: Fault) -> Stop {
        self.fault = Some(Cow::Owned(fault));
        Stop::Faulted
    }

    fn fail_before(&mut self, next: Address, kind: FaultKind, message: String) -> Stop {
        let place = self.code.places[next as usize - 1];
        self.fail(Fault { kind, message, place })
    }
}
