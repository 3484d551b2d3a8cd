//! States, with an explicit entry and whole transitions, so that their order says nothing.

use super::Printer;
use crate::model::{Machine, Region, State, Transition, Trigger};

impl Printer<'_> {
    /// Its keyword `parallel`, if it has one, and its members.
    pub(super) fn machine(&mut self, machine: &Machine) -> (&'static str, Vec<String>) {
        if let [only] = machine.regions.as_slice() {
            return ("", self.outer_region(only));
        }
        let regions = machine.regions.iter().map(|region| {
            let members = self.outer_region(region);
            format!("state {} {}", self.style.name("r", region.id), self.body(members))
        });
        (" parallel", regions.collect())
    }

    /// It also has the transitions that cross levels.
    fn outer_region(&mut self, region: &Region) -> Vec<String> {
        let (mut members, style) = (self.region(region, "entry;"), self.style);
        let path = |id| {
            let states = region.path(id).expect("a transition stays in its region");
            Vec::from_iter(states.iter().map(|(_, it)| style.state(it.id))).join(".")
        };
        for (own, state) in region.all_states() {
            for transition in &state.transitions {
                if let Some(target) = transition.target.filter(|&it| !has(own, it)) {
                    members.push(self.transition(&path(state.id), transition, &path(target)));
                }
            }
        }
        members
    }

    fn region(&mut self, region: &Region, entry: &str) -> Vec<String> {
        let style = self.style;
        let mut members = vec![format!("{entry} then {};", style.state(region.states[0].id))];
        for state in &region.states {
            members.push(self.state(state));
            for transition in
                state.transitions.iter().filter(|it| it.target.is_none_or(|it| has(region, it)))
            {
                let target = transition.target.map_or("done".to_owned(), |it| style.state(it));
                members.push(self.transition(&style.state(state.id), transition, &target));
            }
        }
        members
    }

    fn state(&mut self, state: &State) -> String {
        let entry = state.entry.as_ref().map(|it| format!("entry {};", self.effect(it)));
        let mut members = match &state.inner {
            Some(inner) => self.region(inner, entry.as_deref().unwrap_or("entry;")),
            None => Vec::from_iter(entry),
        };
        if !state.activity.is_empty() {
            let statements = Vec::from_iter(state.activity.iter().map(|it| self.effect(it)));
            members.push(format!("do action {{ {}; }}", statements.join("; then ")));
        }
        members.extend(state.exit.as_ref().map(|it| format!("exit {};", self.effect(it))));
        let body =
            if members.is_empty() { ";".to_owned() } else { format!(" {}", self.body(members)) };
        format!("state {}{body}", self.style.state(state.id))
    }

    fn transition(&mut self, source: &str, transition: &Transition, target: &str) -> String {
        let port = if self.model.is_ported { " via inbox" } else { "" };
        let trigger = match &transition.trigger {
            Trigger::Completion => String::new(),
            Trigger::Signal(signal) => {
                format!(" accept got : {}{port}", self.style.name("M", *signal))
            }
            Trigger::Go => " accept Go".to_owned(),
            Trigger::After(seconds) => format!(" accept after {}", self.duration(*seconds)),
            Trigger::When(test) => format!(" accept when {}", self.test(test)),
        };
        let guard =
            String::from_iter(transition.guard.iter().map(|it| format!(" if {}", self.test(it))));
        let effect = String::from_iter(
            transition.effect.iter().map(|it| format!(" do {}", self.effect(it))),
        );
        format!("transition first {source}{trigger}{guard}{effect} then {target};")
    }
}

fn has(region: &Region, state: usize) -> bool {
    region.states.iter().any(|it| it.id == state)
}
