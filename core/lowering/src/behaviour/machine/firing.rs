//! A firing: exit, effect, entry.

use assay_report::Problem;
use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Lowered, NoteKind, Refusal, Stmt,
};

use super::{Edge, Machine, NodeId, ROOT};
use crate::behaviour::atomic::interleave;
use crate::build::{self, TRUE};

/// The states that a transition leaves and enters, each from just below the one that holds both.
pub struct Crossing {
    pub around: NodeId,
    pub left: Vec<NodeId>,
    pub entered: Vec<NodeId>,
}

impl Machine<'_, '_, '_> {
    pub(super) fn crossing(&self, edge: &Edge) -> Crossing {
        let mut outer =
            std::iter::successors(self.nodes[edge.source].parent, |&each| self.nodes[each].parent);
        let around = outer.find(|&each| self.path(each, edge.target).is_some()).unwrap_or(ROOT);
        let [left, entered] =
            [edge.source, edge.target].map(|end| self.path(around, end).unwrap_or_default());
        Crossing { around, left, entered }
    }

    pub(super) fn is_across_regions(&self, crossing: &Crossing) -> bool {
        self.nodes[crossing.around].is_parallel && crossing.left[0] != crossing.entered[0]
    }

    pub(super) fn fire(&mut self, edge: &Edge) -> Lowered<Block> {
        let crossing = self.crossing(edge);
        let Crossing { left, entered, .. } = &crossing;
        let mut code = self.fired_note(edge);
        if !self.is_across_regions(&crossing) {
            code.extend(
                [
                    self.exit(left[0], &left[1..]),
                    edge.effect.clone(),
                    self.enter(entered[0], &entered[1..]),
                ]
                .concat(),
            );
            return Ok(code);
        }
        if [left, entered].iter().any(|path| path.len() < 2 || self.nodes[path[0]].is_parallel) {
            return Err(Refusal::unsupported(
                "a transition between two regions of a parallel state",
                edge.place,
            ));
        }
        let message =
            "this transition crosses into another region, and leaves its own with no active state";
        self.system.structure.warn(Problem::lenient(
            "transition-across-regions",
            message,
            edge.place,
        ));
        let exits = [self.exit_within(left[0], &left[1..]), self.exit_within(entered[0], &[])];
        code.extend(
            [exits.concat(), edge.effect.clone(), self.enter(entered[1], &entered[2..])].concat(),
        );
        Ok(code)
    }

    fn fired_note(&mut self, edge: &Edge) -> Block {
        let Some(id) = edge.id else {
            return Block::new();
        };
        let trigger = self.system.structure.program.chart.transitions[id.index()].trigger.as_ref();
        let is_signal = matches!(edge.event, super::Event::Message(_));
        let cause = trigger.map_or(String::new(), |trigger| {
            format!("{} {trigger}", if is_signal { " on" } else { "" })
        });
        let phrase = format!(
            "{} → {}{cause}",
            self.chart_state(edge.source).name,
            self.chart_state(edge.target).name
        );
        vec![self.note(NoteKind::Fired(id), &phrase, edge.place)]
    }

    /// `known` is the path of states below it that are known to be active.
    fn exit(&mut self, node: NodeId, known: &[NodeId]) -> Block {
        let region = self.nodes[node].parent.and_then(|parent| self.nodes[parent].region);
        let mut code = [self.exit_within(node, known), self.nodes[node].exit.clone()].concat();
        code.extend(region.map(|region| build::set(region, 0)));
        code
    }

    fn exit_within(&mut self, node: NodeId, known: &[NodeId]) -> Block {
        let children = self.nodes[node].children.clone();
        match (self.nodes[node].region, known) {
            (Some(_), [child, deeper @ ..]) => self.exit(*child, deeper),
            (Some(region), []) => {
                let arms =
                    (1..).zip(children).map(|(value, child)| (vec![value], self.exit(child, &[])));
                vec![Stmt::Switch(Expr::Variable(region), arms.collect())]
            }
            (None, _) => interleave(
                children.into_iter().map(|child| self.exit(child, beneath(child, known))).collect(),
            ),
        }
    }

    /// Enters the state, then those on the path below it, and anything else by default.
    pub(super) fn enter(&mut self, node: NodeId, path: &[NodeId]) -> Block {
        let parent = self.nodes[node].parent;
        let mut code = Block::new();
        if parent.is_some_and(|parent| !self.nodes[parent].is_parallel) {
            let (region, value) = self.chart_state(node).active_when;
            code.push(build::set(region, value));
        }
        code.extend(self.nodes[node].entry.clone());
        if self.nodes[ROOT].done == Some(node) {
            code.extend(
                self.nodes[ROOT]
                    .exit
                    .iter()
                    .filter(|each| !matches!(each, Stmt::Note(..)))
                    .cloned(),
            );
        }
        code.extend(match path {
            _ if self.nodes[node].is_parallel => {
                let effects: Block =
                    self.nodes[node].initial.iter().flat_map(|edge| edge.effect.clone()).collect();
                let regions = self.nodes[node].children.clone();
                [
                    effects,
                    interleave(
                        regions
                            .into_iter()
                            .map(|region| self.enter(region, beneath(region, path)))
                            .collect(),
                    ),
                ]
                .concat()
            }
            [child, deeper @ ..] => self.enter(*child, deeper),
            [] => self.enter_by_default(node),
        });
        code
    }

    fn enter_by_default(&mut self, node: NodeId) -> Block {
        let (initial, place) = (self.nodes[node].initial.clone(), self.chart_state(node).place);
        let name = self.chart_state(node).name.clone();
        if let ([], Some(&first)) = (&initial[..], self.nodes[node].children.first()) {
            let first_name = assay_model::quoted(&self.chart_state(first).name).to_string();
            let message = format!(
                "`{name}` does not say where it starts, so it enters its first state, `{first_name}`"
            );
            let problem = Problem::lenient("no-entry-succession", message, place);
            self.system
                .structure
                .warn(problem.with_help(format!("write `entry; then {first_name};`")));
            return self.start_at(&[first]);
        }
        let mut entries = Vec::new();
        for edge in &initial {
            let path = self.path(node, edge.target).unwrap_or_default();
            entries.push([edge.effect.clone(), self.start_at(&path)].concat());
        }
        if initial.len() <= 1 && initial.iter().all(|edge| edge.guard == TRUE) {
            return entries.concat();
        }
        let chosen = self.system.structure.local();
        let alternative = |(position, edge): (u32, Edge)| Alternative {
            guard: edge.guard,
            body: vec![Stmt::SetLocal(chosen, build::number(position))],
        };
        let choose = Stmt::Choose {
            choice: Choice { kind: ChoiceKind::Transition(self.nodes[node].state), place },
            alternatives: (0..).zip(initial).map(alternative).collect(),
            otherwise: vec![Stmt::Fail(build::error(
                format!("no entry succession of `{name}` has a true guard"),
                place,
            ))],
        };
        let arms = (0..).zip(entries).map(|(position, entry)| (vec![position], entry));
        vec![Stmt::Piece(vec![choose]), Stmt::Switch(Expr::Local(chosen), arms.collect())]
    }

    fn start_at(&mut self, path: &[NodeId]) -> Block {
        for &node in path {
            self.system.structure.program.chart.states[self.nodes[node].state.index()].is_initial =
                true;
        }
        self.enter(path[0], &path[1..])
    }
}

/// The rest of a path, if it goes through this state.
fn beneath(node: NodeId, path: &[NodeId]) -> &[NodeId] {
    path.strip_prefix(&[node]).unwrap_or_default()
}
