//! The visited set: whole states in one arena, numbered in order of arrival.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A state's share of the offsets, the table and the links to parents, on any host.
const BYTES_BESIDE_A_STATE: u64 = 24;

pub struct Store {
    bytes: Vec<u8>,
    /// State `i` is the bytes from `offsets[i]` to `offsets[i + 1]`.
    offsets: Vec<u32>,
    table: HashTable<Entry>,
}

/// The hash is kept so that the table grows without reading the arena. It never decides equality.
#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    state: u32,
}

/// Proof that a state is not in the store yet.
pub struct Absent {
    hash: u32,
}

impl Store {
    pub fn new() -> Self {
        Store { bytes: Vec::new(), offsets: vec![0], table: HashTable::new() }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.offsets.truncate(1);
        self.table.clear();
    }

    pub fn count(&self) -> u32 {
        self.offsets.len() as u32 - 1
    }

    pub fn footprint(&self) -> u64 {
        self.bytes.len() as u64 + u64::from(self.count()) * BYTES_BESIDE_A_STATE
    }

    #[inline]
    pub fn get(&self, state: u32) -> &[u8] {
        let state = state as usize;
        &self.bytes[self.offsets[state] as usize..self.offsets[state + 1] as usize]
    }

    #[inline]
    pub fn find(&self, state: &[u8]) -> Result<u32, Absent> {
        let mut hasher = FxHasher::default();
        hasher.write(state);
        self.find_hashed(state, hasher.finish() as u32)
    }

    #[inline]
    fn find_hashed(&self, state: &[u8], hash: u32) -> Result<u32, Absent> {
        let is_same = |entry: &Entry| entry.hash == hash && self.get(entry.state) == state;
        let found = self.table.find(spread(hash), is_same);
        found.map(|entry| entry.state).ok_or(Absent { hash })
    }

    /// `None` if the host has no more memory.
    #[inline]
    pub fn add(&mut self, state: &[u8], Absent { hash }: Absent) -> Option<u32> {
        let rehash = |entry: &Entry| spread(entry.hash);
        let end = u32::try_from(self.bytes.len() + state.len()).ok()?;
        self.bytes.try_reserve(state.len()).ok()?;
        self.offsets.try_reserve(1).ok()?;
        self.table.try_reserve(1, rehash).ok()?;
        let number = self.count();
        self.bytes.extend_from_slice(state);
        self.offsets.push(end);
        let entry = Entry { hash, state: number };
        self.table.insert_unique(spread(hash), entry, rehash);
        Some(number)
    }
}

/// The table reads both ends of a machine word.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_with_one_hash_stay_apart() {
        let states: [&[u8]; 4] = [b"", b"a", b"ab", b"b"];
        let mut store = Store::new();
        for state in states {
            let absent = store.find_hashed(state, 7).unwrap_err();
            store.add(state, absent);
        }
        let numbers = states.map(|state| store.find_hashed(state, 7).ok());
        assert_eq!(numbers, [Some(0), Some(1), Some(2), Some(3)]);
        assert_eq!(store.get(2), b"ab");
    }
}
