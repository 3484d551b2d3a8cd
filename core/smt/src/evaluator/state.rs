//! The variables and queues of a program, as symbolic values.

use std::rc::Rc;

use assay_runtime::ir::{Program, QueueId, ShapeId, Tag, Variable, VariableId, VariableRole};
use assay_runtime::{Interpreter, Value};

use crate::Symbolic;

/// A queue is a sequence of these records, each of a tag and a payload.
pub const MESSAGE: ShapeId = ShapeId(u32::MAX);

/// One cell for each variable, and then one for each queue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Rc<[Symbolic]>);

impl State {
    /// Before the start: each variable has its initial value, and each queue is empty.
    pub fn initial(program: &Program) -> Self {
        let variables = program.variables.iter().map(|it| it.initial.clone());
        let queues = program.queues.iter().map(|_| Value::null());
        variables.chain(queues).map(Symbolic::known).collect()
    }

    /// Whether it is the interpreter's loaded state, but for what the program's states leave out.
    pub fn is_loaded(&self, program: &Program, interpreter: &Interpreter) -> bool {
        let variable = |(index, variable): (usize, &Variable)| {
            let value = interpreter.variable(VariableId::new(index));
            variable.role == VariableRole::Scratch || self.0[index].as_known() == Some(&value)
        };
        let message = |(tag, payload): (Tag, Value)| {
            Value::record(MESSAGE, [Value::integer(tag.0.into()), payload])
        };
        let queue = |queue| {
            let messages = Value::sequence(interpreter.messages(queue).into_iter().map(message));
            self.0[State::cell_of(program, queue)].as_known() == Some(&messages)
        };
        program.variables.iter().enumerate().all(variable)
            && (0..program.queues.len()).map(QueueId::new).all(queue)
    }

    pub fn get(&self, variable: VariableId) -> &Symbolic {
        &self.0[variable.index()]
    }

    pub fn set(&mut self, variable: VariableId, value: Symbolic) {
        Rc::make_mut(&mut self.0)[variable.index()] = value;
    }

    pub(crate) fn cells(&self) -> &[Symbolic] {
        &self.0
    }

    pub(crate) fn cell_of(program: &Program, queue: QueueId) -> usize {
        program.variables.len() + queue.index()
    }
}

impl FromIterator<Symbolic> for State {
    fn from_iter<I: IntoIterator<Item = Symbolic>>(cells: I) -> Self {
        State(cells.into_iter().collect())
    }
}
