//! A machine as a process whose every turn selects transitions and fires them, in one move.
//!
//! `at` has each region's state, or 0 when it is left or done. `complete` marks a state whose
//! completion is due, and `busy` is the number of the next statement of its do behaviour.

use super::{Printer, any, either, only_if, queue};
use crate::draw::SIGNALS;
use crate::model::{Machine, Receiver, Region, State, Transition, Trigger};

/// Follows the numbers of the signals that are sent inside.
const GO: usize = SIGNALS;

/// A transition, and where it stands.
#[derive(Clone, Copy)]
struct Placed<'m> {
    /// The position in the machine of its outermost region, and that region.
    lane: usize,
    outer: &'m Region,
    region: &'m Region,
    source: &'m State,
    transition: &'m Transition,
}

impl Placed<'_> {
    fn is_active(&self) -> String {
        format!("at[{}] == {}", self.region.id, self.source.id)
    }

    fn select(&self) -> String {
        format!("firing[{}] = {}", self.lane, self.transition.id)
    }

    fn signal(&self) -> Option<usize> {
        match self.transition.trigger {
            Trigger::Signal(signal) => Some(signal),
            Trigger::Go => Some(GO),
            _ => None,
        }
    }
}

fn states(machine: &Machine) -> impl Iterator<Item = (&Region, &State)> {
    machine.regions.iter().flat_map(Region::all_states)
}

fn transitions(machine: &Machine) -> Vec<Placed<'_>> {
    let mut placed = Vec::new();
    for (lane, outer) in machine.regions.iter().enumerate() {
        for (region, source) in outer.all_states() {
            let own = source.transitions.iter();
            placed.extend(own.map(|transition| Placed { lane, outer, region, source, transition }));
        }
    }
    placed
}

pub(super) fn accepts(machine: &Machine, signal: usize) -> bool {
    transitions(machine).iter().any(|it| it.signal() == Some(signal))
}

fn completion_is_due(machine: &Machine) -> String {
    either(states(machine).map(|(_, state)| format!("complete[{}]", state.id)))
}

/// A state completes when its do behaviour has ended and its substates are done.
fn complete_if_finished(state: &State) -> String {
    if !state.transitions.iter().any(|it| matches!(it.trigger, Trigger::Completion)) {
        return "skip".to_owned();
    }
    let inside = String::from_iter(state.inner.iter().map(|it| format!(" && !at[{}]", it.id)));
    only_if(&format!("!busy[{}]{inside}", state.id), &format!("complete[{}] = 1", state.id))
}

/// Runs the pieces of all that is selected. Those of different regions take turns in any order.
fn fire(firings: &[(usize, usize, Vec<String>)]) -> String {
    let mut turns = String::new();
    for (lane, id, pieces) in firings {
        for (stage, piece) in pieces.iter().enumerate() {
            let next = match stage + 1 < pieces.len() {
                true => format!("stage[{lane}]++"),
                false => format!("stage[{lane}] = 0; firing[{lane}] = 0"),
            };
            turns += &format!(
                ":: firing[{lane}] == {id} && stage[{lane}] == {stage} -> {next}; {piece}\n"
            );
        }
    }
    format!("do\n{turns}:: else -> break od")
}

