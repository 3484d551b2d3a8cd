//! The findings of `reach`, each with its shortest way in and its marks on the diagram.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use assay_report::{Diagram, Finding, FindingCode, Mark, Place, counted};
use assay_runtime::ir::{
    ChoiceKind, NoteKind, Program, StateId, StateKind, Transition, TransitionId,
};

use crate::Task;
use crate::evidence::{diagram, listed, mark_way_in, replay};
use crate::walk::{BreadthFirst, ClosedGraph, Graph, Label, Reader, Starvation, Stored};

/// Of each kind. The rest are counted.
const FINDINGS_LISTED: usize = 50;

/// Which states were active, and which transitions fired.
#[derive(PartialEq)]
pub struct Usage {
    pub states: Vec<bool>,
    pub transitions: Vec<bool>,
}

impl Usage {
    pub fn none(program: &Program) -> Self {
        Usage {
            states: vec![false; program.chart.states.len()],
            transitions: vec![false; program.chart.transitions.len()],
        }
    }

    pub fn add(&mut self, note: &NoteKind) {
        match note {
            NoteKind::Entered(state) => self.states[state.index()] = true,
            NoteKind::Fired(transition) => self.transitions[transition.index()] = true,
            _ => {}
        }
    }
}

/// The listed findings, how many there are of each kind, and the marked diagram.
pub type Found = (Vec<Finding>, Vec<(String, usize)>, Option<Diagram>);

pub struct Findings<'a, 'w> {
    task: Task<'a>,
    walk: &'w BreadthFirst<'a>,
    reader: Reader<'w, 'a>,
    graph: &'w Graph,
    diagram: Diagram,
    /// Each with the state that its witness is to lead to.
    listed: Vec<(Finding, Stored)>,
    counts: BTreeMap<FindingCode, usize>,
    /// Cycles that differ only in their values are one finding.
    cycles: BTreeSet<(FindingCode, Vec<StateId>)>,
}

impl<'a, 'w> Findings<'a, 'w> {
    pub fn new(task: Task<'a>, walk: &'w BreadthFirst<'a>) -> Self {
        Findings {
            task,
            walk,
            reader: walk.reader(),
            graph: walk.graph(),
            diagram: diagram(&task).unwrap_or_default(),
            listed: Vec::new(),
            counts: BTreeMap::new(),
            cycles: BTreeSet::new(),
        }
    }

    /// The first configuration of each. In a partial graph, a component with no way out may only be
    /// the edge of the search.
    pub fn traps(&mut self, graph: &ClosedGraph, everywhere: &Usage) -> Vec<u32> {
        let mut traps = Vec::new();
        for states in graph.cycles(|_| true).sealed() {
            if states.iter().any(|&state| self.walk.is_initial(state)) {
                continue;
            }
            // A machine's main cycle need not pass through its very first timer values or queue.
            let inside = self.usage(states);
            if inside == *everywhere && !inside.states.is_empty() {
                continue;
            }
            let leaves = self.reader.leaves(states);
            for &leaf in &leaves {
                mark(&mut self.diagram.states[leaf.index()].marks, Mark::Trap);
            }
            (self.diagram.transitions.iter_mut().zip(inside.transitions))
                .filter(|(_, fires)| *fires)
                .for_each(|(transition, _)| mark(&mut transition.marks, Mark::Trap));
            self.cycle(FindingCode::Trap, leaves, states[0], |cycle| {
                format!("a run that enters {cycle} can never leave")
            });
            traps.push(states[0]);
        }
        traps
    }

    pub fn deadlocks(&mut self, deadlocks: BTreeMap<Vec<StateId>, (u32, usize)>) {
        let mut deadlocks = Vec::from_iter(deadlocks);
        deadlocks.sort_by_key(|(_, (nearest, _))| *nearest);
        for (leaves, (nearest, count)) in deadlocks {
            for &leaf in &leaves {
                mark(&mut self.diagram.states[leaf.index()].marks, Mark::Deadlock);
            }
            let names = self.task.names.all(&leaves);
            let mut message = match names.as_slice() {
                [] => "nothing can move, and the behaviour has not ended".to_owned(),
                names => format!("nothing can move in {}, which is no ending", listed(names)),
            };
            if count > 1 {
                message += &format!(" ({})", counted(count, "configuration"));
            }
            self.add(FindingCode::Deadlock, message, names, self.place(&leaves), Some(nearest));
        }
    }

    pub fn timelocks(&mut self, is_closed: bool) {
        let starvation = Starvation::of(self.task.program());
        if !starvation.is_possible() {
            return;
        }
        for (states, is_sealed) in self.graph.cycles(|label| label.has(Label::SYSTEM)).iter() {
            let Some(victim) = starvation.victim(&mut self.reader, self.graph, states) else {
                continue;
            };
            let verb = if is_sealed && is_closed { "goes" } else { "can go" };
            let leaves = self.reader.leaves(states);
            self.cycle(FindingCode::Timelock, leaves, states[0], |cycle| {
                format!("a run {verb} round {cycle} for ever, and {victim} never gets its turn")
            });
        }
    }

