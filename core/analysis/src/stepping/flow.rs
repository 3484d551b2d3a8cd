//! The flow of a program's actions, with the tokens of one state.

use std::collections::BTreeMap;

use assay_report::stepping::{Flow, FlowNode};
use assay_runtime::Interpreter;

use crate::Task;

pub fn with_tokens(task: &Task, interpreter: &Interpreter) -> Flow {
    let chart = &task.program().chart;
    let nodes = chart.flow_nodes.iter().map(|node| FlowNode {
        label: node.label.clone(),
        kind: node.kind,
        parent: node.parent,
        tokens: 0,
        location: task.locate(node.place),
    });
    let mut nodes = Vec::from_iter(nodes);
    // A node comes after those around it, so the last to list a place is the innermost.
    let mut holders = BTreeMap::new();
    for (index, node) in chart.flow_nodes.iter().enumerate() {
        holders.extend(node.places.iter().map(|&place| (place, index)));
    }
    for (place, index) in holders {
        let tokens = interpreter.variable(place);
        nodes[index].tokens += tokens.as_number().map_or(0, |count| count.to_f64() as u32);
    }
    Flow { nodes, edges: chart.flow_edges.clone() }
}
