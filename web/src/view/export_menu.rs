//! The menu that saves the answers on show, for people and for other programs.

use assay_report::protocol::Packed;
use assay_report::{Answer, Format, Report};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::menu::Menu;
use crate::glue;
use crate::saving::save_file;
use crate::state::Session;

#[component]
pub fn ExportMenu() -> impl IntoView {
    let session = Session::current();
    let checker = session.checker;
    // An export holds the text beside its answers, so they must be about that text.
    let is_settled = Memo::new(move |_| {
        !checker.is_busy()
            && !checker.is_interrupted()
            && checker.reading.read().revision == session.project.revision()
            && !checker.entries.read().iter().any(|entry| session.is_out_of_date(entry))
    });
    let item = move |label: &'static str, format: Format, file: &'static str| {
        let is_offered = move || is_settled.get() && suits(session, format);
        view! {
            <li>
                <button disabled=move || !is_offered() on:click=move |_| export(session, format, file)>
                    <span>{label}</span> " " <span class="quiet">{file}</span>
                </button>
            </li>
        }
    };

    view! {
        <Menu label="Export">
            <ul class="files-menu">
                <Show when=move || !is_settled.get()>
                    <li class="note quiet">"The answers for this text are not all in."</li>
                </Show>
                <li class="heading">"All the answers"</li>
                {item("A page to read, with the model", Format::Html, "report.html")}
                {item("Data for programs", Format::Json, "report.json")}
                <li class="heading">"The answer on show"</li>
                {item("Its diagram, for Graphviz", Format::Dot, "diagram.dot")}
                {item("Its witness, as an ITF trace", Format::Itf, "witness.itf.json")}
            </ul>
        </Menu>
    }
}

fn suits(session: Session, format: Format) -> bool {
    let selected = session.selected.read();
    let answer = selected.as_ref().map(|entry| &entry.answer);
    match format {
        Format::Dot => answer.is_some_and(|it| it.conclusion.diagram.is_some()),
        Format::Itf => answer.is_some_and(|it| it.leading_witness().is_some()),
        _ => true,
    }
}

fn export(session: Session, format: Format, file: &'static str) {
    let entries = match format {
        Format::Dot | Format::Itf => Vec::from_iter(session.selected.get_untracked()),
        _ => session.checker.entries.get_untracked(),
    };
    let answers = entries.iter().map(|entry| Answer::clone(&entry.answer)).collect();
    let report = Report::new(session.checker.reading.read_untracked().diagnostics.clone(), answers);
    let order = Packed::of(&(format, report, untrack(|| session.project.sources())));
    leptos::task::spawn_local(async move {
        let module = glue::load_console().await.map(glue::Parser::from);
        match module.and_then(|module| module.export(order.into())) {
            Ok(text) => save_file(file, &JsValue::from(text)),
            Err(thrown) => {
                session.notices.post(format!("{file} was not made: {}", glue::message_of(thrown)))
            }
        }
    });
}
