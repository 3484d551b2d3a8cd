//! The engines that were considered, in order, each with its own standing.

use assay_report::{EngineResult, PlanStep};
use leptos::prelude::*;

use crate::view::prose::Prose;
use crate::wording::spaced;

#[component]
pub fn Plan(plan: Vec<PlanStep>, results: Vec<EngineResult>) -> impl IntoView {
    let item = |step: PlanStep| {
        let result = results.iter().find(|result| result.engine == step.engine);
        let standing = result.map(|it| it.standing.clone()).or(step.reason);
        view! {
            <li>
                <code>{step.engine}</code>
                " "
                <span>{spaced(step.status.word())}</span>
                " "
                <span class="quiet">{result.map(|it| it.stats.to_string())}</span>
                " "
                {standing
                    .map(|text| {
                        view! {
                            <p class="quiet">
                                <Prose text phrase=true />
                            </p>
                        }
                    })}
            </li>
        }
    };
    view! { <ol class="plan">{plan.into_iter().map(item).collect_view()}</ol> }
}
