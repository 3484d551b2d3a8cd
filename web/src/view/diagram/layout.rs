//! A picture as a graph for elkjs to lay out, and the places that come back.
//!
//! Shape `i` is the node `si`, and the dot that marks it as initial is `di`. Arrow `i` is the
//! edge `ti`. All coordinates are from the corner of the whole drawing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::picture::{Form, Picture, Shape};
use crate::glue;

/// The advance of the diagram's fixed-width type, at the sizes that `diagram.css` sets.
pub const NAME_ADVANCE: f64 = 7.3;
pub const LABEL_ADVANCE: f64 = 6.7;
/// From one line of a box's details to the next.
pub const LINE: f64 = 13.0;
/// The placement that gives the straightest arrows is slow with more.
const MOST_ARROWS_STRAIGHTENED: usize = 80;

const SPACING: &[(&str, &str)] = &[
    ("elk.spacing.nodeNode", "22"),
    ("elk.spacing.edgeNode", "14"),
    ("elk.spacing.edgeEdge", "14"),
    ("elk.spacing.edgeLabel", "3"),
    ("elk.spacing.nodeSelfLoop", "16"),
    ("elk.layered.spacing.nodeNodeBetweenLayers", "12"),
    ("elk.layered.spacing.edgeNodeBetweenLayers", "12"),
    // A search from the initial state leaves only the edges that close a cycle pointing back.
    ("elk.layered.cycleBreaking.strategy", "DEPTH_FIRST"),
];
const WHOLE: &[(&str, &str)] = &[
    ("elk.algorithm", "layered"),
    ("elk.direction", "DOWN"),
    ("elk.hierarchyHandling", "INCLUDE_CHILDREN"),
    ("elk.json.shapeCoords", "ROOT"),
    ("elk.json.edgeCoords", "ROOT"),
    ("elk.padding", "[top=4,left=4,bottom=4,right=4]"),
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    id: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    #[serde(skip_deserializing)]
    layout_options: BTreeMap<&'static str, String>,
    children: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edge {
    id: String,
    sources: Vec<String>,
    targets: Vec<String>,
    pub labels: Vec<Label>,
    #[serde(skip_serializing)]
    sections: Vec<Section>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub text: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Section {
    start_point: Point,
    #[serde(default)]
    bend_points: Vec<Point>,
    end_point: Point,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Node {
    /// The graph to lay out.
    pub fn of(picture: &Picture) -> Node {
        let is_dense = picture.arrows.len() > MOST_ARROWS_STRAIGHTENED;
        let placement = if is_dense { "BRANDES_KOEPF" } else { "NETWORK_SIMPLEX" };
        let spacing = [SPACING, &[("elk.layered.nodePlacement.strategy", placement)]].concat();
        // Each shape comes after its parent, so going backwards finishes the children first.
        let mut members = vec![Vec::new(); picture.shapes.len()];
        let mut outermost = Vec::new();
        let mut edges = Vec::new();
        for (index, shape) in picture.shapes.iter().enumerate().rev() {
            let node = Node::of_shape(index, shape, std::mem::take(&mut members[index]), &spacing);
            let siblings = shape.parent.map_or(&mut outermost, |parent| &mut members[parent]);
            siblings.insert(0, node);
            if shape.is_initial {
                siblings.insert(0, Node::sized(format!("d{index}"), 9.0, 9.0));
                edges.push(Edge::new(format!("i{index}"), format!("d{index}"), index, ""));
            }
        }
        for (index, arrow) in picture.arrows.iter().enumerate() {
            let (id, source) = (format!("t{index}"), format!("s{}", arrow.source));
            edges.push(Edge::new(id, source, arrow.target, &arrow.caption));
        }
        Node {
            id: "diagram".to_owned(),
            layout_options: options(&[&spacing, WHOLE].concat()),
            children: outermost,
            edges,
            ..Node::default()
        }
    }

    fn of_shape(
        index: usize,
        shape: &Shape,
        children: Vec<Node>,
        spacing: &[(&'static str, &str)],
    ) -> Node {
        let id = format!("s{index}");
        let [name, tag] = [&shape.label, &shape.tag].map(|text| text.chars().count() as f64);
        match shape.form {
            Form::Dot => return Node::sized(id, 9.0, 9.0),
            Form::RingedDot => return Node::sized(id, 16.0, 16.0),
            Form::Bar => return Node::sized(id, 72.0, 6.0),
            Form::Diamond => return Node::sized(id, 24.0, 24.0),
            Form::Box => {}
        }
        if children.is_empty() {
            let details = shape.details.iter().map(|it| it.chars().count() as f64 * LABEL_ADVANCE);
            let width = details.fold(name.max(tag) * NAME_ADVANCE, f64::max) + 20.0;
            let lines = shape.details.len() as f64 * LINE + if tag > 0.0 { 10.0 } else { 0.0 };
            return Node::sized(id, width.max(84.0), 28.0 + lines);
        }
        let width = (name + tag + 2.0) * NAME_ADVANCE + 20.0;
        let frame = [
            ("elk.padding", "[top=28,left=12,bottom=12,right=12]"),
            ("elk.nodeSize.constraints", "MINIMUM_SIZE"),
            // In a nested graph that flows downwards, elkjs reads the height first.
            ("elk.nodeSize.minimum", &format!("(40,{width})")),
        ];
        Node {
            id,
            layout_options: options(&[spacing, &frame].concat()),
            children,
            ..Node::default()
        }
    }

    fn sized(id: String, width: f64, height: f64) -> Node {
        Node { id, width, height, ..Node::default() }
    }

    pub async fn laid_out(&self) -> Result<Node, String> {
        let placed = glue::lay_out(glue::plain(self)).await.map_err(glue::message_of)?;
        serde_wasm_bindgen::from_value(placed).map_err(|error| error.to_string())
    }

    /// Every node inside this one, each after the node that holds it.
    pub fn descendants(&self) -> Vec<&Node> {
        let mut nodes: Vec<_> = self.children.iter().collect();
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes.extend(&node.children);
            next += 1;
        }
        nodes
    }

    /// `None` for an initial dot.
    pub fn shape(&self) -> Option<usize> {
        self.id.strip_prefix('s')?.parse().ok()
    }

    pub fn is_frame(&self) -> bool {
        !self.children.is_empty()
    }
}

impl Edge {
    fn new(id: String, source: String, target: usize, caption: &str) -> Edge {
        let label = (!caption.is_empty()).then(|| Label {
            width: caption.chars().count() as f64 * LABEL_ADVANCE + 2.0,
            height: 14.0,
            text: caption.to_owned(),
            ..Label::default()
        });
        Edge {
            id,
            sources: vec![source],
            targets: vec![format!("s{target}")],
            labels: label.into_iter().collect(),
            sections: Vec::new(),
        }
    }

    /// `None` for the arrow from an initial dot.
    pub fn arrow(&self) -> Option<usize> {
        self.id.strip_prefix('t')?.parse().ok()
    }

    pub fn points(&self) -> Vec<Point> {
        let points =
            |it: &Section| [&[it.start_point], &it.bend_points[..], &[it.end_point]].concat();
        self.sections.iter().flat_map(points).collect()
    }
}

fn options(pairs: &[(&'static str, &str)]) -> BTreeMap<&'static str, String> {
    pairs.iter().map(|&(name, value)| (name, value.to_owned())).collect()
}
