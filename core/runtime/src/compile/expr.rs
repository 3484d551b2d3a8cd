//! Instructions for expressions.

use assay_report::Place;

use super::{Compiler, Label};
use crate::Value;
use crate::code::{Arithmetic, Comparison, Instruction, Run, Slot};
use crate::ir::{Expr, Iteration, LocalId, Op, Tag};
use crate::word::Word;

impl Compiler<'_> {
    /// A slot that holds the value, which may be a temporary of the caller's.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        match expr {
            Expr::Const(value) => self.constant(value),
            Expr::Variable(variable) => self.code.variables[variable.index()],
            Expr::Local(local) => self.read_local(*local),
            Expr::Require(inner, fault) => {
                let (value, number) = (self.operand(inner), self.fault(fault));
                self.emit_at(fault.place, Instruction::Require { value, fault: number });
                value
            }
            _ => {
                let to = self.temporary();
                self.expr_into(expr, to);
                to
            }
        }
    }

    fn read_local(&mut self, id: LocalId) -> Slot {
        let local = self.local(id);
        if self.scope.assigned.contains(&id) {
            return local;
        }
        self.scope.to_clear.push(id);
        if self.program.locals[id.index()].definition.is_some() {
            if !self.scope.definitions.contains_key(&id) {
                let label = self.label();
                self.scope.definitions.insert(id, label);
                self.scope.undefined.push(id);
            }
            let target = self.scope.definitions[&id];
            self.emit(Instruction::Force { local, target });
        }
        self.scope.assigned.push(id);
        local
    }

    fn operands(&mut self, exprs: &[Expr]) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            slots.push(match is_local(expr) && exprs[index + 1..].iter().any(may_set_locals) {
                true => {
                    let copy = self.temporary();
                    self.expr_into(expr, copy);
                    copy
                }
                false => self.operand(expr),
            });
        }
        slots
    }

    /// Writes `to` last, so the expression may read it.
    pub(super) fn expr_into(&mut self, expr: &Expr, to: Slot) {
        self.with_temporaries(|this| match expr {
            Expr::Const(_) | Expr::Variable(_) | Expr::Local(_) | Expr::Require(..) => {
                let from = this.operand(expr);
                this.emit(Instruction::Copy { to, from });
            }
            Expr::Apply(op, operands, _) if is_test(*op, operands) => this.truth_into(expr, to),
            Expr::Iterate(Iteration::ForAll, ..) => this.truth_into(expr, to),
            Expr::Apply(op, operands, place) => this.apply(*op, operands, *place, to),
            Expr::If(test, then, otherwise) => this.either(
                test,
                |this| this.expr_into(then, to),
                |this| this.expr_into(otherwise, to),
            ),
            Expr::Call(function, arguments, place) => {
                let slots = this.operands(arguments);
                let arguments = Run::append(&mut this.code.operands, slots);
                this.emit_at(*place, Instruction::Call { to, function: function.0, arguments });
            }
            Expr::Block(statements, value) => {
                this.block(statements, None);
                this.expr_into(value, to);
            }
            Expr::Iterate(kind, local, sequence, body) => {
                this.gather(*kind, *local, sequence, body);
                this.emit(Instruction::EndGathering { to });
            }
            Expr::Oldest(queue, tags) => {
                let tags = this.sorted(tags);
                this.emit(Instruction::Oldest { to, queue: queue.0, tags });
            }
            Expr::TagAt(queue, position) => {
                let position = this.operand(position);
                this.emit(Instruction::TagAt { to, queue: queue.0, position });
            }
            Expr::PayloadAt(queue, position) => {
                let position = this.operand(position);
                this.emit(Instruction::PayloadAt { to, queue: queue.0, position });
            }
            Expr::Fail(fault) => {
                let fault = this.fault(fault);
                this.emit(Instruction::Fail { fault });
            }
        });
    }

    fn sorted(&mut self, tags: &[Tag]) -> Run {
        let mut numbers: Vec<u32> = tags.iter().map(|tag| tag.0).collect();
        numbers.sort_unstable();
        Run::append(&mut self.code.tags, numbers)
    }

    fn apply(&mut self, op: Op, operands: &[Expr], place: Place, to: Slot) {
        let slots = self.operands(operands);
        let by = match (op, operands) {
            (Op::Add, [_, amount]) => small_amount(amount),
            (Op::Subtract, [_, amount]) => small_amount(amount).map(|word| -word),
            _ => None,
        };
        let instruction = match (op, slots.as_slice()) {
            (_, &[left, amount])
                if left == to
                    && to.is_global()
                    && let Some(by) = by =>
            {
                Instruction::Count {
                    counter: to.index(0) as u32,
                    by,
                    amount,
                    subtracts: op == Op::Subtract,
                }
            }
            (Op::Add, &[left, right]) => Instruction::Add(Arithmetic { to, left, right }),
            (Op::Subtract, &[left, right]) => Instruction::Subtract(Arithmetic { to, left, right }),
            (Op::Multiply, &[left, right]) => Instruction::Multiply(Arithmetic { to, left, right }),
            (Op::Remainder, &[left, right]) => {
                Instruction::Remainder(Arithmetic { to, left, right })
            }
            _ => Instruction::Apply {
                to,
                op: Run::append(&mut self.code.ops, [op]).start,
                operands: Run::append(&mut self.code.operands, slots),
            },
        };
        self.emit_at(place, instruction);
    }

    /// Returns the value from the current routine.
    pub(super) fn tail(&mut self, expr: &Expr) {
        self.with_temporaries(|this| match expr {
            Expr::If(test, then, otherwise) => {
                this.either(test, |this| this.tail(then), |this| this.tail(otherwise));
            }
            Expr::Apply(op, operands, _) if is_test(*op, operands) => {
                let give =
                    |truth| move |this: &mut Self| this.tail(&Expr::Const(Value::Boolean(truth)));
                this.either(expr, give(true), give(false));
            }
            Expr::Block(statements, value) => {
                this.block(statements, None);
                this.tail(value);
            }
            _ => {
                let value = this.operand(expr);
                this.emit(Instruction::Return { value });
            }
        });
    }

    pub(super) fn either(
        &mut self,
        test: &Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (second, end) = (self.label(), self.label());
        self.jump_if(test, false, second);
        self.conditionally(then);
        self.emit(Instruction::Jump { target: end });
        self.bind(second);
        self.conditionally(otherwise);
        self.bind(end);
    }

    fn truth_into(&mut self, test: &Expr, to: Slot) {
        let set = |word| {
            move |this: &mut Self| {
                let from = this.word(word);
                this.emit(Instruction::Copy { to, from });
            }
        };
        self.either(test, set(Word::TRUE), set(Word::FALSE));
    }

    /// Jumps if the test comes out as `when`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, test: &Expr, when: bool, target: Label) {
        self.with_temporaries(|this| match test {
            Expr::Const(Value::Boolean(truth)) => {
                if *truth == when {
                    this.emit(Instruction::Jump { target });
                }
            }
            Expr::Apply(Op::Not, operands, place) if is_test(Op::Not, operands) => {
                this.place = *place;
                this.jump_if(&operands[0], !when, target);
            }
            Expr::Apply(op, operands, place) if is_test(*op, operands) => {
                let slots = this.operands(operands);
                let comparison = Comparison { left: slots[0], right: slots[1], when, target };
                let instruction = match op {
                    Op::Less => Instruction::JumpLess(comparison),
                    Op::LessOrEqual => Instruction::JumpLessOrEqual(comparison),
                    _ => Instruction::JumpEqual(comparison),
                };
                this.emit_at(*place, instruction);
            }
            Expr::If(first, then, otherwise) => match (&**then, &**otherwise) {
                (Expr::Const(Value::Boolean(result)), rest) => {
                    this.short_circuit(first, (true, *result), rest, when, target);
                }
                (rest, Expr::Const(Value::Boolean(result))) => {
                    this.short_circuit(first, (false, *result), rest, when, target);
                }
                _ => this.either(
                    first,
                    |this| this.jump_if(then, when, target),
                    |this| this.jump_if(otherwise, when, target),
                ),
            },
            Expr::Iterate(Iteration::ForAll, local, sequence, body) => {
                let end = this.label();
                let on_false = if when { end } else { target };
                this.for_each(*local, sequence, |this| this.jump_if(body, false, on_false));
                if when {
                    this.emit(Instruction::Jump { target });
                }
                this.bind(end);
            }
            _ => {
                let value = this.operand(test);
                this.emit(Instruction::JumpIf { value, when, target });
            }
        });
    }

    /// `jump_if` of a test that is `result` if `first` is `deciding`, and otherwise is `rest`.
    fn short_circuit(
        &mut self,
        first: &Expr,
        (deciding, result): (bool, bool),
        rest: &Expr,
        when: bool,
        target: Label,
    ) {
        let end = self.label();
        self.jump_if(first, deciding, if result == when { target } else { end });
        self.conditionally(|this| this.jump_if(rest, when, target));
        self.bind(end);
    }

    fn gather(&mut self, kind: Iteration, local: LocalId, sequence: &Expr, body: &Expr) {
        self.emit(Instruction::BeginGathering);
        self.for_each(local, sequence, |this| {
            let skip = this.label();
            let value = match kind {
                Iteration::Select => {
                    this.jump_if(body, false, skip);
                    this.local(local)
                }
                _ => this.operand(body),
            };
            this.emit(Instruction::Gather { value });
            this.bind(skip);
        });
    }

    pub(super) fn for_each(&mut self, local: LocalId, over: &Expr, body: impl FnOnce(&mut Self)) {
        let (sequence, cursor, element) = (self.lasting(), self.lasting(), self.local(local));
        self.expr_into(over, sequence);
        let (from, place) = (self.word(Word::ZERO), self.place);
        self.emit(Instruction::Copy { to: cursor, from });
        let (next, end) = (self.label_here(), self.label());
        self.emit(Instruction::Next { sequence, cursor, element, target: end });
        self.conditionally(|this| {
            this.scope.assigned.push(local);
            body(this);
        });
        self.emit_at(place, Instruction::Turn { target: next });
        self.bind(end);
    }
}