impl Printer<'_> {
    /// Adds their processes, and gives the statement that starts them.
    pub(super) fn machines(&mut self) -> String {
        let (model, mut starts) = (self.model, Vec::new());
        for (index, machine) in model.machines.iter().enumerate() {
            self.machine(index, machine);
        }
        starts.push(format!("listening = {}", u8::from(self.is_open)));
        // All machines have entered their first states in the first configuration.
        let mut firings = Vec::new();
        for (lane, region) in model.machines.iter().flat_map(|it| &it.regions).enumerate() {
            starts.push(format!("firing[{lane}] = {}", region.id));
            firings.push((lane, region.id, self.entries(&[(region, &region.states[0])])));
        }
        starts.push(fire(&firings));
        for (index, machine) in model.machines.iter().enumerate() {
            let events =
                if self.is_open || !accepts(machine, GO) { 0 } else { model.reading.events };
            starts.extend(vec![format!("{} ! {GO}, 0", queue(Receiver::Machine(index))); events]);
        }
        starts.join("; ")
    }

    /// The number of each active state that has no active substate, or else 0.
    pub(super) fn leaves(&self) -> Vec<String> {
        let leaf = |(region, state): (&Region, &State)| match state.inner {
            Some(_) => None,
            None => Some(format!("(at[{}] == {id} -> {id} : 0)", region.id, id = state.id)),
        };
        self.model.machines.iter().flat_map(states).filter_map(leaf).collect()
    }

    fn machine(&mut self, index: usize, machine: &Machine) {
        let placed = transitions(machine);
        let firings =
            Vec::from_iter(placed.iter().map(|it| (it.lane, it.transition.id, self.pieces(it))));
        let mut turns = self.dispatches(index, machine, &placed);
        for (_, state) in states(machine) {
            let (busy, last) = (format!("busy[{}]", state.id), state.activity.len());
            for (number, effect) in (1..).zip(&state.activity) {
                let next = if number < last {
                    format!("{busy}++")
                } else {
                    format!("{busy} = 0; {}", complete_if_finished(state))
                };
                turns.push(format!("{busy} == {number} -> {}; {next}", self.effect(effect)));
            }
        }
        let turn = format!(
            "{}; {}; signal = 0; payload = 0; {}",
            any(turns),
            fire(&firings),
            self.observe()
        );
        self.process("!halted", &format!("byte signal, payload;\ndo :: atomic {{ {turn} }} od"));
    }

    fn guard(&self, placed: &Placed) -> String {
        placed.transition.guard.as_ref().map_or("true".to_owned(), |it| self.test(it))
    }

    /// Completions go first, then change triggers, then timers and messages.
    fn dispatches(&self, index: usize, machine: &Machine, placed: &[Placed]) -> Vec<String> {
        let mut turns = Vec::new();
        for (_, state) in states(machine) {
            let own = placed.iter().filter(|it| it.source.id == state.id);
            let own = own.filter(|it| matches!(it.transition.trigger, Trigger::Completion));
            let choices = own.map(|it| format!("{} -> {}", self.guard(it), it.select()));
            let choice = any(choices.chain(["else -> skip".to_owned()]));
            turns.push(format!("complete[{id}] -> complete[{id}] = 0; {choice}", id = state.id));
        }
        let settled = format!("!{}", completion_is_due(machine));
        let changed = |placed: &Placed| match &placed.transition.trigger {
            Trigger::When(test) => Some(format!(
                "{} && {} && {}",
                placed.is_active(),
                self.test(test),
                self.guard(placed)
            )),
            _ => None,
        };
        for own in placed {
            let inner = placed.iter().filter(|it| {
                own.source.inner.as_ref().is_some_and(|inner| inner.id == it.region.id)
            });
            let is_outranked = either(inner.filter_map(changed));
            turns.extend(
                changed(own)
                    .map(|it| format!("{settled} && {it} && !{is_outranked} -> {}", own.select())),
            );
        }

        let calm = format!("{settled} && !{}", either(placed.iter().filter_map(changed)));
        for timed in placed.iter().filter(|it| matches!(it.transition.trigger, Trigger::After(_))) {
            let (timer, guard) = (format!("timer[{}]", timed.transition.id), self.guard(timed));
            let waits = if self.model.reading.keeps_expired {
                format!(" && {guard}")
            } else {
                String::new()
            };
            turns.push(format!(
                "{calm} && {timer} == 1{waits} -> {timer} = 0; {}",
                only_if(&guard, &timed.select())
            ));
        }
        let queue = queue(Receiver::Machine(index));
        let mut arrivals = vec![format!("{calm} && len({queue}) > 0 -> {queue} ? signal, payload")];
        if self.is_open {
            let is_due = |(index, machine)| {
                format!("len(queue[{index}]) > 0 || {}", completion_is_due(machine))
            };
            let quiet = format!("!{}", either(self.model.machines.iter().enumerate().map(is_due)));
            let takers = placed.iter().filter(|it| it.signal() == Some(GO));
            let fires =
                either(takers.map(|it| format!("{} && {}", it.is_active(), self.guard(it))));
            arrivals.push(format!("listening && {calm} && {quiet} && {fires} -> signal = {GO}"));
            // The environment need not send. Once it stops listening, the clock may move.
            turns.push("listening -> listening = 0".to_owned());
        }
        let selections =
            machine.regions.iter().map(|it| format!("; {}", self.selection(it, placed)));
        turns.push(any(arrivals) + &String::from_iter(selections));
        turns
    }

    /// The innermost transition that the message enables wins.
    fn selection(&self, outer: &Region, placed: &[Placed]) -> String {
        let level = |is_inner: bool, otherwise: &str| {
            let own = placed
                .iter()
                .filter(|it| it.outer.id == outer.id && (it.region.id != outer.id) == is_inner);
            let enabled = own.filter_map(|it| {
                Some(format!(
                    "signal == {} && {} && {} -> {}",
                    it.signal()?,
                    it.is_active(),
                    self.guard(it),
                    it.select()
                ))
            });
            any(enabled.chain([format!("else -> {otherwise}")]))
        };
        level(true, &level(false, "skip"))
    }

    /// The guard again, the exits, the effect and the entries.
    fn pieces(&mut self, placed: &Placed) -> Vec<String> {
        let Placed { lane, outer, region, source, transition } = *placed;
        let sources = outer.path(source.id).expect("a state is in its region");
        let targets = transition.target.and_then(|it| outer.path(it)).unwrap_or_default();
        let stays_inside = targets.last().is_none_or(|(it, _)| it.id == region.id);
        let level = if stays_inside { sources.len() - 1 } else { 0 };

        let abandon = format!("firing[{lane}] = 0; stage[{lane}] = 0");
        let mut pieces = vec![only_if(&format!("!{}", self.guard(placed)), &abandon)];
        let (left_region, left) = sources[level];
        if let Some(inner) = &left.inner {
            let exits = inner.states.iter().map(|it| {
                only_if(&format!("at[{}] == {}", inner.id, it.id), &self.exit(inner, it))
            });
            pieces.push(Vec::from_iter(exits).join("; "));
        }
        pieces.push(self.exit(left_region, left));
        pieces.extend(transition.effect.iter().map(|it| self.effect(it)));
        match transition.target {
            Some(_) => pieces.extend(self.entries(&targets[level..])),
            None => {
                pieces.extend(sources[..level].iter().map(|(_, owner)| complete_if_finished(owner)))
            }
        }
        pieces
    }

    fn exit(&self, region: &Region, state: &State) -> String {
        let timers = state.transitions.iter().map(|it| format!("; timer[{}] = 0", it.id));
        let action = state.exit.iter().map(|it| format!("; {}", self.effect(it)));
        let rest = String::from_iter(timers.chain(action));
        format!("at[{}] = 0; complete[{id}] = 0; busy[{id}] = 0{rest}", region.id, id = state.id)
    }

    /// Down the path, and on into first substates.
    fn entries(&mut self, path: &[(&Region, &State)]) -> Vec<String> {
        let below = path.last().and_then(|(_, it)| it.inner.as_ref()).map(|it| (it, &it.states[0]));
        let entry = |(region, state): (&Region, &State)| {
            let mut statements = vec![format!("at[{}] = {}", region.id, state.id)];
            statements.extend(state.entry.iter().map(|it| self.effect(it)));
            for transition in &state.transitions {
                if let Trigger::After(seconds) = transition.trigger {
                    statements.push(self.set_timer(transition.id, seconds));
                }
            }
            statements
                .extend((!state.activity.is_empty()).then(|| format!("busy[{}] = 1", state.id)));
            statements.extend(state.inner.is_none().then(|| complete_if_finished(state)));
            statements.join("; ")
        };
        path.iter().copied().chain(below).map(entry).collect()
    }
}
