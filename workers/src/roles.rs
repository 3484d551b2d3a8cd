//! The two roles as gloo workers.

use assay_report::protocol::{FromCoordinator, FromRunner, ToCoordinator, ToRunner};
use gloo_worker::{HandlerId, Worker, WorkerScope};

use crate::{Compiled, Desk, Runner, clock};

/// Most edits are answered sooner, so their answers change in one step and do not flicker.
const TICK_MS: u32 = 300;

#[derive(Default)]
pub struct CoordinatorWorker {
    desk: Desk,
    is_tick_due: bool,
}

impl CoordinatorWorker {
    fn reply(&mut self, scope: &WorkerScope<Self>, page: HandlerId, replies: Vec<FromCoordinator>) {
        for reply in replies {
            scope.respond(page, reply);
        }
        if !self.desk.is_idle() && !self.is_tick_due {
            self.is_tick_due = true;
            let scope = scope.clone();
            clock::after(TICK_MS, move || scope.send_message(page));
        }
    }
}

impl Worker for CoordinatorWorker {
    /// It is time for interim reports to this page.
    type Message = HandlerId;
    type Input = ToCoordinator;
    type Output = FromCoordinator;

    fn create(_: &WorkerScope<Self>) -> Self {
        Self::default()
    }

    fn received(&mut self, scope: &WorkerScope<Self>, message: Self::Input, page: HandlerId) {
        let replies = self.desk.receive(message);
        self.reply(scope, page, replies);
    }

    fn update(&mut self, scope: &WorkerScope<Self>, page: HandlerId) {
        self.is_tick_due = false;
        let replies = self.desk.tick();
        self.reply(scope, page, replies);
    }
}

pub struct RunnerWorker(Runner);

impl Worker for RunnerWorker {
    type Message = std::convert::Infallible;
    type Input = ToRunner<Compiled>;
    type Output = FromRunner;

    fn create(_: &WorkerScope<Self>) -> Self {
        RunnerWorker(Runner::default())
    }

    fn received(&mut self, scope: &WorkerScope<Self>, message: Self::Input, page: HandlerId) {
        let scope = scope.clone();
        let receiving = self.0.clone().receive(message, move |told| scope.respond(page, told));
        wasm_bindgen_futures::spawn_local(receiving);
    }

    fn update(&mut self, _: &WorkerScope<Self>, message: Self::Message) {
        match message {}
    }
}
