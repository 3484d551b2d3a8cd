//! IPOG-F. Each new column is first filled into the rows that there are, best cell first. What is
//! still uncovered then goes into cells that were left open, or into new rows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Level, Oracle, Tuples};

type Row = Vec<Option<Level>>;

/// How a new column is filled into the rows that there are.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    /// The cell that gains most, and among equals the level that is used least.
    BestFirst,
    /// Row by row, each with the first of its best levels, as plain IPOG does.
    InOrder,
}

struct Growth<'g, 'o> {
    filling: Filling,
    tuples: &'g Tuples,
    admits: &'g mut Oracle<'o>,
    /// Each can be completed to a valid row.
    rows: Vec<Row>,
    /// By tuple: it is valid, ends in the column at hand, and is in no row yet.
    is_wanted: Vec<bool>,
}

pub fn grow(
    tuples: &Tuples,
    filling: Filling,
    admits: &mut Oracle,
) -> Result<Vec<Vec<Level>>, String> {
    let is_wanted = vec![false; tuples.of_sets(tuples.sets()).end];
    let mut growth = Growth { filling, tuples, admits, rows: Vec::new(), is_wanted };
    for column in 0..tuples.levels.len() {
        growth.list_wanted(column)?;
        growth.widen(column)?;
        growth.lengthen(column)?;
    }
    (0..growth.rows.len()).map(|row| growth.complete(row)).collect()
}

impl Growth<'_, '_> {
    fn list_wanted(&mut self, column: usize) -> Result<(), String> {
        let mut row = vec![None; self.tuples.levels.len()];
        for tuple in self.tuples.of_sets(self.tuples.ending_in[column].clone()) {
            let cells = self.tuples.cells(tuple);
            cells.iter().for_each(|&(column, level)| row[column] = Some(level));
            self.is_wanted[tuple] = (self.admits)(&row)?;
            cells.iter().for_each(|&(column, _)| row[column] = None);
        }
        Ok(())
    }

    /// A row's gain can only fall, so it is counted again only when it seems to be the best.
    fn widen(&mut self, column: usize) -> Result<(), String> {
        let is_best_first = self.filling == Filling::BestFirst;
        let most = self.tuples.ending_in[column].len();
        let mut queue = BinaryHeap::from_iter((0..self.rows.len()).map(|row| (most, Reverse(row))));
        let mut uses = vec![0_u32; self.tuples.levels[column]];
        while let Some((_, Reverse(row))) = queue.pop() {
            let gains = self.gains(row, column);
            let mut levels = Vec::from_iter((0..gains.len()).filter(|&level| gains[level] > 0));
            levels.sort_by_key(|&level| {
                (Reverse(gains[level]), is_best_first.then_some(uses[level]))
            });
            for level in levels {
                if is_best_first && queue.peek().is_some_and(|&(rival, _)| rival > gains[level]) {
                    queue.push((gains[level], Reverse(row)));
                    break;
                }
                if self.try_cells(row, &[(column, level)])? {
                    uses[level] += 1;
                    self.strike(row, column);
                    break;
                }
            }
        }
        Ok(())
    }

    /// For each level, the wanted tuples that it would give the row.
    fn gains(&self, row: usize, column: usize) -> Vec<usize> {
        let mut gains = vec![0; self.tuples.levels[column]];
        for set in self.tuples.ending_in[column].clone() {
            if let Some(first) = self.tuples.first_after(set, &self.rows[row]) {
                let wanted = gains.iter_mut().zip(&self.is_wanted[first..]);
                wanted.for_each(|(gain, &is_wanted)| *gain += usize::from(is_wanted));
            }
        }
        gains
    }

    fn lengthen(&mut self, column: usize) -> Result<(), String> {
        let has_room = |row: &Row| row[..=column].contains(&None);
        let mut open = Vec::from_iter((0..self.rows.len()).filter(|&it| has_room(&self.rows[it])));
        for tuple in self.tuples.of_sets(self.tuples.ending_in[column].clone()) {
            if self.is_wanted[tuple] {
                let (position, row) = self.place(&self.tuples.cells(tuple), &mut open)?;
                self.strike(row, column);
                if !has_room(&self.rows[row]) {
                    open.remove(position);
                }
            }
        }
        Ok(())
    }

    /// Writes a valid tuple into the open row that it changes least, or else into a new one. Gives
    /// that row's position among the open ones, and its number.
    fn place(
        &mut self,
        cells: &[(usize, Level)],
        open: &mut Vec<usize>,
    ) -> Result<(usize, usize), String> {
        let changes = |(position, &row): (usize, &usize)| {
            let row = &self.rows[row];
            let fits = cells.iter().all(|&(at, level)| row[at].is_none_or(|it| it == level));
            fits.then(|| (cells.iter().filter(|&&(at, _)| row[at].is_none()).count(), position))
        };
        let mut candidates = Vec::from_iter(open.iter().enumerate().filter_map(changes));
        candidates.sort_unstable();
        for (_, position) in candidates {
            if self.try_cells(open[position], cells)? {
                return Ok((position, open[position]));
            }
        }
        let mut row = vec![None; self.tuples.levels.len()];
        cells.iter().for_each(|&(column, level)| row[column] = Some(level));
        open.push(self.rows.len());
        self.rows.push(row);
        Ok((open.len() - 1, self.rows.len() - 1))
    }

    /// Writes the cells, unless the row could then not be completed.
    fn try_cells(&mut self, row: usize, cells: &[(usize, Level)]) -> Result<bool, String> {
        let mut changed = self.rows[row].clone();
        cells.iter().for_each(|&(column, level)| changed[column] = Some(level));
        let is_valid = (self.admits)(&changed)?;
        if is_valid {
            self.rows[row] = changed;
        }
        Ok(is_valid)
    }

    fn strike(&mut self, row: usize, column: usize) {
        let row = &self.rows[row];
        for set in self.tuples.ending_in[column].clone() {
            if let Some((first, level)) = self.tuples.first_after(set, row).zip(row[column]) {
                self.is_wanted[first + level] = false;
            }
        }
    }

    fn complete(&mut self, row: usize) -> Result<Vec<Level>, String> {
        for (column, &count) in self.tuples.levels.iter().enumerate() {
            for level in (0..count).map(|offset| (row + offset) % count) {
                if self.rows[row][column].is_none() {
                    self.try_cells(row, &[(column, level)])?;
                }
            }
        }
        let row = self.rows[row].iter().copied().collect::<Option<_>>();
        row.ok_or_else(|| "the solver and the interpreter disagree on which mixes are valid".into())
    }
}
