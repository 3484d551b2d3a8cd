//! The selected answer: the plain sentence, what it rests on, and its evidence.

mod aside;
mod clauses;
mod design;
mod findings;
mod grounds;
mod headline;
pub mod opener;
mod outcomes;
mod plan;
mod replay;
mod save_button;
mod sensitivities;
mod side_by_side;
mod solving;
mod sweep;
mod temporal;
pub mod values;
pub mod witness;

use std::sync::Arc;

use assay_report::{Answer, Conclusion, Step, Verdict};
use leptos::prelude::*;

use super::diagram::{Diagrams, Viewing};
use crate::state::Session;
pub use aside::consult;
use clauses::Clauses;
use findings::Findings;
use grounds::Grounds;
use headline::Headline;
use outcomes::Outcomes;
use plan::Plan;
pub use save_button::SaveButton;
use sensitivities::Sensitivities;
use sweep::{Arrangement, Sweep};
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
    // How an answer is looked at lasts through edits, until another question is selected.
    let (viewing, arrangement) = (Viewing::default(), Arrangement::default());
    provide_context(viewing);
    provide_context(arrangement);
    let answer = Memo::new(move |_| session.selected.get().map(|entry| entry.answer));
    let key = Memo::new(move |_| session.selected.get().map(|entry| entry.key));
    let article = NodeRef::<leptos::html::Article>::new();
    Effect::new(move || {
        key.track();
        viewing.reset();
        arrangement.reset();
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
        Some(answer) => untrack(|| {
            view! {
                <Headline answer=answer.clone() />
                {answer.progress.is_none().then(|| view! { <Grounds answer=answer.clone() /> })}
                {evidence(&answer)}
            }
            .into_any()
        }),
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

fn evidence(answer: &Arc<Answer>) -> impl IntoView + use<> {
    let Conclusion { verdict, columns, rows, sensitivities, .. } = answer.conclusion.clone();
    let is_sweep = verdict == Verdict::Table && !rows.is_empty();
    let sweep = is_sweep.then(|| view! { <Sweep columns rows /> }.into_any());
    let sensitivities =
        (!sensitivities.is_empty()).then(|| view! { <Sensitivities sensitivities /> });
    // These take the place of the witness, and need the whole width.
    let paired = replay::beside_saved(answer).map(|it| titled("Replay", it));
    let paired = paired.or_else(|| temporal::contrast(answer).map(|it| titled("Witness", it)));
    let runs = runs(answer, paired.is_some());
    let has_machine = answer.conclusion.diagram.is_some();
    let diagrams = view! { <Diagrams answer=answer.clone() /> }.into_any();
    let (beside, below) = if has_machine { (Some(diagrams), None) } else { (None, Some(diagrams)) };
    let plan = (!answer.plan.is_empty()).then(|| {
        view! {
            <Plan answer=answer.clone() />
            <solving::QueriesButton answer=answer.clone() />
        }
    });
    view! {
        {sweep}
        {design::tree(answer)}
        {section("Two runs that differ", sensitivities)}
        {paired}
        <div class="evidence">
            {beside} <div class="runs">{runs} {below} {section("Engine plan", plan)}</div>
        </div>
    }
}

fn runs(answer: &Answer, is_witness_shown: bool) -> Vec<AnyView> {
    let Conclusion { clauses, outcomes, findings, witness, values, states, stats, .. } =
        answer.conclusion.clone();
    let clauses = (!clauses.is_empty()).then(|| view! { <Clauses clauses /> });
    let inputs = witness.as_ref().map(|it| it.inputs.clone()).filter(|it| !it.is_empty());
    let inputs = inputs.map(|values| view! { <ValueTable values states=Vec::new() /> });
    let outcomes =
        (!outcomes.is_empty()).then(|| view! { <Outcomes outcomes total=stats.outcomes /> });
    let findings = (!findings.is_empty()).then(|| view! { <Findings findings /> });
    // A run of no steps has nothing to show but its values, unless staying there is its point.
    let is_of_pattern = answer.conclusion.temporal.sentence.is_some();
    let has_steps = witness.as_ref().is_some_and(|it| it.length() > 0 || is_of_pattern);
    let values_title = if has_steps { "Final values" } else { "Values" };
    let values =
        (!values.is_empty() || !states.is_empty()).then(|| view! { <ValueTable values states /> });
    let witness = witness.filter(|_| has_steps && !is_witness_shown);
    let witness = witness.map(|witness| view! { <WitnessView witness /> });
    vec![
        section("What is false", clauses),
        section("Inputs", inputs),
        super::hunting::sections(answer),
        solving::sections(answer).into_any(),
        temporal::sections(answer).into_any(),
        section("Outcomes", outcomes),
        section("Findings", findings),
        section("Witness", witness),
        design::sections(answer),
        section(values_title, values),
    ]
}

pub fn section(title: &'static str, content: Option<impl IntoView + 'static>) -> AnyView {
    content.map(|content| titled(title, content.into_any())).into_any()
}

fn titled(title: &'static str, content: AnyView) -> AnyView {
    view! {
        <section aria-label=title>
            <h3>{title}</h3>
            {content}
        </section>
    }
    .into_any()
}
