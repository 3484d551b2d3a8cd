//! Draws the steps and successions of a net into the chart, as they are lowered.

use assay_model::{Control, Guard};
use assay_report::Place;
use assay_report::stepping::{FlowEdge, FlowKind};
use assay_runtime::ir::{FlowNode, ObjectId, VariableId};

use super::net::Net;
use crate::graph::{Edge, Graph};

impl Net<'_, '_, '_> {
    /// Gives the whole action a node. Until it has one, nothing is drawn.
    pub fn draw_action(&mut self, action: ObjectId) {
        if self.system.setup.draws_flow {
            let structure = &self.system.structure;
            let (label, place) = (structure.shown(action), structure.place(action));
            self.frame = Some(self.draw_node(label, FlowKind::Action, place));
        }
    }

    /// Draws what `lower` adds in a box of its own, such as the `else` of an `if`.
    pub fn boxed<T>(&mut self, label: &str, place: Place, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, first_place) = (self.frame, self.places.len());
        self.frame = outer.map(|_| self.draw_node(label.to_owned(), FlowKind::Action, place));
        let lowered = lower(self);
        self.close_frame(&Vec::from(&self.places[first_place..]), outer);
        lowered
    }

    /// Gives the node of the first step. Those of the others follow it.
    pub fn draw_body(&mut self, owner: ObjectId, graph: &Graph) -> Option<u32> {
        self.frame?;
        let (model, place) = (self.system.structure.model, self.system.structure.place(owner));
        let first = self.system.structure.program.chart.flow_nodes.len() as u32;
        for (position, &step) in graph.steps.iter().enumerate() {
            let kind = match graph.control(position) {
                Some(Control::Fork) => FlowKind::Fork,
                Some(Control::Join) => FlowKind::Join,
                Some(Control::Decide) => FlowKind::Decide,
                Some(Control::Merge) => FlowKind::Merge,
                None => FlowKind::Action,
            };
            let label = model.label(step);
            // An unnamed `if` or loop is called by its head, as its body is drawn inside it.
            let head = label.split(" {").next().unwrap_or_default();
            self.draw_node(head.to_owned(), kind, model.place(step));
        }
        let is_plain = |edge: &Edge| edge.guard.is_none() && edge.from != edge.to;
        if graph.steps.len() == 1 && graph.edges.iter().all(is_plain) {
            return Some(first);
        }
        let start = self.draw_node("start".to_owned(), FlowKind::Start, place);
        let done = start + 1;
        if graph.edges.iter().any(|edge| edge.to.is_none()) {
            self.draw_node("done".to_owned(), FlowKind::Done, place);
        }
        let edges = graph.edges.iter().map(|edge| FlowEdge {
            source: edge.from.map_or(start, |step| first + step as u32),
            target: edge.to.map_or(done, |step| first + step as u32),
            guard: edge.guard.map(|(_, guard)| match guard {
                Guard::If(condition) => model.excerpt(condition.place),
                _ => "else".to_owned(),
            }),
        });
        self.system.structure.program.chart.flow_edges.extend(edges);
        Some(first)
    }

    /// Gives the present frame its places, and goes back to the one around it.
    pub fn close_frame(&mut self, places: &[VariableId], outer: Option<u32>) {
        if let Some(node) = std::mem::replace(&mut self.frame, outer) {
            self.system.structure.program.chart.flow_nodes[node as usize].places = places.to_vec();
        }
    }

    fn draw_node(&mut self, label: String, kind: FlowKind, place: Place) -> u32 {
        let nodes = &mut self.system.structure.program.chart.flow_nodes;
        nodes.push(FlowNode { label, kind, parent: self.frame, places: Vec::new(), place });
        nodes.len() as u32 - 1
    }
}
