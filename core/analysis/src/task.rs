//! One question about one lowered subject, as an engine receives it.

use assay_lowering::Setup;
use assay_model::{Kind, Model};
use assay_report::solving::Fact;
use assay_report::{Budget, Location, Place, PlanStep, Question, Sensitivity, Stats};
use assay_runtime::ir::{Ground, Program, Property};
use assay_runtime::{Interpreter, Limits, Slice, System, Toolbox, Value};
use assay_smt::{Session, Solver};

use crate::Crew;
use crate::evidence::{StateNames, listed};
use crate::grid::Grid;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub question: &'a Question,
    pub budget: Budget,
    /// Unsliced. Every witness is replayed on it.
    pub system: &'a System,
    /// Those to judge.
    pub properties: &'a [&'a Property],
    /// The values of the free inputs in each run, once an engine or a witness has chosen them.
    pub inputs: &'a [Value],
    /// Running the subject means judging it.
    pub(crate) is_claim: bool,
    pub(crate) model: &'a Model,
    pub(crate) setup: &'a Setup,
    pub(crate) grid: Option<&'a Grid>,
    pub(crate) names: &'a StateNames,
    pub(crate) locate: &'a dyn Fn(Place) -> Location,
    pub(crate) progress: &'a dyn Fn(Stats),
    pub(crate) elapsed_ms: &'a dyn Fn() -> u64,
    pub(crate) is_late: &'a dyn Fn() -> bool,
    pub(crate) crew: &'a dyn Crew,
    pub(crate) tools: &'a dyn Toolbox,
    pub(crate) open_solver: &'a dyn Fn() -> Result<Box<dyn Solver>, String>,
}

impl<'a> Task<'a> {
    pub fn program(&self) -> &'a Program {
        self.system.program()
    }

    /// The slice's, or else the whole one.
    pub(crate) fn system_of(&self, slice: Option<&'a Slice>) -> &'a System {
        slice.map_or(self.system, |slice| &slice.system)
    }

    /// A fresh context of the host's solver, or why there is none.
    pub fn solver(&self) -> Result<Box<dyn Solver>, String> {
        match self.budget.solver_timeout_ms {
            0 => Err(PlanStep::NO_SOLVER.to_owned()),
            _ => (self.open_solver)(),
        }
    }

    /// A conversation with a fresh context, within the budget's times.
    pub fn session(&self) -> Result<Session<'a>, String> {
        let task = *self;
        Ok(Session::new(self.solver()?, move || task.solver_limit_ms()))
    }

    /// How long the next query may take.
    pub fn solver_limit_ms(&self) -> u32 {
        let elapsed = u32::try_from((self.elapsed_ms)()).unwrap_or(u32::MAX);
        let left = self.budget.timeout_ms.map_or(u32::MAX, |limit| limit.saturating_sub(elapsed));
        self.budget.solver_timeout_ms.min(left)
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits { steps: self.budget.steps.into(), ..Limits::default() }
    }

    /// An interpreter of the task's system, or of a slice of it, that stops when time is up.
    pub(crate) fn interpreter(&self, system: &'a System) -> Interpreter<'a> {
        let mut interpreter = self.untimed_interpreter(system);
        interpreter.stop_when(self.is_late);
        interpreter
    }

    pub(crate) fn untimed_interpreter(&self, system: &'a System) -> Interpreter<'a> {
        let mut interpreter = Interpreter::new(system, self.limits());
        interpreter.give(self.inputs.iter().cloned());
        interpreter.lend_tools(self.tools);
        interpreter
    }

    /// The subject, as a sentence names it.
    pub(crate) fn subject(&self) -> String {
        format!("`{}`", self.question.options.expression.as_ref().unwrap_or(&self.question.subject))
    }

    pub(crate) fn locate(&self, place: Place) -> Location {
        (self.locate)(place)
    }

    pub(crate) fn fact(&self, Ground { name, text, place }: &Ground) -> Fact {
        Fact { name: name.clone(), text: text.clone(), location: Some(self.locate(*place)) }
    }

    pub(crate) fn about(&self, property: &str) -> String {
        about(&self.question.subject, Some(property))
    }

    pub(crate) fn listed_steps(&self) -> usize {
        self.budget.trace as usize
    }

    /// The indices of the values that the question names, or else of all.
    pub(crate) fn features(&self) -> Result<Vec<usize>, String> {
        let (values, named) = (&self.program().values, &self.question.options.features);
        let find = |name: &String| {
            values.iter().position(|it| it.name == *name).ok_or_else(|| {
                let names = Vec::from_iter(values.iter().map(|it| it.name.clone()));
                let known = if names.is_empty() { "none".to_owned() } else { listed(&names) };
                format!("{} has no value `{name}`: it has {known}", self.subject())
            })
        };
        match named.as_slice() {
            [] => Ok((0..values.len()).collect()),
            named => named.iter().filter(|it| *it != Sensitivity::STATES).map(find).collect(),
        }
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        u64::from(self.budget.memory) << 20
    }
}

/// What a question is about, as a sentence names it.
pub(crate) fn about(subject: &str, property: Option<&str>) -> String {
    match property {
        Some(property) if property.starts_with(subject) => format!("`{property}`"),
        Some(property) if subject.rsplit("::").next() != Some(property) => {
            format!("`{property}` of `{subject}`")
        }
        _ => format!("`{subject}`"),
    }
}

pub(crate) fn is_condition(kind: Kind) -> bool {
    matches!(kind, Kind::Constraint | Kind::Requirement | Kind::Concern)
}
