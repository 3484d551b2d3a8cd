//! The pairs of a simulation, or the pair at which there is none.

use assay_report::design::{Pair, Simulation};
use leptos::prelude::*;

#[component]
pub fn SimulationView(simulation: Simulation) -> impl IntoView {
    let Simulation { shared, relation, broken, .. } = simulation;
    let lead = match broken {
        Some(_) => "From this pair, the parent cannot follow the last step of the witness.",
        None => "In each pair, the parent can follow every step of the subject.",
    };
    let cell = |side: String| {
        view! {
            <td>
                <code>{side}</code>
            </td>
        }
    };
    let row = |pair: Pair| view! { <tr>{pair.sides().map(cell)}</tr> };
    view! {
        <p>{lead}</p>
        <table>
            <thead>
                <tr>
                    <th scope="col">"The subject in"</th>
                    <th scope="col">"The parent in"</th>
                </tr>
            </thead>
            <tbody>{relation.into_iter().chain(broken).map(row).collect_view()}</tbody>
        </table>
        <p class="quiet">"Shared states: " <code>{shared.join(", ")}</code> ". Any other stutters."</p>
    }
}
