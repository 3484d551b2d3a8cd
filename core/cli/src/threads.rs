//! Runs the coordinator's jobs on threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use assay_analysis::{Coordinator, Crew, Event, Host, Job, JobId, Pace, Solver, Workspace};
use assay_report::tools::ToolFailure;
use assay_report::{Cost, Report, Request, Source, Stats};
use indicatif::ProgressBar;

use crate::crew::Threads;
use crate::tools::Tools;

/// Room for the passes that recurse over a model's nesting, which the parser limits.
pub const STACK_BYTES: usize = 256 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Set by Ctrl-C, and cleared by the request that it stops.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_ANSWERING: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C stops the work, which then reports. With no work to stop, it ends the process.
fn interrupt() {
    if !IS_ANSWERING.load(Ordering::SeqCst) || IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
        std::process::exit(130);
    }
}

pub fn answer(
    workspace: &Workspace,
    request: Request,
    tools: &Tools,
    jobs: usize,
    started: Instant,
) -> Report {
    // It fails if it is set already.
    ctrlc::set_handler(interrupt).ok();
    IS_ANSWERING.store(true, Ordering::SeqCst);
    let pace = Pace::of(jobs.try_into().unwrap_or(u32::MAX));
    let mut coordinator = Coordinator::new(workspace, request).with_pace(pace);
    let (to_workers, queue) = mpsc::channel();
    let shared = &Shared {
        sources: workspace.sources(),
        strict: workspace.is_strict(),
        tools,
        threads: Arc::new(Threads::new(jobs)),
        queue: Mutex::new(queue),
        started,
        is_over: AtomicBool::new(false),
    };
    let (to_coordinator, events) = mpsc::channel();
    let spinner = ProgressBar::new_spinner();
    let (mut workers, mut busy) = (0, 0);

    thread::scope(|scope| {
        let to_workers = to_workers;
        while !coordinator.is_finished() {
            if IS_INTERRUPTED.load(Ordering::SeqCst) {
                coordinator.cancel();
                break;
            }
            coordinator.tick(started.elapsed().as_millis() as u64);
            while busy < jobs
                && let Some(job) = coordinator.next_job()
            {
                if busy == workers {
                    let events = to_coordinator.clone();
                    let builder = thread::Builder::new().stack_size(STACK_BYTES);
                    match builder.spawn_scoped(scope, move || work(shared, &events)) {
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
            let event = match (busy > 0).then(|| events.recv_timeout(PROGRESS_INTERVAL)) {
                Some(Ok(event)) => event,
                Some(Err(RecvTimeoutError::Timeout)) => continue,
                Some(Err(RecvTimeoutError::Disconnected)) | None => break,
            };
            match &event {
                Event::Progress { stats, .. } => spinner.set_message(stats.to_string()),
                Event::Finished { .. } | Event::Crashed { .. } => busy -= 1,
            }
            coordinator.handle(event);
        }
        shared.is_over.store(true, Ordering::Relaxed);
    });
    IS_ANSWERING.store(false, Ordering::SeqCst);
    IS_INTERRUPTED.store(false, Ordering::SeqCst);
    spinner.finish_and_clear();

    let cost = Cost { workers: workers as u32, elapsed_ms: started.elapsed().as_millis() as u64 };
    Report { cost, ..coordinator.report() }
}

/// What all the threads of one request have.
struct Shared<'a> {
    sources: &'a [Source],
    strict: bool,
    tools: &'a Tools,
    threads: Arc<Threads>,
    queue: Mutex<Receiver<Job>>,
    started: Instant,
    is_over: AtomicBool,
}

/// As a browser's worker does, each thread loads the model for itself, and again after a crash.
fn work(shared: &Shared, events: &Sender<Event>) {
    let next_job = || shared.queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let mut loaded = None;
    while let Ok(job) = next_job() {
        let _seat = shared.threads.seat();
        let mut host = ThreadHost { job: job.id, shared, events, last_progress: Instant::now() };
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let load = || Workspace::load(shared.sources.to_vec(), shared.strict);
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
    shared: &'a Shared<'a>,
    events: &'a Sender<Event>,
    last_progress: Instant,
}

impl Host for ThreadHost<'_> {
    fn elapsed_ms(&self) -> u64 {
        self.shared.started.elapsed().as_millis() as u64
    }

    fn is_stopped(&self) -> bool {
        self.shared.is_over.load(Ordering::Relaxed)
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        crate::z3::start()
    }

    fn call_tool(
        &mut self,
        name: &str,
        request: &str,
        limit_ms: u32,
    ) -> Result<String, ToolFailure> {
        self.shared.tools.call(name, request, limit_ms, &|| self.is_stopped())
    }

    fn crew(&self) -> Arc<dyn Crew> {
        self.shared.threads.clone()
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
