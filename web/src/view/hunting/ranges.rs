//! For each free input, a bar for each property that shows where it holds, with its edges.

use std::sync::Arc;

use assay_report::hunting::{Domain, Rung, Score, Stretch};
use assay_report::solving::{Edge, Side};
use assay_report::{Answer, Cell};
use leptos::prelude::*;

use super::{Family, tone, word};
use crate::view::answer::values::Assignments;
use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::wording::unqualified;

/// The share of the bar that lies beyond the outermost number of interest, on each side.
const MARGIN: f64 = 0.15;

/// One property along one input.
struct Track {
    name: String,
    domain: Domain,
    edges: Vec<Edge>,
    caught: Option<f64>,
}

/// The numbers at the ends of the bars of one input.
#[derive(Clone, Copy)]
struct Scale([f64; 2]);

pub fn view(family: Family) -> AnyView {
    let answers = family.answers();
    let mut features: Vec<&str> = Vec::new();
    for domain in answers.iter().flat_map(|it| &it.conclusion.hunting.domains) {
        if !features.contains(&domain.feature.as_str()) {
            features.push(&domain.feature);
        }
    }
    let tracks = |feature| Vec::from_iter(answers.iter().filter_map(|it| Track::of(it, feature)));
    features.into_iter().map(|it| input(family, tracks(it))).collect_view().into_any()
}

fn input(family: Family, tracks: Vec<Track>) -> AnyView {
    let Domain { feature, written, unit, ends, .. } = tracks[0].domain.clone();
    let scale = Scale::of(&tracks);
    let own = feature.clone();
    let chosen = Signal::derive(move || {
        let catch = family.catch.read();
        catch.as_ref()?.numbers.iter().find(|(name, _)| *name == own).map(|(_, x)| *x)
    });
    let unit = unit.map(|it| format!(" {it}")).unwrap_or_default();
    let ticks = scale.0.map(|it| view! { <span>{format!("{}{unit}", Cell::Number(it))}</span> });
    view! {
        <div class="range" role="group" aria-label=feature.clone()>
            <h4>
                <code>{feature.clone()}</code>
                {written.map(|it| view! { <span class="quiet">{format!("◇ {it} in the model")}</span> })}
                {move || {
                    let at = |x| view! { <span class="quiet">{format!("◆ {} at the catch", Cell::Number(x))}</span> };
                    chosen.get().map(at)
                }}
            </h4>
            {tracks.into_iter().map(|it| it.view(scale, chosen)).collect_view()}
            {ends.map(|_| view! { <div class="ticks quiet" aria-hidden="true">{ticks}</div> })}
        </div>
    }
    .into_any()
}

impl Track {
    fn of(answer: &Arc<Answer>, feature: &str) -> Option<Track> {
        let found = &answer.conclusion;
        let edges = found.solving.edges.iter().filter(|it| it.feature == feature);
        Some(Track {
            name: answer.question.property.clone().unwrap_or_else(|| "no error".to_owned()),
            domain: found.hunting.domains.iter().find(|it| it.feature == feature)?.clone(),
            edges: edges.cloned().collect(),
            caught: found.witness.as_ref().and_then(|it| it.inputs.get(feature)?.number),
        })
    }

    fn view(self, scale: Scale, chosen: Signal<Option<f64>>) -> AnyView {
        let Track { name, domain, edges, .. } = self;
        let bar = match domain.ends {
            Some(_) => bar(&domain, &edges, scale, chosen),
            None => choices(domain.choices.clone()),
        };
        let others = (!domain.others.is_empty())
            .then(|| view! { <span>"with " <Assignments values=domain.others.clone() /></span> });
        let note = |text: &String| view! { <span><Prose text=text.clone() /></span> };
        view! {
            <div class="track" role="group" aria-label=unqualified(&name).to_owned()>
                <code title=name.clone()>{unqualified(&name).to_owned()}</code>
                {bar}
                <p>
                    {edges.iter().map(|it| view! { <b>{edge_text(it)}</b> }).collect_view()}
                    {others}
                    <span class:flagged=domain.rung == Rung::Fallback>{format!("Sampled: {domain}")}</span>
                    {domain.notes.iter().map(note).collect_view()}
                </p>
            </div>
        }
        .into_any()
    }
}

