//! The selected answer: the plain sentence, what it rests on, and its evidence.

mod clauses;
mod findings;
mod grounds;
mod headline;
mod opener;
mod outcomes;
mod plan;
mod values;
mod witness;

use assay_report::{Answer, Conclusion, Step};
use leptos::prelude::*;

use super::diagram::DiagramView;
use crate::state::Session;
use clauses::Clauses;
use findings::Findings;
use grounds::Grounds;
use headline::Headline;
use outcomes::Outcomes;
use plan::Plan;
use values::ValueTable;
use witness::WitnessView;

/// The step that the reader has picked from any of the answer's runs. The diagram shows it.
#[derive(Clone, Copy)]
pub struct PickedStep(pub RwSignal<Option<Step>>);

#[component]
pub fn AnswerView() -> impl IntoView {
    let session = Session::current();
    let picked = RwSignal::new(None);
    provide_context(PickedStep(picked));
    let answer = Memo::new(move |_| session.selected.get().map(|entry| entry.answer));
    let key = Memo::new(move |_| session.selected.get().map(|entry| entry.key));
    let article = NodeRef::<leptos::html::Article>::new();
    Effect::new(move || {
        key.track();
        if let Some(article) = article.get() {
            article.set_scroll_top(0);
        }
    });
    Effect::new(move || {
        answer.track();
        picked.set(None);
    });
    let is_out_of_date = move || {
        let selected = session.selected.read();
        selected.as_ref().is_some_and(|entry| session.is_out_of_date(entry))
    };
    let content = move || match answer.get() {
        Some(answer) => view! {
            <Headline answer=answer.clone() />
            {answer.progress.is_none().then(|| view! { <Grounds answer=answer.clone() /> })}
            {evidence(&answer)}
        }
        .into_any(),
        None if session.checker.is_busy() || session.checker.is_interrupted() => ().into_any(),
        None => view! {
            <p class="quiet empty">
                "This model states no question. Add a constraint, a requirement, "
                "an action or a state machine, or ask your own."
            </p>
        }
        .into_any(),
    };

    view! {
        <article
            class="answer"
            class:out-of-date=is_out_of_date
            node_ref=article
            aria-label="Answer"
            tabindex="0"
        >
            <Show when=is_out_of_date>
                <p class="stale">"Out of date: this answer is about earlier text"</p>
            </Show>
            {content}
        </article>
    }
}

fn evidence(answer: &Answer) -> impl IntoView + use<> {
    let Conclusion { clauses, diagram, outcomes, findings, witness, values, states, stats, .. } =
        answer.conclusion.clone();
    let way_in = witness.clone().or_else(|| findings.first()?.witness.clone());
    let diagram = diagram.map(|diagram| view! { <DiagramView diagram way_in /> });
    let clauses = (!clauses.is_empty()).then(|| view! { <Clauses clauses /> });
    let outcomes =
        (!outcomes.is_empty()).then(|| view! { <Outcomes outcomes total=stats.outcomes /> });
    let findings = (!findings.is_empty()).then(|| view! { <Findings findings /> });
    // A run of no steps has nothing to show but its values.
    let witness = witness.filter(|witness| witness.length() > 0);
    let values_title = if witness.is_some() { "Final values" } else { "Values" };
    let witness = witness.map(|witness| view! { <WitnessView witness /> });
    let values =
        (!values.is_empty() || !states.is_empty()).then(|| view! { <ValueTable values states /> });
    let (plan, results) = (answer.plan.clone(), answer.results.clone());
    let plan = (!plan.is_empty()).then(|| view! { <Plan plan results /> });
    let runs = (
        section("What is false", clauses),
        section("Outcomes", outcomes),
        section("Findings", findings),
        section("Witness", witness),
        section(values_title, values),
        section("Engine plan", plan),
    );
    view! {
        <div class="evidence">
            {section("State diagram", diagram)} <div class="runs">{runs}</div>
        </div>
    }
}

fn section(title: &'static str, content: Option<impl IntoView>) -> impl IntoView {
    content.map(|content| {
        view! {
            <section aria-label=title>
                <h3>{title}</h3>
                {content}
            </section>
        }
    })
}
