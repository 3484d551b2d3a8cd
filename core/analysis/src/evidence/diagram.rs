//! A program's chart, as the page draws it.

use assay_report::{Diagram, DiagramState, DiagramTransition, Mark, StateKind, Witness};
use assay_runtime::ir::{self, StateId};

use crate::Task;

pub fn diagram(task: &Task) -> Option<Diagram> {
    let chart = &task.program().chart;
    let states = chart.states.iter().enumerate();
    let states = states.map(|(index, state)| DiagramState {
        name: task.names.get(StateId::new(index)).to_owned(),
        label: match state.parent {
            None if !state.object.is_empty() => format!("{}.{}", state.object, state.name),
            _ => state.name.clone(),
        },
        parent: state.parent.map(|parent| parent.0),
        kind: match state.kind {
            ir::StateKind::Simple => StateKind::Simple,
            ir::StateKind::Composite => StateKind::Composite,
            ir::StateKind::Parallel => StateKind::Parallel,
            ir::StateKind::Done => StateKind::Done,
        },
        initial: state.is_initial,
        marks: Vec::new(),
        location: Some(task.locate(state.place)),
    });
    let transitions = chart.transitions.iter().map(|transition| DiagramTransition {
        source: transition.source.0,
        target: transition.target.0,
        label: match (&transition.trigger, &transition.guard) {
            (Some(trigger), Some(guard)) => format!("{trigger} [{guard}]"),
            (Some(trigger), None) => trigger.clone(),
            (None, Some(guard)) => format!("[{guard}]"),
            (None, None) => transition.name.clone().unwrap_or_default(),
        },
        marks: Vec::new(),
        location: Some(task.locate(transition.place)),
    });
    (!chart.states.is_empty())
        .then(|| Diagram { states: states.collect(), transitions: transitions.collect() })
}

pub fn mark_way_in(diagram: &mut Diagram, witness: &Witness) {
    let mark = |marks: &mut Vec<Mark>| {
        if !marks.contains(&Mark::WayIn) {
            marks.push(Mark::WayIn);
        }
    };
    for step in [&witness.start].into_iter().chain(&witness.steps) {
        (diagram.states.iter_mut())
            .filter(|state| step.states.contains(&state.name))
            .for_each(|state| mark(&mut state.marks));
        for &transition in &step.transitions {
            mark(&mut diagram.transitions[transition as usize].marks);
        }
    }
}
