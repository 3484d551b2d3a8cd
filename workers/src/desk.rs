//! The coordinator's side: one model, and the open inquiries about it.

use assay_analysis::{Coordinator, Event, JobId, Pace, Workspace};
use assay_report::protocol::{
    FromCoordinator, InquiryId, Loaded, News, Order, Packed, Ticket, ToCoordinator,
};
use assay_report::{Cost, Request};

use crate::{clock, listing};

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
    deadline: Option<f64>,
    /// How many of its jobs are with runners, and the most that have been.
    running: u32,
    busiest: u32,
    /// Something happened since its last report.
    has_news: bool,
}

impl Desk {
    /// Takes one message, and returns all that must be sent at once.
    pub fn receive(&mut self, message: ToCoordinator) -> Vec<FromCoordinator> {
        let mut replies = Vec::new();
        match message {
            ToCoordinator::Load(sources) => {
                let workspace = Workspace::load(sources, false);
                replies.push(FromCoordinator::Loaded(Loaded {
                    diagnostics: workspace.diagnostics(),
                    subjects: workspace.subjects(),
                    freeable: workspace.freeable(),
                    engines: listing::engines(),
                }));
                self.workspace = Some(workspace);
                self.inquiries.clear();
            }
            ToCoordinator::Lanes(lanes) => self.lanes = lanes,
            ToCoordinator::Ask(id, request) => {
                self.open(id, request.unpack().expect("both ends come from one build"));
            }
            ToCoordinator::Stop(id) => {
                if let Some(inquiry) = self.inquiry(id) {
                    inquiry.coordinator.cancel();
                }
            }
            ToCoordinator::LookUp(query) => {
                let workspace = self.workspace.as_ref().expect("the page loads, then asks");
                let query = query.unpack().expect("both ends come from one build");
                replies.push(FromCoordinator::LookedUp(Packed::of(&workspace.look_up(query))));
            }
            ToCoordinator::News(news) => self.hear(news),
        }
        self.advance(&mut replies);
        replies
    }

    /// Keeps the deadlines, and reports on the inquiries that have moved on. The caller sets the pace.
    pub fn tick(&mut self) -> Vec<FromCoordinator> {
        let mut replies = Vec::new();
        self.advance(&mut replies);
        for inquiry in &mut self.inquiries {
            if std::mem::take(&mut inquiry.has_news) {
                replies.push(inquiry.report());
            }
        }
        replies
    }

    pub fn is_idle(&self) -> bool {
        self.inquiries.is_empty()
    }

    fn open(&mut self, id: InquiryId, request: Request) {
        let workspace = self.workspace.as_ref().expect("the page loads, then asks");
        let asked_at = clock::now();
        // Each job here costs four messages and a redrawn page, so it is longer than on a thread.
        let pace = Pace { jobs: self.lanes, batch: 1 << 21 };
        self.inquiries.push(Inquiry {
            id,
            asked_at,
            deadline: request.budget.timeout_ms.map(|limit| asked_at + f64::from(limit)),
            coordinator: Coordinator::new(workspace, request).with_pace(pace),
            running: 0,
            busiest: 0,
            has_news: true,
        });
    }

    fn inquiry(&mut self, id: InquiryId) -> Option<&mut Inquiry> {
        self.inquiries.iter_mut().find(|inquiry| inquiry.id == id)
    }

    fn hear(&mut self, news: News) {
        let (News::Progress(ticket, _) | News::Finished(ticket, _) | News::Lost(ticket, _)) = news;
        let Some(inquiry) = self.inquiry(ticket.inquiry) else {
            return;
        };
        let job = JobId(ticket.job);
        let event = match news {
            News::Progress(_, stats) => Event::Progress { job, stats },
            News::Finished(_, result) => match result.unpack() {
                Ok(result) => Event::Finished { job, result },
                Err(message) => Event::Crashed { job, message },
            },
            News::Lost(_, message) => Event::Crashed { job, message },
        };
        if !matches!(event, Event::Progress { .. }) {
            inquiry.running -= 1;
        }
        inquiry.has_news = true;
        inquiry.coordinator.handle(event);
    }

    fn advance(&mut self, replies: &mut Vec<FromCoordinator>) {
        for inquiry in &mut self.inquiries {
            inquiry.coordinator.tick(clock::since(inquiry.asked_at));
        }
        let finished = self.inquiries.extract_if(.., |it| it.coordinator.is_finished());
        replies.extend(finished.map(|inquiry| inquiry.report()));
        self.dispatch(replies);
    }

    /// Fills the free lanes. The newest inquiry goes first, as it is the one being watched.
    fn dispatch(&mut self, replies: &mut Vec<FromCoordinator>) {
        let mut running: u32 = self.inquiries.iter().map(|inquiry| inquiry.running).sum();
        for inquiry in self.inquiries.iter_mut().rev() {
            while running < self.lanes
                && let Some(job) = inquiry.coordinator.next_job()
            {
                replies.push(FromCoordinator::Dispatch(Order {
                    ticket: Ticket { inquiry: inquiry.id, job: job.id.0 },
                    job: Packed::of(&job),
                    needs_solver: job.needs_solver,
                    asked_at: inquiry.asked_at,
                    deadline: inquiry.deadline,
                }));
                inquiry.running += 1;
                inquiry.busiest = inquiry.busiest.max(inquiry.running);
                inquiry.has_news = true;
                running += 1;
            }
        }
    }
}

impl Inquiry {
    fn report(&self) -> FromCoordinator {
        let (mut report, finished) = (self.coordinator.report(), self.coordinator.is_finished());
        report.cost = Cost { workers: self.busiest, elapsed_ms: clock::since(self.asked_at) };
        FromCoordinator::Report { inquiry: self.id, report: Packed::of(&report), finished }
    }
}
