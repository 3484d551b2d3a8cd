//! How a run ended: what tells one outcome from another.

use assay_report::{End, Values};
use assay_runtime::ir::{Fault, FaultKind, StateId};
use assay_runtime::{Interpreter, Value};

use crate::Task;
use crate::evidence::shown;
use crate::walk::{Rest, Turn, Walk};

/// What an ending costs to keep, and what each of its values adds.
const BYTES: (u64, u64) = (200, 64);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    pub end: End,
    /// What kept the run from its end, or from its result.
    pub fault: Option<Fault>,
    /// One for each of the program's values.
    pub readings: Vec<Result<Value, Fault>>,
    pub states: Vec<StateId>,
}

impl Ending {
    /// At the loaded state, if there is one.
    pub fn read(task: &Task, interpreter: Option<&mut Interpreter>, end: End) -> Self {
        let observables = &task.program().values;
        let (readings, states) = interpreter.map_or_else(Default::default, |interpreter| {
            let readings = observables.iter().map(|it| interpreter.evaluate(it.read));
            (readings.collect::<Vec<_>>(), task.names.leaves(interpreter))
        });
        let fault = (observables.iter().zip(&readings))
            .filter(|(observable, _)| observable.is_result && end == End::Completed)
            .filter_map(|(_, reading)| reading.clone().err())
            .min_by_key(|fault| fault.kind != FaultKind::Error);
        Ending { end: fault.as_ref().map_or(end, |_| End::Error), fault, readings, states }
    }

    pub fn in_error(task: &Task, interpreter: Option<&mut Interpreter>, fault: &Fault) -> Self {
        Ending { fault: Some(fault.clone()), ..Ending::read(task, interpreter, End::Error) }
    }

    /// `None` if no run ends at this visit.
    pub fn at<'a>(task: &Task, walk: &mut impl Walk<'a>, rest: Rest) -> Option<Self> {
        let end = end_at(walk, rest)?;
        let interpreter = Some(walk.interpreter());
        let ending = match end {
            Ok(end) => Ending::read(task, interpreter, end),
            Err(fault) => Ending::in_error(task, interpreter, &fault),
        };
        walk.cursor().coverage.is_rounded |=
            ending.readings.iter().flatten().any(Value::is_rounded);
        if let Some(fault) = &ending.fault {
            walk.stop_at(fault);
        }
        Some(ending)
    }

    /// Each known way in which a run ends at this visit, with the move that ends it in an error.
    #[inline]
    pub fn all_at<'a>(
        task: &Task,
        walk: &mut impl Walk<'a>,
        rest: Rest,
    ) -> Vec<(Self, Option<Turn>)> {
        let mut all = Vec::new();
        for (turn, fault) in std::mem::take(&mut walk.cursor().errors) {
            let loaded = (rest != Rest::BeforeStart).then(|| walk.interpreter());
            all.push((Ending::in_error(task, loaded, &fault), Some(turn)));
        }
        all.extend(Ending::at(task, walk, rest).filter(|it| !it.is_unknown()).map(|it| (it, None)));
        all
    }

    pub fn bytes(task: &Task) -> u64 {
        BYTES.0 + BYTES.1 * task.program().values.len() as u64
    }

    /// Whether a limit, an unvalued feature or an unsupported construct hides the real ending.
    pub fn is_unknown(&self) -> bool {
        (self.fault.as_ref()).is_some_and(|fault| fault.kind != FaultKind::Error)
    }

    pub fn is_bad(&self) -> bool {
        matches!(self.end, End::Deadlock | End::Error) && !self.is_unknown()
    }

    pub fn values(&self, task: &Task) -> Values {
        let program = task.program();
        let mut values = shown(program, &program.values, &self.readings);
        for (observable, reading) in program.values.iter().zip(&self.readings) {
            // The answer itself tells of a result's fault.
            if observable.is_result && reading.is_err() {
                values.remove(&observable.name);
            }
        }
        values
    }
}

#[inline]
pub fn end_at<'a>(walk: &mut impl Walk<'a>, rest: Rest) -> Option<Result<End, Fault>> {
    match rest {
        Rest::BeforeStart | Rest::Moving => None,
        Rest::Waiting => Some(Ok(End::Waiting)),
        Rest::Stuck => Some(walk.interpreter().end().map(|end| match end {
            assay_runtime::End::Completed => End::Completed,
            assay_runtime::End::Waiting => End::Waiting,
            assay_runtime::End::Deadlock => End::Deadlock,
        })),
    }
}
