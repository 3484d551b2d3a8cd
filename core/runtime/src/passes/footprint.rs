//! What a piece of code reads and writes, and whether it may stop a path.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{blocks, bodies};
use crate::Value;
use crate::ir::{
    Base, Expr, Function, FunctionId, Iteration, LocalId, Op, Program, QueueId, Stmt, Type,
    VariableId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Variable(VariableId),
    Queue(QueueId),
    Local(LocalId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint {
    pub reads: BTreeSet<Cell>,
    pub writes: BTreeSet<Cell>,
    /// It may raise a fault or never end. Outgrowing the limit on size does not count: that bounds
    /// the search, and is no behaviour of the model.
    pub may_fault: bool,
    pub may_overflow_queue: bool,
    pub may_disable: bool,
}

impl Footprint {
    pub fn absorb(&mut self, other: &Footprint) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
        self.may_fault |= other.may_fault;
        self.may_overflow_queue |= other.may_overflow_queue;
        self.may_disable |= other.may_disable;
    }

    /// Whether the two give the same result in either order.
    pub fn commutes_with(&self, other: &Footprint) -> bool {
        !self.disturbs(other) && !other.disturbs(self)
    }

    /// Of two ways to stop a path, the first hides the second, unless they end it alike.
    fn disturbs(&self, other: &Footprint) -> bool {
        let hides =
            (self.may_fault || self.may_disable) && (other.may_fault || other.may_overflow_queue);
        hides || !self.writes.is_disjoint(&other.reads) || !self.writes.is_disjoint(&other.writes)
    }
}

/// What an expression gives if it is set. Lowering wraps each read that may be unset in `Require`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Nothing,
    Boolean,
    Number,
    Anything,
}

impl Kind {
    fn of_type(ty: &Type) -> Kind {
        match ty.base {
            _ if ty.many => Kind::Anything,
            Base::Boolean => Kind::Boolean,
            Base::Integer | Base::Real | Base::Quantity(_) => Kind::Number,
            _ => Kind::Anything,
        }
    }

    fn of_value(value: &Value) -> Kind {
        match value {
            Value::Boolean(_) => Kind::Boolean,
            Value::Number(_) => Kind::Number,
            _ => Kind::Anything,
        }
    }

    fn or(self, other: Kind) -> Kind {
        match (self, other) {
            (Kind::Nothing, kind) | (kind, Kind::Nothing) => kind,
            _ if self == other => self,
            _ => Kind::Anything,
        }
    }
}

/// What is known of a program's variables, locals and functions, from which footprints follow.
pub struct Survey {
    variables: Vec<Kind>,
    locals: Vec<Kind>,
    definitions: Vec<Option<Rc<Expr>>>,
    /// The footprint of a call, and its result.
    functions: Vec<(Footprint, Kind)>,
    /// The calls and the lazy locals that the current walk has met.
    calls: Vec<FunctionId>,
    forced: Vec<LocalId>,
}

impl Survey {
    pub fn new(program: &Program) -> Self {
        // A function that calls itself meets this summary, and so never loses `may_fault`.
        let unknown = Footprint { may_fault: true, ..Footprint::default() };
        let definitions = program.locals.iter().map(|local| local.definition.clone().map(Rc::new));
        let mut survey = Survey {
            variables: program.variables.iter().map(|v| Kind::of_type(&v.ty)).collect(),
            locals: vec![Kind::Nothing; program.locals.len()],
            definitions: definitions.collect(),
            functions: vec![(unknown, Kind::Anything); program.functions.len()],
            calls: Vec::new(),
            forced: Vec::new(),
        };
        let order = survey.callees_first(program);
        survey.locals.fill(Kind::Nothing);
        for parameter in program.functions.iter().flat_map(|function| &function.parameters) {
            survey.locals[parameter.index()] = Kind::Anything;
        }
        loop {
            let (locals, mut has_changed) = (survey.locals.clone(), false);
            for &index in &order {
                let summary = survey.summarise(&program.functions[index]);
                has_changed |= survey.functions[index] != summary;
                survey.functions[index] = summary;
            }
            for body in bodies(program) {
                survey.of_block(body);
            }
            if !has_changed && locals == survey.locals {
                return survey;
            }
        }
    }

