//! Tells a run in the model's words, while it is being replayed.

use assay_report::{Step, Value, Values, Witness};
use assay_runtime::ir::{Note, NoteKind, StateKind};
use assay_runtime::{Interpreter, Limits};

use super::move_names::{PHRASES_PER_STEP, is_told};
use super::{show, shown_inputs};
use crate::Task;
use crate::walk::Route;

const LISTED_EVENTS: usize = 1000;

/// Values are read after every listed step, so one that is slow to work out is left out.
const STEPS_PER_VALUE: u64 = 20_000;

pub struct Narration<'a> {
    task: Task<'a>,
    reader: Interpreter<'a>,
    /// The numbers of the steps that are left out.
    gap: std::ops::Range<usize>,
    values: Values,
    witness: Witness,
}

impl<'a> Narration<'a> {
    /// Half of the listed steps are from the run's beginning, and half from its end.
    pub fn new(task: Task<'a>, route: &Route, listed_steps: usize) -> Self {
        let limits = Limits { steps: STEPS_PER_VALUE, ..task.limits() };
        let gap = 1 + listed_steps / 2..route.turns().saturating_sub(listed_steps / 2);
        let witness = Witness {
            omitted: gap.len() as u32,
            schedule: route.to_string(),
            ..Witness::default()
        };
        let mut reader = Interpreter::new(task.system, limits);
        reader.lend_tools(task.tools);
        Narration { task, reader, gap, values: Values::new(), witness }
    }

    pub fn tell(
        &mut self,
        number: usize,
        taken: &assay_runtime::Step,
        name: impl FnOnce() -> String,
    ) {
        for (note, _) in &taken.notes {
            if let NoteKind::FromOutside(signal) = &self.task.program().notes[note.index()].kind
                && self.witness.events.len() < LISTED_EVENTS
            {
                self.witness.events.push(signal.clone());
            }
        }
        // The last step of the gap is read too, so that the next one shows only its own changes.
        if self.gap.contains(&number) && self.gap.contains(&(number + 1)) {
            return;
        }
        let mut step = Step { name: name(), ..describe(&self.task, number, taken) };
        if let Ok(state) = &taken.next {
            self.reader.load(state);
            step.states = self.task.names.all(&self.task.names.leaves(&self.reader));
            step.values = self.changes();
        }
        if number == 0 {
            self.witness.inputs = self.inputs();
            self.witness.start = step;
        } else if !self.gap.contains(&number) {
            self.witness.steps.push(step);
        }
    }

    pub fn finish(self) -> Witness {
        self.witness
    }

    fn changes(&mut self) -> Values {
        let program = self.task.program();
        let mut changes = Values::new();
        for observable in &program.values {
            let reading = self.reader.evaluate(observable.read);
            if reading.is_ok()
                && let Some(value) = show(program, observable, &reading)
                && self.values.get(&observable.name) != Some(&value)
            {
                self.values.insert(observable.name.clone(), value.clone());
                changes.insert(observable.name.clone(), value);
            }
        }
        changes
    }

    fn inputs(&self) -> Values {
        let input = |(name, text): &(String, String)| {
            let value = self
                .values
                .get(name)
                .cloned()
                .unwrap_or_else(|| Value { text: text.clone(), ..Value::default() });
            (name.clone(), value)
        };
        let free = shown_inputs(self.task.program(), self.task.inputs);
        self.task.question.options.set.iter().map(input).chain(free).collect()
    }
}

/// What a move did, and where. Its name, values and states are left to the caller.
pub fn describe(task: &Task, number: usize, taken: &assay_runtime::Step) -> Step {
    let program = task.program();
    let notes = || taken.notes.iter().map(|(note, _)| &program.notes[note.index()]);
    let fired = |note: &Note| match note.kind {
        NoteKind::Fired(transition) => Some(transition.0),
        _ => None,
    };
    let transitions: Vec<u32> = notes().filter_map(fired).collect();
    let is_told = |note| is_told(note, transitions.is_empty() && number > 0);
    let mut told = (taken.notes.iter()).filter(|(note, _)| is_told(&program.notes[note.index()]));
    let mut phrases: Vec<_> = (told.by_ref().take(PHRASES_PER_STEP))
        .map(|(note, value)| program.phrase(*note, value.as_ref()))
        .collect();
    phrases.extend(told.next().map(|_| format!("and {} more", told.count() + 1)));
    if number == 0 {
        phrases.insert(0, "start".to_owned());
    }
    let fault = taken.next.as_ref().err();
    phrases.extend(fault.map(|fault| format!("stops: {}", fault.message)));

    let firing = notes().find(|note| fired(note).is_some());
    let mut places = firing.into_iter().chain(notes()).filter_map(|it| it.place);
    let place = fault.map(|fault| fault.place).or_else(|| places.next());
    Step {
        number: number as u32,
        text: phrases.join("; "),
        location: place.map(|place| task.locate(place)),
        transitions,
        entered: notes().filter_map(|note| entered(task, note)).collect(),
        ..Step::default()
    }
}

fn entered(task: &Task, note: &Note) -> Option<String> {
    let NoteKind::Entered(state) = note.kind else {
        return None;
    };
    let states = &task.program().chart.states;
    let parent = &states[states[state.index()].parent?.index()];
    (parent.kind != StateKind::Parallel).then(|| task.names.get(state).to_owned())
}