    pub fn livelocks(&mut self) {
        let is_completion =
            |label: Label| label.has(Label::COMPLETION) && !label.has(Label::TRIGGERED);
        if !self.graph.has_move(is_completion) {
            return;
        }
        for (states, _) in self.graph.cycles(is_completion).iter() {
            let leaves = self.reader.leaves(states);
            self.cycle(FindingCode::CompletionLivelock, leaves, states[0], |cycle| {
                format!("transitions with no trigger can go round {cycle} for ever")
            });
        }
    }

    /// Only of a closed graph.
    pub fn absences(&mut self, used: &Usage, outranked: &[TransitionId]) {
        let chart = &self.task.program().chart;
        for (index, state) in chart.states.iter().enumerate() {
            if !used.states[index] && state.kind != StateKind::Done {
                mark(&mut self.diagram.states[index].marks, Mark::Unreachable);
                let name = self.task.names.get(StateId::new(index)).to_owned();
                let message = format!("no run ever enters `{name}`");
                self.add(
                    FindingCode::UnreachableState,
                    message,
                    vec![name],
                    Some(state.place),
                    None,
                );
            }
        }
        for (index, transition) in chart.transitions.iter().enumerate() {
            if !used.transitions[index] && !outranked.contains(&TransitionId::new(index)) {
                mark(&mut self.diagram.transitions[index].marks, Mark::Dead);
                self.dead(transition, used.states[transition.source.index()]);
            }
        }
    }

    fn dead(&mut self, transition: &Transition, has_source: bool) {
        let [source, target] =
            [transition.source, transition.target].map(|it| self.task.names.get(it));
        let why = if has_source { "" } else { ", since its source is never entered" };
        let named = (transition.name.as_ref()).map_or_else(String::new, |it| format!(" `{it}`"));
        let message =
            format!("the transition{named} from `{source}` to `{target}` never fires{why}");
        let name = (transition.name.clone()).unwrap_or_else(|| format!("{source} -> {target}"));
        self.add(FindingCode::DeadTransition, message, vec![name], Some(transition.place), None);
    }

    pub fn choices(&mut self) {
        let mut states = BTreeSet::new();
        for &(choice, nearest) in self.walk.choices() {
            let (message, elements) = match choice.kind {
                ChoiceKind::Transition(state) if !states.insert(state) => continue,
                ChoiceKind::Transition(state) => {
                    let name = self.task.names.get(state).to_owned();
                    (format!("several transitions out of `{name}` can fire at once"), vec![name])
                }
                _ => ("several guards of a decision can be true at once".to_owned(), Vec::new()),
            };
            let code = FindingCode::NondeterministicChoice;
            self.add(code, message, elements, Some(choice.place), nearest);
        }
    }

    /// Replays the way to each listed finding.
    pub fn finish(mut self) -> Result<Found, String> {
        let mut findings = Vec::new();
        for (mut finding, state) in self.listed {
            if state.is_some() {
                let route = self.walk.route_to(state);
                let witness = replay(self.task, &route, self.task.listed_steps())?.into_witness();
                finding.message += &match witness.length() {
                    0 => "; a run starts there".to_owned(),
                    steps => format!("; the shortest way there takes {}", counted(steps, "step")),
                };
                if finding.code == FindingCode::Trap {
                    mark_way_in(&mut self.diagram, &witness);
                }
                finding.witness = Some(witness);
            }
            findings.push(finding);
        }
        let counts =
            (self.counts.into_iter()).map(|(code, count)| (code.word().replace('-', " "), count));
        let diagram = Some(self.diagram).filter(|it| !it.states.is_empty());
        Ok((findings, counts.collect(), diagram))
    }

    fn cycle(
        &mut self,
        code: FindingCode,
        leaves: Vec<StateId>,
        nearest: u32,
        message: impl FnOnce(&str) -> String,
    ) {
        let (names, place) = (self.task.names.all(&leaves), self.place(&leaves));
        if self.cycles.insert((code, leaves)) {
            let cycle = match names.as_slice() {
                [] => "a cycle of moves".to_owned(),
                names => format!("the cycle of {}", listed(names)),
            };
            self.add(code, message(&cycle), names, place, Some(nearest));
        }
    }

    fn add(
        &mut self,
        code: FindingCode,
        message: String,
        elements: Vec<String>,
        place: Option<Place>,
        nearest: Stored,
    ) {
        let count = self.counts.entry(code).or_default();
        *count += 1;
        if *count <= FINDINGS_LISTED {
            let finding = Finding {
                code,
                message,
                elements,
                location: place.map(|place| self.task.locate(place)),
                witness: None,
            };
            self.listed.push((finding, nearest));
        }
    }

    fn place(&self, states: &[StateId]) -> Option<Place> {
        (states.first()).map(|state| self.task.program().chart.states[state.index()].place)
    }

    fn usage(&mut self, states: &[u32]) -> Usage {
        let program = self.task.program();
        let mut usage = Usage::none(program);
        for &state in states {
            let loaded = self.reader.load(state);
            (loaded.active_states()).for_each(|active| usage.states[active.index()] = true);
            loaded.moves(|step| {
                (step.notes.iter()).for_each(|note| usage.add(&program.notes[note.index()].kind));
                ControlFlow::Continue(())
            });
        }
        usage
    }
}

fn mark(marks: &mut Vec<Mark>, mark: Mark) {
    if !marks.contains(&mark) {
        marks.push(mark);
    }
}
