//! The runners. Each has one job at a time, and is used again until it has to be ended.
//!
//! The pool is also the watchdog of their calls of the solver and of tools. It ends a runner whose
//! call overruns, and starts the job again in another, with the record of its calls.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use assay_report::Source;
use assay_report::protocol::{
    Call, FromRunner, InquiryId, News, Order, Outcome, RUNNER, ToRunner, ToolModule,
};

use super::alarm::Alarm;
use super::remote::Remote;
use crate::codec::Compiled;

pub struct Pool {
    runners: RefCell<Vec<Runner>>,
    /// How many runners are kept.
    size: Cell<u32>,
    started: Cell<u32>,
    sources: RefCell<Vec<Source>>,
    tools: RefCell<Vec<ToolModule>>,
    tell: Box<dyn Fn(News)>,
}

struct Runner {
    number: u32,
    remote: Remote<ToRunner<Compiled>, FromRunner>,
    has_sources: bool,
    job: Option<Job>,
}

struct Job {
    order: Order,
    solver: Result<Compiled, String>,
    calls: Vec<Call>,
    /// The fingerprint of the call that has yet to return, and the end of its time.
    open_call: Option<(u64, Alarm)>,
}

impl Job {
    /// Tells whether there was a call to close.
    fn close_call(&mut self, outcome: Outcome) -> bool {
        let call = self.open_call.take().map(|(fingerprint, _)| Call { fingerprint, outcome });
        call.map(|call| self.calls.push(call)).is_some()
    }
}

impl Pool {
    pub fn new(size: u32, tell: impl Fn(News) + 'static) -> Rc<Self> {
        Rc::new(Pool {
            runners: RefCell::default(),
            size: size.into(),
            started: Cell::default(),
            sources: RefCell::default(),
            tools: RefCell::default(),
            tell: Box::new(tell),
        })
    }

    pub fn size(&self) -> u32 {
        self.size.get()
    }

    pub fn resize(&self, size: u32) {
        self.size.set(size);
        self.shed();
    }

    /// Takes the model of the jobs that follow.
    pub fn load(&self, sources: Vec<Source>) {
        self.sources.replace(sources);
        for runner in self.runners.borrow_mut().iter_mut() {
            runner.has_sources = false;
        }
    }

    /// Terminates every runner, since a module cannot be unloaded.
    pub fn equip(&self, tools: Vec<ToolModule>) {
        self.tools.replace(tools);
        self.runners.take();
    }

    pub fn run(self: &Rc<Self>, order: Order, solver: Result<Compiled, String>) {
        self.assign(Job { order, solver, calls: Vec::new(), open_call: None });
    }

    /// Terminates the runners that work for these inquiries.
    pub fn drop_jobs(&self, is_over: impl Fn(InquiryId) -> bool) {
        let is_wanted = |job: &Job| !is_over(job.order.ticket.inquiry);
        self.runners.borrow_mut().retain(|runner| runner.job.as_ref().is_none_or(is_wanted));
    }

    /// Terminates the idle runners that are too many.
    fn shed(&self) {
        let mut runners = self.runners.borrow_mut();
        while runners.len() > self.size() as usize
            && let Some(idle) = runners.iter().rposition(|runner| runner.job.is_none())
        {
            runners.remove(idle);
        }
    }

    fn assign(self: &Rc<Self>, job: Job) {
        let mut runners = self.runners.borrow_mut();
        let idle = runners.iter().position(|runner| runner.job.is_none());
        let index = idle.unwrap_or_else(|| {
            runners.push(self.start_runner());
            runners.len() - 1
        });
        let runner = &mut runners[index];
        if !std::mem::replace(&mut runner.has_sources, true) {
            runner.remote.send(ToRunner::Load(self.sources.borrow().clone()));
        }
        let (order, calls, solver) = (job.order.clone(), job.calls.clone(), job.solver.clone());
        runner.remote.send(ToRunner::Run { order, calls, solver });
        runner.job = Some(job);
    }

    fn start_runner(self: &Rc<Self>) -> Runner {
        let number = self.started.replace(self.started.get() + 1);
        let (hearer, mourner) = (Rc::clone(self), Rc::clone(self));
        let remote = Remote::spawn(
            RUNNER,
            move |message| hearer.hear(number, message),
            move |reason| mourner.end_runner(number, Outcome::Failed(reason)),
        );
        remote.send(ToRunner::Equip(self.tools.borrow().clone()));
        Runner { number, remote, has_sources: false, job: None }
    }

    fn hear(self: &Rc<Self>, number: u32, message: FromRunner) {
        let mut runners = self.runners.borrow_mut();
        let Some(runner) = runners.iter_mut().find(|runner| runner.number == number) else {
            return;
        };
        match (message, &mut runner.job) {
            (FromRunner::News(news), job) => {
                job.take_if(|_| matches!(news, News::Finished(..)));
                drop(runners);
                self.shed();
                (self.tell)(news);
            }
            (FromRunner::Calling { position, fingerprint, limit_ms }, Some(job)) => {
                let pool = Rc::clone(self);
                let overrun = move || pool.end_runner(number, Outcome::TimedOut);
                job.calls.truncate(position as usize);
                job.open_call = Some((fingerprint, Alarm::after(limit_ms.into(), overrun)));
            }
            (FromRunner::Returned(outcome), Some(job)) => _ = job.close_call(outcome),
            (_, None) => {}
        }
    }

    /// If the runner is in a call, that call has this outcome. Otherwise its job is lost.
    fn end_runner(self: &Rc<Self>, number: u32, outcome: Outcome) {
        let ended = self.runners.borrow_mut().extract_if(.., |it| it.number == number).next();
        let Some(mut job) = ended.and_then(|runner| runner.job) else {
            return;
        };
        if job.close_call(outcome.clone()) {
            self.assign(job);
        } else if let Outcome::Failed(reason) = outcome {
            (self.tell)(News::Lost(job.order.ticket, reason));
        }
    }
}
