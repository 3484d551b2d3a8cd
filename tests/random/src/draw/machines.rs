//! Machines that share variables, exchange messages, wait, and listen to the outside.

use super::{Draw, SIGNALS};
use crate::Kind;
use crate::model::{Effect, Machine, Number, Region, State, Test, Transition, Trigger};

impl Draw {
    pub(super) fn machine(&mut self, index: usize) -> Machine {
        let odds = if self.kind == Kind::Machine { 2 } else { 10 };
        let count = 1 + usize::from(self.sometimes(odds, "parallel regions"));
        let regions = (0..count).map(|offset| {
            self.own = (index + offset) % self.variables;
            let mut region = self.region(true);
            self.cross_levels(&mut region);
            region
        });
        Machine { regions: regions.collect() }
    }

    fn id(&mut self) -> usize {
        self.ids += 1;
        self.ids
    }

    fn region(&mut self, may_nest: bool) -> Region {
        let count = 2 + self.dice.below(if may_nest { 3 } else { 1 });
        let (id, siblings) = (self.id(), Vec::from_iter((0..count).map(|_| self.id())));
        let states = (0..count).map(|position| self.state(&siblings, position, may_nest));
        Region { id, states: states.collect() }
    }

    fn state(&mut self, siblings: &[usize], position: usize, may_nest: bool) -> State {
        let odds = if self.kind == Kind::Machine { 5 } else { 12 };
        let inner = (may_nest && self.sometimes(odds, "nested states")).then(|| self.region(false));
        let entry = self.sometimes(5, "entry action").then(|| self.effect(5));
        let exit = self.sometimes(7, "exit action").then(|| self.effect(5));
        let busy = if self.sometimes(10, "do behaviour") { 1 + self.dice.below(2) } else { 0 };
        let activity = (0..busy).map(|_| self.effect(5)).collect();
        let count = self.dice.one_of(if position == 0 { &[1, 1, 2] } else { &[1, 1, 1, 2, 2, 0] });
        let transitions = (0..count).map(|_| self.transition(siblings, position)).collect();
        State { id: siblings[position], entry, exit, activity, inner, transitions }
    }

    fn transition(&mut self, siblings: &[usize], position: usize) -> Transition {
        let odds_of_a_signal = if position == 0 { 5 } else { 3 };
        let (construct, trigger) = match self.dice.below(8) {
            _ if self.dice.one_in(odds_of_a_signal) => {
                ("signal trigger", Trigger::Signal(self.dice.below(SIGNALS)))
            }
            0 | 1 => ("signal from outside", Trigger::Go),
            2 | 3 => ("timer", Trigger::After(1 + self.dice.below(3))),
            4 => ("change trigger", Trigger::When(self.small_test())),
            _ => ("completion", Trigger::Completion),
        };
        let has_payload = matches!(trigger, Trigger::Signal(_));
        let guard =
            self.sometimes(4, "guard").then(|| match has_payload && self.sometimes(2, "payload") {
                true => Test::Compare(
                    Number::Payload,
                    self.dice.one_of(&["<", ">="]),
                    Number::Constant(1),
                ),
                false => self.small_test(),
            });
        let effect = match self.dice.below(6) {
            0 => None,
            1 if has_payload => {
                Some(Effect::Assign(self.variable(), self.noted("payload", Number::Payload)))
            }
            _ => Some(self.effect(3)),
        };
        // A cycle of sends that waits for nothing would only fill a queue.
        let is_open_ended = matches!(
            (&trigger, &effect),
            (Trigger::Completion | Trigger::When(_), Some(Effect::Send { .. }))
        );
        let target = match !is_open_ended && self.dice.one_in(4) {
            true => Some(self.dice.one_of(siblings)),
            false => siblings.get(position + 1).copied(),
        };
        let id = self.id();
        self.noted(construct, Transition { id, trigger, guard, effect, target })
    }

    /// Turns some transitions into or out of a nested state, from or to outside its owner.
    fn cross_levels(&mut self, region: &mut Region) {
        let family = |state: &State| {
            let inner = state.inner.iter().flat_map(|it| &it.states);
            Vec::from_iter([state.id].into_iter().chain(inner.map(|it| it.id)))
        };
        let families = Vec::from_iter(region.states.iter().map(family));
        for (position, state) in region.states.iter_mut().enumerate() {
            let other =
                &families[(position + 1 + self.dice.below(families.len() - 1)) % families.len()];
            let inner = state.inner.iter_mut().flat_map(|it| &mut it.states);
            let outward = inner.flat_map(|it| &mut it.transitions).map(|it| (it, &other[..]));
            let inward = state.transitions.iter_mut().map(|it| (it, &other[1..]));
            for (transition, targets) in outward.chain(inward) {
                if !targets.is_empty() && self.sometimes(4, "transition across levels") {
                    transition.target = Some(self.dice.one_of(targets));
                }
            }
        }
    }
}
