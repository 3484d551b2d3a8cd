//! A picture on its way to the page: laid out in a worker, then drawn.

use std::cell::RefCell;
use std::sync::Arc;

use leptos::prelude::*;

use super::drawing::Drawing;
use super::layout::Node;
use super::legend::legend;
use super::picture::Picture;
use super::viewport::Viewport;

/// A larger diagram takes many seconds to lay out, so it waits to be asked for.
const MOST_DRAWN_UNASKED: usize = 450;

thread_local! {
    /// The last graph and its layout. Most edits leave the graph as it is, and need no new one.
    static LAST: RefCell<Option<(Node, Arc<Node>)>> = const { RefCell::new(None) };
}

#[component]
pub fn Figure(
    picture: Picture,
    /// Of the name of the saved file.
    ending: &'static str,
) -> impl IntoView {
    let graph = Node::of(&picture);
    let known = LAST.with_borrow(|last| Some(last.as_ref().filter(|it| it.0 == graph)?.1.clone()));
    let size = picture.shapes.len() + picture.arrows.len();
    let picture = Arc::new(picture);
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
        Some(Ok(layout)) => {
            let drawing = view! { <Drawing picture=picture.clone() layout /> }.into_any();
            view! { <Viewport drawing legend=legend(&picture) ending /> }.into_any()
        }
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
                    {format!("It has {size} boxes and arrows, and may take a while.")}
                </span>
            </p>
        }
        .into_any(),
    }
}
