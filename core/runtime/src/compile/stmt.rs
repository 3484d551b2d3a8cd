//! Instructions for statements.

use assay_report::Place;

use super::{Compiler, Label};
use crate::code::{Address, Arithmetic, Comparison, Instruction, Run, Slot};
use crate::ir::{
    Alternative, Block, Choice, Expr, Fault, FaultKind, Limit, NoteId, QueueId, Stmt, Tag,
};
use crate::word::Word;

/// The block of an `Interleave` that is being compiled.
#[derive(Clone, Copy)]
pub(super) struct Strand {
    /// Holds where the block goes on.
    slot: Slot,
    /// Where it hands over to the other blocks.
    turnstile: Label,
}

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Stmt], strand: Option<Strand>) {
        for statement in block {
            self.with_temporaries(|this| this.statement(statement, strand));
        }
    }

    fn statement(&mut self, statement: &Stmt, strand: Option<Strand>) {
        match statement {
            Stmt::Set(variable, value) => {
                self.expr_into(value, self.code.variables[variable.index()]);
            }
            Stmt::SetLocal(local, value) => {
                let to = self.local(*local);
                self.expr_into(value, to);
                self.scope.assigned.push(*local);
            }
            Stmt::If(test, then, otherwise) if then.is_empty() || otherwise.is_empty() => {
                let end = self.label();
                self.jump_if(test, then.is_empty(), end);
                let body = if then.is_empty() { otherwise } else { then };
                self.conditionally(|this| this.block(body, strand));
                self.bind(end);
            }
            Stmt::If(test, then, otherwise) => self.either(
                test,
                |this| this.block(then, strand),
                |this| this.block(otherwise, strand),
            ),
            Stmt::Switch(value, arms) => self.switch(value, arms, strand),
            Stmt::While(test, body, place) => {
                self.place = *place;
                let (again, end) = (self.label_here(), self.label());
                self.jump_if(test, false, end);
                self.conditionally(|this| this.block(body, strand));
                self.emit_at(*place, Instruction::Turn { target: again });
                self.bind(end);
            }
            Stmt::ForEach(local, sequence, body) => {
                self.for_each(*local, sequence, |this| this.block(body, strand));
            }
            Stmt::Choose { choice, alternatives, otherwise } => {
                self.choose(*choice, alternatives, otherwise, strand);
            }
            Stmt::Interleave(blocks) => self.interleave(blocks, strand),
            Stmt::Piece(body) => {
                if let Some(strand) = strand {
                    self.wait_for_turn(strand);
                }
                self.block(body, None);
            }
            Stmt::Enqueue(queue, tag, payload, place) => {
                self.enqueue(*queue, *tag, payload, *place)
            }
            Stmt::Dequeue(queue, position) => {
                let position = self.operand(position);
                self.emit(Instruction::Dequeue { queue: queue.0, position });
            }
            Stmt::Note(note, value) => self.note(*note, value.as_ref()),
            Stmt::Disabled => self.emit(Instruction::Disable),
            Stmt::Fail(fault) => {
                let fault = self.fault(fault);
                self.emit(Instruction::Fail { fault });
            }
        }
    }

    fn switch(&mut self, value: &Expr, arms: &[(Vec<u32>, Block)], strand: Option<Strand>) {
        let (value, end) = (self.operand(value), self.label());
        let labels: Vec<Label> = arms.iter().map(|_| self.label()).collect();
        let cases: Vec<(u32, Label)> = (arms.iter().zip(&labels))
            .flat_map(|((numbers, _), &label)| numbers.iter().map(move |&number| (number, label)))
            .collect();
        let span = cases.iter().map(|&(number, _)| number as usize).max().unwrap_or(0);
        if cases.len() > 1 && span / 16 < cases.len() {
            let mut table = vec![end; span + 1];
            for &(number, label) in cases.iter().rev() {
                table[number as usize] = label;
            }
            let targets = Run::append(&mut self.code.targets, table);
            self.emit(Instruction::Switch { value, targets });
            self.emit(Instruction::Jump { target: end });
        } else if let Some((&(first, _), rest)) = cases.split_first() {
            for &(number, label) in rest.iter().filter(|&&(number, _)| number != first) {
                self.jump_on_number(value, number, true, label);
            }
            self.jump_on_number(value, first, false, end);
        }
        // An arm that lists nothing is left out, so the first case falls into its own arm.
        let listed = arms.iter().zip(labels).filter(|((numbers, _), _)| !numbers.is_empty());
        self.arms(listed.map(|((_, body), label)| (label, body)), end, strand);
    }

    fn jump_on_number(&mut self, left: Slot, number: u32, when: bool, target: Label) {
        let right = self.word(Word::small(number.into()));
        self.emit(Instruction::JumpEqual(Comparison { left, right, when, target }));
    }

    /// Compiles blocks that each start at their own label and go on at `end`.
    fn arms<'b>(
        &mut self,
        arms: impl Iterator<Item = (Label, &'b Block)>,
        end: Label,
        strand: Option<Strand>,
    ) {
        for (index, (label, body)) in arms.enumerate() {
            if index > 0 {
                self.emit(Instruction::Jump { target: end });
            }
            self.bind(label);
            self.conditionally(|this| this.block(body, strand));
        }
        self.bind(end);
    }

    fn choose(
        &mut self,
        choice: Choice,
        alternatives: &[Alternative],
        otherwise: &Block,
        strand: Option<Strand>,
    ) {
        self.place = choice.place;
        if let [only] = alternatives {
            return self.either(
                &only.guard,
                |this| this.block(&only.body, strand),
                |this| this.block(otherwise, strand),
            );
        }
        let mut arms = vec![(self.label(), otherwise)];
        for (pick, alternative) in (0..).zip(alternatives) {
            let (target, skip) = (self.label(), self.label());
            self.jump_if(&alternative.guard, false, skip);
            match self.mergeable() {
                Some(last)
                    if let Instruction::JumpLess(test) = *last
                        && test.target == skip =>
                {
                    let Comparison { left, right, when, .. } = test;
                    *last = Instruction::OfferIfLess { left, right, when: !when, pick, target };
                }
                _ => self.emit(Instruction::Offer { pick, target }),
            }
            self.bind(skip);
            arms.push((target, &alternative.body));
        }
        let number = Run::append(&mut self.code.choices, [choice]).start;
        self.emit_at(choice.place, Instruction::Choose { choice: number });
        let end = self.label();
        self.arms(arms.into_iter(), end, strand);
    }

    /// Each block runs until it meets a piece, and the last one to end goes on with what follows.
    /// Nested `Interleave`s share the turnstile of the outermost.
    fn interleave(&mut self, blocks: &[Block], outer: Option<Strand>) {
        if blocks.is_empty() {
            return;
        }
        let turnstile = outer.map_or_else(|| self.label(), |outer| outer.turnstile);
        let first_strand = self.strands.len();
        let (running, end) = (self.global(Word::ZERO), self.label());
        let (zero, one) = (self.word(Word::ZERO), self.word(Word::small(1)));
        let count = self.word(Word::small(blocks.len() as i64));
        self.emit(Instruction::Copy { to: running, from: count });
        let mut strands = Vec::new();
        for _ in blocks {
            let (slot, start) = (self.global(Word::ZERO), self.global(Word::ZERO));
            self.emit(Instruction::Copy { to: slot, from: start });
            strands.push((slot, start));
        }
        self.emit(Instruction::Jump { target: turnstile });
        for (block, (slot, start)) in blocks.iter().zip(strands) {
            self.strands.push(slot);
            self.code.globals[start.index(0)] = Word::small(-i64::from(self.entry()));
            self.emit(Instruction::Copy { to: slot, from: zero });
            self.block(block, Some(Strand { slot, turnstile }));
            self.emit(Instruction::Subtract(Arithmetic { to: running, left: running, right: one }));
            self.jump_on_number(running, 0, true, end);
            self.emit(Instruction::Jump { target: turnstile });
        }
        if outer.is_none() {
            let blocks = Run::append(&mut self.code.operands, self.strands.drain(first_strand..));
            self.bind(turnstile);
            self.emit(Instruction::Turnstile { blocks });
        }
        self.bind(end);
    }

    fn wait_for_turn(&mut self, strand: Strand) {
        let (resume, zero) = (self.global(Word::ZERO), self.word(Word::ZERO));
        self.emit(Instruction::Copy { to: strand.slot, from: resume });
        self.emit(Instruction::Jump { target: strand.turnstile });
        self.code.globals[resume.index(0)] = Word::small(self.entry().into());
        self.emit(Instruction::Copy { to: strand.slot, from: zero });
    }

    fn enqueue(&mut self, queue: QueueId, tag: Tag, payload: &Expr, place: Place) {
        let payload = self.operand(payload);
        let full = &self.program.queues[queue.index()];
        let fault = self.fault(&Fault {
            kind: FaultKind::Limit(Limit::Queue),
            message: format!(
                "the queue of `{}` is full: its capacity is {}",
                full.name, full.capacity
            ),
            place,
        });
        self.emit_at(place, Instruction::Enqueue { queue: queue.0, tag: tag.0, payload, fault });
    }

    fn note(&mut self, note: NoteId, value: Option<&Expr>) {
        self.place = self.program.notes[note.index()].place.unwrap_or(self.place);
        if let Some(value) = value {
            let value = self.operand(value);
            return self.emit(Instruction::NoteValue { note, value });
        }
        let Run { start, end } = Run::append(&mut self.code.notes, [note]);
        match self.mergeable() {
            Some(Instruction::Notes(earlier)) => earlier.end = end,
            Some(last @ Instruction::Note(_)) => {
                *last = Instruction::Notes(Run { start: start - 1, end })
            }
            _ => self.emit(Instruction::Note(note)),
        }
    }

    /// The last instruction, if the next one can be reached only from it.
    fn mergeable(&mut self) -> Option<&mut Instruction> {
        let follows_on = self.last_label < self.code.instructions.len() as Address;
        self.code.instructions.last_mut().filter(|_| follows_on)
    }
}
