//! The inputs of a sweep: ranges and lists, and the rows that they make.

use assay_lowering::{Setup, lower_domain};
use assay_model::Model;
use assay_report::{Budget, Cell, Nesting, Options, Problem, counted};
use assay_runtime::ir::{Base, Op, Refusal, RefusalKind, Type};
use assay_runtime::{Interpreter, Limits, System, Value, apply};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use crate::evidence::{cell, unit_of};

/// A sampled range with no step is cut into this many, so that each sample is a short decimal.
const SAMPLED_STEPS: u32 = 1_000_000;

pub struct Grid {
    pub axes: Vec<Axis>,
    pub rows: u32,
    /// Rows are drawn at random, by this.
    seed: Option<u64>,
}

pub struct Axis {
    pub name: String,
    pub ty: Type,
    pub unit: Option<String>,
    /// One program serves all of its values.
    pub is_varied: bool,
    count: u64,
    points: Points,
}

enum Points {
    /// Each as written, as computed and as shown.
    Listed(Vec<(String, Value, Cell)>),
    /// The first point and the step, each as written and as computed.
    Spaced([(String, Value); 2]),
}

impl Grid {
    pub fn new(
        model: &Model,
        setup: &Setup,
        options: &Options,
        budget: Budget,
    ) -> Result<Grid, Refusal> {
        let reader = Reader { model, setup, is_sampled: options.samples.is_some() };
        if options.ranges.is_empty() {
            return Err(reader.refuse("a sweep needs a range, as in --range 'x=1..9:2'".into()));
        }
        let axes = options.ranges.iter().map(|(name, text)| reader.axis(name, text));
        let axes = axes.collect::<Result<Vec<_>, _>>()?;
        let whole = axes.iter().fold(1_u64, |rows, axis| rows.saturating_mul(axis.count));
        let rows = options.samples.map_or(whole, u64::from);
        if rows == 0 {
            return Err(reader.refuse("a sweep needs at least one sample".into()));
        }
        if rows > budget.runs.into() {
            let (rows, most) = (counted(rows, "row"), counted(budget.runs, "run"));
            return Err(reader.refuse(format!(
                "the sweep has {rows} or more, and the budget is {most}: raise --runs, or draw \
                 some with --samples"
            )));
        }
        Ok(Grid { axes, rows: rows as u32, seed: options.samples.map(|_| options.seed) })
    }

    /// The point that each row takes on each axis, row after row.
    pub fn points(&self, rows: std::ops::Range<u32>) -> Vec<u64> {
        let width = self.axes.len();
        let mut points = vec![0; rows.len() * width];
        let mut dice = self.seed.map(Pcg64::seed_from_u64);
        dice.iter_mut().for_each(|it| it.advance(u128::from(rows.start) * width as u128));
        for (row, points) in rows.zip(points.chunks_mut(width)) {
            let mut rest = u64::from(row);
            for (axis, point) in self.axes.iter().zip(points).rev() {
                *point = dice.as_mut().map_or(rest, RngCore::next_u64) % axis.count;
                rest /= axis.count;
            }
        }
        points
    }

    /// The setup of the rows that share this one's points on every axis that is not varied.
    pub fn setup(&self, base: &Setup, points: &[u64], may_vary: bool) -> Setup {
        let mut setup = base.clone();
        for (axis, &point) in self.axes.iter().zip(points) {
            match axis.is_varied && may_vary {
                true => setup.varied.push((axis.name.clone(), axis.ty.clone())),
                false => setup.settings.push((axis.name.clone(), axis.written(point))),
            }
        }
        setup
    }
}

impl Axis {
    pub fn value(&self, point: u64) -> Value {
        match &self.points {
            Points::Listed(items) => items[point as usize].1.clone(),
            Points::Spaced([(_, first), (_, step)]) => {
                apply(Op::Multiply, &[step.clone(), Value::integer(point as i64)])
                    .and_then(|offset| apply(Op::Add, &[first.clone(), offset]))
                    .unwrap_or_default()
            }
        }
    }

    pub fn cell(&self, point: u64, value: &Value) -> Cell {
        match &self.points {
            Points::Listed(items) => items[point as usize].2.clone(),
            Points::Spaced(_) => {
                let number = value.as_number().map(|it| it.to_f64()).filter(|it| it.is_finite());
                number.map_or(Cell::Empty, Cell::Number)
            }
        }
    }

    fn written(&self, point: u64) -> String {
        match &self.points {
            Points::Listed(items) => items[point as usize].0.clone(),
            Points::Spaced([(first, _), (step, _)]) => format!("({first}) + {point} * ({step})"),
        }
    }
}

struct Reader<'a> {
    model: &'a Model,
    setup: &'a Setup,
    is_sampled: bool,
}

struct Evaluated {
    items: Vec<(String, Value, Cell)>,
    ty: Type,
    is_whole: bool,
}

