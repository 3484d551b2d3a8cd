//! What a search found to warn of. The first one's way in is open, as the diagram numbers it.

use assay_report::{
    Ask, Finding, FindingCode, Options, Question, QuestionKind, Request, Schedule, counted,
};
use leptos::prelude::*;

use super::opener::Opener;
use super::values::ValueTable;
use super::witness::WitnessView;
use crate::state::Session;
use crate::view::prose::Prose;
use crate::view::source_link::SourceLink;
use crate::wording::spaced;

#[component]
pub fn Findings(findings: Vec<Finding>) -> impl IntoView {
    view! { <ul class="findings">{findings.into_iter().enumerate().map(item).collect_view()}</ul> }
}

fn item((position, finding): (usize, Finding)) -> impl IntoView {
    let is_open = RwSignal::new(position == 0);
    let way_in = finding.witness.map(|witness| {
        let is_design = finding.code == FindingCode::CutSet && witness.is_only_values();
        let label = match is_design {
            true => "A design that shows it".to_owned(),
            false => format!("The way there: {}", counted(witness.length(), "step")),
        };
        let shown = move || match is_design {
            true => {
                view! { <ValueTable values=witness.inputs.clone() states=Vec::new() /> }.into_any()
            }
            false => view! { <WitnessView witness=witness.clone() /> }.into_any(),
        };
        view! {
            <Opener is_open label />
            {move || is_open.get().then(&shown)}
        }
    });
    view! {
        <li>
            <p class="finding-head">
                <strong>{spaced(finding.code.word())}</strong>
                <SourceLink location=finding.location />
            </p>
            <p>
                <Prose text=finding.message />
            </p>
            {way_in}
            {(finding.code == FindingCode::ScheduleDependent).then(comparison_offer)}
        </li>
    }
}

/// Of one run, whose result another run does not share.
fn comparison_offer() -> impl IntoView {
    let session = Session::current();
    let entry = session.selected.get_untracked().filter(|it| it.key.0.kind == QuestionKind::Run)?;
    let asked = &entry.answer.question;
    let question = Question {
        options: Options { schedule: Schedule::default(), ..asked.options.clone() },
        ..Question::new(QuestionKind::Sensitive, &asked.subject)
    };
    let request =
        Request { ask: Ask::Questions(vec![question]), budget: entry.budget, ..Request::default() };
    Some(view! {
        <p class="offer">
            <button class="button" on:click=move |_| session.pose(request.clone())>
                "Compare the two runs"
            </button>
        </p>
    })
}
