//! The bounds on one move or evaluation. Reaching one is a fault that cuts the search.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// Loop turns and calls in one move or evaluation. Work on large values counts in proportion.
    pub steps: u64,
    /// The nesting of calls.
    pub calls: u32,
    /// The elements of one sequence, or the bytes of one text. An integer may have a sixteenth as
    /// many bits.
    pub size: u32,
    /// The paths through the rules from one state.
    pub branches: u32,
}

impl Limits {
    pub fn integer_bits(&self) -> u64 {
        (u64::from(self.size) / 16).max(64)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits { steps: 10_000_000, calls: 100_000, size: 1 << 20, branches: 100_000 }
    }
}
