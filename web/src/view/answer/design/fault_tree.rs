//! A fault tree, and the way to one of a higher order.

use assay_report::design::FaultTree;
use assay_report::{Answer, Bound, Request};
use leptos::prelude::*;

use crate::state::Session;
use crate::view::diagram::{Figure, fault_tree};

#[component]
pub fn Tree(tree: FaultTree, answer: Answer) -> impl IntoView {
    let session = Session::current();
    let picture = fault_tree::picture(&tree, &answer.conclusion.findings);
    let is_cut =
        answer.conclusion.bounds.iter().any(|it| it.reached && it.name == Bound::MAX_ORDER);
    let (order, mut question) = (tree.max_order.saturating_add(1), answer.question);
    question.options.design.max_order = Some(order);
    let raise = move |_| {
        if let Some(entry) = session.selected.get_untracked() {
            session.pose(Request { budget: entry.budget, ..Request::of(question.clone()) });
        }
    };
    let offer = is_cut.then(|| {
        view! {
            <p class="offer">
                <button class="button" on:click=raise>
                    {format!("Go on to order {order}")}
                </button>
            </p>
        }
    });
    view! {
        <Figure picture ending=".fault-tree.svg" />
        {offer}
    }
}
