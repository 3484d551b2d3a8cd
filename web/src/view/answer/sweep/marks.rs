//! A plot as SVG: a line or a heat map, with the failing region hatched.

use leptos::prelude::*;

use super::axis::{Scale, padded};
use super::plot::{Patch, Plot};
use super::{Sheet, rounded};

pub const WIDTH: f64 = 660.0;
const HEIGHT: f64 = 290.0;
/// The sides of the area in which rows are drawn.
const LEFT: f64 = 76.0;
const RIGHT: f64 = 640.0;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 248.0;

const SHADES: usize = 12;
/// A line with no more points than this shows each as a dot.
const MOST_DOTS: usize = 60;
const LONGEST_TICK: usize = 10;

fn x_of(place: f64) -> f64 {
    LEFT + place * (RIGHT - LEFT)
}

fn y_of(place: f64) -> f64 {
    BOTTOM - place * (BOTTOM - TOP)
}

/// The slots under a point of the drawing.
pub fn slots_at(plot: &Plot, x: f64, y: f64) -> Option<(usize, usize)> {
    let across = plot.across.slot_at((x - LEFT) / (RIGHT - LEFT))?;
    Some((across, plot.up.slot_at((BOTTOM - y) / (BOTTOM - TOP))?))
}

/// The outline of the patches in one row, from one slot up to another.
pub fn outline(plot: &Plot, from: usize, to: usize, row: usize) -> String {
    let [left, right] = [from, to].map(|at| x_of(plot.across.edges[at]));
    let [bottom, top] = [row, row + 1].map(|at| y_of(plot.up.edges[at]));
    format!("M{left:.1} {top:.1}H{right:.1}V{bottom:.1}H{left:.1}Z")
}

/// One path around all the patches of a kind.
fn region(plot: &Plot, is_in: &dyn Fn(&Patch) -> bool) -> String {
    let mut path = String::new();
    for (row, patches) in plot.patches.chunks(plot.across.len()).enumerate() {
        let mut from = 0;
        for stretch in patches.chunk_by(|a, b| is_in(a) == is_in(b)) {
            if is_in(&stretch[0]) {
                path += &outline(plot, from, from + stretch.len(), row);
            }
            from += stretch.len();
        }
    }
    path
}

/// The line around the patches in which any row fails. A lone one is too small to show a hatch.
fn border(plot: &Plot) -> String {
    let (columns, rows) = (plot.across.len(), plot.up.len());
    // Slots count from 1 here, so that there is one on either side of every edge.
    let fails = |x: usize, y: usize| {
        (1..=columns).contains(&x)
            && (1..=rows).contains(&y)
            && plot.patch(x - 1, y - 1).failing > 0
    };
    let (x_at, y_at) =
        (|at: usize| x_of(plot.across.edges[at]), |at: usize| y_of(plot.up.edges[at]));
    let mut path = String::new();
    for (x, y) in (0..=columns).flat_map(|x| (0..=rows).map(move |y| (x, y))) {
        if fails(x, y) != fails(x + 1, y) {
            path += &format!("M{:.1} {:.1}V{:.1}", x_at(x), y_at(y - 1), y_at(y));
        }
        if fails(x, y) != fails(x, y + 1) {
            path += &format!("M{:.1} {:.1}H{:.1}", x_at(x - 1), y_at(y), x_at(x));
        }
    }
    path
}

/// A kind of patch that is marked: its class, its meaning, and what is of it.
type Marked = (&'static str, &'static str, fn(&Patch) -> bool);

const MARKED: [Marked; 3] = [
    ("failing", "fails", |it| it.rows > 0 && it.failing == it.rows),
    ("mixed", "some rows fail", |it| it.failing > 0 && it.failing < it.rows),
    ("uncovered", "not covered", |it| it.failing == 0 && it.uncovered > 0),
];

