//! Holds back the jobs that need the solver, until it is fetched and compiled.

use std::cell::RefCell;
use std::rc::Rc;

use assay_report::protocol::{InquiryId, Order, Ticket};
use wasm_bindgen::prelude::*;

use super::alarm::Alarm;
use super::pool::Pool;
use crate::codec::Compiled;
use crate::glue;

pub struct SolverGate {
    pool: Rc<Pool>,
    supply: RefCell<Supply>,
    /// Each with the alarm of its deadline.
    waiting: RefCell<Vec<(Order, Option<Alarm>)>>,
    on_progress: Box<dyn Fn(Option<f64>)>,
}

#[derive(Clone)]
enum Supply {
    Absent,
    Loading,
    Settled(Result<Compiled, String>),
}

impl SolverGate {
    pub fn new(pool: Rc<Pool>, on_progress: impl Fn(Option<f64>) + 'static) -> Rc<Self> {
        Rc::new(SolverGate {
            pool,
            supply: Supply::Absent.into(),
            waiting: RefCell::default(),
            on_progress: Box::new(on_progress),
        })
    }

    /// Hands a job to the pool as soon as it can run.
    pub fn admit(self: &Rc<Self>, order: Order) {
        let supply = self.supply.borrow().clone();
        match supply {
            _ if !order.needs_solver => {
                self.pool.run(order, Err("the job did not ask for the solver".to_owned()));
            }
            Supply::Settled(solver) => self.pool.run(order, solver),
            Supply::Loading => self.hold(order),
            Supply::Absent => {
                self.supply.replace(Supply::Loading);
                self.hold(order);
                wasm_bindgen_futures::spawn_local(Rc::clone(self).load());
            }
        }
    }

    /// Has the next job that needs the solver try again, if the last try failed.
    pub fn forgive(&self) {
        let mut supply = self.supply.borrow_mut();
        if matches!(*supply, Supply::Settled(Err(_))) {
            *supply = Supply::Absent;
        }
    }

    pub fn drop_jobs(&self, is_over: impl Fn(InquiryId) -> bool) {
        self.waiting.borrow_mut().retain(|(order, _)| !is_over(order.ticket.inquiry));
    }

    fn hold(self: &Rc<Self>, order: Order) {
        let (gate, ticket) = (Rc::clone(self), order.ticket);
        let give_up = move || {
            let late = Err("time ran out before the solver was loaded".to_owned());
            gate.release(|it| it == ticket, &late);
        };
        let alarm = order.deadline.map(|at| Alarm::after(at - js_sys::Date::now(), give_up));
        self.waiting.borrow_mut().push((order, alarm));
    }

    async fn load(self: Rc<Self>) {
        let gate = Rc::clone(&self);
        let progress = Closure::<dyn Fn(f64)>::new(move |part| (gate.on_progress)(Some(part)));
        (self.on_progress)(Some(0.0));
        let solver =
            glue::load_solver(progress.into_js_value()).await.map(Compiled).map_err(|thrown| {
                format!("the solver could not be loaded: {}", glue::message_of(thrown))
            });
        (self.on_progress)(None);
        self.release(|_| true, &solver);
        self.supply.replace(Supply::Settled(solver));
    }

    fn release(&self, is_due: impl Fn(Ticket) -> bool, solver: &Result<Compiled, String>) {
        let mut waiting = self.waiting.borrow_mut();
        for (order, _) in waiting.extract_if(.., |(order, _)| is_due(order.ticket)) {
            self.pool.run(order, solver.clone());
        }
    }
}
