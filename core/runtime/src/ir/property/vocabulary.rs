//! What a property or a fairness assumption can name: states, steps, transitions and triggers.

use std::collections::BTreeSet;
use std::ops::Range;

use assay_model::closest;
use assay_report::Place;
use assay_report::temporal::AtomKind;

use crate::ir::{NoteId, NoteKind, ObjectId, Program, StateId, VariableId};

/// The most names that a message lists.
const NAMES_LISTED: usize = 8;

/// A named step or control node of an action.
#[derive(Clone, Debug)]
pub struct ActionStep {
    /// Relative to the subject, dotted.
    pub name: String,
    /// The action whose body holds it.
    pub owner: ObjectId,
    /// Control is at the step, or inside it, while any of these holds a token.
    pub places: Vec<VariableId>,
    /// Those that its moves pass.
    pub notes: Range<NoteId>,
    pub place: Place,
}

/// An action's `accept` of a signal.
#[derive(Clone, Debug)]
pub struct Acceptance {
    pub signal: String,
    /// What performs the action, relative to the subject.
    pub object: String,
    pub step: ObjectId,
    pub note: NoteId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    State(StateId),
    /// A position in `Chart::steps`.
    Step(usize),
    /// A move that passes any of these.
    Move(Vec<NoteId>),
}

/// Why a name means nothing.
#[derive(Clone, Debug)]
pub struct Miss {
    pub message: String,
    pub help: String,
    pub is_ambiguous: bool,
}

struct Entry {
    kind: AtomKind,
    object: String,
    /// Dotted, from its machine down. For a trigger, its text.
    path: String,
    instance: ObjectId,
    place: Option<Place>,
    meaning: Meaning,
}

pub struct Vocabulary<'p> {
    program: &'p Program,
    /// The states come first, by `StateId`.
    entries: Vec<Entry>,
    /// By `TransitionId`.
    firings: Vec<Vec<NoteId>>,
}

/// Which instances a name may lie in.
type Within<'w> = &'w dyn Fn(ObjectId) -> bool;

impl<'p> Vocabulary<'p> {
    pub fn of(program: &'p Program) -> Self {
        let chart = &program.chart;
        let mut firings = vec![Vec::new(); chart.transitions.len()];
        for (index, note) in program.notes.iter().enumerate() {
            if let NoteKind::Fired(transition) = note.kind {
                firings[transition.index()].push(NoteId::new(index));
            }
        }
        let mut entries: Vec<Entry> = Vec::new();
        let below = |entries: &[Entry], parent: Option<StateId>, name: &str| match parent {
            Some(parent) => format!("{}.{}", entries[parent.index()].path, plain(name)),
            None => plain(name),
        };
        for (index, state) in chart.states.iter().enumerate() {
            entries.push(Entry {
                kind: AtomKind::State,
                object: plain(&state.object),
                path: below(&entries, state.parent, &state.name),
                instance: state.instance,
                place: Some(state.place),
                meaning: Meaning::State(StateId::new(index)),
            });
        }
        for (transition, notes) in chart.transitions.iter().zip(&firings) {
            let source = &chart.states[transition.source.index()];
            let named = transition.name.as_ref().map(|it| below(&entries, source.parent, it));
            let trigger = transition.trigger.as_deref();
            let signal = trigger.and_then(|it| Some(it.split_once(" via ")?.0));
            let triggers =
                signal.into_iter().chain(trigger).map(|it| (AtomKind::Trigger, plain(it)));
            let paths = named.map(|it| (AtomKind::Fires, it)).into_iter().chain(triggers);
            entries.extend(paths.map(|(kind, path)| Entry {
                kind,
                object: plain(&source.object),
                path,
                instance: source.instance,
                place: Some(transition.place),
                meaning: Meaning::Move(notes.clone()),
            }));
        }
        entries.extend(chart.steps.iter().enumerate().map(|(index, step)| Entry {
            kind: AtomKind::Node,
            object: String::new(),
            path: plain(&step.name),
            instance: step.owner,
            place: Some(step.place),
            meaning: Meaning::Step(index),
        }));
        entries.extend(chart.acceptances.iter().map(|acceptance| Entry {
            kind: AtomKind::Trigger,
            object: plain(&acceptance.object),
            path: plain(&acceptance.signal),
            instance: acceptance.step,
            place: None,
            meaning: Meaning::Move(vec![acceptance.note]),
        }));
        Vocabulary { program, entries, firings }
    }

    fn entries(&self, kind: AtomKind) -> impl Iterator<Item = &Entry> {
        let is_of_kind = move |entry: &&Entry| {
            entry.kind == kind || (entry.kind, kind) == (AtomKind::State, AtomKind::Node)
        };
        self.entries.iter().filter(is_of_kind)
    }

    /// A name may be quoted, and may be any end of its path that no other has.
    pub fn find(&self, kind: AtomKind, name: &str, within: Within) -> Result<Meaning, Miss> {
        let text = plain(name);
        if let (AtomKind::Fires, Some((source, target))) = (kind, text.split_once("->")) {
            return self.between(source.trim(), target.trim(), within);
        }
        let near = self.entries(kind).filter(|entry| within(entry.instance));
        let found = Vec::from_iter(near.filter_map(|entry| Some((entry.distance(&text)?, entry))));
        if kind == AtomKind::Trigger && !found.is_empty() {
            let notes = found.iter().flat_map(|(_, entry)| match &entry.meaning {
                Meaning::Move(notes) => &notes[..],
                _ => &[],
            });
            return Ok(Meaning::Move(notes.copied().collect()));
        }
        match &nearest(found)[..] {
            [] => Err(self.unknown(kind, &text)),
            [entry] => Ok(entry.meaning.clone()),
            several => Err(ambiguous(&text, several.iter().map(|it| it.full_name()))),
        }
    }

