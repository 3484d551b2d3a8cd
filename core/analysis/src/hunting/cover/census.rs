//! Has the interpreter settle each mix, and makes a table of them.

use assay_report::hunting::Truth;
use assay_report::{Budget, Cell, Column, ColumnRole, Extent, Row, RowStatus, Verdict};
use assay_runtime::ir::{Base, Expr, Fault, FaultKind, Observable};
use assay_runtime::{Interpreter, Value};

use super::catalogue::Catalogue;
use crate::engines::Check;
use crate::evidence::{cell, unit_of};
use crate::hunting::array::Level;
use crate::hunting::bench::{Bench, Judgement, Target, targets};
use crate::walk::{Coverage, Cut};
use crate::{Engine, Task};

/// The subject's own numbers that the table shows.
const MOST_OUTPUTS: usize = 12;

/// The behaviour of one mix may always store this many states.
const LEAST_STATES: u32 = 1_000;

/// A mix that runs into one of the interpreter's limits is slow, so the census ends after a few.
const MOST_UNKNOWN: usize = 64;

pub struct Mix {
    pub levels: Vec<Level>,
    /// By target.
    pub truths: Vec<Truth>,
    outputs: Vec<Cell>,
}

pub struct Settler<'a> {
    /// With the budget of one mix.
    pub task: Task<'a>,
    pub catalogue: Catalogue,
    pub targets: Vec<Target<'a>>,
    /// By target: the least extent of any mix, and what first left one open.
    pub extents: Vec<Extent>,
    pub obstacles: Vec<Option<Fault>>,
    pub reasons: Vec<Option<String>>,
    outputs: Vec<&'a Observable>,
    bench: Bench<'a>,
}

impl<'a> Settler<'a> {
    pub fn new(task: Task<'a>, catalogue: Catalogue) -> Self {
        let (program, targets) = (task.program(), targets(&task));
        let is_output = |it: &&Observable| {
            let is_number = matches!(it.ty.base, Base::Integer | Base::Real | Base::Quantity(_));
            let varies = !matches!(program.functions[it.read.index()].body, Expr::Const(_));
            is_number && varies && !it.name.contains('.') && program.ending.is_none()
        };
        Settler {
            task,
            catalogue,
            extents: vec![Extent::Proved; targets.len()],
            obstacles: vec![None; targets.len()],
            reasons: vec![None; targets.len()],
            targets,
            outputs: program.values.iter().filter(is_output).take(MOST_OUTPUTS).collect(),
            bench: Bench::new(task),
        }
    }

    pub fn coverage(&self) -> Coverage {
        self.bench.coverage.clone()
    }

    /// Those that the question's assumptions allow.
    pub fn admitted(&mut self, mixes: Vec<Vec<Level>>) -> Result<Vec<Vec<Level>>, String> {
        let mut admitted = Vec::new();
        for mix in mixes {
            match self.bench.admits(&self.catalogue.values(&mix)) {
                Ok(is_admitted) => admitted.extend(is_admitted.then_some(mix)),
                Err(fault) => return Err(format!("an assumption has no value: {}", fault.message)),
            }
        }
        Ok(admitted)
    }

    /// The solver's rows, if the interpreter agrees that they are valid.
    pub fn confirmed(&mut self, rows: Vec<Vec<Level>>) -> Result<Vec<Vec<Level>>, String> {
        let count = rows.len();
        let admitted = Some(self.admitted(rows)?).filter(|it| it.len() == count);
        admitted.ok_or_else(|| "the solver and the interpreter disagree on a mix".to_owned())
    }

    /// Ends early if time runs out.
    pub fn settle(&mut self, mixes: Vec<Vec<Level>>) -> Vec<Mix> {
        let budget = self.task.budget;
        let share = (budget.states / mixes.len().max(1) as u32).max(LEAST_STATES);
        self.task.budget = Budget { states: share.min(budget.states), ..budget };
        let (mut settled, mut unknown) = (Vec::new(), 0);
        for levels in mixes {
            if unknown == MOST_UNKNOWN || !self.bench.start_trial() {
                break;
            }
            let (inputs, mut outputs) = (self.catalogue.values(&levels), Vec::new());
            let truths = match self.task.program().ending {
                None => self.evaluate(&inputs, &mut outputs),
                Some(_) => self.search(&inputs),
            };
            unknown += usize::from(truths.contains(&Truth::Unknown) && self.is_costly());
            settled.push(Mix { levels, truths, outputs });
        }
        settled
    }

