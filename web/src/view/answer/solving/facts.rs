//! The facts of a proof and the conditions of a conflict. The editor marks them while they are shown.

use assay_report::solving::{Conflict, EvidenceFile, Fact, Why};
use assay_report::{Answer, Ask, PlanStatus, Verdict, counted};
use leptos::prelude::*;

use crate::state::{Session, with_solver};
use crate::view::answer::SaveButton;
use crate::view::answer::opener::Opener;
use crate::view::evidence::Evidence;
use crate::view::prose::Prose;
use crate::view::source_link::SourceLink;
use crate::wording::unqualified;

#[component]
pub fn WhyView(why: Why, answer: Answer) -> impl IntoView {
    mark(&why.used);
    let evidence = Evidence::current();
    let save = move |()| {
        let file = EvidenceFile::record(&Ask::Questions(vec![answer.question.clone()]), [&answer]);
        let file = file.ok_or("this answer has no proof to save")?;
        evidence.follow("Saved evidence".to_owned(), &file);
        Ok(file.encode())
    };
    let (summary, is_open, spare) = (why.summary(), RwSignal::new(false), why.unused);
    let label = format!("{} read, and not needed", counted(spare.len(), "fact"));
    let spare = (!spare.is_empty()).then(|| {
        view! {
            <Opener is_open label />
            {move || is_open.get().then(|| list(spare.clone()))}
        }
    });
    view! {
        <p>{summary.map(|text| view! { <Prose text /> })}</p>
        {list(why.used)}
        {spare}
        <p class="tools">
            <SaveButton label="Save evidence" ending=".evidence.json" content=save />
        </p>
    }
}

#[component]
pub fn ConflictView(conflict: Conflict) -> impl IntoView {
    mark(&conflict.conditions);
    view! {
        <p>"These cannot all be true. The set is " {conflict.quality()} "."</p>
        {list(conflict.conditions)}
    }
}

/// Of a structure's property that is true, and has not said why.
pub fn why_offer(answer: &Answer) -> Option<impl IntoView + use<>> {
    let by = |engine| {
        answer.plan.iter().any(|it| it.engine == engine && it.status == PlanStatus::Answered)
    };
    let is_offered = matches!(answer.conclusion.verdict, Verdict::Holds(_))
        && answer.question.kind == assay_report::QuestionKind::Holds
        && !answer.question.options.solving.why
        && ["run", "prove", "cover"].into_iter().any(by);
    let (session, mut question) = (Session::current(), answer.question.clone());
    question.options.solving.why = true;
    is_offered.then(|| {
        view! {
            <p class="offer">
                <button class="button" on:click=move |_| session.pose(with_solver(question.clone()))>
                    "Prove it, and show why"
                </button>
                <span class="quiet">"It names the facts that the proof needs. Z3 is fetched once."</span>
            </p>
        }
    })
}

/// The places are those of the text that the answer is about.
fn mark(facts: &[Fact]) {
    let session = Session::current();
    let locations = Vec::from_iter(facts.iter().filter_map(|it| it.location.clone()));
    let revision = Memo::new(move |_| session.selected.read().as_ref().map(|it| it.revision));
    Effect::new(move || {
        if revision.get() == Some(session.project.revision()) {
            session.project.mark_facts(locations.clone());
        }
    });
}

pub fn list(facts: Vec<Fact>) -> impl IntoView {
    let item = |fact: Fact| {
        view! {
            <li>
                <code>
                    <b>{unqualified(&fact.name).to_owned()}</b>
                </code>
                " "
                <code>{fact.text}</code>
                " "
                <SourceLink location=fact.location />
            </li>
        }
    };
    view! { <ul class="facts">{facts.into_iter().map(item).collect_view()}</ul> }
}
