//! A host that has many jobs out at once, and finishes them in an awkward order.

use assay_analysis::{Coordinator, Event, Host, Pace, Solver, Workspace};
use assay_report::{Report, Request, Stats};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Pooled {
    pub report: Report,
    /// How many runs each job said that it had made, in order of finishing.
    pub runs: Vec<u64>,
    /// The most jobs that a report showed at work.
    pub busiest: usize,
}

struct Counting(u64);

impl Host for Counting {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        assay::z3::start()
    }

    fn progress(&mut self, stats: Stats) {
        self.0 = stats.runs;
    }
}

/// The newest job always finishes first, so the earliest in the plan is the slowest.
pub fn answer(workspace: &Workspace, request: Request, pace: Pace) -> Pooled {
    let mut coordinator = Coordinator::new(workspace, request).with_pace(pace);
    let (mut out, mut runs, mut busiest) = (Vec::new(), Vec::new(), 0);
    while !coordinator.is_finished() {
        let free = pace.jobs as usize - out.len();
        out.extend(std::iter::from_fn(|| coordinator.next_job()).take(free));
        if out.len() > busiest {
            busiest = busiest.max(coordinator.report().work.len());
        }
        let (job, mut host) = (out.pop().expect("unfinished work has a job out"), Counting(0));
        let (job, result) = (job.id, posted(&workspace.run(&posted(&job), &mut host)));
        runs.push(host.0);
        coordinator.handle(Event::Finished { job, result });
    }
    Pooled { report: posted(&coordinator.report()), runs, busiest }
}

/// As it would reach another of the page's workers.
fn posted<T: Serialize + DeserializeOwned>(message: &T) -> T {
    let json = serde_json::to_string(message).expect("a message is plain data");
    serde_json::from_str(&json).expect("JSON keeps a message whole")
}

/// Asserts that eight jobs give the JSON that one does.
#[track_caller]
pub fn same_on_eight(workspace: &Workspace, request: &Request, batch: u32) -> Pooled {
    let alone = answer(workspace, request.clone(), Pace::of(1));
    let pooled = answer(workspace, request.clone(), Pace { jobs: 8, batch });
    let json = |it: &Pooled| serde_json::to_string(&it.report).expect("a report is plain data");
    assert_eq!(json(&alone), json(&pooled), "in batches of {batch}: {request:?}");
    pooled
}
