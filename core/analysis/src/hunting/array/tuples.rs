//! A number for each tuple: a set of `t` columns, with a level for each.

use std::ops::Range;

use super::Level;

pub struct Tuples {
    pub levels: Vec<usize>,
    t: usize,
    /// `t` for each set, ascending. The sets that end in one column lie together.
    columns: Vec<u32>,
    /// The number of each set's first tuple, and then the number of tuples.
    firsts: Vec<u32>,
    /// The sets that end in each column.
    pub ending_in: Vec<Range<usize>>,
}

impl Tuples {
    pub fn new(levels: Vec<usize>, t: usize) -> Self {
        let (mut columns, mut firsts) = (Vec::new(), vec![0]);
        let mut ending_in = vec![0..0; levels.len()];
        let mut set = Vec::from_iter(0..t);
        while set[t - 1] < levels.len() {
            let (index, sets) = (firsts.len() - 1, &mut ending_in[set[t - 1]]);
            *sets = if sets.end == 0 { index } else { sets.start }..index + 1;
            columns.extend(set.iter().map(|&column| column as u32));
            firsts.push(firsts[index] + set.iter().map(|&it| levels[it] as u32).product::<u32>());
            let moved = (0..t - 1).find(|&at| set[at] + 1 < set[at + 1]).unwrap_or(t - 1);
            set[moved] += 1;
            (0..moved).for_each(|at| set[at] = at);
        }
        Tuples { levels, t, columns, firsts, ending_in }
    }

    pub fn sets(&self) -> Range<usize> {
        0..self.firsts.len() - 1
    }

    pub fn columns(&self, set: usize) -> &[u32] {
        &self.columns[set * self.t..][..self.t]
    }

    pub fn of_sets(&self, sets: Range<usize>) -> Range<usize> {
        self.firsts[sets.start] as usize..self.firsts[sets.end] as usize
    }

    /// The tuple that a row has in a set. Those that differ in the last column lie together.
    #[inline]
    pub fn in_row(&self, set: usize, row: &[Level]) -> usize {
        let mut number = 0;
        for &column in self.columns(set) {
            number = number * self.levels[column as usize] + row[column as usize];
        }
        self.firsts[set] as usize + number
    }

    /// As `in_row`, with the last column at its first level. `None` if another column is open.
    #[inline]
    pub fn first_after(&self, set: usize, row: &[Option<Level>]) -> Option<usize> {
        let (&last, others) = self.columns(set).split_last()?;
        let mut number = 0;
        for &column in others {
            number = number * self.levels[column as usize] + row[column as usize]?;
        }
        Some(self.firsts[set] as usize + number * self.levels[last as usize])
    }

    /// Each column of a tuple, with its level.
    pub fn cells(&self, tuple: usize) -> Vec<(usize, Level)> {
        let set = self.firsts.partition_point(|&first| first as usize <= tuple) - 1;
        let mut rest = tuple - self.firsts[set] as usize;
        let cell = |&column: &u32| {
            let count = self.levels[column as usize];
            let level = rest % count;
            rest /= count;
            (column as usize, level)
        };
        self.columns(set).iter().rev().map(cell).collect()
    }
}
