//! What each worker is doing, and the setting of how many there are.

use assay_report::Activity;
use leptos::prelude::*;

use crate::state::{MOST_JOBS, Session};
use crate::wording::unqualified;

#[component]
pub fn WorkerCount() -> impl IntoView {
    let checker = Session::current().checker;
    let work = Memo::new(move |_| checker.work());
    // Jobs outlast a cut in their number.
    let lanes = move || 0..work.read().len().max(checker.jobs() as usize);
    let lamp = move |lane: usize| view! { <i class:busy=move || { lane < work.read().len() }></i> };
    let row = move |lane: usize| view! { <li>{move || doing(work.read().get(lane))}</li> };
    let option = move |jobs: u32| {
        view! { <option prop:selected=move || jobs == checker.jobs()>{jobs}</option> }
    };
    let choose = move |event| {
        if let Ok(jobs) = event_target_value(&event).parse() {
            checker.set_jobs(jobs);
        }
    };

    view! {
        <details class="workers">
            <summary>
                <span class="lamps" aria-hidden="true">
                    <For each=lanes key=|lane| *lane children=lamp />
                </span>
                {move || format!("{} at work", work.read().len())}
            </summary>
            <ol aria-label="Workers at work">
                <For each=lanes key=|lane| *lane children=row />
            </ol>
        </details>
        <label class="worker-count">
            "Workers" <select on:change=choose>{(1..=MOST_JOBS).map(option).collect_view()}</select>
        </label>
    }
}

fn doing(activity: Option<&Activity>) -> AnyView {
    let Some(Activity { subject, engine, task, stats, .. }) = activity else {
        return "idle".into_any();
    };
    let effort = stats.to_string();
    view! {
        <b>{unqualified(subject).to_owned()}</b>
        " "
        <code>{engine.clone()}</code>
        " "
        {task.clone()}
        {(!effort.is_empty()).then(|| format!(": {effort}"))}
    }
    .into_any()
}
