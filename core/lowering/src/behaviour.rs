//! Lowers what happens: the actions and machines of a system, on one clock, as rules.

mod actions;
mod atomic;
mod clock;
mod environment;
mod events;
mod flow;
mod landmarks;
mod loops;
mod machine;
mod messages;
mod net;
mod payloads;
mod routing;
mod successions;

use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Block, Ending, Expr, FunctionId, Lowered, Mover, Note, NoteId, NoteKind, ObjectId,
    QueueId, Refusal, Stmt, Tag, Type, Urgency, VariableId, VariableRole,
};
use rustc_hash::FxHashMap;

use super::build::{self, FALSE};
use super::declared::Nature;
use super::structure::Structure;
use crate::Setup;

/// What runs.
#[derive(Default)]
pub struct Cast {
    /// Every part and root behaviour whose connectors count.
    pub members: Vec<ObjectId>,
    /// Actions and machines, and parts that put the actions which they perform in order.
    pub behaviours: Vec<ObjectId>,
}

/// For each step or state with constraints, when it is under way.
pub type Activity = FxHashMap<ObjectId, Expr>;

/// One pass over the behaviours of a subject.
pub struct System<'s, 'a> {
    structure: &'s mut Structure<'a>,
    setup: &'s Setup,
    clock: clock::Clock,
    wiring: routing::Wiring,
    queues: FxHashMap<ObjectId, QueueId>,
    /// The tags of what has been sent: where, to whom, what, and whether from outside.
    posted: FxHashMap<(ObjectId, Option<ObjectId>, Type, bool), Vec<Tag>>,
    activity: Activity,
    /// Whether no message or completion is due anywhere, so that the environment may act.
    quiet: FunctionId,
    /// Conditions under which one is.
    due: Vec<Expr>,
    /// Conditions under which something waits for a signal that could come from outside.
    expectant: Vec<Expr>,
    /// The first refusal. Lowering goes on after it, since facts found later may lift it.
    refusal: Option<Refusal>,
}

pub fn lower(structure: &mut Structure, setup: &Setup, cast: &Cast) -> Lowered<Activity> {
    let mut system = System {
        quiet: structure.function("quiet".into(), FALSE),
        structure,
        setup,
        clock: clock::Clock::default(),
        wiring: routing::Wiring::new(cast.members.clone()),
        queues: FxHashMap::default(),
        posted: FxHashMap::default(),
        activity: Activity::default(),
        due: Vec::new(),
        expectant: Vec::new(),
        refusal: None,
    };
    let (mut starts, mut ended, mut running) = (Vec::new(), Vec::new(), Vec::new());
    for &behaviour in &cast.behaviours {
        if system.structure.nature(behaviour) == Nature::State {
            let (start, has_ended) = system
                .attempt(|system| machine::lower(system, behaviour))
                .unwrap_or((Block::new(), FALSE));
            starts.push(vec![Stmt::Piece(start)]);
            ended.push(has_ended);
        } else if let Some(action) = system.attempt(|system| net::lower(system, behaviour, None)) {
            starts.push(action.start);
            ended.push(build::is(action.running, 0));
            running.push(build::is_marked(action.running));
        }
    }
    let events = system.attempt(System::listed_events);
    system.attempt(System::keep_time);
    system.finish(starts, events.unwrap_or_default(), ended, running)
}

/// Of a behaviour's rules, those that wait until all is quiet are the environment's.
fn mover(urgency: Urgency) -> Mover {
    if urgency == Urgency::Patient { Mover::Environment } else { Mover::System }
}

impl System<'_, '_> {
    fn finish(
        self,
        mut starts: Vec<Block>,
        events: Block,
        ended: Vec<Expr>,
        running: Vec<Expr>,
    ) -> Lowered<Activity> {
        let structure = self.structure;
        let start = match starts.len() {
            1 => starts.remove(0),
            _ => vec![Stmt::Interleave(starts)],
        };
        structure.program.start.extend(start.into_iter().chain(events));
        structure.program.functions[self.quiet.index()].body = build::not(build::any(self.due));
        // An open environment has already tried all that it could.
        let may_be_helped = if self.setup.is_open { FALSE } else { build::any(self.expectant) };
        let deadlocked = build::and(build::any(running), build::not(may_be_helped));
        structure.program.ending = Some(Ending {
            completed: structure.function("completed".into(), build::all(ended)),
            deadlocked: structure.function("deadlocked".into(), deadlocked),
        });
        self.refusal.map_or(Ok(self.activity), Err)
    }

    fn attempt<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Option<T> {
        let lowered = lower(self);
        self.keep(lowered)
    }

    fn keep<T>(&mut self, lowered: Lowered<T>) -> Option<T> {
        lowered.map_err(|refusal| self.refusal.get_or_insert(refusal)).ok()
    }

    /// A count or a flag that starts at zero.
    fn counter(&mut self, owner: ObjectId, what: &str, role: VariableRole) -> VariableId {
        let name = format!("{} ({what})", self.structure.shown(owner));
        self.structure.variable(name, Type::one(Base::Integer), role, Value::integer(0))
    }

    /// Puts a phrase in the trace, under the name of the step or object that it is about.
    fn note(&mut self, kind: NoteKind, about: ObjectId, phrase: &str, place: Place) -> Stmt {
        Stmt::Note(self.new_note(kind, about, phrase, Type::default(), Some(place)), None)
    }

    fn new_note(
        &mut self,
        kind: NoteKind,
        about: ObjectId,
        phrase: &str,
        value_type: Type,
        place: Option<Place>,
    ) -> NoteId {
        let path = self.structure.path(about).replace(Note::VALUE, "");
        let text = match (path.is_empty() || path == "this", phrase.is_empty()) {
            (true, true) => self.structure.shown(about),
            (true, false) => phrase.to_owned(),
            (false, true) => path,
            (false, false) => format!("{path}: {phrase}"),
        };
        let notes = &mut self.structure.program.notes;
        notes.push(Note { kind, text, value_type, place, party: None });
        NoteId::new(notes.len() - 1)
    }

    fn has_constraints(&self, instance: ObjectId) -> bool {
        let model = self.structure.model;
        let features = model.features(self.structure.declaration(instance));
        features.iter().any(|&feature| model.nature(feature) == Nature::Check)
    }
}
