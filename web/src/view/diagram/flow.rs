//! The subject's actions as they are written, with a token wherever control stands.

use assay_report::counted;
use assay_report::stepping::{Flow, FlowEdge, FlowKind, FlowNode};
use leptos::prelude::*;

use super::picture::{Arrow, Click, Form, Picture, Shape, shortened};

/// `tokens` gives those of a node, by its index.
pub fn picture(flow: &Flow, tokens: impl Fn(usize) -> Signal<u32>) -> Picture {
    let shapes = flow.nodes.iter().enumerate().map(|(index, node)| shape(node, tokens(index)));
    let steps = flow.nodes.iter().filter(|it| it.kind == FlowKind::Action && it.parent.is_some());
    Picture {
        shapes: shapes.collect(),
        arrows: flow.edges.iter().map(arrow).collect(),
        description: format!("A flow of {}", counted(steps.count(), "action")),
    }
}

fn shape(node: &FlowNode, tokens: Signal<u32>) -> Shape {
    Shape {
        parent: node.parent.map(|parent| parent as usize),
        label: shortened(&node.label),
        title: node.label.clone(),
        form: match node.kind {
            FlowKind::Action => Form::Box,
            FlowKind::Start => Form::Dot,
            FlowKind::Done => Form::RingedDot,
            FlowKind::Fork | FlowKind::Join => Form::Bar,
            FlowKind::Decide | FlowKind::Merge => Form::Diamond,
        },
        tokens: Some(tokens),
        click: Click::Reveal(node.location.clone()),
        ..Shape::default()
    }
}

fn arrow(edge: &FlowEdge) -> Arrow {
    let guard = edge.guard.as_ref().map_or_else(String::new, |guard| format!("[{guard}]"));
    Arrow {
        source: edge.source as usize,
        target: edge.target as usize,
        caption: shortened(&guard),
        title: guard,
        ..Arrow::default()
    }
}