pub fn drawing(sheet: &Sheet, plot: &Plot, hovered: Signal<String>) -> AnyView {
    let title = |column: Option<usize>| column.map(|it| sheet.columns[it].to_string());
    let (across, measure) = (title(Some(plot.layout.across)), title(plot.layout.measure));
    let range = plot.range();
    let (body, side_ticks, key) = match (plot.layout.up, range) {
        (Some(_), _) => (heat(plot, range), plot.up.ticks.clone(), ramp(measure.clone(), range)),
        (None, Some((least, greatest))) => {
            let [from, to] = padded(least, greatest);
            (line(plot, Scale { from, to }), Scale { from, to }.ticks(), None)
        }
        (None, None) => (().into_any(), Vec::new(), None),
    };
    let side = title(plot.layout.up).or(measure.clone());
    let inputs = Vec::from_iter(across.iter().cloned().chain(title(plot.layout.up))).join(" and ");
    let description = format!("{} over {inputs}", measure.as_deref().unwrap_or("The status"));
    let regions = MARKED.map(|(class, _, is_in)| (class, region(plot, &is_in)));
    let regions = regions.into_iter().filter(|(_, path)| !path.is_empty());
    let regions = regions.map(|(class, path)| view! { <path class=class d=path /> }).collect_view();
    let (under, over) =
        if plot.layout.up.is_some() { (body, None) } else { (().into_any(), Some(body)) };

    view! {
        <svg class="plot" role="img" aria-label=description viewBox=format!("0 0 {WIDTH} {HEIGHT}")>
            {hatching()}
            {under}
            <g class="regions">{regions} <path class="border" d=border(plot) /></g>
            {ticks(&plot.across.ticks, &side_ticks, plot.layout.up.is_none())}
            {over}
            <path class="frame" d=format!("M{LEFT} {TOP}V{BOTTOM}H{RIGHT}") />
            {label("title middle", x_of(0.5), HEIGHT - 6.0, across.unwrap_or_default())}
            {label("title", 2.0, TOP - 14.0, side.unwrap_or_default())}
            {key}
            <path class="hovered" d=hovered />
        </svg>
    }
    .into_any()
}

/// What the marks of this plot mean.
pub fn legend(plot: &Plot) -> AnyView {
    let key = |(class, meaning, _): Marked| {
        view! {
            <span>
                <svg class="regions" viewBox="0 0 24 14" aria-hidden="true">
                    <path class=class d="M1 1H23V13H1Z" />
                </svg>
                {meaning}
            </span>
        }
    };
    let used = MARKED.into_iter().filter(|(_, _, is_in)| plot.patches.iter().any(is_in));
    let is_gathered = plot.patches.iter().any(|patch| patch.rows > 1);
    let gathering = match plot.layout.up {
        Some(_) => "Where rows share a cell, its shade is their mean.",
        None => "Where rows share a place, the band spans them and the line is their mean.",
    };
    let gathering = (is_gathered && plot.range().is_some()).then_some(gathering);
    view! {
        {used.map(key).collect_view()}
        <span>{gathering} " Nothing is known between rows."</span>
    }
    .into_any()
}

fn label(class: &'static str, x: f64, y: f64, text: String) -> AnyView {
    view! {
        <text class=class x=format!("{x:.1}") y=format!("{y:.1}")>
            {text}
        </text>
    }
    .into_any()
}

fn ticks(across: &[(f64, String)], up: &[(f64, String)], is_ruled: bool) -> AnyView {
    let clipped = |text: &str, most: usize| match text.parse::<f64>() {
        Ok(number) if text.len() > most => format!("{number:.3e}"),
        Err(_) if text.chars().count() > most => {
            let last = text.rsplit("::").next().unwrap_or(text);
            let cut = last.char_indices().nth(most);
            cut.map_or(last.to_owned(), |(end, _)| format!("{}…", &last[..end]))
        }
        _ => text.to_owned(),
    };
    let (mut marks, mut rules, mut labels) = (String::new(), String::new(), Vec::new());
    let room = (80 / across.len().max(1)).max(LONGEST_TICK - 4);
    for (place, text) in across {
        marks += &format!("M{:.1} {BOTTOM}v4", x_of(*place));
        labels.push(label("tick middle", x_of(*place), BOTTOM + 17.0, clipped(text, room)));
    }
    for (place, text) in up {
        marks += &format!("M{LEFT} {:.1}h-4", y_of(*place));
        rules += &format!("M{LEFT} {:.1}H{RIGHT}", y_of(*place));
        labels.push(label("tick end", LEFT - 7.0, y_of(*place) + 4.0, clipped(text, LONGEST_TICK)));
    }
    view! {
        {is_ruled.then(|| view! { <path class="rules" d=rules /> })}
        <path class="frame" d=marks />
        {labels}
    }
    .into_any()
}

