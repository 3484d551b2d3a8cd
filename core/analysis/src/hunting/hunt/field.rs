//! The inputs of one hunt as a space of points, each of which can be read.

use std::rc::Rc;

use assay_report::Budget;
use assay_report::hunting::{Samples, Truth};
use assay_runtime::ir::Fault;
use assay_runtime::{Interpreter, Number, Value};
use rustc_hash::FxHashMap;

use super::gauges::Gauge;
use super::ladder::Axis;
use super::line::Line;
use crate::Task;
use crate::hunting::bench::{Bench, Judgement, Target};
use crate::walk::{Coverage, Cut};

/// A number on each axis.
pub type Point = Vec<f64>;

#[derive(Clone, Debug)]
pub struct Reading {
    pub truth: Truth,
    pub clauses: Vec<Truth>,
    /// One for each atom, or NaN. Of a behaviour, those of the state that is nearest to failing.
    pub gaps: Vec<f64>,
    /// How far the property is from failing.
    pub distance: f64,
}

pub struct Field<'a> {
    pub axes: Vec<Axis>,
    pub target: Target<'a>,
    gauge: &'a Gauge,
    bench: Bench<'a>,
    /// Of the whole hunt.
    budget: Budget,
    /// By the input that varies, and the bits of the others.
    lines: FxHashMap<(usize, Vec<u64>), Rc<Line>>,
    pub samples: Samples,
    /// The first of the gravest points that are against the model.
    pub caught: Option<(Truth, Point)>,
    /// What first kept a point from being judged.
    pub obstacle: Option<Fault>,
}

impl<'a> Field<'a> {
    /// The task has the system with the gauges, and the budget of one sample.
    pub fn new(
        task: Task<'a>,
        budget: Budget,
        target: Target<'a>,
        gauge: &'a Gauge,
        axes: Vec<Axis>,
    ) -> Self {
        let (lines, samples, caught, obstacle) = Default::default();
        let bench = Bench::new(task);
        Field { axes, target, gauge, bench, budget, lines, samples, caught, obstacle }
    }

    pub fn usual(&self) -> Point {
        self.axes.iter().map(|axis| axis.usual).collect()
    }

    pub fn values(&self, point: &[f64]) -> Vec<Value> {
        self.axes.iter().zip(point).map(|(axis, &x)| axis.value(x)).collect()
    }

    pub fn coverage(&self) -> Coverage {
        self.bench.coverage.clone()
    }

    pub fn most_samples(&self) -> u64 {
        self.budget.runs.into()
    }

    /// `None` once the budget is spent.
    pub fn read(&mut self, point: &[f64]) -> Option<Reading> {
        let (coverage, budget) = (&mut self.bench.coverage, self.budget);
        let spent = [
            (coverage.stats.runs >= budget.runs.into(), Cut::Runs),
            (coverage.stats.states >= budget.states.into(), Cut::States),
        ];
        if let Some((_, cut)) = spent.into_iter().find(|(is_spent, _)| *is_spent) {
            coverage.cut(cut, None);
            return None;
        }
        self.bench.start_trial().then_some(())?;
        let (Judgement { truth, clauses, obstacle }, distance, gaps) = self.judge(point);
        self.samples.tried += 1;
        self.samples.vacuous += u64::from(truth == Truth::Vacuous);
        self.samples.unknown += u64::from(truth == Truth::Unknown);
        self.obstacle = self.obstacle.take().or(obstacle);
        if truth.is_against() && self.caught.as_ref().is_none_or(|(known, _)| truth > *known) {
            self.caught = Some((truth, point.to_vec()));
        }
        Some(Reading { truth, clauses, gaps, distance })
    }

    fn judge(&mut self, point: &[f64]) -> (Judgement, f64, Vec<f64>) {
        let (values, gauge) = (self.values(point), self.gauge);
        let mut nearest: Option<(f64, Vec<f64>)> = None;
        let mut look = |interpreter: &mut Interpreter| {
            let gaps = gauge.atoms.iter().map(|atom| {
                let gap = interpreter.evaluate(atom.gauge).ok();
                gap.as_ref().and_then(Value::as_number).map_or(f64::NAN, Number::to_f64)
            });
            let gaps = Vec::from_iter(gaps);
            let distance = gauge.distance(&gauge.fails, true, &gaps);
            if nearest.as_ref().is_none_or(|(known, _)| distance < *known) {
                nearest = Some((distance, gaps));
            }
        };
        let judgement = match self.bench.admits(&values) {
            Ok(true) => self.bench.judge(&values, &[self.target], look).remove(0),
            // Where an assumption has no value, it is not true.
            Ok(false) | Err(_) => {
                look(self.bench.interpreter());
                Judgement::vacuous(self.target)
            }
        };
        let unread = || (f64::INFINITY, vec![f64::NAN; gauge.atoms.len()]);
        let (distance, gaps) = nearest.unwrap_or_else(unread);
        (judgement, distance, gaps)
    }

    /// The points that differ from this one in one input alone.
    pub fn line(&mut self, through: &[f64], input: usize) -> Rc<Line> {
        let others = through.iter().enumerate().filter(|(index, _)| *index != input);
        let key = (input, others.map(|(_, x)| x.to_bits()).collect());
        if let Some(known) = self.lines.get(&key) {
            return Rc::clone(known);
        }
        let line = Rc::new(Line::scan(self, through, input));
        self.lines.insert(key, Rc::clone(&line));
        line
    }
}

/// The point with one input moved.
pub fn moved(point: &[f64], input: usize, x: f64) -> Point {
    let mut point = point.to_vec();
    point[input] = x;
    point
}
