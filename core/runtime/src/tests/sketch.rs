//! Short ways to write a program and to look at its behaviour.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use assay_report::{Place, Span};

use crate::ir::*;
use crate::{Interpreter, Limits, Step, System, Value, apply};

pub fn place(start: u32) -> Place {
    Place { span: Span { start, end: start }, ..Place::default() }
}

/// The exact number that the text spells.
pub fn number(text: &str) -> Value {
    apply(Op::ParseNumber, &[Value::text(text)]).unwrap()
}

pub fn integers(elements: impl IntoIterator<Item = i64>) -> Value {
    Value::sequence(elements.into_iter().map(Value::integer))
}

pub fn int(integer: i64) -> Expr {
    Expr::Const(Value::integer(integer))
}

pub fn truth(truth: bool) -> Expr {
    Expr::Const(Value::Boolean(truth))
}

pub fn get(variable: VariableId) -> Expr {
    Expr::Variable(variable)
}

pub fn op(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
    Expr::Apply(op, operands.into(), Place::default())
}

pub fn either(test: Expr, then: Expr, otherwise: Expr) -> Expr {
    Expr::If(test.into(), then.into(), otherwise.into())
}

pub fn call(function: FunctionId, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(function, arguments.into(), place(7))
}

pub fn add(variable: VariableId, amount: i64) -> Stmt {
    Stmt::Set(variable, op(Op::Add, [get(variable), int(amount)]))
}

/// Writes one more digit, so that the variable tells in which order statements ran.
pub fn append(variable: VariableId, digit: i64) -> Stmt {
    let shifted = op(Op::Multiply, [get(variable), int(10)]);
    Stmt::Set(variable, op(Op::Add, [shifted, int(digit)]))
}

pub fn only_if(test: Expr) -> Stmt {
    Stmt::If(test, vec![], vec![Stmt::Disabled])
}

pub fn piece(statement: Stmt) -> Stmt {
    Stmt::Piece(vec![statement])
}

pub fn choose(ways: impl IntoIterator<Item = (Expr, Block)>, otherwise: Block) -> Stmt {
    Stmt::Choose {
        choice: Choice { kind: ChoiceKind::Decision, place: place(3) },
        alternatives: ways.into_iter().map(|(guard, body)| Alternative { guard, body }).collect(),
        otherwise,
    }
}

/// A free choice of one statement.
pub fn any_of(statements: impl IntoIterator<Item = Stmt>) -> Stmt {
    choose(statements.into_iter().map(|statement| (truth(true), vec![statement])), vec![])
}

pub fn error(message: &str) -> Box<Fault> {
    Box::new(Fault { kind: FaultKind::Error, message: message.to_owned(), place: place(9) })
}

impl Program {
    pub fn add_variable(&mut self, base: Base, role: VariableRole, initial: Value) -> VariableId {
        let (name, ty) = (format!("v{}", self.variables.len()), Type { base, many: false });
        self.variables.push(Variable { name, ty, role, initial });
        VariableId::new(self.variables.len() - 1)
    }

    pub fn add_integer(&mut self, initial: i64) -> VariableId {
        self.add_variable(Base::Integer, VariableRole::Data, Value::integer(initial))
    }

    pub fn add_local(&mut self, definition: Option<Expr>) -> LocalId {
        self.locals.push(Local { definition });
        LocalId::new(self.locals.len() - 1)
    }

    pub fn add_queue(&mut self, capacity: u32) -> QueueId {
        self.queues.push(Queue { name: "box".to_owned(), party: String::new(), capacity });
        QueueId::new(self.queues.len() - 1)
    }

    pub fn add_function(&mut self, parameters: &[LocalId], body: Expr) -> FunctionId {
        let (name, parameters) = ("f".to_owned(), parameters.to_vec());
        self.functions.push(Function { name, parameters, body });
        FunctionId::new(self.functions.len() - 1)
    }

    pub fn add_rule(&mut self, body: impl Into<Block>) -> &mut Rule {
        let (mover, body) = (Mover::System, body.into());
        self.rules.push(Rule {
            mover,
            needs: None,
            urgency: Urgency::Plain,
            body,
            defers_to: Vec::new(),
        });
        self.rules.last_mut().unwrap()
    }

    pub fn add_note(&mut self, text: &str) -> NoteId {
        let (text, value_type) = (text.to_owned(), Type::default());
        self.notes.push(Note { kind: NoteKind::Step, text, value_type, place: None, party: None });
        NoteId::new(self.notes.len() - 1)
    }
}

pub fn evaluate(mut program: Program, expr: Expr) -> Result<Value, Fault> {
    let function = program.add_function(&[], expr);
    Interpreter::new(&System::new(program), Limits::default()).evaluate(function)
}

/// Each move of the loaded state, checked against its own replay.
pub fn steps(interpreter: &mut Interpreter) -> Vec<Step> {
    let mut moves = Vec::new();
    interpreter.moves(|found| {
        let next = found.next.map(<[u8]>::to_vec).map_err(Fault::clone);
        moves.push((found.rule, found.picks.to_vec(), next, found.notes.to_vec()));
        ControlFlow::Continue(())
    });
    let replays = moves.into_iter().map(|(rule, picks, next, notes)| {
        let step = interpreter.replay(rule, &picks).expect("each move replays");
        assert_eq!(step.next, next);
        assert!(step.notes.iter().map(|(note, _)| *note).eq(notes));
        step
    });
    replays.collect()
}

pub fn first_steps(program: Program, limits: Limits) -> Vec<Step> {
    steps(&mut Interpreter::new(&System::new(program), limits))
}

/// The variable's value after each move from the initial values.
pub fn after_each_move(program: Program, variable: VariableId) -> Vec<i64> {
    let system = System::new(program);
    let mut interpreter = Interpreter::new(&system, Limits::default());
    let values = steps(&mut interpreter).into_iter().map(|step| {
        interpreter.load(&step.next.unwrap());
        interpreter.variable(variable).as_i64().unwrap()
    });
    values.collect()
}

/// All the states that can be reached, which must be few.
pub fn reachable(system: &System) -> BTreeSet<Vec<u8>> {
    let mut interpreter = Interpreter::new(system, Limits::default());
    let mut pending = vec![interpreter.replay(None, &[]).unwrap().next.unwrap()];
    let mut seen = BTreeSet::new();
    while let Some(state) = pending.pop() {
        interpreter.load(&state);
        if seen.insert(state) {
            assert!(seen.len() < 10_000, "the graph does not close");
            pending.extend(steps(&mut interpreter).into_iter().filter_map(|step| step.next.ok()));
        }
    }
    seen
}
