//! A runner's side: one job at a time, on its own copy of the model.

use std::cell::RefCell;
use std::rc::Rc;

use assay_analysis::{Host, Solver, Workspace};
use assay_report::Stats;
use assay_report::protocol::{FromRunner, News, Order, Packed, ToRunner};
use assay_report::tools::ToolFailure;

use crate::journal::Journal;
use crate::tools::Tools;
use crate::{Compiled, clock, solver};

const PROGRESS_EVERY_MS: u64 = 100;

#[derive(Clone, Default)]
pub struct Runner {
    workspace: Rc<RefCell<Option<Workspace>>>,
    tools: Rc<RefCell<Tools>>,
}

impl Runner {
    /// Takes one message. It blocks for as long as a job runs, and `tell`s of it meanwhile.
    pub async fn receive(self, message: ToRunner<Compiled>, tell: impl Fn(FromRunner) + 'static) {
        match message {
            ToRunner::Equip(modules) => *self.tools.borrow_mut() = Tools::new(modules),
            ToRunner::Load(sources) => {
                self.workspace.replace(Some(Workspace::load(sources, false)));
            }
            ToRunner::Run { order, calls, solver } => {
                let starting = self.tools.borrow_mut().start();
                starting.await;
                let solver = async { solver::start(solver?).await }.await;
                let (journal, tools) = (Rc::new(Journal::new(calls, tell)), &self.tools.borrow());
                self.run(BrowserHost { order, journal, solver, tools, last_told: clock::now() });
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

struct BrowserHost<'a> {
    order: Order,
    journal: Rc<Journal>,
    solver: Result<(), String>,
    tools: &'a Tools,
    last_told: f64,
}

impl Host for BrowserHost<'_> {
    fn elapsed_ms(&self) -> u64 {
        clock::since(self.order.asked_at)
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        self.solver.clone()?;
        Ok(Box::new(solver::Context::new(Rc::clone(&self.journal))))
    }

    fn call_tool(
        &mut self,
        name: &str,
        request: &str,
        limit_ms: u32,
    ) -> Result<String, ToolFailure> {
        self.tools.call(&self.journal, name, request, limit_ms)
    }

    fn progress(&mut self, stats: Stats) {
        if clock::since(self.last_told) >= PROGRESS_EVERY_MS {
            self.last_told = clock::now();
            self.journal.tell(FromRunner::News(News::Progress(self.order.ticket, stats)));
        }
    }
}