fn line(plot: &Plot, scale: Scale) -> AnyView {
    let (mut trace, mut band, mut dots) = (String::new(), String::new(), String::new());
    let mut is_joined = false;
    let filled = plot.patches.iter().zip(&plot.across.middles).filter(|(it, _)| it.rows > 0);
    let filled = Vec::from_iter(filled);
    for (position, &(patch, &place)) in filled.iter().enumerate() {
        // A row with no value breaks the line.
        let Some(spread) = patch.measured else {
            is_joined = false;
            continue;
        };
        let x = x_of(place);
        let [low, y, high] =
            [spread.least, spread.mean, spread.greatest].map(|it| y_of(scale.place(it)));
        trace += &format!("{}{x:.1} {y:.1}", if is_joined { 'L' } else { 'M' });
        if spread.least < spread.greatest {
            band += &format!("M{x:.1} {low:.1}V{high:.1}");
        }
        let is_alone =
            !is_joined && filled.get(position + 1).is_none_or(|it| it.0.measured.is_none());
        if filled.len() <= MOST_DOTS || is_alone || !plot.across.is_numeric {
            dots += &format!("M{x:.1} {y:.1}h0");
        }
        is_joined = plot.across.is_numeric;
    }
    let thickness = ((RIGHT - LEFT) / plot.across.len() as f64).min(8.0);
    view! {
        <path class="band" stroke-width=thickness d=band />
        <path class="trace" d=trace />
        <path class="dots" d=dots />
    }
    .into_any()
}

fn heat(plot: &Plot, range: Option<(f64, f64)>) -> AnyView {
    let shade_of = |patch: &Patch| {
        let (from, to) = range?;
        let place = if from < to { Scale { from, to }.place(patch.measured?.mean) } else { 0.5 };
        patch.measured.map(|_| ((place * SHADES as f64) as usize).min(SHADES - 1))
    };
    let unmeasured = region(plot, &|patch| patch.rows > 0 && patch.measured.is_none());
    let shades =
        (0..SHADES).map(|it| shade(it, region(plot, &|patch| shade_of(patch) == Some(it))));
    view! {
        <path class="unmeasured" d=unmeasured />
        {shades.collect_view()}
    }
    .into_any()
}

fn shade(level: usize, path: String) -> AnyView {
    let opacity = 0.08 + 0.72 * level as f64 / (SHADES - 1) as f64;
    view! { <path class="shade" fill-opacity=format!("{opacity:.2}") d=path /> }.into_any()
}

/// The key to a heat map's shades.
fn ramp(measure: Option<String>, range: Option<(f64, f64)>) -> Option<AnyView> {
    const STEP: f64 = 8.0;
    let (least, greatest) = range?;
    let greatest = rounded(greatest, 4);
    let right = RIGHT - 7.0 * greatest.len() as f64 - 6.0;
    let left = right - STEP * SHADES as f64;
    let swatch = |it| shade(it, format!("M{} 10h{STEP}v12h-{STEP}Z", left + STEP * it as f64));
    let lead = format!("{}: {}", measure?, rounded(least, 4));
    let parts =
        [label("tick end", left - 6.0, 20.0, lead), label("tick", right + 6.0, 20.0, greatest)];
    Some(Vec::from_iter((0..SHADES).map(swatch).chain(parts)).into_any())
}

fn hatching() -> AnyView {
    let pattern = |(class, spacing): (&'static str, u32)| {
        view! {
            <pattern
                id=format!("hatch-{class}")
                class=class
                width=spacing
                height=spacing
                patternUnits="userSpaceOnUse"
                patternTransform="rotate(45)"
            >
                <rect width=spacing height=spacing />
                <path d=format!("M1 0V{spacing}") />
            </pattern>
        }
    };
    view! { <defs>{[("failing", 6), ("mixed", 12), ("uncovered", 7)].map(pattern)}</defs> }
        .into_any()
}
