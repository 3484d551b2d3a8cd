//! What a cycle of moves can keep waiting for ever: a timer, or a signal from outside.

use assay_runtime::Value;
use assay_runtime::ir::{Program, StateId, Transition, VariableId, VariableRole};

use super::{BreadthFirst, Graph, Label};

pub struct Starvation<'p> {
    timers: Vec<VariableId>,
    /// Each state that would take a signal from outside, whatever the values, with the signal.
    listeners: Vec<(StateId, &'p str)>,
}

impl<'p> Starvation<'p> {
    pub fn of(program: &'p Program) -> Self {
        // The clock has the same role as a timer, and is never unset.
        let timers = (program.variables.iter().enumerate())
            .filter(|(_, it)| it.role == VariableRole::Time && it.initial == Value::Unset)
            .map(|(index, _)| VariableId::new(index));
        let listener = |transition: &Transition| {
            let trigger = transition.trigger.as_ref();
            let trigger = trigger.filter(|_| transition.guard.is_none())?;
            let mut offered = program.offered.iter();
            let signal = offered.find(|signal| is_trigger_for(trigger, signal))?;
            Some((transition.source, signal.as_str()))
        };
        Starvation {
            timers: timers.collect(),
            listeners: (program.chart.transitions.iter().filter_map(listener)).collect(),
        }
    }

    pub fn is_possible(&self) -> bool {
        !self.timers.is_empty() || !self.listeners.is_empty()
    }

    /// What waits while a run cycles through these states without the clock.
    pub fn victim(&self, walk: &mut BreadthFirst, graph: &Graph, states: &[u32]) -> Option<String> {
        let is_deaf = !graph.union(states).has(Label::ENVIRONMENT);
        states.iter().find_map(|&state| {
            let loaded = walk.load(state);
            if (self.timers.iter()).any(|&timer| loaded.variable(timer) != Value::Unset) {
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