/// Whether the operation compiles to a jump.
fn is_test(op: Op, operands: &[Expr]) -> bool {
    matches!((op, operands.len()), (Op::Not, 1) | (Op::Less | Op::LessOrEqual | Op::Equal, 2))
}

/// The word of a constant that fits in an instruction.
fn small_amount(expr: &Expr) -> Option<i32> {
    let Expr::Const(value) = expr else {
        return None;
    };
    let amount = value.as_i64().filter(|amount| amount.unsigned_abs() < 1 << 30)?;
    Some(Word::small(amount).0 as i32)
}

fn is_local(expr: &Expr) -> bool {
    match expr {
        Expr::Require(inner, _) => is_local(inner),
        _ => matches!(expr, Expr::Local(_)),
    }
}

fn may_set_locals(expr: &Expr) -> bool {
    match expr {
        Expr::Block(..) | Expr::Iterate(..) => true,
        Expr::Apply(_, operands, _) | Expr::Call(_, operands, _) => {
            operands.iter().any(may_set_locals)
        }
        Expr::If(a, b, c) => [a, b, c].into_iter().any(|part| may_set_locals(part)),
        Expr::Require(inner, _) | Expr::TagAt(_, inner) | Expr::PayloadAt(_, inner) => {
            may_set_locals(inner)
        }
        Expr::Const(_) | Expr::Variable(_) | Expr::Local(_) | Expr::Oldest(..) | Expr::Fail(_) => {
            false
        }
    }
}
