//! Whether a row that is partly filled in can be completed to one that the assumptions allow.

use crate::hunting::array::Level;
use crate::hunting::symbols::Symbols;

pub enum Validity<'a> {
    Unconstrained,
    /// By factor and level, a bit for each valid row that has it.
    Listed(Vec<Vec<Vec<u64>>>),
    Solved(Box<Symbols<'a>>),
}

impl Validity<'_> {
    pub fn listed(levels: &[usize], rows: &[Vec<Level>]) -> Self {
        let none = vec![0; rows.len().div_ceil(64)];
        let mut holders = Vec::from_iter(levels.iter().map(|&count| vec![none.clone(); count]));
        for (number, row) in rows.iter().enumerate() {
            for (factor, &level) in row.iter().enumerate() {
                holders[factor][level][number / 64] |= 1 << (number % 64);
            }
        }
        Validity::Listed(holders)
    }

    pub fn admits(&mut self, row: &[Option<Level>]) -> Result<bool, String> {
        match self {
            Validity::Unconstrained => Ok(true),
            Validity::Solved(symbols) => symbols.admits(row),
            Validity::Listed(holders) => {
                let sets = holders.iter().zip(row).filter_map(|(it, level)| Some(&it[(*level)?]));
                let sets = Vec::from_iter(sets);
                let is_shared =
                    |word| sets.iter().fold(!0, |all, set: &&Vec<u64>| all & set[word]) != 0_u64;
                Ok((0..holders[0][0].len()).any(|word: usize| is_shared(word)))
            }
        }
    }
}
