//! The whole page: text on the left, answers on the right.

use leptos::ev;
use leptos::prelude::*;

use super::answer::AnswerView;
use super::ask_form::AskForm;
use super::console::Console;
use super::editor::Editor;
use super::evidence::{Evidence, EvidenceButton, EvidencePanel};
use super::hunting::Finding;
use super::link_banner::LinkBanner;
use super::notice_list::NoticeList;
use super::problems::Problems;
use super::question_list::QuestionList;
use super::saving_status::SavingStatus;
use super::solver::SolverProgress;
use super::status::Status;
use super::stepper::StepperPane;
use super::tabs::Tabs;
use super::top_bar::TopBar;
use super::workers::WorkerCount;
use crate::state::Session;

#[component]
pub fn Workbench() -> impl IntoView {
    let session = Session::start();
    provide_context(session);
    provide_context(Evidence::default());
    let is_dropping = accept_drops(session);
    let is_asking = RwSignal::new(false);
    let is_stepping = Memo::new(move |_| session.stepper.question().is_some());
    let finding = Finding::default();
    let ask_button = NodeRef::<leptos::html::Button>::new();
    let close_form = move || {
        is_asking.set(false);
        if let Some(button) = ask_button.get_untracked() {
            _ = button.focus();
        }
    };

    view! {
        <div class="workbench" class:dropping=is_dropping class:embedded=session.is_embedded>
            <header>
                <TopBar />
                <NoticeList />
                <SolverProgress />
                <LinkBanner />
            </header>
            <main class="panes">
                <section class="pane" aria-label="Model">
                    <Tabs />
                    <Editor />
                    <Problems />
                    <Console />
                </section>
                <Show when=move || is_stepping.get()>
                    <StepperPane />
                </Show>
                <section class="pane" aria-label="Questions and answers" hidden=is_stepping>
                    <div class="pane-bar">
                        <h2>"Questions"</h2>
                        <Status />
                        <EvidenceButton />
                        <button
                            class="button"
                            node_ref=ask_button
                            aria-expanded=move || is_asking.get().to_string()
                            on:click=move |_| is_asking.update(|it| *it = !*it)
                        >
                            "Ask your own…"
                        </button>
                        {finding.button()}
                    </div>
                    {finding.form()}
                    <Show when=move || is_asking.get()>
                        <AskForm on_close=close_form />
                    </Show>
                    <EvidencePanel />
                    <QuestionList />
                    <AnswerView />
                </section>
            </main>
            <footer class="footer">
                <span>"Everything runs in this tab. Nothing is uploaded."</span>
                <SavingStatus />
                <WorkerCount />
                <a href="notices.txt" target="_blank">
                    "Licences"
                </a>
            </footer>
        </div>
    }
}

/// Opens the files that are dropped anywhere on the page. The signal is on while some hover.
fn accept_drops(session: Session) -> RwSignal<bool> {
    let is_dropping = RwSignal::new(false);
    let dragged_files = |event: &ev::DragEvent| {
        let dragged = event.data_transfer()?;
        dragged.types().includes(&"Files".into(), 0).then(|| {
            event.prevent_default();
            dragged
        })
    };
    window_event_listener(ev::dragover, move |event| {
        is_dropping.set(dragged_files(&event).is_some());
    });
    window_event_listener(ev::dragleave, move |_| is_dropping.set(false));
    window_event_listener(ev::drop, move |event| {
        is_dropping.set(false);
        if let Some(files) = dragged_files(&event) {
            session.open_dropped(&files);
        }
    });
    is_dropping
}
