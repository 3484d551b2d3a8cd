//! The configuration graph of the selected answer. It is asked for when it is looked at, and again
//! for each component that is opened.

use std::collections::BTreeMap;
use std::sync::Arc;

use assay_report::temporal::{
    Component, ConfigurationGraph, GraphRequest, GraphView, TemporalOptions,
};
use assay_report::{
    Answer, Ask, Options, Question, QuestionKind, Request, Schedule, Witness, counted,
};
use leptos::prelude::*;

use super::configurations::{extent, picture, summary};
use super::figure::Figure;
use crate::advice::in_page_terms;
use crate::state::{Entry, Session};
use crate::view::answer::consult;
use crate::view::ask_form::fields::select;
use crate::view::prose::Prose;

type Fetched = Result<Arc<ConfigurationGraph>, String>;

#[component]
pub fn Graph(run: Option<Witness>) -> impl IntoView {
    let session = Session::current();
    let run = StoredValue::new(run);
    let opened = RwSignal::new(None);
    // By the component that is open. Components are numbered anew for each text.
    let fetched = RwSignal::new(BTreeMap::<Option<u32>, Fetched>::new());
    let revision = Memo::new(move |_| {
        let entry = session.selected.get();
        entry.filter(|it| !session.is_out_of_date(it)).map(|it| it.revision)
    });
    Effect::new(move |last: Option<Option<u32>>| {
        if revision.get().is_some() && last.is_some_and(|last| last != revision.get()) {
            fetched.write().clear();
            opened.set(None);
        }
        revision.get()
    });
    let current = Memo::new(move |_| fetched.read().get(&opened.get()).cloned());
    Effect::new(move || {
        let (component, is_due) = (opened.get(), current.read().is_none());
        let entry = session.selected.get_untracked().filter(|_| is_due && revision.get().is_some());
        let Some(entry) = entry else { return };
        let run = run.read_value().as_ref().map(|it| it.schedule.clone());
        consult(request(&entry, GraphRequest { component, run }), move |answer| {
            fetched.write().insert(component, graph_of(answer));
        });
    });

    let content = move || match current.get() {
        Some(Ok(graph)) => {
            let picture = picture(&graph, run.read_value().as_ref(), opened);
            view! {
                <p class="quiet about">{account(&graph)}</p>
                {(graph.view != GraphView::Whole).then(|| chooser(&graph, opened))}
                <Figure picture ending=".configurations.svg" />
            }
            .into_any()
        }
        Some(Err(reason)) => view! {
            <p class="offer">
                <button class="button" on:click=move |_| _ = fetched.write().remove(&opened.get())>
                    "Try again"
                </button>
                <span>
                    <Prose text=format!("there is no graph: {}", in_page_terms(&reason)) />
                </span>
            </p>
        }
        .into_any(),
        None => view! { <p class="quiet undrawn">"Searching the configurations…"</p> }.into_any(),
    };
    let back = move || {
        view! {
            <button class="link" on:click=move |_| opened.set(None)>
                "← All components"
            </button>
        }
    };
    (move || opened.get().map(|_| back()), content)
}

/// `reach` under the question's own reading of the model, so that its run is in the graph.
fn request(entry: &Entry, graph: GraphRequest) -> Request {
    let asked = &entry.answer.question;
    let options = Options {
        environment: Some(asked.environment()),
        schedule: Schedule::default(),
        replay: Vec::new(),
        features: Vec::new(),
        temporal: TemporalOptions { graph: Some(Box::new(graph)), ..TemporalOptions::default() },
        ..asked.options.clone()
    };
    let question = Question { options, ..Question::new(QuestionKind::Reach, &asked.subject) };
    Request { ask: Ask::Questions(vec![question]), budget: entry.budget, ..Request::default() }
}

fn graph_of(answer: Option<Answer>) -> Fetched {
    let conclusion = answer.ok_or("the search did not finish")?.conclusion;
    let graph = conclusion.temporal.graph.map(Arc::from);
    graph.ok_or(conclusion.reason.unwrap_or(conclusion.summary))
}

/// What is drawn, and what is left out.
fn account(graph: &ConfigurationGraph) -> String {
    let whole = extent(graph);
    let mut text = match graph.view {
        GraphView::Whole => format!("{whole}. Values that steer nothing are left out."),
        GraphView::Condensation if graph.total_components > graph.components.len() as u64 => {
            format!("{whole}, of which {} are drawn. Click one to open it.", graph.components.len())
        }
        GraphView::Condensation => format!("{whole}, each drawn as a box. Click one to open it."),
        GraphView::Component => {
            let drawn = graph.configurations.len() as u64;
            let own = graph.configurations.first().map(|it| it.component);
            match graph.components.iter().find(|it| Some(it.id) == own) {
                Some(own) if own.size > drawn => {
                    format!("One {}, of which {drawn} are drawn.", summary(own))
                }
                _ => "One component, and those next to it.".to_owned(),
            }
        }
    };
    if graph.omitted_edges > 0 {
        text += &format!(" Left out: {}.", counted(graph.omitted_edges, "arrow"));
    }
    if !graph.is_closed {
        text += " A bound cut the search short, so there is more, and no trap is marked.";
    }
    text
}

/// Opens a closed component without a pointer.
fn chooser(graph: &ConfigurationGraph, opened: RwSignal<Option<u32>>) -> AnyView {
    let is_closed = |id| graph.configurations.iter().all(|it| it.component != id);
    let closed = graph.components.iter().filter(|it| is_closed(it.id));
    let offer =
        |it: &Component| (it.id.to_string(), format!("{} {}", summary(it), it.states.join(", ")));
    let offers =
        [(String::new(), "Open a component…".to_owned())].into_iter().chain(closed.map(offer));
    let chosen = RwSignal::new(String::new());
    Effect::new(move || _ = chosen.read().parse().map(|id| opened.set(Some(id))));
    let menu = select(Some("Component".to_owned()), Vec::from_iter(offers).into(), chosen);
    view! { <p class="about">{menu}</p> }.into_any()
}
