//! What a solver adds to an answer.

mod edges;
pub mod facts;
mod queries;
mod solutions;

use assay_report::Answer;
use assay_report::solving::Solving;
use leptos::prelude::*;

use super::section;
use edges::Edges;
use facts::{ConflictView, WhyView, why_offer};
use solutions::{Mixes, Optima};

pub use queries::QueriesButton;

pub fn sections(answer: &Answer) -> impl IntoView + use<> {
    let Solving { edges, optima, conflict, configurations, why, .. } =
        answer.conclusion.solving.clone();
    let why =
        why.filter(|it| it.is_proved).map(|why| view! { <WhyView why answer=answer.clone() /> });
    vec![
        section("Edges", (!edges.is_empty()).then(|| view! { <Edges edges /> })),
        section("Optimum", (!optima.is_empty()).then(|| view! { <Optima optima /> })),
        section("Conflict", conflict.map(|conflict| view! { <ConflictView conflict /> })),
        section("Mixes that work", configurations.map(|found| view! { <Mixes found /> })),
        section("Why it holds", why),
        section("Proof", why_offer(answer)),
    ]
}
