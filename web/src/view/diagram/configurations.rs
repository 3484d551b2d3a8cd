//! The graph of configurations as a picture: components as clusters or as closed boxes.

use std::collections::BTreeMap;

use assay_report::temporal::{
    Component, ComponentKind, Configuration, ConfigurationGraph, GraphEdge,
};
use assay_report::{Step, Witness, counted};
use leptos::prelude::*;

use super::picture::{Arrow, Click, Lit, Picture, Shape, caption, cycle_start, shortened};

/// The most lines of states and values in a box.
const MOST_LINES: usize = 5;
/// With more arrows, only those of the run have a label. The rest say theirs when pointed at.
const MOST_LABELLED: usize = 60;

/// A click on a closed component puts its number in `opened`.
pub fn picture(
    graph: &ConfigurationGraph,
    run: Option<&Witness>,
    opened: RwSignal<Option<u32>>,
) -> Picture {
    let mut shapes = Vec::new();
    // The shape at which an edge's end lies, and the kind of its component.
    let mut ends = BTreeMap::new();
    for component in &graph.components {
        let members = graph.configurations.iter().filter(|it| it.component == component.id);
        let members = Vec::from_iter(members);
        let is_cluster = !members.is_empty() && component.size > 1;
        let parent = is_cluster.then_some(shapes.len());
        if members.is_empty() {
            ends.insert(component.id, (shapes.len(), component));
            shapes.push(closed(component, opened));
        }
        shapes.extend(is_cluster.then(|| cluster(component)));
        for member in members {
            ends.insert(member.id, (shapes.len(), component));
            shapes.push(configuration(member, component, parent));
        }
    }
    let mut arrows = Vec::new();
    for edge in &graph.edges {
        let (Some(&(source, from)), Some(&(target, to))) =
            (ends.get(&edge.source), ends.get(&edge.target))
        else {
            continue;
        };
        let mut arrow = Arrow { source, target, ..arrow(edge, run, graph.edges.len()) };
        if from.id == to.id && to.kind == ComponentKind::Trap {
            arrow.classes.push("trap");
        }
        light(&mut shapes[target], steps_of(edge, run));
        arrows.push(arrow);
    }
    for shape in shapes.iter_mut().filter(|it| it.is_initial) {
        light(shape, run.iter().map(|it| it.start.clone()).collect());
    }
    Picture { shapes, arrows, description: extent(graph) }
}

/// How large the whole graph is.
pub fn extent(graph: &ConfigurationGraph) -> String {
    let configurations = counted(graph.total_configurations, "configuration");
    format!("{configurations} in {}", counted(graph.total_components, "component"))
}

/// A component in a few words, such as `trap of 12 configurations`.
pub fn summary(component: &Component) -> String {
    format!("{} of {}", component.kind, counted(component.size, "configuration"))
}

fn light(shape: &mut Shape, steps: Vec<Step>) {
    match &mut shape.lit {
        Lit::ByOneOf(known) => known.extend(steps),
        lit => *lit = Lit::ByOneOf(steps),
    }
}

fn classes(kind: ComponentKind, on_run: bool, continues: bool) -> Vec<&'static str> {
    let is_fault = matches!(kind, ComponentKind::Trap | ComponentKind::Deadlock);
    let marks = [(is_fault, kind.word()), (on_run, "way-in"), (continues, "continues")];
    marks.into_iter().filter_map(|(has, class)| has.then_some(class)).collect()
}

fn tag(kind: Option<ComponentKind>, continues: bool) -> String {
    let kind = kind.filter(|it| !matches!(it, ComponentKind::Passing | ComponentKind::Cycle));
    let words = kind.map(ComponentKind::word).into_iter().chain(continues.then_some("goes on"));
    Vec::from_iter(words).join(", ")
}

fn cluster(component: &Component) -> Shape {
    Shape {
        label: counted(component.size, "configuration"),
        tag: component.kind.to_string(),
        title: summary(component),
        classes: classes(component.kind, false, false),
        ..Shape::default()
    }
}

fn closed(component: &Component, opened: RwSignal<Option<u32>>) -> Shape {
    let size = counted(component.size, "configuration");
    let mut classes = classes(component.kind, component.on_run, component.continues);
    classes.push("closed");
    Shape {
        tag: tag(Some(component.kind), component.continues),
        classes,
        is_initial: component.initial,
        click: Click::Open(opened, component.id),
        ..lettered([vec![size], component.states.clone()].concat())
    }
}

fn configuration(it: &Configuration, component: &Component, parent: Option<usize>) -> Shape {
    let name = match component.kind {
        _ if !it.states.is_empty() => it.states.join(", "),
        ComponentKind::Ending => "done".to_owned(),
        _ => format!("#{}", it.id),
    };
    let values = it.values.iter().map(|(name, value)| format!("{name} = {value}"));
    Shape {
        parent,
        // A cluster has the tag of all that is in it.
        tag: tag(Some(component.kind).filter(|_| parent.is_none()), it.continues),
        classes: classes(component.kind, it.on_run, it.continues),
        is_initial: it.initial,
        click: Click::to(&it.location),
        ..lettered([name].into_iter().chain(values).collect())
    }
}

/// A box with these lines, of which there is at least one.
fn lettered(lines: Vec<String>) -> Shape {
    let mut shown = Vec::from_iter(lines.iter().map(|line| shortened(line)));
    if shown.len() > MOST_LINES {
        shown.splice(MOST_LINES - 1.., [format!("and {} more", lines.len() + 1 - MOST_LINES)]);
    }
    Shape { label: shown.remove(0), details: shown, title: lines.join("\n"), ..Shape::default() }
}

fn steps_of(edge: &GraphEdge, run: Option<&Witness>) -> Vec<Step> {
    let steps = run.iter().flat_map(|run| &run.steps);
    steps.filter(|step| edge.steps.contains(&step.number)).cloned().collect()
}

/// Of one transition, such as `a → b on Go`, only the trigger: the boxes name the states.
fn brief(label: &str) -> &str {
    let is_one_transition = label.matches(" → ").count() == 1;
    label.rsplit_once(" on ").filter(|_| is_one_transition).map_or(label, |(_, trigger)| trigger)
}

fn arrow(edge: &GraphEdge, run: Option<&Witness>, arrows: usize) -> Arrow {
    let is_on_run = !edge.steps.is_empty();
    let is_repeated = cycle_start(run).is_some_and(|start| edge.steps.last() >= Some(&start));
    let label = if is_on_run || arrows <= MOST_LABELLED { brief(&edge.label) } else { "" };
    let marks = [(is_on_run, "way-in"), (is_repeated, "cycle")];
    Arrow {
        caption: caption(&edge.steps, label),
        title: match edge.moves {
            0 | 1 => edge.label.clone(),
            moves => format!("{}, such as: {}", counted(moves, "move"), edge.label),
        },
        classes: marks.into_iter().filter_map(|(has, class)| has.then_some(class)).collect(),
        click: Click::to(&edge.location),
        lit: Lit::ByOneOf(steps_of(edge, run)),
        ..Arrow::default()
    }
}
