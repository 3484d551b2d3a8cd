//! Finds a point that is against the model, and then the simplest such point that it can.

use assay_report::hunting::Truth;

use super::decimal;
use super::field::{Field, Point, moved};
use super::ladder::Axis;
use crate::hunting::Dice;

/// The random samples of any hunt, and what each input adds.
const SAMPLES: (u64, u64) = (200, 50);

/// From how many of the most promising samples it descends.
const DESCENTS: usize = 3;

/// The turns that each input gets in one descent.
const ROUNDS: usize = 16;

/// No descent goes on past this many samples in all.
const MOST_SAMPLES: u64 = 20_000;

pub fn simplest_catch(field: &mut Field, dice: &mut Dice) -> Option<Point> {
    let (usual, inputs) = (field.usual(), field.axes.len());
    let count = (SAMPLES.0 + SAMPLES.1 * inputs as u64).min(field.most_samples().div_ceil(2));
    let mut promising = Vec::new();
    for number in 0..count {
        let drawn = |axis| draw(axis, dice);
        let point =
            if number == 0 { usual.clone() } else { field.axes.iter().map(drawn).collect() };
        promising.extend(field.read(&point).map(|reading| (reading.distance, point)));
    }
    for input in 0..inputs {
        field.line(&usual, input);
    }
    promising.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    for (distance, point) in promising.into_iter().take(if inputs > 1 { DESCENTS } else { 0 }) {
        descend(field, point, distance);
    }
    loop {
        let (truth, point) = field.caught.clone()?;
        let simplest = shrink(field, point, truth);
        // On the way from an error it may have met a false property, which says more.
        if field.caught.as_ref().is_some_and(|(gravest, _)| *gravest == truth) {
            return Some(simplest);
        }
    }
}

/// Favours the ends, the constants of the model, and what lies just beside them.
fn draw(axis: &Axis, dice: &mut Dice) -> f64 {
    if let Some(choices) = &axis.choices {
        return dice.below(choices.len()) as f64;
    }
    let [low, high] = axis.ends.map(|end| end.value);
    let special = [low, high, axis.usual, 0.0].into_iter();
    let special = Vec::from_iter(special.chain(axis.landmarks.iter().map(|(at, _)| *at)));
    let centre = special[dice.below(special.len())];
    axis.fit(match dice.below(8) {
        0 => axis.usual,
        1 => centre,
        2..=4 => decimal::significant(low + (high - low) * dice.fraction(), 6),
        _ => {
            let span = libm::log10((axis.reach[1] - axis.reach[0]).max(1e-12));
            let offset = libm::pow(10.0, span - 10.0 * dice.fraction());
            decimal::significant(centre + if dice.one_in(2) { offset } else { -offset }, 6)
        }
    })
}

/// Moves one input at a time to where the property is nearest to failing.
fn descend(field: &mut Field, mut point: Point, mut distance: f64) {
    let inputs = point.len();
    let mut idle_turns = 0;
    for input in (0..inputs).cycle().take(ROUNDS * inputs) {
        let is_caught = matches!(field.caught, Some((Truth::False, _)));
        if is_caught || idle_turns == inputs || field.samples.tried > MOST_SAMPLES {
            return;
        }
        idle_turns += 1;
        for (x, reading) in &field.line(&point, input).points {
            if reading.distance < distance {
                (point[input], distance, idle_turns) = (*x, reading.distance, 1);
            }
        }
    }
}

/// Puts back as many inputs as it can, and gives each of the rest its simplest value.
fn shrink(field: &mut Field, mut point: Point, truth: Truth) -> Point {
    let usual = field.usual();
    let is_caught =
        |field: &mut Field, point: &[f64]| field.read(point).is_some_and(|it| it.truth == truth);
    let alone = (0..usual.len()).filter_map(|input| {
        let x = simplest_along(field, &usual, input, truth)?;
        Some((decimal::places(x), x < 0.0, moved(&usual, input, x)))
    });
    if let Some((.., alone)) = alone.min_by_key(|(places, is_negative, _)| (*places, *is_negative))
    {
        return if is_caught(field, &usual) { usual } else { alone };
    }
    for _ in 0..ROUNDS {
        let before = point.clone();
        for input in 0..point.len() {
            let restored = moved(&point, input, usual[input]);
            if restored == point || is_caught(field, &restored) {
                point = restored;
            } else if let Some(x) = simplest_along(field, &point, input, truth) {
                point[input] = x;
            }
        }
        if point == before {
            break;
        }
    }
    point
}

/// Fewest places first, then no change of sign, then nearest to the usual value.
fn simplest_along(field: &mut Field, through: &[f64], input: usize, truth: Truth) -> Option<f64> {
    const MOST_TRIED: usize = 32;
    let (line, usual) = (field.line(through, input), field.axes[input].usual);
    let stretches = line.stretches().filter(|it| it.truth == truth);
    let candidates = stretches.flat_map(|it| [decimal::simplest(it.from, it.to, usual), it.from]);
    let mut candidates = Vec::from_iter(candidates);
    let kind = |x: f64| (decimal::places(x), x < 0.0 && usual >= 0.0);
    let away = |x: f64| (x - usual).abs();
    candidates.sort_by(|&a, &b| kind(a).cmp(&kind(b)).then(away(a).total_cmp(&away(b))));
    // What lies between two points of a stretch has not been read.
    let mut is_caught = |&x: &f64| {
        field.read(&moved(through, input, x)).is_some_and(|reading| reading.truth == truth)
    };
    candidates.into_iter().take(MOST_TRIED).find(&mut is_caught)
}
