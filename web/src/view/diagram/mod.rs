//! The subject's state machines, with what the answer found in them.

mod drawing;
mod layout;
mod legend;

use std::cell::RefCell;
use std::sync::Arc;

use assay_report::{Diagram, Mark, Witness};
use leptos::prelude::*;

use drawing::Drawing;
use layout::{Node, shortened};
use legend::Legend;

/// A larger diagram takes many seconds to lay out, so it waits to be asked for.
const MOST_DRAWN_UNASKED: usize = 400;
const MOST_STEP_NUMBERS: usize = 3;

thread_local! {
    /// The last graph and its layout. Most edits leave the graph as it is, and need no new one.
    static LAST: RefCell<Option<(Node, Arc<Node>)>> = const { RefCell::new(None) };
}

#[component]
pub fn DiagramView(
    diagram: Diagram,
    /// The run whose steps are numbered along the transitions.
    way_in: Option<Witness>,
) -> impl IntoView {
    let graph = Node::of(&diagram, &captions(&diagram, way_in));
    let known = LAST.with_borrow(|last| Some(last.as_ref().filter(|it| it.0 == graph)?.1.clone()));
    let size = diagram.states.len() + diagram.transitions.len();
    let is_wanted = RwSignal::new(size <= MOST_DRAWN_UNASKED);
    let layout = RwSignal::new(known.map(Ok));
    Effect::new(move || {
        if is_wanted.get() && layout.read().is_none() {
            let graph = graph.clone();
            leptos::task::spawn_local(async move {
                let placed = graph.laid_out().await.map(Arc::new);
                if let Ok(placed) = &placed {
                    LAST.set(Some((graph, placed.clone())));
                }
                layout.try_set(Some(placed));
            });
        }
    });

    move || match layout.get() {
        Some(Ok(layout)) => view! {
            <figure class="diagram">
                <div class="scroller" tabindex="0" role="group" aria-label="Drawing">
                    <Drawing diagram=diagram.clone() layout />
                </div>
                <Legend diagram=diagram.clone() />
            </figure>
        }
        .into_any(),
        Some(Err(reason)) => view! {
            <p class="offer">
                <button class="button" on:click=move |_| layout.set(None)>
                    "Try again"
                </button>
                {format!("The diagram could not be laid out: {reason}.")}
            </p>
        }
        .into_any(),
        None if is_wanted.get() => {
            view! { <p class="quiet undrawn">"Laying out the diagram…"</p> }.into_any()
        }
        None => view! {
            <p class="offer">
                <button class="button" on:click=move |_| is_wanted.set(true)>
                    "Draw it"
                </button>
                <span class="quiet">
                    {format!("It has {size} states and transitions, and may take a while.")}
                </span>
            </p>
        }
        .into_any(),
    }
}

/// The text beside each transition: the steps of the way in that fire it, then its label.
fn captions(diagram: &Diagram, way_in: Option<Witness>) -> Vec<String> {
    let steps = way_in.map(|witness| witness.steps).unwrap_or_default();
    let caption = |(index, transition): (u32, &assay_report::DiagramTransition)| {
        let firings = steps.iter().filter(|step| step.transitions.contains(&index));
        let mut numbers: Vec<_> = firings.map(|step| step.number.to_string()).collect();
        if numbers.len() > MOST_STEP_NUMBERS {
            numbers.splice(MOST_STEP_NUMBERS.., ["…".to_owned()]);
        }
        let lead = match &numbers[..] {
            _ if transition.marks.contains(&Mark::Dead) => "×".to_owned(),
            [] => String::new(),
            numbers => format!("({})", numbers.join(",")),
        };
        format!("{lead} {}", shortened(&transition.label)).trim().to_owned()
    };
    (0..).zip(&diagram.transitions).map(caption).collect()
}