    /// What is declared at one of these places, if only one thing is.
    pub fn declared(&self, kind: AtomKind, places: [Place; 2]) -> Option<Meaning> {
        let is_there = |entry: &&Entry| entry.place.is_some_and(|it| places.contains(&it));
        let mut found = self.entries(kind).filter(is_there);
        found.next().filter(|_| found.next().is_none()).map(|entry| entry.meaning.clone())
    }

    /// Every transition from one state to another.
    fn between(&self, source: &str, target: &str, within: Within) -> Result<Meaning, Miss> {
        let transitions = self.program.chart.transitions.iter().zip(&self.firings);
        let found = nearest(Vec::from_iter(transitions.filter_map(|(transition, notes)| {
            let [from, to] = [transition.source, transition.target].map(|it| it.index());
            let ends = [&self.entries[from], &self.entries[to]];
            let distance = ends[0].distance(source)? + ends[1].distance(target)?;
            within(ends[0].instance).then_some((distance, (ends.map(Entry::full_name), notes)))
        })));
        let names = BTreeSet::from_iter(found.iter().map(|(ends, _)| ends.join(" -> ")));
        if names.len() > 1 {
            return Err(ambiguous(&format!("{source} -> {target}"), names.into_iter()));
        }
        if found.is_empty() {
            for end in [source, target] {
                self.find(AtomKind::State, end, within)?;
            }
            let message = format!("no transition leads from `{source}` to `{target}`");
            let help = "name its source first, and its target second".to_owned();
            return Err(Miss { message, help, is_ambiguous: false });
        }
        Ok(Meaning::Move(found.into_iter().flat_map(|(_, notes)| notes).copied().collect()))
    }

    fn unknown(&self, kind: AtomKind, text: &str) -> Miss {
        let noun = match kind {
            AtomKind::State => "state",
            AtomKind::Node => "state or step",
            AtomKind::Trigger => "trigger",
            AtomKind::Fires => "transition",
        };
        let names = BTreeSet::from_iter(self.entries(kind).map(Entry::own_name));
        let own = if kind == AtomKind::Trigger { text } else { last_segment(text) };
        let mut namesakes = self.entries(kind).filter(|entry| entry.own_name() == own);
        let other = self.entries.iter().find(|entry| entry.distance(text).is_some());
        let help = if let Some(entry) = other.filter(|entry| entry.kind != kind) {
            format!("did you mean `{} {text}`?", entry.kind)
        } else if let Some(entry) = namesakes.next() {
            format!("did you mean `{}`?", entry.full_name())
        } else if let Some(similar) = closest(own, names.iter().copied()) {
            format!("did you mean `{}{similar}`?", &text[..text.len() - own.len()])
        } else if kind == AtomKind::Fires {
            "a transition with no name is `source -> target`".to_owned()
        } else if names.is_empty() {
            "it has none".to_owned()
        } else {
            format!("it has {}", listed(names.into_iter().map(str::to_owned)))
        };
        Miss { message: format!("the subject has no {noun} `{text}`"), help, is_ambiguous: false }
    }

    /// What fairness to it owes: each transition out of a state, each move of a step, or the move.
    pub fn duties(&self, meaning: Meaning) -> Vec<Vec<NoteId>> {
        let chart = &self.program.chart;
        match meaning {
            Meaning::State(state) => (chart.transitions.iter().zip(&self.firings))
                .filter(|(transition, _)| transition.source == state)
                .map(|(_, notes)| notes.clone())
                .collect(),
            Meaning::Step(step) => {
                let notes = &chart.steps[step].notes;
                (notes.start.0..notes.end.0).map(|note| vec![NoteId(note)]).collect()
            }
            Meaning::Move(notes) => vec![notes],
        }
    }
}

impl Entry {
    /// How loosely the text names it, if it does: its object, or an end of that, and an end of its path.
    fn distance(&self, text: &str) -> Option<u8> {
        let dots = text.match_indices('.').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let distance = |(object, tail): (&str, &str)| {
            let is_whole = tail == self.path;
            let fits = is_whole || self.kind != AtomKind::Trigger && ends_in(&self.path, tail);
            match object == self.object {
                true => fits.then_some(u8::from(!is_whole)),
                false => {
                    (fits && (object.is_empty() || ends_in(&self.object, object))).then_some(2)
                }
            }
        };
        [("", text)].into_iter().chain(dots).filter_map(distance).min()
    }

    fn own_name(&self) -> &str {
        if self.kind == AtomKind::Trigger { &self.path } else { last_segment(&self.path) }
    }

    fn full_name(&self) -> String {
        match self.object.as_str() {
            "" => self.path.clone(),
            object => format!("{object}.{}", self.path),
        }
    }
}

/// Without quotes, and with dots for `::`.
fn plain(name: &str) -> String {
    name.trim().replace("::", ".").replace("\\'", "").replace('\'', "")
}

fn last_segment(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

fn ends_in(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with('.'))
}

fn nearest<T>(found: Vec<(u8, T)>) -> Vec<T> {
    let least = found.iter().map(|(distance, _)| *distance).min();
    found.into_iter().filter(|(it, _)| Some(*it) == least).map(|(_, item)| item).collect()
}

fn ambiguous(text: &str, names: impl Iterator<Item = String>) -> Miss {
    Miss {
        message: format!("`{text}` could mean several things"),
        help: format!("write one of {}", listed(names)),
        is_ambiguous: true,
    }
}

fn listed(mut names: impl Iterator<Item = String>) -> String {
    let mut shown = Vec::from_iter(names.by_ref().take(NAMES_LISTED).map(|it| format!("`{it}`")));
    shown.extend(names.next().map(|_| format!("and {} more", names.count() + 1)));
    shown.join(", ")
}
