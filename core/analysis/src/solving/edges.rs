//! The values of one input at which a constraint flips.
//!
//! The interpreter bisects between two values that it judges differently. The solver finds such
//! values, confirms that a fraction is the very edge, and shows that no other lies between.

use assay_report::solving::{Edge, Side};
use assay_runtime::ir::{Clause, FaultKind, InputRange, Property};
use assay_runtime::{Interpreter, Value};
use assay_smt::Term;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::contract::Obligation;
use super::encoding::Encoding;
use super::fractions::{as_fraction, midpoint, power_of_two, rounded, simplest};
use super::obstacle::Decided;
use crate::Task;
use crate::evidence::shown_inputs;
use crate::questions::Judged;

const MOST_INPUTS: usize = 16;
/// Of one constraint along one input. One on a remainder flips for ever.
const MOST_BOUNDARIES: usize = 16;
/// After so many binary digits in turn, the simplest fraction is tried as the edge.
const PRECISIONS: [usize; 3] = [48, 128, 320];

/// The other inputs are held as they are written, or failing that as in the counterexample.
pub fn edges(task: Task, property: &Property, counterexample: &[Value]) -> Vec<Edge> {
    // The solver cannot place an edge that a tool decides, and bisection would call it hundreds of times.
    if !task.program().tools.is_empty() {
        return Vec::new();
    }
    let freedom = &task.program().freedom;
    let inputs = freedom.inputs.iter().zip(counterexample);
    let written =
        Vec::from_iter(inputs.map(|(it, found)| it.written.as_ref().unwrap_or(found).clone()));
    let numbers = (0..written.len()).filter(|&it| freedom.inputs[it].range.choices().is_none());
    let mut edges = Vec::new();
    for free in numbers.take(MOST_INPUTS) {
        let (before, is_alone) = (edges.len(), written.len() == 1);
        let mut outcome = along(task, property, free, &written, &mut edges);
        if outcome.is_ok() && edges.len() == before && !is_alone && written != counterexample {
            outcome = along(task, property, free, counterexample, &mut edges);
        }
        // The verdict is in, and no one should wait for a second timeout.
        if outcome.is_err_and(|obstacle| obstacle.is_timeout()) {
            break;
        }
    }
    edges
}

fn along(
    task: Task,
    property: &Property,
    free: usize,
    held: &[Value],
    edges: &mut Vec<Edge>,
) -> Decided<()> {
    let encoding = &mut Encoding::along(task, free, held);
    let (program, input) = (task.program(), &task.program().freedom.inputs[free]);
    let mut others = shown_inputs(program, held);
    others.remove(&input.name);
    for clause in property.clauses.iter().flatten() {
        let Some(mut line) = Line::new(encoding, clause, free, held) else { continue };
        let outcome = line.survey();
        edges.extend(joined(line.flips).into_iter().map(|flip| Edge {
            feature: input.name.clone(),
            constraint: name_of(clause, property),
            value: as_fraction(program, &flip.value, &input.ty),
            side: flip.side,
            attained: flip.is_attained,
            others: others.clone(),
            location: Some(task.locate(clause.place)),
        }));
        outcome?;
    }
    Ok(())
}

