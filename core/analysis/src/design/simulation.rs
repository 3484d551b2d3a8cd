//! The greatest stutter simulation between two labelled graphs.
//!
//! A pair is related if its labels are equal, and the parent can answer each step of the child: by
//! staying, or by one step after any number through nodes that are related to the same child.

use std::collections::VecDeque;

/// Node 0 stands before the start.
#[derive(Default)]
pub struct Labelled {
    pub labels: Vec<u32>,
    pub successors: Vec<Vec<u32>>,
}

impl Labelled {
    fn predecessors(&self) -> Vec<Vec<u32>> {
        let mut predecessors = vec![Vec::new(); self.labels.len()];
        for (source, targets) in (0..).zip(&self.successors) {
            targets.iter().for_each(|&target| predecessors[target as usize].push(source));
        }
        predecessors
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Related,
    /// At this turn, for want of an answer to the child's step to this node.
    Removed {
        turn: u64,
        step: u32,
    },
}

pub struct Relation<'g> {
    child: &'g Labelled,
    parent: &'g Labelled,
    /// By label, the parent's nodes.
    classes: Vec<Vec<u32>>,
    /// Of each of the parent's nodes, in its class.
    positions: Vec<usize>,
    /// For each of the child's nodes, by position in the class of its label.
    fates: Vec<Vec<Fate>>,
}

impl<'g> Relation<'g> {
    /// `None` if there are more pairs with equal labels than `most_pairs`, or time runs out.
    pub fn greatest(
        child: &'g Labelled,
        parent: &'g Labelled,
        most_pairs: u64,
        is_late: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let labels =
            child.labels.iter().chain(&parent.labels).max().map_or(0, |&it| it as usize + 1);
        let (mut classes, mut positions) = (vec![Vec::new(); labels], Vec::new());
        for (node, &label) in (0..).zip(&parent.labels) {
            positions.push(classes[label as usize].len());
            classes[label as usize].push(node);
        }
        let sizes = || child.labels.iter().map(|&label| classes[label as usize].len());
        (sizes().map(|it| it as u64).sum::<u64>() <= most_pairs).then_some(())?;
        let fates = sizes().map(|size| vec![Fate::Related; size]).collect();
        let mut relation = Relation { child, parent, classes, positions, fates };
        let (before_child, before_parent) = (child.predecessors(), parent.predecessors());
        let mut pending = VecDeque::from_iter((0..child.labels.len() as u32).rev());
        let (mut is_pending, mut turn) = (vec![true; pending.len()], 0);
        while let Some(node) = pending.pop_front() {
            (!is_late()).then_some(())?;
            is_pending[node as usize] = false;
            for &step in &child.successors[node as usize] {
                turn += 1;
                if relation.narrow(node, step, turn, &before_parent) {
                    let affected = before_child[node as usize].iter().copied().chain([node]);
                    pending.extend(
                        affected
                            .filter(|&it| !std::mem::replace(&mut is_pending[it as usize], true)),
                    );
                }
            }
        }
        Some(relation)
    }

    /// `None` where the labels differ.
    fn fate(&self, child: u32, parent: u32) -> Option<Fate> {
        let is_alike = self.child.labels[child as usize] == self.parent.labels[parent as usize];
        is_alike.then(|| self.fates[child as usize][self.positions[parent as usize]])
    }

    pub fn relates(&self, child: u32, parent: u32) -> bool {
        self.fate(child, parent) == Some(Fate::Related)
    }

    fn partners(&self, child: u32) -> impl Iterator<Item = u32> {
        let class = &self.classes[self.child.labels[child as usize] as usize];
        class.iter().copied().filter(move |&parent| self.relates(child, parent))
    }

    /// Removes the partners of a node that cannot answer one of its steps. Says whether there were any.
    fn narrow(&mut self, node: u32, step: u32, turn: u64, predecessors: &[Vec<u32>]) -> bool {
        let answers_at_once = |&partner: &u32| {
            self.parent.successors[partner as usize].iter().any(|&next| self.relates(step, next))
        };
        let mut pending = Vec::from_iter(self.partners(node).filter(answers_at_once));
        let mut can_answer = vec![false; self.fates[node as usize].len()];
        while let Some(partner) = pending.pop() {
            if !std::mem::replace(&mut can_answer[self.positions[partner as usize]], true) {
                let earlier = predecessors[partner as usize].iter();
                pending.extend(earlier.filter(|&&it| self.relates(node, it)));
            }
        }
        let is_stuck = |&partner: &u32| {
            !can_answer[self.positions[partner as usize]] && !self.relates(step, partner)
        };
        let stuck = Vec::from_iter(self.partners(node).filter(is_stuck));
        for &partner in &stuck {
            self.fates[node as usize][self.positions[partner as usize]] =
                Fate::Removed { turn, step };
        }
        !stuck.is_empty()
    }

    /// Without those that stand before the start.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        let nodes = 1..self.child.labels.len() as u32;
        nodes.flat_map(|node| self.partners(node).filter(|&it| it != 0).map(move |it| (node, it)))
    }

    /// Where the starts are not related: a way of the child's from node 0, and the node from which
    /// the parent has no answer to its last step. The parent has held out for as long as it could.
    pub fn breach(&self) -> Option<(Vec<u32>, u32)> {
        let (mut way, mut partner) = (vec![0], 0);
        while let Some(Fate::Removed { turn, step }) = self.fate(way[way.len() - 1], partner) {
            way.push(step);
            let fell_before = |answer| match self.fate(step, answer)? {
                Fate::Removed { turn: earlier, .. } if earlier < turn => Some((earlier, answer)),
                _ => None,
            };
            let stays = self.child.labels[step as usize] == self.parent.labels[partner as usize];
            let answers = if stays { vec![partner] } else { self.beyond_stuttering(partner) };
            match answers.into_iter().filter_map(fell_before).max() {
                Some((_, answer)) => partner = answer,
                None => return Some((way, partner)),
            }
        }
        None
    }

    /// The parent's nodes that lie one step beyond those which it can reach with its label unchanged.
    fn beyond_stuttering(&self, from: u32) -> Vec<u32> {
        let Labelled { labels, successors } = self.parent;
        let (mut is_seen, mut pending, mut beyond) =
            (vec![false; labels.len()], vec![from], Vec::new());
        while let Some(node) = pending.pop() {
            for &next in &successors[node as usize] {
                if !std::mem::replace(&mut is_seen[next as usize], true) {
                    let stutters = labels[next as usize] == labels[from as usize];
                    if stutters { pending.push(next) } else { beyond.push(next) }
                }
            }
        }
        beyond
    }
}
