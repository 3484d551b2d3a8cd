//! One input from end to end, with the others held.
//!
//! A coarse ladder of points comes first. The gap between two neighbours is then halved for as long
//! as something flips between them, or a gauge dips towards zero beside them. That pins each edge,
//! and finds a notch that is narrower than the ladder.

use assay_report::hunting::{Stretch, Truth};

use super::decimal;
use super::field::{Field, Reading, moved};
use super::ladder::Axis;

const MOST_POINTS: usize = 2_000;

/// The even steps between an axis's ends.
const DIVISIONS: u32 = 32;

/// The powers of ten, up to the greatest in reach, that have points of their own.
const DECADES: i32 = 12;

/// A dip is followed while its sides are higher than its floor by this factor.
const STEEPNESS: f64 = 1.01;

pub struct Line {
    /// Ascending.
    pub points: Vec<(f64, Reading)>,
    /// If the scan gave up, the range within which it had finished.
    pub finished: Option<[f64; 2]>,
    is_whole: bool,
}

impl Line {
    pub fn scan(field: &mut Field, through: &[f64], input: usize) -> Line {
        let (axis, from) = (&field.axes[input], through[input]);
        let (is_whole, is_choice) = (axis.is_whole, axis.choices.is_some());
        let rungs = rungs(axis, from);
        let mut read = |x: f64| Some((x, field.read(&moved(through, input, x))?));
        let points = Vec::from_iter(rungs.into_iter().map_while(&mut read));
        let mut line = Line { points, finished: None, is_whole };

        // Each gap goes by its lower end. The nearest to where the line came from is on top.
        let mut pending =
            Vec::from_iter(line.points.iter().map(|(x, _)| *x).filter(|_| !is_choice));
        pending.sort_by(|a, b| (b - from).abs().total_cmp(&(a - from).abs()));
        while let Some(low) = pending.pop() {
            let at = line.points.partition_point(|(x, _)| *x < low);
            let Some(middle) = line.middle(at).filter(|_| line.is_of_interest(at)) else {
                continue;
            };
            let Some(point) = (line.points.len() < MOST_POINTS).then(|| read(middle)).flatten()
            else {
                let radius = (low - from).abs();
                line.finished = Some([from - radius, from + radius]);
                break;
            };
            line.points.insert(at + 1, point);
            let beside = &line.points[at.saturating_sub(1)..=at + 2];
            pending.extend(beside.iter().map(|(x, _)| *x));
        }
        line
    }

    /// A number between a point and the next, unless they are as near as they need be.
    pub fn middle(&self, at: usize) -> Option<f64> {
        decimal::between(self.points[at].0, self.points.get(at + 1)?.0, self.is_whole)
    }

    fn is_of_interest(&self, at: usize) -> bool {
        let (one, other) = (&self.points[at].1, &self.points[at + 1].1);
        // A limit is slow to run into, and where it lies says nothing of the model.
        if one.truth == Truth::Unknown || other.truth == Truth::Unknown {
            return false;
        }
        let flips = |(a, b): (&f64, &f64)| {
            a.partial_cmp(&0.0).zip(b.partial_cmp(&0.0)).is_some_and(|(a, b)| a != b)
        };
        (one.truth, &one.clauses) != (other.truth, &other.clauses)
            || one.gaps.iter().zip(&other.gaps).any(flips)
            || self.dips(at) && self.is_wider(at, at - 1)
            || self.dips(at + 1) && self.is_wider(at, at + 1)
    }

    /// A dip is narrowed from both sides in turn, or one side would come to look flat.
    fn is_wider(&self, gap: usize, other: usize) -> bool {
        let width = |at: usize| self.points[at + 1].0 - self.points[at].0;
        width(gap) >= width(other)
    }

    /// Whether some gauge is nearer to zero at a point than at both of its neighbours.
    fn dips(&self, at: usize) -> bool {
        let around = at.checked_sub(1).and_then(|before| self.points.get(before..=at + 1));
        let Some([(_, before), (_, here), (_, after)]) = around else {
            return false;
        };
        let is_dip = |[before, floor, after]: [f64; 3]| {
            let sides = [before / floor, after / floor];
            floor != 0.0 && sides[0] >= 1.0 && sides[1] > 1.0 && sides[0].max(sides[1]) > STEEPNESS
        };
        let gap = |atom: usize| [before, here, after].map(|it| it.gaps[atom]);
        is_dip([before, here, after].map(|it| it.distance))
            || (0..here.gaps.len()).map(gap).any(is_dip)
    }

    /// The runs of points that agree, each from its first point to its last.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch> {
        self.points.chunk_by(|(_, a), (_, b)| a.truth == b.truth).map(|run| Stretch {
            from: run[0].0,
            to: run[run.len() - 1].0,
            truth: run[0].1.truth,
        })
    }
}

/// The first points of a line, ascending.
fn rungs(axis: &Axis, from: f64) -> Vec<f64> {
    if let Some(choices) = &axis.choices {
        return (0..choices.len()).map(|it| it as f64).collect();
    }
    let [low, high] = axis.ends.map(|end| end.value);
    let even =
        (1..DIVISIONS).map(|step| low + (high - low) * f64::from(step) / f64::from(DIVISIONS));
    let top = libm::log10(axis.reach[0].abs().max(axis.reach[1].abs()).max(1.0)) as i32;
    let decades = (top - DECADES..=top).map(|exponent| libm::pow(10.0, exponent.into()));
    let scales = decades.flat_map(|it| [1.0, 2.0, 5.0, -1.0, -2.0, -5.0].map(|by| it * by));
    let multiples = [0.25, 0.5, 0.75, 0.9, 1.1, 1.25, 1.5, 2.0, 3.0].map(|by| from * by);
    let rounded = even.chain(scales).chain(multiples).map(|x| decimal::significant(x, 6));
    let exact = [0.0, from, axis.usual, low, high].into_iter().chain(axis.reach);
    let all = rounded.chain(exact).chain(axis.landmarks.iter().map(|(at, _)| *at));
    let mut rungs = Vec::from_iter(all.map(|x| axis.fit(x)));
    rungs.sort_by(f64::total_cmp);
    rungs.dedup();
    rungs
}
