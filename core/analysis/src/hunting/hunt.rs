//! `hunt`: samples the free inputs, shrinks what it catches, and bisects each constraint's edges.
//!
//! The `ladder` says where each input lies. The `search` reads points of a `field`, at random and
//! along `line`s, steered by the `gauges` of the property's comparisons. The `chart` reports them.

mod chart;
mod decimal;
mod field;
mod gauges;
mod ladder;
mod line;
mod search;

use assay_report::hunting::{Rung, Samples};
use assay_report::{
    Budget, Extent, Finding, FindingCode, Question, QuestionKind, Strength, Verdict, counted,
};
use assay_runtime::ir::Program;
use assay_runtime::{System, Value};

use super::bench::{Target, settle, targets};
use super::grounds::Grounds;
use super::{Dice, identify};
use crate::engine::Need;
use crate::evidence::listed;
use crate::{Description, Engine, Ruling, Task};
use field::Field;
use gauges::Gauges;
use ladder::Axis;

/// One sample may spend this fraction of the budget of states, and of that of steps.
const SAMPLE_SHARE: (u32, u32) = (5_000, 100);

/// It may always spend this many of each.
const SAMPLE_LEAST: (u32, u32) = (200, 10_000);

pub struct Hunt;

impl Engine for Hunt {
    fn describe(&self) -> Description {
        Description {
            name: "hunt",
            summary: "samples the free inputs for the simplest violation, and bisects its edges",
            questions: &[QuestionKind::Holds],
            authority: Strength::Observed,
            bounds: &["runs", "states", "depth", "steps", "queue", "timeout", "horizon"],
        }
    }

    fn may_use_solver(&self, _: &Question, program: &Program, _: Budget) -> bool {
        program.properties.iter().any(|it| ladder::wants_solver(program, Some(it)))
    }

    fn frees_inputs(&self) -> bool {
        true
    }

    fn need(&self, question: &Question) -> Need {
        if question.options.hunting.always_hunt { Need::Always } else { Need::UntilSettled }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        let has_number = program.freedom.inputs.iter().any(|it| it.range.choices().is_none());
        (kind == QuestionKind::Holds && has_number).then_some(8)
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        match program.freedom.inputs.is_empty() {
            true => Err("no input is free; name one with --free".to_owned()),
            false => Ok(()),
        }
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        let (program, gauges) = Gauges::of(task.program());
        let gauged = &System::new(program);
        let rule = |target| Hunter { task: *task, gauged, gauges: &gauges, target }.rule();
        targets(task).into_iter().map(rule).collect()
    }
}

/// Each property has a hunt of its own, so that none changes another's answer.
struct Hunter<'a> {
    task: Task<'a>,
    /// The task's system, with a function for each gauge.
    gauged: &'a System,
    gauges: &'a Gauges,
    target: Target<'a>,
}

impl<'a> Hunter<'a> {
    fn rule(&self) -> Ruling {
        let axes = ladder::axes(self.task, self.gauges, self.target);
        let mut field = self.field(axes.clone());
        let caught = search::simplest_catch(&mut field, &mut self.dice());
        let (domains, edges) = chart::chart(self.task, &mut field, caught.as_deref());
        let mut phrases = vec![format!("{}, seed {}", field.samples, self.seed())];
        let unbounded = domains.iter().filter(|it| it.rung == Rung::Fallback);
        match Vec::from_iter(unbounded.map(|it| it.feature.clone())).as_slice() {
            [] => {}
            _ if caught.is_some() => {}
            names => phrases.push(format!("a fallback range for {}", listed(names))),
        }
        if caught.is_none() && self.task.program().ending.is_some() {
            phrases.push(format!("at most {} in each", counted(self.allowance().states, "state")));
        }
        let mut coverage = field.coverage();
        let obstacle = field.obstacle.iter().filter(|_| caught.is_none());
        obstacle.for_each(|fault| coverage.stop_at(fault, None));
        let grounds = Grounds { task: self.task, coverage: &coverage, phrases };
        let mut ruling = match caught {
            Some(point) => self.on_catch(&grounds, &field.values(&point)),
            None => self.on_nothing(&grounds, field.samples, axes),
        };
        ruling.evidence.solving.edges = edges;
        ruling.evidence.hunting.domains = domains;
        ruling.evidence.hunting.samples = Some(field.samples);
        ruling
    }

