//! The names that a property of a subject can use, spelled so that they are read back.

use assay_report::temporal::Atoms;
use assay_runtime::ir::{StateId, Transition};
use rustc_hash::FxHashSet;

use crate::Task;

pub fn atoms(task: &Task) -> Option<Box<Atoms>> {
    let (chart, spelling) = (&task.program().chart, Spelling(task));
    let accepted = chart.acceptances.iter().map(|it| Spelling::name(&it.signal));
    let atoms = Atoms {
        states: (0..chart.states.len()).map(|it| spelling.state(StateId::new(it))).collect(),
        steps: distinct(chart.steps.iter().map(|it| Spelling::name(&it.name))),
        transitions: distinct(chart.transitions.iter().map(|it| spelling.transition(it))),
        triggers: distinct(chart.transitions.iter().filter_map(Spelling::signal).chain(accepted)),
    };
    (atoms != Atoms::default()).then(|| atoms.into())
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names.filter(|name| seen.insert(name.clone())).collect()
}

pub struct Spelling<'t, 'a>(pub &'t Task<'a>);

impl Spelling<'_, '_> {
    /// A dotted name, in quotes if any of it could be taken for something else.
    pub fn name(name: &str) -> String {
        let is_plain = |segment: &str| {
            let segment = segment.split_once("#(").map_or(segment, |(name, _)| name);
            let is_atom_word = matches!(segment, "node" | "trigger" | "fires");
            assay_model::quoted(segment) == segment && !is_atom_word
        };
        if name.split('.').all(is_plain) {
            name.to_owned()
        } else {
            assay_model::quoted(name).into()
        }
    }

    pub fn state(&self, state: StateId) -> String {
        Spelling::name(self.0.names.get(state))
    }

    /// Its own name if no other transition has that, and otherwise its ends.
    pub fn transition(&self, transition: &Transition) -> String {
        let transitions = &self.0.program().chart.transitions;
        let is_unique =
            |_: &&String| transitions.iter().filter(|it| it.name == transition.name).count() == 1;
        match transition.name.as_ref().filter(is_unique) {
            Some(name) => Spelling::name(name),
            None => {
                format!("{} -> {}", self.state(transition.source), self.state(transition.target))
            }
        }
    }

    /// `None` unless a signal triggers it.
    pub fn signal(transition: &Transition) -> Option<String> {
        let trigger = transition.trigger.as_deref()?;
        let is_signal = !["after ", "at ", "when "].iter().any(|word| trigger.starts_with(word));
        is_signal.then(|| Spelling::name(trigger.split(" via ").next().unwrap_or(trigger)))
    }
}
