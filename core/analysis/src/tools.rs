//! External tools, as one job calls them.
//!
//! The interpreter makes a move many times: to see whether there is one, to take it, and to replay
//! it. The tool is called once for each performance, and its reply is kept for the other times.

mod log;
mod protocol;
mod units;

use std::cell::RefCell;
use std::hash::BuildHasher;

use assay_model::Model;
use assay_report::tools::{ToolFailure, brief};
use assay_report::{Budget, Place};
use assay_runtime::ir::{Fault, FaultKind, Limit, Program, Tool};
use assay_runtime::{ToolCall, Toolbox, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Host;
pub(crate) use log::ToolLog;
use protocol::Outputs;
use units::Units;

/// The bytes of requests and replies that a job keeps. Past this it forgets them, and calls anew.
const MOST_KEPT: usize = 64 << 20;

/// What an entry costs beside its texts.
const ENTRY_BYTES: usize = 256;

pub(crate) struct Caller<'a, 'h> {
    host: &'a RefCell<&'h mut dyn Host>,
    budget: Budget,
    units: Units<'a>,
    memory: RefCell<Memory>,
    log: RefCell<ToolLog>,
}

#[derive(Default)]
struct Memory {
    by_request: FxHashMap<String, Replies>,
    bytes: usize,
}

#[derive(Default)]
struct Replies {
    /// By the step, and the hash of the state from which it was performed.
    by_performance: FxHashMap<(Place, u64), Outputs>,
    first: Option<Outputs>,
    /// It stands for every later performance, so that a search waits out a timeout only once.
    failure: Option<ToolFailure>,
}

impl<'a, 'h> Caller<'a, 'h> {
    pub fn new(
        model: &'a Model,
        program: &Program,
        host: &'a RefCell<&'h mut dyn Host>,
        budget: Budget,
    ) -> Self {
        let log = RefCell::new(ToolLog::of(program));
        Caller { host, budget, units: Units::new(model), memory: RefCell::default(), log }
    }

    pub fn into_log(self) -> ToolLog {
        self.log.into_inner()
    }

    /// `None` if the work is to stop.
    fn outputs(&self, call: &ToolCall, request: &str) -> Option<Result<Outputs, ToolFailure>> {
        let memory = &mut *self.memory.borrow_mut();
        if memory.bytes > MOST_KEPT {
            *memory = Memory::default();
        }
        let performance = (call.tool.place, FxBuildHasher.hash_one(call.occasion));
        let replies = memory.by_request.entry(request.to_owned()).or_default();
        let known = replies.by_performance.get(&performance).cloned().map(Ok);
        if let Some(known) = known.or_else(|| replies.failure.clone().map(Err)) {
            return Some(known);
        }
        let reply = self.ask(call.tool, request)?;
        memory.bytes += ENTRY_BYTES + request.len() + reply.as_ref().map_or(0, String::len);
        let outputs = reply.and_then(|reply| protocol::read(&reply));
        match &outputs {
            Ok(outputs) => {
                let first = replies.first.get_or_insert_with(|| outputs.clone());
                self.log.borrow_mut().answered(&call.tool.name, request, first, outputs);
                replies.by_performance.insert(performance, outputs.clone());
            }
            Err(failure) => replies.failure = Some(failure.clone()),
        }
        Some(outputs)
    }

    /// `None` if the question's own time ran out, which is no failure of the tool.
    fn ask(&self, tool: &Tool, request: &str) -> Option<Result<String, ToolFailure>> {
        let limit = self.time_left()?.min(self.budget.tool_timeout_ms);
        let reply = self.host.borrow_mut().call_tool(&tool.name, request, limit);
        let is_cut_short = limit < self.budget.tool_timeout_ms || self.time_left().is_none();
        (reply != Err(ToolFailure::Timeout) || !is_cut_short).then_some(reply)
    }

    fn time_left(&self) -> Option<u32> {
        let host = self.host.borrow();
        let elapsed = u32::try_from(host.elapsed_ms()).unwrap_or(u32::MAX);
        let left = self.budget.timeout_ms.map_or(u32::MAX, |limit| limit.saturating_sub(elapsed));
        (left > 0 && !host.is_stopped()).then_some(left)
    }
}

impl Toolbox for Caller<'_, '_> {
    fn call(&self, call: &ToolCall) -> Result<Vec<Value>, Fault> {
        let (tool, name) = (call.tool, brief(&call.tool.name));
        let fault = |kind, message| Fault { kind, message, place: tool.place };
        let request = protocol::request(tool, call.inputs)
            .map_err(|message| fault(FaultKind::Unsupported, message))?;
        let outputs = self.outputs(call, &request).ok_or_else(|| {
            fault(FaultKind::Limit(Limit::Steps), "this was stopped before it ended".to_owned())
        })?;
        outputs.and_then(|it| protocol::values(tool, &it, &self.units)).map_err(|failure| {
            self.log.borrow_mut().failed(&tool.name, &failure);
            let message = match failure {
                ToolFailure::Unregistered => {
                    format!("the tool `{name}` is not registered; {failure}")
                }
                ToolFailure::Unavailable(_) => {
                    format!("the tool `{name}` cannot be called: {failure}")
                }
                _ => format!("the tool `{name}` failed ({}): {failure}", failure.code()),
            };
            fault(
                if failure.is_absence() { FaultKind::Unsupported } else { FaultKind::Error },
                message,
            )
        })
    }
}

/// What a standing says of a program's tools.
pub(crate) fn grounds(program: &Program) -> Option<String> {
    let names =
        std::collections::BTreeSet::from_iter(program.tools.iter().map(|it| brief(&it.name)));
    let noun = if names.len() == 1 { "tool" } else { "tools" };
    let names = Vec::from_iter(names);
    (!names.is_empty())
        .then(|| format!("it rests on the {noun} {}", crate::evidence::listed(&names)))
}
