//! A sequence chart: a line for each part, and an arrow for each message, with time running down.

use assay_report::counted;
use assay_report::stepping::Message;
use leptos::prelude::*;

use super::drawing::{arrowhead, listed, text};
use super::layout::{LABEL_ADVANCE, NAME_ADVANCE, Point};
use super::picture::shortened;
use super::viewport::Viewport;

const MOST_DRAWN: usize = 100;
const OUTSIDE: &str = "outside";
/// For the numbers of the steps.
const MARGIN: f64 = 44.0;
const HEAD: f64 = 26.0;
const ROW: f64 = 26.0;

#[component]
pub fn SequenceChart(messages: Memo<Vec<Message>>) -> impl IntoView {
    let has_any = Memo::new(move |_| !messages.read().is_empty());
    let drawing = move || messages.with(|all| chart(&all[all.len().saturating_sub(MOST_DRAWN)..]));
    let remark = move || {
        let extent = match messages.read().len() {
            count if count > MOST_DRAWN => format!("The last {MOST_DRAWN} of {count} messages. "),
            _ => String::new(),
        };
        extent + "A dashed arrow is still queued, and × marks a message that nothing accepted."
    };
    move || match has_any.get() {
        false => view! { <p class="quiet undrawn">"No message has been sent."</p> }.into_any(),
        true => {
            let legend = view! { <figcaption class="legend">{remark}</figcaption> }.into_any();
            view! {
                <div class="sequence">
                    <Viewport drawing=drawing.into_any() legend ending=".messages.svg" />
                </div>
            }
            .into_any()
        }
    }
}

/// The label of each row, and the rows in which each message is sent and taken. A message that is
/// taken before anything else happens has one row.
fn rows(messages: &[Message]) -> (Vec<String>, Vec<[usize; 2]>) {
    let mut events = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        events.push((message.sent, true, index));
        events.extend(message.taken.filter(|&it| it > message.sent).map(|it| (it, false, index)));
    }
    events.sort_unstable();
    let (mut labels, mut rows) = (Vec::<String>::new(), vec![[0; 2]; messages.len()]);
    let mut last_sent = None;
    for (step, is_sending, index) in events {
        match labels.last_mut() {
            Some(label) if last_sent == Some(index) => *label += &format!("–{step}"),
            _ => labels.push(step.to_string()),
        }
        rows[index][usize::from(!is_sending)..].fill(labels.len() - 1);
        last_sent = is_sending.then_some(index);
    }
    (labels, rows)
}

/// `None` is the environment.
fn parties(messages: &[Message]) -> Vec<Option<&str>> {
    let mut parties = Vec::new();
    for message in messages {
        let is_lost = message.to.is_none() && message.is_discarded;
        for party in [&message.from, if is_lost { &message.from } else { &message.to }] {
            if !parties.contains(&party.as_deref()) {
                parties.push(party.as_deref());
            }
        }
    }
    parties.sort_by_key(Option::is_some);
    parties
}

fn chart(messages: &[Message]) -> AnyView {
    let (parties, (labels, rows)) = (parties(messages), rows(messages));
    let names = Vec::from_iter(parties.iter().map(|it| shortened(it.unwrap_or(OUTSIDE))));
    let widths = (names.iter().map(|it| it.chars().count() as f64 * NAME_ADVANCE + 12.0)).chain(
        messages.iter().map(|it| shortened(&it.text).chars().count() as f64 * LABEL_ADVANCE),
    );
    let lane = widths.fold(76.0, f64::max) + 24.0;
    let x = |party: &Option<String>| {
        let position = parties.iter().position(|it| *it == party.as_deref());
        MARGIN + lane * (position.unwrap_or(0) as f64 + 0.5)
    };
    let y = |row: usize| HEAD + ROW * (row + 1) as f64;
    let has_stub = messages.iter().any(|it| it.from == it.to || it.to.is_none() && it.is_discarded);
    let width = MARGIN + lane * (parties.len() as f64 + if has_stub { 0.5 } else { 0.0 });
    let height = y(labels.len());

    let lifeline = |(position, name): (usize, &String)| {
        let left = MARGIN + lane * position as f64;
        let middle = left + lane / 2.0;
        view! {
            <g class="state leaf">
                <line x1=middle y1=HEAD x2=middle y2=height />
                <rect x=left + 6.0 y="1" width=lane - 12.0 height=HEAD - 1.0 rx="4" />
                {text("name", middle, 18.0, name)}
            </g>
        }
    };
    let number = |(row, label): (usize, &String)| text("number", MARGIN, y(row) + 3.5, label);
    let arrows = messages.iter().zip(rows).map(|(message, [sent, taken])| {
        let start = Point { x: x(&message.from), y: y(sent) };
        arrow(message, start, Point { x: x(&message.to), y: y(taken) })
    });
    view! {
        <svg
            role="img"
            aria-label=format!("{} among {}", counted(messages.len(), "message"), names.join(", "))
            viewBox=format!("0 0 {width} {height}")
            style:width=format!("{width}px")
            style:min-width=format!("{}px", width * 0.7)
        >
            {names.iter().enumerate().map(lifeline).collect_view()}
            {labels.iter().enumerate().map(number).collect_view()}
            {arrows.collect_view()}
        </svg>
    }
    .into_any()
}

fn arrow(message: &Message, start: Point, end: Point) -> AnyView {
    let beside = Point { x: start.x + 24.0, ..start };
    let points = match &message.to {
        None if message.is_discarded => vec![start, beside],
        to if *to == message.from => {
            let end = Point { y: end.y.max(start.y + 8.0), ..end };
            vec![start, beside, Point { x: beside.x, ..end }, end]
        }
        _ => vec![start, end],
    };
    let (side, inset) = if points[1].x < start.x { ("leftward", -6.0) } else { ("rightward", 6.0) };
    let cross = if message.is_discarded { " ×" } else { "" };
    let caption = shortened(&message.text) + cross;
    view! {
        <g class="transition message" class:queued=message.taken.is_none()>
            {leptos::svg::title().child(message.text.clone())}
            <polyline points=listed(&points) />
            <polygon points=listed(&arrowhead(&points)) />
            {text(side, start.x + inset, start.y - 5.0, &caption)}
        </g>
    }
    .into_any()
}
