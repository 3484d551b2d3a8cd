//! Lends a search the threads that no job is using.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use assay_analysis::Crew;

use crate::threads::STACK_BYTES;

pub struct Threads {
    /// As `--jobs` allows.
    most: usize,
    /// By jobs, and by their helpers.
    in_use: AtomicUsize,
}

/// One of the threads in use.
pub struct Seat<'t>(&'t Threads);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.in_use.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Threads {
    pub fn new(most: usize) -> Self {
        Threads { most, in_use: AtomicUsize::new(0) }
    }

    /// For a job, which waits for nobody.
    pub fn seat(&self) -> Seat<'_> {
        self.in_use.fetch_add(1, Ordering::Relaxed);
        Seat(self)
    }

    fn spare_seat(&self) -> Option<Seat<'_>> {
        let one_more = |in_use| (in_use < self.most).then_some(in_use + 1);
        self.in_use.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok()?;
        Some(Seat(self))
    }
}

impl Crew for Threads {
    fn together(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut(&dyn Fn() -> bool)) {
        thread::scope(|scope| {
            lead(&|| {
                self.spare_seat().is_some_and(|seat| {
                    let work = move || {
                        let _seat = seat;
                        help();
                    };
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_ok()
                })
            });
        });
    }
}
