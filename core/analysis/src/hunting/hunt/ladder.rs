//! Where each input is sampled: by its type, by mined bounds, by the solver, by its dimension, or
//! else in a fallback range.
//!
//! Types and assumptions make fences. Constraints only say where most samples should fall, so that
//! none of them fences the search for a violation.

use assay_model::Dimension;
use assay_report::hunting::{DomainEnd, Rung};
use assay_runtime::ir::{Base, Input, InputRange, Program};
use assay_runtime::{Number, Value};

use super::decimal;
use super::gauges::{Gauge, Gauges};
use crate::Task;
use crate::hunting::bench::Target;
use crate::hunting::symbols::Symbols;

/// How far the samples of an input go where nothing bounds it.
const FALLBACK: f64 = 1e6;

/// Larger numbers are left to the solver, so that no sum of floats overflows.
pub const HUGE: f64 = 1e100;

/// Most samples of a quantity are within this many times its usual size.
const SCALES: f64 = 10.0;

/// Mass, length, area, volume, density, duration, amount of substance and luminous intensity.
const NEVER_NEGATIVE: [[i16; 7]; 8] = [
    [0, 1, 0, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 0, 0],
    [2, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0],
    [-3, 1, 0, 0, 0, 0, 0],
    [0, 0, 1, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 1],
];

/// The values of one input, as numbers. A choice is its position.
#[derive(Clone, Debug)]
pub struct Axis {
    pub choices: Option<Vec<Value>>,
    pub is_whole: bool,
    /// Most samples lie between them.
    pub ends: [DomainEnd; 2],
    /// All samples do.
    pub reach: [f64; 2],
    /// The model's own value, or the nearest that is in reach.
    pub usual: f64,
    /// That value and the constants that the input is compared with, exactly.
    pub landmarks: Vec<(f64, Value)>,
    /// How low it would reach, were it not for its dimension.
    pub negative: Option<f64>,
    pub notes: Vec<String>,
}

impl Axis {
    pub fn value(&self, x: f64) -> Value {
        match (&self.choices, self.landmarks.iter().find(|(at, _)| *at == x)) {
            (Some(choices), _) => choices[x as usize].clone(),
            (None, Some((_, value))) => value.clone(),
            (None, None) => decimal::exact(x),
        }
    }

    /// The nearest number that is a value of it.
    pub fn fit(&self, x: f64) -> f64 {
        let x = if self.is_whole { libm::round(x) } else { x };
        x.clamp(self.reach[0], self.reach[1]) + 0.0
    }

    /// Without what its dimension says of its sign.
    pub fn signed(&self) -> Axis {
        let mut axis = self.clone();
        if let Some(low) = self.negative {
            axis.reach[0] = low;
            axis.ends[0].value = low.max(-self.ends[1].value);
        }
        axis
    }

    fn of_choices(choices: Vec<Value>, usual: &Value) -> Axis {
        let reach = [0.0, (choices.len() - 1) as f64];
        Axis {
            is_whole: true,
            ends: reach.map(|value| DomainEnd { value, rung: Rung::Type, is_fence: true }),
            reach,
            usual: choices.iter().position(|it| it == usual).unwrap_or(0) as f64,
            choices: Some(choices),
            landmarks: Vec::new(),
            negative: None,
            notes: Vec::new(),
        }
    }
}

/// Whether there is a number to bound, and an assumption to bound it by.
pub fn wants_solver(program: &Program, target: Target) -> bool {
    let mut clauses = target.iter().flat_map(|it| it.clauses.iter().flatten());
    let has_own = program.ending.is_none() && clauses.any(|it| it.assumption.is_some());
    (has_own || !program.freedom.assumptions.is_empty())
        && program.freedom.inputs.iter().any(|it| it.range.choices().is_none())
}

pub fn axes(task: Task, gauges: &Gauges, target: Target) -> Vec<Axis> {
    let program = task.program();
    let mut solver = wants_solver(program, target).then(|| Symbols::assuming(task, target));
    let axis = |(index, input): (usize, &Input)| {
        if let Some(choices) = input.range.choices() {
            return Axis::of_choices(choices, &input.usual());
        }
        let mut ladder = Ladder::new(input, index, gauges, gauges.of_target(target));
        match solver.as_mut().map(|it| it.as_mut().map_err(|it| it.clone())?.bounds(index)) {
            None => {}
            Some(Ok(bounds)) => ladder.fence(bounds, Rung::Solver),
            Some(Err(reason)) => ladder.notes.push(format!("the solver was skipped: {reason}")),
        }
        ladder.axis()
    };
    program.freedom.inputs.iter().enumerate().map(axis).collect()
}

struct Ladder<'a> {
    input: &'a Input,
    /// The tightest so far. An infinite one is none.
    fences: [(f64, Rung); 2],
    /// Where the direct comparisons of all the constraints are met.
    window: [f64; 2],
    /// The written value comes first.
    landmarks: Vec<(f64, Value)>,
    /// The model speaks of its being zero or less, so that is no oversight.
    is_signed: bool,
    notes: Vec<String>,
}

