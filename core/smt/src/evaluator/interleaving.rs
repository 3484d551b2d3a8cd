//! Every order of the pieces of an `Interleave`. Orders that have the same statements left join.

use std::collections::BTreeMap;

use assay_runtime::ir::Stmt;
use assay_runtime::passes::statements;

use super::Evaluator;
use super::path::Path;
use crate::Term;

/// Where a statement is: its index in a block, which block of that statement, an index there, and
/// so on.
type Address = Vec<usize>;

/// The statements that are left, in written order.
#[derive(Clone)]
struct Agenda<'p>(Vec<(Address, &'p Stmt)>);

impl<'p> Agenda<'p> {
    /// The positions of the statements that nothing in their own block comes before.
    fn ready(&self) -> impl Iterator<Item = usize> {
        let precedes = |earlier: &Address, later: &Address| {
            earlier.iter().zip(later).position(|(a, b)| a != b).is_some_and(|level| level % 2 == 0)
        };
        (0..self.0.len()).filter(move |&position| {
            !self.0[..position].iter().any(|(earlier, _)| precedes(earlier, &self.0[position].0))
        })
    }

    /// With some of a statement's blocks, each with its number, in place of that statement.
    fn opening(&self, position: usize, blocks: impl Iterator<Item = (usize, &'p [Stmt])>) -> Self {
        let (mut agenda, outer) = (self.clone(), &self.0[position].0);
        let inner = blocks.flat_map(|(number, block)| {
            let numbered = block.iter().enumerate();
            numbered
                .map(move |(index, statement)| ([outer, &[number, index][..]].concat(), statement))
        });
        agenda.0.splice(position..=position, inner);
        agenda
    }

    fn without(&self, position: usize) -> Self {
        self.opening(position, std::iter::empty())
    }
}

impl<'p> Evaluator<'p> {
    pub(super) fn interleave(&mut self, whole: &'p Stmt) {
        let (outer, losses) = (self.path.guard, self.losses());
        let (mut round, mut ended) =
            (vec![(Agenda(vec![(vec![0], whole)]), self.path.clone())], vec![]);
        while !round.is_empty() {
            for (agenda, paths) in self.settle(std::mem::take(&mut round)) {
                self.gather(paths, outer);
                let (before, ready) = (self.path.clone(), Vec::from_iter(agenda.ready()));
                if ready.is_empty() {
                    ended.push(before);
                    continue;
                }
                let taken = self.choose(&vec![Term::TRUE; ready.len()]);
                for (position, is_taken) in ready.into_iter().zip(taken) {
                    self.path = before.clone();
                    self.path = self.narrowed(is_taken);
                    self.block(std::slice::from_ref(agenda.0[position].1));
                    round.push((agenda.without(position), self.path.clone()));
                }
            }
        }
        self.rejoin(ended, outer, losses);
    }

    /// Runs each block up to its next piece, and groups the paths by what is then left.
    fn settle(&mut self, mut pending: Vec<(Agenda<'p>, Path)>) -> Vec<(Agenda<'p>, Vec<Path>)> {
        let mut waiting = BTreeMap::<Vec<Address>, (Agenda, Vec<Path>)>::new();
        while let Some((agenda, path)) = pending.pop() {
            if path.has_ended() {
                continue;
            }
            let next = agenda.ready().find(|&it| !matches!(agenda.0[it].1, Stmt::Piece(_)));
            self.path = path;
            match next {
                Some(position) => pending.extend(self.advance(&agenda, position)),
                None => {
                    let left = agenda.0.iter().map(|(address, _)| address.clone()).collect();
                    waiting.entry(left).or_insert((agenda, Vec::new())).1.push(self.path.clone());
                }
            }
        }
        waiting.into_values().collect()
    }

    fn advance(&mut self, agenda: &Agenda<'p>, position: usize) -> Vec<(Agenda<'p>, Path)> {
        let statement = agenda.0[position].1;
        let alone = std::slice::from_ref(statement);
        match statement {
            _ if !statements(alone).any(|it| matches!(it, Stmt::Piece(_))) => {
                self.block(alone);
                vec![(agenda.without(position), self.path.clone())]
            }
            Stmt::Interleave(blocks) => {
                let blocks = blocks.iter().map(Vec::as_slice).enumerate();
                vec![(agenda.opening(position, blocks), self.path.clone())]
            }
            Stmt::While(..) | Stmt::ForEach(..) => {
                self.refuse(Term::TRUE, "a loop whose turns interleave with other statements");
                Vec::new()
            }
            _ => {
                let arms = self.arms(statement).into_iter().enumerate();
                let follow = |(number, (condition, arm))| {
                    (
                        agenda.opening(position, [(number, arm)].into_iter()),
                        self.narrowed(condition),
                    )
                };
                arms.map(follow).collect()
            }
        }
    }
}
