//! Replay from the start, on the unsliced program. Nothing else can make a run count as evidence.

use std::ops::ControlFlow;

use assay_report::{End, FalseClause, Values, Witness};
use assay_runtime::ir::{Clause, Fault, FaultKind, Property};
use assay_runtime::{Interpreter, Step};

use super::inputs::check_inputs;
use super::narration::Narration;
use super::{named_moves, shown};
use crate::Task;
use crate::questions::{Ending, Judged, judge};
use crate::walk::{Coverage, Method, Route, Turn};

/// A run that the interpreter has just made.
pub struct Replayed<'a> {
    task: Task<'a>,
    witness: Witness,
    /// With the run's last state loaded, unless `has_state` says that there is none.
    interpreter: Interpreter<'a>,
    has_state: bool,
    /// Of the last move.
    fault: Option<Fault>,
    coverage: Coverage,
}

/// What is wrong at the end of a run.
pub enum Defect {
    False { property: String, clauses: Vec<FalseClause> },
    Deadlock,
    Error(Fault),
}

/// A replayed run that ends in a defect.
pub struct Counterexample {
    parts: Parts,
}

pub struct Parts {
    pub defect: Defect,
    pub witness: Witness,
    pub values: Values,
    pub states: Vec<String>,
    pub coverage: Coverage,
}

impl Counterexample {
    pub(super) fn into_parts(self) -> Parts {
        self.parts
    }
}

pub fn replay<'a>(
    task: Task<'a>,
    route: &Route,
    listed_steps: usize,
) -> Result<Replayed<'a>, String> {
    check_inputs(&task)?;
    let mut replayed = Replayed {
        task,
        witness: Witness::default(),
        interpreter: task.untimed_interpreter(task.system),
        has_state: false,
        fault: None,
        coverage: Coverage::new(Method::Runs, task.program()),
    };
    let mut narration = Narration::new(task, route, listed_steps);
    let mut driver = route.driver();
    for number in 0..route.turns() {
        let interpreter = &mut replayed.interpreter;
        let step = replayed.fault.is_none().then(|| driver(number, interpreter)).flatten();
        let step = step.ok_or_else(|| format!("step {number} of the witness does not replay"))?;
        narration.tell(number, &step, || {
            let is_taken =
                |turn: &Turn, _: &str| (turn.rule, &turn.picks) == (step.rule, &step.picks);
            let found = named_moves(task.program(), interpreter, number == 0, is_taken);
            found.map(|(_, name)| name).unwrap_or_default()
        });
        replayed.take(step);
    }
    replayed.witness = narration.finish();
    Ok(replayed)
}

impl<'a> Replayed<'a> {
    fn take(&mut self, step: Step) {
        step.notes.iter().for_each(|(note, _)| self.coverage.pass(*note));
        match step.next {
            Ok(state) => {
                self.interpreter.load(&state);
                self.has_state = true;
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    pub fn witness(&self) -> &Witness {
        &self.witness
    }

    pub fn into_witness(self) -> Witness {
        self.witness
    }

    /// The values and states at the end of the run, read as if it ended in this way.
    pub fn ending(&mut self, end: End) -> Ending {
        let interpreter = self.has_state.then_some(&mut self.interpreter);
        match &self.fault {
            Some(fault) => Ending::in_error(&self.task, interpreter, fault),
            None => Ending::read(&self.task, interpreter, end),
        }
    }

    /// Judges the end of the run afresh: nothing that the search believed is taken on trust.
    pub fn counterexample(mut self, property: Option<&Property>) -> Result<Counterexample, String> {
        let defect = self.defect(property);
        let defect = defect.ok_or("the witness replays, and nothing is wrong at its end")?;
        let ending = self.ending(End::Waiting);
        self.coverage.is_rounded = self.interpreter.has_rounded();
        let parts = Parts {
            defect,
            values: ending.values(&self.task),
            states: self.task.names.all(&ending.states),
            witness: self.witness,
            coverage: self.coverage,
        };
        Ok(Counterexample { parts })
    }

    fn defect(&mut self, property: Option<&Property>) -> Option<Defect> {
        let error = |fault: Fault| (fault.kind == FaultKind::Error).then_some(Defect::Error(fault));
        if self.fault.is_some() || !self.has_state {
            return self.fault.clone().and_then(error);
        }
        let end = self.is_stuck().then(|| self.interpreter.end());
        if let Some(property) = property {
            match judge(&mut self.interpreter, property) {
                Judged::False => return Some(self.falsity(property)),
                Judged::Fault(fault) if fault.kind == FaultKind::Error => {
                    return Some(Defect::Error(fault));
                }
                _ => {}
            }
        }
        match end? {
            Ok(assay_runtime::End::Deadlock) => Some(Defect::Deadlock),
            Ok(assay_runtime::End::Waiting) => None,
            Ok(assay_runtime::End::Completed) => self.ending(End::Completed).fault.and_then(error),
            Err(fault) => error(fault),
        }
    }

    fn is_stuck(&mut self) -> bool {
        let mut is_stuck = true;
        self.interpreter.moves(|_| {
            is_stuck = false;
            ControlFlow::Break(())
        });
        is_stuck
    }

    fn falsity(&mut self, property: &Property) -> Defect {
        let (task, interpreter) = (self.task, &mut self.interpreter);
        let explain = |clause: &Clause| {
            if Judged::of(interpreter, clause) != Judged::False {
                return None;
            }
            let operands = clause.operands.iter();
            let readings: Vec<_> = operands.map(|it| interpreter.evaluate(it.read)).collect();
            Some(FalseClause {
                name: clause.name.clone(),
                text: clause.text.clone(),
                inherited_from: (property.inherited.iter().find(|it| it.place == clause.place))
                    .map(|it| it.from.clone()),
                values: shown(task.program(), &clause.operands, &readings),
                location: Some(task.locate(clause.place)),
            })
        };
        Defect::False {
            property: property.name.clone(),
            clauses: property.clauses.iter().flatten().filter_map(explain).collect(),
        }
    }
}
