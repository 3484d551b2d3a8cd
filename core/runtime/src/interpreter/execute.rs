//! The instruction loop. Small integers are handled here, and all else in `operate`.

use std::convert::Infallible;

use super::machine::{Frame, Machine, QueueChange};
use super::paths::Offer;
use crate::Value;
use crate::code::{Address, Arithmetic, Code, Comparison, Instruction, Routine, Slot};
use crate::ir::{Fault, FunctionId, Op};
use crate::state::Message;
use crate::word::Word;

/// Bounds the memory of deep calls to a function that has many locals.
const MOST_FRAME_SLOTS: u32 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Finished,
    Disabled,
    /// Several alternatives are on offer.
    Forked,
    /// `Machine::fault` says why.
    Faulted,
}

/// Where the machine is: the next instruction, and the bounds of the frame.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub next: Address,
    pub base: u32,
    pub top: u32,
}

impl Machine<'_> {
    #[inline]
    fn outermost(&self, next: Address) -> Cursor {
        let base = self.code.globals.len() as u32;
        Cursor { next, base, top: base + self.code.frame_size }
    }

    #[inline]
    pub fn execute_rule(&mut self, address: Address) -> Stop {
        let at = self.outermost(address);
        let Err(stop) = self.execute(at.next, at.base, at.top);
        stop
    }

    /// Calls a function on the loaded state, and reads its result before the heap is put back.
    #[inline]
    pub fn evaluate<T>(
        &mut self,
        function: FunctionId,
        arguments: &[Value],
        read: impl FnOnce(&Self, Word) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (caller, result) = (self.outermost(Code::FINISH), Slot::in_frame(0));
        let routine = self.code.functions[function.index()];
        let callee = self.enter(routine, result, caller);
        for (index, &default) in routine.defaults.of(&self.code.defaults).iter().enumerate() {
            let argument = arguments.get(index).map(|value| self.heap.store(value.clone()));
            self.slots[callee.base as usize + index] = argument.unwrap_or(default);
        }
        self.meter.set_steps(0, self.limits.steps);
        let Err(_) = self.execute(callee.next, callee.base, callee.top);
        let value = match self.fault.take() {
            None => read(self, self.read(result, caller.base)),
            Some(fault) => {
                self.recover();
                Err(fault.into_owned())
            }
        };
        self.is_rounded = false;
        self.heap.truncate(self.heap_floor);
        value
    }

    /// Pushes a frame for the routine, above the caller's.
    #[inline(always)]
    fn enter(&mut self, routine: Routine, to: Slot, caller: Cursor) -> Cursor {
        self.suspend(to, caller);
        let top = caller.top + routine.frame_size;
        if self.slots.len() < top as usize {
            self.slots.resize(top as usize, Word::UNSET);
        }
        Cursor { next: routine.entry, base: caller.top, top }
    }

    #[inline(always)]
    fn suspend(&mut self, to: Slot, Cursor { next, base, top }: Cursor) {
        self.frames.push(Frame { back: next, to, base, top });
    }

    /// Takes the cursor in parts, because one passed whole stays in memory.
    fn execute(&mut self, next: Address, base: u32, top: u32) -> Result<Infallible, Stop> {
        let mut at = Cursor { next, base, top };
        let code = self.code;
        let instructions = code.instructions.as_slice();
        loop {
            let instruction = &instructions[at.next as usize];
            at.next += 1;
            match *instruction {
                Instruction::Finish => return Err(Stop::Finished),
                Instruction::Disable => return Err(Stop::Disabled),
                Instruction::Fail { fault } => return Err(self.raise(fault)),
                Instruction::Require { value, fault } => {
                    if self.read(value, at.base) == Word::UNSET {
                        return Err(self.raise(fault));
                    }
                }
                Instruction::Copy { to, from } => self.write(to, at.base, self.read(from, at.base)),

                Instruction::Count { counter, by, amount, subtracts } => {
                    let old = self.slots[counter as usize];
                    self.slots[counter as usize] = match old.0.checked_add(by.into()) {
                        Some(sum) if old.as_integer().is_some() => Word(sum),
                        _ => {
                            let op = if subtracts { Op::Subtract } else { Op::Add };
                            self.operate_on_two(
                                op,
                                Slot::global(counter as usize),
                                amount,
                                at.base,
                                at.next,
                            )?
                        }
                    };
                    self.trail.push((counter, old));
                }
                Instruction::Add(sum) => self.arithmetic(Op::Add, sum, at, i64::checked_add)?,
                Instruction::Subtract(difference) => {
                    self.arithmetic(Op::Subtract, difference, at, i64::checked_sub)?;
                }
                Instruction::Multiply(product) => {
                    self.arithmetic(Op::Multiply, product, at, |a, b| a.checked_mul(b >> 1))?;
                }
                Instruction::Remainder(remainder) => {
                    self.arithmetic(Op::Remainder, remainder, at, i64::checked_rem)?;
                }
                Instruction::Apply { to, op, operands } => {
                    let words = operands.of(&code.operands);
                    let word = self.operate(code.ops[op as usize], words, at.base, at.next)?;
                    self.write(to, at.base, word);
                }

                Instruction::Jump { target } => at.next = target,
                Instruction::JumpIf { value, when, target } => {
                    let truth = match self.read(value, at.base) {
                        Word::TRUE => true,
                        Word::FALSE => false,
                        other => return Err(self.fail(self.not_boolean(other, at.next - 1))),
                    };
                    if truth == when {
                        at.next = target;
                    }
                }
                Instruction::JumpLess(test) => self.compare(Op::Less, test, &mut at)?,
                Instruction::JumpLessOrEqual(test) => {
                    self.compare(Op::LessOrEqual, test, &mut at)?
                }
                Instruction::JumpEqual(test) => self.compare(Op::Equal, test, &mut at)?,
                Instruction::Switch { value, targets } => {
                    let number = self.index(value, at.base);
                    if let Some(&target) = targets.of(&code.targets).get(number) {
                        at.next = target;
                    }
                }
                Instruction::Turn { target } => {
                    self.step(at)?;
                    at.next = target;
                }
                Instruction::Next { sequence, cursor, element, target } => {
                    let position = self.index(cursor, at.base);
                    match self.element(self.read(sequence, at.base), position, at.next)? {
                        Some(word) => {
                            self.write(element, at.base, word);
                            self.write(cursor, at.base, Word::small(position as i64 + 1));
                        }
                        None => at.next = target,
                    }
                }
                Instruction::BeginGathering => self.gathering.push((Vec::new(), 0)),
                Instruction::Gather { value } => self.gather(self.read(value, at.base), at.next)?,
                Instruction::EndGathering { to } => {
                    let word = self.end_gathering();
                    self.write(to, at.base, word);
                }

                Instruction::Call { to, function, arguments } => {
                    self.step(at)?;
                    if self.frames.len() >= self.limits.calls as usize
                        || at.top - self.code.globals.len() as u32 > MOST_FRAME_SLOTS
                    {
                        return Err(self.too_deep(at.next));
                    }
                    let routine = code.functions[function as usize];
                    let callee = self.enter(routine, to, at);
                    let arguments = arguments.of(&code.operands);
                    for (index, &default) in routine.defaults.of(&code.defaults).iter().enumerate()
                    {
                        let argument = arguments.get(index).map(|&slot| self.read(slot, at.base));
                        self.slots[callee.base as usize + index] = argument.unwrap_or(default);
                    }
                    at = callee;
                }
                Instruction::Force { local, target } => match self.read(local, at.base) {
                    Word::PENDING => {
                        self.write(local, at.base, Word::FORCING);
                        self.suspend(local, at);
                        at.next = target;
                    }
                    Word::FORCING => return Err(self.circular(at.next)),
                    _ => {}
                },
                Instruction::Return { value } => {
                    let word = self.read(value, at.base);
                    let Frame { back, to, base, top } = self.frames.pop().ok_or(Stop::Finished)?;
                    at = Cursor { next: back, base, top };
                    self.write(to, base, word);
                }
                Instruction::Recall { to, function, target } => {
                    if let Some(word) = self.recall(function) {
                        self.write(to, at.base, word);
                        at.next = target;
                    }
                }
                Instruction::Remember { value, function, reads_inputs } => {
                    self.remember(function, self.read(value, at.base), reads_inputs);
                }

                Instruction::Offer { pick, target } => self.offers.push(Offer { pick, target }),
                Instruction::OfferIfLess { left, right, when, pick, target } => {
                    if self.holds(Op::Less, left, right, at)? == when {
                        self.offers.push(Offer { pick, target });
                    }
                }
                Instruction::Choose { choice } => {
                    self.choose(Some(choice), &mut at)?;
                }
                Instruction::Turnstile { blocks } => {
                    match self.offer_pieces(blocks.of(&code.operands)) {
                        Some(start) => at.next = start,
                        None => self.choose(None, &mut at)?,
                    }
                }

                Instruction::Enqueue { queue, tag, payload, fault } => {
                    let message = Message { tag, payload: self.read(payload, at.base) };
                    let messages = &mut self.queues[queue as usize];
                    if messages.len() >= code.capacities[queue as usize] as usize {
                        return Err(self.raise(fault));
                    }
                    messages.push(message);
                    let notes = self.notes.len() as u32;
                    self.queue_trail.push(QueueChange { queue, removed_at: None, message, notes });
                }
                Instruction::Dequeue { queue, position } => {
                    let (index, message) = self.message(queue, position, at)?;
                    let messages = &mut self.queues[queue as usize];
                    match index + 1 == messages.len() {
                        true => messages.truncate(index),
                        false => drop(messages.remove(index)),
                    }
                    let (removed_at, notes) = (Some(index as u32), self.notes.len() as u32);
                    self.queue_trail.push(QueueChange { queue, removed_at, message, notes });
                }
                Instruction::Oldest { to, queue, tags } => {
                    let tags = tags.of(&code.tags);
                    let mut messages = self.queues[queue as usize].iter();
                    let found =
                        messages.position(|message| tags.binary_search(&message.tag).is_ok());
                    self.missed |= u64::from(found.is_none()) << (queue % 64);
                    self.write(to, at.base, Word::small(found.map_or(-1, |index| index as i64)));
                }
                Instruction::TagAt { to, queue, position } => {
                    let (_, message) = self.message(queue, position, at)?;
                    self.write(to, at.base, Word::small(message.tag.into()));
                }
                Instruction::PayloadAt { to, queue, position } => {
                    let (_, message) = self.message(queue, position, at)?;
                    self.write(to, at.base, message.payload);
                }

                Instruction::Note(note) => self.notes.push(note),
                Instruction::Notes(run) => {
                    self.notes.extend(run.of(&code.notes).iter().copied());
                }
                Instruction::NoteValue { note, value } => {
                    if self.keeps_note_values {
                        self.keep_note_value(self.read(value, at.base));
                    }
                    self.notes.push(note);
                }
            }
        }
    }

    /// `on_words` works on doubled integers, and gives `None` to leave the case to `apply`.
    #[inline(always)]
    fn arithmetic(
        &mut self,
        op: Op,
        Arithmetic { to, left, right }: Arithmetic,
        at: Cursor,
        on_words: impl Fn(i64, i64) -> Option<i64>,
    ) -> Result<(), Stop> {
        let (a, b) = (self.read(left, at.base), self.read(right, at.base));
        let word = match on_words(a.0, b.0) {
            Some(result) if a.are_integers(b) => Word(result),
            _ => self.operate_on_two(op, left, right, at.base, at.next)?,
        };
        self.write(to, at.base, word);
        Ok(())
    }

    #[inline(always)]
    fn holds(&mut self, op: Op, left: Slot, right: Slot, at: Cursor) -> Result<bool, Stop> {
        let (a, b) = (self.read(left, at.base), self.read(right, at.base));
        Ok(match op {
            Op::Less if a.are_integers(b) => a.0 < b.0,
            Op::LessOrEqual if a.are_integers(b) => a.0 <= b.0,
            Op::Equal if a.compares_by_bits(b) => a == b,
            _ => self.operate_on_two(op, left, right, at.base, at.next)? == Word::TRUE,
        })
    }

    #[inline(always)]
    fn compare(&mut self, op: Op, test: Comparison, at: &mut Cursor) -> Result<(), Stop> {
        if self.holds(op, test.left, test.right, *at)? == test.when {
            // As a conditional move, this would make the next fetch wait for the operands.
            std::hint::black_box(());
            at.next = test.target;
        }
        Ok(())
    }

    /// A natural number, or else a position past the end of everything.
    #[inline(always)]
    fn index(&self, slot: Slot, base: u32) -> usize {
        let integer = self.read(slot, base).as_integer();
        integer.and_then(|integer| usize::try_from(integer).ok()).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn message(
        &mut self,
        queue: u32,
        position: Slot,
        at: Cursor,
    ) -> Result<(usize, Message), Stop> {
        let index = self.index(position, at.base);
        match self.queues[queue as usize].get(index) {
            Some(&message) => Ok((index, message)),
            None => Err(self.no_message(at.next)),
        }
    }

    #[inline(always)]
    fn step(&mut self, at: Cursor) -> Result<(), Stop> {
        self.meter.clock += 1;
        match self.meter.clock > self.meter.alarm {
            true => self.answer_alarm(at.top, at.next),
            false => Ok(()),
        }
    }

    /// Goes on if nothing is on offer, jumps if one alternative is, and stops if several are.
    #[inline(always)]
    fn choose(&mut self, choice: Option<u32>, at: &mut Cursor) -> Result<(), Stop> {
        match self.offers[self.first_offer..] {
            [] => {}
            [only] => {
                at.next = only.target;
                self.offers.pop();
            }
            _ => {
                self.step(*at)?;
                return Err(self.branch(choice.map(|number| self.code.choices[number as usize])));
            }
        }
        Ok(())
    }

    /// Gives the address of the first block that has not started, or else offers each waiting piece.
    fn offer_pieces(&mut self, blocks: &[Slot]) -> Option<Address> {
        for (pick, &block) in (0..).zip(blocks) {
            match self.read(block, 0).as_integer() {
                Some(start @ ..=-1) => {
                    self.offers.truncate(self.first_offer);
                    return Some(-start as Address);
                }
                Some(piece @ 1..) => self.offers.push(Offer { pick, target: piece as Address }),
                _ => {}
            }
        }
        None
    }
}