    fn callees_first(&mut self, program: &Program) -> Vec<usize> {
        let mut callees = Vec::new();
        for function in &program.functions {
            self.summarise(function);
            callees.push(std::mem::take(&mut self.calls));
        }
        let (mut order, mut is_seen) = (Vec::new(), vec![false; callees.len()]);
        let mut stack: Vec<(usize, bool)> = (0..callees.len()).map(|f| (f, false)).collect();
        while let Some((function, is_done)) = stack.pop() {
            if is_done {
                order.push(function);
            } else if !std::mem::replace(&mut is_seen[function], true) {
                stack.push((function, true));
                stack.extend(callees[function].iter().map(|callee| (callee.index(), false)));
            }
        }
        order
    }

    /// Walks some code, and then the definition of each lazy local that it reads.
    fn walk<T>(&mut self, code: impl FnOnce(&mut Self, &mut Footprint) -> T) -> (Footprint, T) {
        let (mut footprint, mut walked) = (Footprint::default(), BTreeSet::new());
        self.calls.clear();
        let result = code(self, &mut footprint);
        while let Some(local) = self.forced.pop() {
            if let Some(definition) = self.definitions[local.index()].clone()
                && walked.insert(local)
            {
                self.expr(&definition, &mut footprint);
            }
        }
        (footprint, result)
    }

    fn summarise(&mut self, function: &Function) -> (Footprint, Kind) {
        let (mut footprint, result) = self.walk(|this, into| this.expr(&function.body, into));
        footprint.writes.clear();
        footprint.reads.retain(|cell| !matches!(cell, Cell::Local(_)));
        (footprint, result)
    }

    /// The variables and queues that a call of the function may read.
    pub fn reads_of(&self, function: usize) -> &BTreeSet<Cell> {
        &self.functions[function].0.reads
    }

    pub fn of_block(&mut self, block: &[Stmt]) -> Footprint {
        self.walk(|this, into| this.block(block, into)).0
    }

    /// Of the statement alone, without the blocks inside it.
    pub fn of_head(&mut self, statement: &Stmt) -> Footprint {
        self.walk(|this, into| this.head(statement, into)).0
    }

    fn block(&mut self, block: &[Stmt], into: &mut Footprint) {
        for statement in block {
            self.head(statement, into);
            for inner in blocks(statement) {
                self.block(inner, into);
            }
        }
    }

    fn head(&mut self, statement: &Stmt, into: &mut Footprint) {
        match statement {
            Stmt::Set(variable, value) => {
                self.expr(value, into);
                into.writes.insert(Cell::Variable(*variable));
            }
            Stmt::SetLocal(local, value) => {
                let kind = self.expr(value, into);
                self.set_local(*local, kind, into);
            }
            Stmt::If(test, ..) => self.test(test, into),
            Stmt::Switch(value, _) | Stmt::Note(_, Some(value)) => drop(self.expr(value, into)),
            Stmt::While(test, ..) => {
                self.test(test, into);
                into.may_fault = true;
            }
            Stmt::ForEach(local, sequence, _) => {
                self.expr(sequence, into);
                self.set_local(*local, Kind::Anything, into);
            }
            Stmt::Choose { alternatives, .. } => {
                alternatives.iter().for_each(|way| self.test(&way.guard, into));
            }
            Stmt::Enqueue(queue, _, operand, _) | Stmt::Dequeue(queue, operand) => {
                self.expr(operand, into);
                into.writes.insert(Cell::Queue(*queue));
                into.may_overflow_queue |= matches!(statement, Stmt::Enqueue(..));
            }
            Stmt::Disabled => into.may_disable = true,
            Stmt::Fail(_) => into.may_fault = true,
            Stmt::Interleave(_) | Stmt::Piece(_) | Stmt::Note(_, None) => {}
        }
    }

