//! A laid-out picture as SVG.

use std::sync::Arc;

use leptos::prelude::*;

use super::layout::{Edge, LINE, Node, Point};
use super::picture::{Arrow, Click, Form, Lit, Picture, Shape};
use crate::state::Session;
use crate::view::answer::PickedStep;

/// A wider drawing scrolls, rather than shrink until it cannot be read.
const SMALLEST_SCALE: f64 = 0.7;

#[component]
pub fn Drawing(picture: Arc<Picture>, layout: Arc<Node>) -> impl IntoView {
    let nodes = layout.descendants().into_iter().map(|node| match node.shape() {
        Some(index) => shape(node, &picture.shapes[index]).into_any(),
        None => view! { <circle class="dot" cx=node.x + 4.5 cy=node.y + 4.5 r="4.5" /> }.into_any(),
    });
    let arrow = |edge: &Edge| arrow(edge, edge.arrow().map(|index| &picture.arrows[index]));
    view! {
        <svg
            role="img"
            aria-label=picture.description.clone()
            viewBox=format!("0 0 {} {}", layout.width, layout.height)
            style:width=format!("{}px", layout.width)
            style:min-width=format!("{}px", layout.width * SMALLEST_SCALE)
        >
            {nodes.collect_view()}
            {layout.edges.iter().map(arrow).collect_view()}
        </svg>
    }
}

/// A shape or an arrow, which a click follows and a picked step lights.
fn group(classes: String, click: Click, lit: Lit, title: String, content: AnyView) -> AnyView {
    let project = Session::current().project;
    let PickedStep(picked) = expect_context();
    let is_active = move || picked.read().as_ref().is_some_and(|step| lit.is_by(step));
    let follow = move |_| match &click {
        Click::Reveal(location) => project.reveal(location.clone(), false),
        Click::Open(opened, component) => opened.set(Some(*component)),
        Click::Nothing => {}
    };
    view! {
        <g class=classes class:active=is_active on:click=follow>
            {(!title.is_empty()).then(|| leptos::svg::title().child(title))}
            {content}
        </g>
    }
    .into_any()
}

pub fn text(class: &'static str, x: f64, y: f64, text: &str) -> impl IntoView + use<> {
    view! {
        <text class=class x=x y=y>
            {text.to_owned()}
        </text>
    }
}

fn shape(node: &Node, shape: &Shape) -> AnyView {
    let &Node { x, y, width, height, .. } = node;
    let middle = x + width / 2.0;
    let (form, inside) = if shape.form == Form::RingedDot {
        ("state", view! { <circle class="dot" cx=middle cy=y + 8.0 r="4.5" /> }.into_any())
    } else if shape.form != Form::Box {
        (if shape.form == Form::Diamond { "state" } else { "state solid" }, ().into_any())
    } else if node.is_frame() {
        let title = view! {
            <text class="name" x=x + 12.0 y=y + 19.0>
                {shape.label.clone()}
                <tspan class="tag" dx="8">
                    {shape.tag.clone()}
                </tspan>
            </text>
        };
        ("state frame", title.into_any())
    } else {
        let detail = |(line, it): (u32, &String)| {
            text("detail", middle, y + 18.0 + f64::from(line) * LINE, it)
        };
        let lines = (
            text("name", middle, y + 18.0, &shape.label),
            (1..).zip(&shape.details).map(detail).collect_view(),
            (!shape.tag.is_empty()).then(|| text("tag", middle, y + height - 8.0, &shape.tag)),
        );
        ("state leaf", lines.into_any())
    };
    let outline = match shape.form {
        Form::Diamond => {
            let corners = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)];
            let corners =
                corners.map(|(across, down)| Point { x: x + across * width, y: y + down * height });
            view! { <polygon points=listed(&corners) /> }.into_any()
        }
        _ => view! { <rect x=x y=y width=width height=height rx="8" /> }.into_any(),
    };
    let tokens = shape.tokens.map(|count| move || token(count.get(), x + width - 4.0, y + 4.0));
    let content = (outline, inside, tokens);
    let Shape { click, lit, title, .. } = shape.clone();
    group(format!("{form} {}", shape.classes.join(" ")), click, lit, title, content.into_any())
}

fn token(count: u32, x: f64, y: f64) -> Option<impl IntoView + use<>> {
    let number = (count > 1).then(|| text("count", x, y + 3.5, &count.to_string()));
    (count > 0).then(|| view! { <g class="token"><circle cx=x cy=y r="7" />{number}</g> })
}

/// `None` is the arrow from an initial dot.
fn arrow(edge: &Edge, arrow: Option<&Arrow>) -> AnyView {
    let Arrow { classes, click, lit, title, .. } = arrow.cloned().unwrap_or_default();
    let points = edge.points();
    let captions = edge.labels.iter().map(|it| text("caption", it.x + 1.0, it.y + 11.0, &it.text));
    let content = view! {
        <polyline points=listed(&points) />
        <polygon points=listed(&arrowhead(&points)) />
        {captions.collect_view()}
    };
    group(format!("transition {}", classes.join(" ")), click, lit, title, content.into_any())
}

pub fn listed(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.1},{y:.1} ")).collect()
}

pub fn arrowhead(points: &[Point]) -> Vec<Point> {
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