impl<'a> Ladder<'a> {
    fn new(input: &'a Input, index: usize, gauges: &Gauges, own: &Gauge) -> Self {
        let bounds = |gauge: &Gauge| {
            let bounds = gauge.atoms.iter().filter_map(|atom| atom.bound.as_ref());
            Vec::from_iter(
                bounds.filter(|it| it.input == index).map(|it| (it.at, it.value.clone())),
            )
        };
        let written = input.written.iter().filter_map(Value::as_number);
        let written = written.map(|it| (it.to_f64(), Value::Number(Number::exact(it.to_ratio()))));
        let mut landmarks = Vec::from_iter(written.filter(|(at, _)| at.abs() < HUGE));
        let is_signed = landmarks.iter().any(|(at, _)| *at < 0.0)
            || [true, false].into_iter().any(|wanted| {
                let ends = [&own.is_met, &own.applies].map(|it| own.hull(it, wanted, index));
                ends.as_flattened().iter().any(|at| at.is_finite() && *at <= 0.0)
            });
        landmarks.extend(gauges.all().chain([own]).flat_map(bounds));
        let hulls = gauges.all().map(|gauge| gauge.hull(&gauge.is_met, true, index));
        let none = [f64::NEG_INFINITY, f64::INFINITY];
        let mut ladder = Ladder {
            input,
            fences: none.map(|it| (it, Rung::Fallback)),
            window: hulls.fold(none, |a, b| [a[0].max(b[0]), a[1].min(b[1])]),
            landmarks,
            is_signed,
            notes: Vec::new(),
        };
        if let InputRange::Whole { least: Some(least) } = input.range {
            ladder.fence([least as f64, f64::INFINITY], Rung::Type);
        }
        ladder.fence(own.hull(&own.applies, true, index), Rung::Mined);
        ladder
    }

    fn is_whole(&self) -> bool {
        matches!(self.input.range, InputRange::Whole { .. })
    }

    /// Fences that leave no value are left out. The samples then show that the ground is vacuous.
    fn fence(&mut self, [low, high]: [f64; 2], rung: Rung) {
        let [low, high] =
            if self.is_whole() { [libm::ceil(low), libm::floor(high)] } else { [low, high] };
        let [lower, upper] = &mut self.fences;
        if low.max(lower.0) > high.min(upper.0) {
            return;
        }
        if low > lower.0 && low.abs() < HUGE {
            *lower = (low + 0.0, rung);
        }
        if high < upper.0 && high.abs() < HUGE {
            *upper = (high + 0.0, rung);
        }
    }

    fn dimension(&self) -> Option<Dimension> {
        match &self.input.ty.base {
            Base::Quantity(unit) if !unit.dimension.is_one() => Some(unit.dimension),
            _ => None,
        }
    }

    fn axis(mut self) -> Axis {
        let fences = self.fences.map(|(at, _)| at);
        let known = self.landmarks.iter().map(|(at, _)| *at).chain(fences);
        let size = known.filter(|at| at.is_finite()).map(f64::abs).fold(0.0, f64::max);
        let far = libm::ceil(decimal::significant(FALLBACK.max(SCALES * size), 2));
        let near = decimal::significant(SCALES * if size > 0.0 { size } else { 1.0 }, 2);

        let is_unsigned = self.dimension().is_some_and(|it| NEVER_NEGATIVE.contains(&it.0));
        let is_kept_apart = is_unsigned && !self.is_signed && fences[0] < 0.0 && fences[1] > 0.0;
        let negative = is_kept_apart.then(|| fences[0].max(-far));
        if is_kept_apart {
            self.fences[0] = (0.0, Rung::Dimension);
        }
        let reach = [self.fences[0].0.max(-far), self.fences[1].0.min(far)];
        let has_window = self.window[0].max(reach[0]) < self.window[1].min(reach[1]);
        let end = |side: usize, sign: f64| {
            let (value, rung, is_fence) = match self.fences[side] {
                (fence, rung) if fence.is_finite() => (fence, rung, true),
                _ if has_window && self.window[side].is_finite() => {
                    (self.window[side], Rung::Mined, false)
                }
                _ if self.dimension().is_some() => (sign * near, Rung::Dimension, false),
                _ => (reach[side], Rung::Fallback, false),
            };
            DomainEnd { value, rung, is_fence }
        };
        let (ends, is_whole) = ([end(0, -1.0), end(1, 1.0)], self.is_whole());
        let usual = self.input.written.as_ref().and(self.landmarks.first()).map_or(0.0, |it| it.0);
        self.landmarks.retain(|(_, value)| self.input.range.contains(value));
        let Ladder { landmarks, notes, .. } = self;
        let axis = Axis { choices: None, is_whole, ends, reach, usual, landmarks, negative, notes };
        Axis { usual: axis.fit(usual), ..axis }
    }
}