    fn set_local(&mut self, local: LocalId, kind: Kind, into: &mut Footprint) {
        self.locals[local.index()] = self.locals[local.index()].or(kind);
        into.writes.insert(Cell::Local(local));
    }

    fn test(&mut self, test: &Expr, into: &mut Footprint) {
        into.may_fault |= self.expr(test, into) != Kind::Boolean;
    }

    fn expr(&mut self, expr: &Expr, into: &mut Footprint) -> Kind {
        match expr {
            Expr::Const(value) => Kind::of_value(value),
            Expr::Variable(variable) => {
                into.reads.insert(Cell::Variable(*variable));
                self.variables[variable.index()]
            }
            Expr::Local(local) if self.definitions[local.index()].is_some() => {
                self.forced.push(*local);
                into.reads.insert(Cell::Local(*local));
                // Its definition may be circular.
                into.may_fault = true;
                Kind::Anything
            }
            Expr::Local(local) => {
                into.reads.insert(Cell::Local(*local));
                self.locals[local.index()]
            }
            Expr::Require(inner, _) => {
                into.may_fault = true;
                self.expr(inner, into)
            }
            Expr::Apply(op, operands, _) => {
                let kinds: Vec<Kind> = operands.iter().map(|each| self.expr(each, into)).collect();
                let total = total_result(*op, &kinds, operands);
                into.may_fault |= total.is_none();
                total.unwrap_or(Kind::Anything)
            }
            Expr::If(test, then, otherwise) => {
                self.test(test, into);
                self.expr(then, into).or(self.expr(otherwise, into))
            }
            Expr::Call(function, arguments, _) => {
                for argument in arguments {
                    self.expr(argument, into);
                }
                self.calls.push(*function);
                let (footprint, result) = &self.functions[function.index()];
                into.absorb(footprint);
                *result
            }
            Expr::Block(statements, value) => {
                self.block(statements, into);
                self.expr(value, into)
            }
            Expr::Iterate(iteration, local, sequence, body) => {
                self.expr(sequence, into);
                self.set_local(*local, Kind::Anything, into);
                match iteration {
                    Iteration::Collect => drop(self.expr(body, into)),
                    Iteration::Select | Iteration::ForAll => self.test(body, into),
                }
                Kind::Anything
            }
            Expr::Oldest(queue, _) => {
                into.reads.insert(Cell::Queue(*queue));
                Kind::Number
            }
            Expr::TagAt(queue, position) | Expr::PayloadAt(queue, position) => {
                self.expr(position, into);
                into.reads.insert(Cell::Queue(*queue));
                Kind::Anything
            }
            Expr::Fail(_) => {
                into.may_fault = true;
                Kind::Nothing
            }
        }
    }
}

/// The kind of the result, if the operation is defined on all operands of these kinds.
fn total_result(op: Op, kinds: &[Kind], operands: &[Expr]) -> Option<Kind> {
    use Kind::{Anything, Boolean, Number};
    let is_nonzero = |divisor: &Expr| match divisor {
        Expr::Const(Value::Number(number)) => number.sign().is_ne(),
        _ => false,
    };
    match (op, kinds) {
        (Op::Add | Op::Subtract | Op::Multiply | Op::Min | Op::Max, [Number, Number]) => {
            Some(Number)
        }
        (Op::Divide | Op::Remainder, [Number, Number]) if is_nonzero(&operands[1]) => Some(Number),
        (Op::Negate | Op::Abs | Op::Floor | Op::Ceiling | Op::Round, [Number]) => Some(Number),
        (Op::Less | Op::LessOrEqual, [Number, Number]) | (Op::Not, [Boolean]) => Some(Boolean),
        (Op::Equal, [_, _]) => Some(Boolean),
        (Op::IsInteger | Op::IsNumber | Op::IsBoolean | Op::IsText | Op::Is(_), [_]) => {
            Some(Boolean)
        }
        (Op::Concat | Op::Record(_), _) => Some(Anything),
        _ => None,
    }
}
