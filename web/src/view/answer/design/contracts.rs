//! Each requirement's clauses, with the origin of those that it does not declare itself.

use assay_report::design::{Contract, ContractClause};
use leptos::prelude::*;

use crate::view::prose::Prose;
use crate::view::source_link::SourceLink;
use crate::wording::unqualified;

#[component]
pub fn Contracts(contracts: Vec<Contract>) -> impl IntoView {
    let contract = |contract: Contract| {
        let text = contract.summary();
        view! {
            <li>
                <p class="contract-head">
                    <code>
                        <b>{unqualified(&contract.name).to_owned()}</b>
                    </code>
                    " "
                    <code class="quiet">{contract.subject}</code>
                    " "
                    <span class="quiet">
                        <Prose text phrase=true />
                    </span>
                    " "
                    <SourceLink location=Some(contract.location) />
                </p>
                <ul class="facts">{contract.clauses.into_iter().map(clause).collect_view()}</ul>
            </li>
        }
    };
    view! { <ul class="contracts">{contracts.into_iter().map(contract).collect_view()}</ul> }
}

fn clause(clause: ContractClause) -> impl IntoView {
    let origin = clause.origin().map(|text| {
        view! {
            <span class="origin">
                <Prose text phrase=true />
            </span>
        }
    });
    let text =
        clause.text.map_or("in prose".into_any(), |text| view! { <code>{text}</code> }.into_any());
    view! {
        <li>
            <span>{clause.role.word()} " " <code>{clause.name}</code></span>
            " "
            <span>{text} " " {origin}</span>
            " "
            <SourceLink location=Some(clause.location) />
        </li>
    }
}
