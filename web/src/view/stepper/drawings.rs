//! The machines, the actions and the messages of the run. One drawing is shown at a time.

use assay_report::stepping::{Flow, FlowNode};
use leptos::prelude::*;

use crate::state::Session;
use crate::view::diagram::{Figure, SequenceChart, flow, machine};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    States,
    Actions,
    Messages,
}

impl Tab {
    fn title(self) -> &'static str {
        match self {
            Tab::States => "States",
            Tab::Actions => "Actions",
            Tab::Messages => "Messages",
        }
    }
}

#[component]
pub fn Drawings() -> impl IntoView {
    let scene = Session::current().stepper.scene;
    // These stay the same from step to step, so they are laid out once.
    let diagram = Memo::new(move |_| scene.read().diagram.clone());
    let net = Memo::new(move |_| {
        let Flow { nodes, edges } = scene.read().standpoint.flow.clone();
        Flow { nodes: nodes.into_iter().map(|it| FlowNode { tokens: 0, ..it }).collect(), edges }
    });
    let messages = Memo::new(move |_| scene.read().standpoint.messages.clone());
    let tabs = Memo::new(move |_| {
        let all = [
            (Tab::States, diagram.read().is_some()),
            (Tab::Actions, !net.read().nodes.is_empty()),
            (Tab::Messages, true),
        ];
        Vec::from_iter(all.into_iter().filter_map(|(tab, has_any)| has_any.then_some(tab)))
    });
    let wanted = RwSignal::new(Tab::States);
    let shown = Memo::new(move |_| {
        let tabs = tabs.read();
        if tabs.contains(&wanted.get()) { wanted.get() } else { tabs[0] }
    });
    let button = move |tab: Tab| {
        view! {
            <button
                aria-pressed=move || (shown.get() == tab).to_string()
                on:click=move |_| wanted.set(tab)
            >
                {tab.title()}
            </button>
            " "
        }
    };
    let tokens = move |node: usize| {
        Signal::derive(move || {
            scene.read().standpoint.flow.nodes.get(node).map_or(0, |it| it.tokens)
        })
    };
    let drawing = move || match shown.get() {
        Tab::States => (diagram.get())
            .map(
                |it| view! { <Figure picture=machine::picture(&it, None) ending=".machine.svg" /> },
            )
            .into_any(),
        Tab::Actions => {
            view! { <Figure picture=flow::picture(&net.get(), tokens) ending=".flow.svg" /> }
                .into_any()
        }
        Tab::Messages => view! { <SequenceChart messages /> }.into_any(),
    };
    view! {
        <section class="diagrams" aria-label="Drawings">
            <h3>{move || tabs.get().into_iter().map(button).collect_view()}</h3>
            {drawing}
        </section>
    }
}