impl Reader<'_> {
    fn refuse(&self, message: String) -> Refusal {
        let place = self.model.element(self.setup.subject).name_place;
        let problem = Box::new(Problem::error("bad-range", message, place));
        Refusal { kind: RefusalKind::Invalid, problem }
    }

    fn evaluate(&self, name: &str, texts: Vec<String>) -> Result<Evaluated, Refusal> {
        let domain = lower_domain(self.model, self.setup, name, &texts)?;
        let system = System::new(domain.program);
        let (program, mut interpreter) =
            (system.program(), Interpreter::new(&system, Limits::default()));
        let mut items = Vec::new();
        for (text, observable) in texts.into_iter().zip(&program.values) {
            let value = interpreter.evaluate(observable.read).map_err(|fault| {
                self.refuse(format!("`{text}`, in the range of `{name}`, fails: {}", fault.message))
            })?;
            let cell = cell(program, &observable.ty, &value);
            items.push((text, value, cell));
        }
        let ty = program.values.first().map(|it| it.ty.clone()).unwrap_or_default();
        Ok(Evaluated { items, ty, is_whole: domain.is_whole })
    }

    fn axis(&self, name: &str, text: &str) -> Result<Axis, Refusal> {
        let (ty, count, points) = match split_once(text, "..") {
            Some((first, rest)) => {
                let (last, step) = split_once(rest, ":").unzip();
                let pieces = [Some(first), last.or(Some(rest)), step].into_iter().flatten();
                self.spaced(name, &with_units(pieces.map(|it| it.trim().to_owned()).collect()))?
            }
            None => {
                let Evaluated { items, ty, .. } =
                    self.evaluate(name, with_units(Options::split_events(text)))?;
                (ty, items.len() as u64, Points::Listed(items))
            }
        };
        if count == 0 {
            return Err(self.refuse(format!("the range `{text}` of `{name}` has no value in it")));
        }
        let is_plain = matches!(
            ty.base,
            Base::Boolean | Base::Integer | Base::Real | Base::Quantity(_) | Base::Text
        );
        let (name, unit) = (name.to_owned(), unit_of(&ty));
        Ok(Axis { name, unit, is_varied: is_plain && !ty.many, ty, count, points })
    }

    /// `pieces` are the first value, the last, and perhaps a step.
    fn spaced(&self, name: &str, pieces: &[String]) -> Result<(Type, u64, Points), Refusal> {
        let (first, last) = (&pieces[0], &pieces[1]);
        let ends = self.evaluate(name, vec![first.clone(), last.clone()])?;
        let complaint = |what| self.refuse(format!("the range of `{name}` {what}"));
        let ratios = |items: &[(String, Value, Cell)]| {
            let ratios = items.iter().map(|(_, value, _)| Some(value.as_number()?.to_ratio()));
            ratios.collect::<Option<Vec<_>>>().ok_or_else(|| complaint("is not one of numbers"))
        };
        let bounds = ratios(&ends.items)?;
        let step = match pieces.get(2) {
            Some(step) => step.clone(),
            None if self.is_sampled && !ends.is_whole => {
                format!("(({last}) - ({first})) / {SAMPLED_STEPS}")
            }
            None if ends.ty.base != Base::Integer => {
                return Err(complaint("needs a step, as in `0..1:0.25`"));
            }
            None => if bounds[0] <= bounds[1] { "1" } else { "-1" }.to_owned(),
        };
        // A step is a difference, which converts otherwise than a value does if a unit has an offset.
        let start = self.evaluate(name, vec![first.clone(), format!("({first}) + ({step})")])?;
        let two = ratios(&start.items)?;
        let (span, stride) = (&bounds[1] - &bounds[0], &two[1] - &two[0]);
        let count = match (two[0] == two[1], bounds[0] == bounds[1]) {
            (_, true) => 1,
            (true, false) => return Err(complaint("has a step of zero")),
            (false, false) => {
                let steps = (span / &stride).floor();
                let is_backwards = (bounds[0] < bounds[1]) != (two[0] < two[1]);
                let steps = Value::exact(steps).as_i64().unwrap_or(i64::MAX);
                if is_backwards { 0 } else { steps as u64 + 1 }
            }
        };
        let first = (first.clone(), start.items[0].1.clone());
        Ok((start.ty, count, Points::Spaced([first, (step, Value::exact(stride))])))
    }
}

/// At the first separator that is in no brackets or quotes, and is no part of `::`.
fn split_once<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    let mut nesting = Nesting::default();
    text.char_indices().find_map(|(at, character)| {
        let is_outside = nesting.is_outside_after(character);
        let (before, after) = (&text[..at], text[at..].strip_prefix(separator)?);
        (is_outside && !before.ends_with(':') && !after.starts_with(':')).then_some((before, after))
    })
}

/// A bare number takes the next unit that is written after it, as in `1..5:2 [kg]`.
fn with_units(mut pieces: Vec<String>) -> Vec<String> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let mut unit = None;
    for piece in pieces.iter_mut().rev() {
        match piece.split_once('[') {
            Some((number, rest)) if is_number(number) => unit = Some(format!(" [{rest}")),
            _ if is_number(piece) => piece.extend(unit.as_deref()),
            _ => {}
        }
    }
    pieces
}
