//! A job's calls of the solver and of tools.
//!
//! Such a call can be cut short only by ending its worker. So the page is told of each call and of
//! its outcome. When one overruns, the page starts the job again in another runner, with that
//! record. There each recorded call returns at once, and the job goes on from the one that failed.

use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::vec;

use assay_report::protocol::{Call, FromRunner, Outcome};

pub struct Journal {
    recorded: RefCell<vec::IntoIter<Call>>,
    made: Cell<u32>,
    tell: Box<dyn Fn(FromRunner)>,
}

impl Journal {
    pub fn new(recorded: Vec<Call>, tell: impl Fn(FromRunner) + 'static) -> Self {
        Journal { recorded: recorded.into_iter().into(), made: 0.into(), tell: Box::new(tell) }
    }

    pub fn tell(&self, message: FromRunner) {
        (self.tell)(message);
    }

    /// The recorded outcome, or else that of `perform`, which can have the time limit begin anew.
    pub fn call(
        &self,
        request: impl Hash,
        limit_ms: u32,
        perform: impl FnOnce(&dyn Fn()) -> Outcome,
    ) -> Outcome {
        let mut hasher = DefaultHasher::new();
        request.hash(&mut hasher);
        let (fingerprint, position) = (hasher.finish(), self.made.replace(self.made.get() + 1));
        let recorded = self.recorded.borrow_mut().next();
        if let Some(call) = recorded.filter(|call| call.fingerprint == fingerprint) {
            return call.outcome;
        }
        // What is left answers other requests.
        self.recorded.take();
        let watch = || self.tell(FromRunner::Calling { position, fingerprint, limit_ms });
        watch();
        let outcome = if limit_ms == 0 { Outcome::TimedOut } else { perform(&watch) };
        self.tell(FromRunner::Returned(outcome.clone()));
        outcome
    }
}