    fn is_costly(&self) -> bool {
        let mut kinds = self.obstacles.iter().flatten().map(|fault| &fault.kind);
        kinds.any(|kind| matches!(kind, FaultKind::Limit(_)))
    }

    fn evaluate(&mut self, inputs: &[Value], cells: &mut Vec<Cell>) -> Vec<Truth> {
        let program = self.task.program();
        let read = |interpreter: &mut Interpreter| {
            cells.extend(self.outputs.iter().map(|it| {
                interpreter
                    .evaluate(it.read)
                    .map_or(Cell::Empty, |value| cell(program, &it.ty, &value))
            }))
        };
        let judgements = self.bench.judge(inputs, &self.targets, read);
        let keep = |(Judgement { truth, obstacle, .. }, first): (_, &mut Option<Fault>)| {
            *first = first.take().or(obstacle);
            truth
        };
        judgements.into_iter().zip(&mut self.obstacles).map(keep).collect()
    }

    /// `check` knows all that a claim about a behaviour needs.
    fn search(&mut self, inputs: &[Value]) -> Vec<Truth> {
        let budget = Budget { trace: 0, ..self.task.budget };
        let mut truths = Vec::new();
        for (index, ruling) in Check.run(&Task { inputs, budget, ..self.task }).iter().enumerate() {
            let (verdict, found) = (ruling.verdict(), &ruling.evidence);
            if ruling.is_late() {
                self.bench.coverage.cut(Cut::Time, None);
            }
            self.bench.coverage.stats.states += found.stats.states;
            if !verdict.is_against() {
                let extent = verdict.extent().unwrap_or(Extent::Observed);
                self.extents[index] = self.extents[index].min(extent);
                self.reasons[index] = self.reasons[index].take().or_else(|| found.reason.clone());
            }
            truths.push(match verdict {
                Verdict::Violated => Truth::False,
                Verdict::Failed => Truth::Error,
                Verdict::Holds(_) => Truth::True,
                Verdict::Vacuous(_) => Truth::Vacuous,
                _ => Truth::Unknown,
            });
        }
        truths
    }

    pub fn is_feasible(&self, mix: &Mix) -> bool {
        self.gravest(mix) <= Truth::True
    }

    /// Of the properties that the model asserts.
    fn gravest(&self, mix: &Mix) -> Truth {
        let judged = self.targets.iter().zip(&mix.truths);
        let asserted = judged.filter(|(target, _)| target.is_none_or(|it| it.is_asserted));
        asserted.map(|(_, truth)| *truth).max().unwrap_or(Truth::True)
    }

    pub fn columns(&self) -> Vec<Column> {
        let column = |role, name: &String, unit| Column { name: name.clone(), role, unit };
        let inputs = self.task.program().freedom.inputs.iter();
        (inputs.map(|it| column(ColumnRole::Input, &it.name, None)))
            .chain(
                self.outputs.iter().map(|it| column(ColumnRole::Output, &it.name, unit_of(&it.ty))),
            )
            .chain(
                self.task.properties.iter().map(|it| column(ColumnRole::Property, &it.name, None)),
            )
            .collect()
    }

    pub fn row(&self, mix: &Mix) -> Row {
        let program = self.task.program();
        let choice = |(factor, &level): (usize, _)| {
            let ty = &program.freedom.inputs[factor].ty;
            self.catalogue.value(factor, level).map_or(Cell::Empty, |it| cell(program, ty, it))
        };
        let mut cells = Vec::from_iter(mix.levels.iter().enumerate().map(choice));
        cells.extend(mix.outputs.iter().cloned());
        cells.resize(mix.levels.len() + self.outputs.len(), Cell::Empty);
        cells.extend(mix.truths.iter().take(self.task.properties.len()).map(|truth| match truth {
            Truth::True | Truth::False => Cell::Boolean(*truth == Truth::True),
            Truth::Vacuous => Cell::Empty,
            Truth::Unknown | Truth::Error => Cell::Text(truth.word().into()),
        }));
        let status = match self.gravest(mix) {
            Truth::Vacuous | Truth::True => RowStatus::Ok,
            Truth::Unknown => RowStatus::NotCovered,
            Truth::Error => RowStatus::Failed,
            Truth::False => RowStatus::Violated,
        };
        Row { cells, status, reason: None }
    }
}
