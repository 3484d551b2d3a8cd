//! A diagram as a graph for elkjs to lay out, and the places that come back.
//!
//! State `i` is the node `si`, and the dot that marks it as initial is `di`. Transition `i` is the
//! edge `ti`. All coordinates are from the corner of the whole drawing.

use std::collections::BTreeMap;

use assay_report::{Diagram, DiagramState, Mark, StateKind};
use serde::{Deserialize, Serialize};

use crate::glue;

/// The advance of the diagram's fixed-width type, at the sizes that `diagram.css` sets.
const NAME_ADVANCE: f64 = 7.3;
const LABEL_ADVANCE: f64 = 6.7;
const LONGEST_LABEL: usize = 36;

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
    ("elk.layered.nodePlacement.strategy", "NETWORK_SIMPLEX"),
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
    /// The graph to lay out. `captions` has the text beside each transition.
    pub fn of(diagram: &Diagram, captions: &[String]) -> Node {
        // Each state comes after its parent, so going backwards finishes the children first.
        let mut members = vec![Vec::new(); diagram.states.len()];
        let mut machines = Vec::new();
        let mut edges = Vec::new();
        for (index, state) in diagram.states.iter().enumerate().rev() {
            let node = Node::of_state(index, state, std::mem::take(&mut members[index]));
            let parent = state.parent.map(|parent| parent as usize);
            let is_region = parent.is_some_and(|it| diagram.states[it].kind == StateKind::Parallel);
            let siblings = parent.map_or(&mut machines, |parent| &mut members[parent]);
            siblings.insert(0, node);
            if state.initial && parent.is_some() && !is_region {
                siblings.insert(0, Node::sized(format!("d{index}"), 9.0, 9.0));
                edges.push(Edge::new(format!("i{index}"), format!("d{index}"), index, ""));
            }
        }
        for (index, (it, caption)) in diagram.transitions.iter().zip(captions).enumerate() {
            let (id, source) = (format!("t{index}"), format!("s{}", it.source));
            edges.push(Edge::new(id, source, it.target as usize, caption));
        }
        Node {
            id: "diagram".to_owned(),
            layout_options: options(&[SPACING, WHOLE].concat()),
            children: machines,
            edges,
            ..Node::default()
        }
    }

    fn of_state(index: usize, state: &DiagramState, children: Vec<Node>) -> Node {
        let id = format!("s{index}");
        let tag = tag(state);
        let characters = shortened(&state.label).chars().count();
        if state.kind == StateKind::Done {
            return Node::sized(id, 16.0, 16.0);
        }
        if children.is_empty() {
            let width = characters.max(tag.len()) as f64 * NAME_ADVANCE + 20.0;
            return Node::sized(id, width.max(84.0), if tag.is_empty() { 28.0 } else { 38.0 });
        }
        let width = (characters + tag.len() + 2) as f64 * NAME_ADVANCE + 20.0;
        let frame = [
            ("elk.padding", "[top=28,left=12,bottom=12,right=12]"),
            ("elk.nodeSize.constraints", "MINIMUM_SIZE"),
            ("elk.nodeSize.minimum", &format!("({width},40)")),
        ];
        Node {
            id,
            layout_options: options(&[SPACING, &frame].concat()),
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
    pub fn state(&self) -> Option<usize> {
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
    pub fn transition(&self) -> Option<usize> {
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

/// The word under a state's name, which says in text what its style shows.
pub fn tag(state: &DiagramState) -> &'static str {
    let mut marks = [Mark::Deadlock, Mark::Trap, Mark::Unreachable].into_iter();
    match marks.find(|mark| state.marks.contains(mark)) {
        Some(mark) => mark.word(),
        None if state.kind == StateKind::Parallel => "parallel",
        None => "",
    }
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