fn bar(domain: &Domain, edges: &[Edge], scale: Scale, chosen: Signal<Option<f64>>) -> AnyView {
    let stretches = &domain.stretches;
    // Two stretches of whole numbers meet halfway.
    let meeting = |one: &Stretch, next: &Stretch| f64::midpoint(one.to, next.from);
    let piece = |(index, it): (usize, &Stretch)| {
        let from = index.checked_sub(1).map_or(it.from, |before| meeting(&stretches[before], it));
        let to = stretches.get(index + 1).map_or(it.to, |next| meeting(it, next));
        let [left, right] = [from, to].map(|x| scale.percent(x));
        let class = format!("stretch {}", it.truth);
        let style = format!("left: {left}%; width: {}%", right - left);
        (right > 0.0 && left < 100.0)
            .then(|| view! { <span class=class style=style title=word(it.truth)></span> })
    };
    let mark = move |class: &'static str, x: f64| {
        view! { <span class=class style=format!("left: {}%", scale.percent(x))></span> }
    };
    let told = stretches
        .iter()
        .map(|it| format!("{} from {} to {}", word(it.truth), rough(it.from, 6), rough(it.to, 6)));
    let written = domain.written.as_ref().and_then(|it| it.number);
    view! {
        <div class="bar" role="img" aria-label=Vec::from_iter(told).join(", ")>
            {stretches.iter().enumerate().map(piece).collect_view()}
            {edges.iter().filter_map(|it| it.value.number).map(|x| mark("edge", x)).collect_view()}
            {written.map(|x| mark("written", x))}
            {move || chosen.get().map(|x| mark("chosen", x))}
        </div>
    }
    .into_any()
}

fn choices(choices: Vec<Score>) -> AnyView {
    let choice = |Score { name, truth }| {
        let tone = tone(truth);
        view! {
            <li class=tone.class()>
                <Sign tone />
                <code>{name}</code>
                " "
                <span>{word(truth)}</span>
            </li>
        }
    };
    view! { <ul class="scores">{choices.into_iter().map(choice).collect_view()}</ul> }.into_any()
}

fn edge_text(edge: &Edge) -> String {
    let place = match (edge.side, edge.attained) {
        (Side::Above, true) => "above",
        (Side::Above, false) => "at and above",
        (Side::Below, true) => "below",
        (Side::Below, false) => "at and below",
        (Side::At, _) => "at",
        (Side::Around, _) => "everywhere but at",
    };
    let value = &edge.value;
    match value.number.filter(|_| value.text.contains('/')) {
        _ if value.rounded => format!("Fails {place} ≈ {value}"),
        Some(number) => format!("Fails {place} exactly {value} (≈ {})", rough(number, 10)),
        None => format!("Fails {place} exactly {value}"),
    }
}

pub fn rough(x: f64, digits: usize) -> Cell {
    Cell::Number(format!("{x:.*e}", digits - 1).parse().unwrap_or(x))
}

impl Scale {
    /// Takes in every edge, catch and written value, and each end that is no mere fallback.
    fn of(tracks: &[Track]) -> Scale {
        let numbers = tracks.iter().flat_map(|Track { domain, edges, caught, .. }| {
            let values = edges.iter().map(|it| &it.value).chain(&domain.written);
            let ends = domain.ends.into_iter().flatten();
            let ends = ends.filter(|it| it.is_fence || it.rung == Rung::Mined).map(|it| it.value);
            values.filter_map(|it| it.number).chain(*caught).chain(ends)
        });
        let widen = |[low, high]: [f64; 2], x: f64| [low.min(x), high.max(x)];
        let [low, high] = Some(numbers.fold([f64::MAX, f64::MIN], widen))
            .filter(|[low, high]| low <= high)
            .unwrap_or_default();
        let margin = if low < high { MARGIN * (high - low) } else { low.abs().max(1.0) };
        let step = 10_f64.powf(margin.log10().floor());
        let ends = [((low - margin) / step).floor() * step, ((high + margin) / step).ceil() * step];
        Scale(ends.map(|x| format!("{x:.12e}").parse().unwrap_or(x)))
    }

    fn percent(self, x: f64) -> f64 {
        let [low, high] = self.0;
        (100.0 * (x - low) / (high - low)).clamp(0.0, 100.0)
    }
}