/// Anonymous constraints all go by the name of their requirement.
fn name_of(clause: &Clause, property: &Property) -> String {
    let namesakes = property.clauses.iter().flatten().filter(|it| it.name == clause.name);
    if namesakes.count() > 1 { clause.text.clone() } else { clause.name.clone() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Met,
    /// False, or in error.
    Broken,
    /// Outside the assumptions.
    Moot,
}

#[derive(Clone)]
struct Point {
    at: BigRational,
    region: Region,
}

struct Flip {
    /// Orders the flips, where `value` may be rounded.
    at: BigRational,
    value: Value,
    side: Side,
    is_attained: bool,
}

/// One clause along one input.
struct Line<'e, 'a> {
    encoding: &'e mut Encoding<'a>,
    interpreter: Interpreter<'a>,
    clause: &'e Clause,
    values: Vec<Value>,
    free: usize,
    symbol: Term,
    is_met: Term,
    is_broken: Term,
    flips: Vec<Flip>,
}

impl<'e, 'a> Line<'e, 'a> {
    /// `None` if the clause does not depend on the input, or has no term somewhere along it.
    fn new(
        encoding: &'e mut Encoding<'a>,
        clause: &'e Clause,
        free: usize,
        held: &[Value],
    ) -> Option<Self> {
        let Obligation { assumption, is_met, .. } = Obligation::new(encoding, clause);
        let (admitted, input) = (encoding.admitted.clone(), encoding.inputs[free].clone());
        let terms = encoding.terms();
        let (symbol, is_broken) =
            (input.as_number(terms)?, terms.or([is_met.is_false, is_met.errs]));
        let is_known = is_met.unknowns.is_empty() && admitted.unknowns.is_empty();
        (is_known && is_broken.as_truth().is_none()).then_some(())?;
        Some(Line {
            is_met: terms.and([admitted.is_true, assumption.is_true, is_met.is_true]),
            is_broken: terms.and([admitted.is_true, is_broken]),
            interpreter: encoding.task.interpreter(encoding.task.system),
            values: held.to_vec(),
            flips: Vec::new(),
            encoding,
            clause,
            free,
            symbol,
        })
    }

    fn survey(&mut self) -> Decided<()> {
        let start = self.point(self.values[self.free].as_exact().unwrap_or_default());
        // Stretches between two judged points. A missing end is infinite.
        let mut stretches = vec![(None, Some(start.clone())), (Some(start), None)];
        let mut boundaries = 0;
        while boundaries < MOST_BOUNDARIES && !stretches.is_empty() {
            let (low, high) = stretches.remove(0);
            let (left, right) = match (&low, &high) {
                (Some(low), Some(high)) if low.region != high.region => {
                    boundaries += 1;
                    self.boundary(low.clone(), high.clone())?
                }
                _ => match self.exception(low.as_ref(), high.as_ref())? {
                    Some(point) => (point.clone(), point),
                    None => continue,
                },
            };
            stretches.extend([(low, Some(left)), (Some(right), high)]);
            stretches.retain(|ends| !matches!(ends, (Some(low), Some(high)) if low.at >= high.at));
        }
        Ok(())
    }

    fn point(&mut self, at: BigRational) -> Point {
        self.values[self.free] = Value::exact(at.clone());
        let is_admitted = self.interpreter.admit(&self.values) == Ok(true);
        let region = match is_admitted.then(|| Judged::of(&mut self.interpreter, self.clause)) {
            Some(Judged::True) => Region::Met,
            Some(Judged::False) => Region::Broken,
            Some(Judged::Fault(fault)) if fault.kind == FaultKind::Error => Region::Broken,
            _ => Region::Moot,
        };
        Point { at, region }
    }

    /// Says that the input lies strictly between the ends, and outside the region.
    fn strays(&mut self, ends: [Option<&BigRational>; 2], region: Region) -> Term {
        let terms = self.encoding.terms();
        let [low, high] = ends.map(|end| end.map(|at| terms.number(at.clone())));
        let strays = match region {
            Region::Met => terms.not(self.is_met),
            Region::Broken => terms.not(self.is_broken),
            Region::Moot => terms.or([self.is_met, self.is_broken]),
        };
        let above = low.map(|low| terms.less(low, self.symbol));
        let below = high.map(|high| terms.less(self.symbol, high));
        terms.and([strays].into_iter().chain(above).chain(below))
    }

    /// A point that is judged otherwise than the ends of its stretch.
    fn exception(&mut self, low: Option<&Point>, high: Option<&Point>) -> Decided<Option<Point>> {
        let Some(region) = low.or(high).map(|end| end.region) else { return Ok(None) };
        let strays = self.strays([low, high].map(|end| end.map(|it| &it.at)), region);
        let Some(model) = self.encoding.model(&[strays], &[])? else { return Ok(None) };
        // What the solver gives may be within a rounding of the edge, on either side.
        let found = model.number(self.symbol);
        let margin = found.abs() / power_of_two(36);
        let is_inside = |at: &BigRational| {
            low.is_none_or(|low| low.at < *at) && high.is_none_or(|high| *at < high.at)
        };
        let nearby =
            [found.clone(), &found + &margin, &found - &margin].into_iter().filter(is_inside);
        let nearby = Vec::from_iter(nearby.filter(|at| at.is_integer() || !self.is_whole()));
        Ok(nearby.into_iter().map(|at| self.point(at)).find(|point| point.region != region))
    }

    fn is_whole(&self) -> bool {
        self.encoding.task.program().freedom.inputs[self.free].range != InputRange::Real
    }

    /// Halves the stretch until it is this short. Its low end stays in its region.
    fn narrow(&mut self, low: &mut Point, high: &mut Point, width: &BigRational) {
        while &high.at - &low.at > *width {
            let middle = midpoint(&low.at, &high.at);
            let middle = self.point(if self.is_whole() { middle.floor() } else { middle });
            let end = if middle.region == low.region { &mut *low } else { &mut *high };
            *end = middle;
        }
    }

    /// Notes one boundary between the points, and gives two on either side of it.
    fn boundary(&mut self, mut low: Point, mut high: Point) -> Decided<(Point, Point)> {
        if self.is_whole() {
            self.narrow(&mut low, &mut high, &BigRational::one());
            let last = if low.region == Region::Met { &low.at } else { &high.at };
            self.note(&low, &high, Value::exact(last.clone()), true);
            return Ok((low, high));
        }
        for precision in PRECISIONS {
            self.narrow(&mut low, &mut high, &power_of_two(precision).recip());
            let edge = self.point(simplest(&low.at, &high.at));
            // Any stretch so short has a fraction of half its digits.
            let is_likely = edge.at.denom().bits() * 2 + 8 < precision as u64;
            if is_likely && self.is_exactly_at(&low, &edge, &high)? {
                self.note(&low, &high, Value::exact(edge.at), edge.region == Region::Met);
                return Ok((low, high));
            }
        }
        let value = rounded(&low.at);
        let is_attained = self.point(value.as_number().map(|it| it.to_ratio()).unwrap_or_default());
        self.note(&low, &high, value, is_attained.region == Region::Met);
        // The solver and the interpreter may differ so near to a rounded edge.
        let margin = low.at.abs() / power_of_two(32);
        Ok((Point { at: low.at - &margin, ..low }, Point { at: high.at + margin, ..high }))
    }

    fn is_exactly_at(&mut self, low: &Point, edge: &Point, high: &Point) -> Decided<bool> {
        let sides = [
            self.strays([Some(&low.at), Some(&edge.at)], low.region),
            self.strays([Some(&edge.at), Some(&high.at)], high.region),
        ];
        let strays = self.encoding.terms().or(sides);
        let task = self.encoding.task;
        let mut fresh = task.interpreter(task.system);
        let mut values = self.values.clone();
        values[self.free] = Value::exact(edge.at.clone());
        if fresh.admit(&values) == Ok(true) {
            Judged::of(&mut fresh, self.clause);
        }
        Ok(!fresh.has_rounded() && !self.encoding.is_possible(&[strays])?)
    }

    fn note(&mut self, low: &Point, high: &Point, value: Value, is_attained: bool) {
        let side = match (low.region, high.region) {
            (Region::Met, Region::Broken) => Side::Above,
            (Region::Broken, Region::Met) => Side::Below,
            _ => return,
        };
        self.flips.push(Flip { at: low.at.clone(), value, side, is_attained });
    }
}

/// In order, with two flips at one value as one.
fn joined(mut flips: Vec<Flip>) -> Vec<Flip> {
    flips.sort_by(|one, other| one.at.cmp(&other.at));
    flips.dedup_by(|later, earlier| {
        let is_same = later.value == earlier.value;
        if is_same {
            earlier.side = if earlier.side == Side::Above { Side::At } else { Side::Around };
        }
        is_same
    });
    flips
}
