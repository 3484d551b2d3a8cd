//! One worker, as the page sees it.

use std::marker::PhantomData;

use gloo_worker::{HandlerId, Spawnable, Worker, WorkerBridge, WorkerScope};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::codec::Structured;
use crate::glue::Watched;

pub trait Message: Serialize + DeserializeOwned + 'static {}

impl<T: Serialize + DeserializeOwned + 'static> Message for T {}

/// A running worker that takes `In` and sends `Out`. Dropping it terminates the worker.
pub struct Remote<In: Message, Out: Message> {
    bridge: WorkerBridge<Elsewhere<In, Out>>,
    watched: Watched,
}

impl<In: Message, Out: Message> Remote<In, Out> {
    /// `on_loss` hears why the worker died, if it dies before it is dropped.
    pub fn spawn(
        role: &str,
        on_message: impl Fn(Out) + 'static,
        on_loss: impl FnOnce(String) + 'static,
    ) -> Self {
        let mut spawner = Elsewhere::spawner().encoding::<Structured>();
        spawner.with_loader(true).as_module(false).callback(on_message);
        let mut bridge = None;
        let watched = Watched::new(
            role,
            &mut |address| bridge = Some(spawner.spawn(&address)),
            Closure::once_into_js(on_loss),
        );
        Remote { bridge: bridge.expect("`Watched` spawns at once"), watched }
    }

    pub fn send(&self, message: In) {
        self.bridge.send(message);
    }
}

impl<In: Message, Out: Message> Drop for Remote<In, Out> {
    fn drop(&mut self) {
        self.watched.terminate();
    }
}

/// Tells gloo a worker's message types. Naming the real worker would link the engines into the
/// page. gloo calls these methods only inside a worker, so never on this type.
struct Elsewhere<In, Out>(PhantomData<(In, Out)>);

impl<In: Message, Out: Message> Worker for Elsewhere<In, Out> {
    type Message = ();
    type Input = In;
    type Output = Out;

    fn create(_: &WorkerScope<Self>) -> Self {
        Elsewhere(PhantomData)
    }

    fn update(&mut self, _: &WorkerScope<Self>, (): ()) {}

    fn received(&mut self, _: &WorkerScope<Self>, _: In, _: HandlerId) {}
}
