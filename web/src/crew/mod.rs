//! The page's workers: it starts them on demand, relays jobs between them, and ends them.

mod remote;

use std::cell::RefCell;
use std::rc::Rc;

use assay_report::protocol::{
    COORDINATOR, FromCoordinator, InquiryId, News, RUNNER, Ticket, ToCoordinator, ToRunner,
};
use assay_report::{Diagnostic, Report, Request, Source};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use remote::Remote;

/// What the rest of the page hears from the workers.
pub enum Heard {
    Loaded {
        diagnostics: Vec<Diagnostic>,
        subjects: Vec<String>,
    },
    Report {
        inquiry: InquiryId,
        report: Report,
        finished: bool,
    },
    /// The model and every open inquiry went with it.
    CoordinatorLost(String),
}

/// A job or a result, which the page passes on unread.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Sealed(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

#[derive(Clone)]
pub struct Crew {
    workers: Rc<RefCell<Workers>>,
    listener: Rc<dyn Fn(Heard)>,
}

#[derive(Default)]
struct Workers {
    coordinator: Option<Remote<ToCoordinator<Sealed>, FromCoordinator<Sealed>>>,
    /// The coordinator has been sent a model, and has not yet replied.
    is_reading: bool,
    sources: Vec<Source>,
    runners: Vec<Runner>,
    runners_started: u32,
}

struct Runner {
    number: u32,
    remote: Remote<ToRunner<Sealed>, News<Sealed>>,
    has_sources: bool,
    job: Option<Ticket>,
}

impl Crew {
    pub fn new(listener: impl Fn(Heard) + 'static) -> Self {
        Crew { workers: Rc::default(), listener: Rc::new(listener) }
    }

    pub fn is_reading(&self) -> bool {
        self.workers.borrow().is_reading
    }

    /// Moves on to a new model. The work on the old one is dropped.
    pub fn load(&self, sources: Vec<Source>) {
        let mut workers = self.workers.borrow_mut();
        workers.runners.retain(|runner| runner.job.is_none());
        for runner in &mut workers.runners {
            runner.has_sources = false;
        }
        workers.sources = sources.clone();
        workers.is_reading = true;
        let coordinator = workers.coordinator.get_or_insert_with(|| {
            let (hearer, mourner) = (self.clone(), self.clone());
            Remote::spawn(
                COORDINATOR,
                move |message| hearer.hear_coordinator(message),
                move |reason| {
                    mourner.dismiss();
                    (mourner.listener)(Heard::CoordinatorLost(reason));
                },
            )
        });
        // One core is left for the page, but a long search never takes the only lane.
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as u32;
        let lanes = cores.saturating_sub(1).clamp(2, 4);
        coordinator.send(ToCoordinator::Load { sources, lanes });
    }

    pub fn ask(&self, inquiry: InquiryId, request: Request) {
        self.tell(ToCoordinator::Ask(inquiry, Box::new(request)));
    }

    /// The inquiry's last report follows, and its runners are terminated then.
    pub fn stop(&self, inquiry: InquiryId) {
        self.tell(ToCoordinator::Stop(inquiry));
    }

    /// Terminates the coordinator and all work. The next `load` starts afresh.
    pub fn dismiss(&self) {
        let mut workers = self.workers.borrow_mut();
        workers.coordinator = None;
        workers.is_reading = false;
        workers.runners.retain(|runner| runner.job.is_none());
    }

    fn tell(&self, message: ToCoordinator<Sealed>) {
        if let Some(coordinator) = &self.workers.borrow().coordinator {
            coordinator.send(message);
        }
    }

    fn hear_coordinator(&self, message: FromCoordinator<Sealed>) {
        match message {
            FromCoordinator::Loaded { diagnostics, subjects } => {
                self.workers.borrow_mut().is_reading = false;
                (self.listener)(Heard::Loaded { diagnostics, subjects });
            }
            // Whatever comes before `Loaded` is about the model before.
            _ if self.is_reading() => {}
            FromCoordinator::Dispatch(ticket, job) => self.run(ticket, job),
            FromCoordinator::Report { inquiry, report, finished } => {
                if finished {
                    let runners = &mut self.workers.borrow_mut().runners;
                    runners.retain(|runner| runner.job.is_none_or(|job| job.inquiry != inquiry));
                }
                (self.listener)(Heard::Report { inquiry, report, finished });
            }
        }
    }

    fn run(&self, ticket: Ticket, job: Sealed) {
        let workers = &mut *self.workers.borrow_mut();
        let idle = workers.runners.iter().position(|it| it.job.is_none());
        let index = idle.unwrap_or_else(|| {
            workers.runners_started += 1;
            workers.runners.push(self.start_runner(workers.runners_started));
            workers.runners.len() - 1
        });
        let runner = &mut workers.runners[index];
        if !std::mem::replace(&mut runner.has_sources, true) {
            runner.remote.send(ToRunner::Load(workers.sources.clone()));
        }
        runner.job = Some(ticket);
        runner.remote.send(ToRunner::Run(ticket, job));
    }

    fn start_runner(&self, number: u32) -> Runner {
        let (hearer, mourner) = (self.clone(), self.clone());
        Runner {
            number,
            remote: Remote::spawn(
                RUNNER,
                move |news| hearer.hear_runner(news),
                move |reason| mourner.lose_runner(number, reason),
            ),
            has_sources: false,
            job: None,
        }
    }

    fn hear_runner(&self, news: News<Sealed>) {
        if let News::Finished(ticket, _) = news {
            for runner in &mut self.workers.borrow_mut().runners {
                runner.job.take_if(|job| *job == ticket);
            }
        }
        self.tell(ToCoordinator::News(news));
    }

    fn lose_runner(&self, number: u32, reason: String) {
        let mut workers = self.workers.borrow_mut();
        let lost = workers.runners.extract_if(.., |it| it.number == number).next();
        drop(workers);
        if let Some(ticket) = lost.and_then(|runner| runner.job) {
            self.tell(ToCoordinator::News(News::Lost(ticket, reason)));
        }
    }
}
