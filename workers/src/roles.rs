//! The two roles as gloo workers.

use assay_analysis::{Job, JobResult};
use assay_report::protocol::{FromCoordinator, News, ToCoordinator, ToRunner};
use gloo_worker::{HandlerId, Worker, WorkerScope};

use crate::{Desk, Runner, clock};

/// Most edits are answered sooner, so their answers change in one step and do not flicker.
const INTERIM_EVERY_MS: u32 = 300;

#[derive(Default)]
pub struct CoordinatorWorker {
    desk: Desk,
    is_interim_due: bool,
}

impl Worker for CoordinatorWorker {
    /// It is time for interim reports to this page.
    type Message = HandlerId;
    type Input = ToCoordinator<JobResult>;
    type Output = FromCoordinator<Job>;

    fn create(_: &WorkerScope<Self>) -> Self {
        Self::default()
    }

    fn received(&mut self, scope: &WorkerScope<Self>, message: Self::Input, page: HandlerId) {
        for reply in self.desk.receive(message) {
            scope.respond(page, reply);
        }
        if !self.desk.is_idle() && !self.is_interim_due {
            self.is_interim_due = true;
            let scope = scope.clone();
            clock::after(INTERIM_EVERY_MS, move || scope.send_message(page));
        }
    }

    fn update(&mut self, scope: &WorkerScope<Self>, page: HandlerId) {
        self.is_interim_due = false;
        for report in self.desk.interim_reports() {
            scope.respond(page, report);
        }
    }
}

pub struct RunnerWorker(Runner);

impl Worker for RunnerWorker {
    type Message = std::convert::Infallible;
    type Input = ToRunner<Job>;
    type Output = News<JobResult>;

    fn create(_: &WorkerScope<Self>) -> Self {
        RunnerWorker(Runner::default())
    }

    fn received(&mut self, scope: &WorkerScope<Self>, message: Self::Input, page: HandlerId) {
        self.0.receive(message, &mut |news| scope.respond(page, news));
    }

    fn update(&mut self, _: &WorkerScope<Self>, message: Self::Message) {
        match message {}
    }
}
