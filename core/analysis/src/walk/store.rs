//! The visited set: whole states in one arena, numbered in order of arrival.

use std::hash::Hasher;
use std::hint::black_box;

use rustc_hash::FxHasher;

/// A state's share of the offsets, the table and the links to parents, on any host.
const BYTES_BESIDE_A_STATE: u64 = 24;

const FIRST_TABLE: usize = 16;

/// Byte strings, end to end.
#[derive(Default)]
pub struct Arena {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Arena {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.start(index)..self.ends[index] as usize]
    }

    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    /// `None` if the host has no more memory.
    #[inline]
    pub fn push(&mut self, string: &[u8]) -> Option<()> {
        let end = u32::try_from(self.bytes.len() + string.len()).ok()?;
        self.bytes.try_reserve(string.len()).ok()?;
        self.ends.try_reserve(1).ok()?;
        self.bytes.extend_from_slice(string);
        self.ends.push(end);
        Some(())
    }

    /// Becomes a copy of some strings of another.
    pub fn copy(&mut self, other: &Arena, indices: std::ops::Range<usize>) {
        let (start, end) = (other.start(indices.start), other.start(indices.end));
        self.clear();
        self.bytes.extend_from_slice(&other.bytes[start..end]);
        self.ends.extend(other.ends[indices].iter().map(|end| end - start as u32));
    }
}

pub struct Store {
    states: Arena,
    /// Probed linearly from the high bits of a hash. An entry is zero, or a state's hash above its
    /// number plus one. The hash spares most reads of the arena, and never decides equality.
    table: Vec<u64>,
}

/// Proof that a state is not in the store yet, until the next one is added.
pub struct Absent {
    hash: u32,
    position: usize,
}

#[inline]
pub fn hash(state: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(state);
    hasher.finish() as u32
}

#[inline]
fn home(table: &[u64], hash: u32) -> usize {
    ((u64::from(hash) * table.len() as u64) >> 32) as usize
}

impl Store {
    pub fn new() -> Self {
        Store { states: Arena::default(), table: vec![0; FIRST_TABLE] }
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.table.clear();
        self.table.resize(FIRST_TABLE, 0);
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.states.count() as u32
    }

    #[inline]
    pub fn footprint(&self) -> u64 {
        self.states.size() as u64 + u64::from(self.count()) * BYTES_BESIDE_A_STATE
    }

    pub fn states(&self) -> &Arena {
        &self.states
    }

    #[inline]
    pub fn get(&self, state: u32) -> &[u8] {
        self.states.get(state as usize)
    }

    /// Brings the entries of these hashes into the cache. No read waits for another, as each of
    /// `find` would.
    pub fn prefetch(&self, hashes: impl Iterator<Item = u32>) {
        black_box(hashes.fold(0, |all, hash| all ^ self.table[home(&self.table, hash)]));
    }

    pub fn find(&self, state: &[u8]) -> Result<u32, Absent> {
        self.find_hashed(state, hash(state))
    }

    #[inline]
    pub fn find_hashed(&self, state: &[u8], hash: u32) -> Result<u32, Absent> {
        let mut position = home(&self.table, hash);
        loop {
            let entry = self.table[position];
            let Some(known) = (entry as u32).checked_sub(1) else {
                return Err(Absent { hash, position });
            };
            if (entry >> 32) as u32 == hash && self.get(known) == state {
                return Ok(known);
            }
            position = (position + 1) & (self.table.len() - 1);
        }
    }

    /// `None` if the host has no more memory.
    #[inline]
    pub fn add(&mut self, state: &[u8], Absent { hash, mut position }: Absent) -> Option<u32> {
        let number = self.count();
        if number as usize >= self.table.len() / 8 * 5 {
            self.grow()?;
            position = vacancy(&self.table, hash);
        }
        self.states.push(state)?;
        self.table[position] = u64::from(hash) << 32 | u64::from(number + 1);
        Some(number)
    }

    #[cold]
    fn grow(&mut self) -> Option<()> {
        let (mut table, length) = (Vec::new(), self.table.len().checked_mul(2)?);
        table.try_reserve_exact(length).ok()?;
        table.resize(length, 0);
        for &entry in self.table.iter().filter(|&&entry| entry != 0) {
            let position = vacancy(&table, (entry >> 32) as u32);
            table[position] = entry;
        }
        self.table = table;
        Some(())
    }
}

#[inline]
fn vacancy(table: &[u64], hash: u32) -> usize {
    let mut position = home(table, hash);
    while table[position] != 0 {
        position = (position + 1) & (table.len() - 1);
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_with_one_hash_stay_apart_as_the_table_grows() {
        // The last hash is at home in the last entry, from which a probe must wrap round.
        for hash in [7, u32::MAX] {
            let states = Vec::from_iter((0..100).map(|length| vec![b'a'; length]));
            let mut store = Store::new();
            for state in &states {
                let absent = store.find_hashed(state, hash).unwrap_err();
                store.add(state, absent);
            }
            let numbers = states.iter().map(|state| store.find_hashed(state, hash).ok());
            assert!(numbers.eq((0..100).map(Some)));
            assert_eq!(store.get(2), b"aa");
        }
    }
}