    fn on_catch(&self, grounds: &Grounds, inputs: &[Value]) -> Ruling {
        let mut ruling = grounds.caught(self.settle(inputs));
        let task = Task { inputs, budget: self.allowance(), ..self.task };
        identify(task, self.target, &mut ruling);
        ruling
    }

    fn on_nothing(&self, grounds: &Grounds, samples: Samples, axes: Vec<Axis>) -> Ruling {
        let has_applied = samples.tried > samples.vacuous + samples.unknown;
        let (verdict, predicate) = match (has_applied, samples.unknown) {
            (true, _) => (Verdict::Holds(Extent::Observed), "was true wherever it was tested"),
            (false, 0) if samples.tried > 0 => {
                (Verdict::Vacuous(Extent::Observed), "said nothing: no sample met its assumptions")
            }
            (false, _) => (Verdict::NotCovered, "could not be judged at any sample"),
        };
        let mut ruling = grounds.unrefuted(self.target, verdict, predicate);
        if let Some((finding, names)) = self.missing_assumption(axes) {
            ruling.evidence.summary += ", with no quantity negative";
            ruling.evidence.reason = Some(format!("it fails where {names} is negative"));
            ruling.evidence.findings.push(finding);
        }
        ruling
    }

    /// Hunts again, where quantities that cannot be negative are so. Also gives their names.
    fn missing_assumption(&self, axes: Vec<Axis>) -> Option<(Finding, String)> {
        if axes.iter().all(|axis| axis.negative.is_none()) {
            return None;
        }
        let mut field = self.field(axes.iter().map(Axis::signed).collect());
        let point = search::simplest_catch(&mut field, &mut self.dice())?;
        let inputs = self.task.program().freedom.inputs.iter().zip(&axes).zip(&point);
        let negative = inputs.filter(|((_, axis), x)| axis.negative.is_some() && **x < 0.0);
        let negative = Vec::from_iter(negative.map(|((input, _), _)| input));
        let elements = Vec::from_iter(negative.iter().map(|it| it.name.clone()));
        let (first, names) = (negative.first()?, listed(&elements));
        let witness = self.settle(&field.values(&point)).evidence.witness?;
        let message = format!(
            "it fails at {name} = {}, and nothing says that {names} cannot be negative; assume \
             `{name} >= 0`",
            witness.inputs.get(&first.name)?,
            name = first.name,
        );
        let (code, location) = (FindingCode::MissingAssumption, self.task.locate(first.place));
        let (location, witness) = (Some(location), Some(witness));
        Some((Finding { code, message, elements, location, witness }, names))
    }

    fn settle(&self, inputs: &[Value]) -> Ruling {
        let properties = self.target.as_slice();
        settle(Task { inputs, properties, budget: self.allowance(), ..self.task }).remove(0)
    }

    fn field(&self, axes: Vec<Axis>) -> Field<'a> {
        let task = Task { system: self.gauged, budget: self.allowance(), ..self.task };
        Field::new(task, self.task.budget, self.target, self.gauges.of_target(self.target), axes)
    }

    /// What one sample may spend.
    fn allowance(&self) -> Budget {
        let budget = self.task.budget;
        Budget {
            states: (budget.states / SAMPLE_SHARE.0).max(SAMPLE_LEAST.0).min(budget.states),
            steps: (budget.steps / SAMPLE_SHARE.1).max(SAMPLE_LEAST.1).min(budget.steps),
            ..budget
        }
    }

    fn seed(&self) -> u64 {
        self.task.question.options.seed
    }

    fn dice(&self) -> Dice {
        Dice::new(self.seed())
    }
}
