//! What can and cannot be reached from each configuration: recovery, and nested quantifiers.

use std::collections::BTreeSet;
use std::convert::Infallible;

use assay_report::temporal::{Role, Stranded};
use assay_report::{Extent, Mark, Verdict, counted};
use assay_runtime::ir::{Formula, Monitored, Property};

use super::search::{Doubt, Search};
use crate::Ruling;
use crate::evidence::{Basis, listed};
use crate::walk::{ClosedGraph, Edge};

pub fn recovery(search: &Search, property: &Property, pattern: &Monitored) -> Ruling {
    let graph = match graph_for(search, property) {
        Ok(graph) => graph,
        Err(ruling) => return *ruling,
    };
    let (task, goal) = (search.task, pattern.written.phrase(Role::P));
    let (about, states) = (task.about(&property.name), 0..search.visited());
    let is_goal = |state| search.holds(pattern.condition(Role::P), state, 0) == Ok(true);
    let can_return = graph.can_reach(states.clone().map(is_goal).collect());
    let stranded = Vec::from_iter(states.filter(|&state| !can_return[state as usize]));
    let Some(&nearest) = stranded.first() else {
        let help = match task.program().offered.is_empty() {
            true => "",
            false => ", if the environment sends what that takes",
        };
        let summary = format!(
            "{about} is true: from every configuration there is a way to where {goal}{help}"
        );
        return search.earned(&search.coverage, Verdict::Holds(Extent::Proved), summary);
    };
    let cycles = graph.cycles(|_| true);
    let traps = cycles.sealed().filter(|members| !can_return[members[0] as usize]);
    let trapped = Vec::from_iter(traps.flatten().copied());
    let mut reader = search.walk.reader();
    let [leaves, trapped_leaves] = [&stranded, &trapped].map(|states| reader.leaves(states));
    let why = match stranded.len() == can_return.len() {
        true => format!("it never happens that {goal}"),
        false => format!(
            "there is no way from there to where {goal}; {} of {} cannot return{}",
            counted(stranded.len(), "configuration"),
            can_return.len(),
            match trapped.len() {
                0 => String::new(),
                count if trapped_leaves.is_empty() => format!(", {count} of them in a trap"),
                count => format!(
                    ", {count} of them trapped in {}",
                    listed(&task.names.all(&trapped_leaves))
                ),
            },
        ),
    };
    let basis = Basis { task, coverage: &search.coverage };
    let mut ruling =
        Ruling::refuted_on(&graph, &basis, property, &search.walk.route_to(Some(nearest)), &why);
    if let Some(diagram) = &mut ruling.evidence.diagram {
        trapped_leaves.iter().for_each(|leaf| diagram.states[leaf.index()].marks.push(Mark::Trap));
    }
    ruling.evidence.temporal.stranded = Some(Stranded {
        configurations: stranded.len() as u64,
        trapped: trapped.len() as u64,
        states: task.names.all(&leaves),
    });
    ruling
}

pub fn from_the_start(
    search: &Search,
    property: &Property,
    formula: &Formula,
    applies: &Formula,
) -> Ruling {
    let graph = match graph_for(search, property) {
        Ok(graph) => graph,
        Err(ruling) => return *ruling,
    };
    let mut truths = Truths { search, possible: Vec::new() };
    let parts = Vec::from_iter(formula.parts().chain(applies.parts()));
    for part in parts.into_iter().rev() {
        if let Formula::Possibly(inner) = part {
            let is_so = (0..search.visited()).map(|state| truths.of(inner, At::State(state)));
            truths.possible.push((part, graph.can_reach(is_so.collect())));
        }
    }
    let (about, mut starts) = (search.task.about(&property.name), search.walk.initial_states());
    if let Some(start) = starts.clone().find(|&it| !truths.of(formula, At::Start(it))) {
        let (first, edges) = truths.explanation(&graph, formula, start);
        let basis = Basis { task: search.task, coverage: &search.coverage };
        let why = "what can be reached from there is not what it demands";
        return Ruling::refuted_on(
            &graph,
            &basis,
            property,
            &search.walk.route_along(first, &edges),
            why,
        );
    }
    if !starts.any(|start| truths.of(applies, At::Start(start))) {
        let summary = format!("{about} says nothing: its assumptions are not true at the start");
        return search.earned(&search.coverage, Verdict::Vacuous(Extent::Proved), summary);
    }
    let holds =
        search.earned(&search.coverage, Verdict::Holds(Extent::Proved), format!("{about} is true"));
    search.unless_timelocked(&about, holds)
}

