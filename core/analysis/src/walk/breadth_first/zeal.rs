//! In which states a walk looks for a stubborn set. Looking can cost more than the moves themselves,
//! so where few moves are left out, it looks only now and then.
//!
//! That depends on a state's number and on earlier states alone, and so is the same on any thread.

/// States to a period. What one shows decides the next but one, which no batch has reached by then.
pub const PERIOD: u32 = 1 << 15;

/// The walk always looks in the first so many states of each so many.
const SAMPLE: (u32, u32) = (64, 1024);

/// It looks everywhere if at least one move in so many is left out.
const WORTHWHILE: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Zeal {
    /// By period, modulo their number.
    is_idle: [bool; 4],
    /// In this period so far, where it looked.
    moves: u32,
    left_out: u32,
}

impl Zeal {
    #[inline]
    pub fn looks_in(&self, state: u32) -> bool {
        state % SAMPLE.1 < SAMPLE.0 || !self.is_idle[(state / PERIOD) as usize % 4]
    }

    /// Called for each state in turn.
    #[inline]
    pub fn count(&mut self, state: u32, moves: u32, left_out: u32) {
        if self.looks_in(state) {
            self.moves = self.moves.saturating_add(moves);
            self.left_out = self.left_out.saturating_add(left_out);
        }
        if state % PERIOD == PERIOD - 1 {
            self.is_idle[(state / PERIOD + 2) as usize % 4] =
                self.left_out < self.moves / WORTHWHILE;
            (self.moves, self.left_out) = (0, 0);
        }
    }
}
