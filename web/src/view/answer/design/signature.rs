//! The ports of a system, and what each output depends on.

use assay_report::design::{Port, Signature, Wiring};
use leptos::prelude::*;

use crate::view::source_link::SourceLink;

#[component]
pub fn Ports(signature: Signature) -> impl IntoView {
    let row = |port: Port| {
        let sources = port.depends_on.map(|it| match it.as_slice() {
            [] => "nothing".into_any(),
            sources => view! { <code>{sources.join(", ")}</code> }.into_any(),
        });
        view! {
            <tr>
                <td>
                    <code>{port.name}</code>
                </td>
                <td>{port.direction.word()}</td>
                <td class:dangling=port.wiring == Wiring::Dangling>{port.wiring.word()}</td>
                <td>{sources}</td>
                <td class="last">
                    <SourceLink location=Some(port.location) />
                </td>
            </tr>
        }
    };
    let opaque = (!signature.opaque.is_empty()).then(|| {
        view! {
            <p class="quiet">
                "Not judged, as nothing inside them names a port: "
                <code>{signature.opaque.join(", ")}</code>
            </p>
        }
    });
    let heading = |title| view! { <th scope="col">{title}</th> };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label="Table of ports">
            <table class="ports">
                <thead>
                    <tr>{["Port", "Direction", "Wiring", "Depends on", "Place"].map(heading)}</tr>
                </thead>
                <tbody>{signature.ports.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        {opaque}
    }
}
