//! Where a walk leaves batches for other threads to expand, and finds them done.
//!
//! The walk alone numbers states, and takes batches in order. So its result is the same whoever
//! expands which.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::batch::Batch;

/// How long the walk waits before it looks at the time again.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Desk {
    trays: Mutex<Trays>,
    has_open: Condvar,
    has_done: Condvar,
    is_closed: AtomicBool,
}

#[derive(Default)]
struct Trays {
    open: VecDeque<Batch>,
    done: Vec<Batch>,
}

/// Closes the desk when it is dropped, so that no thread waits for one that has ended or crashed.
pub struct Shift<'d>(&'d Desk);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        let _trays = self.0.trays();
        self.0.is_closed.store(true, Ordering::Relaxed);
        self.0.has_open.notify_all();
    }
}

impl Desk {
    pub fn shift(&self) -> Shift<'_> {
        Shift(self)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    fn trays(&self) -> MutexGuard<'_, Trays> {
        self.trays.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn post(&self, batch: Batch) {
        self.trays().open.push_back(batch);
        self.has_open.notify_one();
    }

    /// Expands batches until the desk closes.
    pub fn serve(&self, mut expand: impl FnMut(&mut Batch)) {
        let (_shift, mut trays) = (self.shift(), self.trays());
        while !self.is_closed() {
            let Some(mut batch) = trays.open.pop_front() else {
                trays = self.has_open.wait(trays).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(trays);
            expand(&mut batch);
            trays = self.trays();
            trays.done.push(batch);
            self.has_done.notify_one();
        }
    }

    /// The batch that begins with a state. Until it is done, the caller expands batches too.
    pub fn collect(
        &self,
        first: u32,
        mut expand: impl FnMut(&mut Batch),
        is_late: impl Fn() -> bool,
    ) -> Option<Batch> {
        let mut trays = self.trays();
        loop {
            if let Some(position) = trays.done.iter().position(|it| it.first == first) {
                return Some(trays.done.swap_remove(position));
            } else if let Some(mut batch) = trays.open.pop_front() {
                drop(trays);
                expand(&mut batch);
                trays = self.trays();
                trays.done.push(batch);
            } else if self.is_closed() || is_late() {
                return None;
            } else {
                trays = self
                    .has_done
                    .wait_timeout(trays, PATIENCE)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
        }
    }
}