/// The closed graph, if each of the property's tests has a value everywhere in it.
fn graph_for<'s>(search: &'s Search, property: &Property) -> Result<ClosedGraph<'s>, Box<Ruling>> {
    let formulas = property.formulas();
    let tests = BTreeSet::from_iter(formulas.iter().flat_map(|it| it.tests()));
    let first = |doubt| {
        let doubtful = |state| tests.iter().find(|&&test| search.test(test, state) == Err(doubt));
        (0..search.visited()).find_map(|state| Some((state, *doubtful(state)?)))
    };
    if let Some((state, test)) = first(Doubt::Error) {
        let basis = Basis { task: search.task, coverage: &search.coverage };
        return Err(Ruling::failed_test(&basis, test, &search.walk.route_to(Some(state))).into());
    }
    let graph = search.walk.closed_graph().filter(|_| first(Doubt::Unknown).is_none());
    graph.ok_or_else(|| search.unclosed(&search.with_obstacle(&formulas)).into())
}

#[derive(Clone, Copy)]
enum At {
    /// In this initial configuration. A run may begin in any, so what is possible from one is possible.
    Start(u32),
    State(u32),
}

struct Truths<'t, 'a> {
    search: &'t Search<'a>,
    /// Where each `Possibly` is true.
    possible: Vec<(&'t Formula, Vec<bool>)>,
}

impl Truths<'_, '_> {
    fn of(&self, formula: &Formula, at: At) -> bool {
        let (At::Start(state) | At::State(state)) = at;
        let Ok(truth) = formula.holds(&mut |atom| {
            let known = self.possible.iter().find(|(it, _)| std::ptr::eq(*it, atom));
            Ok::<_, Infallible>(match (known, at) {
                (Some((_, is_so)), At::Start(_)) => {
                    self.search.walk.initial_states().any(|it| is_so[it as usize])
                }
                (Some((_, is_so)), At::State(_)) => is_so[state as usize],
                (None, _) => self.search.holds(atom, state, 0) == Ok(true),
            })
        });
        truth
    }

    /// Something that can be reached, and that gives the formula the value that it has.
    fn cause<'f>(&self, formula: &'f Formula, at: At) -> Option<&'f Formula> {
        let truth = self.of(formula, at);
        match formula {
            Formula::Possibly(inner) => truth.then_some(inner),
            Formula::Not(inner) => self.cause(inner, at),
            Formula::All(parts) | Formula::Any(parts) => {
                parts.iter().filter(|it| self.of(it, at) == truth).find_map(|it| self.cause(it, at))
            }
            Formula::Test(_) | Formula::Step(_) => None,
        }
    }

    /// A run as far as one can show why the formula is false: its first configuration and its moves.
    fn explanation(&self, graph: &ClosedGraph, formula: &Formula, start: u32) -> (u32, Vec<Edge>) {
        let (mut first, mut edges) = (start, Vec::new());
        let (mut formula, mut at) = (formula, At::Start(start));
        while let Some(goal) = self.cause(formula, at) {
            let sources = match at {
                At::Start(_) => self.search.walk.initial_states(),
                At::State(state) => state..state + 1,
            };
            let is_goal = |state| self.of(goal, At::State(state));
            let here = sources.clone().find(|&it| is_goal(it)).map(|it| (it, Vec::new()));
            let Some((source, way)) =
                here.or_else(|| graph.shortest_way(sources, |_| true, |it| is_goal(it.target)))
            else {
                break;
            };
            if let At::Start(_) = at {
                first = source;
            }
            (formula, at) = (goal, At::State(way.last().map_or(source, |edge| edge.target)));
            edges.extend(way);
        }
        (first, edges)
    }
}
