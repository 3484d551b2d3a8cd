//! The page's workers: it starts them on demand, relays jobs between them, and ends them.

mod alarm;
mod pool;
mod remote;
mod solver;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use assay_report::editing::{Query, Reply};
use assay_report::protocol::{
    COORDINATOR, FromCoordinator, InquiryId, Loaded, Packed, ToCoordinator, ToolModule,
};
use assay_report::{Report, Request, Source};

use pool::Pool;
use remote::Remote;
use solver::SolverGate;

/// What the rest of the page hears from the workers.
pub enum Heard {
    Loaded(Loaded),
    Report {
        inquiry: InquiryId,
        report: Report,
        finished: bool,
    },
    /// What fraction of the solver has arrived, or `None` once the wait for it is over.
    Solver(Option<f64>),
    /// The model and every open inquiry went with it.
    CoordinatorLost(String),
}

#[derive(Clone)]
pub struct Crew {
    coordinator: Rc<Coordinator>,
    pool: Rc<Pool>,
    gate: Rc<SolverGate>,
    listener: Rc<dyn Fn(Heard)>,
}

pub type Looker = Box<dyn FnOnce(Option<Reply>)>;

#[derive(Default)]
struct Coordinator {
    remote: RefCell<Option<Remote<ToCoordinator, FromCoordinator>>>,
    /// It has been sent a model, and has not yet replied.
    is_reading: Cell<bool>,
    /// Who waits for each look-up, oldest first.
    lookers: RefCell<VecDeque<Looker>>,
}

impl Coordinator {
    fn tell(&self, message: ToCoordinator) {
        if let Some(remote) = &*self.remote.borrow() {
            remote.send(message);
        }
    }
}

impl Crew {
    pub fn new(lanes: u32, listener: impl Fn(Heard) + 'static) -> Self {
        let (coordinator, listener) = (Rc::<Coordinator>::default(), Rc::new(listener));
        let (told, watcher) = (Rc::clone(&coordinator), Rc::clone(&listener));
        let pool = Pool::new(lanes, move |news| told.tell(ToCoordinator::News(news)));
        let gate = SolverGate::new(Rc::clone(&pool), move |it| watcher(Heard::Solver(it)));
        Crew { coordinator, pool, gate, listener }
    }

    pub fn is_reading(&self) -> bool {
        self.coordinator.is_reading.get()
    }

    /// Sets how many jobs run at once. Those that are running go on.
    pub fn set_lanes(&self, lanes: u32) {
        self.pool.resize(lanes);
        self.coordinator.tell(ToCoordinator::Lanes(lanes));
    }

    /// Moves on to a new model. The work on the old one is dropped.
    pub fn load(&self, sources: Vec<Source>) {
        self.drop_jobs(|_| true);
        self.pool.load(sources.clone());
        self.coordinator.remote.borrow_mut().get_or_insert_with(|| self.start_coordinator());
        self.coordinator.is_reading.set(true);
        self.coordinator.tell(ToCoordinator::Load(sources));
    }

    /// Drops all jobs, so the model is to be loaded again.
    pub fn equip(&self, tools: Vec<ToolModule>) {
        self.pool.equip(tools);
    }

    pub fn ask(&self, inquiry: InquiryId, request: &Request) {
        self.gate.forgive();
        self.coordinator.tell(ToCoordinator::Ask(inquiry, Packed::of(request)));
    }

    /// The inquiry's last report follows, and its runners are terminated then.
    pub fn stop(&self, inquiry: InquiryId) {
        self.coordinator.tell(ToCoordinator::Stop(inquiry));
    }

    /// The reply is `None` if there is no coordinator, or if it goes first.
    pub fn look_up(&self, query: &Query, looker: Looker) {
        if self.coordinator.remote.borrow().is_none() {
            return looker(None);
        }
        self.coordinator.lookers.borrow_mut().push_back(looker);
        self.coordinator.tell(ToCoordinator::LookUp(Packed::of(query)));
    }

    /// Terminates the coordinator and all work. The next `load` starts afresh.
    pub fn dismiss(&self) {
        self.coordinator.remote.take();
        self.coordinator.is_reading.set(false);
        self.drop_jobs(|_| true);
        self.coordinator.lookers.take().into_iter().for_each(|looker| looker(None));
    }

    fn drop_jobs(&self, is_over: impl Fn(InquiryId) -> bool) {
        self.gate.drop_jobs(&is_over);
        self.pool.drop_jobs(&is_over);
    }

    fn start_coordinator(&self) -> Remote<ToCoordinator, FromCoordinator> {
        let (hearer, mourner) = (self.clone(), self.clone());
        let mourn = move |reason| {
            mourner.dismiss();
            (mourner.listener)(Heard::CoordinatorLost(reason));
        };
        let remote = Remote::spawn(COORDINATOR, move |message| hearer.hear(message), mourn);
        remote.send(ToCoordinator::Lanes(self.pool.size()));
        remote
    }

    fn hear(&self, message: FromCoordinator) {
        match message {
            FromCoordinator::Loaded(loaded) => {
                self.coordinator.is_reading.set(false);
                (self.listener)(Heard::Loaded(loaded));
            }
            FromCoordinator::LookedUp(reply) => {
                let looker = self.coordinator.lookers.borrow_mut().pop_front();
                looker.expect("each reply has its query")(reply.unpack().ok());
            }
            // Whatever comes before `Loaded` is about the model before.
            _ if self.is_reading() => {}
            FromCoordinator::Dispatch(order) => self.gate.admit(order),
            FromCoordinator::Report { inquiry, report, finished } => {
                self.drop_jobs(|it| finished && it == inquiry);
                match report.unpack() {
                    Ok(report) => (self.listener)(Heard::Report { inquiry, report, finished }),
                    Err(reason) => {
                        self.dismiss();
                        (self.listener)(Heard::CoordinatorLost(reason));
                    }
                }
            }
        }
    }
}
