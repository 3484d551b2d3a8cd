//! The subject's state machines as they are written, with what the answer found in them.

use assay_report::{Diagram, DiagramState, DiagramTransition, Mark, StateKind, Witness, counted};

use super::picture::{Arrow, Click, Form, Lit, Picture, Shape, caption, cycle_start, shortened};

/// The steps of `run` are numbered along the transitions.
pub fn picture(diagram: &Diagram, run: Option<&Witness>) -> Picture {
    let states = diagram.states.iter().filter(|it| it.parent.is_some()).count();
    Picture {
        shapes: diagram.states.iter().map(|state| shape(state, diagram)).collect(),
        arrows: (0..).zip(&diagram.transitions).map(|(index, it)| arrow(index, it, run)).collect(),
        description: format!(
            "{} and {}",
            counted(states, "state"),
            counted(diagram.transitions.len(), "transition"),
        ),
    }
}

fn shape(state: &DiagramState, diagram: &Diagram) -> Shape {
    let parent = state.parent.map(|parent| parent as usize);
    let mut marks = [Mark::Deadlock, Mark::Trap, Mark::Unreachable].into_iter();
    let tag = match marks.find(|mark| state.marks.contains(mark)) {
        Some(mark) => mark.word(),
        None if state.kind == StateKind::Parallel => "parallel",
        None => "",
    };
    // The regions of a parallel state all start, so none is singled out.
    let is_chosen = parent.is_some_and(|it| diagram.states[it].kind != StateKind::Parallel);
    Shape {
        parent,
        label: shortened(&state.label),
        details: Vec::new(),
        tag: tag.to_owned(),
        title: state.name.clone(),
        classes: state.marks.iter().map(|mark| mark.word()).collect(),
        is_initial: state.initial && is_chosen,
        form: if state.kind == StateKind::Done { Form::RingedDot } else { Form::Box },
        tokens: None,
        click: Click::to(&state.location),
        lit: Lit::InState(state.name.clone()),
    }
}

fn arrow(index: u32, transition: &DiagramTransition, run: Option<&Witness>) -> Arrow {
    let firings = run.iter().flat_map(|it| &it.steps).filter(|it| it.transitions.contains(&index));
    let steps = Vec::from_iter(firings.map(|step| step.number));
    let mut classes = Vec::from_iter(transition.marks.iter().map(|mark| mark.word()));
    if cycle_start(run).is_some_and(|start| steps.last() >= Some(&start)) {
        classes.push("cycle");
    }
    let cross = if transition.marks.contains(&Mark::Dead) { "× " } else { "" };
    Arrow {
        source: transition.source as usize,
        target: transition.target as usize,
        caption: caption(&steps, &format!("{cross}{}", transition.label)),
        title: transition.label.clone(),
        classes,
        click: Click::to(&transition.location),
        lit: Lit::ByTransition(index),
    }
}
