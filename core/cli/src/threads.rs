//! The native host: it runs the coordinator's jobs on threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use assay_analysis::{Coordinator, Event, Host, Job, JobId, Workspace};
use assay_report::{Cost, Report, Request, Source, Stats};
use indicatif::ProgressBar;

/// Room for the passes that recurse over a model's nesting, which the parser limits.
pub const STACK_BYTES: usize = 256 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub fn answer(workspace: &Workspace, request: Request, jobs: usize, started: Instant) -> Report {
    let mut coordinator = Coordinator::new(workspace, request);
    let (sources, strict) = (workspace.sources(), workspace.is_strict());
    let (to_workers, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    let (to_coordinator, events) = mpsc::channel();
    let spinner = ProgressBar::new_spinner();
    let (mut workers, mut busy) = (0, 0);

    thread::scope(|scope| {
        let to_workers = to_workers;
        while !coordinator.is_finished() {
            while busy < jobs
                && let Some(job) = coordinator.next_job()
            {
                if busy == workers {
                    let (queue, events) = (&queue, to_coordinator.clone());
                    let builder = thread::Builder::new().stack_size(STACK_BYTES);
                    let work = move || work(sources, strict, queue, &events, started);
                    match builder.spawn_scoped(scope, work) {
                        Ok(_) => workers += 1,
                        // The job waits for a thread that exists.
                        Err(_) if workers > 0 => {}
                        Err(error) => {
                            let (job, message) = (job.id, format!("no thread started: {error}"));
                            coordinator.handle(Event::Crashed { job, message });
                            continue;
                        }
                    }
                }
                busy += usize::from(to_workers.send(job).is_ok());
            }
            let Some(Ok(event)) = (busy > 0).then(|| events.recv()) else {
                break;
            };
            match &event {
                Event::Progress { stats, .. } => spinner.set_message(stats.to_string()),
                Event::Finished { .. } | Event::Crashed { .. } => busy -= 1,
            }
            coordinator.handle(event);
        }
    });
    spinner.finish_and_clear();

    let cost = Cost { workers: workers as u32, elapsed_ms: started.elapsed().as_millis() as u64 };
    Report { cost, ..coordinator.report() }
}

/// As a browser's worker does, each thread loads the model for itself, and again after a crash.
fn work(
    sources: &[Source],
    strict: bool,
    queue: &Mutex<Receiver<Job>>,
    events: &Sender<Event>,
    started: Instant,
) {
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let mut loaded = None;
    while let Ok(job) = next_job() {
        let mut host = ThreadHost { job: job.id, events, started, last_progress: Instant::now() };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let load = || Workspace::load(sources.to_vec(), strict);
            loaded.get_or_insert_with(load).run(&job, &mut host)
        }));
        let job = job.id;
        let event = match outcome {
            Ok(result) => Event::Finished { job, result },
            Err(panic) => {
                loaded = None;
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied());
                let message = text.unwrap_or("a panic").to_owned();
                Event::Crashed { job, message }
            }
        };
        if events.send(event).is_err() {
            return;
        }
    }
}

struct ThreadHost<'a> {
    job: JobId,
    events: &'a Sender<Event>,
    started: Instant,
    last_progress: Instant,
}

impl Host for ThreadHost<'_> {
    fn elapsed_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    fn progress(&mut self, stats: Stats) {
        if self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.last_progress = Instant::now();
            let job = self.job;
            // Progress that nobody is left to read is no loss.
            self.events.send(Event::Progress { job, stats }).ok();
        }
    }
}
