//! A laid-out diagram as SVG. A click on a state or a transition reveals its source.

use std::sync::Arc;

use assay_report::{Diagram, DiagramState, Location, Mark, StateKind, counted};
use leptos::prelude::*;

use super::layout::{Edge, Node, Point, shortened, tag};
use crate::state::Session;
use crate::view::answer::PickedStep;

/// A wider drawing scrolls, rather than shrink until it cannot be read.
const SMALLEST_SCALE: f64 = 0.8;

#[component]
pub fn Drawing(diagram: Diagram, layout: Arc<Node>) -> impl IntoView {
    let nodes = layout.descendants().into_iter().map(|node| match node.state() {
        Some(index) => state(node, &diagram.states[index]).into_any(),
        None => view! { <circle class="dot" cx=node.x + 4.5 cy=node.y + 4.5 r="4.5" /> }.into_any(),
    });
    let description = format!(
        "{} and {}",
        counted(diagram.states.iter().filter(|it| it.parent.is_some()).count(), "state"),
        counted(diagram.transitions.len(), "transition"),
    );
    view! {
        <svg
            role="img"
            aria-label=description
            viewBox=format!("0 0 {} {}", layout.width, layout.height)
            style:width=format!("{}px", layout.width)
            style:min-width=format!("{}px", layout.width * SMALLEST_SCALE)
        >
            {nodes.collect_view()}
            {layout.edges.iter().map(|it| edge(it, &diagram)).collect_view()}
        </svg>
    }
}

fn classes(base: &str, marks: &[Mark]) -> String {
    marks.iter().fold(base.to_owned(), |classes, mark| format!("{classes} {mark}"))
}

fn reveal(location: Option<Location>) -> impl Fn(leptos::ev::MouseEvent) {
    let project = Session::current().project;
    move |_| {
        if let Some(location) = location.clone() {
            project.reveal(location, false);
        }
    }
}

fn state(node: &Node, state: &DiagramState) -> impl IntoView + use<> {
    let PickedStep(picked) = expect_context();
    let name = state.name.clone();
    let is_active = move || picked.read().as_ref().is_some_and(|it| it.states.contains(&name));
    let &Node { x, y, width, height, .. } = node;
    let (middle, label, tag) = (x + width / 2.0, shortened(&state.label), tag(state));
    let outline = view! { <rect x=x y=y width=width height=height rx="8" /> };
    let (base, inside) = if state.kind == StateKind::Done {
        ("state", view! { <circle class="dot" cx=middle cy=y + 8.0 r="4.5" /> }.into_any())
    } else if node.is_frame() {
        let title = view! {
            <text class="name" x=x + 12.0 y=y + 19.0>
                {label}
                <tspan class="tag" dx="8">
                    {tag}
                </tspan>
            </text>
        };
        ("state frame", title.into_any())
    } else {
        let lines = view! {
            <text class="name" x=middle y=y + 18.0>
                {label}
            </text>
            <text class="tag" x=middle y=y + 30.0>
                {tag}
            </text>
        };
        ("state leaf", lines.into_any())
    };
    view! {
        <g
            class=classes(base, &state.marks)
            class:active=is_active
            on:click=reveal(state.location.clone())
        >
            {leptos::svg::title().child(state.name.clone())}
            {outline}
            {inside}
        </g>
    }
}

fn edge(edge: &Edge, diagram: &Diagram) -> impl IntoView + use<> {
    let PickedStep(picked) = expect_context();
    let index = edge.transition();
    let transition = index.map(|index| &diagram.transitions[index]);
    let is_active = move || {
        let fired = picked
            .read()
            .as_ref()
            .zip(index)
            .map(|(step, it)| step.transitions.contains(&(it as u32)));
        fired == Some(true)
    };
    let points = edge.points();
    let labels = edge.labels.iter().map(|it| {
        view! {
            <text x=it.x + 1.0 y=it.y + 11.0>
                {it.text.clone()}
            </text>
        }
    });
    view! {
        <g
            class=classes("transition", transition.map_or(&[], |it| &it.marks))
            class:active=is_active
            on:click=reveal(transition.and_then(|it| it.location.clone()))
        >
            {transition.map(|it| leptos::svg::title().child(it.label.clone()))}
            <polyline points=listed(&points) />
            <polygon points=listed(&arrowhead(&points)) />
            {labels.collect_view()}
        </g>
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1} ")).collect()
}

fn arrowhead(points: &[Point]) -> Vec<Point> {
    let [.., from, tip] = points else {
        return Vec::new();
    };
    let length = (tip.x - from.x).hypot(tip.y - from.y).max(f64::EPSILON);
    let (along_x, along_y) = ((tip.x - from.x) / length, (tip.y - from.y) / length);
    let corner = |back: f64, side: f64| Point {
        x: tip.x - back * along_x - side * along_y,
        y: tip.y - back * along_y + side * along_x,
    };
    vec![corner(1.0, 0.0), corner(7.5, 3.0), corner(7.5, -3.0)]
}
