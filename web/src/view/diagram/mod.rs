//! The diagrams of a behaviour. An answer shows its machines as written, and the graph of its
//! configurations. The stepper adds the flow of its actions, and a chart of its messages.

mod configurations;
mod drawing;
pub mod fault_tree;
mod figure;
pub mod flow;
mod graph;
mod layout;
mod legend;
pub mod machine;
mod picture;
mod sequence;
pub mod viewport;

use std::sync::Arc;

use assay_report::{Answer, QuestionKind, Witness};
use leptos::prelude::*;

pub use figure::Figure;
use graph::Graph;
pub use sequence::SequenceChart;

const MACHINE: &str = "State diagram";
const GRAPH: &str = "Configuration graph";

/// Whether the reader looks at the configuration graph. One diagram is shown at a time.
#[derive(Clone, Copy, Default)]
pub struct Viewing(RwSignal<bool>);

impl Viewing {
    pub fn reset(self) {
        self.0.set(false);
    }
}

#[component]
pub fn Diagrams(answer: Arc<Answer>) -> impl IntoView {
    let Viewing(wants_graph) = expect_context();
    let (has_machine, has_graph) = (answer.conclusion.diagram.is_some(), has_graph(&answer));
    let shows_graph = Memo::new(move |_| has_graph && wants_graph.get());
    let tab = move |title: &'static str, is_graph: bool| {
        view! {
            <button
                aria-pressed=move || (shows_graph.get() == is_graph).to_string()
                on:click=move |_| wants_graph.set(is_graph)
            >
                {title}
            </button>
        }
    };
    let heading = match (has_machine, has_graph) {
        (false, false) => return None,
        (true, true) => (tab(MACHINE, false), " ", tab("Configurations", true)).into_any(),
        (true, false) => MACHINE.into_any(),
        (false, true) => GRAPH.into_any(),
    };
    let content = move || match (&answer.conclusion.diagram, drawn_run(&answer)) {
        (_, run) if shows_graph.get() => view! { <Graph run=run.cloned() /> }.into_any(),
        (Some(diagram), run) => {
            view! { <Figure picture=machine::picture(diagram, run) ending=".machine.svg" /> }
                .into_any()
        }
        (None, _) => view! {
            <p class="tools">
                <button class="link" on:click=move |_| wants_graph.set(true)>
                    "Draw every configuration that a run can reach"
                </button>
            </p>
        }
        .into_any(),
    };
    Some(view! {
        <section
            class="diagrams"
            aria-label=move || if shows_graph.get() || !has_machine { GRAPH } else { MACHINE }
        >
            <h3>{heading}</h3>
            {content}
        </section>
    })
}

/// Whether it is about a behaviour, and leaves no input free.
pub fn has_graph(Answer { question, conclusion, progress, .. }: &Answer) -> bool {
    let has_behaviour = conclusion.diagram.is_some() || conclusion.stats.moves > 0;
    has_behaviour
        && progress.is_none()
        && question.options.free.is_empty()
        && !matches!(question.kind, QuestionKind::Sweep | QuestionKind::Solve)
}

/// The run whose steps are numbered along the arrows.
fn drawn_run(Answer { conclusion, .. }: &Answer) -> Option<&Witness> {
    conclusion.witness.as_ref().or_else(|| conclusion.findings.first()?.witness.as_ref())
}
