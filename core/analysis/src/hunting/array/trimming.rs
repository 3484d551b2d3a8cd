//! Takes out the last row, and moves the tuples that only it had into the others. While that
//! succeeds, it does so again.

use super::{Dice, Level, Oracle, Tuples};

/// The tuples that it may look up in all. Effort is counted, not timed, so that hosts agree.
const EFFORT: u64 = 4_000_000;

/// The moves that it may spend on one row.
const PATIENCE: u32 = 2_000;

/// A cell that has changed stays so for this many moves, or the search would undo itself.
const TENURE: u32 = 3;

struct Trimming<'t, 'o> {
    tuples: &'t Tuples,
    admits: &'t mut Oracle<'o>,
    rows: Vec<Vec<Level>>,
    /// The sets that each column is in.
    sets_of: Vec<Vec<usize>>,
    /// By tuple, the rows that have it.
    counts: Vec<u32>,
    /// Every valid tuple that no row has, among others that some row has regained.
    lost: Vec<usize>,
    effort: u64,
}

pub fn trim(
    tuples: &Tuples,
    rows: Vec<Vec<Level>>,
    dice: &mut Dice,
    admits: &mut Oracle,
) -> Result<Vec<Vec<Level>>, String> {
    let mut sets_of = vec![Vec::new(); tuples.levels.len()];
    let mut counts = vec![0; tuples.of_sets(tuples.sets()).end];
    let mut fewest = 0;
    for set in tuples.sets() {
        tuples.columns(set).iter().for_each(|&column| sets_of[column as usize].push(set));
        rows.iter().for_each(|row| counts[tuples.in_row(set, row)] += 1);
        let valid = counts[tuples.of_sets(set..set + 1)].iter().filter(|&&count| count > 0);
        fewest = fewest.max(valid.count());
    }
    let mut best = rows.clone();
    let mut search = Trimming { tuples, admits, rows, sets_of, counts, lost: vec![], effort: 0 };
    while best.len() > fewest && search.do_without_last(dice)? {
        best.clone_from(&search.rows);
    }
    Ok(best)
}

impl Trimming<'_, '_> {
    fn do_without_last(&mut self, dice: &mut Dice) -> Result<bool, String> {
        if let Some(row) = self.rows.pop() {
            self.tuples.sets().for_each(|set| self.lose(self.tuples.in_row(set, &row)));
        }
        let mut frozen_until = vec![vec![0; self.sets_of.len()]; self.rows.len()];
        for turn in 0..PATIENCE {
            self.lost.retain(|&tuple| self.counts[tuple] == 0);
            let Some(&tuple) = dice.pick(&self.lost) else {
                return Ok(true);
            };
            if self.effort > EFFORT {
                break;
            }
            let cells = self.tuples.cells(tuple);
            let is_free = |row: usize, column: usize| frozen_until[row][column] <= turn;
            if let Some(row) = self.best_home(&cells, is_free, dice)? {
                for (column, level) in cells {
                    if self.rows[row][column] != level {
                        self.write(row, column, level);
                        frozen_until[row][column] = turn + 1 + TENURE;
                    }
                }
            }
        }
        Ok(false)
    }

    /// Of the rows that lack one cell of a tuple, that which loses least by taking it. Failing
    /// those, any row.
    fn best_home(
        &mut self,
        cells: &[(usize, Level)],
        is_free: impl Fn(usize, usize) -> bool,
        dice: &mut Dice,
    ) -> Result<Option<usize>, String> {
        let mut homes = vec![(i64::MAX, 0, dice.below(self.rows.len()))];
        self.effort += self.rows.len() as u64;
        for row in 0..self.rows.len() {
            let mut lacking = cells.iter().filter(|&&(at, level)| self.rows[row][at] != level);
            if let (Some(&(column, level)), None) = (lacking.next(), lacking.next())
                && is_free(row, column)
            {
                homes.push((self.loss(row, column, level), dice.seed(), row));
            }
        }
        homes.sort_unstable();
        for (.., row) in homes {
            let mut changed = Vec::from_iter(self.rows[row].iter().copied().map(Some));
            cells.iter().for_each(|&(column, level)| changed[column] = Some(level));
            if (self.admits)(&changed)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// How many more tuples would be in no row, were a cell to change.
    fn loss(&mut self, row: usize, column: usize, level: Level) -> i64 {
        let mut changed = self.rows[row].clone();
        changed[column] = level;
        self.effort += 2 * self.sets_of[column].len() as u64;
        let loss = |&set: &usize| {
            i64::from(self.counts[self.tuples.in_row(set, &self.rows[row])] == 1)
                - i64::from(self.counts[self.tuples.in_row(set, &changed)] == 0)
        };
        self.sets_of[column].iter().map(loss).sum()
    }

    fn write(&mut self, row: usize, column: usize, level: Level) {
        let before = self.rows[row].clone();
        self.rows[row][column] = level;
        for position in 0..self.sets_of[column].len() {
            let set = self.sets_of[column][position];
            self.lose(self.tuples.in_row(set, &before));
            self.counts[self.tuples.in_row(set, &self.rows[row])] += 1;
        }
    }

    fn lose(&mut self, tuple: usize) {
        self.counts[tuple] -= 1;
        if self.counts[tuple] == 0 {
            self.lost.push(tuple);
        }
    }
}
