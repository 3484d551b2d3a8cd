//! The menu that opens and downloads files, and lists the work saved in this browser.

use assay_report::counted;
use leptos::html::Input;
use leptos::prelude::*;

use super::menu::Menu;
use crate::state::{Record, Session};

#[component]
pub fn FilesMenu() -> impl IntoView {
    let session = Session::current();
    let is_open = RwSignal::new(false);
    let (files, folder) = (NodeRef::<Input>::new(), NodeRef::<Input>::new());
    let pick = |input: NodeRef<Input>| move || _ = input.get_untracked().map(|it| it.click());
    let open_picked = move |event| session.open_picked(&event_target(&event));
    folder.on_load(|input| input.set_webkitdirectory(true));

    view! {
        <Menu label="Files" is_open>
            <ul class="files-menu">
                {command("New model", "", move || session.open_empty())}
                {command("Open files…", ".sysml .kerml .zip .kpar .assay", pick(files))}
                {command("Open a folder…", "", pick(folder))}
                <li class="heading">"Download"</li>
                {command("This file", "", move || session.download_shown())}
                {command("All files", ".zip", move || session.download_zip())}
                {command("A project for other tools", ".kpar", move || session.download_kpar())}
                <li class="heading">"Other work saved in this browser"</li>
                {move || is_open.get().then(|| saved_work(session))}
            </ul>
        </Menu>
        <input node_ref=files type="file" name="files" multiple hidden on:change=open_picked />
        <input node_ref=folder type="file" name="folder" hidden on:change=open_picked />
    }
}

fn command(label: &'static str, hint: &'static str, run: impl Fn() + 'static) -> AnyView {
    let view = view! {
        <li>
            <button on:click=move |_| run()>
                <span>{label}</span> " " <span class="quiet">{hint}</span>
            </button>
        </li>
    };
    view.into_any()
}

fn saved_work(session: Session) -> impl IntoView {
    let others = Memo::new(move |_| session.autosave.others());
    move || {
        let (records, unreadable) = others.get();
        let note = match (records.len(), unreadable) {
            (0, 0) => Some("None. What you edit or open is saved as you go.".to_owned()),
            (_, 0) => None,
            _ => Some(format!(
                "This version cannot read {}, and leaves that as it is.",
                counted(unreadable, "saved model")
            )),
        };
        view! {
            {records.into_iter().map(|record| saved(session, record)).collect_view()}
            {note.map(|note| view! { <li class="note quiet">{note}</li> })}
        }
    }
}

fn saved(session: Session, record: Record) -> impl IntoView {
    let (files, key) = (&record.work.files, record.key.clone());
    let first = files.iter().find(|file| file.edited).unwrap_or(&files[0]);
    let title = match files.len() {
        1 => first.source.name.clone(),
        count => format!("{} and {} more", first.source.name, count - 1),
    };
    let label = format!("Delete {title}");
    let time = time_of(record.work.saved_at);
    // Nothing brings it back, so it takes two clicks.
    let is_armed = RwSignal::new(false);
    let delete = move |_| match is_armed.get() {
        true => session.autosave.delete(&key),
        false => is_armed.set(true),
    };
    view! {
        <li class="saved">
            <button on:click=move |_| session.open_saved(record.clone())>
                <span>{title}</span> " " <span class="quiet">{time}</span>
            </button>
            <button
                class="stays delete"
                class:armed=is_armed
                aria-label=move || (!is_armed.get()).then(|| label.clone())
                on:click=delete
                on:blur=move |_| _ = is_armed.try_set(false)
            >
                {move || if is_armed.get() { "Delete for good" } else { "×" }}
            </button>
        </li>
    }
}

/// As the user's locale writes it.
fn time_of(milliseconds: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#);
    let time = js_sys::Date::new(&(milliseconds as f64).into());
    time.to_locale_string("default", &style.expect("it is JSON")).into()
}
