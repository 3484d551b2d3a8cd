//! Keeps a walk supplied with expanded states, from this thread and from any that the host lends.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use assay_runtime::Interpreter;

use super::batch::{Batch, Expander};
use super::desk::Desk;
use super::recording::Labeller;
use super::zeal::{PERIOD, Zeal};
use crate::Task;
use crate::walk::store::Store;

/// A batch has at most this many states, and at most one for each so many already visited. So a
/// search that ends early has wasted little.
const MOST_STATES: u32 = 1024;
const VISITS_PER_STATE_AHEAD: u32 = 32;

/// A search asks for a thread each time it has visited this many states.
const VISITS_PER_REQUEST: u32 = 1 << 14;

/// The walk's own half of the work would keep more waiting.
const MOST_HELPERS: usize = 3;
const BATCHES_PER_HELPER: usize = 6;
const _: () = assert!((MOST_HELPERS * BATCHES_PER_HELPER + 1) as u32 * MOST_STATES <= PERIOD);

#[derive(Clone, Copy)]
pub struct Help<'a> {
    pub desk: &'a Desk,
    /// Sets one more thread to serve the desk, if the host can spare one.
    pub recruit: &'a dyn Fn() -> bool,
}

pub struct Supply<'a> {
    expander: Expander<'a>,
    pub labeller: Option<Arc<Labeller>>,
    pub zeal: Zeal,
    pub help: Option<Help<'a>>,
    helpers: usize,
    next_request: u32,
    /// The states of each batch that is at the desk.
    posted: VecDeque<Range<u32>>,
    spare: Vec<Batch>,
}

impl<'a> Supply<'a> {
    pub fn new(expander: Expander<'a>) -> Self {
        let (labeller, zeal, help, posted, spare) = Default::default();
        Supply {
            expander,
            labeller,
            zeal,
            help,
            helpers: 0,
            next_request: VISITS_PER_REQUEST,
            posted,
            spare,
        }
    }

    pub fn start(&mut self, interpreter: &mut Interpreter, batch: &mut Batch) {
        batch.labeller.clone_from(&self.labeller);
        self.expander.start(interpreter, batch);
    }

    /// Replaces a spent batch with the one that begins at `first`. It has no visit if time is up.
    pub fn next(
        &mut self,
        task: &Task,
        store: &Store,
        first: u32,
        interpreter: &mut Interpreter,
        batch: &mut Batch,
    ) {
        if let Some(Help { desk, recruit }) = self.help {
            if first >= self.next_request {
                self.next_request = first.saturating_add(VISITS_PER_REQUEST);
                self.helpers += usize::from(self.helpers < MOST_HELPERS && recruit());
            }
            self.post(desk, store, first);
            if self.posted.pop_front_if(|it| it.start == first).is_some() {
                let done =
                    desk.collect(first, |it| self.expander.expand(interpreter, it), task.is_late);
                self.spare.push(std::mem::replace(batch, done.unwrap_or_default()));
                return;
            }
        }
        let end = self.posted.front().map_or(store.count(), |it| it.start);
        // A tool is called for no state that the walk does not visit.
        let most = if task.program().tools.is_empty() { MOST_STATES } else { 1 };
        let count = (first / VISITS_PER_STATE_AHEAD).clamp(1, most);
        self.fill(batch, store, first..end.min(first + count));
        self.expander.expand(interpreter, batch);
    }

    /// Only full batches are worth another thread's while.
    fn post(&mut self, desk: &Desk, store: &Store, first: u32) {
        while self.posted.len() < self.helpers * BATCHES_PER_HELPER {
            let start = self.posted.back().map_or(first, |it| it.end);
            let states = start..start + MOST_STATES;
            if states.end > store.count() {
                break;
            }
            let mut batch = self.spare.pop().unwrap_or_default();
            self.fill(&mut batch, store, states.clone());
            self.posted.push_back(states);
            desk.post(batch);
        }
    }

    fn fill(&self, batch: &mut Batch, store: &Store, states: Range<u32>) {
        (batch.first, batch.zeal) = (states.start, self.zeal);
        batch.sources.copy(store.states(), states.start as usize..states.end as usize);
        batch.labeller.clone_from(&self.labeller);
    }
}
