//! Which transitions a message fires: at most one in each region, the innermost.
//!
//! Each region has a lane, a local that holds the transition selected there.

use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, LocalId, Lowered, NoteKind, Stmt, Tag,
};

use super::{Edge, Machine, NodeId, ROOT};
use crate::behaviour::atomic::interleave;
use crate::build::{self, TRUE, UNSET, number};
use crate::facts::Listener;

/// A transition that a message triggers.
pub struct Triggered {
    pub edge: Edge,
    pub listener: Listener,
    pub tags: Vec<Tag>,
    /// The lane of the outermost state that it leaves.
    pub home: LocalId,
}

fn is_selected(lane: LocalId) -> Expr {
    build::not(build::equal(Expr::Local(lane), UNSET))
}

impl Machine<'_, '_, '_> {
    /// The lanes of the regions inside a state.
    fn lanes_within(&self, node: NodeId) -> Vec<LocalId> {
        let is_region = |&each: &NodeId| {
            self.nodes[each].parent.is_some_and(|parent| self.nodes[parent].is_parallel)
        };
        let within =
            (0..self.nodes.len()).filter(is_region).filter(|&each| self.path(node, each).is_some());
        within.map(|each| self.nodes[each].lane).collect()
    }

    pub(super) fn is_taken_within(&self, node: NodeId) -> Expr {
        build::any(
            [self.nodes[node].lane].into_iter().chain(self.lanes_within(node)).map(is_selected),
        )
    }

    /// Selects the transitions to fire, innermost first, before any of them does.
    pub(super) fn select(&mut self, node: NodeId, triggered: &[Triggered]) -> Block {
        let inner: Vec<_> = self.nodes[node]
            .children
            .clone()
            .into_iter()
            .map(|child| self.select(child, triggered))
            .collect();
        let arms: Vec<_> = (1..)
            .zip(inner)
            .filter(|(_, arm)| !arm.is_empty())
            .map(|(value, arm)| (vec![value], arm))
            .collect();
        let mut code = match self.nodes[node].region {
            Some(region) if !arms.is_empty() => vec![Stmt::Switch(Expr::Variable(region), arms)],
            _ => arms.into_iter().flat_map(|(_, arm)| arm).collect(),
        };
        let every_tag = self.system.tags(|message| message.inbox == self.instance).len();
        let (mut alternatives, mut outranked) = (Vec::new(), Block::new());
        for (position, each) in (0u32..)
            .zip(triggered)
            .filter(|(_, each)| each.edge.source == node && !each.tags.is_empty())
        {
            let matches = match each.tags.len() == every_tag {
                true => TRUE,
                false => build::any(each.tags.iter().map(|tag| build::is(self.tag, tag.0))),
            };
            let body = vec![Stmt::SetLocal(self.nodes[node].lane, number(position))];
            alternatives.push(Alternative {
                guard: build::all([matches.clone(), each.edge.guard.clone()]),
                body,
            });
            if let Some(id) = each.edge.id.filter(|_| !code.is_empty()) {
                outranked.push(build::when(
                    matches,
                    vec![self.note(
                        NoteKind::Outranked(id),
                        "an inner transition goes first",
                        each.edge.place,
                    )],
                ));
            }
        }
        if !alternatives.is_empty() {
            let own = self.among(node, alternatives, Block::new());
            code.push(if code.is_empty() {
                own
            } else {
                Stmt::If(self.is_taken_within(node), outranked, vec![own])
            });
        }
        code
    }

    /// Fires what was selected in the lane that starts at `top`, and in those within it.
    pub(super) fn fire_selected(&mut self, top: NodeId, triggered: &[Triggered]) -> Lowered<Block> {
        let lane = self.nodes[top].lane;
        let (mut own, mut leaving, mut drops) = (Vec::new(), Vec::new(), Vec::new());
        for (position, each) in
            (0u32..).zip(triggered).filter(|(_, each)| each.home == lane && !each.tags.is_empty())
        {
            let (from, mut firing) = (self.nodes[each.edge.source].lane, self.fire(&each.edge)?);
            // Another region may have changed what the guard reads since the transition was selected.
            if from != self.nodes[ROOT].lane && each.edge.guard != TRUE {
                let holds = self.system.structure.local();
                let reread = Stmt::Piece(vec![Stmt::SetLocal(holds, each.edge.guard.clone())]);
                firing = vec![reread, build::when(Expr::Local(holds), firing)];
            }
            if from == lane {
                own.push((vec![position], firing));
                continue;
            }
            let is_it = build::equal(Expr::Local(from), number(position));
            leaving.push(Alternative {
                guard: build::and(is_it.clone(), self.is_active(each.edge.source)),
                body: firing,
            });
            drops.extend(
                (!self.is_across_regions(&self.crossing(&each.edge))).then_some((from, is_it)),
            );
        }
        let mut code = self.overtaken(top, &drops);
        for parallel in (0..self.nodes.len())
            .filter(|&each| self.nodes[each].is_parallel && self.nodes[each].lane == lane)
            .collect::<Vec<_>>()
        {
            let regions = self.nodes[parallel]
                .children
                .clone()
                .into_iter()
                .map(|region| self.fire_selected(region, triggered));
            code.extend(interleave(regions.collect::<Lowered<_>>()?));
        }
        if !leaving.is_empty() {
            code.push(self.among(top, leaving, Block::new()));
        }
        if !own.is_empty() {
            code.push(Stmt::Switch(Expr::Local(lane), own));
        }
        Ok(code)
    }

    /// A transition that leaves a parallel state may go before one in another region, which then never fires.
    fn overtaken(&self, top: NodeId, leaving: &[(LocalId, Expr)]) -> Block {
        let choice =
            Choice { kind: ChoiceKind::StatementOrder, place: self.chart_state(top).place };
        let may_drop = |lane: LocalId| {
            let leaves = |own: bool| {
                build::any(
                    leaving
                        .iter()
                        .filter(|(from, _)| (*from == lane) == own)
                        .map(|(_, is_it)| is_it.clone()),
                )
            };
            let is_rival = build::all([leaves(false), is_selected(lane), build::not(leaves(true))]);
            let alternatives = [Block::new(), vec![Stmt::SetLocal(lane, UNSET)]]
                .map(|body| Alternative { guard: TRUE, body });
            build::when(
                is_rival,
                vec![Stmt::Choose {
                    choice,
                    alternatives: alternatives.into(),
                    otherwise: Block::new(),
                }],
            )
        };
        self.lanes_within(top).into_iter().filter(|_| !leaving.is_empty()).map(may_drop).collect()
    }
}
