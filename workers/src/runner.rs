//! A runner's side: one job at a time, on its own copy of the model.

use assay_analysis::{Host, Job, JobResult, Workspace};
use assay_report::Stats;
use assay_report::protocol::{News, Ticket, ToRunner};

use crate::clock;

const PROGRESS_EVERY_MS: f64 = 100.0;

#[derive(Default)]
pub struct Runner {
    workspace: Option<Workspace>,
}

impl Runner {
    /// Takes one message. It blocks for as long as a job runs, and `tell`s of it meanwhile.
    pub fn receive(&mut self, message: ToRunner<Job>, tell: &mut dyn FnMut(News<JobResult>)) {
        match message {
            ToRunner::Load(sources) => self.workspace = Some(Workspace::load(sources, false)),
            ToRunner::Run(ticket, job) => {
                let workspace = self.workspace.as_ref().expect("the page loads, then runs");
                let started = clock::now() - job.elapsed_ms as f64;
                let mut host = BrowserHost { ticket, started, last_told: started, tell };
                let result = workspace.run(&job, &mut host);
                tell(News::Finished(ticket, result));
            }
        }
    }
}

struct BrowserHost<'a> {
    ticket: Ticket,
    started: f64,
    last_told: f64,
    tell: &'a mut dyn FnMut(News<JobResult>),
}

impl Host for BrowserHost<'_> {
    fn elapsed_ms(&self) -> u64 {
        (clock::now() - self.started) as u64
    }

    fn progress(&mut self, stats: Stats) {
        let now = clock::now();
        if now - self.last_told >= PROGRESS_EVERY_MS {
            self.last_told = now;
            (self.tell)(News::Progress(self.ticket, stats));
        }
    }
}
