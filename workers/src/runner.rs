//! A runner's side: one job at a time, on its own copy of the model.

use std::cell::RefCell;
use std::rc::Rc;

use assay_analysis::{Host, Solver, Workspace};
use assay_report::Stats;
use assay_report::protocol::{FromRunner, News, Order, Packed, ToRunner};

use crate::journal::Journal;
use crate::{Compiled, clock, solver};

const PROGRESS_EVERY_MS: u64 = 100;

#[derive(Clone, Default)]
pub struct Runner {
    workspace: Rc<RefCell<Option<Workspace>>>,
}

impl Runner {
    /// Takes one message. It blocks for as long as a job runs, and `tell`s of it meanwhile.
    pub async fn receive(self, message: ToRunner<Compiled>, tell: impl Fn(FromRunner) + 'static) {
        match message {
            ToRunner::Load(sources) => {
                self.workspace.replace(Some(Workspace::load(sources, false)));
            }
            ToRunner::Run { order, calls, solver } => {
                let solver = async { solver::start(solver?).await }.await;
                let journal = Rc::new(Journal::new(calls, tell));
                self.run(BrowserHost { order, journal, solver, last_told: clock::now() });
            }
        }
    }

    fn run(&self, mut host: BrowserHost) {
        let workspace = self.workspace.borrow();
        let workspace = workspace.as_ref().expect("the page loads, then runs");
        let job = host.order.job.unpack().expect("both ends come from one build");
        let result = Packed::of(&workspace.run(&job, &mut host));
        host.journal.tell(FromRunner::News(News::Finished(host.order.ticket, result)));
    }
}

struct BrowserHost {
    order: Order,
    journal: Rc<Journal>,
    solver: Result<(), String>,
    last_told: f64,
}

impl Host for BrowserHost {
    fn elapsed_ms(&self) -> u64 {
        clock::since(self.order.asked_at)
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        self.solver.clone()?;
        Ok(Box::new(solver::Context::new(Rc::clone(&self.journal))))
    }

    fn progress(&mut self, stats: Stats) {
        if clock::since(self.last_told) >= PROGRESS_EVERY_MS {
            self.last_told = clock::now();
            self.journal.tell(FromRunner::News(News::Progress(self.order.ticket, stats)));
        }
    }
}
