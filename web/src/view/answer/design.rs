//! What a question about a design adds to an answer.

mod contracts;
mod fault_tree;
mod signature;
mod simulation;

use assay_report::Answer;
use assay_report::design::{Design, Refinement};
use leptos::prelude::*;

use super::section;
use super::solving::facts::list;
use crate::view::prose::Prose;
use contracts::Contracts;
use fault_tree::Tree;
use signature::Ports;
use simulation::SimulationView;

/// It needs the whole width.
pub fn tree(answer: &Answer) -> AnyView {
    let tree = answer.conclusion.design.fault_tree.clone();
    section("Fault tree", tree.map(|tree| view! { <Tree tree=*tree answer=answer.clone() /> }))
}

pub fn sections(answer: &Answer) -> AnyView {
    let Design { contracts, refinement, simulation, signature, .. } =
        answer.conclusion.design.clone();
    vec![
        section("Contracts", (!contracts.is_empty()).then(|| view! { <Contracts contracts /> })),
        section("What was weighed", refinement.map(|it| weighed(&it))),
        section("Simulation", simulation.map(|it| view! { <SimulationView simulation=*it /> })),
        section("Ports", signature.map(|it| view! { <Ports signature=*it /> })),
    ]
    .into_any()
}

fn weighed(refinement: &Refinement) -> AnyView {
    let lists = refinement.lists().map(|(title, facts)| {
        view! {
            <p class="quiet">
                <Prose text=title.to_owned() phrase=true />
            </p>
            {list(facts.to_vec())}
        }
    });
    view! { <div class="weighed">{lists.collect_view()}</div> }.into_any()
}
