//! An answer's diagram for Graphviz.

use assay_report::temporal::{ComponentKind, ConfigurationGraph};
use assay_report::{Conclusion, Diagram, Mark, StateKind};

use crate::inert;

const TRAP: &str = "#b02418";
const RUN: &str = "#23569b";
const UNUSED: &str = "#858e99";

/// The graph of configurations if the answer has one, and otherwise its machines as written.
pub fn dot(conclusion: &Conclusion) -> Option<String> {
    let lines = match &conclusion.temporal.graph {
        Some(graph) => configurations(graph),
        None => machines(conclusion.diagram.as_ref()?),
    };
    let settings = "graph [compound=true, fontname=sans];\n  \
        node [shape=box, style=rounded, fontname=sans];\n  edge [fontname=sans];";
    Some(format!("digraph assay {{\n  {settings}\n  {}\n}}\n", lines.join("\n  ")))
}

/// Graphviz reads backslash escapes and HTML entities even in a quoted label.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    let literal =
        |line: String| inert(&line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    let lines: Vec<_> = lines.into_iter().filter(|it| !it.is_empty()).map(literal).collect();
    format!("label=\"{}\"", lines.join(r"\n"))
}

fn coloured(label: String, colour: Option<&str>) -> String {
    format!("{label} color=\"{}\"", colour.unwrap_or("black"))
}

/// A mark is written as well as coloured.
fn marked(text: &str, marks: &[Mark]) -> String {
    let colour = marks.iter().min_by_key(|it| **it == Mark::WayIn).map(|mark| match mark {
        Mark::Trap | Mark::Deadlock => TRAP,
        Mark::WayIn => RUN,
        Mark::Unreachable | Mark::Dead => UNUSED,
    });
    let words = marks.iter().map(|mark| format!("({mark})"));
    coloured(label([text.to_owned()].into_iter().chain(words)), colour)
}

fn machines(Diagram { states, transitions }: &Diagram) -> Vec<String> {
    let mut children = vec![Vec::new(); states.len()];
    let mut pending = Vec::new();
    for (index, state) in states.iter().enumerate().rev() {
        match state.parent.and_then(|parent| children.get_mut(parent as usize)) {
            Some(siblings) => siblings.push(Some(index)),
            None => pending.push(Some(index)),
        }
    }
    let mut lines = Vec::new();
    // `None` closes a cluster.
    while let Some(next) = pending.pop() {
        let Some(index) = next else {
            lines.push("}".to_owned());
            continue;
        };
        let state = &states[index];
        let look = marked(&state.label, &state.marks);
        if state.initial {
            lines.push(format!("start{index} [shape=point];"));
        }
        if children[index].is_empty() {
            let border = if state.kind == StateKind::Done { " peripheries=2" } else { "" };
            lines.push(format!("s{index} [{look}{border}];"));
        } else {
            let style = if state.kind == StateKind::Parallel { "dashed" } else { "rounded" };
            lines.push(format!("subgraph cluster{index} {{ graph [{look} style={style}];"));
            // An edge needs a node at each end, even where it stops at the cluster.
            lines.push(format!("s{index} [shape=point style=invis];"));
            pending.push(None);
            pending.extend(&children[index]);
        }
    }
    let clipped = |end: &str, at: u32, other: Option<u32>| {
        let mut owners = std::iter::successors(other, |&it| states.get(it as usize)?.parent);
        let is_cluster = children.get(at as usize).is_some_and(|it| !it.is_empty());
        match is_cluster && !owners.any(|it| it == at) {
            true => format!(" {end}=cluster{at}"),
            false => String::new(),
        }
    };
    for (index, _) in (0..).zip(states).filter(|(_, state)| state.initial) {
        lines.push(format!("start{index} -> s{index} [{}];", clipped("lhead", index, None).trim()));
    }
    lines.extend(transitions.iter().map(|it| {
        let tail = clipped("ltail", it.source, Some(it.target));
        let head = clipped("lhead", it.target, Some(it.source));
        format!("s{} -> s{} [{}{tail}{head}];", it.source, it.target, marked(&it.label, &it.marks))
    }));
    lines
}

fn configurations(graph: &ConfigurationGraph) -> Vec<String> {
    let mut lines = Vec::new();
    for component in &graph.components {
        let is_stuck = matches!(component.kind, ComponentKind::Trap | ComponentKind::Deadlock);
        let colour = is_stuck.then_some(TRAP).or(component.on_run.then_some(RUN));
        let size = assay_report::counted(component.size, "configuration");
        let title = format!("{}: {size}", component.kind);
        let members = graph.configurations.iter().filter(|it| it.component == component.id);
        let boxes = Vec::from_iter(members.map(|it| {
            let values = it.values.iter().map(|(name, value)| format!("{name} = {value}"));
            let text = label([it.states.join(", ")].into_iter().chain(values));
            let border = if it.initial { " peripheries=2" } else { "" };
            format!("c{} [{}{border}];", it.id, coloured(text, it.on_run.then_some(RUN)))
        }));
        if boxes.is_empty() {
            let look = coloured(label([title, component.states.join(", ")]), colour);
            lines.push(format!("c{} [{look}];", component.id));
        } else if component.kind == ComponentKind::Passing {
            lines.extend(boxes);
        } else {
            let look = coloured(label([title]), colour);
            lines.push(format!("subgraph cluster{} {{ graph [{look}];", component.id));
            lines.extend(boxes.into_iter().chain(["}".to_owned()]));
        }
    }
    lines.extend(graph.edges.iter().map(|edge| {
        let steps = edge.steps.iter().map(|number| format!("(step {number})"));
        let text = label([edge.label.clone()].into_iter().chain(steps));
        let colour = (!edge.steps.is_empty()).then_some(RUN);
        format!("c{} -> c{} [{}];", edge.source, edge.target, coloured(text, colour))
    }));
    lines
}
