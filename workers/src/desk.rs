//! The coordinator's side: one model, and the open inquiries about it.

use assay_analysis::{Coordinator, Event, Job, JobId, JobResult, Pace, Workspace};
use assay_report::Cost;
use assay_report::protocol::{FromCoordinator, InquiryId, News, Ticket, ToCoordinator};

use crate::clock;

#[derive(Default)]
pub struct Desk {
    workspace: Option<Workspace>,
    lanes: u32,
    /// Oldest first.
    inquiries: Vec<Inquiry>,
}

struct Inquiry {
    id: InquiryId,
    coordinator: Coordinator,
    asked_at: f64,
    /// How many of its jobs are with runners.
    running: u32,
    /// Something happened since its last report.
    has_news: bool,
}

impl Desk {
    /// Takes one message, and returns all that must be sent at once.
    pub fn receive(&mut self, message: ToCoordinator<JobResult>) -> Vec<FromCoordinator<Job>> {
        let mut replies = Vec::new();
        match message {
            ToCoordinator::Load { sources, lanes } => {
                let workspace = Workspace::load(sources, false);
                replies.push(FromCoordinator::Loaded {
                    diagnostics: workspace.diagnostics(),
                    subjects: workspace.subjects(),
                });
                *self = Desk { workspace: Some(workspace), lanes, inquiries: Vec::new() };
            }
            ToCoordinator::Ask(id, request) => {
                let workspace = self.workspace.as_ref().expect("the page loads, then asks");
                self.inquiries.push(Inquiry {
                    id,
                    coordinator: Coordinator::new(workspace, *request)
                        .with_pace(Pace::of(self.lanes)),
                    asked_at: clock::now(),
                    running: 0,
                    has_news: true,
                });
            }
            ToCoordinator::Stop(id) => {
                if let Some(inquiry) = self.inquiry(id) {
                    inquiry.coordinator.cancel();
                }
            }
            ToCoordinator::News(news) => self.hear(news),
        }
        for inquiry in &mut self.inquiries {
            inquiry.coordinator.tick((clock::now() - inquiry.asked_at) as u64);
        }
        let lanes = self.lanes;
        let finished = (self.inquiries).extract_if(.., |it| it.coordinator.is_finished());
        replies.extend(finished.map(|inquiry| inquiry.report(lanes)));
        self.dispatch(&mut replies);
        replies
    }

    /// Reports on the unfinished inquiries that have moved on. The caller sets the pace.
    pub fn interim_reports(&mut self) -> Vec<FromCoordinator<Job>> {
        let mut reports = Vec::new();
        for inquiry in &mut self.inquiries {
            if std::mem::take(&mut inquiry.has_news) {
                reports.push(inquiry.report(self.lanes));
            }
        }
        reports
    }

    pub fn is_idle(&self) -> bool {
        self.inquiries.is_empty()
    }

    fn inquiry(&mut self, id: InquiryId) -> Option<&mut Inquiry> {
        self.inquiries.iter_mut().find(|inquiry| inquiry.id == id)
    }

    fn hear(&mut self, news: News<JobResult>) {
        let (News::Progress(ticket, _) | News::Finished(ticket, _) | News::Lost(ticket, _)) = news;
        let Some(inquiry) = self.inquiry(ticket.inquiry) else {
            return;
        };
        let job = JobId(ticket.job);
        let event = match news {
            News::Progress(_, stats) => Event::Progress { job, stats },
            News::Finished(_, result) => Event::Finished { job, result },
            News::Lost(_, message) => Event::Crashed { job, message },
        };
        if !matches!(event, Event::Progress { .. }) {
            inquiry.running -= 1;
        }
        inquiry.has_news = true;
        inquiry.coordinator.handle(event);
    }

    /// Fills the free lanes. The newest inquiry goes first, as it is the one being watched.
    fn dispatch(&mut self, replies: &mut Vec<FromCoordinator<Job>>) {
        let mut running: u32 = self.inquiries.iter().map(|inquiry| inquiry.running).sum();
        for inquiry in self.inquiries.iter_mut().rev() {
            while running < self.lanes
                && let Some(job) = inquiry.coordinator.next_job()
            {
                let ticket = Ticket { inquiry: inquiry.id, job: job.id.0 };
                replies.push(FromCoordinator::Dispatch(ticket, job));
                inquiry.running += 1;
                inquiry.has_news = true;
                running += 1;
            }
        }
    }
}

impl Inquiry {
    fn report(&self, workers: u32) -> FromCoordinator<Job> {
        let mut report = self.coordinator.report();
        report.cost = Cost { workers, elapsed_ms: (clock::now() - self.asked_at) as u64 };
        FromCoordinator::Report {
            inquiry: self.id,
            report,
            finished: self.coordinator.is_finished(),
        }
    }
}
