//! What a cycle of moves can keep waiting for ever: a timer, or a signal from outside.

use assay_runtime::ir::{Program, StateId, Transition, VariableId, VariableRole};
use assay_runtime::{Interpreter, Value};

use super::{Graph, Label, Reader};

pub struct Timers(Vec<VariableId>);

impl Timers {
    pub fn of(program: &Program) -> Self {
        // The clock has the same role as a timer, and is never unset.
        let timers = (program.variables.iter().enumerate())
            .filter(|(_, it)| it.role == VariableRole::Time && it.initial == Value::Unset);
        Timers(timers.map(|(index, _)| VariableId::new(index)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one is running or due. One that `--expired keep` holds at -1 waits for no clock.
    pub fn is_pending(&self, loaded: &Interpreter) -> bool {
        let mut values = self.0.iter().map(|&timer| loaded.variable(timer));
        values.any(|value| value != Value::Unset && value.as_i64() != Some(-1))
    }
}

pub struct Starvation<'p> {
    timers: Timers,
    /// Each state that would take a signal from outside, whatever the values, with the signal.
    listeners: Vec<(StateId, &'p str)>,
}

impl<'p> Starvation<'p> {
    pub fn of(program: &'p Program) -> Self {
        let listener = |transition: &Transition| {
            let trigger = transition.trigger.as_ref();
            let trigger = trigger.filter(|_| transition.guard.is_none())?;
            let mut offered = program.offered.iter();
            let signal = offered.find(|signal| is_trigger_for(trigger, signal))?;
            Some((transition.source, signal.as_str()))
        };
        Starvation {
            timers: Timers::of(program),
            listeners: (program.chart.transitions.iter().filter_map(listener)).collect(),
        }
    }

    pub fn is_possible(&self) -> bool {
        !self.timers.is_empty() || !self.listeners.is_empty()
    }

    /// What waits while a run cycles through these states without the clock.
    pub fn victim(&self, reader: &mut Reader, graph: &Graph, states: &[u32]) -> Option<String> {
        let is_deaf = !graph.union(states).has(Label::ENVIRONMENT);
        states.iter().find_map(|&state| {
            let loaded = reader.load(state);
            if self.timers.is_pending(loaded) {
                return Some("a timer".to_owned());
            }
            let mut listeners = self.listeners.iter().filter(|_| is_deaf);
            let (_, signal) = listeners.find(|(state, _)| loaded.is_active(*state))?;
            Some(format!("the signal `{signal}`"))
        })
    }
}

fn is_trigger_for(trigger: &str, signal: &str) -> bool {
    let name = signal.split([' ', '(']).next().unwrap_or(signal);
    let name = name.rsplit(['.', ':']).next().unwrap_or(name);
    trigger.split([' ', ':', '.']).any(|word| word == name)
}
